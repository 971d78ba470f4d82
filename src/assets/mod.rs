//! File formats in; content and levels out. It draws nothing.

#[cfg(feature = "aseprite")]
mod aseprite;
#[cfg(feature = "bmfont")]
mod bdf;
#[cfg(feature = "bmfont")]
mod bmfont;
#[cfg(feature = "png")]
pub(crate) mod files;
#[cfg(any(feature = "aseprite", feature = "tiled", feature = "bmfont", feature = "ttf"))]
#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "no one format uses all of it"))]
mod loading;
#[cfg(feature = "png")]
mod png;
mod resample;
#[cfg(feature = "tiled")]
mod tiled;
#[cfg(feature = "ttf")]
mod ttf;

#[cfg(feature = "aseprite")]
pub use aseprite::{Aseprite, Slice};
#[cfg(any(feature = "aseprite", feature = "tiled", feature = "bmfont", feature = "ttf"))]
pub use loading::Loaded;
#[cfg(feature = "ttf")]
pub use ttf::Raster;
