//! The eight flips and quarter turns.

/// One of the eight ways to lay a picture on the grid. As in Tiled, the diagonal flip comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Orientation(pub(crate) u8);

const FLIP_X: u8 = 1;
const FLIP_Y: u8 = 2;
const DIAGONAL: u8 = 4;

impl Orientation {
    /// As drawn by the artist.
    pub const UPRIGHT: Self = Self(0);

    /// Swaps x and y if `diagonal`, then mirrors left to right and top to bottom as asked.
    pub const fn new(diagonal: bool, flip_x: bool, flip_y: bool) -> Self {
        Self((diagonal as u8 * DIAGONAL) | (flip_x as u8 * FLIP_X) | (flip_y as u8 * FLIP_Y))
    }

    /// This many quarter turns clockwise. Negative counts turn the other way.
    pub const fn turns(quarters: i32) -> Self {
        Self([0, DIAGONAL | FLIP_X, FLIP_X | FLIP_Y, DIAGONAL | FLIP_Y][(quarters & 3) as usize])
    }

    /// This, followed by `next`.
    #[inline]
    pub fn then(self, next: Self) -> Self {
        let [flip_x, flip_y] = next.swap(self.flips());
        Self(Self::new(self.0 & DIAGONAL != 0, flip_x, flip_y).0 ^ next.0)
    }

    #[inline]
    fn flips(self) -> [bool; 2] {
        [self.0 & FLIP_X != 0, self.0 & FLIP_Y != 0]
    }

    /// Exchanges the axes if the picture lies on its side.
    #[inline]
    pub(crate) fn swap<T>(self, [x, y]: [T; 2]) -> [T; 2] {
        if self.0 & DIAGONAL != 0 { [y, x] } else { [x, y] }
    }

    /// Counts from the far edge on each flipped axis. `last` is the far edge's coordinate.
    #[inline]
    pub(crate) fn mirror(self, point: [i32; 2], last: [i32; 2]) -> [i32; 2] {
        let [flip_x, flip_y] = self.flips();
        [
            if flip_x { last[0] - point[0] } else { point[0] },
            if flip_y { last[1] - point[1] } else { point[1] },
        ]
    }

    /// How far a pixel across and a pixel down move in a source whose rows are `stride` apart.
    #[inline]
    pub(crate) fn steps(self, stride: i32) -> [i32; 2] {
        self.mirror(self.swap([1, stride]), [0; 2])
    }

    /// The source pixel shown at `point` of a picture that is `size` as shown.
    #[inline]
    pub(crate) fn source_of(self, point: [i32; 2], size: [i32; 2]) -> [i32; 2] {
        self.swap(self.mirror(point, [size[0] - 1, size[1] - 1]))
    }
}
