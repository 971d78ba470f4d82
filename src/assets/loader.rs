//! Runs a format's reader: once now, and again whenever its files are saved.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};

use super::fault::{Fault, NO_FILE};
use super::held::Held;
use super::loaded::{Inbox, Loaded, Version, lock};
use super::loading::Loading;
use super::sources::{Given, disk};
use crate::Error;
use crate::content::store::Follower;
use crate::content::{FileState, Files, Reload, Store};

/// Where a file and the ones that it names come from.
#[derive(Clone, Copy)]
pub(super) enum Input<'a> {
    /// Among the store's files.
    Path(&'a Path),
    /// The file, and the others by their paths from its folder.
    Bytes(&'a [u8], &'a [(&'a str, &'a [u8])]),
}

/// What a loader makes.
pub(super) trait Asset: Send + Sync + 'static {
    /// Takes over what the game has set on the version before a reload.
    fn inherit(&mut self, _older: &Self) {}
}

#[cfg(any(feature = "bmfont", feature = "ttf"))]
impl Asset for crate::content::Font {
    fn inherit(&mut self, older: &Self) {
        self.take_fallbacks_of(older);
    }
}

type Build<T> = dyn Fn(&mut Loading<'_>, &[u8]) -> Result<T, Fault> + Send + Sync;

/// Gives `build` the main file's bytes. If it fails, the store is left as it was.
pub(super) fn load<T: Asset>(
    store: &mut Store,
    input: Input<'_>,
    format: &'static str,
    build: impl Fn(&mut Loading<'_>, &[u8]) -> Result<T, Fault> + Send + Sync + 'static,
) -> Result<Loaded<T>, Error> {
    let mut held = Held::default();
    match input {
        Input::Bytes(bytes, others) => {
            let files = Given(others);
            let loading = Loading::new(store, &files, Path::new(NO_FILE), format, &mut held);
            let value = loading.run(|loading| build(loading, bytes)).0?;
            Ok(Loaded::new(Version::new(value, &[]), held, T::inherit))
        }
        Input::Path(path) => {
            let files = store.files.clone().unwrap_or_else(|| Arc::new(disk()));
            let loader = Loader { files, path: path.into(), format, build: Box::new(build) };
            let (value, read) = loader.run(store, &mut held);
            let loaded = Loaded::new(Version::new(value?, &read), held, T::inherit);
            if read.iter().any(FileState::can_change) {
                let (held, inbox) = (loaded.held.clone(), Arc::downgrade(&loaded.inbox));
                store.add_follower(Box::new(Following { loader, read, held, inbox }));
            }
            Ok(loaded)
        }
    }
}

struct Loader<T> {
    files: Arc<dyn Files>,
    path: PathBuf,
    format: &'static str,
    build: Box<Build<T>>,
}

impl<T> Loader<T> {
    fn run(&self, store: &mut Store, held: &mut Held) -> (Result<T, Error>, Vec<FileState>) {
        Loading::new(store, &*self.files, &self.path, self.format, held).run(|loading| {
            let bytes = loading.read(&self.path)?;
            (self.build)(loading, &bytes)
        })
    }
}

struct Following<T> {
    loader: Loader<T>,
    /// The files of the last try. If that failed, the fault is in one of them.
    read: Vec<FileState>,
    held: Arc<Mutex<Option<Held>>>,
    inbox: Weak<Inbox<T>>,
}

impl<T: Asset> Follower for Following<T> {
    fn is_wanted(&self, store: &Store) -> bool {
        let has_sprites = |held: &Held| held.sprites().any(|it| store.check(it.handle).is_ok());
        self.inbox.strong_count() > 0 || lock(&self.held).as_ref().is_some_and(has_sprites)
    }

    fn reload_if_changed(&mut self, store: &mut Store) -> Option<Reload> {
        self.read
            .iter_mut()
            .find_map(|file| file.read_if_changed(&*self.loader.files).map(drop))?;
        let value;
        (value, self.read) = self.loader.run(store, lock(&self.held).as_mut()?);
        let deliver = |value| {
            self.inbox.upgrade().map_or((), |inbox| inbox.put(Version::new(value, &self.read)))
        };
        Some(Reload { file: self.loader.path.clone(), result: value.map(deliver) })
    }
}
