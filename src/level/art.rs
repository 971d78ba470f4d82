//! The pictures of a tileset, and where a tile goes in the room that it is given.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use crate::Error;
use crate::content::{Animation, Orientation, Sheet, Sprite};
use crate::draw::{WorldPoint, WorldRect};

/// A picture as it is drawn, and where.
pub(super) type Placed = (Sprite, WorldPoint);

#[derive(Clone, Default)]
pub(crate) struct TileArt {
    pub pictures: Pictures,
    /// The pictures for a layer that Tiled tints, where they differ.
    pub for_tints: Option<Pictures>,
    /// The tiles that a tile shows in turn.
    pub animations: foldhash::HashMap<u32, Animation<u32>>,
    pub offset: [f64; 2],
    pub fit: Fit,
    /// Whether a tile is scaled to its cell.
    pub fills_cells: bool,
    /// The share of a tile object's width and height that lies before its position.
    pub pivot: WorldPoint,
}

#[derive(Clone)]
pub(crate) enum Pictures {
    Sheet(Sheet),
    Each(BTreeMap<u32, Result<Sprite, Error>>),
    /// Why there are none. It matters only once a tile is drawn.
    Lost(Error),
}

impl Default for Pictures {
    fn default() -> Self {
        Self::Each(BTreeMap::new())
    }
}

/// How a tile meets a box of another size.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Fit {
    #[default]
    Stretch,
    /// As large as keeps its shape, in the middle.
    Centred,
    /// As large as keeps its shape, on an object's pivot.
    Inside,
    /// At its own size, on an object's pivot.
    Unscaled,
}

impl TileArt {
    /// The tile itself, without its animation.
    pub fn sprite(&self, id: u32, is_tinted: bool) -> Result<Sprite, Error> {
        match self.for_tints.as_ref().filter(|_| is_tinted).unwrap_or(&self.pictures) {
            Pictures::Sheet(sheet) => sheet.cell(id),
            Pictures::Each(all) => all
                .get(&id)
                .cloned()
                .unwrap_or(Err(Error::NoSuchTile { index: id, count: all.len() as u32 })),
            Pictures::Lost(error) => Err(error.clone()),
        }
    }

    pub fn sprite_at(&self, id: u32, is_tinted: bool, seconds: f64) -> Result<Sprite, Error> {
        self.sprite(self.animations.get(&id).map_or(id, |it| it.at(seconds)), is_tinted)
    }

    /// A tile that is not animated has one frame.
    pub fn frames(&self, id: u32, is_tinted: bool) -> Result<Animation, Error> {
        let still = self.sprite(id, is_tinted)?;
        let Some(animation) = self.animations.get(&id) else {
            return Animation::new([(still, 1.0)]);
        };
        animation.frames().try_for_each(|id| self.sprite(id, is_tinted).map(drop))?;
        Ok(animation.map(|id| self.sprite(id, is_tinted).unwrap_or(still)))
    }

    pub fn frame_count(&self, id: u32) -> u64 {
        self.animations.get(&id).map_or(1, |it| it.frames().count() as u64)
    }

    /// The sprite and its top left corner. A tile on its side keeps the bottom left corner of `room`.
    pub(super) fn place(&self, tile: Sprite, room: WorldRect, orientation: Orientation) -> Placed {
        let own = tile.shown.map(f64::from);
        let mut scale = [0, 1].map(|i| room.sides()[i] / own[i]);
        if self.fit == Fit::Centred {
            scale = [scale[0].min(scale[1]); 2];
        }
        let [width, height] = orientation.swap(room.sides());
        let centre = room.corner() + (width / 2.0, room.height - height / 2.0);
        let shown = WorldPoint::from(orientation.swap([0, 1].map(|i| own[i] * scale[i])));
        let [across, down] = orientation.swap(scale);
        let corner = centre + [0, 1].map(|i| self.offset[i] * scale[i]) - shown * 0.5;
        (tile.orient(orientation).scale(across, down), corner)
    }
}

/// A tile's link to its pictures. It takes no part in comparing tiles, which may be of two loads.
#[derive(Clone, Default)]
pub(crate) struct SharedArt(pub Arc<TileArt>);

impl PartialEq for SharedArt {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for SharedArt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

/// The pivot goes on the texel corner nearest to 0,0, so that snapping moves the picture least.
pub(super) fn turn(mut sprite: Sprite, corner: WorldPoint, degrees: f64) -> Placed {
    if degrees == 0.0 {
        return (sprite, corner);
    }
    let texels = [0, 1].map(|i| (-corner.to_array()[i] / sprite.scale[i]).round().clamp(-1e6, 1e6));
    let WorldPoint { x, y } = corner + [0, 1].map(|i| texels[i] * sprite.scale[i]);
    let (sin, cos) = degrees.to_radians().sin_cos();
    sprite.pivot = texels.map(|texels| 2 * texels as i32);
    (sprite.rotate(degrees.to_radians()), WorldPoint::new(x * cos - y * sin, x * sin + y * cos))
}
