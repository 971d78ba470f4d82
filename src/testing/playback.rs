//! Plays a game without a window, one update at a time.

use std::panic::Location;

use super::{Golden, Headless, Mismatch, Script, probe};
use crate::Error;
use crate::content::Image;
use crate::draw::DrawList;
use crate::game::{Context, Game, InputEvent, Player, Settings};
use crate::gpu::Stats;
use crate::layout::{Layout, Screen, ScreenPoint};

/// A game on the [shared](Headless::shared) headless device. Time passes only when it is told to,
/// so frame N is always the same picture: the one after N updates.
///
/// Every frame is drawn once, as in a window, whether or not it is looked at: by its screenshot, or
/// else just before the next update. A [`Mistake`](crate::Mistake) on any frame is an error. If the last
/// frame was never looked at, its mistake is a panic when the playback is dropped.
pub struct Playback<G> {
    headless: &'static Headless,
    pub(super) player: Player<G>,
    /// Whether the current frame has been drawn.
    is_drawn: bool,
    /// Its picture, while nothing can have changed that.
    picture: Option<Image>,
    /// `Drop` cannot ask that `G` is a game.
    finish_frame: fn(&mut Self) -> Result<(), Error>,
}

impl<G: Game> Playback<G> {
    /// Makes the game as [`run`](crate::run) would in a window that is `screen`.
    pub fn new(
        settings: impl Into<Settings>,
        screen: impl Into<Screen>,
        make_game: impl FnOnce(&mut Context<'_>) -> Result<G, Error>,
    ) -> Result<Self, Error> {
        let (settings, screen) = (settings.into(), screen.into());
        Layout::new(
            settings.policy,
            Screen { insets: settings.insets.unwrap_or(screen.insets), ..screen },
        )?;
        let headless = Headless::shared()?;
        let player = Player::new(
            headless.connection().clone(),
            Headless::FORMAT.into(),
            settings,
            screen,
            None,
            make_game,
        )?;
        Ok(Self {
            headless,
            player,
            is_drawn: false,
            picture: None,
            finish_frame: Self::finish_frame,
        })
    }

    /// Gives the game an event, for its next update to see.
    pub fn input(&mut self, event: InputEvent) -> &mut Self {
        self.player.input(event);
        self
    }

    /// Asks the game whether its window may close, as the close button does.
    pub fn request_close(&mut self) -> bool {
        self.picture = None;
        self.player.may_close()
    }

    /// Changes the screen, as a resize or a rotation would.
    pub fn set_screen(&mut self, screen: impl Into<Screen>) -> &mut Self {
        (self.player.shell.screen, self.picture) = (screen.into(), None);
        self
    }

    /// Runs this many updates.
    pub fn advance(&mut self, updates: u64) -> Result<&mut Self, Error> {
        self.play(&Script::new(), self.player.shell.tick.saturating_add(updates))
    }

    /// Runs updates until `frame` of them have run in all, giving each its input from `script`.
    pub fn play(&mut self, script: &Script, frame: u64) -> Result<&mut Self, Error> {
        for tick in self.player.shell.tick..frame {
            self.finish_frame()?;
            script.actions(tick).for_each(|action| self.player.act(action));
            self.picture = None;
            self.player.update(script.recorded.is_none_or(|end| tick >= end))?;
            self.is_drawn = false;
        }
        Ok(self)
    }

    /// Draws the game as its last update left it, and reads the screen back.
    pub fn screenshot(&mut self) -> Result<Image, Error> {
        self.picture().cloned()
    }

    pub(super) fn picture(&mut self) -> Result<&Image, Error> {
        let picture = self.picture.take().map_or_else(|| self.screenshot_with(|_| ()), Ok)?;
        Ok(self.picture.insert(picture))
    }

    /// Like [`screenshot`](Self::screenshot), with more drawn on top, such as guides.
    pub fn screenshot_with(&mut self, draw: impl FnOnce(&mut DrawList)) -> Result<Image, Error> {
        self.is_drawn = true;
        self.player.shell.view.list().trace(true);
        self.player.draw(1.0)?;
        let shell = &mut self.player.shell;
        draw(shell.view.list());
        self.headless.render(&mut shell.view, &mut shell.renderer)
    }

    /// The drawing calls that touched a pixel of the [screenshot](Self::screenshot), topmost first,
    /// with those that others covered. A sprite does not touch what it leaves transparent.
    pub fn who_drew(&mut self, x: u32, y: u32) -> Result<Vec<&'static Location<'static>>, Error> {
        self.picture()?;
        let (shell, pixel) =
            (&mut self.player.shell, ScreenPoint::saturating([x, y].map(i64::from)));
        probe::who_drew(self.headless, &mut shell.renderer, shell.view.list(), pixel)
    }

    /// Like [`Golden::assert`] on the screenshot, and a failure says who drew what changed.
    #[track_caller]
    pub fn assert(&mut self, golden: &Golden, name: &str) {
        if let Err(mismatch) = self.check(golden, name) {
            panic!("{mismatch}");
        }
    }

    /// The same without the panic.
    pub fn check(&mut self, golden: &Golden, name: &str) -> Result<(), Mismatch> {
        self.check_tagged(golden, name, &[])
    }

    pub(super) fn check_tagged(
        &mut self,
        golden: &Golden,
        name: &str,
        tags: &[&str],
    ) -> Result<(), Mismatch> {
        let picture = self.screenshot()?;
        // The failure matters more than its explanation.
        let mut who_drew =
            |at: ScreenPoint| self.who_drew(at.x as u32, at.y as u32).unwrap_or_default();
        golden.check_tagged(name, tags, &picture, &mut who_drew)
    }

    /// The game, to check its state.
    pub fn game(&mut self) -> &mut G {
        self.picture = None;
        &mut self.player.game
    }

    /// The layout as of the last update or screenshot.
    pub fn layout(&self) -> Layout {
        self.player.shell.layout
    }

    /// What the last screenshot cost.
    pub fn stats(&self) -> Stats {
        self.player.shell.view.stats()
    }

    fn finish_frame(&mut self) -> Result<(), Error> {
        if std::mem::replace(&mut self.is_drawn, true) {
            return Ok(());
        }
        self.player.shell.view.list().trace(false);
        self.player.draw(1.0)?;
        let shell = &mut self.player.shell;
        self.headless.pass_over(&mut shell.view, &mut shell.renderer)
    }
}

impl<G> Drop for Playback<G> {
    fn drop(&mut self) {
        if !std::thread::panicking()
            && let Err(Error::Mistake(mistake)) = (self.finish_frame)(self)
        {
            panic!("{mistake}");
        }
    }
}

impl<G> std::fmt::Debug for Playback<G> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Playback").field("tick", &self.player.shell.tick).finish_non_exhaustive()
    }
}
