//! One tile as it lies in a cell.

use super::art::{Placed, turn};
use super::data::MapTile;
use crate::Error;
use crate::content::{Animation, Orientation};
use crate::draw::{WorldPoint, WorldRect};

/// A tile as it lies in a cell of a [`MapLayer`](crate::MapLayer). A [`MapTile`] converts.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapCell {
    /// It stands on the bottom left corner of the box around the cell.
    pub tile: MapTile,
    /// Its flips.
    pub orientation: Orientation,
    /// Degrees clockwise about its middle, after the flips. Tiled turns hexagons so.
    pub rotation: i16,
    /// In pixels. LDtk's rules can move a tile.
    pub offset: [i16; 2],
    /// How opaque it is, within its layer.
    pub alpha: u8,
}

impl From<MapTile> for MapCell {
    fn from(tile: MapTile) -> Self {
        Self { tile, orientation: Orientation::UPRIGHT, rotation: 0, offset: [0; 2], alpha: 255 }
    }
}

impl MapCell {
    /// Applies any of the eight orientations, on top of the one that it has.
    #[must_use]
    pub fn orient(self, change: Orientation) -> Self {
        Self { orientation: self.orientation.then(change), ..self }
    }

    /// Each frame's sprite, and where it goes from the corner of a cell of size `grid`.
    pub(super) fn stamp(
        &self,
        grid: [f64; 2],
        is_tinted: bool,
    ) -> Result<Animation<Placed>, Error> {
        let (art, id) = (&self.tile.art.0, self.tile.id);
        let [width, height] =
            if art.fills_cells { grid } else { art.sprite(id, is_tinted)?.shown.map(f64::from) };
        let WorldPoint { x, y } = WorldPoint::from(self.offset) + (0, grid[1] - height);
        let room = WorldRect { x, y, width, height };
        let middle = if self.rotation == 0 { WorldPoint::default() } else { room.center() };
        Ok(art.frames(id, is_tinted)?.map(|frame| {
            let (sprite, corner) = art.place(frame, room, self.orientation);
            let (sprite, at) = turn(sprite, corner - middle, self.rotation.into());
            (sprite, at + middle)
        }))
    }
}
