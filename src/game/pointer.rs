//! The mouse and fingers, as one kind of thing.

use crate::draw::{Camera, WorldPoint};
use crate::layout::{CanvasPoint, Hit, Layout, ScreenPoint, StagePoint};

/// Tells pointers apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PointerId {
    /// The mouse.
    Mouse,
    /// A finger. Its number may be used again once it has lifted.
    Touch(u64),
}

/// A mouse button. A finger is `Primary`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Button {
    Primary,
    Secondary,
    Middle,
}

/// What a pointer did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// It moved with no button down.
    Hover,
    /// A button went down, or a finger touched.
    Press(Button),
    /// It moved while down. This goes on outside the viewport.
    Drag,
    /// A button came up, or a finger lifted.
    Release(Button),
    /// The system took it away while it was down. Undo what the press began.
    Cancel,
}

/// Where the mouse or a finger is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointer {
    /// Which one it is.
    pub id: PointerId,
    /// The screen pixel under it.
    pub screen: ScreenPoint,
    /// The canvas pixel under it, which outside the picture is negative or past the far edge.
    pub canvas: CanvasPoint,
    /// The same pixel counted from the stage's corner, as drawing counts under the default camera.
    pub stage: StagePoint,
    /// Whether it is over the picture and not the bars.
    pub inside: bool,
    pub(super) buttons: [bool; 3],
    layout: Layout,
}

impl Pointer {
    pub(super) fn new(id: PointerId, screen: ScreenPoint, layout: &Layout) -> Self {
        let Hit { canvas, stage, inside } = layout.to_canvas(screen);
        Self { id, screen, canvas, stage, inside, buttons: [false; 3], layout: *layout }
    }

    /// It is on that stage pixel even where the screen is too small to show each.
    #[cfg(feature = "testing")]
    pub(super) fn at_spot(id: PointerId, spot: super::action::Spot, layout: &Layout) -> Self {
        let (stage, corner) = (spot.pixel(), layout.stage().start());
        let canvas = CanvasPoint::saturating([0, 1].map(|i| stage.coordinates()[i] + corner[i]));
        let pointer = Self::new(id, spot.on(layout), layout);
        let is_on_canvas = crate::layout::CanvasRect::of_size(layout.canvas()).contains(canvas);
        let inside = if canvas == pointer.canvas { pointer.inside } else { is_on_canvas };
        Self { stage, canvas, inside, ..pointer }
    }

    /// The world pixel that `camera` draws under it.
    pub fn world(&self, camera: Camera) -> WorldPoint {
        camera.to_world(self.screen, &self.layout)
    }

    /// Whether `button` is down.
    pub fn is_down(&self, button: Button) -> bool {
        self.buttons[button as usize]
    }

    /// Whether it has a position while it is not down, as a mouse does and a finger does not.
    pub fn can_hover(&self) -> bool {
        self.id == PointerId::Mouse
    }
}

/// One thing that a pointer did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PointerEvent {
    /// What it did.
    pub phase: Phase,
    /// Its state afterwards.
    pub pointer: Pointer,
}
