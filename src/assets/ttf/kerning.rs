//! Kerning pairs, from the GPOS table's `kern` feature or else the older `kern` table.

use std::collections::{BTreeMap, BTreeSet};

use skrifa::raw::TableProvider;
use skrifa::raw::tables::gpos::{PairPos, PositionSubtables};
use skrifa::raw::tables::kern::SubtableKind;
use skrifa::{FontRef, GlyphId, Tag};

use crate::content::Font;

/// Pairs grow as the square, so only this many of the first characters are kerned.
const KERNED: usize = 512;
const MAX_SUBTABLES: usize = 256;

pub(super) fn apply(
    face: &FontRef<'_>,
    glyphs: &BTreeMap<GlyphId, Vec<char>>,
    pixels_per_unit: f32,
    font: &mut Font,
) {
    let pairs = glyphs.iter().flat_map(|(id, all)| all.iter().map(|character| (*character, *id)));
    let mut characters: Vec<_> = pairs.collect();
    characters.sort_unstable();
    characters.truncate(KERNED);
    let lookups = pair_lookups(face).unwrap_or_default();
    let old = face.kern().ok().filter(|_| lookups.is_empty());
    let old = old.iter().flat_map(|table| table.subtables().take(MAX_SUBTABLES)).flatten();
    let old = old.filter(|it| it.is_horizontal() && !it.is_cross_stream());
    let old: Vec<_> = old.filter_map(|it| it.kind().ok()).collect();
    for &(first, left) in &characters {
        let covering = |table: &&PairPos<'_>| coverage(table, left).is_some();
        let lookups: Vec<Vec<_>> =
            lookups.iter().map(|it| it.iter().filter(covering).collect()).collect();
        for &(second, right) in &characters {
            let new =
                lookups.iter().filter_map(|it| it.iter().find_map(|it| adjust(it, left, right)));
            let old = old.iter().filter_map(|table| match table {
                SubtableKind::Format0(pairs) => pairs.kerning(left, right),
                _ => None,
            });
            let pixels = (new.chain(old).sum::<i32>() as f32 * pixels_per_unit).round() as i16;
            if pixels != 0 {
                font.kern(first, second, pixels);
            }
        }
    }
}

/// The subtables of each kerning lookup. Lookups add up; within one, the first match counts.
fn pair_lookups<'a>(face: &FontRef<'a>) -> Option<Vec<Vec<PairPos<'a>>>> {
    let table = face.gpos().ok()?;
    let (features, lookups) = (table.feature_list().ok()?, table.lookup_list().ok()?.lookups());
    let kern = features.feature_records().iter().filter(|it| it.feature_tag() == Tag::new(b"kern"));
    let kern = kern.take(MAX_SUBTABLES).filter_map(|it| it.feature(features.offset_data()).ok());
    let indices: BTreeSet<u16> =
        kern.flat_map(|it| it.lookup_list_indices()).map(|it| it.get()).collect();
    let mut room = MAX_SUBTABLES;
    let subtables = |index: u16| match lookups.get(index.into()).ok()?.subtables().ok()? {
        PositionSubtables::Pair(tables) => {
            let tables: Vec<_> = tables.iter().take(room).flatten().collect();
            room -= tables.len();
            Some(tables)
        }
        _ => None,
    };
    Some(indices.into_iter().take(MAX_SUBTABLES).filter_map(subtables).collect())
}

fn coverage(table: &PairPos<'_>, glyph: GlyphId) -> Option<usize> {
    let coverage = match table {
        PairPos::Format1(pairs) => pairs.coverage(),
        PairPos::Format2(classes) => classes.coverage(),
        _ => return None,
    };
    coverage.ok()?.get(glyph).map(|index| index as usize)
}

fn adjust(table: &PairPos<'_>, left: GlyphId, right: GlyphId) -> Option<i32> {
    let advance = match table {
        PairPos::Format1(pairs) => {
            let set = pairs.pair_sets().get(coverage(table, left)?).ok()?;
            set.find_pair_value_record(right.try_into().ok()?)?.value_record1().x_advance()
        }
        PairPos::Format2(classes) => {
            let (first, second) = (classes.class_def1().ok()?, classes.class_def2().ok()?);
            let [first, second] = [first.get(left), second.get(right)].map(|class| class as u16);
            classes.value_record_refs(first, second)?[0].x_advance()
        }
        _ => return None,
    };
    Some(advance.unwrap_or(0).into())
}
