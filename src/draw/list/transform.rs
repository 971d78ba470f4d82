//! From world positions to the pixels of whatever is being drawn into.

use crate::draw::world::{round_half_up, round_to_int};
use crate::layout::Rect;

/// Target pixels from `start` up to but not including `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub start: [i64; 2],
    pub end: [i64; 2],
}

impl Bounds {
    pub const EMPTY: Self = Self { start: [0; 2], end: [0; 2] };

    #[inline(always)]
    pub fn intersect(self, other: Self) -> Self {
        Self {
            start: [self.start[0].max(other.start[0]), self.start[1].max(other.start[1])],
            end: [self.end[0].min(other.end[0]), self.end[1].min(other.end[1])],
        }
    }

    pub fn to_rect<S: Copy + Default>(self) -> Rect<S> {
        Rect::between(self.start, self.end)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        (self.end[0] <= self.start[0]) | (self.end[1] <= self.start[1])
    }
}

impl<S: Copy + Default> From<Rect<S>> for Bounds {
    fn from(rect: Rect<S>) -> Self {
        Self { start: rect.start(), end: rect.end() }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Transform {
    /// Target pixels per world pixel.
    pub scale: [f64; 2],
    /// The scaled world position of the target's corner.
    pub origin: [i64; 2],
    /// Whether things may lie between world pixels, as they may on the overlay.
    pub fine: bool,
}

impl Transform {
    /// The world position that something placed at `position` is drawn at.
    #[inline(always)]
    pub fn snap_to_grid(&self, position: [f64; 2]) -> [f64; 2] {
        if self.fine { position } else { [round_half_up(position[0]), round_half_up(position[1])] }
    }

    /// The target pixels of a world rectangle. Each edge is mapped by itself, so neighbours meet.
    #[inline]
    pub fn bounds(&self, start: [f64; 2], end: [f64; 2]) -> Bounds {
        if !(start[0] < end[0] && start[1] < end[1]) {
            return Bounds::EMPTY;
        }
        let edge =
            |world: [f64; 2], i: usize| round_to_int(world[i] * self.scale[i]) - self.origin[i];
        Bounds { start: [edge(start, 0), edge(start, 1)], end: [edge(end, 0), edge(end, 1)] }
    }

    /// The world position under the centre of a target pixel.
    pub fn world_at(&self, pixel: [i64; 2]) -> [f64; 2] {
        [0, 1].map(|i| ((pixel[i] + self.origin[i]) as f64 + 0.5) / self.scale[i])
    }
}
