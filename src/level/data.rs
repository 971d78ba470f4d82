//! What a level tells the game besides its picture: objects, tiles and properties.

use std::collections::BTreeMap;

use crate::content::Color;
use crate::draw::WorldPoint;

/// Custom properties by name.
pub type Properties = BTreeMap<String, Property>;

/// The value of a custom property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Property {
    Bool(bool),
    Int(i32),
    Float(f32),
    String(String),
    /// Transparent if it is unset.
    Color(Color),
    /// A path as it was written.
    File(String),
    /// The id of a [`MapObject`], or 0 for none.
    Object(u32),
    List(Vec<Property>),
    /// The name of the class, and the members that differ from its defaults.
    Class(String, Properties),
}

/// A tile of a tileset.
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
}

/// An object, with its template applied.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapObject {
    /// Unique in the map.
    pub id: u32,
    /// As in Tiled.
    pub name: String,
    /// As in Tiled.
    pub class: String,
    /// As in Tiled: without its layer's offset, and for a tile usually the bottom left corner.
    pub position: WorldPoint,
    /// Width and height, or zero for a shape that has none.
    pub size: WorldPoint,
    /// Degrees clockwise about its position.
    pub rotation: f64,
    /// As in Tiled.
    pub visible: bool,
    /// What kind of object it is.
    pub shape: ObjectShape,
    /// The object's and its template's.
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
