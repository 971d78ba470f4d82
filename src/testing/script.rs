//! Input that is written down by frame.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::draw::WorldPoint;
use crate::game::action::{Action, Gesture, Spot};
use crate::game::{Button, InputEvent, Key, PointerId};

/// What a player does, by frame. Input at frame N is seen by the update whose
/// [`tick`](crate::Context::tick) is N, so picture N + 1 is the first to show it.
/// Positions are in stage pixels, so one script serves every screen.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Script {
    steps: BTreeMap<u64, Vec<Action>>,
    /// How many updates were recorded, if it was loaded.
    pub(super) recorded: Option<u64>,
    /// Not expanded into steps, as one may last for any number of frames.
    drags: Vec<Drag>,
    finger: Option<u64>,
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
        self.step(frame, point(Gesture::Move, PointerId::Mouse, at))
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
        self.step(start, point(Gesture::Press(Button::Primary), pointer, from))
            .step(end, point(Gesture::Release(Button::Primary), pointer, to))
    }

    /// Makes the taps and drags that follow with this finger, and not with the mouse.
    pub fn finger(self, finger: u64) -> Self {
        Self { finger: Some(finger), ..self }
    }

    /// Any other event. Its position, if it has one, is in screen pixels.
    pub fn event(self, frame: u64, event: InputEvent) -> Self {
        self.step(frame, Action::Event(event))
    }

    /// The first frame that shows all of it. For a recording, that is where the game ended.
    pub fn length(&self) -> u64 {
        let after_steps =
            self.steps.last_key_value().map_or(0, |(frame, _)| frame.saturating_add(1));
        self.recorded.unwrap_or(after_steps)
    }

    pub(super) fn step(mut self, frame: u64, step: Action) -> Self {
        self.steps.entry(frame).or_default().push(step);
        self
    }

    pub(super) fn actions(&self, frame: u64) -> impl Iterator<Item = Action> {
        let moves = self.drags.iter().filter_map(move |drag| drag.step(frame));
        moves.chain(self.steps.get(&frame).into_iter().flatten().copied())
    }
}

impl Drag {
    fn step(&self, frame: u64) -> Option<Action> {
        let Range { start, end } = self.frames;
        let along = |from: i32, to: i32| {
            let travelled = (i128::from(to) - i128::from(from)) * i128::from(frame - start);
            (i128::from(from) + travelled / i128::from(end - start)) as i32
        };
        let at = || (along(self.from.0, self.to.0), along(self.from.1, self.to.1));
        (start < frame && frame < end).then(|| point(Gesture::Move, self.pointer, at()))
    }
}

/// A gesture in the middle of a stage pixel.
fn point(gesture: Gesture, pointer: PointerId, (x, y): (i32, i32)) -> Action {
    Action::Point(
        gesture,
        pointer,
        Spot([x, y].map(|it| i64::from(it) * Spot::PARTS + Spot::PARTS / 2)),
    )
}
