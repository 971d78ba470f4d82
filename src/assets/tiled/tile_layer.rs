//! Makes a tile layer's picture: tile maps where every tile fills its cell, and otherwise sprites.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use tiled::{RenderOrder, TileRenderSize, Tileset};

use super::art::sides;
use super::build::Builder;
use super::convert;
use crate::assets::loading::Fault;
use crate::content::{Tile, TileMap};
use crate::level::cells::{self, CellRect, Patch};
use crate::level::layer::Picture;

impl<'a> Builder<'a, '_> {
    /// The index of a cell's tileset, which may be out of range, and the tile's id in it.
    fn locate(firsts: &[u32], cell: u32) -> (usize, u32) {
        let number = cells::number(cell);
        let index = firsts.partition_point(|first| *first <= number).wrapping_sub(1);
        (index, number - firsts.get(index).unwrap_or(&0))
    }

    fn tile_of(&self, cell: u32) -> Result<(&'a Tileset, u32), Fault> {
        let (index, id) = Self::locate(&self.firsts, cell);
        let set = self.map.tilesets().get(index);
        Ok((set.ok_or_else(|| Fault::invalid(format!("no tileset has tile {id}")))?, id))
    }

    pub fn tile_layer(&mut self, patches: &[Patch]) -> Result<Picture, Fault> {
        let usages: Vec<_> =
            patches.iter().map(|patch| Usage::by_tileset(patch, &self.firsts)).collect();
        let (grid, mut stamps) = (sides(self.grid), HashMap::new());
        let (mut reach, mut all_fit) = (0.0, true);
        for usage in usages.iter().flat_map(BTreeMap::values) {
            self.filled = Some(self.filled.unwrap_or(usage.rect).span(usage.rect));
            for &cell in &usage.cells {
                if stamps.contains_key(&cell) {
                    continue;
                }
                let (set, id) = self.tile_of(cell)?;
                self.tiles.entry(cells::number(cell)).or_insert_with(|| convert::tile(set, id));
                let own = sides(self.art.tile(set, id)?.size());
                let [width, height] =
                    if set.tile_render_size == TileRenderSize::Grid { grid } else { own };
                let (place, turn) =
                    ((0, grid[1] - height, width, height), cells::orientation(cell));
                let stamp = self.art.stamp((set, id), place.into(), turn, 0.0)?;
                // A collection is packed into a sheet, if all of it would fit on an atlas page.
                let side = set.tiles().len().isqrt() as u64 + 1;
                all_fit &= own == grid;
                all_fit &=
                    set.image.is_some() || side * u64::from(self.grid.longest_side()) <= 2048;
                for (sprite, corner) in stamp.frames() {
                    let fills = sprite.size() == self.grid && sprite.scale == [1.0; 2];
                    all_fit &= fills && turn.swap(grid) == grid && corner == (0, 0).into();
                    let pixels = corner.x.abs().max(corner.y.abs()) + width.max(height);
                    reach = (pixels / grid[0].min(grid[1])).max(reach);
                }
                stamps.insert(cell, stamp);
            }
        }
        if !all_fit {
            let order = self.map.render_order;
            let leftward = matches!(order, RenderOrder::LeftDown | RenderOrder::LeftUp);
            let upward = matches!(order, RenderOrder::RightUp | RenderOrder::LeftUp);
            return Ok(Picture::Cells { stamps, reach, backward: [leftward, upward] });
        }
        let mut maps = Vec::new();
        for (patch, usages) in patches.iter().zip(usages) {
            for (index, usage) in usages {
                let corner = [0, 1].map(|i| usage.rect.start()[i] as f64 * grid[i]);
                maps.push((self.tile_map(patch, index, &usage)?, corner.into()));
            }
        }
        Ok(Picture::Maps(maps))
    }

    /// The cells of `patch` that show the tileset `index`.
    fn tile_map(&mut self, patch: &Patch, index: usize, usage: &Usage) -> Result<TileMap, Fault> {
        let (set, rect) = (&self.map.tilesets()[index], usage.rect);
        let (mut animations, mut shown) = (BTreeMap::new(), BTreeSet::new());
        for (_, id) in usage.cells.iter().map(|cell| Self::locate(&self.firsts, *cell)) {
            let frames = self.art.frames(set, id)?;
            shown.extend(frames.iter().map(|frame| frame.0).chain([id]));
            if frames.iter().any(|frame| frame.0 != id) {
                animations.insert(id, frames);
            }
        }
        let shown = Vec::from_iter(shown);
        let sheet = match self.art.sheet(set)? {
            Some(sheet) => sheet,
            None => self.art.pack(set, &shown, self.grid)?,
        };
        let in_sheet = |id: u32| match set.image {
            Some(_) => id,
            None => shown.partition_point(|other| *other < id) as u32,
        };
        let map = self.art.loading.store.add_tile_map(&sheet, rect.size(), |x, y| {
            let cell = patch.at([rect.x + x as i32, rect.y + y as i32]);
            let (tileset, id) = Self::locate(&self.firsts, cell);
            let ours = tileset == index && cells::number(cell) != 0;
            ours.then(|| Tile { index: in_sheet(id), orientation: cells::orientation(cell) })
        })?;
        self.art.loading.hold(map);
        for (id, frames) in animations {
            let frames = frames.into_iter().map(|(id, seconds)| (in_sheet(id), seconds));
            self.art.loading.store.animate_tile(map, in_sheet(id), frames)?;
        }
        Ok(map)
    }
}

/// Where one tileset is used in a patch, and the different cells that show it.
struct Usage {
    rect: CellRect,
    cells: BTreeSet<u32>,
}

impl Usage {
    fn by_tileset(patch: &Patch, firsts: &[u32]) -> BTreeMap<usize, Self> {
        let mut usages = BTreeMap::new();
        // Spares most cells the search of the set.
        let mut recent = vec![0; 1021];
        for ([x, y], cell) in patch.filled() {
            let rect = CellRect::new(x, y, 1, 1);
            let usage = usages.entry(Builder::locate(firsts, cell).0);
            let usage = usage.or_insert_with(|| Self { rect, cells: BTreeSet::new() });
            usage.rect = usage.rect.span(rect);
            if std::mem::replace(&mut recent[cell as usize % 1021], cell) != cell {
                usage.cells.insert(cell);
            }
        }
        usages
    }
}
