//! Where an entry of the store came from, so that a mistake can name it.

use std::fmt;
use std::panic::Location;
use std::sync::Arc;

use crate::layout::Size;

pub(super) struct Origin {
    pub what: &'static str,
    pub size: Size,
    pub file: Option<Arc<str>>,
    pub added_at: &'static Location<'static>,
}

impl Origin {
    #[track_caller]
    pub fn here(what: &'static str, size: Size, file: Option<Arc<str>>) -> Self {
        Self { what, size, file, added_at: Location::caller() }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { what, size, file, added_at } = self;
        match size.is_empty() {
            true => write!(f, "the {what}")?,
            false => write!(f, "the {size} {what}")?,
        }
        match file {
            Some(file) => write!(f, " from {file}"),
            None => write!(f, " added at {added_at}"),
        }
    }
}
