//! Stores glyphs in strips, so that the atlas has few things to place.

use super::loading::Loading;
use crate::Error;
use crate::content::{Color, Font, Glyph, Image};
use crate::layout::Size;

const STRIP_WIDTH: u32 = 512;

/// One glyph's coverage, row by row, and the characters that show it.
pub(super) struct Bitmap {
    pub size: Size,
    pub coverage: Vec<u8>,
    pub offset: [i16; 2],
    pub advance: i16,
    pub characters: Vec<char>,
}

/// A font that is being filled.
pub(super) struct Strips {
    font: Font,
    /// Texels for each stage pixel, if it is smoothed.
    density: Option<u32>,
    waiting: Vec<Bitmap>,
    width: u32,
}

impl Strips {
    pub fn new(line_height: u16, density: Option<u32>) -> Self {
        Self { font: Font::new(line_height), density, waiting: Vec::new(), width: 0 }
    }

    pub fn add(&mut self, loading: &mut Loading<'_>, bitmap: Bitmap) -> Result<(), Error> {
        self.width += bitmap.size.width;
        self.waiting.push(bitmap);
        if self.width >= STRIP_WIDTH { self.store(loading) } else { Ok(()) }
    }

    pub fn finish(mut self, loading: &mut Loading<'_>) -> Result<Font, Error> {
        self.store(loading)?;
        Ok(self.font)
    }

    fn store(&mut self, loading: &mut Loading<'_>) -> Result<(), Error> {
        let columns: Vec<_> =
            self.waiting.iter().flat_map(|it| (0..it.size.width).map(move |x| (it, x))).collect();
        let height = self.waiting.iter().map(|it| it.size.height).max().unwrap_or(0);
        let image = Image::from_fn((self.width, height), |x, y| {
            let (bitmap, x) = columns[x as usize];
            let coverage = bitmap.coverage.get((y * bitmap.size.width + x) as usize);
            Color::WHITE.with_alpha(coverage.copied().unwrap_or(0))
        });
        let mut whole =
            (!image.size().is_empty()).then(|| loading.add_image(&image)).transpose()?;
        if let Some(density) = self.density.map(f64::from) {
            whole = whole.map(|whole| whole.scale(1.0 / density, 1.0 / density).filtered());
        }
        let mut left = 0;
        for Bitmap { size, offset, advance, characters, .. } in self.waiting.drain(..) {
            let inked = whole.filter(|_| !size.is_empty());
            let sprite = inked.map(|whole| whole.region(left, 0, size.width, size.height));
            characters
                .into_iter()
                .for_each(|it| self.font.insert(it, Glyph { sprite, offset, advance }));
            left += size.width;
        }
        self.width = 0;
        Ok(())
    }
}
