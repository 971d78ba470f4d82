//! The tiles that a level's cells and objects can show.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::art::{Pictures, SharedArt, TileArt};
use super::data::MapTile;
use super::properties::Properties;
use crate::Error;
use crate::content::{Animation, Sheet, Sprite};
use crate::layout::Anchor;

/// Numbered tiles, with their pictures and what the editor says of them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tileset {
    /// As in the editor.
    pub name: String,
    /// The tileset's own.
    pub properties: Properties,
    pub(crate) art: SharedArt,
    /// The tiles that have more than a picture.
    pub(crate) described: Arc<BTreeMap<u32, MapTile>>,
}

impl Tileset {
    /// The cells of `sheet`. Their origin plays no part.
    pub fn new(name: impl Into<String>, mut sheet: Sheet) -> Self {
        sheet.sprite = sheet.sprite.origin(Anchor::TopLeft);
        Self::of_pictures(name.into(), Pictures::Sheet(sheet))
    }

    /// A tile for each sprite, numbered from 0. They can be of any size.
    pub fn from_sprites(
        name: impl Into<String>,
        sprites: impl IntoIterator<Item = Sprite>,
    ) -> Self {
        let each = (0..).zip(sprites.into_iter().map(|sprite| Ok(sprite.origin(Anchor::TopLeft))));
        Self::of_pictures(name.into(), Pictures::Each(each.collect()))
    }

    fn of_pictures(name: String, pictures: Pictures) -> Self {
        Self::of_art(name, TileArt { pictures, pivot: (0, 1).into(), ..TileArt::default() })
    }

    pub(crate) fn of_art(name: String, art: TileArt) -> Self {
        Self {
            name,
            properties: Properties::new(),
            art: SharedArt(art.into()),
            described: Arc::default(),
        }
    }

    /// Makes tile `id` loop through `frames`: tiles and their seconds. It holds for the tiles that
    /// are taken afterwards.
    pub fn animate(
        &mut self,
        id: u32,
        frames: impl IntoIterator<Item = (u32, f64)>,
    ) -> Result<(), Error> {
        let animation = Animation::new(frames)?;
        animation.frames().chain([id]).try_for_each(|id| self.tile(id).map(drop))?;
        Arc::make_mut(&mut self.art.0).animations.insert(id, animation);
        Ok(())
    }

    /// One tile, for a cell or an object.
    pub fn tile(&self, id: u32) -> Result<MapTile, Error> {
        match self.art.0.sprite(id, false) {
            Err(error @ Error::NoSuchTile { .. }) => Err(error),
            // A tile whose picture is lost still serves in a layer that is not drawn.
            _ => Ok(self.unchecked_tile(id)),
        }
    }

    /// The tiles that the editor has given a class, properties or shapes.
    pub fn described_tiles(&self) -> impl Iterator<Item = MapTile> {
        self.described.keys().map(|id| self.unchecked_tile(*id))
    }

    pub(crate) fn unchecked_tile(&self, id: u32) -> MapTile {
        let (tileset, art) = (self.name.clone(), self.art.clone());
        match self.described.get(&id) {
            Some(described) => MapTile { tileset, id, art, ..described.clone() },
            None => MapTile {
                tileset,
                id,
                art,
                class: String::new(),
                properties: Properties::new(),
                shapes: Vec::new(),
            },
        }
    }
}
