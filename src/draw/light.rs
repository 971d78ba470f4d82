//! Light on the pixel grid, for [`DrawList::lit`](crate::DrawList::lit).

use super::WorldPoint;
use crate::content::Color;

/// How a [`lit`](crate::DrawList::lit) scope is lit. A colour converts, as the ambient light.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Lighting {
    pub(crate) ambient: Color,
    /// 0 is smooth.
    pub(crate) bands: u8,
    pub(crate) dither: u8,
}

impl Lighting {
    /// Things are multiplied by `ambient` where no light reaches, and light falls off smoothly.
    pub fn new(ambient: Color) -> Self {
        Self { ambient: ambient.with_alpha(255), bands: 0, dither: 0 }
    }

    /// Each light falls off in this many flat bands. `dither`, from 0 to 1, is how much of each
    /// band is blended into the next by a 4x4 ordered pattern that is fixed to the world.
    pub fn bands(self, bands: u8, dither: f32) -> Self {
        Self { bands, dither: (dither * 255.0).round() as u8, ..self }
    }
}

impl From<Color> for Lighting {
    fn from(ambient: Color) -> Self {
        Self::new(ambient)
    }
}

/// One light, for [`DrawList::light`](crate::DrawList::light).
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Light {
    pub(crate) position: WorldPoint,
    pub(crate) radius: f64,
    pub(crate) color: Color,
    /// The direction, and the cosine of half the spread.
    pub(crate) cone: Option<(WorldPoint, f64)>,
    pub(crate) casts_shadows: bool,
}

impl Light {
    /// The longest reach of a light, in world pixels.
    pub const MAX_RADIUS: u32 = 2048;

    /// Shines all round from the pixel at `position`, and fades to nothing at `radius`. The
    /// colour's alpha dims it.
    pub fn point(position: impl Into<WorldPoint>, radius: impl Into<f64>, color: Color) -> Self {
        Self {
            position: position.into(),
            radius: radius.into(),
            color,
            cone: None,
            casts_shadows: true,
        }
    }

    /// Shines only toward `direction`, such as `(1, 0)`, in a cone `spread` radians wide.
    pub fn cone(self, direction: impl Into<WorldPoint>, spread: impl Into<f64>) -> Self {
        let half = (spread.into() / 2.0).clamp(0.0, std::f64::consts::PI);
        Self { cone: Some((direction.into(), half.cos())), ..self }
    }

    /// Shines through everything, which is cheaper.
    pub fn without_shadows(self) -> Self {
        Self { casts_shadows: false, ..self }
    }
}
