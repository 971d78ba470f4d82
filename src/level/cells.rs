//! The cells of a level's tile layers.

use crate::content::Orientation;
use crate::layout::{Point, Rect};

/// A rectangle counted in cells.
pub(crate) type CellRect = Rect<()>;

/// Cells as Tiled stores them: a tile's number in the map, under four bits of flips.
#[derive(Clone)]
pub(crate) struct Patch {
    pub rect: CellRect,
    pub cells: Vec<u32>,
}

impl std::fmt::Debug for Patch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Patch{:?}", self.rect.to_tuple())
    }
}

impl Patch {
    pub fn index(&self, [x, y]: [i32; 2]) -> usize {
        (y - self.rect.y) as usize * self.rect.width as usize + (x - self.rect.x) as usize
    }

    pub fn at(&self, [x, y]: [i32; 2]) -> u32 {
        let inside = self.rect.contains(Point::new(x, y));
        if inside { self.cells[self.index([x, y])] } else { 0 }
    }

    /// Each cell that has a tile, and where it is.
    pub fn filled(&self) -> impl Iterator<Item = ([i32; 2], u32)> {
        let rows = (self.rect.y..).zip(self.cells.chunks_exact(self.rect.width.max(1) as usize));
        rows.flat_map(|(y, row)| (self.rect.x..).zip(row).map(move |(x, cell)| ([x, y], *cell)))
            .filter(|(_, cell)| number(*cell) != 0)
    }
}

pub(crate) fn at(patches: &[Patch], position: [i32; 2]) -> u32 {
    patches.iter().map(|patch| patch.at(position)).find(|cell| *cell != 0).unwrap_or(0)
}

pub(crate) fn number(cell: u32) -> u32 {
    cell & 0x0fff_ffff
}

pub(crate) fn orientation(cell: u32) -> Orientation {
    Orientation::new(cell & 1 << 29 != 0, cell & 1 << 31 != 0, cell & 1 << 30 != 0)
}
