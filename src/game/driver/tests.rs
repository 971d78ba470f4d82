//! The driver under each platform's order of events, as in winit 0.30's `platform_impl`.

use std::cell::Cell;

use super::*;
use crate::layout::Policy;

const REFRESH: Duration = Duration::from_nanos(1_000_000_000 / 60);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Platform {
    /// Also macOS: events, then the redraw that was asked for, then `AboutToWait`.
    X11,
    /// As X11, but a redraw waits for the compositor, which is silent while the window is hidden.
    Wayland,
    /// As X11, with no `Occluded`: a minimised window has the size 0x0.
    Windows,
    /// Its modal loop sends only redraws.
    WindowsDragged,
    /// The redraw follows `AboutToWait`, and a request that is made during it is dropped.
    Ios,
    /// The surface must be let go within `Suspended`, and no redraw comes until `Resumed`.
    Android,
    /// A redraw waits for the next animation frame, and the swapchain never blocks.
    Web,
}

use Platform::*;

const ALL: [Platform; 7] = [X11, Wayland, Windows, WindowsDragged, Ios, Android, Web];

struct Fake {
    platform: Platform,
    settings: Settings,
    now: Duration,
    is_requested: Cell<bool>,
    is_in_redraw: bool,
    is_hidden: bool,
    has_surface: bool,
    may_close: bool,
    exits_after: usize,
    /// What the next frames come to, the last first.
    failures: Vec<Presented>,
    /// The refreshes that a frame takes with one frame queued.
    cost: u32,
    queued: u32,
    /// The time of each.
    updates: Vec<Duration>,
    frames: Vec<Duration>,
}

impl Fake {
    fn skip_to_refresh(&mut self) {
        self.now = REFRESH * (self.now.as_nanos() / REFRESH.as_nanos() + 1) as u32;
    }
}

impl Host for Fake {
    fn now(&self) -> Duration {
        self.now
    }
    fn settings(&self) -> &Settings {
        &self.settings
    }
    fn refresh_rate(&self) -> Option<f64> {
        Some(60.0)
    }
    fn can_show(&mut self) -> bool {
        !(self.is_hidden && self.platform == Windows)
    }
    fn update(&mut self) -> Result<(), Error> {
        self.updates.push(self.now);
        Ok(())
    }
    fn is_exiting(&self) -> bool {
        self.updates.len() >= self.exits_after
    }
    fn may_close(&mut self) -> bool {
        self.may_close
    }
    fn draw(&mut self, _: f64, queued: u32) -> Result<Presented, Error> {
        assert!(!self.is_hidden, "a hidden window was drawn on {:?}", self.platform);
        self.frames.push(self.now);
        self.now +=
            Duration::from_millis(2) + REFRESH * if queued == 1 { self.cost - 1 } else { 0 };
        (self.has_surface, self.queued) = (true, queued);
        Ok(self.failures.pop().unwrap_or(Presented::Shown))
    }
    fn wait_for_display(&mut self) {
        if self.settings.vsync && !matches!(self.platform, Web | Wayland) {
            self.skip_to_refresh();
        }
    }
    fn release_surface(&mut self) {
        self.has_surface = false;
    }
    fn request_redraw(&self) {
        self.is_requested
            .set(self.is_requested.get() || !(self.is_in_redraw && self.platform == Ios));
    }
}

struct Loop {
    driver: Driver,
    host: Fake,
    turns: u32,
}

impl Loop {
    fn new(platform: Platform) -> Self {
        let host = Fake {
            platform,
            settings: Policy::default().into(),
            now: Duration::ZERO,
            is_requested: false.into(),
            is_in_redraw: false,
            is_hidden: false,
            has_surface: false,
            may_close: true,
            exits_after: usize::MAX,
            failures: Vec::new(),
            cost: 1,
            queued: 0,
            updates: Vec::new(),
            frames: Vec::new(),
        };
        let mut event_loop = Self { driver: Driver::default(), host, turns: 0 };
        event_loop.send(&[Signal::Resumed, Signal::WindowChanged]);
        event_loop
    }

    fn send(&mut self, signals: &[Signal]) {
        for signal in signals {
            self.host.is_in_redraw = *signal == Signal::Redraw;
            self.driver.handle(*signal, &mut self.host).unwrap();
        }
    }

    fn set_hidden(&mut self, is_hidden: bool) {
        self.host.is_hidden = is_hidden;
        self.send(match (self.host.platform, is_hidden) {
            (Wayland, _) => &[],
            (Windows, _) => &[Signal::WindowChanged],
            (Android, true) => &[Signal::WindowChanged, Signal::Suspended],
            (Android, false) => &[Signal::Resumed, Signal::WindowChanged],
            (Ios, true) => &[Signal::Suspended, Signal::Occluded(true)],
            (Ios, false) => &[Signal::Occluded(false), Signal::Resumed],
            (_, true) => &[Signal::Occluded(true)],
            (_, false) => &[Signal::Occluded(false)],
        });
    }

    /// Gives the frames and the updates in that time.
    fn run(&mut self, seconds: f64) -> [usize; 2] {
        let (end, platform) =
            (self.host.now + Duration::from_secs_f64(seconds), self.host.platform);
        let before = [self.host.frames.len(), self.host.updates.len()];
        while self.host.now < end && !matches!(self.driver.next, Next::Quit | Next::ReplaceDevice) {
            self.turns += 1;
            assert!(self.turns < 100_000, "the loop spins on {platform:?}");
            let is_held_back = self.host.is_hidden && matches!(platform, Wayland | Android | Web);
            if !is_held_back && self.host.is_requested.take() {
                if platform == Web || platform == Wayland && self.host.settings.vsync {
                    self.host.skip_to_refresh();
                }
                self.send(&[Signal::Redraw]);
            }
            if platform != WindowsDragged {
                self.send(&[Signal::AboutToWait]);
            }
            if is_held_back || !self.host.is_requested.get() {
                self.host.now = if let Next::DrawAt(time) = self.driver.next {
                    time
                } else {
                    end.max(self.host.now)
                };
            }
        }
        [self.host.frames.len() - before[0], self.host.updates.len() - before[1]]
    }
}

#[track_caller]
fn assert_about(counts: [usize; 2], expected: [usize; 2], platform: Platform) {
    assert!((0..2).all(|i| counts[i].abs_diff(expected[i]) <= 2), "{counts:?} on {platform:?}");
}

#[test]
fn every_platform_gets_a_frame_and_an_update_for_each_refresh() {
    for platform in ALL {
        let mut event_loop = Loop::new(platform);
        assert_about(event_loop.run(10.0), [600, 600], platform);
        assert_eq!(event_loop.host.queued, 1);
        // So the input that came during the wait for the display has been read.
        assert!(
            event_loop.host.updates.iter().all(|time| time.as_nanos() % REFRESH.as_nanos() == 0)
        );
    }
}

#[test]
fn a_hidden_window_pauses_and_sleeps_and_then_goes_on() {
    for platform in [X11, Wayland, Windows, Ios, Android, Web] {
        let mut event_loop = Loop::new(platform);
        event_loop.run(1.0);
        event_loop.set_hidden(true);
        assert_eq!(event_loop.host.has_surface, !matches!(platform, Ios | Android));
        event_loop.turns = 0;
        assert_eq!(event_loop.run(60.0), [0, 0]);
        assert!(event_loop.turns <= 500, "{} turns on {platform:?}", event_loop.turns);
        event_loop.set_hidden(false);
        // Wayland says nothing, so there it is a stall.
        assert_about(
            event_loop.run(1.0),
            [60, if platform == Wayland { 74 } else { 60 }],
            platform,
        );
    }
}

#[test]
fn a_cap_holds_with_and_without_vsync() {
    for platform in [X11, Wayland, Windows, Ios, Android, Web] {
        for (vsync, cap, frames) in [
            (true, 30.0, 300),
            (true, 200.0, 600),
            (false, 200.0, if platform == Web { 600 } else { 2000 }),
        ] {
            let mut event_loop = Loop::new(platform);
            (event_loop.host.settings.vsync, event_loop.host.settings.frame_cap) =
                (vsync, Some(cap));
            assert_about(event_loop.run(10.0), [frames, 600], platform);
        }
    }
}

#[test]
fn a_second_frame_is_queued_only_where_one_cannot_hold_the_rate() {
    let mut event_loop = Loop::new(X11);
    event_loop.host.cost = 2;
    event_loop.run(0.5);
    event_loop.host.cost = 1;
    assert_eq!((event_loop.run(5.0)[0] / 10, event_loop.host.queued), (30, 1));
    event_loop.host.cost = 2;
    event_loop.run(7.0);
    assert_about(event_loop.run(1.0), [60, 60], X11);
    assert_eq!(event_loop.host.queued, 2);
}

#[test]
fn a_busy_window_is_tried_again_and_a_lost_device_is_replaced() {
    for platform in [X11, Wayland, Windows, Ios, Android, Web] {
        let mut event_loop = Loop::new(platform);
        event_loop.host.failures = vec![Presented::DeviceLost, Presented::Skipped];
        assert_eq!(event_loop.run(1.0)[0], 2);
        event_loop.send(&[Signal::WindowChanged, Signal::Redraw]);
        assert_eq!(
            (event_loop.driver.next, event_loop.host.frames.len()),
            (Next::ReplaceDevice, 2)
        );
        event_loop.driver.device_replaced();
        event_loop.run(1.0);
        assert_about(event_loop.run(1.0), [60, 60], platform);
    }
}

#[test]
fn nothing_runs_after_an_exit_or_a_close_that_the_game_allows() {
    for platform in ALL {
        let mut event_loop = Loop::new(platform);
        (event_loop.host.may_close, event_loop.host.exits_after) = (false, 90);
        event_loop.send(&[Signal::CloseRequested]);
        assert_eq!((event_loop.run(5.0)[1], event_loop.driver.next), (90, Next::Quit));
        let frames = event_loop.host.frames.len();
        event_loop.send(&[Signal::Resumed, Signal::Redraw, Signal::AboutToWait]);
        assert_eq!((event_loop.host.frames.len(), event_loop.driver.next), (frames, Next::Quit));
        let mut event_loop = Loop::new(platform);
        event_loop.send(&[Signal::CloseRequested]);
        assert_eq!(event_loop.driver.next, Next::Quit);
    }
}
