//! What tests leave on disk for each other: one small file for each reference that was used.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};

use crate::Error;
use crate::assets::saving;

/// A short file name that stands for `value`.
pub(super) fn key(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

/// Writes a file whole or not at all, and makes its folder.
pub(super) fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(cannot_write(path))?;
    saving::write(path, bytes)
}

pub(super) fn cannot_write(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| Error::Write { path: path.into(), reason: error.into() }
}

/// The paths in a folder, in order. A folder that does not exist has none.
pub(super) fn list(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let paths =
        std::fs::read_dir(folder).and_then(|it| it.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = match paths {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        paths => paths.map_err(|it| Error::Read { path: folder.into(), reason: it.into() })?,
    };
    paths.sort();
    Ok(paths)
}

/// Holds off other threads and processes that use `output`, until it is dropped.
pub(super) fn lock(output: &Path) -> Result<std::fs::File, Error> {
    let path = output.join("records/lock");
    let file =
        std::fs::create_dir_all(output.join("records")).and_then(|()| std::fs::File::create(&path));
    file.and_then(|file| file.lock().map(|()| file)).map_err(cannot_write(&path))
}

/// The references that were used since the output folder was last deleted.
pub(super) struct Uses<'a> {
    pub output: &'a Path,
}

impl Uses<'_> {
    fn folder(&self) -> PathBuf {
        self.output.join("records/used")
    }

    fn record(&self, reference: &Path) -> PathBuf {
        self.folder().join(key(reference.canonicalize().unwrap_or_else(|_| reference.into())))
    }

    pub fn any(&self) -> bool {
        self.folder().exists()
    }

    pub fn contains(&self, reference: &Path) -> bool {
        self.record(reference).exists()
    }

    /// Notes that the running test used `reference`.
    pub fn add(&self, reference: &Path) -> Result<(), Error> {
        write(&self.record(reference), format!("{}\n{}", run(), test()).as_bytes())
    }

    /// Another test in this run that used `reference`.
    pub fn other_user(&self, reference: &Path) -> Option<String> {
        let record = std::fs::read_to_string(self.record(reference)).ok()?;
        let (its_run, its_test) = record.split_once('\n')?;
        (its_run == run() && its_test != test()).then(|| its_test.into())
    }
}

/// nextest gives the processes of one run the same id. `cargo test` runs a binary in one process.
fn run() -> &'static str {
    static RUN: std::sync::LazyLock<String> = std::sync::LazyLock::new(|| {
        let process = || key((std::process::id(), std::time::SystemTime::now()));
        std::env::var("NEXTEST_RUN_ID").unwrap_or_else(|_| process())
    });
    &RUN
}

/// The test harness names each test's thread after it.
pub(super) fn test() -> String {
    std::thread::current().name().unwrap_or_default().into()
}
