//! The puzzle: turn the channels until the spring's water reaches every flower.

use crate::scenes::kit::chance;

pub const COLUMNS: usize = 7;
pub const ROWS: usize = 5;
pub const CELLS: usize = COLUMNS * ROWS;
pub const SPRING: usize = CELLS / 2;

/// Which sides of a cell are open: a bit each for north, east, south and west.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Openings(pub u8);

impl Openings {
    pub fn turned(self, quarters: i32) -> Self {
        Self((self.0 * 0x11).rotate_left(quarters.rem_euclid(4) as u32) & 0xf)
    }

    /// A dead end holds a flower.
    pub fn is_dead_end(self) -> bool {
        self.0.count_ones() == 1
    }

    fn has(self, side: usize) -> bool {
        self.0 >> (side % 4) & 1 == 1
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle {
    pub cells: [Openings; CELLS],
    solution: [Openings; CELLS],
    /// The cells in the order that they grew from the spring.
    growth: Vec<usize>,
}

fn neighbour(cell: usize, side: usize) -> Option<usize> {
    let (across, down) = [(0, -1), (1, 0), (0, 1), (-1, 0)][side];
    let column = (cell % COLUMNS).checked_add_signed(across).filter(|it| *it < COLUMNS)?;
    let row = (cell / COLUMNS).checked_add_signed(down).filter(|it| *it < ROWS)?;
    Some(row * COLUMNS + column)
}

impl Puzzle {
    /// Grows a random tree from the spring, then turns all but its first `solved` cells.
    pub fn new(seed: u64, solved: usize) -> Self {
        let (mut solution, mut growth) = ([Openings::default(); CELLS], vec![SPRING]);
        while growth.len() < CELLS {
            let sides = growth.iter().flat_map(|cell| (0..4).map(move |side| (*cell, side)));
            let shoots: Vec<_> = sides
                .filter_map(|(from, side)| Some((from, side, neighbour(from, side)?)))
                .filter(|(.., to)| !growth.contains(to))
                .collect();
            // Favouring the newest cells makes longer, more winding channels.
            let pick = chance(seed, growth.len() as u64).sqrt() * shoots.len() as f64;
            let (from, side, to) = shoots[pick as usize];
            solution[from].0 |= 1 << side;
            solution[to] = Openings(1 << side).turned(2);
            growth.push(to);
        }
        let mut cells = solution;
        for &cell in growth.iter().skip(solved) {
            cells[cell] = cells[cell].turned((chance(seed, (CELLS + cell) as u64) * 4.0) as i32);
        }
        Self { cells, solution, growth }
    }

    /// Which cells the water reaches.
    pub fn wet(&self) -> [bool; CELLS] {
        let (mut wet, mut front) = ([false; CELLS], vec![SPRING]);
        while let Some(cell) = front.pop() {
            wet[cell] = true;
            let open = (0..4).filter(|side| self.cells[cell].has(*side));
            front.extend(open.filter_map(|side| {
                neighbour(cell, side).filter(|next| !wet[*next] && self.cells[*next].has(side + 2))
            }));
        }
        wet
    }

    /// The cell nearest the spring that still lies wrongly.
    pub fn next_wrong(&self) -> Option<usize> {
        self.growth.iter().copied().find(|cell| self.cells[*cell] != self.solution[*cell])
    }

    pub fn has_flower(&self, cell: usize) -> bool {
        cell != SPRING && self.cells[cell].is_dead_end()
    }

    /// How many flowers have water, and how many there are.
    pub fn flowers(&self) -> (usize, usize) {
        let wet = self.wet();
        let flowers = || (0..CELLS).filter(|cell| self.has_flower(*cell));
        (flowers().filter(|cell| wet[*cell]).count(), flowers().count())
    }

    pub fn is_solved(&self) -> bool {
        let (watered, all) = self.flowers();
        watered == all
    }
}
