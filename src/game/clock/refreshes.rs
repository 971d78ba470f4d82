//! Finds a display's period in the times of frames, which are noisy.

use std::collections::VecDeque;

/// The frames that the period is fitted to.
const WINDOW: usize = 256;
/// With fewer frames than this, the fit is too rough to count refreshes by.
const YOUNG: usize = 8;
/// After an upset, this many frames must fit before the display is taken to be steady again.
const PROOF: usize = 16;
/// How far from its refresh a frame's time can be, in seconds.
const NOISE: f64 = 0.00125;

/// One frame on a display that has a period.
#[derive(Clone, Copy)]
pub(super) struct Steady {
    /// How many periods after the last frame it is shown.
    pub refreshes: f64,
    pub period: f64,
    /// How wrong the period may be, in seconds.
    pub doubt: f64,
}

pub(super) struct Refreshes {
    /// Each frame's count of refreshes and its time, both from the newest frame.
    frames: VecDeque<[f64; 2]>,
    /// The line that fits them: its slope, and its time at the newest frame.
    period: f64,
    phase: f64,
    /// A bit for each of the last frames that did not come one period after the one before.
    misfits: u8,
    is_steady: bool,
}

impl Default for Refreshes {
    fn default() -> Self {
        Self { frames: [[0.0; 2]].into(), period: 0.0, phase: 0.0, misfits: 0, is_steady: true }
    }
}

impl Refreshes {
    /// There is none while frames keep no steady period, as under variable refresh.
    pub fn count(&mut self, elapsed: f64) -> Option<Steady> {
        let known = self.frames.len();
        let counted = ((elapsed - self.phase) / self.period).round().max(0.0);
        let refreshes = if known < YOUNG || !counted.is_finite() { 1.0 } else { counted };
        let lateness = elapsed - self.phase - refreshes * self.period;
        let allowed = NOISE.max(0.15 * self.period) + 5.0 * NOISE / known as f64;
        let is_on_time = known == 1 || lateness.abs() <= allowed;
        self.misfits = self.misfits << 1 | u8::from(!is_on_time || refreshes != 1.0);
        // One late frame is a hiccup, and several are a new rhythm.
        let patience = if self.is_steady && known >= YOUNG { 2 } else { 0 };
        if self.misfits.count_ones() > patience {
            *self = Self { is_steady: false, ..Self::default() };
            return None;
        }
        // After a long stall the old phase says nothing, and must not bend the period.
        let elapsed = if refreshes > YOUNG as f64 { elapsed - lateness } else { elapsed };
        self.frames
            .iter_mut()
            .for_each(|frame| *frame = [frame[0] - refreshes, frame[1] - elapsed]);
        self.frames.drain(..(known + 1).saturating_sub(WINDOW));
        self.frames.push_back([0.0; 2]);
        self.fit();
        self.is_steady |= known >= PROOF;
        let doubt = 2.0 * NOISE / (known as f64).powf(1.25);
        self.is_steady.then_some(Steady { refreshes, period: self.period, doubt })
    }

    /// Least squares.
    fn fit(&mut self) {
        let mean = |value: &dyn Fn(&[f64; 2]) -> f64| {
            self.frames.iter().map(value).sum::<f64>() / self.frames.len() as f64
        };
        let (count, time) = (mean(&|it| it[0]), mean(&|it| it[1]));
        self.period =
            mean(&|it| (it[0] - count) * (it[1] - time)) / mean(&|it| (it[0] - count).powi(2));
        self.phase = time - count * self.period;
    }
}
