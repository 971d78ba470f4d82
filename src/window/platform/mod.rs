//! What differs between desktops, phones and browsers: starting the loop, making the window and
//! measuring it. Both modules give the same items.

#[cfg(not(target_family = "wasm"))]
mod native;
#[cfg(target_family = "wasm")]
mod web;

#[cfg(not(target_family = "wasm"))]
pub(super) use native::{Pane, report, run_loop};
#[cfg(target_family = "wasm")]
pub(super) use web::{Pane, report, run_loop};
use winit::dpi::PhysicalSize;

use crate::Error;
use crate::layout::Size;

pub(super) fn no_window(error: impl ToString) -> Error {
    // winit starts its messages with the source line that made them.
    let message = error.to_string();
    Error::NoWindow(message.rsplit(": ").next().unwrap_or(&message).trim_end_matches('.').into())
}

pub(super) fn size_from(size: PhysicalSize<u32>) -> Size {
    Size::new(size.width, size.height)
}
