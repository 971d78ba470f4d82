//! Splits text into graphemes, and finds each one's font and glyphs.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::cluster::{Cluster, Clusters, Kind, Picture, Piece, missing_box};
use super::marks::{Stack, composed, is_invisible, is_spacing};
use super::style::{Span, Text};
use crate::content::font::{Found, GlyphId, InkBox};
use crate::content::{Color, Font, Sprite};
use crate::layout::Anchor;

const SOFT_HYPHEN: char = '\u{ad}';
/// Each pair is exchanged from right to left.
const MIRRORED: [[char; 2]; 6] =
    [['(', ')'], ['[', ']'], ['{', '}'], ['<', '>'], ['«', '»'], ['‹', '›']];

/// Adds clusters, one after another.
pub(super) struct Builder<'a> {
    clusters: &'a mut Clusters,
    /// The fonts to try.
    chain: Range<u32>,
    spans: u32,
    color: Color,
    /// What the next glyph is kerned against, and its font.
    previous: Option<(char, Option<GlyphId>, u32)>,
}

impl<'a> Builder<'a> {
    /// Goes on in the text's own font.
    pub fn new(clusters: &'a mut Clusters, text: &Text) -> Self {
        let mut builder =
            Self { clusters, chain: 0..0, spans: 0, color: text.color, previous: None };
        builder.use_font(text.font);
        builder
    }

    /// Adds a span that starts at `start` in the text. `level` gives that of any index.
    #[inline]
    pub fn add_span(
        &mut self,
        text: &Text,
        span: &Span,
        start: usize,
        level: impl Fn(usize) -> u8,
    ) {
        self.use_font(span.font.unwrap_or(text.font));
        (self.spans, self.color) = (self.spans + 1, span.color.unwrap_or(text.color));
        if let Some(sprite) = span.sprite {
            let cluster = self.begin(start, level(start));
            return self.add_sprite(cluster, sprite);
        }
        let (bytes, mut at) = (span.string.as_bytes(), 0);
        let font = span.font.unwrap_or(text.font);
        while at < bytes.len() {
            at += self.add_ascii(font, &bytes[at..], start + at, &level);
            if let Some(grapheme) = span.string[at..].graphemes(true).next() {
                let mut cluster = self.begin(start + at, level(start + at));
                self.put_grapheme(&mut cluster, grapheme);
                self.finish(cluster);
                at += grapheme.len();
            }
        }
    }

    /// Adds the first bytes that are each a grapheme of `font`, from left to right, and counts them.
    #[inline(always)]
    fn add_ascii(
        &mut self,
        font: &Font,
        bytes: &[u8],
        start: usize,
        level: impl Fn(usize) -> u8,
    ) -> usize {
        let (blank, may_kern) = (self.begin(start, 0), font.may_kern());
        let Clusters { all, pieces, .. } = &mut *self.clusters;
        let (before, mut previous) = (all.len(), self.previous.filter(|it| it.2 == blank.font));
        for (at, &byte) in bytes.iter().enumerate() {
            let is_alone = byte >= b' ' && (byte | bytes.get(at + 1).unwrap_or(&0)).is_ascii();
            let Some(found) = font.find(byte.into()).filter(|_| is_alone && level(start + at) == 0)
            else {
                break;
            };
            let first = pieces.len() as u32;
            if !found.is_blank {
                pieces.push(Piece {
                    picture: Picture::Glyph(found.id),
                    font: blank.font,
                    offset: [0.0; 2],
                });
            }
            let kerning = match previous.replace((byte.into(), Some(found.id), blank.font)) {
                Some((left, id, _)) if may_kern => {
                    font.kerning((left, byte.into()), [id, Some(found.id)])
                }
                _ => 0.0,
            };
            all.push(Cluster {
                index: start + at,
                advance: found.advance,
                kerning,
                pieces: first..pieces.len() as u32,
                kind: if byte == b' ' { Kind::Space } else { Kind::Ink },
                is_outline: matches!(found.id, GlyphId::Outline(_)),
                ..blank
            });
        }
        self.previous = previous.or(self.previous);
        all.len() - before
    }

    /// An ellipsis, which is not added. It is three full stops in a font that has none.
    pub fn ellipsis(mut self) -> Cluster {
        let mut cluster = self.begin(0, 0);
        let has_one = self.find('…').is_some();
        for character in if has_one { "…" } else { "..." }.chars() {
            self.put_character(&mut cluster, character);
        }
        Cluster { pieces: cluster.pieces.start..self.clusters.pieces.len() as u32, ..cluster }
    }

    #[inline]
    fn use_font(&mut self, font: &Font) {
        let fonts = &mut self.clusters.fonts;
        // A fallback's own fallbacks follow it, wherever it is.
        let first = fonts.iter().position(|known| known.is_same(font)).unwrap_or(fonts.len());
        if first == fonts.len() {
            fonts.extend(font.with_fallbacks().cloned());
        }
        self.chain = first as u32..(first + font.with_fallbacks().count()) as u32;
    }

    #[inline(always)]
    fn font(&self, index: u32) -> &Font {
        &self.clusters.fonts[index as usize]
    }

    #[inline(always)]
    fn find(&self, character: char) -> Option<(u32, Found)> {
        self.chain.clone().find_map(|font| Some((font, self.font(font).find(character)?)))
    }

    #[inline(always)]
    fn begin(&self, index: usize, level: u8) -> Cluster {
        let first = self.clusters.pieces.len() as u32;
        Cluster {
            index,
            x: 0.0,
            advance: 0.0,
            kerning: 0.0,
            pieces: first..first,
            span: self.spans.saturating_sub(1),
            color: self.color,
            font: self.chain.start,
            kind: Kind::Ink,
            level,
            may_start_line: false,
            is_joined: false,
            is_outline: false,
        }
    }

    #[inline(always)]
    fn finish(&mut self, mut cluster: Cluster) {
        cluster.pieces.end = self.clusters.pieces.len() as u32;
        self.clusters.all.push(cluster);
    }

    /// One that is taller than the letters goes down to the bottom of the line before it goes up.
    fn add_sprite(&mut self, mut cluster: Cluster, sprite: Sprite) {
        let sprite = sprite.origin(Anchor::TopLeft);
        let [width, height] =
            InkBox::of_sprite(&sprite, [0.0; 2]).end.map(|it| it.round().max(0.0));
        let font = self.font(cluster.font);
        let (ascent, line) = (f32::from(font.baseline()), f32::from(font.line_height()));
        let sunk = (height - ascent).min(line - ascent).max(0.0);
        let picture = Picture::Inline(self.clusters.sprites.len() as u32);
        self.clusters.sprites.push(sprite);
        self.clusters.pieces.push(Piece {
            picture,
            font: cluster.font,
            offset: [0.0, sunk - height],
        });
        (cluster.advance, self.previous) = (width + 1.0, None);
        self.finish(cluster);
    }

    fn put_grapheme(&mut self, cluster: &mut Cluster, grapheme: &str) {
        let mut characters = grapheme.chars();
        match (characters.next_back(), characters.next()) {
            (Some('\n' | '\x0b' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}'), _) => {
                (cluster.kind, self.previous) = (Kind::LineEnd, None);
            }
            (Some(SOFT_HYPHEN), None) => {
                let previous = self.previous;
                self.put_character(cluster, '-');
                (cluster.kind, cluster.kerning, self.previous) = (Kind::SoftHyphen, 0.0, previous);
            }
            (Some(only), None) if !is_invisible(only) => self.put_character(cluster, only),
            _ => self.put_several(cluster, grapheme),
        }
    }

    fn put_character(&mut self, cluster: &mut Cluster, character: char) {
        let character = if cluster.is_right_to_left() { mirrored(character) } else { character };
        self.put_base(cluster, character, self.find(character));
    }

    #[inline]
    fn put_base(&mut self, cluster: &mut Cluster, character: char, found: Option<(u32, Found)>) {
        if matches!(character, ' ' | '\u{3000}') {
            cluster.kind = Kind::Space;
        }
        let id = found.map(|(_, found)| found.id);
        match found {
            Some((font, found)) => {
                (cluster.font, cluster.is_outline) =
                    (font, matches!(found.id, GlyphId::Outline(_)));
                self.put_glyph(font, found, [cluster.advance, 0.0]);
                cluster.advance += found.advance;
            }
            None => cluster.advance += self.put_missing(character, cluster.advance),
        }
        if let Some((before, its_id, font)) = self.previous.replace((character, id, cluster.font))
            && font == cluster.font
            && !cluster.is_right_to_left()
        {
            cluster.kerning = self.font(font).kerning((before, character), [its_id, id]);
        }
    }

    #[inline(always)]
    fn put_glyph(&mut self, font: u32, found: Found, offset: [f32; 2]) {
        if !found.is_blank {
            self.clusters.pieces.push(Piece { picture: Picture::Glyph(found.id), font, offset });
        }
    }

    /// Gives the advance.
    #[cold]
    fn put_missing(&mut self, character: char, pen: f32) -> f32 {
        let font = self.chain.start;
        let of_box = missing_box(self.font(font)).end[0] + 1.0;
        let space = self.find(' ').map_or(of_box, |(_, space)| space.advance);
        match character {
            '\t' => 4.0 * space,
            '\u{3000}' => 2.0 * space,
            _ if character.is_whitespace() => space,
            _ => {
                self.clusters.pieces.push(Piece {
                    picture: Picture::Missing,
                    font,
                    offset: [pen, 0.0],
                });
                of_box
            }
        }
    }

    /// A base with marks or joiners, from the first font that has it all. A mark that no font has
    /// is left off.
    fn put_several(&mut self, cluster: &mut Cluster, grapheme: &str) {
        let in_font = |font: u32| {
            let (base, rest) = composed(grapheme, self.font(font))?;
            Some((base, Some((font, self.font(font).find(base)?)), rest))
        };
        let mut candidates = self.chain.clone().filter_map(in_font);
        let whole = candidates.clone().find(|(_, found, rest)| {
            found.is_some_and(|(font, _)| rest.clone().all(|mark| self.font(font).has(mark)))
        });
        let Some((base, found @ Some((font, glyph)), rest)) = whole.or_else(|| candidates.next())
        else {
            return match grapheme.chars().find(|character| !is_invisible(*character)) {
                Some(base) => self.put_base(cluster, base, None),
                None => cluster.kind = Kind::Invisible,
            };
        };
        self.put_base(cluster, base, found);
        let mut stack = self.font(font).ink(glyph.id).map(|ink| Stack::new(ink, self.font(font)));
        for mark in rest {
            let own = self.font(font).find(mark).map(|found| (font, found));
            let Some((font, found)) = own.or_else(|| self.find(mark)) else { continue };
            cluster.is_outline &= own.is_some();
            let ink = self.font(font).ink(found.id);
            let stacked = stack.as_mut().zip(ink).and_then(|(stack, ink)| stack.place(mark, ink));
            // A mark with an advance was drawn to cover its base's cell, and one without to reach back.
            let follows = is_spacing(mark) || found.advance == 0.0;
            let pen = [if follows { cluster.advance } else { 0.0 }, 0.0];
            self.put_glyph(font, found, stacked.unwrap_or(pen));
            cluster.advance += if is_spacing(mark) { found.advance } else { 0.0 };
        }
    }
}

fn mirrored(character: char) -> char {
    let pair = MIRRORED.iter().find(|pair| pair.contains(&character));
    pair.map_or(character, |[left, right]| if character == *left { *right } else { *left })
}
