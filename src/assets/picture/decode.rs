//! Turns a picture file into pixels.

use std::io::Cursor;
use std::path::Path;

use image::error::{ImageError, UnsupportedErrorKind};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use crate::Error;
use crate::assets::fault::{Fault, NO_FILE};
use crate::assets::sources::has_extension;
use crate::content::Image;

const NAMES: [(ImageFormat, &str); 7] = [
    (ImageFormat::Png, "PNG"),
    (ImageFormat::Gif, "GIF"),
    (ImageFormat::Jpeg, "JPEG"),
    (ImageFormat::Bmp, "BMP"),
    (ImageFormat::Tga, "TGA"),
    (ImageFormat::WebP, "WebP"),
    (ImageFormat::Qoi, "QOI"),
];

/// By its signature, or else by its name: TGA has no signature.
pub(in crate::assets) fn format_of(bytes: &[u8], path: &Path) -> ImageFormat {
    match image::guess_format(bytes) {
        _ if has_extension(path, &["tga"]) && !bytes.starts_with(b"\x89PNG") => ImageFormat::Tga,
        guess => guess.or_else(|_| ImageFormat::from_path(path)).unwrap_or(ImageFormat::Png),
    }
}

pub(in crate::assets) fn name_of(format: ImageFormat) -> Option<&'static str> {
    NAMES.iter().find(|known| known.0 == format).map(|known| known.1)
}

/// The first frame. The image is given the name of its file, and so is any error.
pub(in crate::assets) fn decode(bytes: &[u8], path: &Path) -> Result<Image, Error> {
    let name = path.to_string_lossy();
    let name = Some(&*name).filter(|name| *name != NO_FILE);
    #[cfg(feature = "aseprite")]
    if crate::assets::aseprite::is_one(bytes, path) {
        let image = crate::assets::aseprite::first_frame(bytes);
        return Ok(image.map_err(|fault| fault.in_file(path, "Aseprite"))?.named(name));
    }
    let format = format_of(bytes, path);
    let image = match name_of(format) {
        Some(_) => pixels(bytes, format),
        None => Err(unsupported(format, "save it as PNG")),
    };
    Ok(image.map_err(|fault| fault.in_file(path, name_of(format).unwrap_or_default()))?.named(name))
}

pub(in crate::assets) fn unsupported(format: ImageFormat, remedy: &'static str) -> Fault {
    Fault::Unsupported(format!("the {} format", format!("{format:?}").to_uppercase()), remedy)
}

/// Refuses an image that is too large by its header.
fn pixels(bytes: &[u8], format: ImageFormat) -> Result<Image, Fault> {
    let invalid = |error| match error {
        ImageError::Unsupported(it) if matches!(it.kind(), UnsupportedErrorKind::Format(_)) => {
            unsupported(format, "save it as PNG, or turn on the `formats` feature")
        }
        error => damaged(error),
    };
    let decoder =
        ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(invalid)?;
    let size = decoder.dimensions().into();
    Error::check_size("image", size, Image::MAX_SIDE)?;
    // The decoder would paint what is missing grey, and a half-written save would look like art.
    if format == ImageFormat::Jpeg && !has_jpeg_end(bytes) {
        return Err(Fault::invalid("it is cut short"));
    }
    Ok(Image::new(
        size,
        DynamicImage::from_decoder(decoder).map_err(invalid)?.into_rgba8().into_raw(),
    )?)
}

/// Whether an end marker follows the first scan. A thumbnail, with markers of its own, is skipped.
fn has_jpeg_end(bytes: &[u8]) -> bool {
    let mut rest = bytes.get(2..).unwrap_or_default();
    while let [0xff, 0xc0..=0xd9 | 0xdb..=0xfe, high, low, ..] = *rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    rest.windows(2).rev().any(|marker| marker == [0xff, 0xd9])
}

pub(in crate::assets) fn damaged(error: ImageError) -> Fault {
    Fault::invalid(DecoderError(error))
}

/// The decoder's error, without the words that ours has already.
#[derive(Debug, thiserror::Error)]
#[error("{}", without_preamble(&.0.to_string()))]
struct DecoderError(#[source] ImageError);

fn without_preamble(message: &str) -> &str {
    let rest = message.strip_prefix("Format error decoding ").and_then(|it| it.split_once(": "));
    rest.map_or(message, |(_, reason)| reason).trim_end_matches('.')
}
