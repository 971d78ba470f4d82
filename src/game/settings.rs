//! What a game asks of its window.

use std::path::PathBuf;
use std::time::Duration;

use crate::content::Image;
use crate::gpu::Bars;
use crate::layout::{Insets, Policy, Size, StageRect};

/// What a game asks of its window. A [`Policy`] converts. Each can be changed on any
/// update, through [`Context::settings`](super::Context::settings).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// How the canvas meets the screen.
    pub policy: Policy,
    /// What is shown outside the viewport.
    pub bars: Bars,
    /// The window's title.
    pub title: String,
    /// The window's size in physical pixels. Without one, it opens at a whole multiple of the
    /// design size that suits the monitor. A change resizes it, in fullscreen once that ends. Phones
    /// and browsers ignore it.
    pub size: Option<Size>,
    /// Used in place of the screen's own insets.
    pub insets: Option<Insets>,
    /// Used in place of the screen's own density.
    pub dpi: Option<u32>,
    /// Borderless, on the window's monitor. Off by default.
    pub fullscreen: bool,
    /// On by default.
    pub vsync: bool,
    /// On by default.
    pub cursor_visible: bool,
    /// Shown in place of the system's, with pixels as large as the canvas's.
    pub cursor: Option<Cursor>,
    /// The window's icon on Windows and X11. A small one is enlarged by a whole number.
    pub icon: Option<Image>,
    /// Where the player is typing. While there is one, input methods and a phone's keyboard are on,
    /// and their candidates are shown beside it.
    pub text_field: Option<StageRect>,
    /// The most frames a second, from 1 up. There is none by default.
    pub frame_cap: Option<f64>,
    /// Whether a display within 0.5% of the update rate, or of a multiple of it, sets the game's speed,
    /// so that no frame is uneven. On by default. Turn it off to keep time with audio.
    pub lock_to_display: bool,
    /// What `updates_per_second` was rounded from.
    exact_rate: f64,
    /// How often [`Game::update`](super::Game::update) runs, whatever the display's rate.
    /// From 1 to 10,000, and 60 by default. [`set_update_rate`](Self::set_update_rate) takes a fraction.
    pub updates_per_second: u32,
    /// Whether the game [reloads](crate::Store::reload) its files when they are saved. Off by default.
    pub follow_files: bool,
    /// A file for [`run`](crate::run) to write the player's input to, which a test's `Script` can load.
    /// It must be set before the first update, and taking it away ends the recording. It replaces an
    /// earlier recording, and no other file. Browsers and tests ignore it.
    pub record_input: Option<PathBuf>,
    /// How many of the last seconds are kept for [`Context::save_film`](super::Context::save_film), up to
    /// 600. None are by default.
    #[cfg(feature = "film")]
    pub film_seconds: f64,
}

/// A mouse cursor in pixel art.
#[derive(Clone, Debug, PartialEq)]
pub struct Cursor {
    /// Its picture.
    pub image: Image,
    /// The pixel of it that points.
    pub hotspot: (u32, u32),
}

impl Settings {
    /// The defaults, with a title and a policy.
    pub fn new(title: impl Into<String>, policy: Policy) -> Self {
        Self {
            policy,
            bars: Bars::default(),
            title: title.into(),
            size: None,
            insets: None,
            dpi: None,
            fullscreen: false,
            vsync: true,
            cursor_visible: true,
            cursor: None,
            icon: None,
            text_field: None,
            frame_cap: None,
            lock_to_display: true,
            exact_rate: 60.0,
            updates_per_second: 60,
            follow_files: false,
            record_input: None,
            #[cfg(feature = "film")]
            film_seconds: 0.0,
        }
    }

    /// The updates in a second, with any fraction.
    pub fn update_rate(&self) -> f64 {
        let whole = f64::from(self.updates_per_second);
        let rate = if self.exact_rate.round() == whole { self.exact_rate } else { whole };
        rate.clamp(1.0, 10_000.0)
    }

    /// Sets [`updates_per_second`](Self::updates_per_second) with a fraction, such as a console's 60.0988.
    pub fn set_update_rate(&mut self, rate: f64) {
        (self.exact_rate, self.updates_per_second) = (rate, rate.round() as u32);
    }

    pub(crate) fn shortest_frame(&self) -> Option<Duration> {
        self.frame_cap
            .filter(|cap| *cap > 0.0)
            .map(|cap| Duration::from_secs_f64(cap.max(1.0).recip()))
    }

    /// The window's first size on a monitor of this size.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn size_on(&self, monitor: Size) -> Size {
        let design = self.policy.design();
        // A fifth is left for the window's frame and the desktop's panels.
        let fitting = [0, 1].map(|i| monitor.sides()[i] * 4 / 5 / design.sides()[i]);
        let multiple = fitting[0].min(fitting[1]).max(1) as u32;
        self.size.unwrap_or(Size::new(design.width * multiple, design.height * multiple))
    }
}

impl From<Policy> for Settings {
    fn from(policy: Policy) -> Self {
        Self::new("pixelstage", policy)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn first_size_is_a_whole_multiple_that_suits_the_monitor() {
        let settings = Settings::from(Policy::default());
        assert_eq!(settings.size_on(Size::new(1920, 1080)), Size::new(1280, 720));
        assert_eq!(settings.size_on(Size::new(3840, 2160)), Size::new(2880, 1620));
        assert_eq!(settings.size_on(Size::new(200, 100)), Size::new(320, 180));
    }
}
