//! Stores glyphs in strips, so that the atlas has few things to place.

use crate::Error;
use crate::assets::loading::{Loading, key_of};
use crate::content::{Color, Font, Glyph, Image};
use crate::layout::Size;

const STRIP_WIDTH: u32 = 512;

/// One glyph's coverage, row by row, and its character.
pub(super) struct Bitmap {
    pub size: Size,
    pub coverage: Vec<u8>,
    pub offset: [i16; 2],
    pub advance: i16,
    pub character: Option<char>,
}

/// A font that is being filled.
pub(super) struct Strips {
    font: Font,
    waiting: Vec<Bitmap>,
    width: u32,
}

impl Strips {
    pub fn new(font: Font) -> Self {
        Self { font, waiting: Vec::new(), width: 0 }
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
        let key = key_of(Vec::from_iter(self.waiting.iter().map(|it| (it.character, it.size))));
        let whole =
            (!image.size().is_empty()).then(|| loading.add_image(key, &image)).transpose()?;
        let mut left = 0;
        for Bitmap { size, offset, advance, character, .. } in self.waiting.drain(..) {
            let inked = whole.filter(|_| !size.is_empty());
            let sprite = inked.map(|whole| whole.region(left, 0, size.width, size.height));
            character
                .into_iter()
                .for_each(|it| self.font.insert(it, Glyph { sprite, offset, advance }));
            left += size.width;
        }
        self.width = 0;
        Ok(())
    }
}
