//! Drawing text.

use super::draw_list::DrawList;
use super::stamp::{Rasterised, Shape, Stamp, Stamps};
use super::state::State;
use crate::content::font::{GlyphId, Outlines, Smoothing};
use crate::content::store::AROUND;
use crate::content::{Color, Font, Glyph, Sprite};
use crate::draw::text::{Picture, Piece, missing_box};
use crate::draw::world::round_half_up;
use crate::draw::{Text, TextLayout, WorldPoint, WorldRect};

/// One grapheme that is about to be drawn, for a hook to move or colour.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GlyphLook {
    /// How many graphemes come before it.
    pub number: usize,
    /// Its first byte in the text.
    pub index: usize,
    /// The number of its span.
    pub span: usize,
    /// How far it is moved, with its marks and its shadow or outline.
    pub offset: WorldPoint,
    /// Its colour.
    pub color: Color,
    /// The colour of its shadow or outline.
    pub backing: Color,
}

impl DrawList {
    /// Draws text with the top of its first line at `position`.
    #[track_caller]
    pub fn text<'a>(&mut self, text: impl Into<Text<'a>>, position: impl Into<WorldPoint>) {
        self.text_with(text, position, |_| {});
    }

    /// Like [`text`](Self::text), after `look` has moved or coloured each grapheme.
    #[track_caller]
    pub fn text_with<'a>(
        &mut self,
        text: impl Into<Text<'a>>,
        position: impl Into<WorldPoint>,
        look: impl FnMut(&mut GlyphLook),
    ) {
        let text = text.into();
        self.for_caller(|draw| {
            text.with_layout(|layout| draw.text_layout_with(layout, position, look))
        });
    }

    /// Draws text that was laid out before, with the top of its first line at `position`.
    #[track_caller]
    pub fn text_layout(&mut self, layout: &TextLayout, position: impl Into<WorldPoint>) {
        self.text_layout_with(layout, position, |_| {});
    }

    /// Like [`text_layout`](Self::text_layout), after `look` has moved or coloured each grapheme.
    #[track_caller]
    pub fn text_layout_with(
        &mut self,
        layout: &TextLayout,
        position: impl Into<WorldPoint>,
        look: impl FnMut(&mut GlyphLook),
    ) {
        let position = self.snap_to_grid(position.into());
        let mut stamps = std::mem::take(&mut self.stamps);
        self.for_caller(|draw| {
            draw.find_stamps(layout, position, look, &mut stamps);
            draw.stamp_all(layout, &stamps);
        });
        stamps.all.clear();
        stamps.rasterised.clear();
        self.stamps = stamps;
    }

    #[inline]
    fn find_stamps(
        &mut self,
        layout: &TextLayout,
        position: WorldPoint,
        mut hook: impl FnMut(&mut GlyphLook),
        stamps: &mut Stamps,
    ) {
        let (clusters, mut number, mut sight) = (&layout.clusters, 0, None);
        let is_single = layout.backing.offsets.is_empty() && self.state.palette[1] == 0;
        for line in layout.lines() {
            for cluster in layout.clusters_of(line) {
                // A soft hyphen comes with the letter before it.
                if number + usize::from(cluster.is_counted()) > layout.revealed {
                    return;
                }
                if !cluster.is_counted() && cluster.pieces.is_empty() {
                    continue;
                }
                let mut look = GlyphLook {
                    number,
                    index: cluster.index,
                    span: cluster.span as usize,
                    offset: WorldPoint::default(),
                    color: cluster.color,
                    backing: layout.backing.color,
                };
                hook(&mut look);
                number += usize::from(cluster.is_counted());
                let origin = position + look.offset + (cluster.x, line.baseline);
                for &Piece { picture, font, offset } in clusters.pieces_of(cluster) {
                    let (at, color, backing) = (origin + offset, look.color, look.backing);
                    let (shape, at) = match picture {
                        // Most text needs no second pass.
                        Picture::Glyph(GlyphId::Stored(index))
                            if is_single && stamps.all.is_empty() =>
                        {
                            self.stored_glyph(&clusters.fonts[font as usize], index, at, color);
                            continue;
                        }
                        Picture::Glyph(GlyphId::Stored(index)) => (Shape::Stored(index), at),
                        Picture::Inline(index) => (Shape::Inline(index), at),
                        Picture::Missing => (Shape::Box, at),
                        Picture::Glyph(GlyphId::Outline(id)) => {
                            let sight = sight.get_or_insert_with(|| self.visible());
                            let outlines = clusters.fonts[font as usize].outlines();
                            let found = outlines
                                .and_then(|it| self.rasterise(it, (font, id), at, sight, stamps));
                            let Some(found) = found else { continue };
                            found
                        }
                    };
                    stamps.all.push(Stamp { at, shape, font, color, backing });
                }
            }
        }
    }

    #[inline(always)]
    fn stored_glyph(&mut self, font: &Font, index: u32, pen: WorldPoint, tint: Color) {
        if let Some((sprite, at)) = placed(font, index, pen) {
            self.sprite(sprite.tint(tint), at);
        }
    }

    /// An outline glyph and its corner, unless it is out of sight.
    fn rasterise(
        &mut self,
        outlines: &Outlines,
        key @ (_, id): (u32, u32),
        mut pen: WorldPoint,
        sight: &WorldRect,
        stamps: &mut Stamps,
    ) -> Option<(Shape, WorldPoint)> {
        self.note(outlines.handle);
        let (reach, away) = (outlines.reach + self.state.margin() + 2.0, pen - sight.center());
        if !(away.x.abs() < sight.width / 2.0 + reach && away.y.abs() < sight.height / 2.0 + reach)
        {
            return None;
        }
        let Stamps { rasterised, guesses, .. } = stamps;
        let [across, down] = self.state.transform.scale;
        guesses.resize(256, 0);
        let guess = &mut guesses[id as usize % 256];
        if rasterised.get(*guess as usize).is_none_or(|known| known.key != key) {
            let (sprite, corner) =
                outlines.sprite(id, across.max(down), &mut self.recording.glyph_pages)?;
            *guess = rasterised.len() as u32;
            rasterised.push(Rasterised { key, sprite, corner });
        }
        if outlines.smoothing == Smoothing::Adaptive {
            pen =
                (round_half_up(pen.x * across) / across, round_half_up(pen.y * down) / down).into();
        }
        Some((Shape::Rasterised(*guess), pen + rasterised[*guess as usize].corner))
    }

    fn stamp_all(&mut self, layout: &TextLayout, stamps: &Stamps) {
        let is_outlined = layout.backing.offsets == AROUND && self.outline_at_once(layout, stamps);
        for offset in layout.backing.offsets.iter().filter(|_| !is_outlined) {
            for run in stamps.all.chunk_by(|a, b| a.backing == b.backing) {
                self.stamp(layout, stamps, run, run[0].backing, Some((*offset).into()));
            }
        }
        for run in stamps.all.chunk_by(|a, b| a.color == b.color) {
            self.stamp(layout, stamps, run, run[0].color, None);
        }
    }

    /// Says whether the outline could be drawn without its copies.
    fn outline_at_once(&mut self, layout: &TextLayout, stamps: &Stamps) -> bool {
        let Some(&Stamp { backing, .. }) = stamps.all.first() else { return true };
        let glyphs = stamps.all.iter().filter_map(|&Stamp { at, shape, font, .. }| match shape {
            Shape::Stored(index) => placed(&layout.clusters.fonts[font as usize], index, at),
            Shape::Rasterised(index) => Some((&stamps.rasterised[index as usize].sprite, at)),
            Shape::Inline(_) | Shape::Box => None,
        });
        stamps.all.iter().all(|it| it.backing == backing && !matches!(it.shape, Shape::Box))
            && self.outline_glyphs(glyphs, backing)
    }

    /// Draws a run of one colour, or with an offset its backing.
    fn stamp(
        &mut self,
        layout: &TextLayout,
        stamps: &Stamps,
        run: &[Stamp],
        color: Color,
        offset: Option<WorldPoint>,
    ) {
        let (swapped, palette, clusters) =
            (self.swapped(color), self.state.palette, &layout.clusters);
        self.ink(color, |draw, tint| {
            for stamp in run {
                let (font, at) =
                    (&clusters.fonts[stamp.font as usize], stamp.at + offset.unwrap_or_default());
                match stamp.shape {
                    Shape::Stored(index) => draw.stored_glyph(font, index, at, tint),
                    Shape::Rasterised(index) => {
                        draw.sprite(stamps.rasterised[index as usize].sprite.tint(tint), at)
                    }
                    Shape::Box => {
                        let ink = missing_box(font);
                        draw.rect_outline(
                            (at.x, at.y + f64::from(ink.start[1]), ink.end[0], ink.height()),
                            swapped,
                        )
                    }
                    Shape::Inline(_) if offset.is_some() => {}
                    Shape::Inline(index) => {
                        let sprite = clusters.sprites[index as usize];
                        let tint = sprite.straight_tint().multiplied(color);
                        let state = State { palette, ..draw.state };
                        draw.scope(state, |draw| draw.sprite(sprite.tint(tint).alpha(tint.a), at));
                    }
                }
            }
        });
    }
}

/// A stored glyph's picture, if it has one, and where that goes.
#[inline(always)]
fn placed(font: &Font, index: u32, pen: WorldPoint) -> Option<(&Sprite, WorldPoint)> {
    let Glyph { sprite, offset: [x, y], .. } = font.stored(index);
    Some((sprite.as_ref()?, pen + (*x, i32::from(*y) - i32::from(font.baseline()))))
}
