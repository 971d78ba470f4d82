//! A game, its input and its clock. A window and a test play it in the same way.

mod clock;
mod context;
mod input;
mod player;
mod pointer;
mod settings;

pub use context::{Context, Game};
pub use input::{Input, InputEvent, Key};
pub use pointer::{Button, Phase, Pointer, PointerEvent, PointerId};
pub use settings::Settings;

pub(crate) use clock::Clock;
pub(crate) use player::Player;
