//! A zip archive as a store's files.

use std::collections::BTreeMap;
use std::io::{Cursor, ErrorKind, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{fmt, fs};

use zip::ZipArchive;

use super::fault::{Fault, NO_FILE};
use super::sources::{read_within_limit, tidied, unreadable};
use crate::Error;
use crate::content::Files;

trait Stream: Read + Seek + Send {}

impl<T: Read + Seek + Send> Stream for T {}

/// The files of a zip archive, stored or deflated, for [`Store::set_files`](crate::Store::set_files).
/// Each is unpacked when it is read.
pub struct Archive {
    zip: Mutex<ZipArchive<Box<dyn Stream>>>,
    /// By tidied paths, since tools differ on slashes and on a leading `./`.
    indices: BTreeMap<PathBuf, usize>,
}

impl Archive {
    /// Opens an archive on the disk.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let file = fs::File::open(path).map_err(|error| unreadable(path, error))?;
        Self::new(Box::new(std::io::BufReader::new(file)), path)
    }

    /// Opens one that is in memory, as from `include_bytes!` or a download.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + 'static) -> Result<Self, Error> {
        Self::new(Box::new(Cursor::new(bytes)), Path::new(NO_FILE))
    }

    fn new(stream: Box<dyn Stream>, path: &Path) -> Result<Self, Error> {
        let invalid = |error| Fault::invalid(error).in_file(path, "zip");
        let mut zip = ZipArchive::new(stream).map_err(invalid)?;
        let mut indices = BTreeMap::new();
        for index in 0..zip.len() {
            // Most tools write UTF-8 names, whether or not they set the flag that says so.
            let file = zip.by_index_raw(index).map_err(invalid)?;
            let name = str::from_utf8(file.name_raw()).unwrap_or(file.name()).replace('\\', "/");
            indices.extend(file.is_file().then(|| (tidied(Path::new(&name)), index)));
        }
        Ok(Self { zip: Mutex::new(zip), indices })
    }
}

impl Files for Archive {
    fn read(&self, path: &Path) -> Result<Vec<u8>, Error> {
        let missing = || std::io::Error::new(ErrorKind::NotFound, "it is not in the archive");
        let index = self.indices.get(path).ok_or_else(missing)?;
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        let file = zip.by_index(*index)?;
        let length = file.size();
        read_within_limit(file, length, path)
    }

    fn list(&self, folder: &Path) -> Result<Vec<String>, Error> {
        let inside = self.indices.keys().filter(|path| path.parent() == Some(folder));
        Ok(inside.filter_map(|path| Some(path.file_name()?.to_string_lossy().into())).collect())
    }
}

impl fmt::Debug for Archive {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Archive").field("files", &self.indices.len()).finish()
    }
}
