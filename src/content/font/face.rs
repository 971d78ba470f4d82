//! What text needs of an outline font at one size, whatever its file format.

use std::panic::RefUnwindSafe;

use super::glyph::InkBox;
use crate::layout::Size;

/// Lengths are in stage pixels, and y grows downward.
pub(crate) trait Face: Send + Sync + RefUnwindSafe {
    /// The height of the em.
    fn size(&self) -> f32;
    fn native_size(&self) -> Option<f32>;
    fn smoothing(&self) -> Smoothing;
    /// No glyph reaches further than this from its pen.
    fn reach(&self) -> f32;
    fn glyph_count(&self) -> u32;
    /// Every character that may have a glyph.
    fn characters(&self) -> Vec<char>;
    fn glyph_id(&self, character: char) -> Option<u32>;
    /// A damaged glyph has none.
    fn metrics(&self, id: u32) -> Option<Metrics>;
    fn has_kerning(&self) -> bool;
    fn kerning(&self, left: u32, right: u32) -> f32;
    fn rasterise(&self, id: u32, density: f32) -> Option<Ink>;
    /// Whether scripts that can do without shaping are shaped too.
    #[cfg(feature = "shaping")]
    fn has_ligatures(&self) -> bool;
    /// Gives the run's glyphs from left to right.
    #[cfg(feature = "shaping")]
    fn shape(&self, run: Run<'_>, glyphs: &mut Vec<Shaped>);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Smoothing {
    /// Each pixel is on or off.
    Crisp,
    /// With this many texels for each stage pixel.
    Fixed(u32),
    /// With a texel for each pixel of what it is drawn into.
    Adaptive,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Metrics {
    pub advance: f32,
    /// A blank glyph has none.
    pub ink: Option<InkBox>,
}

/// A rasterised glyph.
pub(crate) struct Ink {
    /// In stage pixels from the pen on the baseline.
    pub corner: [f64; 2],
    /// In texels.
    pub size: Size,
    pub coverage: Vec<u8>,
}

/// Text of one font, script and direction.
#[cfg(feature = "shaping")]
pub(crate) struct Run<'a> {
    /// Each character, and the number of its grapheme.
    pub characters: &'a [(char, u32)],
    pub script: harfrust::Script,
    pub is_right_to_left: bool,
    /// Whether the script reads well without its ligatures.
    pub is_simple: bool,
}

#[cfg(feature = "shaping")]
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shaped {
    pub id: u32,
    /// The first grapheme that it stands for.
    pub grapheme: u32,
    pub offset: [f32; 2],
    /// What shaping adds to the glyph's own advance. With none, the pen stays.
    pub adjustment: Option<f32>,
}
