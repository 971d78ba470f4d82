//! Compares pictures with stored references.

use std::path::{Path, PathBuf};

use super::difference::Difference;
use super::names::{self, LONGEST_PART};
use super::records::{self, Uses};
use super::report::{self, Entry, Report};
use crate::Error;
use crate::content::Image;
use crate::layout::{ScreenRect, Size};

const UPDATE: &str = "PIXELSTAGE_UPDATE";

/// Why a picture does not match its reference, or could not be compared with it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Mismatch {
    #[error("{} does not exist. Look at {}, then rerun with {UPDATE}=1 to store it", reference.display(), actual.display())]
    Missing { reference: PathBuf, actual: PathBuf },
    #[error(
        "{} differs in {count} pixel{}, within {} at {},{}. Look at {} or {}. If the change is meant, rerun with {UPDATE}=1",
        reference.display(), if *count == 1 { "" } else { "s" }, area.size(), area.x, area.y, report.display(), diff.display()
    )]
    Differs {
        reference: Box<Path>,
        actual: Box<Path>,
        diff: Box<Path>,
        report: Box<Path>,
        count: u64,
        area: ScreenRect,
    },
    #[error(
        "{} is {expected} but the picture is {got}. Look at {}. If the change is meant, rerun with {UPDATE}=1",
        reference.display(), report.display()
    )]
    Resized { reference: PathBuf, report: PathBuf, expected: Size, got: Size },
    #[error("{} is also used by {test}, for another picture: give each its own name", reference.display())]
    Shared { reference: PathBuf, test: String },
    #[error(
        "{0:?} cannot name a reference: give each part between slashes 1 to {LONGEST_PART} plain characters"
    )]
    BadName(String),
    #[error("there is no device called {0:?}: use a name from Device::ALL")]
    UnknownDevice(String),
    #[error("{} has no record of a test run: run the tests before listing stale references", .0.display())]
    NoRun(PathBuf),
    #[error(transparent)]
    Failed(#[from] Error),
}

/// A folder of reference pictures, `NAME.png` each. With `PIXELSTAGE_UPDATE=1` in the environment,
/// a picture that does not match is stored as the new reference.
///
/// In a name, `/` makes a folder, and any byte but `a-z`, `0-9`, `-` and `_` is stored as `%xx`.
#[derive(Clone, Debug)]
pub struct Golden {
    references: PathBuf,
    output: PathBuf,
    tolerance: u8,
    update: bool,
}

impl Golden {
    /// Compares exactly with the pictures in `references`, and writes failures to `target/golden`.
    pub fn new(references: impl Into<PathBuf>) -> Self {
        let update = std::env::var_os(UPDATE).is_some_and(|value| value == "1");
        Self { references: references.into(), output: "target/golden".into(), tolerance: 0, update }
    }

    /// Sets the folder for the report, the pictures of failures, and the record of what was used.
    #[must_use]
    pub fn failures_to(self, folder: impl Into<PathBuf>) -> Self {
        Self { output: folder.into(), ..self }
    }

    /// Lets each channel differ by this much, for blended pictures on a real GPU.
    #[must_use]
    pub fn tolerance(self, tolerance: u8) -> Self {
        Self { tolerance, ..self }
    }

    /// Turns updating on or off, whatever the environment says.
    #[must_use]
    pub fn updating(self, update: bool) -> Self {
        Self { update, ..self }
    }

    /// Panics with the [`Mismatch`] if `actual` is not the reference called `name`.
    #[track_caller]
    pub fn assert(&self, name: &str, actual: &Image) {
        if let Err(mismatch) = self.check(name, actual) {
            panic!("{mismatch}");
        }
    }

    /// Compares `actual` with the reference called `name`.
    pub fn check(&self, name: &str, actual: &Image) -> Result<(), Mismatch> {
        self.check_tagged(name, &[], actual)
    }

    /// The references that no test has used since the [folder for failures](Self::failures_to) was
    /// last deleted. Delete it, run every test, and then ask. Nothing is removed.
    pub fn stale(&self) -> Result<Vec<PathBuf>, Mismatch> {
        let uses = Uses { output: &self.output };
        if !uses.any() {
            return Err(Mismatch::NoRun(self.output.clone()));
        }
        let (mut stale, mut open) = (Vec::new(), records::list(&self.references)?);
        while let Some(path) = open.pop() {
            if path.is_dir() && !path.is_symlink() && path != self.output {
                open.extend(records::list(&path)?);
            } else if path.extension().is_some_and(|it| it == "png") && !uses.contains(&path) {
                stale.push(path);
            }
        }
        stale.sort();
        Ok(stale)
    }

    pub(super) fn check_tagged(
        &self,
        name: &str,
        tags: &[&str],
        actual: &Image,
    ) -> Result<(), Mismatch> {
        let stem = names::stem(name, tags).ok_or_else(|| Mismatch::BadName(name.into()))?;
        let title = [&[name], tags].concat().join(" @ ");
        let case = Case::new(self, &stem, title);
        let uses = Uses { output: &self.output };
        // Of two tests that store one name, the second must see that the first did.
        let lock = self.update.then(|| records::lock(&self.output)).transpose()?;
        let expected = match case.reference.exists().then(|| Image::load(&case.reference)) {
            Some(Err(Error::Decode { .. })) if self.update => None,
            loaded => loaded.transpose().inspect_err(|_| drop(uses.add(&case.reference)))?,
        };
        let difference =
            expected.as_ref().and_then(|it| Difference::between(it, actual, self.tolerance));
        let matches = expected.is_some() && difference.is_none();
        if self.update && !matches {
            if let Some(test) = uses.other_user(&case.reference).filter(|_| expected.is_some()) {
                return Err(Mismatch::Shared { reference: case.reference, test });
            }
            records::write(&case.reference, &actual.to_png()?)?;
        }
        uses.add(&case.reference)?;
        drop(lock);
        if matches || self.update {
            return Ok(case.pass()?);
        }
        Err(case.fail(actual, expected.as_ref().zip(difference.as_ref()))?)
    }
}

/// The files of one comparison.
struct Case<'a> {
    title: String,
    reference: PathBuf,
    /// The path of its pictures in the output folder, without their endings.
    stem: PathBuf,
    report: Report<'a>,
}

impl<'a> Case<'a> {
    fn new(golden: &'a Golden, stem: &str, title: String) -> Self {
        // Folders of references may share an output folder, and have the same names in them.
        let references = std::path::absolute(&golden.references).unwrap_or_default();
        Self {
            title,
            reference: golden.references.join(format!("{stem}.png")),
            stem: golden.output.join(&records::key(references)[..8]).join(stem),
            report: Report { output: &golden.output },
        }
    }

    fn picture(&self, kind: &str) -> PathBuf {
        self.stem.with_extension(format!("{kind}.png"))
    }

    fn id(&self) -> String {
        records::key(self.stem.strip_prefix(self.report.output).ok())
    }

    fn remove_pictures(&self) -> Result<(), Error> {
        let paths = ["expected", "actual", "diff"].map(|kind| self.picture(kind));
        paths.iter().try_for_each(|path| report::remove(path).map_err(records::cannot_write(path)))
    }

    fn pass(&self) -> Result<(), Error> {
        self.remove_pictures()?;
        self.report.set(&self.id(), None)
    }

    fn fail(
        &self,
        actual: &Image,
        compared: Option<(&Image, &Difference)>,
    ) -> Result<Mismatch, Error> {
        let images = match compared {
            None => vec![("actual", actual)],
            Some((expected, it)) => {
                vec![("expected", expected), ("actual", actual), ("diff", &it.picture)]
            }
        };
        self.remove_pictures()?;
        let mut pictures = Vec::new();
        for (kind, image) in images {
            let png = image.to_png()?;
            records::write(&self.picture(kind), &png)?;
            pictures.push((kind, image.size(), png));
        }
        let (reference, report) = (self.reference.clone(), self.report.page());
        let mismatch = match compared {
            None => Mismatch::Missing { reference, actual: self.picture("actual") },
            Some((expected, _)) if expected.size() != actual.size() => Mismatch::Resized {
                reference,
                report,
                expected: expected.size(),
                got: actual.size(),
            },
            Some((_, &Difference { count, area, .. })) => {
                let [actual, diff] = ["actual", "diff"].map(|kind| self.picture(kind));
                let [reference, actual, diff, report] =
                    [reference, actual, diff, report].map(Box::from);
                Mismatch::Differs { reference, actual, diff, report, count, area }
            }
        };
        let (message, area) = (&mismatch.to_string(), compared.map(|(_, it)| it.area));
        let entry = Entry { title: &self.title, message, pictures: &pictures, area };
        self.report.set(&self.id(), Some(&entry))?;
        Ok(mismatch)
    }
}
