//! Tile maps as a game holds them. The cells are in the store.

use super::{Color, Handle, Orientation};
use crate::layout::Size;

/// What one cell of a [`TileMap`] shows. An index converts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    /// The cell of the map's sheet.
    pub index: u32,
    /// How it is laid. Only square tiles can lie on their side.
    pub orientation: Orientation,
}

impl From<u32> for Tile {
    fn from(index: u32) -> Self {
        Self { index, orientation: Orientation::UPRIGHT }
    }
}

/// A grid of tiles kept on the GPU and drawn as one quad, whatever its size. Like a sprite, it is
/// a small value whose builders return a changed copy.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct TileMap {
    pub(crate) handle: Handle,
    pub(crate) tileset: Handle,
    pub(crate) cells: Size,
    pub(crate) tile: Size,
    pub(crate) repeat: [bool; 2],
    pub(crate) tint: Color,
    pub(crate) seconds: f64,
}

impl TileMap {
    /// Its columns and rows.
    pub fn cells(&self) -> Size {
        self.cells
    }

    /// Its size in pixels.
    pub fn size(&self) -> Size {
        Size::new(self.cells.width * self.tile.width, self.cells.height * self.tile.height)
    }

    /// Repeats it without end, across, down or both.
    pub fn repeat(self, across: bool, down: bool) -> Self {
        Self { repeat: [across, down], ..self }
    }

    /// Sets the colour that its colours and alpha are multiplied by.
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Shows its animated tiles as they are `seconds` after the start.
    pub fn at_time(self, seconds: f64) -> Self {
        Self { seconds, ..self }
    }
}
