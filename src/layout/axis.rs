//! One axis of a layout: how long the canvas is, and where its pixels fall on the screen.

use super::multiplier::Ratio;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Axis {
    /// The scale that pixels are drawn at, which takes up the rounding of `length`.
    pub ratio: Ratio,
    /// Canvas pixels, counting one that the screen's far edge cuts.
    pub canvas: i64,
    /// Canvas pixels, not counting that one.
    pub whole: i64,
    /// The viewport, in screen pixels.
    pub offset: i64,
    pub length: i64,
}

impl Axis {
    pub(super) fn fit(room: i64, scale: Ratio, min: i64, max: i64) -> Self {
        let fitting = room * scale.canvas / scale.screen;
        let whole = fitting.clamp(min, max);
        if whole == max || whole > fitting {
            let length = ((2 * whole * scale.screen + scale.canvas) / (2 * scale.canvas)).max(1);
            let offset = (room - length).div_euclid(2);
            Self { ratio: Ratio::new(length, whole), canvas: whole, whole, offset, length }
        } else {
            let canvas = div_ceil(room * scale.canvas, scale.screen);
            Self { ratio: scale, canvas, whole, offset: 0, length: room }
        }
    }

    /// The same viewport, showing this many canvas pixels.
    pub(super) fn divided_into(self, pixels: i64) -> Self {
        Self { ratio: Ratio::new(self.length, pixels), canvas: pixels, whole: pixels, ..self }
    }

    /// Slides a cropped viewport so that canvas pixel `focus` is as central as it can be.
    pub(super) fn pan(&mut self, room: i64, focus: i64) {
        if self.length > room {
            let centred = room / 2 - focus * self.ratio.screen / self.ratio.canvas;
            self.offset = centred.clamp(room - self.length, 0);
        }
    }

    /// The canvas pixel under the centre of a screen pixel.
    pub fn canvas_pixel(&self, screen: i64) -> i64 {
        let twice = 2 * (screen - self.offset) + 1;
        (twice * self.ratio.canvas).div_euclid(2 * self.ratio.screen)
    }

    /// The first screen pixel whose centre is on or past a canvas pixel's near edge.
    pub fn screen_pixel(&self, canvas: i64) -> i64 {
        let Ratio { screen: over, canvas: under } = self.ratio;
        self.offset + div_ceil(2 * canvas * over - under, 2 * under)
    }

    /// The canvas pixels that lie wholly between two screen edges, as start and end.
    pub(super) fn wholly_within(&self, from: i64, to: i64) -> [i64; 2] {
        let start = div_ceil((from - self.offset) * self.ratio.canvas, self.ratio.screen);
        let end = ((to - self.offset) * self.ratio.canvas).div_euclid(self.ratio.screen);
        [start, end].map(|edge| edge.clamp(0, self.whole))
    }

    /// Whether a screen pixel covers more than one canvas pixel's length.
    pub fn shrinks(&self) -> bool {
        self.ratio.is_below(Ratio::ONE)
    }
}

fn div_ceil(value: i64, divisor: i64) -> i64 {
    -(-value).div_euclid(divisor)
}
