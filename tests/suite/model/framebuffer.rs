//! An emulator's picture: its bytes in each format, and the colours that they stand for.

use pixelstage::framebuffer::{Format, Framebuffer};
use pixelstage::*;
use proptest::prelude::*;

use crate::common::noise;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Depth {
    Rgba,
    Bgrx,
    Rgb565,
    /// The length of its palette.
    Indexed(u32),
}

impl Depth {
    pub const ALL: [Self; 5] =
        [Self::Rgba, Self::Bgrx, Self::Rgb565, Self::Indexed(256), Self::Indexed(200)];
}

#[derive(Clone, Copy, Debug)]
pub struct Video {
    pub depth: Depth,
    /// Its size, in quarters of the stage's.
    pub quarters: [u32; 2],
    /// The bytes after each row but the last.
    pub padding: usize,
    pub seed: u32,
}

pub fn videos() -> impl Strategy<Value = Video> {
    let quarters = prop_oneof![Just([4, 4]), [1..=4u32, 1..=4]];
    (prop::sample::select(&Depth::ALL[..]), quarters, 0..7usize, 0..99u32)
        .prop_map(|(depth, quarters, padding, seed)| Video { depth, quarters, padding, seed })
}

impl Video {
    fn size(self, stage: Size) -> Size {
        Size::new(
            (stage.width * self.quarters[0]).div_ceil(4),
            (stage.height * self.quarters[1]).div_ceil(4),
        )
    }

    /// One pixel's bytes, and its colour.
    fn pixel(self, x: u32, y: u32) -> (Vec<u8>, Color) {
        let color @ Color { r, g, b, .. } = noise(x + 1000 * self.seed, y);
        match self.depth {
            Depth::Rgba => (vec![r, g, b, r ^ g], color),
            Depth::Bgrx => (vec![b, g, r, r ^ g], color),
            Depth::Rgb565 => {
                let word = u16::from(r / 8) * 2048 + u16::from(g / 4) * 32 + u16::from(b / 8);
                (
                    word.to_le_bytes().into(),
                    Color::rgb(r / 8 * 8 + r / 32, g / 4 * 4 + g / 64, b / 8 * 8 + b / 32),
                )
            }
            Depth::Indexed(length) if u32::from(r) < length => {
                (vec![r], noise(r.into(), self.seed))
            }
            Depth::Indexed(_) => (vec![r], Color::BLACK),
        }
    }

    /// The colour of a pixel of the canvas.
    pub fn color_at(self, layout: &Layout, [x, y]: [i64; 2]) -> Color {
        let (stage, size) = (layout.stage(), self.size(layout.stage().size()));
        let texel = |at: i64, start: i32, length: u32, texels: u32| {
            let at = u32::try_from(at - i64::from(start)).ok().filter(|at| *at < length)?;
            Some(((f64::from(at) + 0.5) * f64::from(texels) / f64::from(length)) as u32)
        };
        let at = texel(x, stage.x, stage.width, size.width).zip(texel(
            y,
            stage.y,
            stage.height,
            size.height,
        ));
        at.map_or(Color::BLACK, |(x, y)| self.pixel(x, y).1)
    }

    /// Calls `show` with the description and the bytes for a stage of this size.
    pub fn with<R>(self, stage: Size, show: impl FnOnce(Framebuffer, &[u8]) -> R) -> R {
        let size = self.size(stage);
        let row = |y| Vec::from_iter((0..size.width).flat_map(|x| self.pixel(x, y).0));
        let rows = Vec::from_iter((0..size.height).map(row));
        let palette = Vec::from_iter((0..256).map(|index| noise(index, self.seed).with_alpha(9)));
        let format = match self.depth {
            Depth::Rgba => Format::Rgba,
            Depth::Bgrx => Format::Bgrx,
            Depth::Rgb565 => Format::Rgb565,
            Depth::Indexed(length) => Format::Indexed(&palette[..length as usize]),
        };
        let frame = Framebuffer::new(size, format);
        let frame =
            if self.padding > 0 { frame.with_stride(rows[0].len() + self.padding) } else { frame };
        show(frame, &rows.join(&vec![0xee; self.padding][..]))
    }

    pub fn draw(self, draw: &mut DrawList) {
        self.with(draw.layout().stage().size(), |frame, bytes| draw.framebuffer(frame, bytes));
    }

    /// Goes through the memory that the view lends.
    pub fn write(self, view: &mut View, renderer: &Renderer) {
        let stage = view.list().layout().stage().size();
        self.with(stage, |frame, bytes| view.framebuffer(renderer, frame)?.copy_from(bytes))
            .unwrap();
    }
}
