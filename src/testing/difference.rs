//! How two pictures differ.

use crate::content::{Color, Image};
use crate::layout::ScreenRect;

pub(super) struct Difference {
    /// A dim copy with the differing pixels in magenta.
    pub picture: Image,
    pub count: u64,
    /// The box around the differing pixels.
    pub area: ScreenRect,
}

impl Difference {
    /// A pixel differs if any channel is more than `tolerance` out, or if only one picture has it.
    pub fn between(expected: &Image, actual: &Image, tolerance: u8) -> Option<Self> {
        if expected == actual {
            return None;
        }
        let [a, b] = [expected, actual].map(|image| ScreenRect::of_size(image.size()));
        let (mut count, mut area) = (0, None::<ScreenRect>);
        let picture = Image::from_fn(a.span(b).size(), |x, y| {
            let pixel = ScreenRect::new(x as i32, y as i32, 1, 1);
            let (want, got) = (expected.pixel(x, y), actual.pixel(x, y));
            let mut channels = want.to_array().into_iter().zip(got.to_array());
            if a.contains(pixel.corner()) == b.contains(pixel.corner())
                && channels.all(|(want, got)| want.abs_diff(got) <= tolerance)
            {
                return Color::rgb(got.r / 4, got.g / 4, got.b / 4);
            }
            (count, area) = (count + 1, Some(area.map_or(pixel, |area| area.span(pixel))));
            Color::hex(0xff00ff)
        });
        area.map(|area| Self { picture, count, area })
    }
}
