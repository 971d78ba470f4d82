//! The options for rasterising an outline font.

/// How an outline font becomes pixels. Sizes are the height of the em, in stage pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Raster<'a> {
    pub(super) size: f32,
    /// Texels for each stage pixel, if it is smoothed.
    pub(super) density: Option<u32>,
    pub(super) only: Option<&'a str>,
}

impl<'a> Raster<'a> {
    /// For the canvas: hinted, with each pixel on or off.
    pub fn crisp(size: f32) -> Self {
        Self { size, density: None, only: None }
    }

    /// For the overlay: smoothed, with `density` texels for each stage pixel. Give the layout's
    /// multiplier rounded up, or 1 to draw in screen pixels.
    pub fn smooth(size: f32, density: u32) -> Self {
        Self { size, density: Some(density), only: None }
    }

    /// Takes only these characters, in place of all that the font has.
    pub fn only(self, characters: &'a str) -> Self {
        Self { only: Some(characters), ..self }
    }

    pub(super) fn density(&self) -> u32 {
        self.density.unwrap_or(1)
    }
}
