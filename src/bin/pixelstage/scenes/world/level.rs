//! The level as a grid of letters, one for each square metre.
//!
//! `#` is ground, `=` a plank, `|` a waterfall, `@` the start, `o` a coin, `s` a slime and `m` a
//! mushroom. The other letters are scenery.

use pixelstage::{Size, Units, WorldPoint};

pub const METRES: Units = Units::new(16.0);

/// The row that holds the lake's surface.
pub const LAKE_ROW: i32 = 15;

pub struct Level {
    rows: Vec<&'static [u8]>,
}

impl Level {
    pub fn new() -> Self {
        let text = include_str!("../../../../../assets/world/level.txt");
        Self { rows: text.lines().map(str::as_bytes).collect() }
    }

    pub fn size(&self) -> Size {
        Size::new(self.rows[0].len() as u32, self.rows.len() as u32)
    }

    /// Past an edge, the nearest cell goes on.
    pub fn cell(&self, x: i32, y: i32) -> u8 {
        let row = self.rows[(y.max(0) as usize).min(self.rows.len() - 1)];
        row[(x.max(0) as usize).min(row.len() - 1)]
    }

    pub fn is_ground(&self, x: i32, y: i32) -> bool {
        self.cell(x, y) == b'#'
    }

    /// The cell at a position in metres. Both ends of the level are walls.
    pub fn at(&self, x: f64, y: f64) -> u8 {
        let inside = (0.0..self.size().width.into()).contains(&x);
        if inside { self.cell(x as i32, y.floor() as i32) } else { b'#' }
    }

    /// The middle of the bottom edge of each cell that holds `letter`, in metres.
    pub fn find(&self, letter: u8) -> impl Iterator<Item = WorldPoint> {
        self.rows.iter().zip(1..).flat_map(move |(row, y)| {
            let found = row.iter().zip(0..).filter(move |(cell, _)| **cell == letter);
            found.map(move |(_, x)| WorldPoint::from((x, y)) + (0.5, 0))
        })
    }
}

/// A position in metres as world pixels.
pub fn pixels(metres: WorldPoint) -> WorldPoint {
    METRES.point(metres.x, metres.y)
}
