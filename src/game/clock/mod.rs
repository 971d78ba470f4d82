//! Turns the times of frames into a fixed rate of updates, and even motion.

mod refreshes;
#[cfg(test)]
mod tests;

use std::time::Duration;

use refreshes::{Refreshes, Steady};

/// Seconds past this are dropped, so that catching up after a stall cannot cause the next one.
const LONGEST_FRAME: f64 = 0.25;
/// A display this near the update rate, or a multiple or a fraction of it, sets the game's speed.
const LOCK_RANGE: f64 = 0.005;
/// The most refreshes for one update, or updates for one refresh, that are locked.
const MOST_LOCKED: f64 = 16.0;
/// The share of its lag behind the real time that a game makes up on each frame.
const CATCHING_UP: f64 = 0.01;

/// What one frame does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Step {
    pub updates: u64,
    pub between: f64,
}

#[derive(Default)]
pub(crate) struct Clock {
    refreshes: Refreshes,
    /// The part of the last update that has not been shown yet.
    unshown: f64,
    /// The seconds that the game is behind the real time, not counting what a lock has changed.
    lag: f64,
    is_locked: bool,
    frames: u32,
    counted_for: f64,
    pub frame_rate: f64,
}

impl Clock {
    /// A frame after a pause, which no time has passed for.
    pub fn hold(&self) -> Step {
        Step { updates: 0, between: 1.0 - self.unshown }
    }

    /// A frame that comes `elapsed` after the last, at `rate` updates a second.
    pub fn advance(&mut self, elapsed: Duration, rate: f64, may_lock: bool) -> Step {
        let elapsed = elapsed.as_secs_f64();
        self.count_frame(elapsed);
        let steady = self.refreshes.count(elapsed);
        let smooth = steady.map_or(elapsed, |it| it.refreshes * it.period);
        self.lag = if elapsed > LONGEST_FRAME { 0.0 } else { self.lag + elapsed - smooth };
        let made_up = (self.lag * CATCHING_UP).max(-smooth);
        self.lag -= made_up;
        let lock = steady
            .filter(|_| may_lock)
            .and_then(|steady| Some((steady.refreshes, self.lock(steady, rate)?)));
        self.is_locked = lock.is_some();
        let progress = match lock {
            // Whole parts of an update, so that one frame in each shows it exactly.
            Some((refreshes, [updates, parts])) => {
                ((refreshes * updates).min(LONGEST_FRAME * rate * parts) - self.unshown * parts)
                    .round()
                    / parts
            }
            None => (smooth + made_up).min(LONGEST_FRAME) * rate - self.unshown,
        };
        let updates = progress.ceil().max(0.0);
        self.unshown = (updates - progress).min(1.0);
        Step { updates: updates as u64, ..self.hold() }
    }

    /// So many updates for so many refreshes, one of which is 1.
    fn lock(&self, Steady { period, doubt, .. }: Steady, rate: f64) -> Option<[f64; 2]> {
        let [updates, refreshes] =
            [period * rate, (period * rate).recip()].map(|it| it.round().max(1.0));
        // A display at the edge of the range must not go in and out of lock.
        let range = if self.is_locked { 1.2 * LOCK_RANGE } else { LOCK_RANGE };
        let is_near = (period - updates / refreshes / rate).abs() <= range * period + doubt;
        (is_near && updates * refreshes <= MOST_LOCKED).then_some([updates, refreshes])
    }

    fn count_frame(&mut self, elapsed: f64) {
        self.frames += 1;
        self.counted_for += elapsed;
        if self.counted_for >= 1.0 {
            self.frame_rate =
                f64::from(std::mem::take(&mut self.frames)) / std::mem::take(&mut self.counted_for);
        }
    }
}
