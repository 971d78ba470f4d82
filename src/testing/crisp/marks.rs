//! Paints the flaws on a copy of the picture.

use super::places::each_stray;
use super::runs::is_blend;
use super::{Crispness, Verdict};
use crate::content::{Color, Image};
use crate::layout::ScreenRect;

const FLAW: Color = Color::hex(0xff00ff);
const FRAME: Color = Color::hex(0xffff00);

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
