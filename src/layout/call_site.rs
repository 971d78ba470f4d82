//! A line of the game's source that a value remembers for messages.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::panic::Location;

/// It takes no part in comparing, hashing or printing the value that holds it.
#[derive(Clone, Copy, Eq)]
pub(crate) struct CallSite(
    #[cfg_attr(not(feature = "window-core"), allow(dead_code))] pub &'static Location<'static>,
);

impl CallSite {
    #[track_caller]
    pub fn here() -> Self {
        Self(Location::caller())
    }
}

impl PartialEq for CallSite {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Hash for CallSite {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl fmt::Debug for CallSite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}
