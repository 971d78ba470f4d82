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
    let reason = message.rsplit(": ").next().unwrap_or(&message).trim_end_matches('.');
    let is_unset = |name| std::env::var_os(name).is_none_or(|value| value.is_empty());
    let has_no_display =
        cfg!(target_os = "linux") && is_unset("DISPLAY") && is_unset("WAYLAND_DISPLAY");
    let remedy =
        if has_no_display { "; set DISPLAY or WAYLAND_DISPLAY, or render without one" } else { "" };
    Error::NoWindow(format!("{reason}{remedy}"))
}

pub(super) fn size_from(size: PhysicalSize<u32>) -> Size {
    Size::new(size.width, size.height)
}
