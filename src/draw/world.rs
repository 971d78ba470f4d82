//! World positions, and the one rule that snaps them to pixels.

use std::ops::{Add, AddAssign, Mul, Sub, SubAssign};

use crate::layout::{StagePoint, StageRect};

/// Adding this leaves an `f64` no fraction bits, and its integer in the low bits. That rounds
/// without the library call that `floor` is on baseline x86-64.
const ROUNDER: f64 = (3u64 << 51) as f64;

/// Positions are exact up to here. Cameras and the edges of shapes stop here.
pub(crate) const WORLD_LIMIT: f64 = (1u64 << 50) as f64;

/// The snapping rule: `floor(x + 0.5)`.
#[inline(always)]
pub(crate) fn round_half_up(x: f64) -> f64 {
    let shifted = x + 0.5;
    let nearest = nearest_multiple(shifted, 1.0);
    nearest - if nearest > shifted { 1.0 } else { 0.0 }
}

/// The nearest multiple of `step`, which is a power of two. A tie goes to the even one.
#[inline(always)]
pub(crate) fn nearest_multiple(x: f64, step: f64) -> f64 {
    (x + ROUNDER * step) - ROUNDER * step
}

/// The nearest integer to a number below 2^51, without the range checks of a cast.
#[inline(always)]
pub(crate) fn exact_int(whole: f64) -> i64 {
    (whole + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i64
}

/// [`round_half_up`] as an integer, for a number below 2^51.
#[inline(always)]
pub(crate) fn round_small(x: f64) -> i64 {
    let shifted = x + 0.5;
    exact_int(shifted) - i64::from(nearest_multiple(shifted, 1.0) > shifted)
}

/// [`round_half_up`], stopping at the world's limit. NaN is at the far limit.
#[inline(always)]
pub(crate) fn round_within_world(x: f64) -> f64 {
    round_half_up(greater(lesser(x, WORLD_LIMIT), -WORLD_LIMIT))
}

/// [`round_within_world`] as an integer.
#[inline]
pub(crate) fn round_to_int(x: f64) -> i64 {
    exact_int(round_within_world(x))
}

/// `b` if either is NaN. That is one instruction on x86-64, and `f64::min` is five.
#[inline(always)]
pub(crate) fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// The twin of [`lesser`].
#[inline(always)]
pub(crate) fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// A position in world pixels. `(x, y)` of any number type up to `i32`, `u32` or `f64` converts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WorldPoint {
    /// Pixels to the right.
    pub x: f64,
    /// Pixels down.
    pub y: f64,
}

impl WorldPoint {
    /// The position `x`, `y`.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The position a share `t` of the way to `other`.
    pub fn lerp(self, other: Self, t: f64) -> Self {
        self + (other - self) * t
    }

    /// The distance from 0,0. It has the same bits on every platform.
    pub fn length(self) -> f64 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// The pixel that this position is drawn at: `floor(x + 0.5)` on each axis.
    pub fn snapped(self) -> Self {
        self.to_array().map(round_half_up).into()
    }

    #[inline]
    pub(crate) fn to_array(self) -> [f64; 2] {
        [self.x, self.y]
    }
}

impl<X: Into<f64>, Y: Into<f64>> From<(X, Y)> for WorldPoint {
    #[inline]
    fn from((x, y): (X, Y)) -> Self {
        Self::new(x.into(), y.into())
    }
}

impl<T: Into<f64>> From<[T; 2]> for WorldPoint {
    #[inline]
    fn from([x, y]: [T; 2]) -> Self {
        (x, y).into()
    }
}

impl From<StagePoint> for WorldPoint {
    fn from(point: StagePoint) -> Self {
        (point.x, point.y).into()
    }
}

#[cfg(feature = "mint")]
impl<T: Into<f64>> From<mint::Point2<T>> for WorldPoint {
    fn from(point: mint::Point2<T>) -> Self {
        (point.x, point.y).into()
    }
}

#[cfg(feature = "mint")]
impl<T: Into<f64>> From<mint::Vector2<T>> for WorldPoint {
    fn from(vector: mint::Vector2<T>) -> Self {
        (vector.x, vector.y).into()
    }
}

impl<P: Into<WorldPoint>> Add<P> for WorldPoint {
    type Output = Self;
    fn add(self, other: P) -> Self {
        let other = other.into();
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl<P: Into<WorldPoint>> Sub<P> for WorldPoint {
    type Output = Self;
    fn sub(self, other: P) -> Self {
        let other = other.into();
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl<P: Into<WorldPoint>> AddAssign<P> for WorldPoint {
    fn add_assign(&mut self, other: P) {
        *self = *self + other;
    }
}

impl<P: Into<WorldPoint>> SubAssign<P> for WorldPoint {
    fn sub_assign(&mut self, other: P) {
        *self = *self - other;
    }
}

impl Mul<f64> for WorldPoint {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// A rectangle in world pixels. `(x, y, width, height)` converts. Corner and size are snapped
/// separately, so a moving rectangle keeps its size. One with no positive size is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct WorldRect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl WorldRect {
    /// The top left corner.
    pub fn corner(self) -> WorldPoint {
        WorldPoint::new(self.x, self.y)
    }

    /// The middle.
    pub fn center(self) -> WorldPoint {
        self.corner() + WorldPoint::from(self.sides()) * 0.5
    }

    /// Whether `point` is inside.
    pub fn contains(self, point: impl Into<WorldPoint>) -> bool {
        let offset = point.into() - self.corner();
        (0.0..self.width).contains(&offset.x) && (0.0..self.height).contains(&offset.y)
    }

    #[inline]
    pub(crate) fn sides(self) -> [f64; 2] {
        [self.width, self.height]
    }
}

impl<X, Y, W, H> From<(X, Y, W, H)> for WorldRect
where
    X: Into<f64>,
    Y: Into<f64>,
    W: Into<f64>,
    H: Into<f64>,
{
    #[inline]
    fn from((x, y, width, height): (X, Y, W, H)) -> Self {
        Self { x: x.into(), y: y.into(), width: width.into(), height: height.into() }
    }
}

impl From<StageRect> for WorldRect {
    fn from(rect: StageRect) -> Self {
        rect.to_tuple().into()
    }
}
