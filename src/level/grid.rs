//! Where each cell of a level lies in the world.

use crate::draw::{WorldPoint, WorldRect};
use crate::layout::{Rect, Size};

/// A rectangle counted in cells.
pub(crate) type CellRect = Rect<()>;

/// How a level's cells are laid out. Tiled calls it the orientation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Projection {
    /// Rectangles in rows and columns.
    #[default]
    Orthogonal,
    /// Diamonds, with columns that count down to the right and rows down to the left.
    Isometric,
    /// Diamonds that fill a rectangle.
    Staggered(Stagger),
    /// Hexagons, and the length in pixels of the sides that run along an axis.
    Hexagonal(Stagger, u32),
}

/// Which rows lie half a cell to the right, or which columns half a cell down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Stagger {
    OddRows,
    EvenRows,
    OddColumns,
    EvenColumns,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    pub cell: Size,
    pub projection: Projection,
    /// The level's rows, which push the top of an isometric level to the right.
    pub rows: u32,
}

/// A staggered grid, with x and y exchanged where that makes its lines rows.
struct Lines {
    is_transposed: bool,
    shifted_parity: i64,
    cell: [i64; 2],
    /// From one line to the next.
    pitch: i64,
    /// How far the lines reach into each other.
    overlap: i64,
}

impl Lines {
    fn swap<T>(&self, [x, y]: [T; 2]) -> [T; 2] {
        if self.is_transposed { [y, x] } else { [x, y] }
    }

    fn shift(&self, line: i64) -> i64 {
        if line & 1 == self.shifted_parity { self.cell[0] / 2 } else { 0 }
    }

    fn cell_at(&self, point: [f64; 2]) -> [f64; 2] {
        let ([x, y], width) = (self.swap(point), self.cell[0] as f64);
        let along = |line: f64| (x - self.shift(line as i64) as f64) / width;
        let line = (y / self.pitch as f64).floor();
        // The corners beside a cell's tip belong to the line before.
        let from_tip = (2.0 * along(line).rem_euclid(1.0) - 1.0).abs();
        let is_before = y - line * (self.pitch as f64) < self.overlap as f64 * from_tip;
        let line = line - f64::from(is_before);
        self.swap([along(line).floor(), line])
    }
}

impl Grid {
    pub fn orthogonal(cell: Size) -> Self {
        Self { cell, projection: Projection::Orthogonal, rows: 0 }
    }

    fn lines(&self) -> Option<Lines> {
        let (stagger, side) = match self.projection {
            Projection::Staggered(stagger) => (stagger, 0),
            Projection::Hexagonal(stagger, side) => (stagger, i64::from(side)),
            _ => return None,
        };
        let is_transposed = matches!(stagger, Stagger::OddColumns | Stagger::EvenColumns);
        // As in Tiled, an odd side loses a pixel.
        let [width, height] = self.cell.sides().map(|side| (side & !1).max(2));
        let cell = if is_transposed { [height, width] } else { [width, height] };
        let overlap = (cell[1] - side) / 2;
        let shifted_parity = matches!(stagger, Stagger::OddRows | Stagger::OddColumns).into();
        Some(Lines { is_transposed, shifted_parity, cell, pitch: (overlap + side).max(1), overlap })
    }

    /// The size of the box around one cell.
    pub fn sides(&self) -> [f64; 2] {
        self.lines()
            .map_or(self.cell.sides(), |lines| lines.swap(lines.cell))
            .map(|side| side as f64)
    }

    /// The top left of the box around a cell.
    #[inline]
    pub fn corner(&self, cell: [i32; 2]) -> WorldPoint {
        let ([x, y], [width, height]) =
            (cell.map(f64::from), self.cell.sides().map(|it| it as f64));
        match (self.projection, self.lines()) {
            (_, Some(lines)) => {
                let [along, line] = lines.swap(cell.map(i64::from));
                let at = [along * lines.cell[0] + lines.shift(line), line * lines.pitch];
                lines.swap(at).map(|at| at as f64).into()
            }
            (Projection::Isometric, _) => {
                let left = ((x - y) * width / 2.0).floor() + self.top() - (width / 2.0).floor();
                WorldPoint::new(left, (x + y) * height / 2.0)
            }
            _ => WorldPoint::new(x * width, y * height),
        }
    }

    /// The x of the top of an isometric level.
    fn top(&self) -> f64 {
        (f64::from(self.rows) * f64::from(self.cell.width) / 2.0).floor()
    }

    pub fn cell_at(&self, point: WorldPoint) -> [i32; 2] {
        let cell = match self.lines() {
            Some(lines) => lines.cell_at(point.to_array()),
            None => self.in_cells(point).map(f64::floor),
        };
        cell.map(|at| at as i32)
    }

    /// A position counted in cells, on a grid that is not staggered.
    pub fn in_cells(&self, WorldPoint { x, y }: WorldPoint) -> [f64; 2] {
        let [width, height] = self.sides();
        match self.projection {
            Projection::Isometric => {
                [1.0, -1.0].map(|sign| y / height + sign * (x - self.top()) / width)
            }
            _ => [x / width, y / height],
        }
    }

    /// Tiled places the objects of an isometric map along its diagonal axes, a cell's height to a cell.
    pub fn project(&self, point @ WorldPoint { x, y }: WorldPoint) -> WorldPoint {
        let [width, height] = self.sides();
        match self.projection {
            Projection::Isometric => {
                WorldPoint::new((x - y) * width / (2.0 * height) + self.top(), (x + y) / 2.0)
            }
            _ => point,
        }
    }

    /// The box around these cells.
    pub fn rect_of(&self, cells: CellRect) -> WorldRect {
        let (right, bottom) = (cells.right() - 1, cells.bottom() - 1);
        // On a staggered grid either of two neighbours can be the outermost.
        let outermost = |first: i32, last: i32| [first, (first + 1).min(last), last];
        let corners = outermost(cells.x, right)
            .map(|x| outermost(cells.y, bottom).map(|y| self.corner([x, y]).to_array()));
        let reduce = |pick: fn(f64, f64) -> f64| {
            [0, 1].map(|i| {
                corners.as_flattened().iter().map(|it| it[i]).reduce(pick).unwrap_or_default()
            })
        };
        let (start, last) =
            (WorldPoint::from(reduce(f64::min)), WorldPoint::from(reduce(f64::max)));
        let cell = self.lines().map_or(self.sides(), |it| {
            it.swap([it.cell[0], it.pitch + it.overlap]).map(|it| it as f64)
        });
        let size = last - start + cell;
        (start.x, start.y, size.x.floor(), size.y.floor()).into()
    }

    /// Every cell that touches `rect`, and some around them.
    pub fn cells_near(&self, rect: WorldRect) -> CellRect {
        let corners =
            [(0.0, 0.0), (rect.width, 0.0), (0.0, rect.height), (rect.width, rect.height)];
        let cells = corners.map(|corner| self.cell_at(rect.corner() + corner).map(i64::from));
        let start = [0, 1].map(|i| cells.iter().fold(i64::MAX, |least, it| least.min(it[i])) - 2);
        CellRect::between(
            start,
            [0, 1].map(|i| cells.iter().fold(i64::MIN, |most, it| most.max(it[i])) + 3),
        )
    }

    /// Cells are drawn in the order of this key. `backward` is for the columns and rows of an
    /// orthogonal grid.
    #[inline]
    pub fn order(&self, cell: [i32; 2], backward: [bool; 2]) -> [i64; 2] {
        let [x, y] = cell.map(i64::from);
        match (self.projection, self.lines()) {
            (_, Some(lines)) if lines.is_transposed => [2 * y + lines.shift(x).signum(), x],
            (Projection::Isometric, _) => [x + y, x],
            (Projection::Orthogonal, _) => {
                [if backward[1] { -y } else { y }, if backward[0] { -x } else { x }]
            }
            _ => [y, x],
        }
    }
}
