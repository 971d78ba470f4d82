//! Turns the parser's objects, tiles and properties into a level's.

use crate::content::Color;
use crate::level::{MapObject, MapTile, ObjectShape, Properties, Property};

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
