//! Gathers differing pixels that lie near each other.

use crate::layout::ScreenRect;
use crate::testing::difference::Difference;

pub(super) type Pixel = [i32; 2];

pub(super) struct Region {
    pub area: ScreenRect,
    /// Never empty.
    pub pixels: Vec<Pixel>,
}

impl Region {
    fn of(pixels: Vec<Pixel>) -> Option<Self> {
        let area =
            pixels.iter().map(|&[x, y]| ScreenRect::new(x, y, 1, 1)).reduce(ScreenRect::span)?;
        Some(Self { area, pixels })
    }

    pub fn absorb(&mut self, other: Self) {
        self.area = self.area.span(other.area);
        self.pixels.extend(other.pixels);
    }

    /// At most `most` of its pixels, from all over it.
    pub fn sample(&self, most: usize) -> impl Iterator<Item = Pixel> {
        let count = most.min(self.pixels.len());
        (0..count).map(move |i| self.pixels[(2 * i + 1) * self.pixels.len() / (2 * count)])
    }
}

/// The largest first. Pixels are of one region if they lie in squares of side `cell` that touch.
pub(super) fn regions(difference: &Difference, cell: i32) -> Vec<Region> {
    let area = difference.area;
    let [columns, rows] = [area.width, area.height].map(|side| side.div_ceil(cell as u32) as i32);
    let (mut is_visited, mut regions) = (vec![false; (columns * rows) as usize], Vec::new());
    for first in 0..columns * rows {
        let (mut open, mut pixels) = (vec![[first % columns, first / columns]], Vec::new());
        while let Some([column, row]) = open.pop() {
            let is_inside = (0..columns).contains(&column) && (0..rows).contains(&row);
            if !is_inside
                || std::mem::replace(&mut is_visited[(row * columns + column) as usize], true)
            {
                continue;
            }
            let (corner, known) = ([area.x + column * cell, area.y + row * cell], pixels.len());
            let square = (0..cell * cell).map(|i| [corner[0] + i % cell, corner[1] + i / cell]);
            pixels.extend(square.filter(|pixel| difference.is_at(*pixel)));
            if pixels.len() > known {
                open.extend((0..9).map(|i| [column + i % 3 - 1, row + i / 3 - 1]));
            }
        }
        regions.extend(Region::of(pixels));
    }
    regions.sort_by_key(|region| std::cmp::Reverse(region.pixels.len()));
    regions
}
