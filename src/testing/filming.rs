//! Writes a playback's frames as a film.

use std::io::Write;
use std::ops::Range;
use std::path::Path;
use std::time::{Duration, Instant};

use super::{Playback, Script};
use crate::Error;
use crate::film::{Format, Shot};
use crate::game::Game;

/// How often a long film says how far it is.
const PROGRESS_INTERVAL: Duration = Duration::from_secs(2);

impl<G: Game> Playback<G> {
    /// Plays `script`, and writes these frames to a `.gif` or an animated `.png` at the game's speed.
    /// A film that takes long says how far it is on stderr.
    pub fn film(
        &mut self,
        script: &Script,
        frames: Range<u64>,
        path: impl AsRef<Path>,
    ) -> Result<(), Error> {
        let (path, Range { start, end }) = (path.as_ref(), frames);
        let format = Format::of(path)?;
        if start < self.player.shell.tick || end <= start {
            let remedy = "give at least one, and none that was played already";
            return Err(Error::OutOfRange { what: "span of frames", remedy });
        }
        let mut told = Instant::now();
        let mut play_one = |this: &mut Self| {
            let frame = this.player.shell.tick + 1;
            if told.elapsed() > PROGRESS_INTERVAL {
                told = Instant::now();
                // Past the test harness's capture, which would hold it back until the end.
                let _ =
                    writeln!(std::io::stderr(), "pixelstage: filming, at frame {frame} of {end}");
            }
            this.play(script, frame).map(drop)
        };
        (self.player.shell.tick..start).try_for_each(|_| play_one(self))?;
        let stride = format.stride(self.player.shell.settings.update_rate());
        format.write(path, (end - start).div_ceil(stride), |index| {
            let (frame, mut seconds) = (start + index * stride, 0.0);
            let image = self.screenshot()?;
            for frame in frame..end.min(frame + stride) {
                seconds += self.player.shell.settings.update_rate().recip();
                if frame + 1 < end {
                    play_one(self)?;
                }
            }
            Ok(Shot { image, seconds })
        })
    }
}
