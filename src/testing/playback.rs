//! Plays a game without a window, one update at a time.

use super::{Headless, Script};
use crate::Error;
use crate::content::Image;
use crate::draw::DrawList;
use crate::game::{Context, Game, InputEvent, Player, Settings};
use crate::gpu::Stats;
use crate::layout::{Layout, Screen};

/// A game on the [shared](Headless::shared) headless device. Time passes only when it is told to,
/// so frame N is always the same picture: the one after N updates.
pub struct Playback<G> {
    headless: &'static Headless,
    player: Player<G>,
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
            make_game,
        )?;
        Ok(Self { headless, player })
    }

    /// Gives the game an event, for its next update to see.
    pub fn input(&mut self, event: InputEvent) -> &mut Self {
        self.player.input(event);
        self
    }

    /// Changes the screen, as a resize or a rotation would.
    pub fn set_screen(&mut self, screen: impl Into<Screen>) -> &mut Self {
        self.player.shell.screen = screen.into();
        self
    }

    /// Runs this many updates.
    pub fn advance(&mut self, updates: u64) -> Result<&mut Self, Error> {
        (0..updates).try_for_each(|_| self.player.update())?;
        Ok(self)
    }

    /// Runs updates until `frame` of them have run in all, giving each its input from `script`.
    pub fn play(&mut self, script: &Script, frame: u64) -> Result<&mut Self, Error> {
        for tick in self.player.shell.tick..frame {
            for event in script.events(tick, self.layout()) {
                self.player.input(event);
            }
            self.player.update()?;
        }
        Ok(self)
    }

    /// Draws the game as its last update left it, and reads the screen back.
    pub fn screenshot(&mut self) -> Result<Image, Error> {
        self.screenshot_with(|_| ())
    }

    /// Like [`screenshot`](Self::screenshot), with more drawn on top, such as guides.
    pub fn screenshot_with(&mut self, draw: impl FnOnce(&mut DrawList)) -> Result<Image, Error> {
        self.player.draw(1.0)?;
        let shell = &mut self.player.shell;
        draw(shell.view.list());
        self.headless.render(&mut shell.view, &mut shell.renderer)
    }

    /// The game, to check its state.
    pub fn game(&mut self) -> &mut G {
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
}

impl<G> std::fmt::Debug for Playback<G> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Playback").field("tick", &self.player.shell.tick).finish_non_exhaustive()
    }
}
