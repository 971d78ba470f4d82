//! Turns winit's events into input events.

use winit::dpi::PhysicalPosition;
use winit::event::{Ime, KeyEvent, MouseButton, MouseScrollDelta, Touch, TouchPhase, WindowEvent};
use winit::keyboard::{self, ModifiersState, NamedKey, PhysicalKey};

use crate::game::{Button, InputEvent, Key, PointerId};
use crate::layout::ScreenPoint;

/// The logical pixels of a touchpad that count as a notch. A browser gives a wheel in pixels too.
const NOTCH_PIXELS: f64 = if cfg!(target_family = "wasm") { 100.0 } else { 40.0 };

#[derive(Default)]
pub(super) struct Translator {
    /// winit's button events carry no position.
    mouse: ScreenPoint,
    modifiers: ModifiersState,
}

/// The parts of a `KeyEvent` that are used. A test cannot make the whole.
#[derive(Clone, Copy)]
struct Stroke<'a> {
    key: Option<Key>,
    text: &'a str,
    is_down: bool,
    is_repeat: bool,
}

fn key_of(physical: PhysicalKey, logical: &keyboard::Key) -> Option<Key> {
    match (physical, logical) {
        (PhysicalKey::Code(key), _) => Some(key),
        // Android's Back button has no place on a keyboard.
        (_, keyboard::Key::Named(NamedKey::BrowserBack)) => Some(Key::BrowserBack),
        _ => None,
    }
}

impl Translator {
    pub fn translate(
        &mut self,
        event: &WindowEvent,
        scale_factor: impl Fn() -> f64,
        mut give: impl FnMut(InputEvent),
    ) {
        match event {
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            // A synthetic press is a key that was down elsewhere, such as the Tab of Alt+Tab.
            WindowEvent::KeyboardInput { event, is_synthetic: true, .. }
                if event.state.is_pressed() => {}
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key, logical_key, text, state, repeat, .. },
                ..
            } => {
                let (key, text) =
                    (key_of(*physical_key, logical_key), text.as_deref().unwrap_or_default());
                self.strike(Stroke { key, text, is_down: state.is_pressed(), is_repeat: *repeat })
                    .for_each(give);
            }
            WindowEvent::Ime(Ime::Preedit(text, caret)) => {
                InputEvent::preedit(text, caret.map(|it| it.1)).for_each(give)
            }
            WindowEvent::Ime(Ime::Commit(text)) => {
                text.chars().map(InputEvent::Char).for_each(give)
            }
            WindowEvent::Ime(Ime::Disabled) => give(InputEvent::ClearPreedit),
            WindowEvent::MouseWheel { delta, .. } => {
                let notches = match *delta {
                    MouseScrollDelta::LineDelta(x, y) => [x, y].map(f64::from),
                    MouseScrollDelta::PixelDelta(at) => {
                        [at.x, at.y].map(|it| it / scale_factor() / NOTCH_PIXELS)
                    }
                };
                // winit says which way the content moves.
                let [x, y] = notches.map(|it| (-it * f64::from(InputEvent::NOTCH)).round() as i32);
                give(InputEvent::Wheel(x, y));
            }
            other => self.point(other).into_iter().for_each(give),
        }
    }

    fn strike<'a>(
        &self,
        Stroke { key, text, is_down, is_repeat }: Stroke<'a>,
    ) -> impl Iterator<Item = InputEvent> + use<'a> {
        let change = match (is_down, is_repeat) {
            (true, false) => InputEvent::KeyDown,
            (true, true) => InputEvent::KeyRepeat,
            (false, _) => InputEvent::KeyUp,
        };
        // Windows can report AltGr as Control and Alt together.
        let is_shortcut =
            self.modifiers.super_key() || self.modifiers.control_key() && !self.modifiers.alt_key();
        let text = if is_down && !is_shortcut { text } else { "" };
        key.map(change).into_iter().chain(text.chars().map(InputEvent::Char))
    }

    fn point(&mut self, event: &WindowEvent) -> Option<InputEvent> {
        Some(match *event {
            WindowEvent::CursorMoved { position, .. } => {
                self.mouse = pixel_at(position);
                InputEvent::Move(PointerId::Mouse, self.mouse)
            }
            WindowEvent::MouseInput { state, button, .. } => {
                let button = match button {
                    MouseButton::Left => Button::Primary,
                    MouseButton::Right => Button::Secondary,
                    MouseButton::Middle => Button::Middle,
                    _ => return None,
                };
                let change =
                    if state.is_pressed() { InputEvent::Press } else { InputEvent::Release };
                change(PointerId::Mouse, button, self.mouse)
            }
            WindowEvent::Touch(Touch { id, phase, location, .. }) => {
                let (id, at) = (PointerId::Touch(id), pixel_at(location));
                match phase {
                    TouchPhase::Started => InputEvent::Press(id, Button::Primary, at),
                    TouchPhase::Moved => InputEvent::Move(id, at),
                    TouchPhase::Ended => InputEvent::Release(id, Button::Primary, at),
                    TouchPhase::Cancelled => InputEvent::Cancel(id),
                }
            }
            WindowEvent::CursorLeft { .. } => InputEvent::Leave,
            WindowEvent::Focused(false) => InputEvent::FocusLost,
            _ => return None,
        })
    }
}

fn pixel_at(position: PhysicalPosition<f64>) -> ScreenPoint {
    ScreenPoint::new(position.x.floor() as i32, position.y.floor() as i32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn touches_become_pointer_events_at_the_floored_pixel() {
        let (id, at) = (PointerId::Touch(7), ScreenPoint::new(-1, 3));
        for (phase, expected) in [
            (TouchPhase::Started, InputEvent::Press(id, Button::Primary, at)),
            (TouchPhase::Moved, InputEvent::Move(id, at)),
            (TouchPhase::Ended, InputEvent::Release(id, Button::Primary, at)),
            (TouchPhase::Cancelled, InputEvent::Cancel(id)),
        ] {
            let (device_id, location) = (winit::event::DeviceId::dummy(), (-0.25, 3.9).into());
            let touch =
                WindowEvent::Touch(Touch { device_id, phase, location, force: None, id: 7 });
            assert_eq!(translated(touch), [expected]);
        }
    }

    #[test]
    fn keys_give_their_text_unless_they_are_a_shortcut() {
        use InputEvent::{Char, KeyDown, KeyRepeat};
        let stroke = Stroke { key: Some(Key::KeyQ), text: "@", is_down: true, is_repeat: false };
        for (modifiers, stroke, expected) in [
            (
                ModifiersState::CONTROL | ModifiersState::ALT,
                stroke,
                &[KeyDown(Key::KeyQ), Char('@')][..],
            ),
            (ModifiersState::CONTROL, stroke, &[KeyDown(Key::KeyQ)]),
            (
                ModifiersState::SHIFT,
                Stroke { is_repeat: true, ..stroke },
                &[KeyRepeat(Key::KeyQ), Char('@')],
            ),
            (ModifiersState::empty(), Stroke { key: None, ..stroke }, &[Char('@')]),
        ] {
            assert_eq!(
                Vec::from_iter(Translator { modifiers, ..Translator::default() }.strike(stroke)),
                expected
            );
        }
    }

    #[test]
    fn androids_back_is_a_key() {
        let physical = PhysicalKey::Unidentified(keyboard::NativeKeyCode::Android(4));
        assert_eq!(key_of(physical, &NamedKey::BrowserBack.into()), Some(Key::BrowserBack));
    }

    #[test]
    fn an_input_method_and_a_touchpad_are_translated() {
        use InputEvent::{Char, ClearPreedit, Preedit, PreeditCaret, Wheel};
        let preedit = Ime::Preedit("にh".into(), Some((3, 3)));
        assert_eq!(
            translated(WindowEvent::Ime(preedit)),
            [ClearPreedit, Preedit('に'), PreeditCaret, Preedit('h')]
        );
        assert_eq!(
            translated(WindowEvent::Ime(Ime::Commit("日本".into()))),
            [Char('日'), Char('本')]
        );
        let (device_id, delta) =
            (winit::event::DeviceId::dummy(), MouseScrollDelta::PixelDelta((8.0, -40.0).into()));
        assert_eq!(
            translated(WindowEvent::MouseWheel { device_id, delta, phase: TouchPhase::Moved }),
            [Wheel(-12, 60)]
        );
    }

    fn translated(event: WindowEvent) -> Vec<InputEvent> {
        let mut events = Vec::new();
        Translator::default().translate(&event, || 2.0, |event| events.push(event));
        events
    }
}
