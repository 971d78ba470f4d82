//! The tiles and objects of a level.

use super::art::{Fit, Placed, SharedArt, turn};
use super::properties::Properties;
use crate::Error;
use crate::content::{Orientation, Sprite};
use crate::draw::{WorldPoint, WorldRect};

/// A tile of a [`Tileset`](crate::Tileset).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MapTile {
    /// The tileset's name.
    pub tileset: String,
    /// Its number in the tileset.
    pub id: u32,
    /// As in Tiled.
    pub class: String,
    /// The tile's own.
    pub properties: Properties,
    /// Its collision shapes, from its top left corner.
    pub shapes: Vec<MapObject>,
    pub(crate) art: SharedArt,
}

impl MapTile {
    /// Its picture `seconds` after the start, as for debris or an inventory.
    pub fn sprite(&self, seconds: f64) -> Result<Sprite, Error> {
        self.art.0.sprite_at(self.id, false, seconds)
    }
}

/// One of Tiled's objects with its template applied, or one of LDtk's entities. A layer draws it as
/// its fields are then.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapObject {
    /// Unique in the level.
    pub id: u32,
    /// LDtk's name for it, which is unique in the project.
    pub iid: String,
    /// As in Tiled. In LDtk, the entity's identifier.
    pub name: String,
    /// Its own, or else its tile's. In LDtk, the entity's identifier.
    pub class: String,
    /// Where its pivot is, without its layer's offset.
    pub position: WorldPoint,
    /// Width and height, or zero for a shape that has none.
    pub size: WorldPoint,
    /// The share of its size that lies before its position: 0,0 for Tiled's shapes, and usually 0,1
    /// for its tiles.
    pub pivot: WorldPoint,
    /// Degrees clockwise about its position.
    pub rotation: f64,
    /// How its tile is flipped.
    pub orientation: Orientation,
    /// From 0 to 1.
    pub opacity: f32,
    /// Whether its layer draws it.
    pub visible: bool,
    /// What kind of object it is. Only a tile is drawn.
    pub shape: ObjectShape,
    /// Its own, over its template's, over its tile's.
    pub properties: Properties,
}

/// The kinds of [`MapObject`]. Points count from the object's position.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ObjectShape {
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    Polygon(Vec<WorldPoint>),
    Polyline(Vec<WorldPoint>),
    Text(String),
    Tile(MapTile),
}

impl MapObject {
    /// A tile gives it its size, pivot, class and properties.
    pub fn new(shape: ObjectShape, position: impl Into<WorldPoint>) -> Self {
        let mut object = Self {
            id: 0,
            iid: String::new(),
            name: String::new(),
            class: String::new(),
            position: position.into(),
            size: WorldPoint::default(),
            pivot: WorldPoint::default(),
            rotation: 0.0,
            orientation: Orientation::UPRIGHT,
            opacity: 1.0,
            visible: true,
            shape,
            properties: Properties::new(),
        };
        object.inherit_from_tile();
        object
    }

    /// Its box, before its rotation and without its layer's offset.
    pub fn rect(&self) -> WorldRect {
        let corner = self.position - (self.pivot.x * self.size.x, self.pivot.y * self.size.y);
        (corner.x, corner.y, self.size.x, self.size.y).into()
    }

    /// For a tile, what its layer would draw `seconds` after the start: the sprite, flipped, sized
    /// and turned, and the position to draw it at, without the layer's offset.
    pub fn sprite(&self, seconds: f64) -> Option<(Sprite, WorldPoint)> {
        let (sprite, at) = self.placed(false, seconds)?.ok()?;
        Some((sprite.alpha((255.0 * self.opacity).round() as u8), at))
    }

    /// Fills in what it has left out.
    pub(crate) fn inherit_from_tile(&mut self) {
        let ObjectShape::Tile(tile) = &self.shape else { return };
        if self.size.x == 0.0 || self.size.y == 0.0 {
            self.size = tile.art.0.sprite(tile.id, false).map_or(self.size, |it| it.shown.into());
        }
        if self.class.is_empty() {
            self.class.clone_from(&tile.class);
        }
        for (name, value) in &tile.properties {
            self.properties.entry(name.clone()).or_insert_with(|| value.clone());
        }
        self.pivot = tile.art.0.pivot;
    }

    /// False only if it has no picture, or that is surely outside `seen`.
    pub(super) fn may_show_in(&self, seen: WorldRect) -> bool {
        let (true, ObjectShape::Tile(tile)) = (self.visible, &self.shape) else { return false };
        let [size, pivot] = [self.size, self.pivot].map(|it| it.x.abs() + it.y.abs());
        let (away, reach) = ((self.position - seen.center()).to_array(), size * (2.0 + pivot));
        let keeps_to_its_box = tile.art.0.offset == [0.0; 2] && tile.art.0.fit != Fit::Unscaled;
        !keeps_to_its_box || (0..2).all(|i| away[i].abs() <= seen.sides()[i] / 2.0 + reach)
    }

    pub(super) fn placed(&self, is_tinted: bool, seconds: f64) -> Option<Result<Placed, Error>> {
        let ObjectShape::Tile(MapTile { id, art: SharedArt(art), .. }) = &self.shape else {
            return None;
        };
        Some(art.sprite_at(*id, is_tinted, seconds).map(|tile| {
            let own = WorldPoint::from(tile.shown);
            let size = match art.fit {
                Fit::Inside => own * (self.size.x / own.x).min(self.size.y / own.y),
                Fit::Unscaled => own,
                Fit::Stretch | Fit::Centred => self.size,
            };
            let room = (-self.pivot.x * size.x, -self.pivot.y * size.y, size.x, size.y).into();
            let (sprite, corner) = art.place(tile, room, self.orientation);
            let (sprite, at) = turn(sprite, corner, self.rotation);
            (sprite, at + self.position)
        }))
    }
}
