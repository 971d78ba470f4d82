//! Where the flaws are, as rectangles.

use std::cmp::Reverse;

use crate::content::Image;
use crate::layout::ScreenRect;

/// Calls `found` with each pixel that begins at a stray line and differs from the one before it.
pub fn each_stray(image: &Image, strays: &[Vec<usize>; 2], mut found: impl FnMut(usize, usize)) {
    let (width, pixels) = (image.size().width as usize, image.pixels());
    for (y, row) in pixels.chunks_exact(width).enumerate() {
        strays[0].iter().filter(|x| row[**x] != row[**x - 1]).for_each(|x| found(*x, y));
    }
    for &y in &strays[1] {
        let (above, row) = pixels[(y - 1) * width..][..2 * width].split_at(width);
        (0..width).filter(|x| row[*x] != above[*x]).for_each(|x| found(x, y));
    }
}

/// A box around each group of edges on `strays`, the largest first.
pub fn off_grid(image: &Image, strays: &[Vec<usize>; 2], pixel: usize) -> Vec<ScreenRect> {
    // Edges in neighbouring cells are one group, so a sprite's flat parts do not split it.
    let shift = (4 * pixel).next_power_of_two().ilog2().clamp(4, 16);
    let [columns, rows] = image.size().sides().map(|side| (side as usize >> shift) + 1);
    let mut cells = vec![None::<[usize; 4]>; columns * rows];
    each_stray(image, strays, |x, y| {
        let cell = cells[(y >> shift) * columns + (x >> shift)].get_or_insert([x, y, x, y]);
        *cell = [cell[0].min(x), cell[1].min(y), cell[2].max(x), cell[3].max(y)];
    });
    let mut places = Vec::new();
    for first in 0..cells.len() {
        let (mut open, mut place) = (vec![first], None::<ScreenRect>);
        while let Some(index) = open.pop() {
            let Some(cell) = cells[index].take() else { continue };
            let [left, top, right, bottom] = cell.map(|side| side as i64);
            let rect = ScreenRect::between([left, top], [right + 1, bottom + 1]);
            place = Some(place.map_or(rect, |place| place.span(rect)));
            let near = |at: usize, count: usize| at.saturating_sub(1)..(at + 2).min(count);
            for y in near(index / columns, rows) {
                open.extend(near(index % columns, columns).map(|x| y * columns + x));
            }
        }
        places.extend(place);
    }
    places.sort_by_key(|place| Reverse(place.size().area()));
    places
}
