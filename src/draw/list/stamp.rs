//! The pictures of one text, kept between its backing and its own colour.

use crate::content::{Color, Sprite};
use crate::draw::WorldPoint;

/// One picture in its place.
#[derive(Clone, Copy)]
pub(super) struct Stamp {
    pub at: WorldPoint,
    pub shape: Shape,
    pub font: u32,
    pub color: Color,
    pub backing: Color,
}

/// Each but the box is an index: into its font, the rasterised glyphs or the text's sprites.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    Stored(u32),
    Rasterised(u32),
    Inline(u32),
    Box,
}

#[derive(Clone)]
pub(super) struct Rasterised {
    /// The number of its font, and its id there.
    pub key: (u32, u32),
    pub sprite: Sprite,
    pub corner: [f64; 2],
}

#[derive(Clone, Default)]
pub(super) struct Stamps {
    pub all: Vec<Stamp>,
    pub rasterised: Vec<Rasterised>,
    /// By the low byte of an id, a guess at its index. It spares most glyphs their font's lock.
    pub guesses: Vec<u32>,
}
