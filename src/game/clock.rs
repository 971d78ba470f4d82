//! Turns the time between frames into a fixed rate of updates.

use std::time::Duration;

const SECOND: u64 = 1_000_000_000;

/// Time past this is dropped, so that catching up after a stall cannot cause the next one.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

#[derive(Default)]
pub(crate) struct Clock {
    /// Billionths of an update that are owed. Whole numbers never drift.
    owed: u64,
    frames: u32,
    counted_for: Duration,
    pub frame_rate: f64,
}

impl Clock {
    /// The number of updates to run for a frame that comes `elapsed` after the last.
    pub fn advance(&mut self, elapsed: Duration, updates_per_second: u32) -> u64 {
        self.frames += 1;
        self.counted_for += elapsed;
        if self.counted_for >= Duration::from_secs(1) {
            let frames = f64::from(std::mem::take(&mut self.frames));
            self.frame_rate = frames / std::mem::take(&mut self.counted_for).as_secs_f64();
        }
        self.owed += elapsed.min(LONGEST_FRAME).as_nanos() as u64 * u64::from(updates_per_second);
        let updates = self.owed / SECOND;
        self.owed %= SECOND;
        updates
    }

    /// How near the next update is, from 0 to 1.
    pub fn between(&self) -> f64 {
        self.owed as f64 / SECOND as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn updates_keep_their_rate_and_motion_is_even_on_any_display() {
        for display in [30, 60, 75, 144, 240] {
            let (mut clock, mut updates) = (Clock::default(), 0);
            for frame in 1..=10 * display {
                updates += clock.advance(Duration::from_secs(1) / display, 60);
                let expected = f64::from(frame) * 60.0 / f64::from(display);
                assert!((updates as f64 + clock.between() - expected).abs() < 1e-3);
            }
            assert_eq!(clock.frame_rate.round(), f64::from(display));
        }
    }

    #[test]
    fn a_long_stall_is_not_caught_up_on() {
        let mut clock = Clock::default();
        assert_eq!(clock.advance(Duration::from_secs(3600), 60), 15);
        assert_eq!(clock.advance(Duration::from_millis(17), 60), 1);
    }
}
