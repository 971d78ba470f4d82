//! The draw list: a frame's drawing, recorded as quads and the commands that draw them.

mod affine;
mod append;
mod assets;
mod command;
mod draw_list;
mod effects;
mod fine_rect;
mod framebuffer;
mod glyph_pages;
mod groups;
mod instance;
mod inverse;
mod left_out;
mod lights;
mod lit;
mod materials;
mod outlines;
mod polygon;
mod polygons;
mod recording;
mod resolved;
mod runs;
mod scopes;
mod shadow_edges;
mod shapes;
mod sorting;
mod spans;
mod sprites;
mod stamp;
mod state;
mod step;
mod text;
mod tiers;
mod tiles;
#[cfg(feature = "testing")]
mod trace;
mod transform;

pub use command::Blend;
pub use draw_list::DrawList;
pub use text::GlyphLook;

pub(crate) use command::{
    Batch, Command, Destination, PipelineKey, Placement, ShaderFeatures, SurfaceKind,
};
pub(crate) use fine_rect::FineRect;
pub(crate) use instance::{Affine, Extra, Instance};
pub(crate) use recording::{Backdrop, Stage};
pub(crate) use resolved::{Resolved, ResolvedScratch};
pub(crate) use step::{Action, Step};
#[cfg(feature = "testing")]
pub(crate) use trace::Cover;
