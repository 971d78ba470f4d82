//! Draws a draw list with wgpu. Borrows a device, and knows no window.

mod bindings;
mod canvas_pass;
mod capture;
mod connection;
pub(crate) mod device;
mod effects;
#[cfg(feature = "window")]
mod faults;
mod format;
mod frame;
mod layers;
mod mirror;
mod picture;
mod pipelines;
mod plan;
mod present_pass;
mod readback;
mod receipt;
mod renderer;
mod scenery;
mod upload;
mod view;

pub use capture::{Capture, Subject};
pub use connection::Connection;
#[cfg(feature = "window")]
pub(crate) use faults::Faults;
pub use format::TargetFormat;
pub use frame::Stats;
pub use present_pass::Bars;
pub use renderer::Renderer;
pub use view::{CanvasTexture, View};
#[cfg(all(feature = "window", target_os = "linux"))]
pub(crate) use {plan::begin_pass, readback::Readback, upload::swap_red_and_blue};
