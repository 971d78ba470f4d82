//! What a game asks of its window.

use crate::gpu::Bars;
use crate::layout::{Insets, Policy, Size};

/// What a game asks of its window. A [`Policy`] converts. All but `size` can be changed on any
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
    /// The window's first size in physical pixels. Without one, it is a whole multiple of the
    /// design size that suits the monitor. Phones and browsers ignore it.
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
    /// How often [`Game::update`](super::Game::update) runs, whatever the display's rate.
    /// From 1 to 10,000, and 60 by default.
    pub updates_per_second: u32,
    /// Whether the game [reloads](crate::Store::reload) its files when they are saved. Off by default.
    pub follow_files: bool,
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
            updates_per_second: 60,
            follow_files: false,
        }
    }

    pub(crate) fn update_rate(&self) -> u32 {
        self.updates_per_second.clamp(1, 10_000)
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
