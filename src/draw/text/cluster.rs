//! What laid out text is made of: a cluster for each grapheme, and the pieces that draw it.

use std::ops::Range;

use crate::content::font::{GlyphId, InkBox};
use crate::content::{Color, Font, Sprite};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Ink,
    /// It takes no room where a line is broken.
    Space,
    LineEnd,
    /// It is a hyphen where a line is broken, and nothing elsewhere.
    SoftHyphen,
    /// It takes no room, and is not counted.
    Invisible,
}

#[derive(Clone, Debug)]
pub(crate) struct Cluster {
    /// Its first byte in the text.
    pub index: usize,
    /// Its left edge, from the drawing position.
    pub x: f64,
    pub advance: f32,
    /// What it is moved right by, unless it starts a line.
    pub kerning: f32,
    pub pieces: Range<u32>,
    pub span: u32,
    pub color: Color,
    pub font: u32,
    pub kind: Kind,
    /// Its bidirectional level, which is odd from right to left.
    pub level: u8,
    pub may_start_line: bool,
    /// Whether it is a later part of a ligature.
    pub is_joined: bool,
    /// Whether its font's outlines can shape it.
    pub is_outline: bool,
}

impl Cluster {
    #[inline]
    pub fn is_counted(&self) -> bool {
        !matches!(self.kind, Kind::SoftHyphen | Kind::Invisible)
    }

    pub fn is_right_to_left(&self) -> bool {
        self.level & 1 == 1
    }

    pub fn hide(&mut self) {
        (self.advance, self.kerning, self.pieces) = (0.0, 0.0, 0..0);
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Picture {
    Glyph(GlyphId),
    /// The sprite of this index.
    Inline(u32),
    Missing,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    pub picture: Picture,
    pub font: u32,
    /// Its pen, from the cluster's left edge on the baseline.
    pub offset: [f32; 2],
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Clusters {
    /// In the text's order.
    pub all: Vec<Cluster>,
    pub pieces: Vec<Piece>,
    /// Each font that the text names is followed by its fallbacks. The text's own is the first.
    pub fonts: Vec<Font>,
    pub sprites: Vec<Sprite>,
    /// The index after the last cluster.
    pub end: usize,
}

impl Clusters {
    pub fn clear(&mut self) {
        self.all.clear();
        self.pieces.clear();
        self.fonts.clear();
        self.sprites.clear();
    }

    #[inline]
    pub fn pieces_of(&self, cluster: &Cluster) -> &[Piece] {
        &self.pieces[cluster.pieces.start as usize..cluster.pieces.end as usize]
    }

    /// Where the cluster of this number starts in the text, or else where the text ends.
    #[inline]
    pub fn index_of(&self, number: usize) -> usize {
        self.all.get(number).map_or(self.end, |cluster| cluster.index)
    }

    /// A copy of some clusters, with only the pieces and sprites that they need.
    pub fn part(&self, range: Range<usize>) -> Self {
        let mut part =
            Self { fonts: self.fonts.clone(), end: self.index_of(range.end), ..Self::default() };
        for cluster in &self.all[range] {
            let start = part.pieces.len() as u32;
            for mut piece in self.pieces_of(cluster).iter().copied() {
                if let Picture::Inline(index) = &mut piece.picture {
                    part.sprites.push(self.sprites[*index as usize]);
                    *index = part.sprites.len() as u32 - 1;
                }
                part.pieces.push(piece);
            }
            part.all.push(Cluster { pieces: start..part.pieces.len() as u32, ..cluster.clone() });
        }
        part
    }

    pub fn ink(&self, piece: &Piece) -> Option<InkBox> {
        let font = &self.fonts[piece.font as usize];
        let ink = match piece.picture {
            Picture::Glyph(id) => font.ink(id)?,
            Picture::Inline(index) => InkBox::of_sprite(&self.sprites[index as usize], [0.0; 2]),
            Picture::Missing => missing_box(font),
        };
        Some(ink.moved(piece.offset))
    }
}

/// The box that stands for a missing character.
pub(crate) fn missing_box(font: &Font) -> InkBox {
    let line = u32::from(font.line_height());
    let [width, top, height] = [(line * 5 / 12).max(3), line / 4, (line * 7 / 12).max(3)];
    let top = top as f32 - f32::from(font.baseline());
    InkBox { start: [0.0, top], end: [width as f32, top + height as f32] }
}
