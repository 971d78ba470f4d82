//! The custom properties of levels, layers, tiles and objects.

use std::collections::BTreeMap;

use crate::Error;
use crate::content::{Color, Sprite};

/// Custom properties by name. [`ReadProperties`] reads one as a type.
pub type Properties = BTreeMap<String, Property>;

/// The value of a custom property, or of one of LDtk's fields.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Property {
    Bool(bool),
    Int(i32),
    Float(f32),
    /// Also the value of an enum.
    String(String),
    /// Transparent if it is unset.
    Color(Color),
    /// A path as it was written.
    File(String),
    /// The id of a [`MapObject`](crate::MapObject), or 0 for none.
    Object(u32),
    List(Vec<Property>),
    /// The name of the class, and the members that differ from its defaults.
    Class(String, Properties),
    /// One of LDtk's points: a column and a row.
    Cell(i32, i32),
    /// The `iid` of one of LDtk's entities, and that of its level.
    Entity {
        iid: String,
        level: String,
    },
    /// A part of one of LDtk's tilesets.
    Sprite(Box<Sprite>),
}

/// Typed access to [`Properties`].
///
/// ```
/// # use pixelstage::*;
/// let properties = Properties::from([("hits".into(), Property::Int(3))]);
/// assert_eq!(properties.read::<i32>("hits")?, 3);
/// assert!(!properties.read_or("solid", false)?);
/// assert!(properties.read::<&str>("hits").is_err());
/// # Ok::<(), Error>(())
/// ```
pub trait ReadProperties {
    /// It is an error if the property is left out or has another type.
    fn read<'a, T: FromProperty<'a>>(&'a self, name: &str) -> Result<T, Error>;

    /// Gives `default` for one that is left out. Another type is still an error.
    fn read_or<'a, T: FromProperty<'a>>(&'a self, name: &str, default: T) -> Result<T, Error>;
}

impl ReadProperties for Properties {
    fn read<'a, T: FromProperty<'a>>(&'a self, name: &str) -> Result<T, Error> {
        let value =
            self.get(name).ok_or_else(|| Error::no_such_name("property", name, self.keys()))?;
        let wrong = || Error::WrongType {
            name: name.into(),
            got: format!("{value:?}"),
            expected: T::EXPECTED,
        };
        T::from_property(value).ok_or_else(wrong)
    }

    fn read_or<'a, T: FromProperty<'a>>(&'a self, name: &str, default: T) -> Result<T, Error> {
        if self.contains_key(name) { self.read(name) } else { Ok(default) }
    }
}

/// A type that a [`Property`] can be read as. A game can add its own enums.
pub trait FromProperty<'a>: Sized {
    /// What an error calls it, as in "a colour".
    const EXPECTED: &'static str;

    /// There is none if the property is of another type.
    fn from_property(property: &'a Property) -> Option<Self>;
}

macro_rules! from_property {
    ($($type:ty, $expected:literal { $($pattern:pat => $value:expr),+ })+) => {$(
        impl<'a> FromProperty<'a> for $type {
            const EXPECTED: &'static str = $expected;

            fn from_property(property: &'a Property) -> Option<Self> {
                match property {
                    $($pattern => Some($value),)+
                    _ => None,
                }
            }
        }
    )+};
}

from_property! {
    bool, "a bool" { Property::Bool(it) => *it }
    i32, "an integer" { Property::Int(it) => *it }
    u32, "an object, or an integer from 0 up" {
        Property::Object(it) => *it, Property::Int(it @ 0..=i32::MAX) => *it as u32
    }
    f32, "a number" { Property::Float(it) => *it, Property::Int(it) => *it as f32 }
    f64, "a number" { Property::Float(it) => (*it).into(), Property::Int(it) => (*it).into() }
    &'a str, "a string" {
        Property::String(it) | Property::File(it) | Property::Entity { iid: it, .. } => it
    }
    Color, "a colour" { Property::Color(it) => *it }
    (i32, i32), "a point" { Property::Cell(column, row) => (*column, *row) }
    Sprite, "a tile" { Property::Sprite(it) => **it }
    &'a Properties, "a class" { Property::Class(_, members) => members }
}

impl FromProperty<'_> for String {
    const EXPECTED: &'static str = "a string";

    fn from_property(property: &Property) -> Option<Self> {
        <&str>::from_property(property).map(Self::from)
    }
}

impl<'a, T: FromProperty<'a>> FromProperty<'a> for Vec<T> {
    const EXPECTED: &'static str = "a list of the type that was asked for";

    fn from_property(property: &'a Property) -> Option<Self> {
        let Property::List(items) = property else { return None };
        items.iter().map(T::from_property).collect()
    }
}
