//! A game with its renderer, view and input. A window and a test drive it in the same way.

use std::collections::HashSet;
use std::mem::{Discriminant, discriminant};
use std::panic::Location;

use super::action::{Action, Gesture, Spot};
use super::recording::Recorder;
use super::{Context, Game, Input, InputEvent, Settings};
use crate::error::log_or_print;
use crate::gpu::{Connection, Renderer, TargetFormat, View, device};
use crate::layout::{Layout, LayoutError, Screen, Size};
use crate::{Error, Mistake};

/// A game that makes new mistakes without end must not fill the log or the memory.
const MOST_REPORTS: usize = 1000;
const LOOKS_AT_FILES_PER_SECOND: f64 = 5.0;

pub(crate) struct Player<G> {
    pub game: G,
    pub shell: Shell,
}

/// Everything around the game.
pub(crate) struct Shell {
    pub connection: Connection,
    pub renderer: Renderer,
    pub view: View,
    pub settings: Settings,
    pub screen: Screen,
    /// Without one, the screen stands for it.
    pub monitor: Option<Size>,
    pub frame_rate: f64,
    pub exiting: bool,
    pub tick: u64,
    /// The last layout that there was.
    pub layout: Layout,
    input: Input,
    recorder: Option<Recorder>,
    #[cfg(feature = "film")]
    reel: crate::film::Reel,
    /// The mistakes that the game has been told of.
    reported: HashSet<(&'static Location<'static>, Discriminant<Error>, Option<String>)>,
}

impl Shell {
    fn context(&mut self) -> Context<'_> {
        Context {
            store: &mut self.renderer.store,
            input: &self.input,
            settings: &mut self.settings,
            layout: self.layout,
            tick: self.tick,
            frame_rate: self.frame_rate,
            connection: &self.connection,
            monitor: self.monitor.unwrap_or(self.screen.size),
            view: &mut self.view,
            exiting: &mut self.exiting,
            #[cfg(feature = "film")]
            reel: &mut self.reel,
        }
    }

    fn record(&mut self, action: impl FnOnce(&Layout) -> Action) {
        if let Some(recorder) = &mut self.recorder {
            recorder.add(action(&self.layout));
        }
    }

    /// A recording that fails is reported and ends, and the game goes on.
    fn flush_recording(&mut self) {
        if let Some(Err(error)) = self.recorder.as_mut().map(Recorder::begin_update) {
            log_or_print(error);
            (self.recorder, self.settings.record_input) = (None, None);
        }
    }
}

/// There is none while the screen, or what the insets leave of it, is empty.
fn lay_out(
    settings: &Settings,
    screen: Screen,
    connection: &Connection,
) -> Result<Option<Layout>, Error> {
    let insets = settings.insets.unwrap_or(screen.insets);
    let screen = Screen { insets, dpi: settings.dpi.or(screen.dpi), ..screen };
    settings.policy.check()?;
    match Layout::new(settings.policy, screen) {
        Err(LayoutError::InsetsCoverScreen { .. }) => Ok(None),
        Err(_) if screen.size.is_empty() => Ok(None),
        layout => {
            let layout = layout?;
            Error::check_size("canvas", layout.canvas(), device::max_side(&connection.device))?;
            Ok(Some(layout))
        }
    }
}

impl<G: Game> Player<G> {
    pub fn new(
        connection: Connection,
        format: TargetFormat,
        settings: Settings,
        screen: Screen,
        monitor: Option<Size>,
        make_game: impl FnOnce(&mut Context<'_>) -> Result<G, Error>,
    ) -> Result<Self, Error> {
        let unscaled = || Layout::new(settings.policy, settings.policy.design());
        let mut shell = Shell {
            renderer: Renderer::new(&connection.device, &connection.queue),
            view: View::new(settings.policy, format),
            layout: lay_out(&settings, screen, &connection)?.map_or_else(unscaled, Ok)?,
            connection,
            settings,
            screen,
            monitor,
            frame_rate: 0.0,
            exiting: false,
            tick: 0,
            input: Input::default(),
            recorder: None,
            #[cfg(feature = "film")]
            reel: Default::default(),
            reported: HashSet::new(),
        };
        Ok(Self { game: make_game(&mut shell.context())?, shell })
    }

    /// The pointer is mapped by the layout that the player was looking at.
    pub fn input(&mut self, event: InputEvent) {
        self.shell.record(|layout| Action::of(event, layout));
        self.shell.input.apply(event, &self.shell.layout);
    }

    #[cfg(feature = "testing")]
    pub fn act(&mut self, action: Action) {
        match action {
            Action::Event(event) => self.input(event),
            Action::Close => drop(self.may_close()),
            Action::Point(gesture, id, spot) => {
                self.shell
                    .input
                    .point(gesture, super::Pointer::at_spot(id, spot, &self.shell.layout));
            }
        }
    }

    pub fn may_close(&mut self) -> bool {
        self.shell.record(|_| Action::Close);
        self.game.close_requested()
    }

    /// Starts or ends the recording of input, as the settings ask.
    pub fn follow_recording(&mut self) -> Result<(), Error> {
        let Shell { settings, recorder, screen, tick, .. } = &mut self.shell;
        let wanted = settings.record_input.as_ref().filter(|_| !cfg!(target_family = "wasm"));
        recorder.take_if(|it| Some(&it.path) != wanted);
        if let (None, Some(path)) = (&recorder, wanted) {
            if *tick > 0 {
                let what = "input can be recorded only from the game's start";
                return Err(Error::WrongScope {
                    what,
                    remedy: "set `record_input` before the first update",
                });
            }
            *recorder = Some(Recorder::create(path, *screen)?);
        }
        Ok(())
    }

    /// A replay already holds what the game fed to itself, and so does not `take_fed`.
    pub fn update(&mut self, take_fed: bool) -> Result<(), Error> {
        self.follow_layout()?;
        self.follow_files();
        let mut fed = Vec::new();
        self.game.feed_input(&mut fed);
        fed.into_iter().filter(|_| take_fed).for_each(|event| self.input(event));
        self.shell.flush_recording();
        #[cfg(feature = "film")]
        self.shell.reel.advance(self.shell.settings.update_rate().recip());
        self.game.update(&mut self.shell.context())?;
        self.shell.input.end_update();
        self.shell.tick += 1;
        Ok(())
    }

    /// Has the game draw the view's next frame.
    pub fn draw(&mut self, between: f64) -> Result<(), Error> {
        let layout = self.follow_layout()?;
        let Shell { view, settings, .. } = &mut self.shell;
        (view.policy, view.bars) = (settings.policy, settings.bars);
        let list = view.begin(layout.map(|layout| layout.screen()).unwrap_or_default())?;
        if layout.is_some() {
            self.game.draw(list, between);
            #[cfg(feature = "film")]
            self.shell.reel.shoot(&mut self.shell.view, self.shell.settings.film_seconds);
        }
        Ok(())
    }

    /// From now on a mistake is reported to the game, and is no error.
    pub fn survive_mistakes(&mut self) {
        self.shell.view.mistakes.get_or_insert_default();
    }

    /// Tells the log and the game of each mistake that is new since the last call.
    pub fn report_mistakes(&mut self) {
        let Shell { view, reported, .. } = &mut self.shell;
        for mistake in view.mistakes.iter_mut().flat_map(|mistakes| mistakes.drain(..)) {
            let kind = (mistake.location, discriminant(&mistake.cause), mistake.asset.clone());
            if reported.len() < MOST_REPORTS && reported.insert(kind) {
                log::error!("{mistake}");
                self.game.mistake(&mistake);
            }
        }
    }

    fn follow_files(&mut self) {
        let Shell { settings, renderer, tick, .. } = &mut self.shell;
        let period = (settings.update_rate() / LOOKS_AT_FILES_PER_SECOND).ceil() as u64;
        if settings.follow_files && *tick % period == 0 {
            for reload in renderer.store.reload() {
                if let Err(error) = &reload.result {
                    log::error!("{error}");
                }
                self.game.reloaded(&reload);
            }
        }
    }

    fn follow_layout(&mut self) -> Result<Option<Layout>, Error> {
        let Shell { settings, screen, connection, view, layout: last, .. } = &mut self.shell;
        let layout = lay_out(settings, *screen, connection).or_else(|cause| {
            let mistake = Mistake { location: settings.policy.built_at.0, asset: None, cause };
            let Some(mistakes) = &mut view.mistakes else {
                return Err(Error::Mistake(mistake.into()));
            };
            mistakes.push(mistake);
            settings.policy = last.policy();
            // On a screen that is too large even for that policy, frames are skipped.
            Ok(lay_out(settings, *screen, connection).unwrap_or_default())
        })?;
        if let Some(changed) = layout.filter(|layout| *layout != self.shell.layout) {
            self.shell.layout = changed;
            self.shell.input.remap(&changed);
            if let Some(recorder) = &mut self.shell.recorder {
                recorder.note_screen(changed.screen());
                for pointer in self.shell.input.pointers() {
                    recorder.add(Action::Point(
                        Gesture::Rest,
                        pointer.id,
                        Spot::under(pointer.screen, &changed),
                    ));
                }
            }
            self.game.layout_changed(&changed);
        }
        Ok(layout)
    }
}
