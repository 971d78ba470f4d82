//! The way in, and a game's life from there: opening, running, and waiting for a device.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{self, Poll, Wake, Waker};

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop, EventLoopBuilder, EventLoopProxy};
use winit::window::WindowId;

use super::platform::{self, no_window};
use super::runner::{MakeGame, Running};
use crate::Error;
use crate::game::driver::{Next, Signal};
use crate::game::{Context, Game, Settings};
use crate::layout::Layout;

/// Opens a window and plays the game that `make_game` gives, until the window is closed or the game
/// exits. It can be called once, on the main thread.
///
/// In a browser it returns at once, the game goes on, and later errors are shown on the page. On
/// iOS it never returns, and the end of the game ends the process. On Android call `run_android` instead.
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
    if cfg!(target_os = "android") {
        return Err(no_window("Android needs run_android in place of run"));
    }
    start(&mut EventLoop::builder(), settings.into(), Box::new(make_game))
}

/// Like [`run`], for the activity that `android_main` was given. The process ends when `android_main`
/// has returned, since winit can start only once in it.
#[cfg(target_os = "android")]
pub fn run_android<G: Game + 'static>(
    activity: winit::platform::android::activity::AndroidApp,
    settings: impl Into<Settings>,
    make_game: impl FnOnce(&mut Context<'_>) -> Result<G, Error> + 'static,
) -> Result<(), Error> {
    use winit::platform::android::EventLoopBuilderExtAndroid;
    platform::end_process_with_thread();
    start(EventLoop::builder().with_android_app(activity), settings.into(), Box::new(make_game))
}

fn start<G: Game + 'static>(
    builder: &mut EventLoopBuilder<()>,
    settings: Settings,
    make_game: MakeGame<G>,
) -> Result<(), Error> {
    let event_loop =
        Layout::new(settings.policy, settings.size.unwrap_or(settings.policy.design()))
            .map_err(Error::from)
            .and_then(|_| builder.build().map_err(no_window))
            .inspect_err(platform::report)?;
    let app = App {
        unopened: Some((settings, make_game)),
        connecting: None,
        running: None,
        missed: Vec::new(),
        waker: Arc::new(Nudge(event_loop.create_proxy())).into(),
        result: Ok(()),
    };
    platform::run_loop(event_loop, app)?.map_or(Ok(()), |app| app.result)
}

type Connecting<G> = Pin<Box<dyn Future<Output = Result<Running<G>, Error>>>>;

/// The game is in at most one of the first three fields.
struct App<G> {
    unopened: Option<(Settings, MakeGame<G>)>,
    /// A browser takes its time over a device, and must not be blocked. Elsewhere this is ready
    /// when it is first polled.
    connecting: Option<Connecting<G>>,
    running: Option<Running<G>>,
    /// What happened to the window while connecting.
    missed: Vec<Event>,
    waker: Waker,
    result: Result<(), Error>,
}

enum Event {
    Window(WindowEvent),
    Loop(Signal),
}

struct Nudge(EventLoopProxy<()>);

impl Wake for Nudge {
    fn wake(self: Arc<Self>) {
        let _ = self.0.send_event(());
    }
}

impl<G: Game + 'static> App<G> {
    fn end(&mut self, event_loop: &ActiveEventLoop, result: Result<(), Error>) {
        let result = result.inspect_err(platform::report);
        // The surface must go while the display is still open.
        (self.connecting, self.running, self.result) = (None, None, result);
        platform::quit(event_loop, self.result.is_ok());
    }

    fn poll(&mut self, event_loop: &ActiveEventLoop) {
        let Some(connecting) = &mut self.connecting else { return };
        let mut context = task::Context::from_waker(&self.waker);
        let Poll::Ready(result) = connecting.as_mut().poll(&mut context) else { return };
        self.connecting = None;
        match result {
            Err(error) => self.end(event_loop, Err(error)),
            Ok(running) => {
                self.running = Some(running);
                for event in std::mem::take(&mut self.missed)
                    .into_iter()
                    .chain([Event::Loop(Signal::WindowChanged)])
                {
                    self.handle(event_loop, event);
                }
            }
        }
    }

    fn handle(&mut self, event_loop: &ActiveEventLoop, event: Event) {
        let Some(running) = &mut self.running else {
            let is_news =
                self.connecting.is_some() && !matches!(event, Event::Loop(Signal::AboutToWait));
            return self.missed.extend(is_news.then_some(event));
        };
        let signal = match event {
            Event::Window(event) => running.take(&event),
            Event::Loop(signal) => Some(signal),
        };
        match signal.map(|signal| running.handle(event_loop, signal)) {
            Some(Err(error)) => self.end(event_loop, Err(error)),
            Some(Ok(Next::Quit)) => self.end(event_loop, Ok(())),
            Some(Ok(Next::ReplaceDevice)) => {
                self.connecting = self.running.take().map(|it| Box::pin(it.replace_device()) as _);
                self.poll(event_loop);
            }
            _ => {}
        }
    }
}

impl<G: Game + 'static> ApplicationHandler for App<G> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some((settings, make_game)) = self.unopened.take() {
            match Running::open(event_loop, settings, make_game) {
                Ok(connecting) => self.connecting = Some(Box::pin(connecting)),
                Err(error) => self.end(event_loop, Err(error)),
            }
            return self.poll(event_loop);
        }
        self.handle(event_loop, Event::Loop(Signal::Resumed));
    }

    fn suspended(&mut self, event_loop: &ActiveEventLoop) {
        self.handle(event_loop, Event::Loop(Signal::Suspended));
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, (): ()) {
        self.poll(event_loop);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.handle(event_loop, Event::Window(event));
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.handle(event_loop, Event::Loop(Signal::AboutToWait));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        (self.connecting, self.running) = (None, None);
    }
}
