//! What differs between desktops, phones and browsers: starting the loop, making the window and
//! measuring it. Both modules give the same items.

#[cfg(not(target_family = "wasm"))]
mod native;
#[cfg(target_family = "wasm")]
mod web;
#[cfg(target_family = "wasm")]
mod web_defaults;

#[cfg(target_os = "android")]
pub(super) use native::end_process_with_thread;
#[cfg(not(target_family = "wasm"))]
pub(super) use native::{Pane, report, run_loop};
#[cfg(target_family = "wasm")]
pub(super) use web::{Pane, report, run_loop};
use winit::dpi::PhysicalSize;
use winit::event_loop::ActiveEventLoop;

use crate::Error;
use crate::layout::Size;

/// Whether a game can choose its window's size.
pub(super) const HAS_OWN_SIZE: bool =
    cfg!(not(any(target_os = "ios", target_os = "android", target_family = "wasm")));

pub(super) fn quit(event_loop: &ActiveEventLoop, has_succeeded: bool) {
    // iOS has no way to end its loop, and would go on showing the last frame.
    if cfg!(target_os = "ios") {
        std::process::exit((!has_succeeded).into());
    }
    event_loop.exit();
}

/// The density that a system's scale factor stands for. Phones are held nearer, and start higher.
fn dpi(scale_factor: f64, is_handheld: bool) -> Option<u32> {
    Some((scale_factor * if is_handheld { 160.0 } else { 96.0 }).round() as u32)
}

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
