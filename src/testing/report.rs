//! The HTML page of failures, which any number of threads and processes keep up to date.
//!
//! Each entry is also a file of its own, beside a note of where it lies in the page. An entry is
//! appended to the page and later overwritten with spaces, so its cost does not grow with the
//! number of others. The page is written afresh when it is mostly spaces, or was tampered with.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::entry::{Entry, HEAD};
use super::records;
use crate::Error;
use crate::assets::saving::cannot_write;

/// The page in an output folder.
pub(super) struct Report<'a> {
    pub output: &'a Path,
}

impl Report<'_> {
    pub fn page(&self) -> PathBuf {
        self.output.join("report.html")
    }

    fn folder(&self) -> PathBuf {
        self.output.join("records/sections")
    }

    /// Adds, replaces or removes the entry called `id`.
    pub fn set(&self, id: &str, entry: Option<&Entry>) -> Result<(), Error> {
        let file = self.folder().join(id).with_extension("html");
        if entry.is_none() && !file.exists() {
            return Ok(());
        }
        let (html, page) = (entry.map(Entry::html), self.page());
        let _lock = records::lock(self.output)?;
        let mut is_sound = !file.exists() || self.erase(&file).is_ok();
        if let Some(html) = html {
            records::write(&file, html.as_bytes())?;
            is_sound &= self.append(&file).is_ok();
        } else {
            remove(&file)
                .and_then(|()| remove(&file.with_extension("at")))
                .map_err(cannot_write(&file))?;
        }
        let mut entries = records::list(&self.folder())?;
        entries.retain(|path| path.extension().is_some_and(|it| it == "html"));
        let length = |path: &PathBuf| path.metadata().map_or(0, |it| it.len());
        let needed = HEAD.len() as u64 + entries.iter().map(length).sum::<u64>();
        if entries.is_empty() {
            remove(&page).map_err(cannot_write(&page))?;
        } else if !is_sound || !(needed..2 * needed).contains(&length(&page)) {
            records::write(&page, HEAD.as_bytes())?;
            entries.iter().try_for_each(|file| self.append(file)).map_err(cannot_write(&page))?;
        }
        Ok(())
    }

    fn append(&self, file: &Path) -> io::Result<()> {
        let mut page = File::options().append(true).open(self.page())?;
        fs::write(file.with_extension("at"), page.metadata()?.len().to_string())?;
        page.write_all(&fs::read(file)?)
    }

    fn erase(&self, file: &Path) -> io::Result<()> {
        let at =
            fs::read_to_string(file.with_extension("at"))?.parse().map_err(io::Error::other)?;
        let (html, mut page) =
            (fs::read(file)?, File::options().read(true).write(true).open(self.page())?);
        let mut found = vec![0; html.len()];
        page.seek(SeekFrom::Start(at))?;
        page.read_exact(&mut found)?;
        if found != html {
            return Err(io::ErrorKind::InvalidData.into());
        }
        found.fill(b' ');
        page.seek(SeekFrom::Start(at))?;
        page.write_all(&found)
    }
}

/// Removes a file if it is there.
pub(super) fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path).or_else(|error| if path.exists() { Err(error) } else { Ok(()) })
}
