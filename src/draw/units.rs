//! A game's own units, such as metres.

use super::{WorldPoint, WorldRect};
use crate::layout::Size;

/// Converts between world pixels and a game's own units.
///
/// ```
/// use pixelstage::{Camera, Layout, Policy, Units};
///
/// const METRES: Units = Units::new(16.0);
/// let policy = Policy::letterbox(METRES.size(20.0, 11.25)).with_max(METRES.size(25.0, 12.5));
/// let layout = Layout::new(policy, (3440, 1440))?;
/// let seen = METRES.measure_rect(Camera::default().visible(&layout));
/// assert_eq!((seen.width, seen.height), (25.0, 11.25));
/// # Ok::<(), pixelstage::LayoutError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Units {
    pixels_per_unit: f64,
}

impl Units {
    /// Units of `pixels_per_unit` world pixels each.
    pub const fn new(pixels_per_unit: f64) -> Self {
        Self { pixels_per_unit }
    }

    /// A size in units as the nearest whole pixels, for a policy's design size and bounds.
    pub fn size(self, width: f64, height: f64) -> Size {
        let pixels = self.point(width, height).snapped();
        Size::new(pixels.x as u32, pixels.y as u32)
    }

    /// A position in units as world pixels.
    pub fn point(self, x: f64, y: f64) -> WorldPoint {
        WorldPoint::new(x, y) * self.pixels_per_unit
    }

    /// A rectangle in units as world pixels.
    pub fn rect(self, x: f64, y: f64, width: f64, height: f64) -> WorldRect {
        let (corner, size) = (self.point(x, y), self.point(width, height));
        (corner.x, corner.y, size.x, size.y).into()
    }

    /// A position in world pixels as units.
    pub fn measure(self, point: impl Into<WorldPoint>) -> [f64; 2] {
        point.into().to_array().map(|pixels| pixels / self.pixels_per_unit)
    }

    /// A rectangle in world pixels as units.
    pub fn measure_rect(self, rect: impl Into<WorldRect>) -> WorldRect {
        let rect = rect.into();
        let ([x, y], [width, height]) = (self.measure(rect.corner()), self.measure(rect.sides()));
        WorldRect { x, y, width, height }
    }
}
