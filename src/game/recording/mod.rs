//! Writes a game's input to a file as it is played.

pub(crate) mod format;
mod keys;

use std::fmt::Write as _;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::action::Action;
use crate::Error;
use crate::assets::saving::{cannot_write, may_replace};
use crate::layout::{Screen, Size};

pub(super) struct Recorder {
    pub path: PathBuf,
    file: File,
    /// The lines since the last update.
    lines: String,
    updates_begun: u64,
    screen: Size,
}

impl Recorder {
    pub fn create(path: &Path, screen: Screen) -> Result<Self, Error> {
        may_replace(path, format::OPENING.as_bytes(), "a recording")?;
        let file = File::create(path).map_err(cannot_write(path))?;
        let lines = format!("{}{}\n", format::OPENING, format::VERSION);
        let mut recorder =
            Self { path: path.into(), file, lines, updates_begun: 0, screen: Size::default() };
        recorder.note_screen(screen);
        recorder.flush().map(|()| recorder)
    }

    pub fn add(&mut self, action: Action) {
        if let Some(words) = format::words(action) {
            let _ = writeln!(self.lines, "{} {words}", self.updates_begun);
        }
    }

    /// For people: a fault may show only on the screen that it was seen on.
    pub fn note_screen(&mut self, screen: Screen) {
        if std::mem::replace(&mut self.screen, screen.size) != screen.size {
            let _ = writeln!(self.lines, "# screen {}", screen.size);
        }
    }

    /// The update's input is in the file before it runs, since it may crash.
    pub fn begin_update(&mut self) -> Result<(), Error> {
        self.updates_begun += 1;
        self.flush()
    }

    fn flush(&mut self) -> Result<(), Error> {
        let written = self.file.write_all(self.lines.as_bytes());
        self.lines.clear();
        written.map_err(cannot_write(&self.path))
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        let _ = writeln!(self.lines, "{} end", self.updates_begun);
        let _ = self.flush();
    }
}
