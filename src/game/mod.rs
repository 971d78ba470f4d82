//! A game, its input and its clock. A window and a test play it in the same way.

mod clock;
mod context;
mod input;
mod keyboard;
mod player;
mod pointer;
mod presented;
mod settings;

pub(crate) mod action;
pub(crate) mod driver;
pub(crate) mod recording;

pub use context::{Context, Game};
pub use input::{Input, InputEvent};
pub use keyboard::{Key, Typed};
pub use pointer::{Button, Phase, Pointer, PointerEvent, PointerId};
pub use presented::Presented;
pub use settings::{Cursor, Settings};

pub(crate) use player::Player;
