//! PNG files.

use std::io::Cursor;
use std::path::Path;

use image::codecs::png::{CompressionType, FilterType, PngDecoder, PngEncoder};
use image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageFormat};

use super::files;
use crate::Error;
use crate::content::Image;

impl Image {
    /// Reads a PNG file of any colour type and depth. The stored values are kept: no gamma or
    /// colour profile is applied, and 16 bits are rounded to 8.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        decode(&files::read(path)?, Some(&path.to_string_lossy()))
    }

    /// Like [`load`](Self::load), from the file's bytes.
    pub fn from_png(bytes: &[u8]) -> Result<Self, Error> {
        decode(bytes, None)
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

/// The name in an error about bytes that came from no file.
pub(crate) const NO_FILE: &str = "the data";

/// The image is given the name of the `file` that the bytes came from, and so is any error.
pub(crate) fn decode(bytes: &[u8], file: Option<&str>) -> Result<Image, Error> {
    let name = || file.unwrap_or(NO_FILE).to_string();
    if let Ok(other) = image::guess_format(bytes)
        && other != ImageFormat::Png
    {
        let feature = format!("the {} format", format!("{other:?}").to_uppercase());
        return Err(Error::Unsupported { name: name(), feature, remedy: "save it as PNG" });
    }
    let invalid = |error: image::ImageError| Error::Decode {
        name: name(),
        format: "PNG",
        reason: PngError(error).into(),
    };
    image_of(PngDecoder::with_limits(Cursor::new(bytes), image::Limits::default()), file, invalid)
}

/// Refuses an image that is too large by its header.
pub(super) fn image_of(
    decoder: image::ImageResult<impl ImageDecoder>,
    file: Option<&str>,
    invalid: impl Fn(image::ImageError) -> Error,
) -> Result<Image, Error> {
    let decoder = decoder.map_err(&invalid)?;
    let size = decoder.dimensions().into();
    Error::check_size("image", size, Image::MAX_SIDE).map_err(|error| error.in_file(file))?;
    let rgba = DynamicImage::from_decoder(decoder).map_err(invalid)?.into_rgba8().into_raw();
    Ok(Image::new(size, rgba)?.named(file))
}

/// The decoder's error, without the words that ours has already.
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.to_string().trim_start_matches("Format error decoding Png: ").trim_end_matches('.'))]
struct PngError(#[source] image::ImageError);
