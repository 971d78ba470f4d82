//! Reading and writing whole files, with errors that name them.

use std::io::{self, Read, Write};
use std::path::Path;

use crate::Error;

const MAX_BYTES: u64 = 1 << 30;

pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let unreadable = |error: io::Error| Error::Read { path: path.into(), reason: error.into() };
    let check = |length| {
        Error::check_count("bytes in one file", length, MAX_BYTES as usize)
            .map_err(|error| error.in_file(Some(&path.to_string_lossy())))
    };
    let file = std::fs::File::open(path).map_err(unreadable)?;
    let length = file.metadata().map_err(unreadable)?.len().try_into().unwrap_or(usize::MAX);
    check(length)?;
    // A pipe or a device has no length, and may have no end.
    let mut bytes = Vec::with_capacity(length);
    file.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    check(bytes.len()).map(|()| bytes)
}

/// Writes the file whole or not at all: it takes the old one's place only when it is complete.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    replace(path, bytes).map_err(|error| Error::Write { path: path.into(), reason: error.into() })
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A pipe or a device must not be replaced, and a link must stay a link.
    let old = path.metadata().ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return std::fs::write(path, bytes);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    // `create_new` gives the usual permissions, where a plain temporary file would be private.
    let mut file =
        tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    if let Some(old) = old {
        // Only root may give a file away, so anyone else keeps the group at most.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            let _ = fchown(file.as_file(), None, Some(old.gid()));
            let _ = fchown(file.as_file(), Some(old.uid()), None);
        }
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.persist(&path).map(drop).map_err(|failure| failure.error)
}
