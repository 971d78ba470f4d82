//! Directions, and the runs of text that an outline font shapes.

use std::ops::Range;

use harfrust::Script;
use unicode_bidi::{BidiClass, BidiInfo, Level, bidi_class};

use super::cluster::{Cluster, Clusters, Kind, Picture, Piece};
use crate::content::font::{GlyphId, Outlines, Run, Shaped};

/// Their letters are the same next to any other.
const SIMPLE_SCRIPTS: [Script; 9] = [
    Script::COMMON,
    Script::LATIN,
    Script::GREEK,
    Script::CYRILLIC,
    Script::HAN,
    Script::HIRAGANA,
    Script::KATAKANA,
    Script::HANGUL,
    Script::BOPOMOFO,
];

/// The level of each byte, or none if all of `text` runs from left to right.
pub(super) fn levels(text: &str) -> Vec<Level> {
    use BidiClass::{AL, R, RLE, RLI, RLO};
    let turns = |it: char| it >= '\u{590}' && matches!(bidi_class(it), R | AL | RLE | RLI | RLO);
    if text.is_ascii() || !text.chars().any(turns) {
        return Vec::new();
    }
    BidiInfo::new(text, None).levels
}

/// The numbers of a line's clusters from left to right, unless that is their order.
pub(super) fn visual_order(line: &[Cluster]) -> Option<Vec<usize>> {
    let levels = || Vec::from_iter(line.iter().map(|cluster| Level::from(cluster.level)));
    line.iter().any(Cluster::is_right_to_left).then(|| BidiInfo::reorder_visual(&levels()))
}

/// Replaces the glyphs of each run that needs shaping.
pub(super) fn shape(clusters: &mut Clusters, text: &str) {
    let needs_it = |outlines: &Outlines| outlines.face.has_ligatures() || !text.is_ascii();
    if !clusters.fonts.iter().any(|font| font.outlines().is_some_and(needs_it)) {
        return;
    }
    let (mut start, mut characters, mut glyphs) = (0, Vec::new(), Vec::new());
    while start < clusters.all.len() {
        let (range, script) = run_at(clusters, text, start);
        let first = clusters.all[start].clone();
        start = range.end;
        let font = clusters.fonts[first.font as usize].clone();
        let Some(outlines) = font.outlines().filter(|_| first.is_outline) else { continue };
        let string = |number| &text[clusters.index_of(number)..clusters.index_of(number + 1)];
        let (is_simple, is_right_to_left) =
            (SIMPLE_SCRIPTS.contains(&script), first.is_right_to_left());
        let has_marks = || range.clone().any(|number| string(number).chars().nth(1).is_some());
        if is_simple && !is_right_to_left && !outlines.face.has_ligatures() && !has_marks() {
            continue;
        }
        characters.clear();
        characters
            .extend(range.clone().flat_map(|at| string(at).chars().map(move |it| (it, at as u32))));
        outlines.face.shape(
            Run { characters: &characters, script, is_right_to_left, is_simple },
            &mut glyphs,
        );
        let mut groups = Vec::from_iter(glyphs.chunk_by(|a, b| a.grapheme == b.grapheme));
        if is_right_to_left {
            groups.reverse();
        }
        let ends = groups.iter().skip(1).map(|next| next[0].grapheme as usize).chain([range.end]);
        for (group, end) in groups.iter().zip(ends) {
            replace(clusters, group[0].grapheme as usize..end, group, outlines);
        }
    }
}

/// The clusters from `start` on that have one font, level and script.
fn run_at(clusters: &Clusters, text: &str, start: usize) -> (Range<usize>, Script) {
    let (first, mut script) = (&clusters.all[start], Script::COMMON);
    let length = clusters.all[start..].iter().position(|cluster| {
        let own =
            text[cluster.index..].chars().next().map(|it| harfrust::unicode::script(it.into()));
        let own =
            own.filter(|it| ![Script::COMMON, Script::INHERITED, Script::UNKNOWN].contains(it));
        let is_alike = (cluster.font, cluster.level, cluster.is_outline)
            == (first.font, first.level, first.is_outline);
        let continues = !cluster.is_counted()
            || is_alike && own.is_none_or(|own| script == Script::COMMON || own == script);
        script = own.filter(|_| continues).unwrap_or(script);
        !continues
    });
    (start..length.map_or(clusters.all.len(), |length| start + length), script)
}

/// Gives `glyphs` to the first cluster of `range`, and shares their advance among all.
fn replace(clusters: &mut Clusters, range: Range<usize>, glyphs: &[Shaped], outlines: &Outlines) {
    let Clusters { all, pieces, .. } = clusters;
    let members = all.get_mut(range).unwrap_or_default();
    let count = members.iter().filter(|cluster| cluster.is_counted()).count();
    let mut members = members.iter_mut().filter(|cluster| cluster.is_counted());
    let Some(first) = members.next() else { return };
    let (start, mut pen) = (pieces.len(), 0.0);
    for glyph in glyphs.iter().filter(|glyph| glyph.id != 0) {
        let Some(metrics) = outlines.metrics(glyph.id) else { continue };
        let picture = Picture::Glyph(GlyphId::Outline(glyph.id));
        let offset = [pen + glyph.offset[0], glyph.offset[1]];
        pieces.extend(metrics.ink.map(|_| Piece { picture, font: first.font, offset }));
        pen += glyph.adjustment.map_or(0.0, |adjustment| metrics.advance + adjustment);
    }
    let share = (pen / count as f32).floor();
    let others = share * (count - 1) as f32;
    if first.is_right_to_left() {
        pieces[start..].iter_mut().for_each(|piece| piece.offset[0] -= others);
    }
    (first.advance, first.kerning) = (pen - others, 0.0);
    first.pieces = start as u32..pieces.len() as u32;
    for cluster in members {
        cluster.hide();
        (cluster.advance, cluster.is_joined) = (share, cluster.kind == Kind::Ink);
    }
}
