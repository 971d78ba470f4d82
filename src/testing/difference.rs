//! Which pixels of two pictures differ.

use crate::content::{Color, Image};
use crate::layout::{CanvasRect, Layout, ScreenRect, StageRect};

const MARK: Color = Color::hex(0xff00ff);

/// What is let pass.
#[derive(Clone, Debug, Default)]
pub(super) struct Leeway {
    pub tolerance: u8,
    pub masks: Vec<StageRect>,
}

pub(super) struct Difference {
    /// A dim copy with the differing pixels in magenta, and the masks in blue.
    pub picture: Image,
    pub count: u64,
    /// The box around the differing pixels.
    pub area: ScreenRect,
}

impl Difference {
    /// A pixel differs if any channel is more than the tolerance out, or if only one picture has it.
    pub fn between(expected: &Image, actual: &Image, leeway: &Leeway) -> Option<Self> {
        if expected == actual {
            return None;
        }
        let [a, b] = [expected, actual].map(|image| ScreenRect::of_size(image.size()));
        let masks =
            Vec::from_iter(leeway.masks.iter().map(|it| shown(*it, actual.layout.as_deref())));
        Self::marked_in(Image::from_fn(a.span(b).size(), |x, y| {
            let pixel = ScreenRect::new(x as i32, y as i32, 1, 1);
            let (want, got) = (expected.pixel(x, y), actual.pixel(x, y));
            let mut channels = want.to_array().into_iter().zip(got.to_array());
            if a.contains(pixel.corner()) == b.contains(pixel.corner()) {
                if masks.iter().any(|mask| mask.contains(pixel.corner())) {
                    return Color::rgb(got.r / 4, got.g / 4, 96 + got.b / 4);
                } else if channels.all(|(want, got)| want.abs_diff(got) <= leeway.tolerance) {
                    return Color::rgb(got.r / 4, got.g / 4, got.b / 4);
                }
            }
            MARK
        }))
    }

    /// The difference that such a picture shows, if it shows any.
    pub fn marked_in(picture: Image) -> Option<Self> {
        let (width, mut count) = (picture.size().width as usize, 0);
        let marks =
            picture.pixels().iter().enumerate().filter(|(_, pixel)| **pixel == MARK.to_array());
        let marks =
            marks.map(|(at, _)| ScreenRect::new((at % width) as i32, (at / width) as i32, 1, 1));
        let area = marks.inspect(|_| count += 1).reduce(ScreenRect::span)?;
        Some(Self { picture, count, area })
    }

    pub fn is_at(&self, [x, y]: [i32; 2]) -> bool {
        self.picture.pixel(x as u32, y as u32) == MARK
    }
}

/// The screen pixels that show any of `mask`. A picture with no layout is its own stage.
fn shown(mask: StageRect, layout: Option<&Layout>) -> ScreenRect {
    let Some(layout) = layout.filter(|_| !mask.is_empty()) else {
        return ScreenRect::between(mask.start(), mask.end());
    };
    let on_canvas = |edge: [i64; 2]| [0, 1].map(|i| edge[i] + layout.stage().start()[i]);
    let rect =
        layout.to_screen(CanvasRect::between(on_canvas(mask.start()), on_canvas(mask.end())));
    // The filter of a fractional multiplier blends across the edge.
    let blur = layout.axes.map(|axis| i64::from(!axis.ratio.is_whole()));
    ScreenRect::between(
        [0, 1].map(|i| rect.start()[i] - blur[i]),
        [0, 1].map(|i| rect.end()[i] + blur[i]),
    )
}
