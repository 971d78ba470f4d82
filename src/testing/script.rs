//! Input that is written down by frame.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::draw::WorldPoint;
use crate::game::{Button, InputEvent, Key, PointerId};
use crate::layout::{CanvasRect, Layout, ScreenPoint};

/// What a player does, by frame. Input at frame N is seen by the update whose
/// [`tick`](crate::Context::tick) is N, so picture N + 1 is the first to show it.
/// Positions are in stage pixels, so one script serves every screen.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Script {
    steps: BTreeMap<u64, Vec<Step>>,
    /// Not expanded into steps, as one may last for any number of frames.
    drags: Vec<Drag>,
    finger: Option<u64>,
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Event(InputEvent),
    Move(PointerId, (i32, i32)),
    Press(PointerId, (i32, i32)),
    Release(PointerId, (i32, i32)),
}

#[derive(Clone, Debug)]
struct Drag {
    pointer: PointerId,
    frames: Range<u64>,
    from: (i32, i32),
    to: (i32, i32),
}

impl Script {
    /// No input at all.
    pub fn new() -> Self {
        Self::default()
    }

    /// Presses `key` and lets go, within one frame.
    pub fn press(self, frame: u64, key: Key) -> Self {
        self.hold(frame..frame, key)
    }

    /// Presses `key` at the start of `frames` and lets go at their end.
    pub fn hold(self, frames: Range<u64>, key: Key) -> Self {
        let end = frames.end.max(frames.start);
        self.event(frames.start, InputEvent::KeyDown(key)).event(end, InputEvent::KeyUp(key))
    }

    /// Repeats a key that is being held.
    pub fn repeat(self, frame: u64, key: Key) -> Self {
        self.event(frame, InputEvent::KeyRepeat(key))
    }

    /// Types `text` within one frame. It presses no key.
    pub fn text(self, frame: u64, text: &str) -> Self {
        text.chars().fold(self, |script, it| script.event(frame, InputEvent::Char(it)))
    }

    /// Has an input method show `text` as unfinished, with the caret at its end. The next
    /// [`text`](Self::text) replaces it.
    pub fn preedit(self, frame: u64, text: &str) -> Self {
        InputEvent::preedit(text, Some(text.len())).fold(self, |script, it| script.event(frame, it))
    }

    /// Turns the wheel by so many notches, to the right and down.
    pub fn wheel(self, frame: u64, notches: impl Into<WorldPoint>) -> Self {
        let [x, y] = (notches.into() * InputEvent::NOTCH.into())
            .to_array()
            .map(|parts| parts.round() as i32);
        self.event(frame, InputEvent::Wheel(x, y))
    }

    /// Moves the mouse to `at`.
    pub fn hover(self, frame: u64, at: (i32, i32)) -> Self {
        self.step(frame, Step::Move(PointerId::Mouse, at))
    }

    /// Clicks or taps at `at`, within one frame.
    pub fn tap(self, frame: u64, at: (i32, i32)) -> Self {
        self.drag(frame..frame, at, at)
    }

    /// Presses at `from`, moves evenly through `frames`, and lets go at `to` at their end.
    pub fn drag(mut self, frames: Range<u64>, from: (i32, i32), to: (i32, i32)) -> Self {
        let pointer = self.finger.map_or(PointerId::Mouse, PointerId::Touch);
        let (start, end) = (frames.start, frames.end.max(frames.start));
        self.drags.extend((end - start > 1).then_some(Drag { pointer, frames, from, to }));
        self.step(start, Step::Press(pointer, from)).step(end, Step::Release(pointer, to))
    }

    /// Makes the taps and drags that follow with this finger, and not with the mouse.
    pub fn finger(self, finger: u64) -> Self {
        Self { finger: Some(finger), ..self }
    }

    /// Any other event. Its position, if it has one, is in screen pixels.
    pub fn event(self, frame: u64, event: InputEvent) -> Self {
        self.step(frame, Step::Event(event))
    }

    fn step(mut self, frame: u64, step: Step) -> Self {
        self.steps.entry(frame).or_default().push(step);
        self
    }

    pub(super) fn events(&self, frame: u64, layout: Layout) -> impl Iterator<Item = InputEvent> {
        let moves = self.drags.iter().filter_map(move |drag| drag.step(frame));
        let steps = self.steps.get(&frame).into_iter().flatten().copied();
        moves.chain(steps).map(move |step| match step {
            Step::Event(event) => event,
            Step::Move(id, at) => InputEvent::Move(id, centre(at, &layout)),
            Step::Press(id, at) => InputEvent::Press(id, Button::Primary, centre(at, &layout)),
            Step::Release(id, at) => InputEvent::Release(id, Button::Primary, centre(at, &layout)),
        })
    }
}

impl Drag {
    fn step(&self, frame: u64) -> Option<Step> {
        let Range { start, end } = self.frames;
        let along = |from: i32, to: i32| {
            let travelled = (i128::from(to) - i128::from(from)) * i128::from(frame - start);
            (i128::from(from) + travelled / i128::from(end - start)) as i32
        };
        let at = || (along(self.from.0, self.to.0), along(self.from.1, self.to.1));
        (start < frame && frame < end).then(|| Step::Move(self.pointer, at()))
    }
}

/// The screen pixel in the middle of a stage pixel.
fn centre((x, y): (i32, i32), layout: &Layout) -> ScreenPoint {
    let stage = layout.stage();
    let rect = layout.to_screen(CanvasRect::new(
        stage.x.saturating_add(x),
        stage.y.saturating_add(y),
        1,
        1,
    ));
    ScreenPoint::saturating([0, 1].map(|i| (rect.start()[i] + rect.end()[i]).div_euclid(2)))
}
