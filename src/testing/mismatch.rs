//! Why a comparison failed.

use std::path::{Path, PathBuf};

use super::changes::{Change, counted, listed};
use super::names::LONGEST_PART;
use crate::Error;
use crate::layout::{ScreenRect, Size};

pub(super) const UPDATE: &str = "PIXELSTAGE_UPDATE";
const IF_MEANT: &str = "If the change is meant, run `pixelstage golden accept`, or rerun with";

/// Why a picture does not match its reference, or could not be compared with it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Mismatch {
    #[error("{} does not exist. Look at {}, then store it with `pixelstage golden accept` or by a run with {UPDATE}=1", reference.display(), actual.display())]
    Missing { reference: PathBuf, actual: PathBuf },
    #[error(
        "{} differs in {}, within {} at {},{}:{}\nLook at {} or {}. {IF_MEANT} {UPDATE}=1",
        reference.display(), counted(*count, "pixel"), area.size(), area.x, area.y, listed(changes, *other_regions), report.display(), diff.display()
    )]
    Differs {
        reference: Box<Path>,
        actual: Box<Path>,
        diff: Box<Path>,
        report: Box<Path>,
        count: u64,
        area: ScreenRect,
        /// The largest regions of it, and how many more there are.
        changes: Box<[Change]>,
        other_regions: usize,
    },
    #[error(
        "{} is {expected} but the picture is {got}. Look at {}. {IF_MEANT} {UPDATE}=1",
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
    #[error("{} was not stored: {reason}", reference.display())]
    NotAccepted { reference: PathBuf, reason: &'static str },
    #[error("{0}, so it is not known which references are stale")]
    PartialRun(String),
    #[error(transparent)]
    Failed(#[from] Error),
}
