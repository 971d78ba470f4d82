//! Where the flaws are: as rectangles, and painted on a copy of the picture.

use std::cmp::Reverse;

use super::runs::is_blend;
use super::{Crispness, Verdict};
use crate::draw::{Color, Image};
use crate::layout::ScreenRect;

const FLAW: Color = Color::hex(0xff00ff);
const FRAME: Color = Color::hex(0xffff00);

/// Calls `found` with each pixel that begins at a stray line and differs from the one before it.
fn each_stray(image: &Image, strays: &[Vec<usize>; 2], mut found: impl FnMut(usize, usize)) {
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

impl Crispness {
    /// A dim copy of `image`, the picture that was examined, with its flaws in magenta. Places
    /// that are off the grid are framed in yellow, since they can be a single pixel.
    pub fn marked(&self, image: &Image) -> Image {
        let [width, height] = image.size().sides().map(|side| side as usize);
        let mut marks = vec![None; width * height];
        let mut fill = |rect: ScreenRect, color| {
            let rect = rect.intersect(ScreenRect::of_size(image.size()));
            for y in (rect.y..rect.bottom()).filter(|_| !rect.is_empty()) {
                marks[y as usize * width + rect.x as usize..][..rect.width as usize]
                    .fill(Some(color));
            }
        };
        match self.verdict {
            Verdict::Uneven => self.places.iter().for_each(|place| fill(*place, FLAW)),
            Verdict::OffGrid => {
                self.places
                    .iter()
                    .flat_map(|place| frame(*place))
                    .for_each(|side| fill(side, FRAME));
                let strays = [0, 1].map(|i| {
                    let is_stray =
                        |line: &usize| *line as u32 % self.scale[i] as u32 != self.offset[i];
                    (1..[width, height][i]).filter(is_stray).collect()
                });
                each_stray(image, &strays, |x, y| marks[y * width + x] = Some(FLAW));
            }
            _ => {}
        }
        Image::from_fn(image.size(), |x, y| {
            let at = |dx, dy| {
                image.pixel(x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)).to_array()
            };
            let blended = |dx: i32, dy: i32| is_blend(at(-dx, -dy), at(0, 0), at(dx, dy));
            let blurred = self.verdict == Verdict::Blurred && (blended(1, 0) || blended(0, 1));
            let [r, g, b, _] = at(0, 0);
            let mark = marks[y as usize * width + x as usize].or(blurred.then_some(FLAW));
            let mark = mark.unwrap_or(Color::BLACK);
            // The picture shows through the marks, which can cover most of it.
            let mix = |own: u8, mark: u8| (own / 3).saturating_add(mark / 4 * 3);
            Color::rgb(mix(r, mark.r), mix(g, mark.g), mix(b, mark.b))
        })
    }
}

fn frame(place: ScreenRect) -> [ScreenRect; 4] {
    let (x, y, width, height) = (place.x - 8, place.y - 8, place.width + 16, place.height + 16);
    let (right, bottom) = (place.right() + 6, place.bottom() + 6);
    [(x, y, width, 2), (x, bottom, width, 2), (x, y, 2, height), (right, y, 2, height)]
        .map(|(x, y, width, height)| ScreenRect::new(x, y, width, height))
}
