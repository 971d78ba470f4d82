//! Every frame of a picture file, one at a time.

use std::io::Cursor;
use std::path::Path;

use image::codecs::png::PngDecoder;
use image::{AnimationDecoder, Frames, ImageFormat, ImageResult};

use super::decode::{damaged, decode, format_of, name_of};
use crate::Error;
use crate::assets::sources;
use crate::content::{FileState, Image};

impl Image {
    /// Each frame of an APNG, GIF or WebP as it is shown, or the one picture of any other file.
    pub(crate) fn load_frames(
        path: &Path,
    ) -> Result<impl Iterator<Item = Result<Self, Error>>, Error> {
        let bytes = FileState::read(&sources::disk(), path).1?;
        // This also refuses a size that is too large.
        let (first, format) = (decode(&bytes, path)?, format_of(&bytes, path));
        let failed = move |error| damaged(error).in_file(path, name_of(format).unwrap_or_default());
        let frames = animation(Cursor::new(bytes), format).map_err(failed)?;
        let still = frames.is_none().then_some(Ok(first));
        Ok(still.into_iter().chain(frames.into_iter().flatten().map(move |frame| {
            let pixels = frame.map_err(failed)?.into_buffer();
            Self::new(pixels.dimensions(), pixels.into_raw())
        })))
    }
}

fn animation(file: Cursor<Vec<u8>>, format: ImageFormat) -> ImageResult<Option<Frames<'static>>> {
    Ok(match format {
        ImageFormat::Png if file.get_ref().starts_with(b"\x89PNG") => {
            let decoder = PngDecoder::new(file)?;
            if decoder.is_apng()? { Some(decoder.apng()?.into_frames()) } else { None }
        }
        #[cfg(feature = "formats")]
        ImageFormat::Gif => {
            let mut decoder = image::codecs::gif::GifDecoder::new(file)?;
            // A later frame can claim any size.
            image::ImageDecoder::set_limits(&mut decoder, image::Limits::default())?;
            Some(decoder.into_frames())
        }
        #[cfg(feature = "formats")]
        ImageFormat::WebP => {
            let decoder = image::codecs::webp::WebPDecoder::new(file)?;
            decoder.has_animation().then(|| decoder.into_frames())
        }
        _ => None,
    })
}
