//! Frames with durations.

use super::Sprite;
use crate::Error;

/// Frames with durations. It holds no clock: ask for the frame at a time.
#[derive(Clone, Debug, PartialEq)]
pub struct Animation<Frame = Sprite> {
    /// Each frame and when it ends. Whole microseconds keep 3 × 0.1 s equal to 0.3 s.
    frames: Vec<(Frame, u64)>,
    looping: bool,
}

fn microseconds(seconds: f64) -> u64 {
    (seconds * 1e6).round() as u64
}

impl<Frame: Copy> Animation<Frame> {
    /// A looping animation of frames and the seconds that each is shown for.
    pub fn new(frames: impl IntoIterator<Item = (Frame, f64)>) -> Result<Self, Error> {
        let mut end = 0.0;
        let timed = frames.into_iter().map(|(frame, seconds)| {
            end += seconds.max(0.0);
            (frame, microseconds(end))
        });
        let frames: Vec<_> = timed.collect();
        if frames.is_empty() {
            return Err(Error::NoFrames);
        }
        Ok(Self { frames, looping: true })
    }

    /// Plays once and stays on the last frame.
    #[must_use]
    pub fn once(self) -> Self {
        Self { looping: false, ..self }
    }

    /// The seconds that one run takes.
    pub fn duration(&self) -> f64 {
        self.end() as f64 / 1e6
    }

    /// The frame shown `seconds` after the start.
    pub fn at(&self, seconds: f64) -> Frame {
        let run = if self.looping { self.end().max(1) } else { u64::MAX };
        let time = microseconds(seconds) % run;
        let index = self.frames.partition_point(|(_, end)| *end <= time);
        self.frames[index.min(self.frames.len() - 1)].0
    }

    /// Every frame in order.
    pub fn frames(&self) -> impl Iterator<Item = Frame> {
        self.frames.iter().map(|(frame, _)| *frame)
    }

    /// The same timing with each frame changed.
    pub fn map<New>(&self, mut change: impl FnMut(Frame) -> New) -> Animation<New> {
        let frames = self.frames.iter().map(|(frame, end)| (change(*frame), *end)).collect();
        Animation { frames, looping: self.looping }
    }

    fn end(&self) -> u64 {
        self.frames[self.frames.len() - 1].1
    }
}
