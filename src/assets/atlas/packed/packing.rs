//! Where an atlas's descriptor says that each frame lies.

use std::collections::BTreeMap;

use crate::assets::fault::{Fault, Place};
use crate::assets::frames::{Clip, Listing};
use crate::content::{Color, Image, Orientation};
use crate::layout::Size;

/// How long a frame lasts where the format does not say.
pub(super) const USUAL_SECONDS: f64 = 0.1;

#[derive(Default)]
pub(super) struct Packing {
    pub listing: Listing,
    pub pages: Vec<Page>,
    /// One for each frame of the listing.
    pub cuts: Vec<Cut>,
}

pub(super) struct Page {
    pub file: String,
    pub is_premultiplied: bool,
    pub place: Place,
}

pub(super) struct Cut {
    pub page: usize,
    pub corner: [u32; 2],
    /// Of what trimming left, when it is upright.
    pub size: Size,
    /// How many quarters clockwise it was turned to be packed.
    pub turns: i32,
    /// Where that lies in the whole frame.
    pub offset: [i32; 2],
    pub whole: Size,
    pub place: Place,
}

impl Cut {
    /// The frame as it was before it was packed.
    pub fn unpack(&self, page: &Image, is_premultiplied: bool) -> Result<Image, Fault> {
        let upright = Orientation::turns(-self.turns);
        let (sides, packed) = (self.size.sides(), upright.swap(self.size.sides()));
        if (0..2).any(|i| i64::from(self.corner[i]) + packed[i] > page.size().sides()[i]) {
            let ([x, y], [width, height]) = (self.corner, packed);
            let reason = format!(
                "the {width}x{height} frame at {x},{y} lies outside its {} page",
                page.size()
            );
            return Err(Fault::invalid(reason));
        }
        Ok(Image::from_fn(self.whole, |x, y| {
            let at = [0, 1].map(|i| i64::from([x, y][i]) - i64::from(self.offset[i]));
            if (0..2).any(|i| !(0..sides[i]).contains(&at[i])) {
                return Color::TRANSPARENT;
            }
            let [x, y] = upright.source_of(at.map(|it| it as i32), sides.map(|it| it as i32));
            let color = page.pixel(self.corner[0] + x as u32, self.corner[1] + y as u32);
            if is_premultiplied { straight(color) } else { color }
        }))
    }
}

fn straight(Color { r, g, b, a }: Color) -> Color {
    let [r, g, b] = [r, g, b].map(|it| (f32::from(it) * 255.0 / f32::from(a)).round() as u8);
    Color::rgba(r, g, b, a)
}

/// Names that differ only in a closing number, as `walk_01.png` and `walk_02.png` do, are one clip.
pub(super) fn numbered_clips(frames: &[(String, f64)]) -> Vec<Clip> {
    let mut sequences = BTreeMap::<_, Vec<_>>::new();
    for (index, (name, _)) in frames.iter().enumerate() {
        let is_extension = |text: &str| text.starts_with(|it: char| it.is_ascii_alphabetic());
        let stem = name.rsplit_once('.').filter(|it| is_extension(it.1)).map_or(&**name, |it| it.0);
        let word = stem.trim_end_matches(|it: char| it.is_ascii_digit());
        if let Ok(number) = stem[word.len()..].parse::<u64>() {
            sequences
                .entry(word.trim_end_matches([' ', '_', '-', '/', '.', ':']))
                .or_default()
                .push((number, index));
        }
    }
    let clip = |(name, mut frames): (&str, Vec<(u64, usize)>)| {
        frames.sort_unstable();
        Clip { name: name.into(), frames: frames.into_iter().map(|it| it.1).collect(), ends: false }
    };
    sequences.into_iter().map(clip).collect()
}
