//! What a game records: the draw list, cameras, shapes, text and effects. No GPU.

mod camera;
mod effect;
mod guides;
mod text;
mod units;
mod wgsl;
mod world;

pub(crate) mod list;

pub use camera::Camera;
pub use effect::Effect;
pub use guides::Guides;
pub use list::{Blend, DrawList};
pub use text::{Align, Text};
pub use units::Units;
pub use world::{WorldPoint, WorldRect};
