//! Writing a file whole or not at all.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::Error;

pub(crate) fn cannot_write(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| Error::Write { path: path.into(), reason: error.into() }
}

/// Refuses a file that has something in it and does not start with `opening`. Says whether there is one
/// that does.
#[cfg_attr(not(feature = "window-core"), allow(dead_code))]
pub(crate) fn may_replace(path: &Path, opening: &[u8], kind: &str) -> Result<bool, Error> {
    let mut start = Vec::new();
    if path.is_file() {
        let read = File::open(path)
            .and_then(|file| file.take(opening.len() as u64).read_to_end(&mut start));
        read.map_err(cannot_write(path))?;
    }
    if start.is_empty() || start == opening {
        return Ok(start == opening);
    }
    let reason = format!("it is there already and is not {kind}; name another file").into();
    Err(Error::Write { path: path.into(), reason })
}

#[cfg(feature = "png")]
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    write_with(path, |file| file.write_all(bytes).map_err(cannot_write(path)))
}

/// The file takes the old one's place only when `fill` has completed it.
#[cfg(feature = "png")]
pub(crate) fn write_with(
    path: &Path,
    fill: impl FnOnce(&mut dyn io::Write) -> Result<(), Error>,
) -> Result<(), Error> {
    let (old, failed) = (path.metadata().ok(), cannot_write(path));
    // A pipe or a device must not be replaced, and a link must stay a link.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fill(&mut File::create(path).map_err(&failed)?);
    }
    let real = path.canonicalize().or_else(|_| std::path::absolute(path)).map_err(&failed)?;
    let mut file = stand_in(&real, old).map_err(&failed)?;
    fill(file.as_file_mut())?;
    file.persist(&real).map(drop).map_err(|failure| failed(failure.error))
}

/// An empty file beside `path`, with the owner and permissions of the `old` one.
#[cfg(feature = "png")]
fn stand_in(path: &Path, old: Option<std::fs::Metadata>) -> io::Result<tempfile::NamedTempFile> {
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    // `create_new` gives the usual permissions, where a plain temporary file would be private.
    let file = tempfile::Builder::new()
        .make_in(path.parent().unwrap_or(path), |path| File::create_new(path))?;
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
    Ok(file)
}
