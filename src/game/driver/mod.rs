//! The loop's decisions: when to update, draw, sleep, repair and quit. It needs no window.

mod queue;
#[cfg(test)]
mod tests;

use std::time::Duration;

use super::clock::Clock;
use super::presented::Presented;
use super::settings::Settings;
use crate::Error;
use queue::Queue;

/// How long a hidden window sleeps. Not every platform says when it is shown again.
const NAP: Duration = Duration::from_millis(250);
/// How long to wait for a window that is too busy to take a frame.
const RETRY: Duration = Duration::from_millis(50);

/// A game in its window, as the loop sees it.
pub(crate) trait Host {
    /// From any fixed moment.
    fn now(&self) -> Duration;
    fn settings(&self) -> &Settings;
    /// What the monitor says of itself. It is too rough to pace by.
    fn refresh_rate(&self) -> Option<f64>;
    /// Not if the window is empty or minimised, or the platform has taken the device away.
    fn can_show(&mut self) -> bool;
    fn update(&mut self) -> Result<(), Error>;
    fn is_exiting(&self) -> bool;
    /// Asks the game.
    fn may_close(&mut self) -> bool;
    /// `queued` is how many frames may wait for the display.
    fn draw(&mut self, between: f64, queued: u32) -> Result<Presented, Error>;
    /// Blocks until the display can take another frame, where there is a way to.
    fn wait_for_display(&mut self);
    fn release_surface(&mut self);
    fn request_redraw(&self);
}

/// The platform's events that the loop decides by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Signal {
    Resumed,
    Suspended,
    Occluded(bool),
    /// Its size or focus.
    WindowChanged,
    Redraw,
    CloseRequested,
    Destroyed,
    AboutToWait,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Next {
    /// As soon as the platform lets it.
    #[default]
    Draw,
    DrawAt(Duration),
    /// Until the app is resumed.
    Sleep,
    ReplaceDevice,
    Quit,
}

#[derive(Default)]
pub(crate) struct Driver {
    pub clock: Clock,
    pub next: Next,
    queue: Queue,
    last_frame: Option<Duration>,
    /// When the frame cap lets the next frame start.
    due: Duration,
    is_occluded: bool,
    is_suspended: bool,
}

impl Driver {
    pub fn handle(&mut self, signal: Signal, host: &mut impl Host) -> Result<(), Error> {
        if self.next == Next::Quit {
            return Ok(());
        }
        match signal {
            Signal::Resumed => self.is_suspended = false,
            Signal::Suspended => {
                (self.is_suspended, self.last_frame) = (true, None);
                host.release_surface();
            }
            Signal::Occluded(is_occluded) => {
                // A hidden page gets no redraw in which to notice the pause.
                self.last_frame.take_if(|_| is_occluded);
                self.is_occluded = is_occluded;
            }
            Signal::CloseRequested if !host.may_close() => {}
            Signal::CloseRequested | Signal::Destroyed => self.next = Next::Quit,
            Signal::WindowChanged | Signal::Redraw | Signal::AboutToWait => {}
        }
        self.next = match (self.next, signal) {
            (Next::Quit | Next::ReplaceDevice, _) => self.next,
            _ if self.is_suspended => Next::Sleep,
            (_, Signal::Redraw) => self.frame(host)?,
            (Next::DrawAt(time), Signal::AboutToWait) if host.now() < time => self.next,
            _ => Next::Draw,
        };
        // It is asked twice. iOS drops a request that is made during a redraw, and Windows sends no
        // `AboutToWait` while its window is dragged.
        if self.next == Next::Draw {
            host.request_redraw();
        }
        Ok(())
    }

    pub fn device_replaced(&mut self) {
        (self.next, self.last_frame) = (Next::Draw, None);
    }

    fn frame(&mut self, host: &mut impl Host) -> Result<Next, Error> {
        let now = host.now();
        if self.is_occluded || !host.can_show() {
            self.last_frame = None;
            return Ok(Next::DrawAt(now + NAP));
        }
        let (settings, elapsed) =
            (host.settings(), self.last_frame.replace(now).map(|last| now - last));
        let step = elapsed.map_or(self.clock.hold(), |elapsed| {
            self.clock.advance(elapsed, settings.update_rate(), settings.lock_to_display)
        });
        let queued = self.queue.length(elapsed, settings, host.refresh_rate());
        for _ in 0..step.updates {
            if !host.is_exiting() {
                host.update()?;
            }
        }
        let presented = host.draw(step.between, queued)?;
        Ok(match presented {
            _ if host.is_exiting() => Next::Quit,
            Presented::DeviceLost => Next::ReplaceDevice,
            Presented::Skipped => Next::DrawAt(host.now() + RETRY),
            Presented::Shown => {
                // The wait comes now, so that what the player does during it is in the next frame.
                host.wait_for_display();
                self.after_cap(now, host)
            }
        })
    }

    fn after_cap(&mut self, started: Duration, host: &impl Host) -> Next {
        let Some(interval) = host.settings().shortest_frame() else { return Next::Draw };
        // A frame that starts a little late keeps the rhythm, and one that is early or far off begins it anew.
        let is_in_step = (self.due..self.due + interval).contains(&started);
        self.due = if is_in_step { self.due } else { started } + interval;
        if host.now() < self.due { Next::DrawAt(self.due) } else { Next::Draw }
    }
}
