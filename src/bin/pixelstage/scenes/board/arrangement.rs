//! Where the board and its panel go. The board stands on end on a tall screen, and the panel lies
//! beside or below it, whichever fits.

use pixelstage::{Anchor, Area, Layout, Size, StagePoint, StageRect, WorldPoint};

use super::puzzle::{CELLS, COLUMNS, ROWS};

pub const CELL: u32 = 24;
pub const FRAME: u32 = 8;
const GAP: u32 = 4;
const SIDE_PANEL_WIDTH: u32 = 84;
const LOW_PANEL_HEIGHT: u32 = 36;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrangement {
    /// The cells, without the frame around them.
    pub board: StageRect,
    pub panel: StageRect,
    /// Whether the board is given a quarter turn clockwise.
    pub on_end: bool,
}

impl Arrangement {
    pub fn new(layout: &Layout) -> Self {
        let room = layout.safe();
        let (long, short) = (COLUMNS as u32 * CELL, ROWS as u32 * CELL);
        let on_end = room.height >= room.width.max(long + 2 * FRAME + GAP + LOW_PANEL_HEIGHT);
        let cells = if on_end { Size::new(short, long) } else { Size::new(long, short) };
        let (width, height) = (cells.width + 2 * FRAME, cells.height + 2 * FRAME);
        let beside = !on_end && room.width >= width + GAP + SIDE_PANEL_WIDTH;
        let (x, y, panel) = match beside {
            true => (width + GAP, 0, Size::new(SIDE_PANEL_WIDTH, height)),
            false => (0, height + GAP, Size::new(width, LOW_PANEL_HEIGHT)),
        };
        let size = Size::new(x + panel.width, y + panel.height);
        // What does not fit stays on the canvas, so that a cropping screen can pan over it.
        let area = if size.fits_in(room.size()) { Area::Safe } else { Area::Canvas };
        let both = layout.place(area, Anchor::Center, size, 0);
        let place = |x: u32, y: u32, size: Size| {
            StageRect::new(both.x + x as i32, both.y + y as i32, size.width, size.height)
        };
        Self { board: place(FRAME, FRAME, cells), panel: place(x, y, panel), on_end }
    }

    /// The middle of a cell, from the board's corner.
    pub fn offset(&self, cell: usize) -> WorldPoint {
        let (column, row) = (cell % COLUMNS, cell / COLUMNS);
        let (x, y) = if self.on_end { (ROWS - 1 - row, column) } else { (column, row) };
        WorldPoint::new(x as f64 + 0.5, y as f64 + 0.5) * f64::from(CELL)
    }

    pub fn middle(&self, cell: usize) -> WorldPoint {
        self.offset(cell) + self.board.corner()
    }

    pub fn cell_at(&self, point: StagePoint) -> Option<usize> {
        let half = f64::from(CELL / 2);
        (0..CELLS).find(|cell| {
            let offset = WorldPoint::from(point) - self.middle(*cell);
            [offset.x, offset.y].iter().all(|it| (-half..half).contains(it))
        })
    }
}
