//! One load in progress: the files that it has read, and what it has stored.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, Hash};
use std::path::Path;
use std::sync::Arc;

use super::fault::{Fault, NO_FILE};
use super::held::Held;
use crate::Error;
use crate::content::{FileState, Files, Handle, Image, Sprite, Store};
use crate::level::Level;

pub(super) struct Loading<'a> {
    pub store: &'a mut Store,
    /// The main file, or a name for its bytes.
    pub path: &'a Path,
    files: &'a dyn Files,
    format: &'static str,
    /// What the store calls the things that are added to it.
    name: Arc<str>,
    /// From earlier loads of the same file.
    held: &'a mut Held,
    added: Held,
    /// New pixels for images in `held`. They wait until the whole load has succeeded.
    repaints: BTreeMap<String, Image>,
    read: Vec<FileState>,
}

impl<'a> Loading<'a> {
    pub fn new(
        store: &'a mut Store,
        files: &'a dyn Files,
        path: &'a Path,
        format: &'static str,
        held: &'a mut Held,
    ) -> Self {
        let name = match path == Path::new(NO_FILE) {
            true => format!("the {format} data").into(),
            false => path.to_string_lossy().into(),
        };
        let (added, repaints, read) = Default::default();
        Self { store, path, files, format, name, held, added, repaints, read }
    }

    /// Gives the result of `build`, and each file that it asked for. If it fails, the store is left
    /// as it was.
    pub fn run<T>(
        mut self,
        build: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> (Result<T, Error>, Vec<FileState>) {
        let result = build(&mut self).map_err(|fault| fault.in_file(self.path, self.format));
        match result {
            Ok(_) => self.held.absorb(self.added, self.repaints, self.store),
            Err(_) => self.added.free(self.store),
        }
        (result, self.read)
    }

    pub fn is_from_bytes(&self) -> bool {
        self.path == Path::new(NO_FILE)
    }

    /// The main file's name, without its folder and extension.
    pub fn stem(&self) -> String {
        let stem = self.path.file_stem().filter(|_| !self.is_from_bytes());
        stem.unwrap_or_default().to_string_lossy().into()
    }

    pub fn read(&mut self, path: &Path) -> Result<Vec<u8>, Error> {
        let (state, bytes) = FileState::read(self.files, path);
        self.read.push(state);
        bytes.map_err(|error| match error {
            Error::Other(reason) => Error::Read { path: path.into(), reason },
            other => other,
        })
    }

    /// Reads a file that another one names.
    pub fn read_for(&mut self, path: &Path, wanted_by: &Path) -> Result<Vec<u8>, Error> {
        self.read(path).map_err(|error| match error {
            Error::Read { path, reason } => {
                Error::Missing { path, wanted_by: wanted_by.display().to_string(), reason }
            }
            other => other,
        })
    }

    /// The names in a folder, in order. The folder is followed too, for new files.
    pub fn list(&mut self, folder: &Path) -> Result<Vec<String>, Error> {
        self.read.push(FileState::read(self.files, folder).0);
        let mut names = self.files.list(folder)?;
        names.sort();
        Ok(names)
    }

    /// `key` says what the image shows. After a reload, the sprites of the image that had this key
    /// show the new pixels.
    pub fn add_image(&mut self, key: String, image: &Image) -> Result<Sprite, Error> {
        if let Some([known]) = self.added.images.get(&key).map(Vec::as_slice)
            && known.size() == image.size()
        {
            return Ok(*known);
        }
        let earlier = self.held.images.get(&key).into_iter().flatten();
        let mut usable =
            earlier.filter(|sprite| self.store.check(sprite.handle).is_ok()).peekable();
        if usable.peek().is_some() {
            self.repaints.insert(key.clone(), image.clone());
        }
        if let Some(same_size) = usable.find(|sprite| sprite.size() == image.size()) {
            return Ok(*same_size);
        }
        let sprite = self.store.add_image(image)?;
        self.store.name(sprite.handle, &self.name);
        self.added.images.entry(key).or_default().push(sprite);
        Ok(sprite)
    }

    /// Gives the level's tile layers their maps.
    pub fn bake(&mut self, level: &mut Level) {
        for map in level.bake(self.store, &self.added.is_outdated) {
            self.store.name(map.handle, &self.name);
            self.added.maps.push(map);
        }
    }

    pub fn hold_font(&mut self, font: Handle) {
        self.store.name(font, &self.name);
        self.added.fonts.push(font);
    }
}

/// The key of an image that is cut up as `layout` says. Only one with the same cuts may replace it.
pub(super) fn key_of(layout: impl Hash) -> String {
    foldhash::quality::FixedState::default().hash_one(layout).to_string()
}
