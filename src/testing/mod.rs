//! Rendering without a window, golden images, and a check that a screenshot is pixel-perfect.
//!
//! A [`Scenario`] is a whole test. It is made of a [`Playback`], which plays a game on the
//! [`Headless`] device, a [`Script`] of input, and a [`Golden`] folder of references.
//! [`assert_crisp`] and [`Crispness`] need no reference.

mod contact_sheet;
mod crisp;
mod difference;
mod golden;
mod headless;
mod names;
mod playback;
mod records;
mod report;
mod scenario;
mod script;

pub use contact_sheet::{SHEET_DEVICES, contact_sheet};
pub use crisp::{Crispness, Verdict, assert_crisp};
pub use golden::{Golden, Mismatch};
pub use headless::Headless;
pub use playback::Playback;
pub use scenario::Scenario;
pub use script::Script;
