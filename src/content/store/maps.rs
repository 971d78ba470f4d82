//! Adding, editing and freeing tile maps.

use std::collections::HashMap;

use super::map_data::MapData;
use super::origin::Origin;
use super::texture::TextureKind;
use super::{Content, Store};
use crate::Error;
use crate::content::{Animation, Color, Handle, Sheet, Source, Sprite, Tile, TileMap};
use crate::layout::{Region, Size};

impl Store {
    /// Makes a map of `cells` columns and rows, asking `tile` for each cell's `x`, `y`.
    #[track_caller]
    pub fn add_tile_map(
        &mut self,
        sheet: &Sheet,
        cells: impl Into<Size>,
        mut tile: impl FnMut(u32, u32) -> Option<Tile>,
    ) -> Result<TileMap, Error> {
        self.add_map(sheet, cells.into(), Vec::new(), |data, x, y| data.encode(tile(x, y)))
    }

    /// A map whose cells are given as the GPU reads them, so they can be anywhere on `tile`'s page.
    pub(crate) fn add_raw_map(
        &mut self,
        tile: Sprite,
        size: Size,
        cells: &[Source],
        animations: Vec<Animation<Source>>,
    ) -> Result<TileMap, Error> {
        let cell = |_: &MapData, x, y| Ok(cells[(y * size.width + x) as usize].0);
        self.add_map(&Sheet::new(tile, tile.size())?, size, animations, cell)
    }

    #[track_caller]
    fn add_map(
        &mut self,
        sheet: &Sheet,
        cells: Size,
        animations: Vec<Animation<Source>>,
        mut cell: impl FnMut(&MapData, u32, u32) -> Result<u32, Error>,
    ) -> Result<TileMap, Error> {
        Error::check_size("tile map", cells, self.max_side)?;
        self.check(sheet.sprite.handle)?;
        let data = MapData { sheet: *sheet, animations, animation_of_tile: HashMap::new() };
        let texture = self.add_texture(TextureKind::Cells, cells)?;
        let mut fault = None;
        self.write(texture as u32, Region::of_size(cells), |y, row| {
            for (x, word) in (0..).zip(row) {
                match cell(&data, x, y) {
                    Ok(cell) => *word = cell,
                    Err(error) => fault = Some(error),
                }
            }
        });
        if let Some(error) = fault {
            self.remove_texture(texture);
            return Err(error);
        }
        Ok(TileMap {
            handle: self.insert(
                texture,
                Content::Map(Box::new(data)),
                Origin::here("tile map", cells, None),
            ),
            tileset: sheet.sprite.handle,
            cells,
            tile: sheet.cell_size(),
            repeat: [false; 2],
            tint: Color::WHITE,
            seconds: 0.0,
        })
    }

    /// Changes one cell. The next frame uploads the edits, not the map.
    pub fn set_tile(
        &mut self,
        map: TileMap,
        x: u32,
        y: u32,
        tile: Option<Tile>,
    ) -> Result<(), Error> {
        let cell = self.map(map.handle)?.encode(tile)?;
        if x >= map.cells.width || y >= map.cells.height {
            return Err(Error::OutsideMap { x, y, size: map.cells });
        }
        self.write(map.handle.texture, Region::new(x as i32, y as i32, 1, 1), |_, row| {
            row[0] = cell
        });
        Ok(())
    }

    /// Makes every cell that shows tile `index`, now or later, loop through `frames`: tile indices
    /// and their seconds. [`TileMap::at_time`] plays them.
    pub fn animate_tile(
        &mut self,
        map: TileMap,
        index: u32,
        frames: impl IntoIterator<Item = (u32, f64)>,
    ) -> Result<(), Error> {
        self.check(map.handle)?;
        let Content::Map(data) = &mut self.entries[map.handle.slot as usize].content else {
            return Err(Error::StaleHandle);
        };
        let still = data.still(index)?;
        let frames = frames.into_iter().map(|(index, seconds)| Ok((data.still(index)?, seconds)));
        let animation = Animation::new(frames.collect::<Result<Vec<_>, Error>>()?)?;
        if let Some(entry) = data.animation_of_tile.get(&index) {
            data.animations[*entry] = animation;
            return Ok(());
        }
        let animated = Source::extra(data.animations.len());
        data.animation_of_tile.insert(index, data.animations.len());
        data.animations.push(animation);
        self.write(map.handle.texture, Region::of_size(map.cells), |_, row| {
            for word in row {
                *word = Source(*word).replace(still, animated).0;
            }
        });
        Ok(())
    }

    /// Frees a map. Its sheet stays.
    pub fn free_tile_map(&mut self, map: TileMap) -> Result<(), Error> {
        self.remove(map.handle)
    }

    pub(crate) fn tile_animations(&self, map: Handle) -> Result<&[Animation<Source>], Error> {
        Ok(&self.map(map)?.animations)
    }

    fn map(&self, handle: Handle) -> Result<&MapData, Error> {
        match self.content(handle)? {
            Content::Map(data) => Ok(data),
            _ => Err(Error::StaleHandle),
        }
    }
}
