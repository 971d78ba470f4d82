//! How many frames may wait for the display. One is the least delay, but the CPU and the GPU then
//! take turns, and can miss refreshes that they would meet together.

use std::time::Duration;

use crate::game::settings::Settings;

/// The frames that are judged together.
const BATCH: u32 = 60;
/// A batch with more late frames than this is behind.
const MOST_LATE: u32 = 3;

#[derive(Default)]
pub(super) struct Queue {
    /// The seconds that a frame should take.
    wanted: Option<f64>,
    frames: u32,
    late: u32,
    /// How many batches in a row were behind. One can be a level that loads.
    behind: u32,
}

impl Queue {
    pub fn length(
        &mut self,
        elapsed: Option<Duration>,
        settings: &Settings,
        refresh_rate: Option<f64>,
    ) -> u32 {
        let capped = settings.shortest_frame().unwrap_or_default().as_secs_f64();
        let wanted = refresh_rate.filter(|_| settings.vsync).map(|rate| rate.recip().max(capped));
        if wanted != self.wanted {
            *self = Self { wanted, ..Self::default() };
        }
        // Android's compositor needs a third image.
        let (Some(wanted), 0..2, false) = (wanted, self.behind, cfg!(target_os = "android")) else {
            return 2;
        };
        self.late += u32::from(elapsed.is_some_and(|it| it.as_secs_f64() > 1.5 * wanted));
        self.frames += 1;
        if self.frames == BATCH {
            self.behind = if self.late > MOST_LATE { self.behind + 1 } else { 0 };
            (self.frames, self.late) = (0, 0);
        }
        1
    }
}
