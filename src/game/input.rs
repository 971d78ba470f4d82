//! The state of keys and pointers, and what they did since the last update.

/// A key by its place on the keyboard, named as on a US layout.
pub use winit::keyboard::KeyCode as Key;

use super::{Button, Phase, Pointer, PointerEvent, PointerId};
use crate::layout::{Layout, ScreenPoint};

/// Something that a player does. The window makes these, and a test can script them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum InputEvent {
    KeyDown(Key),
    KeyUp(Key),
    Move(PointerId, ScreenPoint),
    Press(PointerId, Button, ScreenPoint),
    Release(PointerId, Button, ScreenPoint),
    Cancel(PointerId),
    /// The mouse left the window.
    Leave,
    FocusLost,
}

/// Keys and pointers. Exactly one update sees each press and release, however short it was.
#[derive(Clone, Debug, Default)]
pub struct Input {
    held: Vec<Key>,
    pressed: Vec<Key>,
    released: Vec<Key>,
    pointers: Vec<Pointer>,
    events: Vec<PointerEvent>,
}

impl Input {
    /// Whether `key` is down, or was at any moment since the last update.
    pub fn held(&self, key: Key) -> bool {
        self.held.contains(&key) || self.pressed(key)
    }

    /// Whether `key` went down since the last update. Auto-repeat does not count.
    pub fn pressed(&self, key: Key) -> bool {
        self.pressed.contains(&key)
    }

    /// Whether `key` came up since the last update. Losing focus releases every key.
    pub fn released(&self, key: Key) -> bool {
        self.released.contains(&key)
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
            InputEvent::KeyDown(key) if !self.held.contains(&key) => {
                self.held.push(key);
                self.pressed.push(key);
            }
            InputEvent::KeyDown(_) => {}
            InputEvent::KeyUp(key) => {
                self.released.extend(self.held.extract_if(.., |held| *held == key))
            }
            InputEvent::Move(id, at) => self.point(id, at, None, layout),
            InputEvent::Press(id, button, at) => self.point(id, at, Some((button, true)), layout),
            InputEvent::Release(id, button, at) => {
                self.point(id, at, Some((button, false)), layout)
            }
            InputEvent::Cancel(id) => self.cancel(|pointer| pointer.id == id),
            InputEvent::Leave => {
                self.pointers.retain(|it| !it.can_hover() || it.buttons != [false; 3])
            }
            InputEvent::FocusLost => {
                self.released.append(&mut self.held);
                self.cancel(|_| true);
            }
        }
    }

    pub(super) fn end_update(&mut self) {
        self.pressed.clear();
        self.released.clear();
        self.events.clear();
    }

    /// A still pointer is over another canvas pixel when the layout changes.
    pub(super) fn remap(&mut self, layout: &Layout) {
        for pointer in &mut self.pointers {
            *pointer = Pointer::new(pointer.id, pointer.screen, pointer.buttons, layout);
        }
    }

    fn point(
        &mut self,
        id: PointerId,
        at: ScreenPoint,
        change: Option<(Button, bool)>,
        layout: &Layout,
    ) {
        let index = self.pointers.iter().position(|pointer| pointer.id == id);
        let mut pointer =
            Pointer::new(id, at, index.map_or([false; 3], |i| self.pointers[i].buttons), layout);
        let phase = match change {
            // Such as the release of a press that was cancelled.
            Some((button, down)) if pointer.is_down(button) == down => return,
            Some((button, down)) => {
                pointer.buttons[button as usize] = down;
                if down { Phase::Press(button) } else { Phase::Release(button) }
            }
            None if pointer.buttons != [false; 3] => Phase::Drag,
            None if pointer.can_hover() => Phase::Hover,
            None => return,
        };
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
