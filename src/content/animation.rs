//! Frames with durations.

use std::sync::{Arc, OnceLock};

use super::Sprite;
use crate::Error;

/// Frames with durations. It holds no clock: ask for the frame at a time. A clone is cheap. One that
/// came from a file has that file's frames and durations after a [reload](crate::Store::reload).
#[derive(Clone, Debug)]
pub struct Animation<Frame = Sprite> {
    timeline: Arc<Timeline<Frame>>,
    is_once: bool,
}

#[derive(Debug)]
struct Timeline<Frame> {
    /// Each frame and when it ends. Whole microseconds keep 3 × 0.1 s equal to 0.3 s.
    frames: Vec<(Frame, u64)>,
    /// Whether its file says to play it once, which a reload can take back.
    ends: bool,
    /// What a reload has put in its place.
    newer: OnceLock<Animation<Frame>>,
}

fn microseconds(seconds: f64) -> u64 {
    (seconds * 1e6).round() as u64
}

impl<Frame: Copy> Animation<Frame> {
    /// A looping animation of frames and the seconds that each is shown for.
    pub fn new(frames: impl IntoIterator<Item = (Frame, f64)>) -> Result<Self, Error> {
        Self::timed(frames, false)
    }

    /// It loops unless it `ends`.
    pub(crate) fn timed(
        frames: impl IntoIterator<Item = (Frame, f64)>,
        ends: bool,
    ) -> Result<Self, Error> {
        let mut end = 0.0;
        let timed = frames.into_iter().map(|(frame, seconds)| {
            end += seconds.max(0.0);
            (frame, microseconds(end))
        });
        let frames: Vec<_> = timed.collect();
        if frames.is_empty() {
            return Err(Error::NoFrames);
        }
        Ok(Self::of(frames, ends))
    }

    /// Plays once and stays on the last frame.
    #[must_use]
    pub fn once(self) -> Self {
        Self { is_once: true, ..self }
    }

    /// The seconds that one run takes.
    pub fn duration(&self) -> f64 {
        self.latest().0.last().map_or(0.0, |(_, end)| *end as f64 / 1e6)
    }

    /// The frame shown `seconds` after the start.
    pub fn at(&self, seconds: f64) -> Frame {
        let (frames, is_once) = self.latest();
        let [earlier @ .., (_, run)] = frames else { unreachable!("`new` refuses no frames") };
        if earlier.is_empty() {
            return frames[0].0;
        }
        let time = microseconds(seconds) % if is_once { u64::MAX } else { (*run).max(1) };
        frames[earlier.partition_point(|(_, end)| *end <= time)].0
    }

    /// Every frame in order.
    pub fn frames(&self) -> impl Iterator<Item = Frame> {
        self.latest().0.iter().map(|(frame, _)| *frame)
    }

    /// The same timing with each frame changed. A reload no longer changes that timing.
    pub fn map<New>(&self, mut change: impl FnMut(Frame) -> New) -> Animation<New> {
        let (frames, is_once) = self.latest();
        Animation::of(frames.iter().map(|(frame, end)| (change(*frame), *end)).collect(), is_once)
    }
}

impl<Frame> Animation<Frame> {
    /// Has every clone play `newer`. Only the keeper of the newest version may call it.
    #[cfg(feature = "aseprite")]
    pub(crate) fn replace_everywhere(&mut self, newer: Self)
    where
        Frame: Clone + PartialEq,
    {
        if *self != newer {
            *self = self.timeline.newer.get_or_init(|| newer).clone();
        }
    }

    fn of(frames: Vec<(Frame, u64)>, ends: bool) -> Self {
        Self {
            timeline: Arc::new(Timeline { frames, ends, newer: OnceLock::new() }),
            is_once: false,
        }
    }

    /// The frames, and whether they are played once.
    #[inline]
    fn latest(&self) -> (&[(Frame, u64)], bool) {
        let mut timeline = &self.timeline;
        while let Some(newer) = timeline.newer.get() {
            timeline = &newer.timeline;
        }
        (&timeline.frames, self.is_once || timeline.ends)
    }
}

impl<Frame: PartialEq> PartialEq for Animation<Frame> {
    fn eq(&self, other: &Self) -> bool {
        self.latest() == other.latest()
    }
}
