//! Desktops and phones.

use std::sync::Arc;

use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowAttributes};

use super::{HAS_OWN_SIZE, dpi, no_window, size_from};
use crate::Error;
use crate::game::Settings;
use crate::gpu::Connection;
use crate::layout::{Insets, Rect, Screen, ScreenRect, Size};

/// Gives the app back when the loop has ended.
pub fn run_loop<A: ApplicationHandler + 'static>(
    event_loop: EventLoop<()>,
    mut app: A,
) -> Result<Option<A>, Error> {
    event_loop.run_app(&mut app).map_err(no_window)?;
    Ok(Some(app))
}

/// `run` returns the error, but on a phone there is nobody to return it to.
pub fn report(error: &Error) {
    log::error!("{error}");
}

/// Android keeps a process when its activity has ended, and would start the next one in it. Ending it
/// with the thread lets the rest of `android_main` run, and the activity finish.
#[cfg(target_os = "android")]
pub fn end_process_with_thread() {
    struct EndsProcess;

    impl Drop for EndsProcess {
        fn drop(&mut self) {
            std::process::exit(0);
        }
    }

    thread_local!(static GUARD: EndsProcess = const { EndsProcess });
    GUARD.with(|_| ());
}

/// A window, and what its platform knows about it.
pub struct Pane {
    pub window: Arc<Window>,
    /// The size that was asked for, where one can be.
    pub asked: Option<Size>,
}

impl Pane {
    pub fn open(
        event_loop: &ActiveEventLoop,
        mut attributes: WindowAttributes,
        settings: &Settings,
    ) -> Result<Self, Error> {
        let asked = HAS_OWN_SIZE.then(|| {
            let monitor =
                event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
            settings.size_on(monitor.map_or(Size::new(1920, 1080), |it| size_from(it.size())))
        });
        attributes.inner_size = asked.map(|it| PhysicalSize::new(it.width, it.height).into());
        // By default a view has the screen's `scale`, and iOS resamples it on a phone whose pixels
        // are at another `nativeScale`, such as a mini. winit gives that one for the monitor.
        #[cfg(target_os = "ios")]
        if let Some(monitor) = event_loop.primary_monitor() {
            use winit::platform::ios::WindowAttributesExtIOS;
            attributes = attributes.with_scale_factor(monitor.scale_factor());
        }
        let window = Arc::new(event_loop.create_window(attributes).map_err(no_window)?);
        Ok(Self { window, asked })
    }

    /// The screen as it is now, given the size that winit last reported.
    pub fn measure(&self, reported: Size) -> Screen {
        let (size, insets) = safe_area(&self.window)
            .map_or((reported, Insets::default()), |(size, safe)| {
                (size, insets_around(safe, size))
            });
        Screen { size, insets, dpi: dpi(self.window.scale_factor(), !HAS_OWN_SIZE) }
    }

    /// Does what a new device needs on this platform.
    pub fn tune(&self, _: &Connection) {}

    /// Does what a window needs when its app comes back.
    pub fn resume(&self) {}

    /// Whether drawing must wait for the platform to give the device back.
    pub fn device_is_away(&self) -> bool {
        false
    }

    /// Whether the device came back empty since the last call.
    pub fn device_came_back(&self) -> bool {
        false
    }
}

/// A phone's whole window, and the part of it that nothing hides. On iOS winit's inner rectangle
/// is that part.
#[cfg(not(target_os = "android"))]
fn safe_area(window: &Window) -> Option<(Size, ScreenRect)> {
    if !cfg!(target_os = "ios") {
        return None;
    }
    let (outer, inner) = (window.outer_position().ok()?, window.inner_position().ok()?);
    let size = window.inner_size();
    let safe = Rect::new(inner.x - outer.x, inner.y - outer.y, size.width, size.height);
    Some((size_from(window.outer_size()), safe))
}

#[cfg(target_os = "android")]
fn safe_area(window: &Window) -> Option<(Size, ScreenRect)> {
    let content = winit::platform::android::WindowExtAndroid::content_rect(window);
    let [start, end] = [[content.left, content.top], [content.right, content.bottom]];
    Some((size_from(window.inner_size()), Rect::between(start.map(i64::from), end.map(i64::from))))
}

/// A safe area that is not known yet is empty, and one from before a rotation may stick out.
fn insets_around(safe: ScreenRect, size: Size) -> Insets {
    let whole = Rect::of_size(size);
    if safe.is_empty() || safe.intersect(whole) != safe {
        return Insets::default();
    }
    let [left, top, right, bottom] =
        [safe.x, safe.y, whole.right() - safe.right(), whole.bottom() - safe.bottom()];
    Insets::new(left as u32, top as u32, right as u32, bottom as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn insets_are_what_the_safe_area_leaves() {
        let phone = Size::new(2556, 1179);
        assert_eq!(
            insets_around(Rect::new(177, 0, 2202, 1116), phone),
            Insets::new(177, 0, 177, 63)
        );
        assert_eq!(insets_around(Rect::new(0, 0, 0, 0), phone), Insets::default());
        assert_eq!(insets_around(Rect::new(0, 177, 1179, 2277), phone), Insets::default());
    }
}
