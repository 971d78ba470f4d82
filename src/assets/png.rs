//! PNG files.

use std::io::Cursor;
use std::path::Path;

use image::codecs::png::{CompressionType, FilterType, PngDecoder, PngEncoder};
use image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder};

use super::files;
use crate::Error;
use crate::content::Image;

impl Image {
    /// Reads a PNG file of any colour type and depth. The stored values are kept: no gamma or
    /// colour profile is applied, and 16 bits are rounded to 8.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        decode(&files::read(path)?, &path.display().to_string())
    }

    /// Like [`load`](Self::load), from the file's bytes.
    pub fn from_png(bytes: &[u8]) -> Result<Self, Error> {
        decode(bytes, "the data")
    }

    /// Writes a PNG file, whole or not at all. One that it replaces keeps its permissions.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        files::write(path.as_ref(), &self.to_png()?)
    }

    /// The bytes of a PNG file.
    pub fn to_png(&self) -> Result<Vec<u8>, Error> {
        let (mut png, size) = (Vec::new(), self.size());
        // Scaled pixel art repeats each row, which the Up filter turns into zeros.
        PngEncoder::new_with_quality(&mut png, CompressionType::Level(3), FilterType::Up)
            .write_image(self.rgba(), size.width, size.height, ExtendedColorType::Rgba8)
            .map_err(|_| Error::Empty { what: "image", size })?;
        Ok(png)
    }
}

pub(crate) fn decode(bytes: &[u8], name: &str) -> Result<Image, Error> {
    let invalid = |error: image::ImageError| {
        let reason = error.to_string();
        let reason =
            reason.trim_start_matches("Format error decoding Png: ").trim_end_matches('.').into();
        Error::Decode { name: name.into(), format: "PNG", reason }
    };
    let decoder =
        PngDecoder::with_limits(Cursor::new(bytes), image::Limits::default()).map_err(invalid)?;
    let size = decoder.dimensions().into();
    Error::check_size("image", size, Image::MAX_SIDE)?;
    Image::new(size, DynamicImage::from_decoder(decoder).map_err(invalid)?.into_rgba8().into_raw())
}
