//! Entities, and the fields that they and levels have.

use serde::Deserialize;
use serde_json::Value;

use super::schema::{Entity, EntityDefinition, Field, TileRect};
use super::tilesets::Tilesets;
use crate::assets::fault::Fault;
use crate::assets::text;
use crate::level::art::{Fit, Pictures, TileArt};
use crate::level::{MapObject, ObjectShape, Properties, Property, Tileset};

/// `keys` lead to the entity.
pub(super) fn object(
    entity: &Entity,
    definition: Option<&EntityDefinition>,
    tilesets: &Tilesets<'_>,
    keys: impl Fn() -> String,
) -> Result<MapObject, Fault> {
    let mut properties = fields(&entity.field_instances, tilesets, keys)?;
    if !entity.tags.is_empty() {
        properties.insert(
            "__tags".into(),
            Property::List(entity.tags.iter().cloned().map(Property::String).collect()),
        );
    }
    let fit = match definition.and_then(|it| it.tile_render_mode.as_deref()) {
        Some("FitInside") => Fit::Inside,
        Some("FullSizeCropped" | "FullSizeUncropped" | "Crop") => Fit::Unscaled,
        _ => Fit::Stretch,
    };
    // An entity can show any rectangle of a tileset, so that becomes a tileset of one tile.
    let tile = entity.tile.as_ref().and_then(|rect| {
        let art = TileArt {
            pictures: Pictures::Each([(0, Ok(tilesets.sprite(rect)?))].into()),
            fit,
            ..TileArt::default()
        };
        Some(
            Tileset::of_art(tilesets.get(rect.tileset_uid)?.tileset.name.clone(), art)
                .unchecked_tile(0),
        )
    });
    Ok(MapObject {
        iid: entity.iid.clone(),
        name: entity.name.clone(),
        class: entity.name.clone(),
        size: (entity.width, entity.height).into(),
        pivot: entity.pivot.into(),
        opacity: definition.and_then(|it| it.tile_opacity).unwrap_or(1.0),
        properties,
        ..MapObject::new(tile.map_or(ObjectShape::Rectangle, ObjectShape::Tile), entity.px)
    })
}

/// A field that is null is left out. `keys` lead to their owner.
pub(super) fn fields(
    fields: &[Field],
    tilesets: &Tilesets<'_>,
    keys: impl Fn() -> String,
) -> Result<Properties, Fault> {
    let mut properties = Properties::new();
    for (index, Field { name, kind, value }) in fields.iter().enumerate() {
        let wrong = || {
            Fault::invalid(format!("the {kind} {name:?} is {value}"))
                .at_keys(format!("{}fieldInstances[{index}]", keys()))
        };
        properties.extend(
            property(kind, value, tilesets).ok_or_else(wrong)?.map(|it| (name.clone(), it)),
        );
    }
    Ok(properties)
}

/// The outer option is empty if the value is not of its kind.
fn property(kind: &str, value: &Value, tilesets: &Tilesets<'_>) -> Option<Option<Property>> {
    let int = |value: &Value| i32::try_from(value.as_i64()?).ok();
    let string = |value: &Value| value.as_str().map(String::from);
    Some(Some(match (kind, value) {
        (_, Value::Null) => return Some(None),
        (_, Value::Array(items)) => {
            let kind = kind.strip_prefix("Array<")?.strip_suffix('>')?;
            let items = items
                .iter()
                .map(|item| property(kind, item, tilesets))
                .collect::<Option<Vec<_>>>()?;
            Property::List(items.into_iter().flatten().collect())
        }
        ("Int", _) => Property::Int(int(value)?),
        ("Float", _) => Property::Float(value.as_f64()? as f32),
        ("Bool", _) => Property::Bool(value.as_bool()?),
        ("Color", _) => Property::Color(text::color(value.as_str()?)?),
        ("FilePath", _) => Property::File(string(value)?),
        ("Point", _) => Property::Cell(int(&value["cx"])?, int(&value["cy"])?),
        ("EntityRef", _) => Property::Entity {
            iid: string(&value["entityIid"])?,
            level: string(&value["levelIid"])?,
        },
        ("Tile", _) => {
            return Some(
                tilesets
                    .sprite(&TileRect::deserialize(value).ok()?)
                    .map(|it| Property::Sprite(it.into())),
            );
        }
        _ => Property::String(string(value).unwrap_or_else(|| value.to_string())),
    }))
}
