//! Fonts: stored glyphs, and outlines that are rasterised when they are first drawn.

pub(super) mod builtin;
#[cfg_attr(not(feature = "ttf"), allow(dead_code, reason = "no loader makes a face"))]
mod face;
mod glyph;
mod glyph_cache;
mod lookup;
mod memo;
#[cfg_attr(not(feature = "ttf"), allow(dead_code, reason = "no loader makes a face"))]
mod outlines;

pub use glyph::Glyph;
pub use lookup::Font;

pub(crate) use face::Smoothing;
#[cfg(feature = "ttf")]
pub(crate) use face::{Face, Ink, Metrics};
#[cfg(feature = "shaping")]
pub(crate) use face::{Run, Shaped};
pub(crate) use glyph::{GlyphId, InkBox};
pub(crate) use glyph_cache::{GlyphPage, HeldPages};
pub(crate) use lookup::Found;
#[cfg(feature = "shaping")]
pub(crate) use memo::Memo;
pub(crate) use outlines::Outlines;
