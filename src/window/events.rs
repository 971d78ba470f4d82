//! Turns winit's events into input events.

use winit::dpi::PhysicalPosition;
use winit::event::{MouseButton, Touch, TouchPhase, WindowEvent};
use winit::keyboard::PhysicalKey;

use crate::game::{Button, InputEvent, PointerId};
use crate::layout::ScreenPoint;

#[derive(Default)]
pub(super) struct Translator {
    /// winit's button events carry no position.
    mouse: ScreenPoint,
}

impl Translator {
    pub fn translate(&mut self, event: &WindowEvent) -> Option<InputEvent> {
        Some(match *event {
            WindowEvent::KeyboardInput { ref event, is_synthetic, .. } => {
                let PhysicalKey::Code(key) = event.physical_key else { return None };
                match event.state.is_pressed() {
                    // A synthetic press is a key that was down elsewhere, such as the Tab of Alt+Tab.
                    true if is_synthetic || event.repeat => return None,
                    true => InputEvent::KeyDown(key),
                    false => InputEvent::KeyUp(key),
                }
            }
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
            assert_eq!(Translator::default().translate(&touch), Some(expected));
        }
    }
}
