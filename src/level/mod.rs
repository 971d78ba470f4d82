//! A level as a game holds it, whatever file it came from, and its drawing.

mod data;
mod map;

pub(crate) mod cells;
pub(crate) mod layer;

pub use data::{MapObject, MapTile, ObjectShape, Properties, Property};
pub use layer::MapLayer;
pub use map::TiledMap;
