//! Rendering without a window, and golden images.

mod contact_sheet;
mod golden;
mod headless;
mod playback;

pub use contact_sheet::{SHEET_DEVICES, contact_sheet};
pub use golden::{Golden, Mismatch};
pub use headless::Headless;
pub use playback::Playback;
