//! Shortcuts for software drivers.

pub(crate) mod tile_cache;
