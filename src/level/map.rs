//! A whole level, and drawing its layers through a camera.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::bake::Baked;
use super::data::{MapObject, MapTile};
use super::grid::{CellRect, Grid, Projection};
use super::layer::MapLayer;
use super::properties::Properties;
use super::tileset::Tileset;
use crate::Error;
use crate::content::{Color, Store, TileMap};
use crate::draw::{Camera, DrawList, WorldPoint, WorldRect};
use crate::layout::Size;

/// Layers of tiles and objects, from Tiled, from LDtk or made by the game. Its pixel 0,0 is the
/// world's. A clone can be changed without changing the original.
///
/// ```no_run
/// # use pixelstage::*;
/// # fn load(store: &mut Store, draw: &mut DrawList, seconds: f64) -> Result<(), Error> {
/// let mut level = Level::load(store, "level.tmx")?;
/// level.layer_mut("blocks")?.clear_cell(3, 7);
/// let start = level.objects().find(|object| object.name == "start");
/// let camera = Camera::at(start.map_or(WorldPoint::default(), |start| start.position));
/// level.draw(draw, camera.within(level.rect, &draw.layout()), seconds);
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Level {
    /// LDtk's identifier, or the name of Tiled's file without its extension.
    pub name: String,
    /// LDtk's name for it, which is unique in the project.
    pub iid: String,
    /// As in Tiled.
    pub class: String,
    /// From the bottom up. A group comes just before its members.
    pub layers: Vec<MapLayer>,
    /// Those that the file names, used or not.
    pub tilesets: Vec<Tileset>,
    /// The size of one cell. In LDtk a layer can have another.
    pub grid: Size,
    /// Its own rectangle, to keep a camera within. That of an infinite map is around its tiles.
    pub rect: WorldRect,
    /// The cells, with room for the layers' offsets: what `tmxrasterizer` draws.
    pub bounds: WorldRect,
    /// The colour that the editor shows behind it. Tiled's is not drawn, and LDtk's is in the
    /// layer `background`.
    pub background: Option<Color>,
    /// With this point in the middle of the stage, parallax moves no layer.
    pub parallax_origin: WorldPoint,
    /// The level's own.
    pub properties: Properties,
    /// Where its pixel 0,0 lies in its [`MapWorld`](crate::MapWorld).
    pub position: WorldPoint,
    /// LDtk's storey.
    pub depth: i32,
    /// The levels of its world that it touches.
    pub neighbours: Vec<Neighbour>,
    pub(crate) cell_grid: Grid,
    /// The highest id that `add_object` must not give.
    pub(crate) last_id: u32,
}

/// A [`Level`] that is read from one of Tiled's maps.
pub type TiledMap = Level;

/// A level that touches another.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Neighbour {
    /// Its name.
    pub name: String,
    /// Where it lies from the other.
    pub side: Side,
}

/// Where a [`Neighbour`] lies. North is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Side {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
    /// At a greater depth.
    Above,
    Below,
    Overlapping,
}

impl Level {
    /// A level of `cells` columns and rows, each of the size `grid`. It has no layers yet.
    pub fn new(
        projection: Projection,
        grid: impl Into<Size>,
        cells: impl Into<Size>,
    ) -> Result<Self, Error> {
        let (cell, cells) = (grid.into(), cells.into());
        Error::check_size("map's grid", cell, Self::MAX_SIDE)?;
        Error::check_size("map in cells", cells, Self::MAX_SIDE)?;
        let grid = Grid { cell, projection, rows: cells.height };
        Ok(Self::on(grid, grid.rect_of(CellRect::of_size(cells))))
    }

    pub(crate) const MAX_SIDE: u32 = 16_384;

    pub(crate) fn on(grid: Grid, rect: WorldRect) -> Self {
        Self {
            name: String::new(),
            iid: String::new(),
            class: String::new(),
            layers: Vec::new(),
            tilesets: Vec::new(),
            grid: grid.cell,
            rect,
            bounds: rect,
            background: None,
            parallax_origin: WorldPoint::default(),
            properties: Properties::new(),
            position: WorldPoint::default(),
            depth: 0,
            neighbours: Vec::new(),
            cell_grid: grid,
            last_id: 0,
        }
    }

    /// How its cells are laid out.
    pub fn projection(&self) -> Projection {
        self.cell_grid.projection
    }

    /// The column and row at a point of the world. A [layer](MapLayer::cell_at) also counts its offset.
    pub fn cell_at(&self, point: impl Into<WorldPoint>) -> (i32, i32) {
        self.cell_grid.cell_at(point.into()).into()
    }

    /// The box around a cell, in the world. The cell at its middle is that cell.
    pub fn cell_rect(&self, column: i32, row: i32) -> WorldRect {
        let (corner, [width, height]) =
            (self.cell_grid.corner([column, row]), self.cell_grid.sides());
        (corner.x, corner.y, width, height).into()
    }

    /// Adds an empty layer on top.
    pub fn add_layer(&mut self, name: impl Into<String>) -> &mut MapLayer {
        let index = self.layers.len();
        self.layers.push(MapLayer::new(name.into(), self.cell_grid));
        &mut self.layers[index]
    }

    /// The first layer of this name.
    pub fn layer(&self, name: &str) -> Result<&MapLayer, Error> {
        Ok(&self.layers[self.index_of(name)?])
    }

    /// The first layer of this name, to change.
    pub fn layer_mut(&mut self, name: &str) -> Result<&mut MapLayer, Error> {
        self.index_of(name).map(|index| &mut self.layers[index])
    }

    fn index_of(&self, layer: &str) -> Result<usize, Error> {
        let found = self.layers.iter().position(|it| it.name == layer);
        found.ok_or_else(|| {
            Error::no_such_name("layer", layer, self.layers.iter().map(|it| &it.name))
        })
    }

    /// The first tileset of this name.
    pub fn tileset(&self, name: &str) -> Result<&Tileset, Error> {
        let found = self.tilesets.iter().find(|it| it.name == name);
        found.ok_or_else(|| {
            Error::no_such_name("tileset", name, self.tilesets.iter().map(|it| &it.name))
        })
    }

    /// The tile in a cell of `layer`.
    pub fn tile<'a>(&self, layer: &'a MapLayer, column: i32, row: i32) -> Option<&'a MapTile> {
        layer.tile(column, row)
    }

    /// The objects of every layer.
    pub fn objects(&self) -> impl Iterator<Item = &MapObject> {
        self.layers.iter().flat_map(|layer| &layer.objects)
    }

    /// The objects of every layer, to change.
    pub fn objects_mut(&mut self) -> impl Iterator<Item = &mut MapObject> {
        self.layers.iter_mut().flat_map(|layer| &mut layer.objects)
    }

    /// Adds an object to the layer of this name, and gives it an id that is new in this level.
    pub fn add_object(&mut self, layer: &str, object: MapObject) -> Result<u32, Error> {
        let id = self.last_id.wrapping_add(1);
        self.layer_mut(layer)?.objects.push(MapObject { id, ..object });
        self.last_id = id;
        Ok(id)
    }

    /// Takes the object with this id out of its layer.
    pub fn remove_object(&mut self, id: u32) -> Option<MapObject> {
        self.layers
            .iter_mut()
            .find_map(|layer| layer.objects.extract_if(.., |it| it.id == id).next())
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
        let away =
            camera.position + half_stage - layer.parallax_origin.unwrap_or(self.parallax_origin);
        let lag = (away.x * (1.0 - layer.parallax.x), away.y * (1.0 - layer.parallax.y));
        camera.position -= lag;
        let draw_in_sight = |draw: &mut DrawList| layer.draw(draw, seconds);
        draw.for_caller(|draw| draw.camera(camera, |draw| draw.blend(layer.blend, draw_in_sight)));
    }

    /// Gives the maps that it has added to `store`.
    pub(crate) fn bake(
        &mut self,
        store: &mut Store,
        is_outdated: &Arc<AtomicBool>,
    ) -> Vec<TileMap> {
        let drawable = self.layers.iter_mut().filter(|layer| layer.fault.is_none());
        drawable.for_each(|layer| layer.baked = Baked::new(&layer.cells, store, is_outdated));
        let baked = self.layers.iter().filter_map(|layer| layer.baked.as_ref());
        baked.flat_map(|baked| baked.maps.iter().map(|(map, _)| *map)).collect()
    }
}
