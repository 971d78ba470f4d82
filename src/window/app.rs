//! The way in, and a game's life from there: opening, running, and waiting for a device.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{self, Poll, Wake, Waker};

use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{
    ActiveEventLoop, ControlFlow, EventLoop, EventLoopBuilder, EventLoopProxy,
};
use winit::window::WindowId;

use super::platform::{self, no_window};
use super::runner::{MakeGame, Running};
use crate::Error;
use crate::game::{Context, Game, Settings};
use crate::layout::Layout;

/// Opens a window and plays the game that `make_game` gives, until the window is closed or the game
/// exits. It can be called once, on the main thread.
///
/// In a browser it returns at once, the game goes on, and later errors are shown on the page. On
/// iOS it never returns. On Android call `run_android` instead.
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

/// Like [`run`], for the activity that `android_main` was given.
#[cfg(target_os = "android")]
pub fn run_android<G: Game + 'static>(
    activity: winit::platform::android::activity::AndroidApp,
    settings: impl Into<Settings>,
    make_game: impl FnOnce(&mut Context<'_>) -> Result<G, Error> + 'static,
) -> Result<(), Error> {
    use winit::platform::android::EventLoopBuilderExtAndroid;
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
    missed: Vec<WindowEvent>,
    waker: Waker,
    result: Result<(), Error>,
}

struct Nudge(EventLoopProxy<()>);

impl Wake for Nudge {
    fn wake(self: Arc<Self>) {
        let _ = self.0.send_event(());
    }
}

impl<G: Game + 'static> App<G> {
    fn fail(&mut self, event_loop: &ActiveEventLoop, error: Error) {
        if self.result.is_ok() {
            platform::report(&error);
            self.result = Err(error);
            event_loop.exit();
        }
    }

    fn poll(&mut self, event_loop: &ActiveEventLoop) {
        let Some(connecting) = &mut self.connecting else { return };
        let mut context = task::Context::from_waker(&self.waker);
        let Poll::Ready(result) = connecting.as_mut().poll(&mut context) else { return };
        self.connecting = None;
        match result {
            Err(error) => self.fail(event_loop, error),
            Ok(running) => {
                self.running.insert(running).request_redraw();
                for event in std::mem::take(&mut self.missed) {
                    self.handle(event_loop, event);
                }
            }
        }
    }

    fn handle(&mut self, event_loop: &ActiveEventLoop, event: WindowEvent) {
        if event_loop.exiting() {
            return;
        }
        let Some(running) = &mut self.running else { return self.missed.push(event) };
        if let Err(error) = running.handle(event_loop, &event) {
            self.fail(event_loop, error);
        } else if let Some(running) = self.running.take_if(|running| running.device_lost) {
            self.connecting = Some(Box::pin(running.replace_device()));
            self.poll(event_loop);
        }
    }
}

impl<G: Game + 'static> ApplicationHandler for App<G> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some((settings, make_game)) = self.unopened.take() {
            match Running::open(event_loop, settings, make_game) {
                Ok(connecting) => self.connecting = Some(Box::pin(connecting)),
                Err(error) => self.fail(event_loop, error),
            }
            self.poll(event_loop);
        }
        self.running.iter_mut().for_each(Running::resume);
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.running.iter_mut().for_each(Running::suspend);
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, (): ()) {
        self.poll(event_loop);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.handle(event_loop, event);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        // The end of a nap. A deadline left in the past would spin the loop.
        if matches!(event_loop.control_flow(), ControlFlow::WaitUntil(time) if time <= Instant::now())
        {
            self.running.iter().for_each(Running::request_redraw);
            event_loop.set_control_flow(ControlFlow::Wait);
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while the display is still open.
        (self.connecting, self.running) = (None, None);
    }
}
