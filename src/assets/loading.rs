//! What the loaders share: finding files, naming faults, and keeping track of what they store.

use std::borrow::Cow;
use std::ops::{Deref, DerefMut};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::{files, png};
use crate::content::{Handle, Image, Sprite, Store, TileMap};
use crate::{Cause, Error};

/// Something that was loaded, with the images and maps that it put in the [`Store`]. It derefs to
/// the thing itself. Dropping it leaves those in the store; [`free`](Self::free) removes them.
#[derive(Debug)]
pub struct Loaded<T> {
    value: T,
    held: Held,
    files: Vec<PathBuf>,
}

impl<T> Loaded<T> {
    /// Every file that was read from disk for it: what to watch for changes.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Removes all of it from `store`. Drawing its sprites afterwards is an error.
    pub fn free(self, store: &mut Store) {
        self.held.free(store);
    }
}

impl<T> Deref for Loaded<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Loaded<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

#[derive(Debug, Default)]
struct Held {
    images: Vec<Sprite>,
    maps: Vec<TileMap>,
    fonts: Vec<Handle>,
}

impl Held {
    /// The only failure is a part that the game has freed already.
    fn free(self, store: &mut Store) {
        self.maps.into_iter().for_each(|map| drop(store.free_tile_map(map)));
        self.fonts.into_iter().for_each(|font| store.free_outlines(font));
        self.images.into_iter().for_each(|image| drop(store.free_image(image)));
    }
}

/// What is wrong with a file whose name is not at hand.
#[derive(Debug)]
pub(super) enum Fault {
    Invalid(Cause),
    /// The feature and the remedy.
    Unsupported(String, &'static str),
    Other(Error),
}

impl Fault {
    pub fn invalid(reason: impl Into<Cause>) -> Self {
        Self::Invalid(reason.into())
    }

    pub fn on_line(self, line: usize) -> Self {
        match self {
            Self::Invalid(reason) => Self::invalid(format!("on line {line}, {reason}")),
            other => other,
        }
    }

    pub fn in_file(self, path: &Path, format: &'static str) -> Error {
        let name = path.display().to_string();
        match self {
            Self::Invalid(reason) => Error::Decode { name, format, reason },
            Self::Unsupported(feature, remedy) => Error::Unsupported { name, feature, remedy },
            Self::Other(error) => error.in_file(Some(&*name).filter(|name| *name != png::NO_FILE)),
        }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

/// A running total that is refused past its limit.
#[derive(Clone)]
pub(super) struct Budget {
    what: &'static str,
    limit: usize,
    spent: usize,
}

impl Budget {
    pub fn new(what: &'static str, limit: usize) -> Self {
        Self { what, limit, spent: 0 }
    }

    pub fn spend(&mut self, count: u64) -> Result<(), Error> {
        self.spent = self.spent.saturating_add(count.try_into().unwrap_or(usize::MAX));
        Error::check_count(self.what, self.spent, self.limit)
    }
}

/// Where a file and the ones that it names come from.
#[derive(Clone, Copy)]
pub(super) enum Input<'a> {
    Path(&'a Path),
    /// The file, and the others by their paths from its folder.
    Bytes(&'a [u8], &'a [(&'a str, &'a [u8])]),
}

/// One load in progress.
pub(super) struct Loading<'a> {
    pub store: &'a mut Store,
    /// The main file, or a name for its bytes.
    pub path: &'a Path,
    input: Input<'a>,
    /// What the store calls the things that are added to it.
    name: Arc<str>,
    held: Held,
    files: Vec<PathBuf>,
}

impl<'a> Loading<'a> {
    /// Gives `build` the main file's bytes. If it fails, the store is left as it was.
    pub fn run<T>(
        store: &'a mut Store,
        input: Input<'a>,
        format: &'static str,
        build: impl FnOnce(&mut Self, &[u8]) -> Result<T, Fault>,
    ) -> Result<Loaded<T>, Error> {
        let (path, bytes, files) = match input {
            Input::Path(path) => (path, Cow::Owned(files::read(path)?), vec![path.into()]),
            Input::Bytes(bytes, _) => (Path::new(png::NO_FILE), Cow::Borrowed(bytes), Vec::new()),
        };
        let name = match input {
            Input::Path(path) => path.to_string_lossy().into(),
            Input::Bytes(..) => format!("the {format} data").into(),
        };
        let mut loading = Self { store, path, input, name, held: Held::default(), files };
        match build(&mut loading, &bytes) {
            Ok(value) => Ok(Loaded { value, held: loading.held, files: loading.files }),
            Err(fault) => {
                loading.held.free(loading.store);
                Err(fault.in_file(path, format))
            }
        }
    }

    pub fn read(&mut self, path: &Path, wanted_by: &Path) -> Result<Cow<'a, [u8]>, Error> {
        let missing = |reason| Error::Missing {
            path: path.into(),
            wanted_by: wanted_by.display().to_string(),
            reason,
        };
        if let Input::Bytes(_, others) = self.input {
            let wanted = simplified(path);
            let found = others.iter().find(|(name, _)| simplified(Path::new(name)) == wanted);
            let found = found.map(|(_, bytes)| Cow::Borrowed(*bytes));
            return found.ok_or_else(|| missing("it is not among the files given".into()));
        }
        self.files.push(path.into());
        files::read(path).map(Cow::Owned).map_err(|error| match error {
            Error::Read { reason, .. } => missing(reason),
            other => other,
        })
    }

    /// The name of the file beside the main one that has this extension. Among bytes it is the first.
    pub fn companion(&self, extension: &str) -> String {
        match self.input {
            Input::Bytes(_, [(first, _), ..]) => (*first).into(),
            _ => self
                .path
                .with_extension(extension)
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
        }
    }

    pub fn read_png(&mut self, path: &Path, wanted_by: &Path) -> Result<Image, Error> {
        png::decode(&self.read(path, wanted_by)?, Some(&path.to_string_lossy()))
    }

    pub fn add_image(&mut self, image: &Image) -> Result<Sprite, Error> {
        let sprite = self.store.add_image(image)?;
        self.name(sprite.handle);
        self.held.images.push(sprite);
        Ok(sprite)
    }

    pub fn hold(&mut self, map: TileMap) {
        self.name(map.handle);
        self.held.maps.push(map);
    }

    pub fn hold_font(&mut self, font: Handle) {
        self.name(font);
        self.held.fonts.push(font);
    }

    /// Has mistakes with `handle` name the main file, unless it came from a file of its own.
    fn name(&mut self, handle: Handle) {
        self.store.name(handle, &self.name);
    }
}

/// Without a byte-order mark, and with each kind of line end as `\n`.
pub(super) fn text_of(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes)
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

/// The parts of `path`, with each `.` and `folder/..` taken out.
fn simplified(path: &Path) -> Vec<Component<'_>> {
    let mut parts = Vec::new();
    for part in path.components() {
        match (part, parts.last()) {
            (Component::CurDir, _) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts
}
