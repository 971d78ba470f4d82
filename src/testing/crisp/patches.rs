//! Lets each small square of a picture vote for the size of its pixels. Fine text has most of a
//! picture's edges, but only a few of its squares.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::lines::gcd;
use crate::content::Image;

/// The side of the smallest squares, in screen pixels.
const SIDE: usize = 16;
/// The sizes of pixel that are looked for in squares of 16, 32, 64 and 128.
const SIZES: [RangeInclusive<usize>; 4] = [2..=2, 3..=5, 6..=10, 11..=20];
/// A square with fewer lines on an axis fits too many grids to have a say.
const FEWEST_LINES: u32 = 4;

/// The sizes of pixel that enough of a picture shows to rule out chance, the likeliest first.
pub fn sizes(image: &Image) -> Vec<[usize; 2]> {
    let mut squares = Squares::of(image);
    let mut votes = Vec::new();
    for sizes in SIZES {
        votes.extend(squares.votes(sizes));
        squares = squares.doubled();
    }
    // Dithering and stripes fit a grid of 2 far more readily than any other.
    let one_in = |vote: &Vote| if vote.size.contains(&2) { 4 } else { 8 };
    votes.retain(|vote| vote.ayes >= 3 && one_in(vote) * vote.ayes > vote.noes);
    // Large flat tiles have a grid too, which is several times that of the sprites among them.
    let is_tiles = |size: [usize; 2]| {
        let holds = |finer: [usize; 2]| {
            (0..2).all(|i| size[i].is_multiple_of(finer[i]) && size[i] >= 4 * finer[i])
        };
        votes.iter().any(|vote| holds(vote.size))
    };
    let mut order: Vec<_> = votes.iter().collect();
    order.sort_by_key(|vote| (is_tiles(vote.size), Reverse(vote.area)));
    order.into_iter().map(|vote| vote.size).collect()
}

/// A size of pixel, and how many of the squares with detail are for and against it.
struct Vote {
    size: [usize; 2],
    ayes: usize,
    noes: usize,
    /// The screen pixels in the squares that are for it.
    area: usize,
}

/// For each square and axis, a bit for each line on which the colour changes inside the square.
struct Squares {
    side: usize,
    columns: usize,
    lines: Vec<[u128; 2]>,
}

impl Squares {
    fn of(image: &Image) -> Self {
        let [width, height] = image.size().sides().map(|side| side as usize);
        let columns = width.div_ceil(SIDE);
        let mut lines = vec![[0; 2]; columns * height.div_ceil(SIDE)];
        let row = |y: usize| &image.pixels()[y * width..][..width];
        for y in 0..height {
            let (pixels, above) = (row(y), row(y.saturating_sub(1)));
            if y % SIDE > 0 && pixels == above {
                continue;
            }
            for (column, [across, down]) in
                lines[y / SIDE * columns..][..columns].iter_mut().enumerate()
            {
                let (start, end) = (column * SIDE, (column * SIDE + SIDE).min(width));
                let changes = (start.max(1)..end)
                    .map(|x| u32::from(pixels[x] != pixels[x - 1]) << (x - start));
                *across |= u128::from(changes.sum::<u32>());
                *down |= u128::from(pixels[start..end] != above[start..end]) << (y % SIDE);
            }
        }
        Self { side: SIDE, columns, lines }
    }

    /// Joins the squares four by four.
    fn doubled(&self) -> Self {
        let (columns, rows) = (self.columns.div_ceil(2), self.lines.len() / self.columns);
        let mut lines = vec![[0; 2]; columns * rows.div_ceil(2)];
        for (index, own) in self.lines.iter().enumerate() {
            let at = [index % self.columns, index / self.columns];
            for axis in 0..2 {
                let moved = own[axis].unbounded_shl((at[axis] % 2 * self.side) as u32);
                lines[at[1] / 2 * columns + at[0] / 2][axis] |= moved;
            }
        }
        Self { side: 2 * self.side, columns, lines }
    }

    fn votes(&self, sizes: RangeInclusive<usize>) -> Vec<Vote> {
        let mut counts = BTreeMap::<[usize; 2], usize>::new();
        for lines in &self.lines {
            if lines.iter().all(|bits| bits.count_ones() >= FEWEST_LINES) {
                *counts.entry(lines.map(spacing)).or_default() += 1;
            }
        }
        let is_pixel = |[a, b]: [usize; 2]| {
            a.min(b) >= 2 && a.max(b) <= 2 * a.min(b) && sizes.contains(&a.max(b))
        };
        let vote = |(&size, &ayes): (&[usize; 2], &usize)| {
            let against =
                counts.iter().filter(|(it, _)| it[0] % size[0] > 0 || it[1] % size[1] > 0);
            let noes = against.map(|(_, count)| count).sum();
            Vote { size, ayes, noes, area: ayes * self.side * self.side }
        };
        counts.iter().filter(|(size, _)| is_pixel(**size)).map(vote).collect()
    }
}

/// The coarsest spacing that the set bits keep to, at any offset.
fn spacing(bits: u128) -> usize {
    let (mut rest, mut spacing) = (bits >> bits.trailing_zeros() & !1, 0);
    while rest != 0 && spacing != 1 {
        spacing = gcd(spacing, rest.trailing_zeros() as usize);
        rest &= rest - 1;
    }
    spacing
}
