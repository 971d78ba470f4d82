//! Notices when files are saved, by looking at them a few times a second.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

pub const INTERVAL: Duration = Duration::from_millis(200);

/// When a file was changed, and its length. One that is gone has none.
type Stamp = Option<(SystemTime, u64)>;

pub struct Watch {
    stamps: HashMap<PathBuf, Stamp>,
    looked: Instant,
}

fn stamp(path: &Path) -> Stamp {
    let file = path.metadata().ok()?;
    Some((file.modified().ok()?, file.len()))
}

impl Watch {
    pub fn new(file: &Path) -> Self {
        Self { stamps: [(file.into(), stamp(file))].into(), looked: Instant::now() }
    }

    /// A file that is known keeps its stamp, so a save during a load is not missed.
    pub fn add(&mut self, files: impl IntoIterator<Item: AsRef<Path>>) {
        for file in files {
            self.stamps.entry(file.as_ref().into()).or_insert_with_key(|file| stamp(file));
        }
    }

    pub fn has_changed(&mut self) -> bool {
        if self.looked.elapsed() < INTERVAL {
            return false;
        }
        self.looked = Instant::now();
        let mut changed = false;
        for (file, known) in &mut self.stamps {
            let now = stamp(file);
            changed |= std::mem::replace(known, now) != now;
        }
        changed
    }
}
