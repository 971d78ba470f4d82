//! Films of a game, as GIF or animated PNG.
//!
//! A running game keeps its last [`film_seconds`](crate::Settings::film_seconds), and writes them with
//! [`save_film`](crate::Context::save_film). A test's `Scenario` and `Playback` have `film`.

mod apng;
mod file;
mod gif;
mod reel;
mod shot;

pub use reel::Saving;

pub(crate) use reel::Reel;
#[cfg(feature = "testing")]
pub(crate) use {file::Format, shot::Shot};
