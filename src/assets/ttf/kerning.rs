//! Kerning pairs, from the GPOS table's `kern` feature or else the older `kern` table.

use std::collections::BTreeSet;

use skrifa::raw::TableProvider;
use skrifa::raw::tables::gpos::{PairPos, PositionSubtables};
use skrifa::raw::tables::kern::SubtableKind;
use skrifa::{FontRef, GlyphId, Tag};

const MAX_SUBTABLES: usize = 256;

pub(super) struct Kerning {
    /// The index of each kerning lookup, and how many of its subtables count.
    lookups: Vec<(u16, usize)>,
    has_old_table: bool,
}

impl Kerning {
    pub fn new(file: &FontRef<'_>) -> Self {
        let mut room = MAX_SUBTABLES;
        let counted = |index| {
            let count = subtables(file, index)?.take(room).count();
            room -= count;
            Some((index, count))
        };
        let indices = lookup_indices(file).unwrap_or_default().into_iter().take(MAX_SUBTABLES);
        Self { lookups: indices.filter_map(counted).collect(), has_old_table: file.kern().is_ok() }
    }

    pub fn exists(&self) -> bool {
        self.has_old_table || !self.lookups.is_empty()
    }

    /// In the font's units. Lookups add up; within one, the first match counts.
    pub fn between(&self, file: &FontRef<'_>, left: GlyphId, right: GlyphId) -> i32 {
        let new = self.lookups.iter().filter_map(|(index, count)| {
            let mut covering =
                subtables(file, *index)?.take(*count).filter(|it| coverage(it, left).is_some());
            covering.find_map(|table| adjust(&table, left, right))
        });
        let old = file.kern().ok().filter(|_| self.lookups.is_empty());
        let old = old.iter().flat_map(|table| table.subtables().take(MAX_SUBTABLES)).flatten();
        let old = old.filter(|it| it.is_horizontal() && !it.is_cross_stream());
        let old = old.filter_map(|table| match table.kind().ok()? {
            SubtableKind::Format0(pairs) => pairs.kerning(left, right),
            _ => None,
        });
        new.chain(old).sum()
    }
}

fn lookup_indices(file: &FontRef<'_>) -> Option<BTreeSet<u16>> {
    let features = file.gpos().ok()?.feature_list().ok()?;
    let kern = features.feature_records().iter().filter(|it| it.feature_tag() == Tag::new(b"kern"));
    let kern = kern.take(MAX_SUBTABLES).filter_map(|it| it.feature(features.offset_data()).ok());
    Some(kern.flat_map(|it| it.lookup_list_indices()).map(|it| it.get()).collect())
}

fn subtables<'a>(
    file: &FontRef<'a>,
    lookup: u16,
) -> Option<impl Iterator<Item = PairPos<'a>> + use<'a>> {
    let lookup = file.gpos().ok()?.lookup_list().ok()?.lookups().get(lookup.into()).ok()?;
    let PositionSubtables::Pair(tables) = lookup.subtables().ok()? else { return None };
    Some((0..tables.len().min(MAX_SUBTABLES)).filter_map(move |index| tables.get(index).ok()))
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
