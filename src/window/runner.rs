//! A game in its window, frame by frame.

use std::time::Duration;

use web_time::Instant;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::{Fullscreen, Window};

use super::events::Translator;
use super::platform::{Pane, size_from};
use super::{Presented, Surface};
use crate::Error;
use crate::game::{Clock, Context, Game, Player, Settings};
use crate::layout::{Screen, Size};

/// How long a hidden window sleeps. Not every platform says when it is shown again.
const NAP: Duration = Duration::from_millis(250);

pub(super) type MakeGame<G> = Box<dyn FnOnce(&mut Context<'_>) -> Result<G, Error>>;

pub(super) struct Running<G> {
    /// No more frames can be drawn until [`replace_device`](Self::replace_device).
    pub device_lost: bool,
    player: Player<G>,
    surface: Surface,
    pane: Pane,
    /// The window's size as winit last gave it.
    reported: Size,
    /// The settings as the window has them.
    applied: Settings,
    translator: Translator,
    clock: Clock,
    last_frame: Option<Instant>,
    focused: bool,
    occluded: bool,
    suspended: bool,
}

impl<G: Game> Running<G> {
    /// Opens the window at once. The device and the game follow.
    pub fn open(
        event_loop: &ActiveEventLoop,
        settings: Settings,
        make_game: MakeGame<G>,
    ) -> Result<impl Future<Output = Result<Self, Error>> + use<G>, Error> {
        let attributes = Window::default_attributes()
            .with_title(&settings.title)
            .with_fullscreen(fullscreen(&settings));
        let pane = Pane::open(event_loop, attributes, &settings)?;
        pane.window.set_cursor_visible(settings.cursor_visible);
        Ok(Self::connect(pane, settings, make_game))
    }

    async fn connect(
        pane: Pane,
        settings: Settings,
        make_game: MakeGame<G>,
    ) -> Result<Self, Error> {
        let surface = Surface::open(pane.window.clone()).await?;
        if let Some(size) = pane.asked {
            Error::check_size("window", size, surface.fit(size).longest_side())?;
        }
        let reported = size_from(pane.window.inner_size());
        let (connection, screen) =
            (surface.connection().clone(), screen(&pane, &surface, reported));
        let mut player =
            Player::new(connection, surface.format(), settings.clone(), screen, make_game)?;
        player.survive_mistakes();
        Ok(Self {
            device_lost: false,
            player,
            surface,
            pane,
            reported,
            applied: settings,
            translator: Translator::default(),
            clock: Clock::default(),
            last_frame: None,
            focused: false,
            occluded: false,
            suspended: false,
        })
    }

    pub async fn replace_device(mut self) -> Result<Self, Error> {
        self.surface.replace_device(&mut self.player.shell.renderer).await?;
        self.player.shell.connection = self.surface.connection().clone();
        self.player.game.device_replaced();
        self.device_lost = false;
        Ok(self)
    }

    pub fn request_redraw(&self) {
        self.pane.window.request_redraw();
    }

    pub fn resume(&mut self) {
        self.suspended = false;
        self.request_redraw();
    }

    pub fn suspend(&mut self) {
        (self.suspended, self.last_frame) = (true, None);
        self.surface.suspend();
    }

    pub fn handle(
        &mut self,
        event_loop: &ActiveEventLoop,
        event: &WindowEvent,
    ) -> Result<(), Error> {
        self.player.game.window_event(event);
        if let Some(input) = self.translator.translate(event) {
            self.player.input(input);
        }
        match *event {
            WindowEvent::RedrawRequested => return self.redraw(event_loop),
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Resized(size) => self.reported = size_from(size),
            WindowEvent::Occluded(occluded) => self.occluded = occluded,
            WindowEvent::Focused(focused) => self.focused = focused,
            _ => return Ok(()),
        }
        self.request_redraw();
        Ok(())
    }

    fn redraw(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Error> {
        // Insets can change with no event, as when a phone is turned upside down.
        self.player.shell.screen = screen(&self.pane, &self.surface, self.reported);
        if self.is_hidden() || self.pane.device_is_away() {
            self.last_frame = None;
            event_loop.set_control_flow(ControlFlow::wait_duration(NAP));
            return Ok(());
        }
        let presented =
            if self.pane.device_came_back() { Presented::DeviceLost } else { self.frame()? };
        self.device_lost = presented == Presented::DeviceLost;
        if self.player.shell.exiting {
            event_loop.exit();
        } else if presented == Presented::Skipped {
            event_loop.set_control_flow(ControlFlow::wait_duration(NAP / 5));
        } else {
            self.request_redraw();
        }
        Ok(())
    }

    fn is_hidden(&self) -> bool {
        // Asking costs a trip to the X server, and a focused window is not minimised.
        let minimised = || !self.focused && self.pane.window.is_minimized() == Some(true);
        self.suspended || self.occluded || self.player.shell.screen.size.is_empty() || minimised()
    }

    fn frame(&mut self) -> Result<Presented, Error> {
        let now = Instant::now();
        let elapsed = self.last_frame.replace(now).map_or(Duration::ZERO, |last| now - last);
        let updates = self.clock.advance(elapsed, self.applied.update_rate());
        self.player.shell.frame_rate = self.clock.frame_rate;
        for _ in 0..updates {
            if !self.player.shell.exiting {
                self.player.update()?;
            }
        }
        self.apply_settings();
        self.player.draw(self.clock.between())?;
        let shell = &mut self.player.shell;
        let presented = self.surface.present_after(&mut shell.view, &mut shell.renderer, || {
            self.pane.window.pre_present_notify()
        });
        self.player.report_mistakes();
        presented
    }

    fn apply_settings(&mut self) {
        let wanted = &self.player.shell.settings;
        self.surface.vsync = wanted.vsync;
        if wanted.title != self.applied.title {
            self.pane.window.set_title(&wanted.title);
        }
        if wanted.fullscreen != self.applied.fullscreen {
            self.pane.window.set_fullscreen(fullscreen(wanted));
        }
        if wanted.cursor_visible != self.applied.cursor_visible {
            self.pane.window.set_cursor_visible(wanted.cursor_visible);
        }
        if *wanted != self.applied {
            self.applied = wanted.clone();
        }
    }
}

fn fullscreen(settings: &Settings) -> Option<Fullscreen> {
    settings.fullscreen.then_some(Fullscreen::Borderless(None))
}

fn screen(pane: &Pane, surface: &Surface, reported: Size) -> Screen {
    let screen = pane.measure(reported);
    Screen { size: surface.fit(screen.size), ..screen }
}
