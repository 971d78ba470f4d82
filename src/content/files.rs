//! Where loaders get their bytes, and how a save is noticed.

use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::Error;

/// Where a store's loaders read from, once it is given to [`Store::set_files`](crate::Store::set_files).
/// [`Folder`](crate::Folder) is one, and so is any `Fn(&Path) -> Result<Vec<u8>, Error>`. Paths come
/// with forward slashes, and with each `.` and `folder/..` taken out.
#[allow(unused_variables)]
pub trait Files: Send + Sync {
    /// The whole of a file. Any error converts with `?`.
    fn read(&self, path: &Path) -> Result<Vec<u8>, Error>;

    /// The names of the files in a folder. Only a Tiled world with patterns asks.
    fn list(&self, folder: &Path) -> Result<Vec<String>, Error> {
        Err("these files cannot be listed".into())
    }

    /// When a file was last saved. One that has no such time is never reloaded.
    fn modified(&self, path: &Path) -> Option<SystemTime> {
        None
    }
}

impl<F: Fn(&Path) -> Result<Vec<u8>, Error> + Send + Sync> Files for F {
    fn read(&self, path: &Path) -> Result<Vec<u8>, Error> {
        self(path)
    }
}

/// A file as it was when it was read.
#[derive(Clone)]
pub(crate) struct FileState {
    pub path: PathBuf,
    modified: Option<SystemTime>,
    /// Whether another save would have to change `modified`.
    is_settled: bool,
    hash: u64,
}

impl FileState {
    /// The coarsest step of a file system's clock, which is FAT's.
    const TICK: Duration = Duration::from_secs(2);

    pub fn read(files: &dyn Files, path: &Path) -> (Self, Result<Vec<u8>, Error>) {
        // Asked first, so that a save during the read is not missed.
        let modified = files.modified(path);
        let is_settled = !modified.is_some_and(|it| it.elapsed().is_ok_and(|age| age < Self::TICK));
        let bytes = files.read(path);
        let hasher = foldhash::quality::FixedState::default();
        let hash = match (&bytes, modified) {
            (Ok(bytes), Some(_)) => hasher.hash_one(bytes),
            _ => hasher.hash_one(modified),
        };
        (Self { path: path.into(), modified, is_settled, hash }, bytes)
    }

    pub fn can_change(&self) -> bool {
        self.modified.is_some()
    }

    /// What reading the file gives now, if that is not what it last gave.
    pub fn read_if_changed(&mut self, files: &dyn Files) -> Option<Result<Vec<u8>, Error>> {
        if self.is_settled && files.modified(&self.path) == self.modified {
            return None;
        }
        let (now, bytes) = Self::read(files, &self.path);
        (std::mem::replace(self, now).hash != self.hash).then_some(bytes)
    }
}

/// A file that was loaded again because it was saved, or one that it names was.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reload {
    /// The path that the game loaded.
    pub file: PathBuf,
    /// After an error the last good version stays in use.
    pub result: Result<(), Error>,
}
