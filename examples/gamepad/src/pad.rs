//! Turns a gamepad's events into keys, so that the game and its scripted tests know only keys.

use gilrs::{Axis, Button};
use pixelstage::{InputEvent, Key};

/// The stick presses a key past the first share of its reach, and lets go inside the second.
const PRESS: f32 = 0.5;
const RELEASE: f32 = 0.35;

const BUTTONS: [(Button, Key); 6] = [
    (Button::DPadLeft, Key::ArrowLeft),
    (Button::DPadRight, Key::ArrowRight),
    (Button::DPadUp, Key::ArrowUp),
    (Button::DPadDown, Key::ArrowDown),
    (Button::South, Key::Space),
    (Button::Start, Key::Escape),
];

/// Each axis, the way along it, and that way's key.
const DIRECTIONS: [(Axis, f32, Key); 4] = [
    (Axis::LeftStickX, -1.0, Key::ArrowLeft),
    (Axis::LeftStickX, 1.0, Key::ArrowRight),
    (Axis::LeftStickY, 1.0, Key::ArrowUp),
    (Axis::LeftStickY, -1.0, Key::ArrowDown),
];

/// The keys that the pads hold.
#[derive(Default)]
pub struct PadKeys(Vec<Key>);

impl PadKeys {
    /// Takes the pads' state as it is now. A pad that is unplugged has nothing pressed.
    pub fn follow(
        &mut self,
        is_pressed: impl Fn(Button) -> bool,
        value: impl Fn(Axis) -> f32,
        events: &mut Vec<InputEvent>,
    ) {
        let leans = |(axis, way, key): &(Axis, f32, Key)| {
            value(*axis) * way > if self.0.contains(key) { RELEASE } else { PRESS }
        };
        let buttons = BUTTONS.iter().filter(|(button, _)| is_pressed(*button)).map(|it| it.1);
        let held =
            Vec::from_iter(buttons.chain(DIRECTIONS.iter().filter(|it| leans(it)).map(|it| it.2)));
        events.extend(
            self.0.iter().filter(|key| !held.contains(key)).map(|key| InputEvent::KeyUp(*key)),
        );
        events.extend(
            held.iter().filter(|key| !self.0.contains(key)).map(|key| InputEvent::KeyDown(*key)),
        );
        self.0 = held;
    }
}

#[cfg(test)]
mod tests {
    use InputEvent::{KeyDown, KeyUp};

    use super::*;

    #[test]
    fn a_stick_that_trembles_presses_once_and_an_unplugged_pad_lets_go() {
        let (mut keys, mut events) = (PadKeys::default(), Vec::new());
        for (is_firing, x) in [(false, 0.4), (false, 0.6), (true, 0.4), (true, 0.6), (false, 0.0)] {
            keys.follow(
                |button| is_firing && button == Button::South,
                |axis| if axis == Axis::LeftStickX { x } else { 0.0 },
                &mut events,
            );
        }
        assert_eq!(
            events,
            [
                KeyDown(Key::ArrowRight),
                KeyDown(Key::Space),
                KeyUp(Key::Space),
                KeyUp(Key::ArrowRight)
            ]
        );
    }
}
