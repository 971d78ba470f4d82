//! What a game draws and what it draws with. Plain data, no GPU.

mod animation;
mod builtin_font;
mod camera;
mod color;
mod effect;
mod font;
mod guides;
mod image;
mod orientation;
mod resample;
mod sheet;
mod sprite;
mod text;
mod tiers;
mod tiles;
mod units;
mod world;

pub(crate) mod list;
pub(crate) mod store;

pub use animation::Animation;
pub use camera::Camera;
pub use color::Color;
pub use effect::Effect;
pub use font::{Font, Glyph};
pub use guides::Guides;
pub use image::Image;
pub use list::{Blend, DrawList};
pub use orientation::Orientation;
pub use sheet::Sheet;
pub use sprite::{NineSlice, Offscreen, Sprite};
pub use store::Store;
pub use text::{Align, Text};
pub use tiers::Tiers;
pub use tiles::{Tile, TileMap};
pub use units::Units;
pub use world::{WorldPoint, WorldRect};
