//! A pixel-perfect 2D renderer on wgpu. A game draws into a low-resolution canvas, and a final
//! pass puts that canvas on any screen with every pixel the same size.
//!
//! There are three ways in:
//!
//! | you have | use |
//! |---|---|
//! | a game, and want a window | [`run`] and [`Game`] |
//! | your own wgpu program | [`Renderer`] and [`View`], and draw on the view's [`DrawList`] |
//! | finished pixels | the same two, with [`DrawList::framebuffer`] or [`View::fill_from`] |
//!
//! A [`Policy`] says how the canvas meets the screen, and a [`Layout`] is the result. Images and
//! tile maps live in the [`Store`]. The [`testing`] module renders without a window.

mod assets;
mod content;
mod draw;
mod error;
#[cfg(feature = "film")]
pub mod film;
#[cfg(feature = "window-core")]
mod game;
mod gpu;
mod layout;
mod level;
#[cfg(feature = "testing")]
pub mod testing;
#[cfg(feature = "window-core")]
mod window;

pub use assets::*;
pub use content::*;
pub use draw::*;
pub use error::{Cause, Error, Mistake};
#[cfg(feature = "window-core")]
pub use game::*;
pub use gpu::*;
pub use layout::*;
pub use level::*;
#[cfg(feature = "window-core")]
pub use window::*;

/// An emulator's picture, in its own format. See [`DrawList::framebuffer`] and [`View::framebuffer`].
pub mod framebuffer {
    pub use crate::draw::framebuffer::{Format, Framebuffer};
    pub use crate::gpu::upload_memory::UploadMemory;
}

pub use wgpu;
#[cfg(feature = "window-core")]
pub use winit;

/// Compiles and runs the code in the manual.
#[cfg(all(doctest, feature = "cli"))]
mod manual {
    #[doc = include_str!("../README.md")]
    struct Readme;
    #[doc = include_str!("../docs/assets.md")]
    struct Assets;
    #[doc = include_str!("../docs/drawing.md")]
    struct Drawing;
    #[doc = include_str!("../docs/embedding.md")]
    struct Embedding;
    #[doc = include_str!("../docs/emulators.md")]
    struct Emulators;
    #[doc = include_str!("../docs/first-game.md")]
    struct FirstGame;
    #[doc = include_str!("../docs/levels.md")]
    struct Levels;
    #[doc = include_str!("../docs/recording.md")]
    struct Recording;
    #[doc = include_str!("../docs/running.md")]
    struct Running;
    #[doc = include_str!("../docs/light.md")]
    struct Light;
    #[doc = include_str!("../docs/shaders.md")]
    struct Shaders;
    #[doc = include_str!("../docs/platforms.md")]
    struct Platforms;
    #[doc = include_str!("../docs/policies.md")]
    struct Policies;
    #[doc = include_str!("../docs/testing.md")]
    struct Testing;
    #[doc = include_str!("../docs/text.md")]
    struct Text;
}
