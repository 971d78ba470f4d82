//! A number for every cell of an endless grid. Only the squares that have one take memory.

use foldhash::HashMap;

use super::grid::CellRect;

const SIDE: i32 = 16;
const AREA: usize = (SIDE * SIDE) as usize;

pub(super) fn chunk_of(cell: [i32; 2]) -> [i32; 2] {
    cell.map(|at| at.div_euclid(SIDE))
}

fn index_of([x, y]: [i32; 2]) -> usize {
    (y.rem_euclid(SIDE) * SIDE + x.rem_euclid(SIDE)) as usize
}

/// Visits the entries for the chunks that `rect` touches. It looks up each of those chunks, or
/// goes through the entries if they are fewer.
pub(super) fn visit_near<T>(
    entries: &HashMap<[i32; 2], T>,
    rect: CellRect,
    mut visit: impl FnMut([i32; 2], &T),
) {
    let [left, top] = chunk_of([rect.x, rect.y]);
    let [right, bottom] = chunk_of([rect.right(), rect.bottom()]);
    if i64::from(right - left + 1) * i64::from(bottom - top + 1) > entries.len() as i64 {
        let is_near = |[x, y]: &[i32; 2]| (left..=right).contains(x) && (top..=bottom).contains(y);
        return entries
            .iter()
            .filter(|it| is_near(it.0))
            .for_each(|(chunk, entry)| visit(*chunk, entry));
    }
    for chunk in (top..=bottom).flat_map(|y| (left..=right).map(move |x| [x, y])) {
        entries.get(&chunk).into_iter().for_each(|entry| visit(chunk, entry));
    }
}

/// Zero stands for nothing.
#[derive(Clone, Default)]
pub(crate) struct Chunks(HashMap<[i32; 2], Box<[u32; AREA]>>);

impl Chunks {
    /// How many cells it has memory for.
    pub fn capacity(&self) -> usize {
        self.0.len() * AREA
    }

    pub fn get(&self, cell: [i32; 2]) -> u32 {
        self.0.get(&chunk_of(cell)).map_or(0, |chunk| chunk[index_of(cell)])
    }

    /// Gives the number that was there.
    pub fn set(&mut self, cell: [i32; 2], number: u32) -> u32 {
        if number == 0 && self.get(cell) == 0 {
            return 0;
        }
        std::mem::replace(&mut self.chunk(cell)[index_of(cell)], number)
    }

    /// Sets each cell of `rect` whose number is not zero, and tells `replaced` the old and the new.
    pub fn paste(&mut self, rect: CellRect, numbers: &[u32], mut replaced: impl FnMut(u32, u32)) {
        for (y, mut row) in (rect.y..).zip(numbers.chunks_exact(rect.width.max(1) as usize)) {
            let mut x = rect.x;
            while let Some(part) = row
                .split_off(..row.len().min((SIDE - x.rem_euclid(SIDE)) as usize))
                .filter(|it| !it.is_empty())
            {
                if part.iter().any(|number| *number != 0) {
                    let pairs = self.chunk([x, y])[index_of([x, y])..].iter_mut().zip(part);
                    pairs
                        .filter(|it| *it.1 != 0)
                        .for_each(|(old, new)| replaced(std::mem::replace(old, *new), *new));
                }
                x += part.len() as i32;
            }
        }
    }

    /// Visits each cell of `rect` that has a number, in no set order.
    #[inline]
    pub fn visit(&self, rect: CellRect, mut visit: impl FnMut([i32; 2], u32)) {
        visit_near(&self.0, rect, |[x, y], chunk| {
            let part = CellRect::new(x * SIDE, y * SIDE, SIDE as u32, SIDE as u32).intersect(rect);
            for y in part.y..part.bottom() {
                let row = (part.x..part.right()).zip(&chunk[index_of([part.x, y])..]);
                row.filter(|it| *it.1 != 0).for_each(|(x, number)| visit([x, y], *number));
            }
        });
    }

    pub fn visit_all(&self, visit: impl FnMut([i32; 2], u32)) {
        self.visit(CellRect::new(i32::MIN, i32::MIN, u32::MAX, u32::MAX), visit);
    }

    fn chunk(&mut self, cell: [i32; 2]) -> &mut [u32; AREA] {
        self.0.entry(chunk_of(cell)).or_insert_with(|| [0; AREA].into())
    }
}
