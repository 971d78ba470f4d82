//! Rendering without a window, golden images, and a check that a screenshot is pixel-perfect.
//!
//! A [`Scenario`] is a whole test. It is made of a [`Playback`], which plays a game on the
//! [`Headless`] device, a [`Script`] of input, and a [`Golden`] folder of references.
//! [`assert_crisp`] and [`Crispness`] need no reference.

mod changes;
mod contact_sheet;
mod crisp;
mod diff;
mod difference;
mod entry;
mod filming;
mod golden;
mod headless;
mod mismatch;
mod names;
mod playback;
mod probe;
mod records;
mod replay;
mod report;
mod review;
mod scenario;
mod script;

pub use changes::{Change, ChangeKind};
pub use contact_sheet::{SHEET_DEVICES, contact_sheet};
pub use crisp::{Crispness, Verdict, assert_crisp};
pub use diff::{Unequal, diff};
pub use golden::Golden;
pub use headless::Headless;
pub use mismatch::Mismatch;
pub use playback::Playback;
pub use review::{Pending, Review};
pub use scenario::Scenario;
pub use script::Script;
