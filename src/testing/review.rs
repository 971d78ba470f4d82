//! What comes after a run: listing its failures, accepting them, and finding stale references.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::difference::Difference;
use super::mismatch::{Mismatch, UPDATE};
use super::records::{self, CENSUS, Failures, Uses};
use super::{entry, names};
use crate::Error;
use crate::assets::saving::cannot_write;
use crate::content::Image;

/// A folder of references, and a folder of failures that this machine or another wrote for it. This is
/// what `pixelstage golden` does. It writes only in the first, and trusts no path in the second.
#[derive(Clone, Debug)]
pub struct Review {
    references: PathBuf,
    output: PathBuf,
}

/// A picture that failed, and is not yet its reference.
#[derive(Clone, Debug)]
pub struct Pending {
    stem: String,
    summary: String,
    failures: Failures,
}

impl Pending {
    /// Its reference's path below the folder of references, without `.png`.
    pub fn name(&self) -> &str {
        &self.stem
    }

    /// How it differs from its reference, in a few words.
    pub fn summary(&self) -> &str {
        &self.summary
    }
}

impl Review {
    /// Takes the folders that [`Golden::new`](super::Golden::new) and
    /// [`failures_to`](super::Golden::failures_to) take.
    pub fn new(references: impl Into<PathBuf>, failures: impl Into<PathBuf>) -> Self {
        Self { references: references.into(), output: failures.into() }
    }

    /// The failures that were not accepted yet, in order of name.
    pub fn pending(&self) -> Result<Vec<Pending>, Error> {
        let (own, mut pending) = (records::portable(&self.references), Vec::new());
        for (failures, _) in Failures::all(&self.output)?.into_iter().filter(|it| it.1 == own) {
            for stem in stems(&failures)? {
                let (old, new) = (
                    Image::load(self.reference(&stem)).ok(),
                    Image::load(failures.picture(&stem, "actual"))?,
                );
                if old.as_ref() != Some(&new) {
                    // The test's own picture of the difference knows its masks and its tolerance.
                    let marked = load_plain(&failures.picture(&stem, "diff"));
                    let summary = entry::summary(
                        old.as_ref(),
                        Some(&new),
                        marked.and_then(Difference::marked_in).as_ref(),
                    );
                    pending.push(Pending { stem, summary, failures: failures.clone() });
                }
            }
        }
        pending.sort_by(|a, b| a.stem.cmp(&b.stem));
        Ok(pending)
    }

    /// The other folders of references that there are failures for, as the tests named them.
    pub fn other_folders(&self) -> Result<Vec<String>, Error> {
        let (own, mut others) = (records::portable(&self.references), Vec::new());
        for (failures, folder) in Failures::all(&self.output)? {
            others.extend((folder != own && !stems(&failures)?.is_empty()).then_some(folder));
        }
        Ok(others)
    }

    /// Stores the picture as its reference, unless that has changed since the test ran.
    pub fn accept(&self, pending: &Pending) -> Result<PathBuf, Mismatch> {
        let (reference, picture) =
            (self.reference(&pending.stem), |kind| pending.failures.picture(&pending.stem, kind));
        let refuse = |reason| Err(Mismatch::NotAccepted { reference: reference.clone(), reason });
        if reference.ancestors().take_while(|it| *it != self.references).any(Path::is_symlink) {
            return refuse("it is behind a link, which may lead out of the folder");
        }
        if reference.exists() && Image::load(&reference).ok() != load_plain(&picture("expected")) {
            return refuse("it has changed since that run, so run the tests again");
        }
        records::write(&reference, &Image::load(picture("actual"))?.to_png()?)?;
        Ok(reference)
    }

    /// Runs `tests`, which together must be every test, and gives the references that none used.
    /// It is an error if one fails, since a test that stops early uses less than it should.
    pub fn stale_after(
        &self,
        tests: impl IntoIterator<Item = Command>,
    ) -> Result<Vec<PathBuf>, Mismatch> {
        let census = tempfile::tempdir().map_err(cannot_write(&std::env::temp_dir()))?;
        for mut command in tests {
            let program = command.get_program().display().to_string();
            let status = command.env(CENSUS, census.path()).env_remove(UPDATE).status();
            match status {
                Ok(status) if status.success() => {}
                Ok(_) => return Err(Mismatch::PartialRun("the tests did not all pass".into())),
                Err(error) => {
                    return Err(Mismatch::PartialRun(format!("{program} did not start ({error})")));
                }
            }
        }
        let (uses, mut files) =
            (Uses { output: census.path() }, records::files_below(&self.references)?);
        files.retain(|file| stem_of(file, &self.references, ".png").is_some());
        let (used, stale): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|file| uses.contains(file));
        if used.is_empty() {
            return Err(Mismatch::PartialRun(format!(
                "no test used anything in {}",
                self.references.display()
            )));
        }
        Ok(stale)
    }

    fn reference(&self, stem: &str) -> PathBuf {
        self.references.join(format!("{stem}.png"))
    }
}

fn load_plain(file: &Path) -> Option<Image> {
    records::is_plain_file(file).then(|| Image::load(file).ok())?
}

fn stems(failures: &Failures) -> Result<Vec<String>, Error> {
    let folder = failures.folder();
    let files = if folder.is_symlink() { Vec::new() } else { records::files_below(&folder)? };
    let files = files.iter().filter(|file| records::is_plain_file(file));
    Ok(files.filter_map(|file| stem_of(file, &folder, ".actual.png")).collect())
}

fn stem_of(file: &Path, folder: &Path, ending: &str) -> Option<String> {
    let name = records::with_slashes(file.strip_prefix(folder).ok()?);
    name.strip_suffix(ending).filter(|stem| names::is_stem(stem)).map(String::from)
}
