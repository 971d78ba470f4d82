//! Animated GIF and WebP files.

use std::io::Cursor;
use std::path::Path;
use std::time::Duration;

use image::codecs::gif::GifDecoder;
use image::codecs::webp::WebPDecoder;
use image::{AnimationDecoder, ImageDecoder, ImageFormat, Limits};

use crate::Error;
use crate::assets::fault::{Budget, Fault};
use crate::assets::frames::{Listing, MAX_PIXELS};
use crate::assets::picture::decode::{damaged, decode, name_of};
use crate::content::Image;
use crate::layout::Size;

type Film = (Listing, std::vec::IntoIter<Image>);

/// There is none if the file is of another format.
pub(super) fn read(bytes: &[u8], path: &Path) -> Option<Result<Film, Error>> {
    let format = image::guess_format(bytes).ok()?;
    let film = match format {
        ImageFormat::Gif => GifDecoder::new(Cursor::new(bytes)).map_err(damaged).and_then(frames),
        ImageFormat::WebP => match WebPDecoder::new(Cursor::new(bytes)) {
            Ok(decoder) if decoder.has_animation() => frames(decoder),
            _ => decode(bytes, path).map(|still| film_of(vec![(still, 0.0)])).map_err(Fault::from),
        },
        _ => return None,
    };
    Some(film.map_err(|fault| fault.in_file(path, name_of(format).unwrap_or_default())))
}

fn frames<'a>(mut decoder: impl AnimationDecoder<'a> + ImageDecoder) -> Result<Film, Fault> {
    let size = Size::from(decoder.dimensions());
    Error::check_size("frame", size, Image::MAX_SIDE)?;
    decoder.set_limits(Limits::default()).map_err(damaged)?;
    let (mut frames, mut pixels) = (Vec::new(), Budget::new("pixels in all frames", MAX_PIXELS));
    for frame in decoder.into_frames() {
        pixels.spend(size.area())?;
        let frame = frame.map_err(damaged)?;
        let seconds = Duration::from(frame.delay()).as_secs_f64();
        // Browsers slow a frame of 10 ms or less to this, and files count on it.
        let seconds = if seconds < 0.0105 { 0.1 } else { seconds };
        frames.push((Image::new(size, frame.into_buffer().into_raw())?, seconds));
    }
    Ok(film_of(frames))
}

fn film_of(frames: Vec<(Image, f64)>) -> Film {
    let (pictures, frames): (Vec<_>, _) =
        frames.into_iter().map(|(image, seconds)| (image, (String::new(), seconds))).unzip();
    (Listing { frames, ..Listing::default() }, pictures.into_iter())
}
