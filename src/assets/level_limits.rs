//! What one load of levels may hold, whichever editor made them.

use super::fault::Budget;
use crate::Error;
use crate::level::{MapTile, Properties, Property};

pub(super) struct LevelLimits {
    pub cells: Budget,
    pub layers: Budget,
    /// A tile's frames and data are copied for each object and each way of laying it, so a small file
    /// could ask for a great deal.
    copies: Budget,
}

impl Default for LevelLimits {
    fn default() -> Self {
        Self {
            cells: Budget::new("cells in all layers", 1 << 27),
            layers: Budget::new("layers", 1 << 16),
            copies: Budget::new("frames, shapes and properties of tiles and objects", 1 << 24),
        }
    }
}

impl LevelLimits {
    pub fn spend_on_tile(&mut self, tile: &MapTile) -> Result<(), Error> {
        self.copies.spend(tile.art.0.frame_count(tile.id) + tile.shapes.len() as u64)?;
        self.spend_on_properties(&tile.properties)
    }

    pub fn spend_on_properties(&mut self, properties: &Properties) -> Result<(), Error> {
        self.copies.spend(properties.values().map(weight).sum())
    }
}

fn weight(property: &Property) -> u64 {
    1 + match property {
        Property::String(text) | Property::File(text) => text.len() as u64 / 64,
        Property::List(items) => items.iter().map(weight).sum(),
        Property::Class(_, members) => members.values().map(weight).sum(),
        _ => 0,
    }
}
