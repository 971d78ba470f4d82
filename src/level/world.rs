//! Levels that lie side by side.

use super::map::{Level, Side};
use crate::Error;
use crate::draw::{Camera, DrawList, WorldPoint, WorldRect};

/// The levels of one of Tiled's or LDtk's worlds, each at its [position](Level::position).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MapWorld {
    /// LDtk's identifier, or the name of Tiled's file without its extension.
    pub name: String,
    /// In the file's order.
    pub levels: Vec<Level>,
    /// The names of all worlds in the same file.
    pub worlds: Vec<String>,
}

impl MapWorld {
    /// A level by its name or its `iid`.
    pub fn level(&self, name: &str) -> Result<&Level, Error> {
        Ok(&self.levels[self.index_of(name)?])
    }

    /// A level by its name or its `iid`, to change.
    pub fn level_mut(&mut self, name: &str) -> Result<&mut Level, Error> {
        self.index_of(name).map(|index| &mut self.levels[index])
    }

    fn index_of(&self, name: &str) -> Result<usize, Error> {
        let found =
            self.levels.iter().position(|it| it.name == name || it.iid == name && !name.is_empty());
        found.ok_or_else(|| {
            Error::no_such_name("level", name, self.levels.iter().map(|it| &it.name))
        })
    }

    /// The first level that holds a point of the world.
    pub fn level_at(&self, point: impl Into<WorldPoint>) -> Option<&Level> {
        let point = point.into();
        self.levels.iter().find(|level| level.rect.contains(point - level.position))
    }

    /// The box around all levels.
    pub fn rect(&self) -> WorldRect {
        let edges = self.levels.iter().map(|level| edges(level.rect, level.position));
        let outer =
            edges.reduce(|a, b| [0, 1].map(|i| [a[i][0].min(b[i][0]), a[i][1].max(b[i][1])]));
        let [[left, right], [top, bottom]] = outer.unwrap_or_default();
        (left, top, right - left, bottom - top).into()
    }

    /// Draws each level that is in sight, in order.
    #[track_caller]
    pub fn draw(&self, draw: &mut DrawList, camera: Camera, seconds: f64) {
        let seen = edges(draw.camera(camera, |draw| draw.visible()), WorldPoint::default());
        for level in
            self.levels.iter().filter(|it| side(seen, edges(it.bounds, it.position)).is_some())
        {
            let mut camera = camera;
            camera.position -= level.position;
            level.draw(draw, camera, seconds);
        }
    }
}

/// The start and the end on each axis.
type Edges = [[f64; 2]; 2];

fn edges(rect: WorldRect, position: WorldPoint) -> Edges {
    let corner = (rect.corner() + position).to_array();
    [0, 1].map(|i| [corner[i], corner[i] + rect.sides()[i]])
}

/// Where `other` lies from `own`, if the two touch.
fn side(own: Edges, other: Edges) -> Option<Side> {
    use Side::*;
    let [across, down] = [0, 1].map(|i| match (own[i], other[i]) {
        ([start, end], [other_start, other_end]) if other_end < start || other_start > end => None,
        ([start, end], [other_start, other_end]) => {
            Some(usize::from(other_end > start) + usize::from(other_start == end))
        }
    });
    Some(
        [[NorthWest, North, NorthEast], [West, Overlapping, East], [SouthWest, South, SouthEast]]
            [down?][across?],
    )
}

impl Level {
    pub(crate) fn side_of(&self, other: &Self) -> Option<Side> {
        side(edges(self.rect, self.position), edges(other.rect, other.position))
    }
}
