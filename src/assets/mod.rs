//! File formats in; plain images, maps and fonts out.

#[cfg(feature = "png")]
pub(crate) mod files;
#[cfg(feature = "png")]
mod png;
