//! Writing a file whole or not at all.

use std::io::{self, Write};
use std::path::Path;

use crate::Error;

/// The file takes the old one's place only when it is complete.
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
