//! A gid is a tile's number among all of a map's tilesets, under four bits of flips.

use crate::Error;
use crate::assets::fault::Fault;
use crate::content::Orientation;
use crate::level::{MapCell, MapTile, Tileset};

pub(super) const NUMBER: u32 = 0x0fff_ffff;

/// Tilesets by rising first gid.
pub(super) struct Gids(pub Vec<(u32, Tileset)>);

impl Gids {
    /// A gid that is in no tileset gives a tile with no picture.
    pub fn cell(&self, gid: u32, is_hexagon: bool) -> MapCell {
        let (number, [across, down, diagonal, third]) =
            (gid & NUMBER, [31, 30, 29, 28].map(|bit| gid >> bit & 1 == 1));
        let tile = match self.0[..self.0.partition_point(|(first, _)| *first <= number)].last() {
            Some((first, tileset)) => tileset.unchecked_tile(number - first),
            None => MapTile { id: number, ..MapTile::default() },
        };
        // A hexagon has no diagonal flip, and turns by the last two bits.
        let rotation =
            if is_hexagon { 60 * i16::from(diagonal) + 120 * i16::from(third) } else { 0 };
        MapCell {
            orientation: Orientation::new(diagonal && !is_hexagon, across, down),
            rotation,
            ..tile.into()
        }
    }
}

/// Says why the tile of `gid` cannot be drawn. `user` is the cell or object that has it.
pub(super) fn explain(error: Error, gid: u32, tile: &MapTile, user: &str) -> Fault {
    let (number, tileset) = (gid & NUMBER, &tile.tileset);
    match error {
        Error::NoSuchTile { index, .. } if index == tile.id => {
            let flips =
                if gid == number { String::new() } else { format!(" ({gid} with its flips)") };
            Fault::invalid(format!("{user} has the gid {number}{flips}, which is in no tileset"))
        }
        Error::NoSuchTile { index, .. } => Fault::invalid(format!(
            "{user} has the gid {number}, whose animation shows tile {index}, which {tileset:?} lacks"
        )),
        other => other.into(),
    }
}
