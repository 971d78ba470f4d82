//! Runs a game in a window: the surface, the frame loop and input.

mod app;
mod clock;
mod events;
mod game;
mod input;
mod platform;
mod pointer;
#[cfg(target_os = "linux")]
mod repeat;
mod runner;
mod settings;
#[cfg(target_os = "linux")]
mod shared_memory;
mod surface;
mod swapchain;

pub(crate) mod player;

pub use app::run;
#[cfg(target_os = "android")]
pub use app::run_android;
pub use game::{Context, Game};
pub use input::{Input, InputEvent, Key};
pub use pointer::{Button, Phase, Pointer, PointerEvent, PointerId};
pub use settings::Settings;
pub use surface::{Presented, Surface};
