//! The window and its frame loop.

use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Fullscreen, Window, WindowId};

use super::clock::Clock;
use super::events::Translator;
use super::player::Player;
use super::{Context, Game, Presented, Settings, Surface};
use crate::Error;
use crate::layout::{Layout, Size};

/// How long a hidden window sleeps. Not every platform says when it is shown again.
const NAP: Duration = Duration::from_millis(250);

/// Opens a window and plays the game that `make_game` gives, until the window is closed or the game
/// exits. It can be called once, on the main thread.
///
/// ```no_run
/// use pixelstage::{DrawList, Game, Policy};
///
/// struct Hello;
///
/// impl Game for Hello {
///     fn draw(&mut self, draw: &mut DrawList, _between: f64) {
///         draw.text("Hello", (8, 8));
///     }
/// }
///
/// pixelstage::run(Policy::letterbox((320, 180)), |_| Ok(Hello))?;
/// # Ok::<(), pixelstage::Error>(())
/// ```
pub fn run<G: Game + 'static>(
    settings: impl Into<Settings>,
    make_game: impl FnOnce(&mut Context<'_>) -> Result<G, Error> + 'static,
) -> Result<(), Error> {
    let settings = settings.into();
    Layout::new(settings.policy, settings.size.unwrap_or(settings.policy.design()))?;
    let mut app =
        App { waiting: Some((settings, Box::new(make_game))), running: None, result: Ok(()) };
    EventLoop::new().and_then(|event_loop| event_loop.run_app(&mut app)).map_err(no_window)?;
    app.result
}

fn no_window(error: impl ToString) -> Error {
    // winit starts its messages with the source line that made them.
    let message = error.to_string();
    Error::NoWindow(message.rsplit(": ").next().unwrap_or(&message).trim_end_matches('.').into())
}

type MakeGame<G> = Box<dyn FnOnce(&mut Context<'_>) -> Result<G, Error>>;

struct App<G> {
    waiting: Option<(Settings, MakeGame<G>)>,
    running: Option<Running<G>>,
    result: Result<(), Error>,
}

impl<G: Game> App<G> {
    fn end_on_error(&mut self, event_loop: &ActiveEventLoop, result: Result<(), Error>) {
        if result.is_err() && self.result.is_ok() {
            self.result = result;
            event_loop.exit();
        }
    }
}

impl<G: Game> ApplicationHandler for App<G> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some((settings, make_game)) = self.waiting.take() {
            let opened = Running::open(event_loop, settings, make_game);
            let result = opened.map(|running| self.running = Some(running));
            self.end_on_error(event_loop, result);
        }
        if let Some(running) = &mut self.running {
            running.suspended = false;
            running.window.request_redraw();
        }
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        if let Some(running) = &mut self.running {
            running.suspended = true;
            running.surface.suspend();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(running) = self.running.as_mut().filter(|_| !event_loop.exiting()) {
            let result = running.handle(event_loop, &event);
            self.end_on_error(event_loop, result);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        // The end of a nap. A deadline left in the past would spin the loop.
        if matches!(event_loop.control_flow(), ControlFlow::WaitUntil(time) if time <= Instant::now())
        {
            self.running.iter().for_each(|running| running.window.request_redraw());
            event_loop.set_control_flow(ControlFlow::Wait);
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while the display is still open.
        self.running = None;
    }
}

struct Running<G> {
    player: Player<G>,
    surface: Surface,
    window: Arc<Window>,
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
    fn open(
        event_loop: &ActiveEventLoop,
        settings: Settings,
        make_game: MakeGame<G>,
    ) -> Result<Self, Error> {
        let monitor =
            event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let size =
            settings.size_on(monitor.map_or(Size::new(1920, 1080), |it| size_from(it.size())));
        let attributes = Window::default_attributes()
            .with_title(&settings.title)
            .with_inner_size(PhysicalSize::new(size.width, size.height))
            .with_fullscreen(fullscreen(&settings));
        let window = Arc::new(event_loop.create_window(attributes).map_err(no_window)?);
        window.set_cursor_visible(settings.cursor_visible);
        let surface = pollster::block_on(Surface::open(window.clone()))?;
        Error::check_size("window", size, surface.fit(size).longest_side())?;
        let (connection, screen) =
            (surface.connection().clone(), surface.fit(size_from(window.inner_size())));
        Ok(Self {
            player: Player::new(
                connection,
                surface.format(),
                settings.clone(),
                screen.into(),
                make_game,
            )?,
            surface,
            window,
            applied: settings,
            translator: Translator::default(),
            clock: Clock::default(),
            last_frame: None,
            focused: false,
            occluded: false,
            suspended: false,
        })
    }

    fn handle(&mut self, event_loop: &ActiveEventLoop, event: &WindowEvent) -> Result<(), Error> {
        self.player.game.window_event(event);
        if let Some(input) = self.translator.translate(event) {
            self.player.input(input);
        }
        match *event {
            WindowEvent::RedrawRequested => return self.redraw(event_loop),
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Resized(size) => {
                self.player.shell.screen.size = self.surface.fit(size_from(size))
            }
            WindowEvent::Occluded(occluded) => self.occluded = occluded,
            WindowEvent::Focused(focused) => self.focused = focused,
            _ => return Ok(()),
        }
        self.window.request_redraw();
        Ok(())
    }

    fn redraw(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Error> {
        if self.is_hidden() {
            self.last_frame = None;
            event_loop.set_control_flow(ControlFlow::wait_duration(NAP));
            return Ok(());
        }
        let presented = self.frame()?;
        if presented == Presented::DeviceLost {
            pollster::block_on(self.surface.replace_device(&mut self.player.shell.renderer))?;
            self.player.shell.connection = self.surface.connection().clone();
            self.player.game.device_replaced();
        }
        if self.player.shell.exiting {
            event_loop.exit();
        } else if presented == Presented::Skipped {
            event_loop.set_control_flow(ControlFlow::wait_duration(NAP / 5));
        } else {
            self.window.request_redraw();
        }
        Ok(())
    }

    fn is_hidden(&self) -> bool {
        // Asking costs a trip to the X server, and a focused window is not minimised.
        let minimised = || !self.focused && self.window.is_minimized() == Some(true);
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
        self.surface.present_after(&mut shell.view, &mut shell.renderer, || {
            self.window.pre_present_notify()
        })
    }

    fn apply_settings(&mut self) {
        let wanted = &self.player.shell.settings;
        self.surface.vsync = wanted.vsync;
        if wanted.title != self.applied.title {
            self.window.set_title(&wanted.title);
        }
        if wanted.fullscreen != self.applied.fullscreen {
            self.window.set_fullscreen(fullscreen(wanted));
        }
        if wanted.cursor_visible != self.applied.cursor_visible {
            self.window.set_cursor_visible(wanted.cursor_visible);
        }
        if *wanted != self.applied {
            self.applied = wanted.clone();
        }
    }
}

fn fullscreen(settings: &Settings) -> Option<Fullscreen> {
    settings.fullscreen.then_some(Fullscreen::Borderless(None))
}

fn size_from(size: PhysicalSize<u32>) -> Size {
    Size::new(size.width, size.height)
}
