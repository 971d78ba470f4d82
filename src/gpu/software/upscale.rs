//! Copies a finished picture to a window's memory. Repeating the canvas's pixels in this copy costs
//! no more than copying the screen's, and spares a software driver the present pass.

use crate::content::Color;
use crate::draw::framebuffer::{Encoding, Shape};
use crate::gpu::resources::upload::swap_red_and_blue;
use crate::layout::{Layout, ScreenRect, Size};

/// An emulator's picture, as a draw list holds it.
pub(super) struct Picture<'a> {
    pub shape: Shape,
    pub bytes: &'a [u8],
    pub palette: &'a [[u8; 4]],
}

pub(super) struct Upscaler {
    screen: Size,
    /// The part of the screen that the picture goes to. The rest is bars.
    shown: ScreenRect,
    scale: [usize; 2],
    /// How much of the scaled picture lies to the left of that part, and above it.
    skipped: [usize; 2],
}

impl Upscaler {
    pub fn of_screen(screen: Size) -> Self {
        Self { screen, shown: ScreenRect::of_size(screen), scale: [1; 2], skipped: [0; 2] }
    }

    /// For a layer that is shifted by `shift`. There is none at a fractional scale.
    pub fn of_canvas(layout: &Layout, shift: [u16; 2]) -> Option<Self> {
        let Layout { shown, axes, .. } = *layout;
        layout.is_pixel_perfect().then(|| Self {
            screen: layout.screen().size,
            shown,
            scale: axes.map(|axis| axis.ratio.to_f64() as usize),
            skipped: [0, 1]
                .map(|i| (shown.start()[i] - axes[i].offset) as usize + usize::from(shift[i])),
        })
    }

    /// How much of the picture it reads, from the top left corner.
    pub fn source(&self) -> Size {
        let sides = self.shown.size().sides();
        let [width, height] =
            [0, 1].map(|i| (self.skipped[i] + sides[i] as usize).div_ceil(self.scale[i]) as u32);
        Size::new(width, height)
    }

    /// Writes all of `screen`. `to_bgra` puts a pixel of `rows` in the screen's order.
    /// Each line is built in `line`, which stays in the cache while it is copied.
    pub fn fill<'a, const N: usize>(
        &self,
        screen: &mut [u32],
        line: &mut Vec<u32>,
        rows: impl Iterator<Item = &'a [[u8; N]]>,
        to_bgra: impl Fn([u8; N]) -> [u8; 4] + Copy,
        bars: Color,
    ) {
        let opaque = |pixel| u32::from_le_bytes(to_bgra(pixel)) | 0xff << 24;
        let ([left, top], [right, bottom]) =
            (self.shown.start().map(|it| it as usize), self.shown.end().map(|it| it as usize));
        let (width, bars) =
            (self.screen.width as usize, u32::from_le_bytes([bars.b, bars.g, bars.r, 255]));
        screen[..top * width].fill(bars);
        screen[bottom * width..].fill(bars);
        let mut lines = screen[top * width..bottom * width].chunks_exact_mut(width);
        line.clear();
        line.resize(width, bars);
        let down = self.scale[1];
        let mut hidden = self.skipped[1] % down;
        for row in rows.take(self.source().height as usize).skip(self.skipped[1] / down) {
            self.fill_line(&mut line[left..right], row, opaque);
            let copies = down - std::mem::take(&mut hidden);
            lines.by_ref().take(copies).for_each(|copy| copy.copy_from_slice(line));
        }
    }

    /// Like [`fill`](Self::fill), from an emulator's unpadded rows. Twin of `shaders/framebuffer.wgsl`.
    pub fn fill_from(
        &self,
        screen: &mut [u32],
        line: &mut Vec<u32>,
        picture: Picture,
        bars: Color,
    ) {
        let Picture { shape, bytes, palette } = picture;
        let width = shape.size.width as usize;
        let words = bytes.as_chunks().0.chunks(width);
        match shape.encoding {
            Encoding::Rgba => self.fill(screen, line, words, swap_red_and_blue, bars),
            Encoding::Bgrx => self.fill(screen, line, words, |bgrx| bgrx, bars),
            Encoding::Rgb565 => {
                self.fill(screen, line, bytes.as_chunks().0.chunks(width), from_565, bars)
            }
            Encoding::Indexed => {
                let color = |[index]: [u8; 1]| swap_red_and_blue(palette[usize::from(index)]);
                self.fill(screen, line, bytes.as_chunks().0.chunks(width), color, bars);
            }
        }
    }

    fn fill_line<T: Copy>(&self, line: &mut [u32], row: &[T], word: impl Fn(T) -> u32) {
        let across = self.scale[0];
        let (first, row) = row[self.skipped[0] / across..].split_at(1);
        let (cut, rest) = line.split_at_mut((across - self.skipped[0] % across).min(line.len()));
        cut.fill(word(first[0]));
        // The compiler vectorises short runs only where it knows their length.
        match across {
            1 => widen(rest, row, 1, word),
            2 => widen(rest, row, 2, word),
            3 => widen(rest, row, 3, word),
            4 => widen(rest, row, 4, word),
            _ => widen(rest, row, across, word),
        }
    }
}

fn from_565(pixel: [u8; 2]) -> [u8; 4] {
    let word = u32::from(u16::from_le_bytes(pixel));
    let [r, g, b] = [word >> 11, word >> 5 & 63, word & 31];
    ((r << 3 | r >> 2) << 16 | (g << 2 | g >> 4) << 8 | b << 3 | b >> 2).to_le_bytes()
}

#[inline(always)]
fn widen<T: Copy>(line: &mut [u32], row: &[T], across: usize, word: impl Fn(T) -> u32) {
    let count = line.len() / across;
    let (whole, cut) = line.split_at_mut(count * across);
    for (run, pixel) in whole.chunks_exact_mut(across).zip(row) {
        run.fill(word(*pixel));
    }
    cut.iter_mut().for_each(|last| *last = word(row[count]));
}
