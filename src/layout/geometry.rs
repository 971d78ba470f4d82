//! Sizes, and whole-pixel points and rectangles that carry their coordinate space.

use std::fmt;

use super::Anchor;

/// Markers that keep coordinate spaces apart at compile time.
///
/// ```compile_fail
/// use pixelstage::{CanvasPoint, ScreenPoint};
/// let point: CanvasPoint = ScreenPoint::new(1, 2);
/// ```
pub mod space {
    /// Physical pixels from the screen's top left corner.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct OnScreen;

    /// Canvas pixels from the canvas's top left corner.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct OnCanvas;

    /// Canvas pixels from the stage's top left corner: the world under the default camera.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct OnStage;
}

/// A pixel of the screen.
pub type ScreenPoint = Point<space::OnScreen>;
/// A rectangle of the screen.
pub type ScreenRect = Rect<space::OnScreen>;
/// A pixel of the canvas.
pub type CanvasPoint = Point<space::OnCanvas>;
/// A rectangle of the canvas.
pub type CanvasRect = Rect<space::OnCanvas>;
/// A canvas pixel counted from the stage's corner. Drawing calls accept it.
pub type StagePoint = Point<space::OnStage>;
/// A rectangle counted from the stage's corner. Drawing calls accept it.
pub type StageRect = Rect<space::OnStage>;

/// A rectangle of a texture.
pub(crate) type Region = Rect<()>;

/// A width and a height in pixels. `(320, 180)` converts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size {
    /// Pixels across.
    pub width: u32,
    /// Pixels down.
    pub height: u32,
}

impl Size {
    /// The longest side of a screen or canvas. A GPU may allow less.
    pub const MAX_SIDE: u32 = 32_768;

    /// A size of `width` by `height`.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// Whether either side is zero.
    pub const fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }

    /// The number of pixels.
    pub const fn area(self) -> u64 {
        self.width as u64 * self.height as u64
    }

    /// Whether this is no larger than `other` on both axes.
    pub const fn fits_in(self, other: Size) -> bool {
        self.width <= other.width && self.height <= other.height
    }

    pub(crate) fn longest_side(self) -> u32 {
        self.width.max(self.height)
    }

    pub(crate) fn sides(self) -> [i64; 2] {
        [self.width.into(), self.height.into()]
    }
}

impl From<(u32, u32)> for Size {
    fn from((width, height): (u32, u32)) -> Self {
        Self { width, height }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}x{}", self.width, self.height))
    }
}

/// A pixel in the coordinate space `S`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point<S> {
    /// Pixels to the right.
    pub x: i32,
    /// Pixels down.
    pub y: i32,
    space: S,
}

impl<S: Default> Point<S> {
    /// The pixel at `x`, `y`.
    pub fn new(x: i32, y: i32) -> Self {
        Self { x, y, space: S::default() }
    }

    pub(crate) fn saturating([x, y]: [i64; 2]) -> Self {
        Self::new(saturate(x), saturate(y))
    }

    pub(crate) fn coordinates(self) -> [i64; 2] {
        [self.x.into(), self.y.into()]
    }
}

/// A rectangle of whole pixels in the coordinate space `S`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect<S> {
    /// The first column.
    pub x: i32,
    /// The first row.
    pub y: i32,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
    space: S,
}

impl<S: Default + Copy> Rect<S> {
    /// The rectangle whose top left pixel is `x`, `y`.
    pub fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        Self { x, y, width, height, space: S::default() }
    }

    /// The top left pixel.
    pub fn corner(self) -> Point<S> {
        Point::new(self.x, self.y)
    }

    /// The width and height.
    pub fn size(self) -> Size {
        Size::new(self.width, self.height)
    }

    /// The first column past the rectangle.
    pub fn right(self) -> i32 {
        self.x.saturating_add_unsigned(self.width)
    }

    /// The first row past the rectangle.
    pub fn bottom(self) -> i32 {
        self.y.saturating_add_unsigned(self.height)
    }

    /// Whether it holds no pixel.
    pub fn is_empty(self) -> bool {
        self.size().is_empty()
    }

    /// Whether `point` is one of its pixels.
    pub fn contains(self, point: Point<S>) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    /// The pixels that are in both, which may be none.
    pub fn intersect(self, other: Self) -> Self {
        Self::between(
            [self.x.max(other.x), self.y.max(other.y)].map(i64::from),
            [self.right().min(other.right()), self.bottom().min(other.bottom())].map(i64::from),
        )
    }

    /// Places a box of `size` in this one, `margin` pixels in from the edges it is anchored to.
    pub fn place(self, anchor: Anchor, size: impl Into<Size>, margin: i32) -> Self {
        let (size, margin) = (size.into().sides(), i64::from(margin));
        let offset = anchor.offset([0, 1].map(|i| self.size().sides()[i] - size[i] - 2 * margin));
        let start = [0, 1].map(|i| self.start()[i] + margin + offset[i]);
        Self::between(start, [0, 1].map(|i| start[i] + size[i]))
    }

    /// `(x, y, width, height)`, without the coordinate space.
    pub fn to_tuple(self) -> (i32, i32, u32, u32) {
        (self.x, self.y, self.width, self.height)
    }

    pub(crate) fn of_size(size: Size) -> Self {
        Self::new(0, 0, size.width, size.height)
    }

    /// From the first pixel and the one past the last. Empty if they are the wrong way round.
    pub(crate) fn between(start: [i64; 2], end: [i64; 2]) -> Self {
        let [x, y] = start.map(saturate);
        let length = |from: i32, to: i64| saturate(to).max(from).abs_diff(from);
        Self::new(x, y, length(x, end[0]), length(y, end[1]))
    }

    /// The smallest rectangle that holds both.
    pub(crate) fn span(self, other: Self) -> Self {
        Self::between(
            [self.x.min(other.x), self.y.min(other.y)].map(i64::from),
            [self.right().max(other.right()), self.bottom().max(other.bottom())].map(i64::from),
        )
    }

    pub(crate) fn start(self) -> [i64; 2] {
        self.corner().coordinates()
    }

    pub(crate) fn end(self) -> [i64; 2] {
        [self.right().into(), self.bottom().into()]
    }
}

fn saturate(value: i64) -> i32 {
    value.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}
