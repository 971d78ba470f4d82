//! Clips, whose edges lie between canvas pixels when they are given under a smooth camera.

use super::transform::Bounds;
use crate::layout::{Layout, ScreenRect, Size};

/// More than any shift, which is less than the multiplier.
const STEPS: i32 = 1 << 15;

/// Each edge is a pixel's edge, moved left or up by a shift in screen pixels. It is stored as
/// `pixel × STEPS − shift`, so that edges compare as they lie on the screen at any multiplier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FineRect {
    start: [i32; 2],
    end: [i32; 2],
}

impl FineRect {
    pub fn of_size(size: Size) -> Self {
        Self { start: [0; 2], end: size.sides().map(|side| side as i32 * STEPS) }
    }

    /// The part of this that lies in `bounds`, which is moved by `shift`.
    pub(super) fn cut_to(self, bounds: Bounds, shift: [u16; 2]) -> Self {
        let edge = |pixels: [i64; 2], i: usize| {
            let pixel = pixels[i].clamp(-1, i64::from(Size::MAX_SIDE) + 1) as i32;
            (pixel * STEPS - i32::from(shift[i])).min(self.end[i]).max(self.start[i])
        };
        Self {
            start: [0, 1].map(|i| edge(bounds.start, i)),
            end: [0, 1].map(|i| edge(bounds.end, i)),
        }
    }

    /// The same for edges anywhere on the canvas, which go to the nearest screen pixel.
    pub(super) fn cut_between(self, start: [f64; 2], end: [f64; 2], layout: &Layout) -> Self {
        let edge = |position: [f64; 2], i: usize| {
            let position = position[i].clamp(-1.0, f64::from(Size::MAX_SIDE) + 1.0);
            let scale = layout.axes[i].ratio.to_f64();
            let shift = ((position.ceil() - position) * scale).round();
            let edge = if shift < scale {
                position.ceil() as i32 * STEPS - shift as i32
            } else {
                position.floor() as i32 * STEPS
            };
            edge.min(self.end[i]).max(self.start[i])
        };
        Self { start: [0, 1].map(|i| edge(start, i)), end: [0, 1].map(|i| edge(end, i)) }
    }

    /// The pixels that show in it, wholly or partly, on the grid that is moved by `shift`.
    pub(super) fn pixels(self, shift: [u16; 2]) -> Bounds {
        if (0..2).any(|i| self.end[i] <= self.start[i]) {
            return Bounds::EMPTY;
        }
        let pixel = |edge: i32, i: usize| i64::from((edge + i32::from(shift[i])) / STEPS);
        Bounds {
            start: [0, 1].map(|i| pixel(self.start[i], i)),
            end: [0, 1].map(|i| pixel(self.end[i] + STEPS - 1, i)),
        }
    }

    /// For a clip on a target that has no shifts.
    pub fn whole_pixels(self) -> ScreenRect {
        self.pixels([0; 2]).to_rect()
    }

    /// The pixel and the shift of its near and its far edge on one axis. An edge on the border of
    /// the `canvas` cuts nothing off, and is `None`.
    pub fn edges(self, axis: usize, canvas: Size) -> [Option<(i64, u16)>; 2] {
        let whole = Self::of_size(canvas);
        [(self.start, whole.start), (self.end, whole.end)].map(|(edge, border)| {
            let pixel = (edge[axis] + STEPS - 1) / STEPS;
            (edge[axis] != border[axis])
                .then(|| (pixel.into(), (pixel * STEPS - edge[axis]) as u16))
        })
    }

    /// Whether it cuts no pixel of the grid that is moved by `shift`.
    pub(super) fn lies_on(self, shift: [u16; 2], canvas: Size) -> bool {
        (0..2).all(|i| self.edges(i, canvas).into_iter().flatten().all(|edge| edge.1 == shift[i]))
    }
}
