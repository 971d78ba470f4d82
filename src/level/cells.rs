//! The tiles in the cells of one layer.

use std::sync::Arc;

use foldhash::HashMap;
use slab::Slab;

use super::art::Placed;
use super::cell::MapCell;
use super::chunks::{Chunks, chunk_of, visit_near};
use super::grid::{CellRect, Grid, Projection};
use crate::Error;
use crate::content::{Animation, Orientation};
use crate::draw::WorldRect;
use crate::layout::Point;

/// A tile, laid in one way. Cells name it by its number, which is never 0.
#[derive(Clone)]
pub(crate) struct Kind {
    pub cell: MapCell,
    pub stamp: Result<Animation<Placed>, Error>,
    /// Whether it covers exactly its own cell of an orthogonal grid.
    pub fits: bool,
    pub uses: usize,
}

type KindKey = (usize, u32, Orientation, i16, [i16; 2], u8);

fn key_of(MapCell { tile, orientation, rotation, offset, alpha }: &MapCell) -> KindKey {
    (Arc::as_ptr(&tile.art.0).addr(), tile.id, *orientation, *rotation, *offset, *alpha)
}

#[derive(Clone, Copy)]
struct Stacked {
    cell: [i32; 2],
    kind: u32,
    order: u32,
}

/// A cell's place in the order of drawing, the cell, and its kind.
pub(super) type InSight = ([i64; 2], [i32; 2], u32);

#[derive(Clone)]
pub(crate) struct Cells {
    pub grid: Grid,
    /// Whether columns and rows are drawn from the far end.
    pub backward: [bool; 2],
    /// Whether the file gives the layer a tint.
    pub is_tinted: bool,
    /// One tile for each cell. They are drawn in the grid's order.
    pub base: Chunks,
    /// By chunk, the tiles that are drawn after those, in the order in which they came.
    stacked: HashMap<[i32; 2], Vec<Stacked>>,
    stacked_count: u32,
    kinds: Slab<Kind>,
    kinds_by_key: HashMap<KindKey, Vec<u32>>,
    /// How many pixels a tile may reach beyond its cell. While it is 0, no order matters in `base`.
    pub reach: f64,
}

impl Cells {
    pub fn new(grid: Grid) -> Self {
        let (base, stacked, kinds, kinds_by_key) = Default::default();
        Self {
            grid,
            backward: [false; 2],
            is_tinted: false,
            base,
            stacked,
            stacked_count: 0,
            kinds,
            kinds_by_key,
            reach: 0.0,
        }
    }

    #[inline]
    pub fn kind(&self, number: u32) -> &Kind {
        &self.kinds[number as usize - 1]
    }

    pub fn kinds(&self) -> impl Iterator<Item = (u32, &Kind)> {
        self.kinds.iter().map(|(index, kind)| (index as u32 + 1, kind))
    }

    pub fn number_of(&mut self, cell: MapCell) -> u32 {
        let similar = self.kinds_by_key.entry(key_of(&cell)).or_default();
        if let Some(known) = similar.iter().find(|it| self.kinds[**it as usize - 1].cell == cell) {
            return *known;
        }
        let sides = self.grid.sides();
        let (stamp, mut fits) = (cell.stamp(sides, self.is_tinted), true);
        for (sprite, at) in stamp.iter().flat_map(Animation::frames) {
            let is_plain = sprite.scale == [1.0; 2] && sprite.angle == 0.0 && at == (0, 0).into();
            let is_square = cell.orientation.swap(sides) == sides;
            if !(is_plain
                && is_square
                && sprite.size() == self.grid.cell
                && self.grid.projection == Projection::Orthogonal)
            {
                let size: f64 = (0..2).map(|i| f64::from(sprite.shown[i]) * sprite.scale[i]).sum();
                (fits, self.reach) = (false, self.reach.max(at.x.abs().max(at.y.abs()) + size));
            }
        }
        let number = self.kinds.insert(Kind { cell, stamp, fits, uses: 0 }) as u32 + 1;
        similar.push(number);
        number
    }

    /// The tiles in a cell, from the bottom up.
    pub fn stack(&self, cell: [i32; 2]) -> impl Iterator<Item = &MapCell> {
        let stacked = self
            .stacked
            .get(&chunk_of(cell))
            .into_iter()
            .flatten()
            .filter(move |it| it.cell == cell);
        let base = Some(self.base.get(cell)).filter(|kind| *kind != 0);
        base.into_iter().chain(stacked.map(|it| it.kind)).map(|kind| &self.kind(kind).cell)
    }

    /// Replaces all that is in a cell.
    pub fn set(&mut self, cell: [i32; 2], content: Option<MapCell>) {
        let kind = content.map_or(0, |content| self.number_of(content));
        count(&mut self.kinds, kind, 1);
        let stacked = self.stacked.get_mut(&chunk_of(cell)).into_iter();
        let gone = Vec::from_iter(stacked.flat_map(|all| all.extract_if(.., |it| it.cell == cell)));
        for old in gone.iter().map(|it| it.kind).chain([self.base.set(cell, kind)]) {
            // A game that keeps changing a tile's alpha or properties must not pile up kinds.
            if count(&mut self.kinds, old, -1) == Some(0) {
                let key = key_of(&self.kinds.remove(old as usize - 1).cell);
                let mut similar = self.kinds_by_key.remove(&key).unwrap_or_default();
                similar.retain(|number| *number != old);
                self.kinds_by_key.extend((!similar.is_empty()).then_some((key, similar)));
            }
        }
    }

    /// Sets the cells of `rect`, row by row, and leaves those whose kind is 0.
    pub fn paste(&mut self, rect: CellRect, kinds: &[u32]) {
        self.base.paste(rect, kinds, |old, new| {
            count(&mut self.kinds, old, -1);
            count(&mut self.kinds, new, 1);
        });
    }

    /// Puts a tile over all that came before it.
    pub fn push(&mut self, cell: [i32; 2], kind: u32) {
        count(&mut self.kinds, kind, 1);
        if self.reach == 0.0
            && self.kind(kind).cell.alpha == 255
            && self.stack(cell).next().is_none()
        {
            self.base.set(cell, kind);
        } else {
            self.stacked.entry(chunk_of(cell)).or_default().push(Stacked {
                cell,
                kind,
                order: self.stacked_count,
            });
            self.stacked_count += 1;
        }
    }

    /// Lists the tiles near `seen` in the order of drawing: all, or only the stacked ones.
    pub(super) fn list(&self, seen: WorldRect, with_base: bool, list: &mut Vec<InSight>) {
        let rect = self.grid.cells_near(seen);
        // Half of the cells around an isometric view are outside it.
        let is_seen = |cell| {
            self.grid.projection != Projection::Isometric || seen.contains(self.grid.corner(cell))
        };
        if with_base {
            self.base.visit(rect, |cell, kind| {
                list.extend(
                    is_seen(cell).then(|| (self.grid.order(cell, self.backward), cell, kind)),
                )
            });
        }
        let first_to_sort = if self.reach == 0.0 { list.len() } else { 0 };
        visit_near(&self.stacked, rect, |_, stacked| {
            let seen =
                stacked.iter().filter(|it| rect.contains(Point::new(it.cell[0], it.cell[1])));
            list.extend(seen.map(|it| ([i64::MAX, it.order.into()], it.cell, it.kind)));
        });
        list[first_to_sort..].sort_unstable_by_key(|it| it.0);
    }
}

/// Changes how many cells have a kind, and gives the result.
#[inline]
fn count(kinds: &mut Slab<Kind>, number: u32, change: isize) -> Option<usize> {
    let kind = &mut kinds[number.checked_sub(1)? as usize];
    kind.uses = kind.uses.wrapping_add_signed(change);
    Some(kind.uses)
}
