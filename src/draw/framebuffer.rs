//! How an emulator's picture lies in memory.

use crate::Error;
use crate::content::Color;
use crate::layout::Size;

pub(crate) const PALETTE_LENGTH: usize = 256;

/// How a pixel is stored. Every format is opaque.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format<'a> {
    /// Four bytes: red, green, blue, and one that is ignored.
    Rgba,
    /// Four bytes: blue, green, red, and one that is ignored. As a `u32` that is `0x00RRGGBB`.
    Bgrx,
    /// A little-endian `u16`: five bits of red at the top, six of green and five of blue. Each
    /// channel is widened by repeating its top bits, so 31 becomes 255.
    Rgb565,
    /// One byte: an index into these 1 to 256 colours. An index past the last is black.
    Indexed(&'a [Color]),
}

/// The size, format and row stride of an emulator's picture.
///
/// ```
/// use pixelstage::framebuffer::{Format, Framebuffer};
///
/// # fn draw(draw: &mut pixelstage::DrawList, video: &[u16]) {
/// draw.framebuffer(Framebuffer::new((256, 224), Format::Rgb565).with_stride(1024), video);
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Framebuffer<'a> {
    size: Size,
    format: Format<'a>,
    stride: Option<usize>,
}

impl<'a> Framebuffer<'a> {
    /// The longest side, which every device allows.
    pub const MAX_SIDE: u32 = 2048;

    /// Rows run from the top, with nothing between them.
    pub fn new(size: impl Into<Size>, format: Format<'a>) -> Self {
        Self { size: size.into(), format, stride: None }
    }

    /// Sets the distance in bytes from the start of one row to the start of the next.
    pub fn with_stride(self, bytes: usize) -> Self {
        Self { stride: Some(bytes), ..self }
    }

    pub(crate) fn shape(&self) -> Shape {
        let encoding = match self.format {
            Format::Rgba => Encoding::Rgba,
            Format::Bgrx => Encoding::Bgrx,
            Format::Rgb565 => Encoding::Rgb565,
            Format::Indexed(_) => Encoding::Indexed,
        };
        Shape { size: self.size, encoding }
    }

    pub(crate) fn palette(&self) -> Option<&'a [Color]> {
        if let Format::Indexed(palette) = self.format { Some(palette) } else { None }
    }

    pub(crate) fn stride(&self) -> usize {
        self.stride.unwrap_or(self.shape().row_bytes())
    }

    /// Refuses one that cannot be shown on a stage of this size.
    pub(crate) fn check(&self, stage: Size) -> Result<(), Error> {
        Error::check_size("framebuffer", self.size, Self::MAX_SIDE)?;
        if let Some(palette) = self.palette() {
            Error::check_count("colours in the palette", palette.len(), PALETTE_LENGTH)?;
            if palette.is_empty() {
                let remedy = "give it 1 to 256 colours";
                return Err(Error::OutOfRange { what: "length of the palette", remedy });
            }
        }
        let (stride, row) = (self.stride(), self.shape().row_bytes());
        if stride < row {
            return Err(Error::ShortStride { stride, row });
        }
        if !self.size.fits_in(stage) {
            return Err(Error::FramebufferPastStage { size: self.size, stage });
        }
        Ok(())
    }
}

/// A [`Format`] without its palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Encoding {
    Rgba,
    Bgrx,
    Rgb565,
    Indexed,
}

/// What a draw list keeps of a [`Framebuffer`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub size: Size,
    pub encoding: Encoding,
}

impl Shape {
    pub fn row_bytes(self) -> usize {
        let pixel = match self.encoding {
            Encoding::Rgba | Encoding::Bgrx => 4,
            Encoding::Rgb565 => 2,
            Encoding::Indexed => 1,
        };
        self.size.width as usize * pixel
    }

    /// The rows in `bytes`, for a shape and stride that were checked. The last needs no padding.
    pub fn rows(self, bytes: &[u8], stride: usize) -> Result<impl Iterator<Item = &[u8]>, Error> {
        let (row, height) = (self.row_bytes(), self.size.height as usize);
        let needed = stride.saturating_mul(height - 1).saturating_add(row);
        if bytes.len() < needed {
            return Err(Error::ShortFramebuffer {
                size: self.size,
                stride,
                needed,
                got: bytes.len(),
            });
        }
        Ok((0..height).map(move |y| &bytes[y * stride..][..row]))
    }
}
