//! Draws a draw list with wgpu. Borrows a device, and knows no window.

mod capture;
mod connection;
pub(crate) mod device;
#[cfg(feature = "window-core")]
mod faults;
pub(crate) mod format;
mod frame;
mod old_gl;
pub(crate) mod passes;
mod renderer;
pub(crate) mod resources;
pub(crate) mod software;
pub(crate) mod upload_memory;
mod view;

pub use capture::{Capture, Subject};
pub use connection::Connection;
#[cfg(feature = "window-core")]
pub(crate) use faults::Faults;
pub use format::TargetFormat;
pub use frame::Stats;
pub use passes::present::Bars;
pub use renderer::Renderer;
pub use view::{CanvasTexture, View};
