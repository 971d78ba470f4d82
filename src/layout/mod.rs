//! Where the canvas goes on a screen. Integer arithmetic, no GPU.

mod anchor;
mod axis;
mod call_site;
mod fitted;
mod geometry;
mod multiplier;
mod policy;
mod screen;

pub use anchor::Anchor;
pub use fitted::{Area, Hit, Layout, Margins};
pub use geometry::{
    CanvasPoint, CanvasRect, Point, Rect, ScreenPoint, ScreenRect, Size, StagePoint, StageRect,
    space,
};
pub use policy::{LayoutError, Policy, Scale, Small};
pub use screen::{Device, Insets, Screen};

pub(crate) use axis::Axis;
pub(crate) use geometry::Region;
