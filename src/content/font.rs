//! Fonts: a sprite and an advance for each character.

use std::collections::HashMap;

use super::{Sheet, Sprite};
use crate::Error;

/// How one character is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glyph {
    /// Its picture, best drawn in white so that text can be any colour. A space has none.
    pub sprite: Option<Sprite>,
    /// Where the picture goes, from the pen at the top of the line.
    pub offset: [i16; 2],
    /// How far the pen then moves.
    pub advance: i16,
}

/// Glyphs for characters. One that it lacks is drawn as an empty box.
#[derive(Clone, Debug)]
pub struct Font {
    line_height: u16,
    /// By character, so that common text needs no hashing.
    latin: Vec<Option<Glyph>>,
    others: HashMap<char, Glyph>,
    kerning: HashMap<(char, char), i16>,
}

impl Font {
    /// A font with no glyphs yet.
    pub fn new(line_height: u16) -> Self {
        Self {
            line_height,
            latin: vec![None; 256],
            others: HashMap::new(),
            kerning: HashMap::new(),
        }
    }

    /// A fixed-width font whose `characters` are the cells of `sheet`, in order. It has a space
    /// even if the sheet does not.
    pub fn from_grid(sheet: &Sheet, characters: &str) -> Result<Self, Error> {
        let advance = sheet.cell_size().width as i16;
        let mut font = Self::new(sheet.cell_size().height as u16);
        font.insert(' ', Glyph { sprite: None, offset: [0; 2], advance });
        for (character, index) in characters.chars().zip(0..) {
            font.insert(
                character,
                Glyph { sprite: Some(sheet.cell(index)?), offset: [0; 2], advance },
            );
        }
        Ok(font)
    }

    /// Adds or replaces a glyph.
    pub fn insert(&mut self, character: char, glyph: Glyph) {
        match self.latin.get_mut(character as usize) {
            Some(slot) => *slot = Some(glyph),
            None => drop(self.others.insert(character, glyph)),
        }
    }

    /// Moves `second` right by `pixels` wherever it follows `first`.
    pub fn kern(&mut self, first: char, second: char, pixels: i16) {
        self.kerning.insert((first, second), pixels);
    }

    /// The distance from one line to the next.
    pub fn line_height(&self) -> u16 {
        self.line_height
    }

    /// The glyph for `character`, if the font has one.
    #[inline]
    pub fn glyph(&self, character: char) -> Option<&Glyph> {
        match self.latin.get(character as usize) {
            Some(slot) => slot.as_ref(),
            None => self.others.get(&character),
        }
    }

    /// Every character that has a glyph, in Unicode's order.
    pub fn characters(&self) -> Vec<char> {
        let latin = ('\0'..='\u{ff}').filter(|character| self.glyph(*character).is_some());
        let mut characters: Vec<char> = latin.chain(self.others.keys().copied()).collect();
        characters.sort_unstable();
        characters
    }

    #[inline]
    pub(crate) fn kerning(&self, first: char, second: char) -> i64 {
        if self.kerning.is_empty() {
            return 0;
        }
        self.kerning.get(&(first, second)).map_or(0, |pixels| (*pixels).into())
    }
}
