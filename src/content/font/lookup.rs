//! A font: the glyph and the advance for each character.

use std::sync::Arc;

use foldhash::HashMap;

use super::glyph::{Glyph, GlyphId, InkBox};
use super::outlines::Outlines;
use crate::Error;
use crate::content::Sheet;

/// Glyphs for characters. One that it and its fallbacks lack is drawn as an empty box. A clone is
/// cheap, and shares its glyphs.
#[derive(Clone, Debug)]
pub struct Font(Arc<Parts>);

#[derive(Clone, Debug)]
struct Parts {
    line_height: u16,
    baseline: u16,
    stored: Vec<Glyph>,
    /// Indices into `stored` by character, so that common text needs no hashing.
    latin: [Option<u32>; 256],
    others: HashMap<char, u32>,
    kerning: HashMap<(char, char), i16>,
    /// For the characters that have no stored glyph.
    outlines: Option<Arc<Outlines>>,
    fallbacks: Vec<Font>,
}

/// A character's glyph in one font.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Found {
    pub id: GlyphId,
    pub advance: f32,
    pub is_blank: bool,
}

impl Font {
    /// A font with no glyphs yet. Its baseline leaves a sixth of the line for tails.
    pub fn new(line_height: u16) -> Self {
        Self(Arc::new(Parts {
            line_height,
            baseline: line_height - line_height / 6,
            stored: Vec::new(),
            latin: [None; 256],
            others: HashMap::default(),
            kerning: HashMap::default(),
            outlines: None,
            fallbacks: Vec::new(),
        }))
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
        let (known, parts) = (self.stored_index(character), Arc::make_mut(&mut self.0));
        if let Some(index) = known {
            return parts.stored[index as usize] = glyph;
        }
        let index = parts.stored.len() as u32;
        parts.stored.push(glyph);
        match parts.latin.get_mut(character as usize) {
            Some(slot) => *slot = Some(index),
            None => drop(parts.others.insert(character, index)),
        }
    }

    /// Moves `second` right by `pixels` wherever it follows `first`.
    pub fn kern(&mut self, first: char, second: char, pixels: i16) {
        Arc::make_mut(&mut self.0).kerning.insert((first, second), pixels);
    }

    /// Has `other` and its own fallbacks draw the characters that this font and its earlier
    /// fallbacks lack, on the same baseline.
    pub fn add_fallback(&mut self, other: &Self) {
        Arc::make_mut(&mut self.0).fallbacks.extend(other.with_fallbacks().cloned());
    }

    /// The distance from one line to the next.
    pub fn line_height(&self) -> u16 {
        self.0.line_height
    }

    /// The distance from the top of a line to the bottom of its capitals.
    #[inline]
    pub fn baseline(&self) -> u16 {
        self.0.baseline
    }

    /// Says where the letters stand, for lines that they share with other fonts and sprites.
    pub fn set_baseline(&mut self, baseline: u16) {
        Arc::make_mut(&mut self.0).baseline = baseline;
    }

    /// The height of the em that an outline font was loaded at.
    pub fn size(&self) -> Option<f32> {
        self.outlines().map(|it| it.face.size())
    }

    /// The size at which an outline font is on the pixel grid, if it is a pixel font: that of its
    /// bitmaps, or else of the grid that the points of its outlines fall on.
    pub fn native_size(&self) -> Option<f32> {
        self.outlines()?.face.native_size()
    }

    /// Whether the font itself has a glyph for `character`.
    pub fn has(&self, character: char) -> bool {
        self.find(character).is_some()
    }

    /// The font's own glyph for `character`. An outline font rasterises it now, and keeps it until
    /// the font is freed.
    pub fn glyph(&self, character: char) -> Option<&Glyph> {
        match self.stored_index(character) {
            Some(index) => Some(self.stored(index)),
            None => self.outlines()?.pin(character, self.baseline()),
        }
    }

    /// Every character that has a glyph, in Unicode's order.
    pub fn characters(&self) -> Vec<char> {
        let mut characters = self.outlines().map_or_else(Vec::new, |it| it.face.characters());
        characters.extend(('\0'..='\u{ff}').chain(self.0.others.keys().copied()));
        characters.sort_unstable();
        characters.dedup();
        characters.retain(|character| self.has(*character));
        characters
    }

    #[cfg(any(feature = "bmfont", feature = "ttf"))]
    pub(crate) fn take_fallbacks_of(&mut self, other: &Self) {
        Arc::make_mut(&mut self.0).fallbacks.clone_from(&other.0.fallbacks);
    }

    #[cfg(feature = "ttf")]
    pub(crate) fn set_outlines(&mut self, outlines: Arc<Outlines>) {
        Arc::make_mut(&mut self.0).outlines = Some(outlines);
    }

    #[inline]
    pub(crate) fn outlines(&self) -> Option<&Outlines> {
        self.0.outlines.as_deref()
    }

    #[inline]
    pub(crate) fn stored(&self, index: u32) -> &Glyph {
        &self.0.stored[index as usize]
    }

    pub(crate) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// This font, and then those that it falls back on.
    pub(crate) fn with_fallbacks(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.0.fallbacks)
    }

    #[inline(always)]
    pub(crate) fn find(&self, character: char) -> Option<Found> {
        if let Some(index) = self.stored_index(character) {
            let Glyph { sprite, advance, .. } = self.stored(index);
            let (id, is_blank) = (GlyphId::Stored(index), sprite.is_none());
            return Some(Found { id, advance: (*advance).into(), is_blank });
        }
        let (id, metrics) = self.outlines()?.find(character)?;
        Some(Found {
            id: GlyphId::Outline(id),
            advance: metrics.advance,
            is_blank: metrics.ink.is_none(),
        })
    }

    pub(crate) fn ink(&self, id: GlyphId) -> Option<InkBox> {
        match id {
            GlyphId::Stored(index) => {
                let Glyph { sprite, offset: [x, y], .. } = self.stored(index);
                let start = [f32::from(*x), f32::from(*y) - f32::from(self.baseline())];
                sprite.as_ref().map(|sprite| InkBox::of_sprite(sprite, start))
            }
            GlyphId::Outline(id) => self.outlines()?.metrics(id)?.ink,
        }
    }

    #[inline]
    pub(crate) fn may_kern(&self) -> bool {
        !self.0.kerning.is_empty() || self.0.outlines.is_some()
    }

    /// How far right the second of two glyphs is moved.
    #[inline(always)]
    pub(crate) fn kerning(&self, characters: (char, char), ids: [Option<GlyphId>; 2]) -> f32 {
        let own = if self.0.kerning.is_empty() { None } else { self.0.kerning.get(&characters) };
        match (own, ids, self.outlines()) {
            (Some(pixels), ..) => (*pixels).into(),
            (
                None,
                [Some(GlyphId::Outline(left)), Some(GlyphId::Outline(right))],
                Some(outlines),
            ) => outlines.kerning(left, right),
            _ => 0.0,
        }
    }

    #[inline]
    fn stored_index(&self, character: char) -> Option<u32> {
        match self.0.latin.get(character as usize) {
            Some(index) => *index,
            None => self.0.others.get(&character).copied(),
        }
    }
}
