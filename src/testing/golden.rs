//! Compares pictures with stored references.

use std::path::PathBuf;

use super::changes::{self, WhoDrew};
use super::difference::{Difference, Leeway};
use super::entry::{Entry, accept_command};
use super::mismatch::{Mismatch, UPDATE};
use super::names;
use super::records::{self, Failures, Uses};
use super::report::{self, Report};
use crate::Error;
use crate::assets::saving::cannot_write;
use crate::content::Image;
use crate::layout::StageRect;

/// A folder of reference pictures, `NAME.png` each. With `PIXELSTAGE_UPDATE=1` in the environment,
/// a picture that does not match is stored as the new reference.
///
/// In a name, `/` makes a folder, and any byte but `a-z`, `0-9`, `-` and `_` is stored as `%xx`.
#[derive(Clone, Debug)]
pub struct Golden {
    references: PathBuf,
    output: PathBuf,
    leeway: Leeway,
    update: bool,
}

impl Golden {
    /// Compares exactly with the pictures in `references`, and writes failures to `target/golden`.
    pub fn new(references: impl Into<PathBuf>) -> Self {
        let update = std::env::var_os(UPDATE).is_some_and(|value| value == "1");
        Self {
            references: references.into(),
            output: records::OUTPUT.into(),
            leeway: Leeway::default(),
            update,
        }
    }

    /// Sets the folder for the report, the pictures of failures, and the record of what was used.
    #[must_use]
    pub fn failures_to(self, folder: impl Into<PathBuf>) -> Self {
        Self { output: folder.into(), ..self }
    }

    /// Lets each channel differ by this much, for blended pictures on a real GPU.
    #[must_use]
    pub fn tolerance(mut self, tolerance: u8) -> Self {
        self.leeway.tolerance = tolerance;
        self
    }

    /// Lets a rectangle of the stage differ, wherever each screen shows it. In a picture that no
    /// test rendered, it counts that picture's own pixels.
    #[must_use]
    pub fn mask(mut self, (x, y, width, height): (i32, i32, u32, u32)) -> Self {
        self.leeway.masks.push(StageRect::new(x, y, width, height));
        self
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
        self.check_tagged(name, &[], actual, &mut |_| Vec::new())
    }

    /// The references that no test has used since the [folder for failures](Self::failures_to) was
    /// last deleted. Delete it, run every test, and then ask. Nothing is removed.
    pub fn stale(&self) -> Result<Vec<PathBuf>, Mismatch> {
        if records::census().is_some() {
            // `prune` is asking the same, and this test must not fail its run.
            return Ok(Vec::new());
        }
        let uses = Uses { output: &self.output };
        if !uses.any() {
            return Err(Mismatch::NoRun(self.output.clone()));
        }
        let mut files = records::files_below(&self.references)?;
        files.retain(|path| {
            path.extension().is_some_and(|it| it == "png")
                && !path.starts_with(&self.output)
                && !uses.contains(path)
        });
        Ok(files)
    }

    pub(super) fn check_tagged(
        &self,
        name: &str,
        tags: &[&str],
        actual: &Image,
        who_drew: WhoDrew<'_>,
    ) -> Result<(), Mismatch> {
        let stem = names::stem(name, tags).ok_or_else(|| Mismatch::BadName(name.into()))?;
        let title = [&[name], tags].concat().join(" @ ");
        let case = Case::new(self, &stem, title);
        let uses = Uses { output: records::census().unwrap_or(&self.output) };
        // Of two tests that store one name, the second must see that the first did.
        let lock = self.update.then(|| records::lock(&self.output)).transpose()?;
        let expected = match case.reference.exists().then(|| Image::load(&case.reference)) {
            Some(Err(Error::Decode { .. })) if self.update => None,
            loaded => loaded.transpose().inspect_err(|_| drop(uses.add(&case.reference)))?,
        };
        let difference =
            expected.as_ref().and_then(|it| Difference::between(it, actual, &self.leeway));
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
        Err(case.fail(actual, expected.as_ref().zip(difference.as_ref()), who_drew)?)
    }
}

/// The files of one comparison.
struct Case<'a> {
    golden: &'a Golden,
    title: String,
    stem: &'a str,
    reference: PathBuf,
    failures: Failures,
}

impl<'a> Case<'a> {
    fn new(golden: &'a Golden, stem: &'a str, title: String) -> Self {
        let reference = golden.references.join(format!("{stem}.png"));
        Self {
            golden,
            title,
            stem,
            reference,
            failures: Failures::of(&golden.references, &golden.output),
        }
    }

    fn picture(&self, kind: &str) -> PathBuf {
        self.failures.picture(self.stem, kind)
    }

    fn report(&self) -> Report<'_> {
        Report { output: &self.golden.output }
    }

    fn id(&self) -> String {
        records::key((&self.failures.key, self.stem))
    }

    fn remove_pictures(&self) -> Result<(), Error> {
        let paths = ["expected", "actual", "diff"].map(|kind| self.picture(kind));
        paths.iter().try_for_each(|path| report::remove(path).map_err(cannot_write(path)))
    }

    fn pass(&self) -> Result<(), Error> {
        self.remove_pictures()?;
        self.report().set(&self.id(), None)
    }

    fn fail(
        &self,
        actual: &Image,
        compared: Option<(&Image, &Difference)>,
        who_drew: WhoDrew<'_>,
    ) -> Result<Mismatch, Error> {
        let (reference, report) = (self.reference.clone(), self.report().page());
        let mut entry = Entry::new(
            &self.title,
            compared.map(|it| it.0),
            Some(actual),
            compared.map(|it| it.1),
        )?;
        let mismatch = match compared {
            None => Mismatch::Missing { reference, actual: self.picture("actual") },
            Some((expected, _)) if expected.size() != actual.size() => Mismatch::Resized {
                reference,
                report,
                expected: expected.size(),
                got: actual.size(),
            },
            Some((expected, difference @ &Difference { count, area, .. })) => {
                (entry.changes, entry.other_regions) =
                    changes::explain(expected, actual, difference, who_drew);
                let (changes, other_regions) = (entry.changes.clone().into(), entry.other_regions);
                let [actual, diff] = ["actual", "diff"].map(|kind| self.picture(kind));
                let [reference, actual, diff, report] =
                    [reference, actual, diff, report].map(Box::from);
                Mismatch::Differs {
                    reference,
                    actual,
                    diff,
                    report,
                    count,
                    area,
                    changes,
                    other_regions,
                }
            }
        };
        let Golden { references, output, .. } = self.golden;
        self.remove_pictures()?;
        self.failures.note_references(references)?;
        for (kind, png) in &entry.pictures {
            records::write(&self.picture(kind), png)?;
        }
        (entry.test, entry.command) =
            (records::test(), accept_command(references, output, self.stem));
        self.report().set(&self.id(), Some(&entry))?;
        Ok(mismatch)
    }
}
