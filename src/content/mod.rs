//! What a game keeps and draws with: images, sprites, fonts, tile maps and their store. No GPU.

mod animation;
mod color;
mod files;
mod handle;
mod image;
mod orientation;
mod sheet;
mod source;
mod sprite;
mod tiers;
mod tiles;

pub(crate) mod font;
pub(crate) mod store;

pub use animation::Animation;
pub use color::Color;
pub use files::{Files, Reload};
pub use font::{Font, Glyph};
pub use image::Image;
pub use orientation::Orientation;
pub use sheet::Sheet;
pub use sprite::{NineSlice, Offscreen, Sprite};
pub use store::Store;
pub use tiers::Tiers;
pub use tiles::{Tile, TileMap};

pub(crate) use files::FileState;
pub(crate) use handle::Handle;
pub(crate) use image::check_length;
pub(crate) use source::Source;
