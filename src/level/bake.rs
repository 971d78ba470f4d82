//! Copies a layer's cells into tile maps, which draw them as one quad. The maps never change: where
//! a game has edited a cell, the layer draws sprites instead. So an edit needs no store, and a clone
//! of a level is independent of it.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use foldhash::HashMap;

use super::cells::Cells;
use super::chunks::{chunk_of, visit_near};
use super::grid::CellRect;
use crate::content::{Animation, Source, Sprite, Store, TileMap};
use crate::draw::WorldPoint;

/// Maps are not made if they would have this many times the cells that the layer has memory for.
const MOST_WASTE: u64 = 8;

#[derive(Clone, Default)]
pub(crate) struct Baked {
    /// One for each atlas page that the tiles are on, and its corner.
    pub maps: Vec<(TileMap, WorldPoint)>,
    edited_chunks: HashMap<[i32; 2], ()>,
    /// Set when a reload has freed the maps.
    is_outdated: Arc<AtomicBool>,
}

/// The cells whose tiles are on one atlas page.
struct Page {
    tile: Sprite,
    animations: Vec<Animation<Source>>,
    bounds: [[i32; 2]; 2],
    sources: Vec<Source>,
}

impl Page {
    fn rect(&self) -> CellRect {
        CellRect::between(self.bounds[0].map(i64::from), self.bounds[1].map(|at| i64::from(at) + 1))
    }
}

impl Baked {
    /// There is none if a tile does not fit its cell, the cells lie far apart, or the store has no room.
    pub fn new(cells: &Cells, store: &mut Store, is_outdated: &Arc<AtomicBool>) -> Option<Self> {
        let (mut pages, by_kind) = sort_into_pages(cells);
        let mut is_whole = true;
        cells.base.visit_all(|cell, kind| {
            let Some((page, _)) = by_kind[kind as usize] else { return is_whole = false };
            let [least, most] = &mut pages[page].bounds;
            (*least, *most) =
                ([0, 1].map(|i| least[i].min(cell[i])), [0, 1].map(|i| most[i].max(cell[i])));
        });
        let area = pages.iter().map(|page| page.rect().size().area()).fold(0, u64::saturating_add);
        if !is_whole || area > MOST_WASTE * cells.base.capacity() as u64 {
            return None;
        }
        pages
            .iter_mut()
            .for_each(|page| page.sources = vec![Source::NONE; page.rect().size().area() as usize]);
        cells.base.visit_all(|[x, y], kind| {
            if let Some((page, source)) = by_kind[kind as usize] {
                let Page { bounds: [[left, top], [right, _]], sources, .. } = &mut pages[page];
                sources
                    [(y - *top) as usize * (*right - *left + 1) as usize + (x - *left) as usize] =
                    source;
            }
        });
        let mut maps = Vec::new();
        for page in pages.into_iter().filter(|page| !page.sources.is_empty()) {
            let (size, corner) = (page.rect().size(), cells.grid.corner(page.bounds[0]));
            let Ok(map) = store.add_raw_map(page.tile, size, &page.sources, page.animations) else {
                maps.into_iter().for_each(|(map, _)| drop(store.free_tile_map(map)));
                return None;
            };
            maps.push((map, corner));
        }
        Some(Self { maps, is_outdated: is_outdated.clone(), ..Self::default() })
    }

    pub fn note_edit(&mut self, cell: [i32; 2]) {
        self.edited_chunks.insert(chunk_of(cell), ());
    }

    /// Whether the maps still show these cells as they are.
    pub fn holds_for(&self, rect: CellRect) -> bool {
        let mut is_edited = false;
        visit_near(&self.edited_chunks, rect, |_, ()| is_edited = true);
        !is_edited && !self.is_outdated.load(Ordering::Relaxed)
    }
}

/// Also gives, by a kind's number, its page and what its cells hold, if a map can show it.
fn sort_into_pages(cells: &Cells) -> (Vec<Page>, Vec<Option<(usize, Source)>>) {
    let (mut pages, mut by_texture, mut by_kind) = (Vec::new(), BTreeMap::new(), Vec::new());
    for (number, kind) in cells.kinds() {
        by_kind.resize(number as usize + 1, None);
        let (Ok(stamp), true, 255) = (&kind.stamp, kind.fits, kind.cell.alpha) else { continue };
        let (tile, _) = stamp.at(0.0);
        if stamp.frames().any(|(frame, _)| frame.handle.texture != tile.handle.texture) {
            continue;
        }
        let index = *by_texture.entry(tile.handle.texture).or_insert_with(|| {
            let bounds = [[i32::MAX; 2], [i32::MIN; 2]];
            pages.push(Page { tile, animations: Vec::new(), bounds, sources: Vec::new() });
            pages.len() - 1
        });
        let (mut source, animations) = (Source::texel(tile.source), &mut pages[index].animations);
        if stamp.frames().nth(1).is_some() {
            source = Source::extra(animations.len());
            animations.push(stamp.map(|(frame, _)| Source::texel(frame.source)));
        }
        by_kind[number as usize] = Some((index, source.oriented(tile.orientation)));
    }
    (pages, by_kind)
}
