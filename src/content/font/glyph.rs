//! One character's picture, and the ways to name and measure it.

use crate::content::Sprite;

/// How one character is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glyph {
    /// Its picture, best drawn in white so that text can be any colour. A space has none.
    pub sprite: Option<Sprite>,
    /// Where the picture goes, from the pen at the top of the line.
    pub offset: [i16; 2],
    /// How far the pen then moves.
    pub advance: i16,
}

/// One glyph of one font.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GlyphId {
    Stored(u32),
    Outline(u32),
}

/// The box around a glyph's picture, from the pen on the baseline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct InkBox {
    pub start: [f32; 2],
    pub end: [f32; 2],
}

impl InkBox {
    pub fn of_sprite(sprite: &Sprite, start: [f32; 2]) -> Self {
        let side = |i: usize| (f64::from(sprite.shown[i]) * sprite.scale[i]) as f32;
        Self { start, end: [0, 1].map(|i| start[i] + side(i)) }
    }

    pub fn height(self) -> f32 {
        self.end[1] - self.start[1]
    }

    pub fn moved(self, by: [f32; 2]) -> Self {
        let [start, end] = [self.start, self.end].map(|[x, y]| [x + by[0], y + by[1]]);
        Self { start, end }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            start: [0, 1].map(|i| self.start[i].min(other.start[i])),
            end: [0, 1].map(|i| self.end[i].max(other.end[i])),
        }
    }
}
