//! What a player does, in terms that mean the same on every screen.

use super::{Button, InputEvent, PointerId};
use crate::layout::{CanvasRect, Layout, ScreenPoint, ScreenRect, StagePoint};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Event(InputEvent),
    Point(Gesture, PointerId, Spot),
    /// The window's close button.
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gesture {
    Move,
    Press(Button),
    Release(Button),
    /// The picture moved under a still pointer, which is no event.
    Rest,
}

/// A place on the stage, in [`PARTS`](Self::PARTS) of a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spot(pub [i64; 2]);

impl Spot {
    /// Enough to give the same screen pixel back at any multiplier up to 500.
    pub const PARTS: i64 = 1000;

    pub fn under(point: ScreenPoint, layout: &Layout) -> Self {
        let pixel = layout.to_canvas(point).stage;
        let shown = on_screen(pixel, layout);
        Self([0, 1].map(|i| {
            let halves = 2 * (point.coordinates()[i] - shown.start()[i]) + 1;
            let part = halves * Self::PARTS / (2 * shown.size().sides()[i]).max(1);
            pixel.coordinates()[i] * Self::PARTS + part.clamp(0, Self::PARTS - 1)
        }))
    }

    #[cfg(feature = "testing")]
    pub fn pixel(self) -> StagePoint {
        StagePoint::saturating(self.0.map(|it| it.div_euclid(Self::PARTS)))
    }

    #[cfg(feature = "testing")]
    pub fn on(self, layout: &Layout) -> ScreenPoint {
        let shown = on_screen(self.pixel(), layout);
        let inward =
            |i: usize| self.0[i].rem_euclid(Self::PARTS) * shown.size().sides()[i] / Self::PARTS;
        ScreenPoint::saturating([0, 1].map(|i| shown.start()[i] + inward(i)))
    }
}

fn on_screen(pixel: StagePoint, layout: &Layout) -> ScreenRect {
    let stage = layout.stage();
    layout.to_screen(CanvasRect::new(
        stage.x.saturating_add(pixel.x),
        stage.y.saturating_add(pixel.y),
        1,
        1,
    ))
}

impl Action {
    pub fn of(event: InputEvent, layout: &Layout) -> Self {
        let (gesture, id, at) = match event {
            InputEvent::Move(id, at) => (Gesture::Move, id, at),
            InputEvent::Press(id, button, at) => (Gesture::Press(button), id, at),
            InputEvent::Release(id, button, at) => (Gesture::Release(button), id, at),
            _ => return Self::Event(event),
        };
        Self::Point(gesture, id, Spot::under(at, layout))
    }
}
