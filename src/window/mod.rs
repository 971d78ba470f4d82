//! Runs a game in a window: the surface, the event loop and the platforms.

mod app;
mod dressing;
mod events;
mod platform;
mod runner;
mod surface;
mod swapchain;

pub use app::run;
#[cfg(target_os = "android")]
pub use app::run_android;
pub use surface::Surface;
