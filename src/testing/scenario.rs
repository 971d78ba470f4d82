//! A whole golden-image test: a game, its input, the frames to look at, and the screens.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use super::{Golden, Mismatch, Playback, Script, names};
use crate::Error;
use crate::content::Image;
use crate::game::{Context, Game, Settings};
use crate::layout::{Device, Screen};

/// Plays a game afresh on each screen, and compares the chosen frames with their references.
///
/// ```no_run
/// use pixelstage::testing::{Golden, Scenario, Script};
/// use pixelstage::{Key, Policy};
/// # use pixelstage::*;
/// # struct MyGame;
/// # impl MyGame { fn new(_: &mut Context<'_>) -> Result<Self, Error> { Ok(Self) } }
/// # impl Game for MyGame { fn draw(&mut self, _: &mut DrawList, _: f64) {} }
///
/// Scenario::new(Policy::expand((320, 180)), MyGame::new)
///     .input(Script::new().hold(0..20, Key::ArrowRight).tap(25, (160, 90)))
///     .frames([30])
///     .screens([(1366, 768)])
///     .devices(["iphone-15", "steam-deck"])
///     .assert(&Golden::new("tests/golden"), "walk");
/// ```
#[must_use]
pub struct Scenario<F> {
    settings: Settings,
    make_game: F,
    script: Script,
    frames: BTreeSet<u64>,
    /// Each with its tag in file names. A device that is not in the table has no screen.
    screens: Vec<(String, Option<Screen>)>,
}

impl<G: Game, F: Fn(&mut Context<'_>) -> Result<G, Error>> Scenario<F> {
    /// Takes what [`run`](crate::run) takes. Unless told more, it looks at frame 0 at 1x.
    pub fn new(settings: impl Into<Settings>, make_game: F) -> Self {
        let (settings, script) = (settings.into(), Script::new());
        Self { settings, make_game, script, frames: BTreeSet::new(), screens: Vec::new() }
    }

    /// Sets what the player does.
    pub fn input(self, script: Script) -> Self {
        Self { script, ..self }
    }

    /// Adds frames to look at. Frame N is the picture after N updates.
    pub fn frames(mut self, frames: impl IntoIterator<Item = u64>) -> Self {
        self.frames.extend(frames);
        self
    }

    /// Adds screens.
    pub fn screens(mut self, screens: impl IntoIterator<Item = impl Into<Screen>>) -> Self {
        let tagged = |screen: Screen| (names::screen_tag(screen), Some(screen));
        self.screens.extend(screens.into_iter().map(|screen| tagged(screen.into())));
        self
    }

    /// Adds screens from [`Device::ALL`], by name.
    pub fn devices<'a>(mut self, names: impl IntoIterator<Item = &'a str>) -> Self {
        self.screens.extend(names.into_iter().map(|name| match Device::named(name) {
            Some(device) => (device.name.into(), Some(device.screen)),
            None => (name.into(), None),
        }));
        self
    }

    /// Panics with every [`Mismatch`] that [`check`](Self::check) finds.
    #[track_caller]
    pub fn assert(&self, golden: &Golden, name: &str) {
        if let Err(mismatches) = self.check(golden, name) {
            panic!("{}", mismatches.iter().map(Mismatch::to_string).collect::<Vec<_>>().join("\n"));
        }
    }

    /// Compares each picture with `NAME@SCREEN@FRAME.png`. One that fails does not stop the rest.
    pub fn check(&self, golden: &Golden, name: &str) -> Result<(), Vec<Mismatch>> {
        let mut mismatches = Vec::new();
        let played = self.visit(|screen, frame, playback| {
            // A picture that cannot be drawn ends the test.
            playback.picture()?;
            mismatches
                .extend(playback.check_tagged(golden, name, &[screen, &frame.to_string()]).err());
            Ok(())
        });
        mismatches.extend(played.err());
        if mismatches.is_empty() { Ok(()) } else { Err(mismatches) }
    }

    /// Calls `look` with each screen's name, frame and picture, for checks of your own.
    pub fn for_each(&self, mut look: impl FnMut(&str, u64, &Image)) -> Result<(), Mismatch> {
        self.visit(|screen, frame, playback| {
            playback.picture().map(|image| look(screen, frame, image))
        })
    }

    /// Writes these frames to a `.gif` or an animated `.png`, at the game's speed, on a screen that is
    /// `multiplier` times the design size.
    pub fn film(
        &self,
        frames: Range<u64>,
        multiplier: u32,
        path: impl AsRef<Path>,
    ) -> Result<(), Error> {
        let design = self.settings.policy.design();
        let screen =
            (design.width.saturating_mul(multiplier), design.height.saturating_mul(multiplier));
        Playback::new(self.settings.clone(), screen, &self.make_game)?.film(
            &self.script,
            frames,
            path,
        )
    }

    fn visit(
        &self,
        mut look: impl FnMut(&str, u64, &mut Playback<G>) -> Result<(), Error>,
    ) -> Result<(), Mismatch> {
        let unscaled = Screen::from(self.settings.policy.design());
        let unscaled =
            self.screens.is_empty().then(|| (names::screen_tag(unscaled), Some(unscaled)));
        for (tag, screen) in self.screens.iter().chain(&unscaled) {
            let screen = screen.ok_or_else(|| Mismatch::UnknownDevice(tag.clone()))?;
            let mut playback = Playback::new(self.settings.clone(), screen, &self.make_game)?;
            for frame in self.frames.iter().copied().chain(self.frames.is_empty().then_some(0)) {
                look(tag, frame, playback.play(&self.script, frame)?)?;
            }
        }
        Ok(())
    }
}

impl<F> std::fmt::Debug for Scenario<F> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { frames, screens, .. } = self;
        f.debug_struct("Scenario")
            .field("frames", frames)
            .field("screens", screens)
            .finish_non_exhaustive()
    }
}
