//! One layer of a Tiled map, and drawing the part of it that is in sight.

use std::collections::HashMap;

use super::cells::{self, CellRect, Patch};
use super::{MapObject, Properties};
use crate::content::{Animation, Color, Sprite, TileMap};
use crate::draw::{Blend, DrawList, WorldPoint};
use crate::layout::Size;

/// A tile as it is drawn on each of its frames, and where.
pub(crate) type Stamp = Animation<(Sprite, WorldPoint)>;

/// A layer of a [`TiledMap`](super::TiledMap). What its groups do to it is already in its fields,
/// and a game may change them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapLayer {
    /// As in Tiled.
    pub name: String,
    /// As in Tiled.
    pub class: String,
    /// The index of the group that it is in.
    pub group: Option<usize>,
    /// Whether [`TiledMap::draw`](super::TiledMap::draw) draws it.
    pub visible: bool,
    /// In pixels.
    pub offset: WorldPoint,
    /// How fast it scrolls on each axis, where the camera's speed is 1.
    pub parallax: WorldPoint,
    /// Its tint, with its opacity in the alpha.
    pub tint: Color,
    /// How it covers the layers under it.
    pub blend: Blend,
    /// The layer's own.
    pub properties: Properties,
    /// In the file's order. Only tile objects are drawn.
    pub objects: Vec<MapObject>,
    pub(crate) patches: Vec<Patch>,
    pub(crate) picture: Picture,
}

#[derive(Clone, Debug)]
pub(crate) enum Picture {
    /// Tiles that fill their cells: a map for each tileset and patch, and its corner.
    Maps(Vec<(TileMap, WorldPoint)>),
    /// Tiles that may overlap, so that the order counts.
    Cells {
        stamps: HashMap<u32, Stamp>,
        /// How many cells a tile may reach beyond its own.
        reach: f64,
        /// Whether columns and rows are drawn from the far end.
        backward: [bool; 2],
    },
    Objects(Vec<(Stamp, f32)>),
    Image(Sprite, [bool; 2]),
}

impl MapLayer {
    pub(crate) fn draw(&self, draw: &mut DrawList, grid: Size, seconds: f64) {
        let seen = draw.visible();
        let mut stamp = |stamp: &Stamp, at: WorldPoint, tint: Color| {
            let (sprite, offset) = stamp.at(seconds);
            draw.sprite(sprite.tint(tint), self.offset + at + offset);
        };
        match &self.picture {
            Picture::Cells { stamps, reach, backward } => {
                let (corner, grid) = ((seen.corner() - self.offset).to_array(), grid.sides());
                let cell =
                    |i: usize, pixel: f64, spare: f64| (pixel / grid[i] as f64 + spare) as i64;
                let start = [0, 1].map(|i| cell(i, corner[i], -reach - 2.0));
                let end = [0, 1].map(|i| cell(i, corner[i] + seen.sides()[i], reach + 2.0));
                let seen = CellRect::between(start, end);
                let spans = self.patches.iter().map(|patch| patch.rect.intersect(seen));
                let Some(seen) = spans.filter(|it| !it.is_empty()).reduce(CellRect::span) else {
                    return;
                };
                for y in run(seen.y, seen.bottom(), backward[1]) {
                    for x in run(seen.x, seen.right(), backward[0]) {
                        let cell = Some(cells::at(&self.patches, [x, y])).filter(|cell| *cell != 0);
                        if let Some(tile) = cell.and_then(|cell| stamps.get(&cell)) {
                            let at = [i64::from(x) * grid[0], i64::from(y) * grid[1]];
                            stamp(tile, at.map(|at| at as f64).into(), self.tint);
                        }
                    }
                }
            }
            Picture::Objects(objects) => {
                for (tile, opacity) in objects {
                    let alpha = (f32::from(self.tint.a) * opacity).round() as u8;
                    stamp(tile, WorldPoint::default(), self.tint.with_alpha(alpha));
                }
            }
            Picture::Maps(maps) => {
                for (map, corner) in maps {
                    draw.tiles(map.tint(self.tint).at_time(seconds), self.offset + *corner);
                }
            }
            Picture::Image(image, repeat) => {
                let (offset, size) = (self.offset.snapped().to_array(), image.shown.map(f64::from));
                let [(x, width), (y, height)] = [0, 1].map(|i| {
                    let copies =
                        ((seen.corner().to_array()[i] - offset[i]) / size[i]).floor() - 1.0;
                    match repeat[i] {
                        true => {
                            (offset[i] + copies * size[i], seen.sides()[i] + 2.0 * size[i] + 2.0)
                        }
                        false => (offset[i], size[i]),
                    }
                });
                draw.repeat(image.tint(self.tint), (x, y, width, height));
            }
        }
    }
}

fn run(start: i32, end: i32, backward: bool) -> impl Iterator<Item = i32> {
    (start..end).map(move |at| if backward { end - 1 - (at - start) } else { at })
}
