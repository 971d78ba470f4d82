//! Writes an animated PNG, whose colours and delays are exact.

use std::io::Write;

use png::EncodingError;

use super::shot::{Shot, pixels_in};
use crate::content::Image;
use crate::layout::Size;

pub(super) struct Apng<W: Write>(png::Writer<W>);

impl<W: Write> Apng<W> {
    pub fn new(file: W, size: Size, count: u32) -> Result<Self, EncodingError> {
        let mut encoder = png::Encoder::new(file, size.width, size.height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_deflate_compression(png::DeflateCompression::Level(6));
        // Scaled pixel art repeats each row, which the Up filter turns into zeros.
        encoder.set_filter(png::Filter::Up);
        encoder.set_animated(count, 0)?;
        encoder.write_header().map(Self)
    }

    pub fn add(&mut self, shot: &Shot, previous: Option<&Image>) -> Result<(), EncodingError> {
        let (area, (numerator, denominator)) =
            (shot.changed_since(previous), fraction(shot.seconds));
        self.0.reset_frame_position()?;
        self.0.set_frame_dimension(area.width, area.height)?;
        self.0.set_frame_position(area.x as u32, area.y as u32)?;
        self.0.set_frame_delay(numerator, denominator)?;
        self.0
            .write_image_data(Vec::from_iter(pixels_in(&shot.image, area).copied()).as_flattened())
    }

    pub fn finish(self) -> Result<(), EncodingError> {
        self.0.finish()
    }
}

/// The nearest that 16 bits over 16 bits come, in lowest terms.
fn fraction(seconds: f64) -> (u16, u16) {
    let over =
        |numerator: u16| (numerator, ((f64::from(numerator) / seconds).round() as u16).max(1));
    let error = |(numerator, denominator): (u16, u16)| {
        ((f64::from(numerator) / f64::from(denominator) / seconds - 1.0).abs() * 1e12) as u64
    };
    (1..=1000).map(over).min_by_key(|it| error(*it)).unwrap_or((1, 60))
}
