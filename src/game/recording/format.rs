//! The text of a recording. Users keep these files, so version 1 must always be read as it is here.

use super::keys::KEYS;
use crate::game::action::{Action, Gesture, Spot};
use crate::game::{Button, InputEvent, PointerId};

/// The first line, before its version.
pub(crate) const OPENING: &str = "pixelstage input ";
pub(crate) const VERSION: u32 = 1;

const BARE: [(Action, &str); 5] = [
    (Action::Event(InputEvent::ClearPreedit), "clear-preedit"),
    (Action::Event(InputEvent::PreeditCaret), "preedit-caret"),
    (Action::Event(InputEvent::Leave), "leave"),
    (Action::Event(InputEvent::FocusLost), "focus-lost"),
    (Action::Close, "close"),
];

const GESTURES: [(Gesture, &str); 8] = [
    (Gesture::Move, "move"),
    (Gesture::Rest, "rest"),
    (Gesture::Press(Button::Primary), "press"),
    (Gesture::Release(Button::Primary), "release"),
    (Gesture::Press(Button::Secondary), "press-secondary"),
    (Gesture::Release(Button::Secondary), "release-secondary"),
    (Gesture::Press(Button::Middle), "press-middle"),
    (Gesture::Release(Button::Middle), "release-middle"),
];

fn name_in<T: PartialEq>(table: &[(T, &'static str)], value: T) -> Option<&'static str> {
    table.iter().find(|it| it.0 == value).map(|it| it.1)
}

/// What follows the frame's number on an action's line.
pub(super) fn words(action: Action) -> Option<String> {
    let pointer = |id| match id {
        PointerId::Mouse => "mouse".into(),
        PointerId::Touch(finger) => format!("finger{finger}"),
    };
    Some(match action {
        Action::Event(InputEvent::KeyDown(key)) => format!("down {}", name_in(KEYS, key)?),
        Action::Event(InputEvent::KeyRepeat(key)) => format!("repeat {}", name_in(KEYS, key)?),
        Action::Event(InputEvent::KeyUp(key)) => format!("up {}", name_in(KEYS, key)?),
        Action::Event(InputEvent::Char(it)) => format!("char U+{:04X}", it as u32),
        Action::Event(InputEvent::Preedit(it)) => format!("preedit U+{:04X}", it as u32),
        Action::Event(InputEvent::Wheel(x, y)) => format!("wheel {x} {y}"),
        Action::Event(InputEvent::Cancel(id)) => format!("cancel {}", pointer(id)),
        Action::Point(gesture, id, Spot(at)) => {
            let [x, y] = at.map(|parts| parts as f64 / Spot::PARTS as f64);
            format!("{} {} {x} {y}", name_in(&GESTURES, gesture)?, pointer(id))
        }
        _ => name_in(&BARE, action)?.into(),
    })
}

/// The inverse of [`words`].
#[cfg(feature = "testing")]
pub(crate) fn action(words: &[&str]) -> Option<Action> {
    fn named<T: Copy>(table: &[(T, &str)], name: &str) -> Option<T> {
        table.iter().find(|it| it.1 == name).map(|it| it.0)
    }
    let character =
        |code: &str| char::from_u32(u32::from_str_radix(code.strip_prefix("U+")?, 16).ok()?);
    let pointer = |name: &str| match name {
        "mouse" => Some(PointerId::Mouse),
        _ => name.strip_prefix("finger")?.parse().ok().map(PointerId::Touch),
    };
    let parts = |text: &str| {
        let pixels = text.parse().ok().filter(|it: &f64| it.abs() <= 2f64.powi(31))?;
        Some((pixels * Spot::PARTS as f64).round() as i64)
    };
    Some(Action::Event(match *words {
        ["down", key] => InputEvent::KeyDown(named(KEYS, key)?),
        ["repeat", key] => InputEvent::KeyRepeat(named(KEYS, key)?),
        ["up", key] => InputEvent::KeyUp(named(KEYS, key)?),
        ["char", code] => InputEvent::Char(character(code)?),
        ["preedit", code] => InputEvent::Preedit(character(code)?),
        ["wheel", x, y] => InputEvent::Wheel(x.parse().ok()?, y.parse().ok()?),
        ["cancel", id] => InputEvent::Cancel(pointer(id)?),
        [gesture, id, x, y] => {
            return Some(Action::Point(
                named(&GESTURES, gesture)?,
                pointer(id)?,
                Spot([parts(x)?, parts(y)?]),
            ));
        }
        [word] => return named(&BARE, word),
        _ => return None,
    }))
}
