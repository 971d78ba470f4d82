//! What a Tiled map tells the game besides its picture: objects, tiles and properties.

use std::collections::BTreeMap;

use crate::draw::{Color, WorldPoint};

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

pub(super) fn color(color: tiled::Color) -> Color {
    Color::rgba(color.red, color.green, color.blue, color.alpha)
}

pub(super) fn properties(all: &tiled::Properties) -> Properties {
    all.iter().map(|(name, value)| (name.clone(), property(value))).collect()
}

fn property(value: &tiled::PropertyValue) -> Property {
    use tiled::PropertyValue as Value;
    match value {
        Value::BoolValue(value) => Property::Bool(*value),
        Value::IntValue(value) => Property::Int(*value),
        Value::FloatValue(value) => Property::Float(*value),
        Value::StringValue(text) => Property::String(text.clone()),
        Value::ColorValue(value) => Property::Color(color(*value)),
        Value::FileValue(path) => Property::File(path.clone()),
        Value::ObjectValue(id) => Property::Object(*id),
        Value::ListValue(items) => Property::List(items.iter().map(property).collect()),
        Value::ClassValue { property_type, properties: members } => {
            Property::Class(property_type.clone(), properties(members))
        }
    }
}

pub(super) fn tile(tileset: &tiled::Tileset, id: u32) -> MapTile {
    let plain = MapTile { tileset: tileset.name.clone(), id, ..MapTile::default() };
    let Some(tile) = tileset.get_tile(id) else { return plain };
    let shapes = tile.collision.iter().flat_map(|layer| layer.object_data()).map(object).collect();
    let (class, properties) = (tile.user_type.clone(), properties(&tile.properties));
    MapTile { class, properties, shapes, ..plain }
}

pub(super) fn object(object: &tiled::ObjectData) -> MapObject {
    use tiled::ObjectShape as Shape;
    let path = |points: &[(f32, f32)]| points.iter().map(|point| (*point).into()).collect();
    let (shape, size) = match &object.shape {
        Shape::Rect { width, height } => (ObjectShape::Rectangle, [*width, *height]),
        Shape::Ellipse { width, height } => (ObjectShape::Ellipse, [*width, *height]),
        Shape::Capsule { width, height } => (ObjectShape::Capsule, [*width, *height]),
        Shape::Point(..) => (ObjectShape::Point, [0.0; 2]),
        Shape::Polygon { points } => (ObjectShape::Polygon(path(points)), [0.0; 2]),
        Shape::Polyline { points } => (ObjectShape::Polyline(path(points)), [0.0; 2]),
        Shape::Text { text, width, height, .. } => {
            (ObjectShape::Text(text.clone()), [*width, *height])
        }
    };
    MapObject {
        id: object.id(),
        name: object.name.clone(),
        class: object.user_type.clone(),
        position: (object.x, object.y).into(),
        size: size.into(),
        rotation: object.rotation.into(),
        visible: object.visible,
        shape,
        properties: properties(&object.properties),
    }
}
