//! One way to read XML and JSON, for formats that have the same keys in both. Each fault names its
//! line or its path of keys.

use std::borrow::Cow;
use std::str::FromStr;

use serde_json::Value;

use super::fault::Fault;
use super::text;
use super::xml::Element;
use crate::content::Color;
use crate::layout::Size;

pub(super) enum Tree {
    Xml(Element),
    Json(Value),
}

impl Tree {
    pub fn parse(bytes: &[u8]) -> Result<Self, Fault> {
        Ok(match text::opening(bytes) {
            Some(b'{') => Self::Json(text::json(bytes)?),
            _ => Self::Xml(Element::parse(text::utf8(bytes)?)?),
        })
    }

    pub fn root(&self) -> Node<'_> {
        match self {
            Self::Xml(root) => Node::Xml(root),
            Self::Json(root) => Node::Json { value: root, root },
        }
    }
}

/// An element or a JSON value.
#[derive(Clone, Copy)]
pub(super) enum Node<'a> {
    Xml(&'a Element),
    Json { value: &'a Value, root: &'a Value },
}

impl<'a> Node<'a> {
    /// The element's name, or the value's `type`.
    pub fn kind(self) -> Cow<'a, str> {
        match self {
            Self::Xml(element) => (&element.name).into(),
            Self::Json { .. } => self.text("type"),
        }
    }

    /// An attribute, or a member that is a string, number or boolean.
    pub fn get(self, key: &str) -> Option<Cow<'a, str>> {
        match self {
            Self::Xml(element) => {
                element.attributes.iter().find(|it| it.0 == key).map(|it| (&it.1).into())
            }
            Self::Json { value, .. } => match value.get(key)? {
                Value::String(text) => Some(text.into()),
                // This writes 16.0 as 16.
                Value::Number(number) => Some(number.as_f64()?.to_string().into()),
                Value::Bool(flag) => Some(flag.to_string().into()),
                _ => None,
            },
        }
    }

    /// Empty if it is left out.
    pub fn text(self, key: &str) -> Cow<'a, str> {
        self.get(key).unwrap_or_default()
    }

    pub fn optional<T: FromStr>(self, key: &str) -> Result<Option<T>, Fault> {
        self.parsed(key, |text| text.trim().parse().ok())
    }

    pub fn number<T: FromStr>(self, key: &str) -> Result<T, Fault> {
        self.optional(key)?.ok_or_else(|| self.invalid(format!("there is no {key}")))
    }

    pub fn number_or<T: FromStr>(self, key: &str, default: T) -> Result<T, Fault> {
        Ok(self.optional(key)?.unwrap_or(default))
    }

    pub fn size(self, [width, height]: [&str; 2]) -> Result<Size, Fault> {
        Ok(Size::new(self.number(width)?, self.number(height)?))
    }

    pub fn flag(self, key: &str, default: bool) -> Result<bool, Fault> {
        let known = [("0", false), ("false", false), ("1", true), ("true", true)];
        Ok(self.choice(key, &known)?.unwrap_or(default))
    }

    pub fn color(self, key: &str) -> Result<Option<Color>, Fault> {
        self.parsed(key, text::color)
    }

    pub fn choice<T: Copy>(self, key: &str, known: &[(&str, T)]) -> Result<Option<T>, Fault> {
        self.parsed(key, |text| known.iter().find(|it| it.0 == text).map(|it| it.1))
    }

    /// An empty value counts as left out.
    pub fn parsed<T>(
        self,
        key: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, Fault> {
        let value = self.get(key).filter(|value| !value.is_empty());
        let wrong = |value| self.invalid(format!("the {key} is {value:?}"));
        value.map(|value| parse(&value).ok_or_else(|| wrong(value))).transpose()
    }

    /// The first element of this name, or the member of this key.
    pub fn child(self, name: &str) -> Option<Self> {
        match self {
            Self::Xml(element) => element.children.iter().find(|it| it.name == name).map(Self::Xml),
            Self::Json { value, root } => {
                value.get(name).filter(|it| !it.is_null()).map(|value| Self::Json { value, root })
            }
        }
    }

    /// The elements in an element, or the items of an array.
    pub fn items(self) -> Vec<Self> {
        match self {
            Self::Xml(element) => element.children.iter().map(Self::Xml).collect(),
            Self::Json { value, root } => value
                .as_array()
                .into_iter()
                .flatten()
                .map(|value| Self::Json { value, root })
                .collect(),
        }
    }

    /// The elements that have one of `names`, or the items of the array at `key`.
    pub fn list(self, names: &[&str], key: &str) -> Vec<Self> {
        match self {
            Self::Xml(_) => {
                self.items().into_iter().filter(|it| names.contains(&&*it.kind())).collect()
            }
            Self::Json { .. } => self.child(key).map_or_else(Vec::new, Self::items),
        }
    }

    /// The keys and values of a JSON object.
    pub fn members(self) -> Vec<(&'a str, Self)> {
        let Self::Json { value: Value::Object(members), root } = self else { return Vec::new() };
        members.iter().map(|(key, value)| (&**key, Self::Json { value, root })).collect()
    }

    pub fn invalid(self, reason: String) -> Fault {
        self.place(Fault::invalid(reason))
    }

    /// Says that `fault` is here, unless it has a place already.
    pub fn place(self, fault: impl Into<Fault>) -> Fault {
        match (self, fault.into()) {
            (_, placed @ Fault::Placed(..)) => placed,
            (Self::Xml(element), fault) => fault.on_line(element.line),
            (Self::Json { value, root }, fault) => {
                let keys = keys_to(value, root).filter(|keys| !keys.is_empty());
                fault.at_keys(
                    keys.as_deref().map_or("the top level", |it| it.trim_start_matches('.')),
                )
            }
        }
    }
}

/// Searching for it only after a fault keeps a node small.
fn keys_to(wanted: &Value, from: &Value) -> Option<String> {
    match from {
        _ if std::ptr::eq(wanted, from) => Some(String::new()),
        // No node is an item of a layer's cells.
        Value::Array(items) if items.first().is_some_and(Value::is_number) => None,
        Value::Array(items) => (0..)
            .zip(items)
            .find_map(|(index, item)| keys_to(wanted, item).map(|rest| format!("[{index}]{rest}"))),
        Value::Object(members) => members
            .iter()
            .find_map(|(key, member)| keys_to(wanted, member).map(|rest| format!(".{key}{rest}"))),
        _ => None,
    }
}
