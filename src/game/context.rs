//! What a game implements, and what it is given.

use super::{Input, InputEvent, Settings};
use crate::content::{Reload, Store};
use crate::draw::DrawList;
use crate::error::print_unless_logged;
use crate::gpu::{Capture, Connection, Stats, Subject, View};
use crate::layout::{Layout, Size};
use crate::{Error, Mistake};

/// A game that [`run`](crate::run) can play.
#[allow(unused_variables)]
pub trait Game {
    /// Advances the game by one step. It runs at a fixed rate, and pauses while the window is
    /// hidden. An error ends the game, and `?` converts any error of the game's own.
    fn update(&mut self, context: &mut Context<'_>) -> Result<(), Error> {
        Ok(())
    }

    /// Draws a frame. `between` goes from 0 to 1 as the next update nears: draw things that far
    /// from their previous position to their current one, and motion is even on any display.
    fn draw(&mut self, draw: &mut DrawList, between: f64);

    /// Called once for each change of layout, before the next update or frame. The first layout is
    /// the one that the game was made with.
    fn layout_changed(&mut self, layout: &Layout) {}

    /// Called after a lost device was replaced. Images, maps and effects are back already, but
    /// offscreen canvases are transparent.
    fn device_replaced(&mut self) {}

    /// Called once for each wrong drawing call or refused policy, after it was logged. The thing is
    /// left out, or the last good policy kept, and the game goes on. Unless this is overridden, it
    /// prints the mistake to stderr where no logger would show it.
    fn mistake(&mut self, mistake: &Mistake) {
        print_unless_logged(mistake);
    }

    /// Called before an update for each file that [`Settings::follow_files`] has loaded again, or
    /// has failed to. A failure was logged, and is printed as a mistake is unless this is overridden.
    fn reloaded(&mut self, reload: &Reload) {
        if let Err(error) = &reload.result {
            print_unless_logged(error);
        }
    }

    /// Called before each update. What it adds to `events` reaches [`Context::input`] as the window's
    /// own input does, so a gamepad can stand in for keys.
    fn feed_input(&mut self, events: &mut Vec<InputEvent>) {}

    /// Whether the window may close, when the player asks. A game that says no can ask about
    /// saving, and then call [`Context::exit`].
    fn close_requested(&mut self) -> bool {
        true
    }

    /// Sees each of the window's events, for dropped files and the like.
    fn window_event(&mut self, event: &winit::event::WindowEvent) {}
}

/// What a game can see and change while it is made or updated.
#[derive(Debug)]
pub struct Context<'a> {
    /// Images, offscreen canvases and tile maps.
    pub store: &'a mut Store,
    /// Keys and pointers.
    pub input: &'a Input,
    /// Changes take effect after this update.
    pub settings: &'a mut Settings,
    /// The current layout.
    pub layout: Layout,
    /// The number of updates before this one.
    pub tick: u64,
    /// Frames shown in the last second, or 0 without a window.
    pub frame_rate: f64,
    /// The device that the game is drawn with.
    pub connection: &'a Connection,
    pub(super) monitor: Size,
    pub(super) view: &'a mut View,
    pub(super) exiting: &'a mut bool,
    #[cfg(feature = "film")]
    pub(super) reel: &'a mut crate::film::Reel,
}

impl Context<'_> {
    /// The seconds that one update stands for.
    pub fn step(&self) -> f64 {
        1.0 / self.settings.update_rate()
    }

    /// Each whole multiple of the design size that fits the window's monitor, from the smallest, for an
    /// options menu to give to [`Settings::size`]. In a test the screen is the monitor.
    pub fn window_sizes(&self) -> impl Iterator<Item = Size> + use<> {
        let (design, monitor) = (self.settings.policy.design(), self.monitor);
        let most = (monitor.width / design.width.max(1)).min(monitor.height / design.height.max(1));
        (1..=most.max(1)).map(move |times| Size::new(design.width * times, design.height * times))
    }

    /// Ends the game after this update.
    pub fn exit(&mut self) {
        *self.exiting = true;
    }

    /// Asks for a picture of the next frame, without stalling the game.
    pub fn capture(&mut self, subject: Subject) -> Capture {
        self.view.capture(subject)
    }

    /// Writes the last [`Settings::film_seconds`] of the canvas to a `.gif` or an animated `.png`,
    /// `multiplier` times its size. It does so on another thread, which the game's end waits for.
    /// A failure is logged or printed as a mistake is, and the game goes on.
    #[cfg(feature = "film")]
    pub fn save_film(
        &mut self,
        path: impl AsRef<std::path::Path>,
        multiplier: u32,
    ) -> crate::film::Saving {
        self.reel.save(path.as_ref(), multiplier, self.settings.update_rate())
    }

    /// What the last frame cost.
    pub fn stats(&self) -> Stats {
        self.view.stats()
    }
}
