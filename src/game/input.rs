//! The state of keys and pointers, and what they did since the last update.

use super::action::Gesture;
use super::keyboard::{Key, Keyboard, Typed};
use super::{Button, Phase, Pointer, PointerEvent, PointerId};
use crate::draw::WorldPoint;
use crate::layout::{Layout, ScreenPoint};

/// Something that a player does. The window makes these, and a test can script them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum InputEvent {
    KeyDown(Key),
    /// A key that is held repeats, at the system's rate.
    KeyRepeat(Key),
    KeyUp(Key),
    /// A character was typed, or an input method has finished it.
    Char(char),
    /// An input method's unfinished text is replaced by the `Preedit` events that follow.
    ClearPreedit,
    Preedit(char),
    /// The input method's caret is after the unfinished text so far.
    PreeditCaret,
    /// To the right and down, in parts of which a notch has [`NOTCH`](Self::NOTCH).
    Wheel(i32, i32),
    Move(PointerId, ScreenPoint),
    Press(PointerId, Button, ScreenPoint),
    Release(PointerId, Button, ScreenPoint),
    Cancel(PointerId),
    /// The mouse left the window.
    Leave,
    FocusLost,
}

impl InputEvent {
    /// One click of a mouse's wheel. A touchpad moves by less.
    pub const NOTCH: i32 = 120;

    /// The events that make `text` an input method's unfinished text, with its caret at a byte.
    pub fn preedit(text: &str, caret: Option<usize>) -> impl Iterator<Item = Self> {
        let ends = text.char_indices().map(|(at, it)| (at + it.len_utf8(), Self::Preedit(it)));
        let steps = [(0, Self::ClearPreedit)].into_iter().chain(ends);
        steps
            .flat_map(move |(end, step)| {
                [Some(step), (caret == Some(end)).then_some(Self::PreeditCaret)]
            })
            .flatten()
    }
}

/// Keys, text, pointers and the wheel. Exactly one update sees each press and release, however short it was.
#[derive(Clone, Debug, Default)]
pub struct Input {
    keys: Keyboard,
    wheel: [i32; 2],
    /// What earlier updates have left of a notch.
    part_notch: [i32; 2],
    pointers: Vec<Pointer>,
    events: Vec<PointerEvent>,
}

impl Input {
    /// Whether `key` is down, or was at any moment since the last update.
    pub fn held(&self, key: Key) -> bool {
        self.keys.held.contains(&key) || self.pressed(key)
    }

    /// Whether `key` went down since the last update. Auto-repeat does not count.
    pub fn pressed(&self, key: Key) -> bool {
        self.keys.pressed.contains(&key)
    }

    /// Whether `key` came up since the last update. Losing focus releases every key.
    pub fn released(&self, key: Key) -> bool {
        self.keys.released.contains(&key)
    }

    /// Whether `key` went down or repeated since the last update, as a menu's arrows should.
    pub fn repeated(&self, key: Key) -> bool {
        self.keys.typed.contains(&Typed::Key(key))
    }

    /// The characters that were typed since the last update, with repeats.
    pub fn text(&self) -> &str {
        &self.keys.text
    }

    /// Those characters and the keys that went down or repeated, in order.
    pub fn typed(&self) -> &[Typed] {
        &self.keys.typed
    }

    /// The text that an input method has not finished, and the byte that its caret is at. Show it at
    /// the field's caret. It needs [`Settings::text_field`](crate::Settings::text_field).
    pub fn preedit(&self) -> (&str, Option<usize>) {
        (&self.keys.preedit, self.keys.caret)
    }

    /// How many notches the wheel has turned since the last update, to the right and down.
    pub fn wheel(&self) -> WorldPoint {
        WorldPoint::from(self.wheel) * f64::from(InputEvent::NOTCH).recip()
    }

    /// The whole notches of that, for a list that moves by rows. A touchpad's small moves add up.
    pub fn wheel_steps(&self) -> (i32, i32) {
        self.turned().map(|parts| parts / InputEvent::NOTCH).into()
    }

    fn turned(&self) -> [i32; 2] {
        // Turning back starts a new notch.
        [0, 1].map(|i| {
            self.wheel[i].saturating_add(
                self.part_notch[i]
                    * i32::from(self.wheel[i].signum() != -self.part_notch[i].signum()),
            )
        })
    }

    /// The mouse, if it is over the window or dragging, and each finger that is down.
    pub fn pointers(&self) -> &[Pointer] {
        &self.pointers
    }

    /// What the pointers did since the last update, in order.
    pub fn pointer_events(&self) -> &[PointerEvent] {
        &self.events
    }

    /// Where the primary button went down or a finger touched since the last update.
    pub fn taps(&self) -> impl Iterator<Item = &Pointer> {
        let taps = self.events.iter().filter(|event| event.phase == Phase::Press(Button::Primary));
        taps.map(|event| &event.pointer)
    }

    /// Whether there is a pointer that can hover. If not, leave out hover hints.
    pub fn has_hover(&self) -> bool {
        self.pointers.iter().any(Pointer::can_hover)
    }

    pub(super) fn apply(&mut self, event: InputEvent, layout: &Layout) {
        match event {
            InputEvent::KeyDown(key) => self.keys.press(key),
            InputEvent::KeyRepeat(key) => self.keys.repeat(key),
            InputEvent::KeyUp(key) => self.keys.release(key),
            InputEvent::Char(character) => self.keys.write(character),
            InputEvent::ClearPreedit => self.keys.clear_preedit(),
            InputEvent::Preedit(character) => self.keys.preedit.push(character),
            InputEvent::PreeditCaret => self.keys.caret = Some(self.keys.preedit.len()),
            InputEvent::Wheel(x, y) => {
                self.wheel = [0, 1].map(|i| self.wheel[i].saturating_add([x, y][i]))
            }
            InputEvent::Move(id, at) => self.point(Gesture::Move, Pointer::new(id, at, layout)),
            InputEvent::Press(id, button, at) => {
                self.point(Gesture::Press(button), Pointer::new(id, at, layout))
            }
            InputEvent::Release(id, button, at) => {
                self.point(Gesture::Release(button), Pointer::new(id, at, layout))
            }
            InputEvent::Cancel(id) => self.cancel(|pointer| pointer.id == id),
            InputEvent::Leave => {
                self.pointers.retain(|it| !it.can_hover() || it.buttons != [false; 3])
            }
            InputEvent::FocusLost => {
                self.keys.lose_focus();
                self.cancel(|_| true);
            }
        }
    }

    pub(super) fn end_update(&mut self) {
        self.keys.end_update();
        (self.part_notch, self.wheel) =
            (self.turned().map(|parts| parts % InputEvent::NOTCH), [0; 2]);
        self.events.clear();
    }

    /// A still pointer is over another canvas pixel when the layout changes.
    pub(super) fn remap(&mut self, layout: &Layout) {
        for pointer in &mut self.pointers {
            let buttons = pointer.buttons;
            *pointer = Pointer::new(pointer.id, pointer.screen, layout);
            pointer.buttons = buttons;
        }
    }

    pub(super) fn point(&mut self, gesture: Gesture, mut pointer: Pointer) {
        let index = self.pointers.iter().position(|known| known.id == pointer.id);
        pointer.buttons = index.map_or([false; 3], |i| self.pointers[i].buttons);
        let phase = match gesture {
            Gesture::Press(button) if !pointer.is_down(button) => Phase::Press(button),
            Gesture::Release(button) if pointer.is_down(button) => Phase::Release(button),
            Gesture::Move if pointer.buttons != [false; 3] => Phase::Drag,
            Gesture::Move if pointer.can_hover() => Phase::Hover,
            Gesture::Rest => return index.into_iter().for_each(|i| self.pointers[i] = pointer),
            // Such as the release of a press that was cancelled.
            _ => return,
        };
        if let Phase::Press(button) | Phase::Release(button) = phase {
            pointer.buttons[button as usize] ^= true;
        }
        self.events.push(PointerEvent { phase, pointer });
        let stays = pointer.can_hover() || pointer.buttons != [false; 3];
        let place = index.map_or(self.pointers.len()..self.pointers.len(), |i| i..i + 1);
        self.pointers.splice(place, stays.then_some(pointer));
    }

    fn cancel(&mut self, which: impl Fn(&Pointer) -> bool) {
        for mut pointer in self.pointers.extract_if(.., |it| which(it) && it.buttons != [false; 3])
        {
            pointer.buttons = [false; 3];
            self.events.push(PointerEvent { phase: Phase::Cancel, pointer });
        }
    }
}
