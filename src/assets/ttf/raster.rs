//! The options for rasterising an outline font.

use crate::content::font::Smoothing;

/// How an outline font becomes pixels. Sizes are the height of the em, in stage pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Raster<'a> {
    /// With none, the font's native size.
    pub(super) size: Option<f32>,
    pub(super) smoothing: Smoothing,
    pub(super) only: Option<&'a str>,
    #[cfg(feature = "shaping")]
    pub(super) has_ligatures: bool,
}

impl<'a> Raster<'a> {
    /// For a pixel font: [`crisp`](Self::crisp) at its [native size](crate::Font::native_size).
    /// Any other font gets a size of 16.
    pub fn native() -> Self {
        Self {
            size: None,
            smoothing: Smoothing::Crisp,
            only: None,
            #[cfg(feature = "shaping")]
            has_ligatures: false,
        }
    }

    /// For the canvas: hinted, with each pixel on or off.
    pub fn crisp(size: f32) -> Self {
        Self { size: Some(size), ..Self::native() }
    }

    /// For the overlay: smoothed and evenly spaced, at the resolution of whatever it is drawn into.
    /// It follows the multiplier and the camera's zoom.
    pub fn adaptive(size: f32) -> Self {
        Self { smoothing: Smoothing::Adaptive, ..Self::crisp(size) }
    }

    /// Smoothed, with `density` texels for each stage pixel at any scale, so that a zoom rasterises
    /// nothing again. Advances are whole stage pixels.
    pub fn smooth(size: f32, density: u32) -> Self {
        Self { smoothing: Smoothing::Fixed(density), ..Self::crisp(size) }
    }

    /// Takes only these characters, and leaves the rest to the font's fallbacks.
    pub fn only(self, characters: &'a str) -> Self {
        self.with_only(Some(characters))
    }

    pub(super) fn with_only(self, only: Option<&str>) -> Raster<'_> {
        Raster {
            size: self.size,
            smoothing: self.smoothing,
            only,
            #[cfg(feature = "shaping")]
            has_ligatures: self.has_ligatures,
        }
    }

    /// Shapes Latin, Greek, Cyrillic and CJK text too, so that a font can join `fi` or `->`. Scripts
    /// that cannot be read unshaped are always shaped.
    #[cfg(feature = "shaping")]
    pub fn ligatures(self) -> Self {
        Self { has_ligatures: true, ..self }
    }
}
