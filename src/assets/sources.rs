//! The places that files come from: the disk, and bytes that a call was given.

use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use crate::Error;
use crate::content::{Files, Store};

const MAX_BYTES: u64 = 1 << 30;

impl Store {
    /// Has every later `load` into this store read from `files` in place of the disk, with the
    /// files that it names.
    pub fn set_files(&mut self, files: impl Files + 'static) {
        self.files = Some(Arc::new(Tidied(files)));
    }
}

/// A folder on the disk, that paths count from.
#[derive(Clone, Debug)]
pub struct Folder(PathBuf);

/// Paths as the system takes them.
pub(crate) fn disk() -> Folder {
    Folder::new("")
}

impl Folder {
    /// The folder at `root`.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self(root.into())
    }
}

impl Files for Folder {
    fn read(&self, path: &Path) -> Result<Vec<u8>, Error> {
        let path = &self.0.join(path);
        let file = std::fs::File::open(path).and_then(|file| Ok((file.metadata()?.len(), file)));
        let (length, file) = file.map_err(|error| unreadable(path, error))?;
        read_within_limit(file, length, path)
    }

    fn list(&self, folder: &Path) -> Result<Vec<String>, Error> {
        let entries = self.0.join(folder).join(".").read_dir()?;
        entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into())).collect()
    }

    fn modified(&self, path: &Path) -> Option<SystemTime> {
        let path = Path::new(".").join(&self.0).join(path);
        // A pipe cannot be read a second time.
        path.metadata().ok().filter(|it| it.is_file() || it.is_dir())?.modified().ok()
    }
}

pub(super) fn unreadable(path: &Path, error: io::Error) -> Error {
    Error::Read { path: path.into(), reason: error.into() }
}

/// `length` is only a claim: a pipe has none and may have no end, and an archive may be wrong.
pub(super) fn read_within_limit(
    file: impl Read,
    length: u64,
    path: &Path,
) -> Result<Vec<u8>, Error> {
    let check = |length| {
        Error::check_count("bytes in one file", length, MAX_BYTES as usize)
            .map_err(|error| error.in_file(Some(&path.to_string_lossy())))
    };
    check(length.try_into().unwrap_or(usize::MAX))?;
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(|error| unreadable(path, error))?;
    check(bytes.len()).map(|()| bytes)
}

/// Files by their paths from the main one's folder.
pub(super) struct Given<'a>(pub &'a [(&'a str, &'a [u8])]);

impl Files for Given<'_> {
    fn read(&self, path: &Path) -> Result<Vec<u8>, Error> {
        let wanted = tidied(path);
        let found = self.0.iter().find(|(name, _)| tidied(Path::new(name)) == wanted);
        Ok(found.ok_or("it is not among the files given")?.1.to_vec())
    }
}

/// Keeps the promise that [`Files`] makes about paths.
struct Tidied<F>(F);

impl<F: Files> Files for Tidied<F> {
    fn read(&self, path: &Path) -> Result<Vec<u8>, Error> {
        self.0.read(&tidied(path))
    }

    fn list(&self, folder: &Path) -> Result<Vec<String>, Error> {
        self.0.list(&tidied(folder))
    }

    fn modified(&self, path: &Path) -> Option<SystemTime> {
        self.0.modified(&tidied(path))
    }
}

/// With forward slashes, and each `.` and `folder/..` taken out.
pub(super) fn tidied(path: &Path) -> PathBuf {
    let mut parts = PathBuf::new();
    for part in path.components() {
        match (part, parts.components().next_back()) {
            (Component::CurDir, _) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.to_str().map(|text| text.replace('\\', "/").into()).unwrap_or(parts)
}

/// The file that `file` means by `name`, which may have either slash.
pub(super) fn beside(file: &Path, name: &str) -> PathBuf {
    file.parent().unwrap_or(Path::new("")).join(name.replace('\\', "/"))
}

pub(super) fn has_extension(path: &Path, any_of: &[&str]) -> bool {
    path.extension().is_some_and(|it| any_of.iter().any(|known| it.eq_ignore_ascii_case(known)))
}
