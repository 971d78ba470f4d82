//! A level as a game holds it, whatever file it came from, and its drawing.
#![cfg_attr(not(feature = "cli"), allow(dead_code, reason = "no one loader uses all of it"))]

mod bake;
mod cell;
mod data;
mod map;
mod properties;
mod tileset;
mod world;

pub(crate) mod art;
pub(crate) mod cells;
pub(crate) mod chunks;
pub(crate) mod grid;
pub(crate) mod layer;
pub(crate) mod picture;

pub use cell::MapCell;
pub use data::{MapObject, MapTile, ObjectShape};
pub use grid::{Projection, Stagger};
pub use layer::MapLayer;
pub use map::{Level, Neighbour, Side, TiledMap};
pub use properties::{FromProperty, Properties, Property, ReadProperties};
pub use tileset::Tileset;
pub use world::MapWorld;
