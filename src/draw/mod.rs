//! What a game records: the draw list, cameras, shapes, text and effects. No GPU.

mod camera;
mod effect;
mod guides;
mod material;
mod sine;
mod stock;
mod units;
mod wgsl;
mod world;

pub(crate) mod framebuffer;
pub mod light;
pub(crate) mod list;
mod pair;
pub(crate) mod quad_shader;
pub(crate) mod text;
pub(crate) mod user_shader;

pub use camera::Camera;
pub use effect::Effect;
pub use guides::Guides;
pub use list::{Blend, DrawList, GlyphLook};
pub use material::Material;
pub use stock::CrtMask;
pub use text::{Align, Span, Text, TextLayout, TextLine};
pub use units::Units;
pub use world::{WorldPoint, WorldRect};
