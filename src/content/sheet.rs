//! A sprite cut into a grid of cells.

use super::{Animation, Sprite};
use crate::Error;
use crate::layout::Size;

/// A sprite cut into equal cells, numbered row by row from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sheet {
    pub(crate) sprite: Sprite,
    cell: Size,
    margin: u32,
    spacing: u32,
    grid: Size,
}

impl Sheet {
    /// Cells that touch each other and the sprite's edges. They inherit its origin and look.
    pub fn new(sprite: Sprite, cell: impl Into<Size>) -> Result<Self, Error> {
        Self::with_gaps(sprite, cell, 0, 0)
    }

    /// Cells that start `margin` pixels in from the top left, with `spacing` pixels between them.
    pub fn with_gaps(
        sprite: Sprite,
        cell: impl Into<Size>,
        margin: u32,
        spacing: u32,
    ) -> Result<Self, Error> {
        let cell = cell.into();
        let room = sprite.size().sides().map(|side| (side - i64::from(margin)).max(0));
        if cell.is_empty() {
            return Err(Error::Empty { what: "cell", size: cell });
        }
        let [columns, rows] = [0, 1].map(|i| {
            ((room[i] + i64::from(spacing)) / (cell.sides()[i] + i64::from(spacing))) as u32
        });
        if columns == 0 || rows == 0 {
            let limit = room[usize::from(rows == 0)] as u32;
            return Err(Error::TooLarge { what: "cell", size: cell, limit });
        }
        Ok(Self { sprite, cell, margin, spacing, grid: Size::new(columns, rows) })
    }

    /// The size of one cell.
    pub fn cell_size(&self) -> Size {
        self.cell
    }

    /// The number of cells, which is at least 1.
    #[inline]
    pub fn count(&self) -> u32 {
        self.grid.area() as u32
    }

    /// One cell.
    #[inline]
    pub fn cell(&self, index: u32) -> Result<Sprite, Error> {
        if index >= self.count() {
            return Err(Error::NoSuchTile { index, count: self.count() });
        }
        let start = |cells: u32, side: u32| self.margin + cells * side + cells * self.spacing;
        let x = start(index % self.grid.width, self.cell.width);
        let y = start(index / self.grid.width, self.cell.height);
        Ok(self.sprite.region(x, y, self.cell.width, self.cell.height))
    }

    /// Every cell in order.
    pub fn cells(&self) -> impl Iterator<Item = Sprite> {
        (0..self.count()).filter_map(|index| self.cell(index).ok())
    }

    /// A looping animation of these cells, each shown for `seconds`.
    pub fn animation(
        &self,
        cells: impl IntoIterator<Item = u32>,
        seconds: f64,
    ) -> Result<Animation, Error> {
        let frames = cells.into_iter().map(|index| Ok((self.cell(index)?, seconds)));
        Animation::new(frames.collect::<Result<Vec<_>, Error>>()?)
    }
}
