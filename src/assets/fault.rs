//! What is wrong with a file, and where in it, until its name is at hand.

use std::fmt::Display;
use std::path::Path;

use crate::{Cause, Error};

/// The name in an error about bytes that came from no file.
pub(crate) const NO_FILE: &str = "the data";

#[derive(Debug)]
pub(crate) enum Fault {
    Invalid(Cause),
    /// The feature and the remedy.
    Unsupported(String, &'static str),
    Other(Error),
    Placed(Box<Fault>, Place),
}

#[derive(Clone, Debug)]
pub(crate) enum Place {
    Line(usize),
    /// The keys that lead to a JSON value, as in `layers[2].data`.
    Keys(String),
}

impl Fault {
    pub fn invalid(reason: impl Into<Cause>) -> Self {
        Self::Invalid(reason.into())
    }

    pub fn on_line(self, line: usize) -> Self {
        self.at(Place::Line(line))
    }

    pub fn at_keys(self, keys: impl Display) -> Self {
        self.at(Place::Keys(keys.to_string()))
    }

    /// The first place that it is given is the most exact, and stays.
    pub fn at(self, place: Place) -> Self {
        if matches!(self, Self::Placed(..)) { self } else { Self::Placed(self.into(), place) }
    }

    pub fn in_file(self, path: &Path, format: &'static str) -> Error {
        let name = path.display().to_string();
        match self {
            Self::Invalid(reason) => Error::Decode { name, format, reason },
            Self::Unsupported(feature, remedy) => Error::Unsupported { name, feature, remedy },
            Self::Other(error) => error.in_file(Some(&*name).filter(|name| *name != NO_FILE)),
            Self::Placed(fault, place) => fault.worded_with(place, &name).in_file(path, format),
        }
    }

    fn worded_with(self, place: Place, file: &str) -> Self {
        let (preposition, place) = match place {
            Place::Line(line) => ("on", format!("line {line}")),
            Place::Keys(keys) => ("at", keys),
        };
        match self {
            Self::Invalid(reason) => Self::invalid(format!("{preposition} {place}, {reason}")),
            Self::Unsupported(feature, remedy) => {
                Self::Unsupported(format!("{feature} {preposition} {place}"), remedy)
            }
            Self::Other(Error::Missing { path, wanted_by, reason }) if wanted_by == file => {
                Error::Missing { path, wanted_by: format!("{place} of {file}"), reason }.into()
            }
            Self::Other(error) => error.in_file(Some(&format!("{file}, {place}"))).into(),
            placed => placed,
        }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

/// A running total that is refused past its limit.
#[derive(Clone)]
pub(super) struct Budget {
    what: &'static str,
    limit: usize,
    spent: usize,
}

impl Budget {
    pub fn new(what: &'static str, limit: usize) -> Self {
        Self { what, limit, spent: 0 }
    }

    pub fn spend(&mut self, count: u64) -> Result<(), Error> {
        self.spent = self.spent.saturating_add(count.try_into().unwrap_or(usize::MAX));
        Error::check_count(self.what, self.spent, self.limit)
    }
}
