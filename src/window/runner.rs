//! A game in its window: what the loop's decisions come to.

use std::time::Duration;

use web_time::Instant;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::Window;

use super::Surface;
use super::dressing::{Dressing, fullscreen};
use super::events::Translator;
use super::platform::{Pane, size_from};
use crate::Error;
use crate::game::driver::{Driver, Host, Next, Signal};
use crate::game::{Context, Game, Player, Presented, Settings};
use crate::layout::{Screen, Size};

/// A window that is being dragged asks about its monitor no more often than this.
const MONITOR_INTERVAL: Duration = Duration::from_millis(500);

pub(super) type MakeGame<G> = Box<dyn FnOnce(&mut Context<'_>) -> Result<G, Error>>;

pub(super) struct Running<G> {
    driver: Driver,
    stage: Stage<G>,
}

struct Stage<G> {
    player: Player<G>,
    surface: Surface,
    pane: Pane,
    /// The window's size as winit last gave it.
    reported: Size,
    dressing: Dressing,
    translator: Translator,
    started: Instant,
    is_focused: bool,
    refresh_rate: Option<f64>,
    /// When to ask again which monitor the window is on.
    monitor_due: Option<Instant>,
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
        Ok(Self::connect(Pane::open(event_loop, attributes, &settings)?, settings, make_game))
    }

    async fn connect(
        pane: Pane,
        settings: Settings,
        make_game: MakeGame<G>,
    ) -> Result<Self, Error> {
        let surface = Surface::open(pane.window.clone()).await?;
        pane.tune(surface.connection());
        if let Some(size) = pane.asked {
            Error::check_size("window", size, surface.fit(size).longest_side())?;
        }
        let (reported, dressing) = (size_from(pane.window.inner_size()), Dressing::new(&settings));
        let (connection, screen) =
            (surface.connection().clone(), screen(&pane, &surface, reported));
        let (monitor, refresh_rate) = monitor_of(&pane.window);
        let mut player =
            Player::new(connection, surface.format(), settings, screen, monitor, make_game)?;
        player.survive_mistakes();
        player.follow_recording()?;
        let (translator, started) = (Translator::default(), Instant::now());
        let stage = Stage {
            player,
            surface,
            pane,
            reported,
            dressing,
            translator,
            started,
            is_focused: false,
            refresh_rate,
            monitor_due: None,
        };
        Ok(Self { driver: Driver::default(), stage })
    }

    pub async fn replace_device(mut self) -> Result<Self, Error> {
        let Stage { surface, player, pane, .. } = &mut self.stage;
        surface.replace_device(&mut player.shell.renderer).await?;
        pane.tune(surface.connection());
        player.shell.connection = surface.connection().clone();
        player.game.device_replaced();
        self.driver.device_replaced();
        Ok(self)
    }

    /// Gives the game the event, and says what it means for the loop.
    pub fn take(&mut self, event: &WindowEvent) -> Option<Signal> {
        let stage = &mut self.stage;
        stage.player.game.window_event(event);
        stage.translator.translate(
            event,
            || stage.pane.window.scale_factor(),
            |input| stage.player.input(input),
        );
        match *event {
            WindowEvent::RedrawRequested => return Some(Signal::Redraw),
            WindowEvent::CloseRequested => return Some(Signal::CloseRequested),
            WindowEvent::Destroyed => return Some(Signal::Destroyed),
            WindowEvent::Occluded(is_occluded) => return Some(Signal::Occluded(is_occluded)),
            WindowEvent::Resized(size) => stage.reported = size_from(size),
            WindowEvent::Focused(is_focused) => stage.is_focused = is_focused,
            WindowEvent::Moved(_) | WindowEvent::ScaleFactorChanged { .. } => {}
            _ => return None,
        }
        stage.monitor_due.get_or_insert_with(|| Instant::now() + MONITOR_INTERVAL);
        Some(Signal::WindowChanged).filter(|_| !matches!(event, WindowEvent::Moved(_)))
    }

    pub fn handle(&mut self, event_loop: &ActiveEventLoop, signal: Signal) -> Result<Next, Error> {
        let Self { driver, stage } = self;
        if signal == Signal::Resumed {
            stage.pane.resume();
        }
        stage.player.shell.frame_rate = driver.clock.frame_rate;
        driver.handle(signal, &mut InLoop { stage, event_loop })?;
        event_loop.set_control_flow(match driver.next {
            Next::DrawAt(time) => ControlFlow::WaitUntil(stage.started + time),
            // On iOS a redraw comes after `AboutToWait`, and nothing would wake the loop for the next.
            Next::Draw if cfg!(target_os = "ios") => ControlFlow::Poll,
            _ => ControlFlow::Wait,
        });
        Ok(driver.next)
    }
}

struct InLoop<'a, G> {
    stage: &'a mut Stage<G>,
    event_loop: &'a ActiveEventLoop,
}

impl<G: Game> Host for InLoop<'_, G> {
    fn now(&self) -> Duration {
        self.stage.started.elapsed()
    }

    fn settings(&self) -> &Settings {
        &self.stage.player.shell.settings
    }

    fn refresh_rate(&self) -> Option<f64> {
        self.stage.refresh_rate
    }

    fn can_show(&mut self) -> bool {
        let Stage {
            player, pane, surface, reported, is_focused, refresh_rate, monitor_due, ..
        } = self.stage;
        if monitor_due.take_if(|due| *due <= Instant::now()).is_some() {
            (player.shell.monitor, *refresh_rate) = monitor_of(&pane.window);
        }
        // Insets can change with no event, as when a phone is turned upside down.
        player.shell.screen = screen(pane, surface, *reported);
        // Asking costs a trip to the X server, and a focused window is not minimised.
        let is_minimised = || !*is_focused && pane.window.is_minimized() == Some(true);
        !(player.shell.screen.size.is_empty() || pane.device_is_away() || is_minimised())
    }

    fn update(&mut self) -> Result<(), Error> {
        self.stage.player.update(true)?;
        self.stage.player.follow_recording()
    }

    fn is_exiting(&self) -> bool {
        self.stage.player.shell.exiting
    }

    fn may_close(&mut self) -> bool {
        self.stage.player.may_close()
    }

    fn draw(&mut self, between: f64, queued: u32) -> Result<Presented, Error> {
        let Stage { player, pane, surface, reported, dressing, .. } = self.stage;
        if pane.device_came_back() {
            return Ok(Presented::DeviceLost);
        }
        let (settings, layout) = (&player.shell.settings, &player.shell.layout);
        *reported = dressing
            .apply(settings, layout, &pane.window, self.event_loop, |size| surface.fit(size))
            .unwrap_or(*reported);
        let vsync = settings.vsync;
        (surface.vsync, surface.queued_frames) = (vsync, queued);
        player.draw(between)?;
        // On Wayland this holds the next redraw back until the compositor wants a frame.
        let notify = || {
            if vsync {
                pane.window.pre_present_notify()
            }
        };
        let presented =
            surface.present_after(&mut player.shell.view, &mut player.shell.renderer, notify);
        player.report_mistakes();
        presented
    }

    fn wait_for_display(&mut self) {
        self.stage.surface.wait();
    }

    fn release_surface(&mut self) {
        self.stage.surface.suspend();
    }

    fn request_redraw(&self) {
        self.stage.pane.window.request_redraw();
    }
}

fn screen(pane: &Pane, surface: &Surface, reported: Size) -> Screen {
    let screen = pane.measure(reported);
    Screen { size: surface.fit(screen.size), ..screen }
}

/// Its size and its refresh rate.
fn monitor_of(window: &Window) -> (Option<Size>, Option<f64>) {
    // Wayland names none until the window has been shown.
    let monitor = window.current_monitor().or_else(|| window.available_monitors().next());
    let millihertz =
        monitor.as_ref().and_then(|it| it.refresh_rate_millihertz()).filter(|it| *it > 0);
    (
        monitor.map(|it| size_from(it.size())).filter(|it| !it.is_empty()),
        millihertz.map(|it| f64::from(it) / 1e3),
    )
}
