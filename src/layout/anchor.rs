//! The nine places of a box within a larger one.

/// Where a box sits in a larger one: the stage in the canvas, or a HUD element in an area.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Anchor {
    TopLeft,
    Top,
    TopRight,
    Left,
    #[default]
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

impl Anchor {
    /// The share of the `spare` room on each axis that goes before the box, rounded down.
    pub(crate) fn offset(self, spare: [i64; 2]) -> [i64; 2] {
        let halves = [self as i64 % 3, self as i64 / 3];
        [0, 1].map(|axis| (spare[axis] * halves[axis]).div_euclid(2))
    }
}
