//! What turns a tile map's tiles into its cells.

use std::collections::HashMap;

use crate::Error;
use crate::content::{Animation, Sheet, Source, Tile};

pub(super) struct MapData {
    pub sheet: Sheet,
    /// An animated cell names an entry here, so playing them touches no cell.
    pub animations: Vec<Animation<Source>>,
    pub animation_of_tile: HashMap<u32, usize>,
}

impl MapData {
    pub fn still(&self, index: u32) -> Result<Source, Error> {
        self.sheet.cell(index).map(|sprite| Source::texel(sprite.source))
    }

    pub fn encode(&self, tile: Option<Tile>) -> Result<u32, Error> {
        let Some(Tile { index, orientation }) = tile else { return Ok(Source::NONE.0) };
        let size = self.sheet.cell_size();
        if orientation.swap(size.sides()) != size.sides() {
            return Err(Error::OblongTileTurned(size));
        }
        let source = match self.animation_of_tile.get(&index) {
            Some(entry) => Source::extra(*entry),
            None => self.still(index)?,
        };
        Ok(source.oriented(self.sheet.sprite.orientation.then(orientation)).0)
    }
}
