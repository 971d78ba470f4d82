//! What a lit scope has been given, and what is kept of it until the store is at hand.

use std::ops::Range;

use super::assets::Caller;
use crate::content::TileMap;

/// A world pixel, or the corner of one.
pub(super) type WorldPixel = [i64; 2];

#[derive(Clone)]
pub(super) enum Caster {
    /// Its points, clockwise on the screen, and the corners of the box around them.
    Polygon(Range<usize>, [WorldPixel; 2]),
    Tiles(TileMap, WorldPixel),
}

/// A light whose quad is waiting for the edges that shade it.
#[derive(Clone)]
pub(super) struct ShadedLight {
    pub caller: Caller,
    /// The first extra of its quad.
    pub extra: usize,
    pub position: WorldPixel,
    /// The corners of the part of the world that its quad shows.
    pub shown: [WorldPixel; 2],
    pub casters: Range<usize>,
}

#[derive(Clone, Default)]
pub(crate) struct Shadows {
    pub(super) points: Vec<WorldPixel>,
    pub(super) casters: Vec<Caster>,
    pub(super) lights: Vec<ShadedLight>,
}

impl Shadows {
    pub(super) fn clear(&mut self) {
        self.points.clear();
        self.casters.clear();
        self.lights.clear();
    }

    pub(super) fn append(&mut self, other: &Self, first_extra: usize) {
        let moved = |range: &Range<usize>, by: usize| range.start + by..range.end + by;
        let (first_point, first_caster) = (self.points.len(), self.casters.len());
        self.points.extend_from_slice(&other.points);
        self.casters.extend(other.casters.iter().map(|caster| match caster {
            Caster::Polygon(points, bounds) => Caster::Polygon(moved(points, first_point), *bounds),
            tiles => tiles.clone(),
        }));
        self.lights.extend(other.lights.iter().map(|light| ShadedLight {
            extra: light.extra + first_extra,
            casters: moved(&light.casters, first_caster),
            ..*light
        }));
    }
}
