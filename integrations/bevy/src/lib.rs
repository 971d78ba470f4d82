//! A pixel-perfect canvas for Bevy. A camera with a [`PixelCamera`] renders at a low resolution,
//! and pixelstage puts that picture on the window with every pixel the same size.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use pixelstage_bevy::{PixelCamera, PixelstagePlugin, Policy};
//!
//! fn setup(mut commands: Commands) {
//!     commands.spawn((Camera2d, PixelCamera::new(Policy::expand((320, 180)))));
//! }
//!
//! App::new().add_plugins((DefaultPlugins, PixelstagePlugin)).add_systems(Startup, setup).run();
//! ```
//!
//! Picking, `Camera::viewport_to_world` and UI work as they do without it. [`OnCanvas`] moves UI
//! onto the canvas, and the camera's [`Canvas`] has the layout and a draw list.

mod aim;
mod camera;
mod canvas;
mod layer;
mod picking;
mod place;
mod plugin;
mod present;
mod rig;
#[cfg(feature = "testing")]
pub mod testing;
mod transfer;
mod turns;
mod ui;

pub use camera::PixelCamera;
pub use canvas::{BevyScene, Canvas, PixelStore};
pub use pixelstage::{self, Policy};
pub use plugin::PixelstagePlugin;
pub use ui::OnCanvas;

/// Compiles the code in the manual.
#[cfg(all(doctest, feature = "testing"))]
mod manual {
    #[doc = include_str!("../README.md")]
    struct Readme;
    #[doc = include_str!("../../../docs/bevy.md")]
    struct Bevy;
}
