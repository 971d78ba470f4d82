//! A whole level, and drawing its layers through a camera.

use std::collections::HashMap;

use super::{MapLayer, MapObject, MapTile, Properties, cells};
use crate::Error;
use crate::content::Color;
use crate::draw::{Camera, DrawList, WorldPoint, WorldRect};
use crate::layout::Size;

/// An orthogonal map from Tiled. Its pixel 0,0 is the world's.
///
/// ```no_run
/// # use pixelstage::*;
/// # fn load(store: &mut Store, draw: &mut DrawList, seconds: f64) -> Result<(), Error> {
/// let level = TiledMap::load(store, "level.tmx")?;
/// let start = level.objects().find(|object| object.name == "start");
/// let camera = Camera::at(start.map_or(WorldPoint::default(), |start| start.position));
/// level.draw(draw, camera, seconds);
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TiledMap {
    /// From the bottom up. A group comes just before its members.
    pub layers: Vec<MapLayer>,
    /// The size of one cell.
    pub grid: Size,
    /// The cells, with room for the layers' offsets: what `tmxrasterizer` draws.
    pub bounds: WorldRect,
    /// The colour that Tiled shows behind it. It is not drawn.
    pub background: Option<Color>,
    /// With this point in the middle of the stage, parallax moves no layer.
    pub parallax_origin: WorldPoint,
    /// The map's own.
    pub properties: Properties,
    /// Each tile that a cell shows, by its number in the map.
    pub(crate) tiles: HashMap<u32, MapTile>,
}

impl TiledMap {
    /// The first layer of this name.
    pub fn layer(&self, name: &str) -> Result<&MapLayer, Error> {
        let known = || self.layers.iter().map(|layer| layer.name.clone()).collect();
        let found = self.layers.iter().find(|layer| layer.name == name);
        found.ok_or_else(|| Error::NoSuchName { what: "layer", name: name.into(), known: known() })
    }

    /// The objects of every layer.
    pub fn objects(&self) -> impl Iterator<Item = &MapObject> {
        self.layers.iter().flat_map(|layer| &layer.objects)
    }

    /// The tile in a cell of `layer`.
    pub fn tile(&self, layer: &MapLayer, column: i32, row: i32) -> Option<&MapTile> {
        self.tiles.get(&cells::number(cells::at(&layer.patches, [column, row])))
    }

    /// Draws the visible layers through `camera`, as they are `seconds` after the start.
    #[track_caller]
    pub fn draw(&self, draw: &mut DrawList, camera: Camera, seconds: f64) {
        for layer in self.layers.iter().filter(|layer| layer.visible) {
            self.draw_layer(draw, layer, camera, seconds);
        }
    }

    /// Draws one layer, visible or not, so that a game can put its own sprites between layers.
    #[track_caller]
    pub fn draw_layer(
        &self,
        draw: &mut DrawList,
        layer: &MapLayer,
        mut camera: Camera,
        seconds: f64,
    ) {
        let half_stage = camera.half_stage(&draw.layout());
        let away = camera.position + half_stage - self.parallax_origin;
        let lag = (away.x * (1.0 - layer.parallax.x), away.y * (1.0 - layer.parallax.y));
        camera.position -= lag;
        let draw_in_sight = |draw: &mut DrawList| layer.draw(draw, self.grid, seconds);
        draw.for_caller(|draw| draw.camera(camera, |draw| draw.blend(layer.blend, draw_in_sight)));
    }
}
