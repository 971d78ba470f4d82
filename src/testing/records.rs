//! What tests leave on disk for each other and for a review: their failures, and what they used.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;

use crate::Error;
use crate::assets::saving::{self, cannot_write};

pub(super) const OUTPUT: &str = "target/golden";
pub(super) const REFERENCES: &str = "tests/golden";
/// Names a folder that takes the record of uses, in place of each test's own output folder.
pub(super) const CENSUS: &str = "PIXELSTAGE_CENSUS";

pub(super) fn census() -> Option<&'static Path> {
    static FOLDER: LazyLock<Option<PathBuf>> =
        LazyLock::new(|| std::env::var_os(CENSUS).map(PathBuf::from));
    FOLDER.as_deref()
}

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

/// The files in a folder and its folders, in order. A link to a folder is not followed.
pub(super) fn files_below(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let (mut files, mut open) = (Vec::new(), list(folder)?);
    while let Some(path) = open.pop() {
        if !path.is_dir() {
            files.push(path);
        } else if !path.is_symlink() {
            open.extend(list(&path)?);
        }
    }
    files.sort();
    Ok(files)
}

/// A link among downloaded files could name any file of this machine's, so none is read.
pub(super) fn is_plain_file(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|it| it.is_file())
}

/// A path as another checkout would name it: from the current folder if it is below that, with `/`.
pub(super) fn portable(path: &Path) -> String {
    let whole = std::path::absolute(path).unwrap_or_else(|_| path.into());
    match std::env::current_dir().ok().and_then(|here| whole.strip_prefix(here).ok()) {
        Some(below) if below.as_os_str().is_empty() => ".".into(),
        Some(below) => with_slashes(below),
        None => PathBuf::from_iter(&whole).display().to_string(),
    }
}

pub(super) fn with_slashes(relative: &Path) -> String {
    Vec::from_iter(relative.components().map(|it| Component::as_os_str(it).to_string_lossy()))
        .join("/")
}

/// The pictures of one folder of references' failures. Several may share an output folder, and
/// have the same names in them.
#[derive(Clone, Debug)]
pub(super) struct Failures {
    output: PathBuf,
    pub key: String,
}

impl Failures {
    pub fn of(references: &Path, output: &Path) -> Self {
        Self { output: output.into(), key: key(portable(references))[..8].into() }
    }

    /// Each that `output` holds, with its folder of references. Another machine may have made them.
    pub fn all(output: &Path) -> Result<Vec<(Self, String)>, Error> {
        let notes =
            list(&output.join("records/folders"))?.into_iter().filter(|note| is_plain_file(note));
        let read = |note: PathBuf| {
            let key = note.file_name()?.to_str()?.into();
            Some((Self { output: output.into(), key }, std::fs::read_to_string(&note).ok()?))
        };
        Ok(notes.filter_map(read).collect())
    }

    pub fn note_references(&self, references: &Path) -> Result<(), Error> {
        write(&self.output.join("records/folders").join(&self.key), portable(references).as_bytes())
    }

    pub fn folder(&self) -> PathBuf {
        self.output.join(&self.key)
    }

    pub fn picture(&self, stem: &str, kind: &str) -> PathBuf {
        self.folder().join(format!("{stem}.{kind}.png"))
    }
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
    static RUN: LazyLock<String> = LazyLock::new(|| {
        let process = || key((std::process::id(), std::time::SystemTime::now()));
        std::env::var("NEXTEST_RUN_ID").unwrap_or_else(|_| process())
    });
    &RUN
}

/// The test harness names each test's thread after it.
pub(super) fn test() -> String {
    std::thread::current().name().unwrap_or_default().into()
}
