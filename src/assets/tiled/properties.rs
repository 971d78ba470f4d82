//! Custom properties.

use serde_json::Value;

use crate::assets::fault::Fault;
use crate::assets::tree::Node;
use crate::content::Color;
use crate::level::{Properties, Property};

/// The properties of a map, layer, tileset, tile or object.
pub(super) fn of(owner: Node<'_>) -> Result<Properties, Fault> {
    let Some(all) = owner.child("properties") else { return Ok(Properties::new()) };
    let named = |item: Node<'_>| Ok((item.text("name").into(), typed(item)?));
    // Before Tiled 1.2, JSON had them as one object.
    all.items().into_iter().map(named).chain(members(all).into_iter().map(Ok)).collect()
}

/// Tiled has called it both.
pub(super) fn class_of(owner: Node<'_>) -> Option<String> {
    ["type", "class"]
        .into_iter()
        .filter_map(|key| owner.get(key))
        .find(|it| !it.is_empty())
        .map(String::from)
}

fn typed(node: Node<'_>) -> Result<Property, Fault> {
    let text = || match (node.get("value"), node) {
        // XML has a value of several lines as the element's text.
        (None, Node::Xml(element)) => element.text.clone(),
        (value, _) => value.unwrap_or_default().into(),
    };
    Ok(match &*node.text("type") {
        "bool" => Property::Bool(node.flag("value", false)?),
        "int" => Property::Int(node.number_or("value", 0)?),
        "float" => Property::Float(node.number_or("value", 0.0)?),
        "color" => Property::Color(node.color("value")?.unwrap_or(Color::TRANSPARENT)),
        "file" => Property::File(text()),
        "object" => Property::Object(node.number_or("value", 0)?),
        "list" => Property::List(
            node.list(&["item"], "value").into_iter().map(typed).collect::<Result<_, _>>()?,
        ),
        "class" => {
            let members =
                node.child("value").map_or_else(|| of(node), |value| Ok(members(value)))?;
            Property::Class(node.text("propertytype").into(), members)
        }
        _ => Property::String(text()),
    })
}

/// JSON gives the members of a class no types, so each has the type of its value.
pub(super) fn members(object: Node<'_>) -> Properties {
    object
        .members()
        .into_iter()
        .filter_map(|(name, member)| Some((name.into(), untyped(member)?)))
        .collect()
}

fn untyped(node: Node<'_>) -> Option<Property> {
    let Node::Json { value, .. } = node else { return None };
    Some(match value {
        Value::Null => return None,
        Value::Bool(flag) => Property::Bool(*flag),
        Value::Number(number) => match number.as_i64().and_then(|it| it.try_into().ok()) {
            Some(whole) => Property::Int(whole),
            None => Property::Float(number.as_f64()? as f32),
        },
        Value::String(text) => Property::String(text.clone()),
        Value::Array(_) => {
            let item = |item: Node<'_>| {
                if item.get("type").is_some() { typed(item).ok() } else { untyped(item) }
            };
            Property::List(node.items().into_iter().filter_map(item).collect())
        }
        Value::Object(_) => Property::Class(String::new(), members(node)),
    })
}
