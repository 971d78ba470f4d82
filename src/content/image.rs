//! Pictures in memory.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use super::{Color, FileState, Orientation};
use crate::Error;
use crate::layout::{Layout, Size};

/// A picture in memory: RGBA bytes with straight alpha, row after row from the top.
#[derive(Clone)]
pub struct Image {
    size: Size,
    rgba: Vec<u8>,
    /// The file that it was read from, for messages.
    pub(crate) file: Option<Arc<str>>,
    /// Set by `load`, so that a store can follow the file.
    pub(crate) saved: Option<Box<FileState>>,
    /// Set for a test's screenshot, so that a comparison can speak of stage pixels.
    #[cfg_attr(not(feature = "testing"), allow(dead_code))]
    pub(crate) layout: Option<Box<Layout>>,
}

impl Image {
    /// The longest side of an image that can be loaded or added to a store. A GPU may allow less.
    pub const MAX_SIDE: u32 = 16_384;

    /// Wraps `rgba`, which holds four bytes for each pixel.
    pub fn new(size: impl Into<Size>, rgba: Vec<u8>) -> Result<Self, Error> {
        let size = size.into();
        check_length(size, rgba.len())?;
        Ok(Self { size, rgba, file: None, saved: None, layout: None })
    }

    /// Asks `color` for each pixel's `x`, `y`.
    pub fn from_fn(size: impl Into<Size>, mut color: impl FnMut(u32, u32) -> Color) -> Self {
        let size = size.into();
        let mut rgba = Vec::with_capacity(size.area() as usize * 4);
        for y in 0..size.height {
            for x in 0..size.width {
                rgba.extend_from_slice(&color(x, y).to_array());
            }
        }
        Self { size, rgba, file: None, saved: None, layout: None }
    }

    /// The width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The bytes.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// The colour at `x`, `y`, or transparent outside the image.
    #[inline]
    pub fn pixel(&self, x: u32, y: u32) -> Color {
        if x >= self.size.width || y >= self.size.height {
            return Color::TRANSPARENT;
        }
        self.pixels()[y as usize * self.size.width as usize + x as usize].into()
    }

    #[cfg(feature = "png")]
    pub(crate) fn named(self, file: Option<&str>) -> Self {
        Self { file: file.map(Arc::from), ..self }
    }

    /// Its top left part of this size, transparent where that reaches past it.
    pub(crate) fn cut_to(&self, size: Size) -> Cow<'_, Self> {
        match size == self.size {
            true => Cow::Borrowed(self),
            false => Cow::Owned(Self {
                file: self.file.clone(),
                ..Self::from_fn(size, |x, y| self.pixel(x, y))
            }),
        }
    }

    /// The image that looks like this one when it is shown with `orientation`.
    pub(crate) fn unoriented(&self, orientation: Orientation) -> Cow<'_, Self> {
        if orientation == Orientation::UPRIGHT {
            return Cow::Borrowed(self);
        }
        let [width, height] = orientation.swap([self.size.width, self.size.height]);
        let last = self.size.sides().map(|side| side as i32 - 1);
        Cow::Owned(Self::from_fn((width, height), |x, y| {
            let [x, y] = orientation.mirror(orientation.swap([x as i32, y as i32]), last);
            self.pixel(x as u32, y as u32)
        }))
    }

    pub(crate) fn pixels(&self) -> &[[u8; 4]] {
        self.rgba.as_chunks().0
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        (self.size, &self.rgba) == (other.size, &other.rgba)
    }
}

impl Eq for Image {}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({})", self.size)
    }
}

pub(crate) fn check_length(size: Size, bytes: usize) -> Result<(), Error> {
    Error::check_size("image", size, Size::MAX_SIDE)?;
    if size.area() * 4 == bytes as u64 {
        Ok(())
    } else {
        Err(Error::WrongLength { size, got: bytes })
    }
}
