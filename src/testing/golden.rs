//! Compares pictures with stored references.

use std::path::{Path, PathBuf};

use crate::Error;
use crate::draw::{Color, Image};
use crate::layout::ScreenRect;

const UPDATE: &str = "PIXELSTAGE_UPDATE";

/// Why a picture does not match its reference.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Mismatch {
    #[error("{} does not exist. Look at {}, then rerun with {UPDATE}=1 to store it", reference.display(), actual.display())]
    Missing { reference: PathBuf, actual: PathBuf },
    #[error(
        "{} differs in {count} pixels, within {:?}. Look at {} and {}. If the change is meant, rerun with {UPDATE}=1",
        reference.display(), area.to_tuple(), actual.display(), diff.display()
    )]
    Differs { reference: PathBuf, actual: PathBuf, diff: PathBuf, count: u64, area: ScreenRect },
    #[error(transparent)]
    Failed(#[from] Error),
}

/// A folder of reference pictures, `NAME.png` each. With `PIXELSTAGE_UPDATE=1` in the environment,
/// a picture that does not match is stored as the new reference.
#[derive(Clone, Debug)]
pub struct Golden {
    references: PathBuf,
    failures: PathBuf,
    tolerance: u8,
    update: bool,
}

impl Golden {
    /// Compares exactly with the pictures in `references`, and writes failures to `target/golden`.
    pub fn new(references: impl Into<PathBuf>) -> Self {
        let update = std::env::var_os(UPDATE).is_some_and(|value| value == "1");
        Self {
            references: references.into(),
            failures: "target/golden".into(),
            tolerance: 0,
            update,
        }
    }

    /// Sets the folder for the pictures of failures.
    #[must_use]
    pub fn failures_to(self, folder: impl Into<PathBuf>) -> Self {
        Self { failures: folder.into(), ..self }
    }

    /// Lets each channel differ by this much, for blended pictures on a real GPU.
    #[must_use]
    pub fn tolerance(self, tolerance: u8) -> Self {
        Self { tolerance, ..self }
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
        let reference = self.references.join(format!("{name}.png"));
        let expected = reference.exists().then(|| Image::load(&reference)).transpose()?;
        let difference = expected.map(|expected| self.compare(&expected, actual));
        if let Some(None) = difference {
            return Ok(());
        }
        if self.update {
            return Ok(save(actual, &reference)?);
        }
        let [actual_path, diff] =
            ["actual", "diff"].map(|kind| self.failures.join(format!("{name}.{kind}.png")));
        save(actual, &actual_path)?;
        let Some((picture, count, area)) = difference.flatten() else {
            return Err(Mismatch::Missing { reference, actual: actual_path });
        };
        save(&picture, &diff)?;
        Err(Mismatch::Differs { reference, actual: actual_path, diff, count, area })
    }

    /// A dim copy with the differing pixels in magenta, their number, and the box around them.
    fn compare(&self, expected: &Image, actual: &Image) -> Option<(Image, u64, ScreenRect)> {
        if expected == actual {
            return None;
        }
        let [a, b] = [expected, actual].map(|image| ScreenRect::of_size(image.size()));
        let (both, mut count, mut area) = (a.intersect(b), 0, None::<ScreenRect>);
        let picture = Image::from_fn(a.span(b).size(), |x, y| {
            let (want, got) = (expected.pixel(x, y), actual.pixel(x, y));
            let mut channels = want.to_array().into_iter().zip(got.to_array());
            if x < both.width
                && y < both.height
                && channels.all(|(a, b)| a.abs_diff(b) <= self.tolerance)
            {
                return Color::rgb(got.r / 4, got.g / 4, got.b / 4);
            }
            let pixel = ScreenRect::new(x as i32, y as i32, 1, 1);
            (count, area) = (count + 1, Some(area.map_or(pixel, |area| area.span(pixel))));
            Color::hex(0xff00ff)
        });
        area.map(|area| (picture, count, area))
    }
}

fn save(image: &Image, path: &Path) -> Result<(), Error> {
    // If the folder cannot be made, saving says so.
    let _ = path.parent().map(std::fs::create_dir_all);
    image.save(path)
}
