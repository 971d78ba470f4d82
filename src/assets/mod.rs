//! File formats in; content and levels out. It draws nothing.
#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, reason = "no one format uses all that is shared")
)]

#[cfg(feature = "zip")]
mod archive;
#[cfg(feature = "aseprite")]
mod aseprite;
#[cfg(feature = "aseprite")]
mod atlas;
#[cfg(feature = "bmfont")]
mod bdf;
#[cfg(feature = "bmfont")]
mod bmfont;
pub(crate) mod fault;
#[cfg(feature = "aseprite")]
mod frames;
mod held;
#[cfg(feature = "ldtk")]
mod ldtk;
#[cfg(any(feature = "tiled", feature = "ldtk"))]
mod level_limits;
#[cfg(any(feature = "tiled", feature = "ldtk"))]
mod levels;
mod loaded;
mod loader;
mod loading;
#[cfg(feature = "png")]
mod picture;
mod reload;
mod resample;
pub(crate) mod saving;
mod shaders;
pub(crate) mod sources;
pub(crate) mod text;
#[cfg(feature = "tiled")]
mod tiled;
#[cfg(any(feature = "tiled", feature = "atlas"))]
mod tree;
#[cfg(feature = "ttf")]
mod ttf;
#[cfg(any(feature = "tiled", feature = "atlas", feature = "bmfont"))]
mod xml;

#[cfg(feature = "zip")]
pub use archive::Archive;
#[cfg(feature = "aseprite")]
pub use atlas::{Aseprite, Atlas, Slice};
pub use loaded::Loaded;
pub use sources::Folder;
#[cfg(feature = "ttf")]
pub use ttf::Raster;
