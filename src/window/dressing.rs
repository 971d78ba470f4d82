//! Keeps a window as its game's settings say.

use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorIcon, CustomCursor, CustomCursorSource, Fullscreen, Icon, Window};

use super::platform::{HAS_OWN_SIZE, size_from};
use crate::content::Image;
use crate::game::{Cursor, Settings};
use crate::layout::{CanvasRect, Layout, ScreenRect, Size};

/// Desktops shrink an icon to the size that they need, and would blur one that they had to enlarge.
const ICON_SIDE: u32 = 256;
/// Browsers ignore a larger cursor.
const MAX_CURSOR_SIDE: u32 = if cfg!(target_family = "wasm") { 128 } else { 256 };

/// What the window has been given.
pub(super) struct Dressing {
    settings: Settings,
    cursor_scale: u32,
    text_field: Option<ScreenRect>,
}

pub(super) fn fullscreen(settings: &Settings) -> Option<Fullscreen> {
    settings.fullscreen.then_some(Fullscreen::Borderless(None))
}

impl Dressing {
    /// For a window that was opened with the title, size and fullscreen of `settings`.
    pub fn new(settings: &Settings) -> Self {
        let mut settings = settings.clone();
        (settings.cursor_visible, settings.cursor, settings.icon) = (true, None, None);
        Self { settings, cursor_scale: 0, text_field: None }
    }

    /// `fit` cuts a size to what can be drawn. It gives the window's new size where no event will.
    pub fn apply(
        &mut self,
        wanted: &Settings,
        layout: &Layout,
        window: &Window,
        event_loop: &ActiveEventLoop,
        fit: impl Fn(Size) -> Size,
    ) -> Option<Size> {
        let has = &mut self.settings;
        if take(&mut has.title, &wanted.title) {
            window.set_title(&wanted.title);
        }
        if take(&mut has.cursor_visible, &wanted.cursor_visible) {
            window.set_cursor_visible(wanted.cursor_visible);
        }
        if take(&mut has.icon, &wanted.icon) {
            window.set_window_icon(wanted.icon.as_ref().and_then(icon));
        }
        let scale = cursor_scale(layout, window);
        if take(&mut has.cursor, &wanted.cursor)
            | (take(&mut self.cursor_scale, &scale) && wanted.cursor.is_some())
        {
            match wanted.cursor.as_ref().and_then(|it| cursor(it, scale)) {
                Some(source) => window.set_cursor(event_loop.create_custom_cursor(source)),
                None => window.set_cursor(CursorIcon::Default),
            }
        }
        self.place_text_field(wanted, layout, window);
        self.resize(wanted, layout, window, fit)
    }

    fn place_text_field(&mut self, wanted: &Settings, layout: &Layout, window: &Window) {
        let stage = layout.stage();
        let field = wanted.text_field.map(|it| {
            layout.to_screen(CanvasRect::new(
                stage.x.saturating_add(it.x),
                stage.y.saturating_add(it.y),
                it.width,
                it.height,
            ))
        });
        if field.is_some() != self.text_field.is_some() {
            window.set_ime_allowed(field.is_some());
        }
        if take(&mut self.text_field, &field)
            && let Some(ScreenRect { x, y, width, height, .. }) = field
        {
            window
                .set_ime_cursor_area(PhysicalPosition::new(x, y), PhysicalSize::new(width, height));
        }
    }

    fn resize(
        &mut self,
        wanted: &Settings,
        layout: &Layout,
        window: &Window,
        fit: impl Fn(Size) -> Size,
    ) -> Option<Size> {
        if take(&mut self.settings.fullscreen, &wanted.fullscreen) {
            window.set_fullscreen(fullscreen(wanted));
            // The desktop puts the old size back first, so the new one waits for a frame.
            return None;
        }
        let is_new =
            HAS_OWN_SIZE && !wanted.fullscreen && take(&mut self.settings.size, &wanted.size);
        let size = wanted
            .size
            .filter(|size| is_new && !size.is_empty() && *size != layout.screen().size)
            .map(fit)?;
        window.set_maximized(false);
        window.request_inner_size(PhysicalSize::new(size.width, size.height)).map(size_from)
    }
}

/// Says whether that changed it.
fn take<T: Clone + PartialEq>(has: &mut T, wanted: &T) -> bool {
    let differs = has != wanted;
    if differs {
        has.clone_from(wanted);
    }
    differs
}

fn cursor_scale(layout: &Layout, window: &Window) -> u32 {
    // These take a cursor in logical pixels.
    let is_logical = cfg!(any(target_os = "macos", target_family = "wasm"));
    let scale = layout.scale()[1] / if is_logical { window.scale_factor() } else { 1.0 };
    scale.round() as u32
}

/// At up to `scale` times its size, and within `most` a side if it can be.
fn enlarged(image: &Image, scale: u32, most: u32) -> (Image, u32) {
    let Size { width, height } = image.size();
    let scale = scale.min(most / image.size().longest_side().max(1)).max(1);
    (
        Image::from_fn((width * scale, height * scale), |x, y| image.pixel(x / scale, y / scale)),
        scale,
    )
}

fn icon(image: &Image) -> Option<Icon> {
    let (image, _) = enlarged(image, u32::MAX, ICON_SIDE);
    Icon::from_rgba(image.rgba().into(), image.size().width, image.size().height)
        .ok()
        .filter(|_| !image.size().is_empty())
}

fn cursor(Cursor { image, hotspot: (x, y) }: &Cursor, scale: u32) -> Option<CustomCursorSource> {
    let (large, scale) = enlarged(image, scale, MAX_CURSOR_SIDE);
    let Size { width, height } = large.size();
    let middle = |pixel: u32, side: u32| {
        pixel.saturating_mul(scale).saturating_add(scale / 2).min(side.saturating_sub(1))
    };
    let [width, height, x, y] = [width, height, middle(*x, width), middle(*y, height)]
        .map(|it| it.try_into().unwrap_or(u16::MAX));
    CustomCursor::from_rgba(large.rgba(), width, height, x, y)
        .inspect_err(|error| log::error!("cannot use the cursor: {error}"))
        .ok()
}
