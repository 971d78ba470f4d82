//! Writes a GIF. Each frame has a palette of its own, for the pixels that changed.

use std::io::Write;

use foldhash::HashMap;
use gif::{DisposalMethod, EncodingError, Frame};

use super::shot::{Shot, pixels_in};
use crate::content::Image;
use crate::layout::{ScreenRect, Size};

/// Browsers slow down a frame of fewer hundredths.
pub(super) const SHORTEST_DELAY: u16 = 2;
/// The quantiser learns from one pixel in this many.
const SAMPLING: i32 = 10;

pub(super) struct Gif<W: Write> {
    encoder: gif::Encoder<W>,
    /// The hundredths of a second that the delays so far are short by.
    owed: f64,
    /// Whether what is on show is the last picture exactly.
    is_exact: bool,
}

impl<W: Write> Gif<W> {
    pub fn new(file: W, size: Size) -> Result<Self, EncodingError> {
        let mut encoder = gif::Encoder::new(file, size.width as u16, size.height as u16, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self { encoder, owed: 0.0, is_exact: false })
    }

    pub fn add(&mut self, shot: &Shot, previous: Option<&Image>) -> Result<(), EncodingError> {
        let (image, previous) = (&shot.image, previous.filter(|_| self.is_exact));
        let area = shot.changed_since(previous);
        let changes = previous.and_then(|previous| {
            let pairs = pixels_in(previous, area).zip(pixels_in(image, area));
            indexed(pairs.map(|(old, new)| (old != new).then_some(*new)), area)
        });
        let exact = changes.or_else(|| indexed(pixels_in(image, area).copied().map(Some), area));
        self.is_exact = exact.is_some();
        let frame = exact.unwrap_or_else(|| {
            let mut pixels =
                Vec::from_iter(pixels_in(image, area).map(|&[r, g, b, _]| [r, g, b, 255]));
            Frame::from_rgba_speed(
                area.width as u16,
                area.height as u16,
                pixels.as_flattened_mut(),
                SAMPLING,
            )
        });
        self.owed += shot.seconds * 100.0;
        let delay = (self.owed.round() as u16).max(SHORTEST_DELAY);
        self.owed -= f64::from(delay);
        let (left, top) = (area.x as u16, area.y as u16);
        self.encoder.write_frame(&Frame {
            left,
            top,
            delay,
            dispose: DisposalMethod::Keep,
            ..frame
        })
    }

    pub fn finish(self) -> Result<(), EncodingError> {
        self.encoder.into_inner().map(drop)
    }
}

/// A frame of these colours, if 256 hold them. `None` keeps what is on show.
fn indexed(
    pixels: impl Iterator<Item = Option<[u8; 4]>>,
    area: ScreenRect,
) -> Option<Frame<'static>> {
    let (mut known, mut palette, mut last) = (HashMap::default(), Vec::new(), None);
    let mut buffer = Vec::with_capacity(area.size().area() as usize);
    for pixel in pixels {
        let index = match last {
            Some((color, index)) if color == pixel => index,
            _ => *known.entry(pixel).or_insert_with(|| {
                palette.extend(&pixel.unwrap_or_default()[..3]);
                palette.len() / 3 - 1
            }),
        };
        last = Some((pixel, index));
        buffer.push(u8::try_from(index).ok()?);
    }
    Some(Frame {
        width: area.width as u16,
        height: area.height as u16,
        transparent: known.get(&None).map(|index| *index as u8),
        palette: Some(palette),
        buffer: buffer.into(),
        ..Frame::default()
    })
}
