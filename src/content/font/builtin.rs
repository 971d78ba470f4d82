//! The built-in font, read from `assets/font.txt`, which describes its own format.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::glyph::Glyph;
use super::lookup::Font;
use crate::content::{Color, Handle, Image, Sprite};

const LINE_HEIGHT: usize = 12;
const CELL_WIDTH: usize = 8;
const COLUMNS: usize = 128;

/// The inked columns of each row, with the leftmost in bit 0.
#[derive(Clone, Copy)]
struct Bitmap {
    rows: [u8; LINE_HEIGHT],
    width: usize,
}

impl Bitmap {
    fn inked_rows(&self) -> std::ops::Range<usize> {
        let first = self.rows.iter().position(|row| *row != 0).unwrap_or(0);
        first..self.rows.iter().rposition(|row| *row != 0).map_or(0, |last| last + 1)
    }

    /// Centres `mark` over this letter with a blank row between, or hangs it under the baseline.
    fn with_mark(self, mark: Bitmap) -> Self {
        let (width, from) = (self.width.max(mark.width), mark.inked_rows());
        let above = self.inked_rows().start.saturating_sub(from.len() + 1);
        let top = if from.start > LINE_HEIGHT / 2 { from.start } else { above };
        let mut rows = self.rows.map(|row| row << ((width - self.width) / 2));
        for (row, ink) in rows[top..].iter_mut().zip(&mark.rows[from]) {
            *row |= ink << ((width - mark.width) / 2);
        }
        Self { rows, width }
    }
}

fn character(name: &str) -> char {
    let code = name.strip_prefix("U+").and_then(|hex| u32::from_str_radix(hex, 16).ok());
    code.map_or(name.chars().next(), char::from_u32).unwrap_or_default()
}

static BITMAPS: LazyLock<BTreeMap<char, Bitmap>> = LazyLock::new(|| {
    let mut bitmaps = BTreeMap::<char, Bitmap>::new();
    let lines = include_str!("../../../assets/font.txt").lines();
    for line in lines.filter(|line| !line.starts_with("//")) {
        let words: Vec<&str> = line.split_whitespace().collect();
        let find = |name| bitmaps[&character(name)];
        let bitmap = match words[..] {
            [_, "=", same] => find(same),
            [_, "=", letter, mark] => find(letter).with_mark(find(mark)),
            [_, top, ref inked @ ..] => {
                let mut rows = [0; LINE_HEIGHT];
                for (row, ink) in rows[top.parse().unwrap_or(0)..].iter_mut().zip(inked) {
                    *row = ink.bytes().rev().fold(0, |bits, dot| bits << 1 | u8::from(dot == b'#'));
                }
                Bitmap { rows, width: inked[0].len() }
            }
            _ => continue,
        };
        bitmaps.insert(character(words[0]), bitmap);
    }
    bitmaps
});

pub fn image() -> &'static Image {
    static IMAGE: LazyLock<Image> = LazyLock::new(|| {
        let size = (COLUMNS * CELL_WIDTH, BITMAPS.len().div_ceil(COLUMNS) * LINE_HEIGHT);
        let bitmaps = Vec::from_iter(BITMAPS.values());
        Image::from_fn((size.0 as u32, size.1 as u32), |x, y| {
            let (x, y) = (x as usize, y as usize);
            let glyph = bitmaps.get(y / LINE_HEIGHT * COLUMNS + x / CELL_WIDTH);
            let row = glyph.map_or(0, |bitmap| bitmap.rows[y % LINE_HEIGHT]);
            if row >> (x % CELL_WIDTH) & 1 == 1 { Color::WHITE } else { Color::TRANSPARENT }
        })
    });
    &IMAGE
}

impl Font {
    /// The built-in pixel font: Latin, Greek, Cyrillic, punctuation and arrows, with capitals 7
    /// pixels tall on lines of 12. Every store has it.
    pub fn builtin() -> &'static Font {
        static FONT: LazyLock<Font> = LazyLock::new(|| {
            let page = Sprite::new(Handle::BUILTIN_FONT, [0; 2], image().size());
            let mut font = Font::new(LINE_HEIGHT as u16);
            for (blank, advance) in [(' ', 4), ('\u{a0}', 4), ('\u{ad}', 0)] {
                font.insert(blank, Glyph { sprite: None, offset: [0; 2], advance });
            }
            for (index, (character, bitmap)) in BITMAPS.iter().enumerate() {
                let rows = bitmap.inked_rows();
                let (x, y) =
                    (index % COLUMNS * CELL_WIDTH, index / COLUMNS * LINE_HEIGHT + rows.start);
                let sprite =
                    Some(page.region(x as u32, y as u32, bitmap.width as u32, rows.len() as u32));
                let (offset, advance) = ([0, rows.start as i16], bitmap.width as i16 + 1);
                font.insert(*character, Glyph { sprite, offset, advance });
            }
            font
        });
        &FONT
    }
}
