//! One layer of a level, and drawing the part of it that is in sight.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fmt;

use super::bake::Baked;
use super::cell::MapCell;
use super::cells::{Cells, InSight};
use super::chunks::Chunks;
use super::data::{MapObject, MapTile};
use super::grid::{Grid, Projection};
use super::picture::Picture;
use super::properties::Properties;
use crate::Error;
use crate::content::{Color, Sprite};
use crate::draw::{Blend, DrawList, WorldPoint, WorldRect};

thread_local! {
    /// Kept so that a steady frame allocates nothing.
    static CELLS_IN_SIGHT: Cell<Vec<InSight>> = const { Cell::new(Vec::new()) };
    static OBJECTS_IN_SIGHT: Cell<Vec<(f64, usize)>> = const { Cell::new(Vec::new()) };
}

/// The widest margin that a material can draw around a sprite.
const MOST_MARGIN: f64 = 256.0;

/// A layer of a [`Level`](crate::Level). It draws its image, then its cells, then its objects. What
/// its groups do to it is already in its fields, and a game may change them.
#[derive(Clone)]
#[non_exhaustive]
pub struct MapLayer {
    /// As in the editor.
    pub name: String,
    /// As in Tiled. In LDtk, its type, such as `IntGrid`.
    pub class: String,
    /// The index of the group that it is in.
    pub group: Option<usize>,
    /// Whether [`Level::draw`](crate::Level::draw) draws it.
    pub visible: bool,
    /// In pixels.
    pub offset: WorldPoint,
    /// How fast it scrolls on each axis, where the camera's speed is 1.
    pub parallax: WorldPoint,
    /// The size of its cells and objects as drawn. LDtk can shrink a layer that has parallax.
    pub scale: f64,
    /// Its tint, with its opacity in the alpha.
    pub tint: Color,
    /// How it covers the layers under it.
    pub blend: Blend,
    /// The layer's own.
    pub properties: Properties,
    /// In the file's order. Only tile objects are drawn.
    pub objects: Vec<MapObject>,
    /// Whether objects are drawn from the top of the level down, and not in their order.
    pub sorts_objects: bool,
    /// The names that LDtk has for its [values](Self::value).
    pub value_names: BTreeMap<u32, String>,
    /// Why a layer that was saved hidden cannot be drawn. Drawing it is a mistake until this is cleared.
    pub fault: Option<Error>,
    pub(crate) picture: Option<Picture>,
    pub(crate) cells: Cells,
    pub(crate) values: Chunks,
    pub(super) baked: Option<Baked>,
    /// In place of the level's.
    pub(crate) parallax_origin: Option<WorldPoint>,
}

impl MapLayer {
    pub(crate) fn new(name: String, grid: Grid) -> Self {
        Self {
            name,
            class: String::new(),
            group: None,
            visible: true,
            offset: WorldPoint::default(),
            parallax: (1, 1).into(),
            scale: 1.0,
            tint: Color::WHITE,
            blend: Blend::Normal,
            properties: Properties::new(),
            objects: Vec::new(),
            sorts_objects: true,
            value_names: BTreeMap::new(),
            fault: None,
            picture: None,
            cells: Cells::new(grid),
            values: Chunks::default(),
            baked: None,
            parallax_origin: None,
        }
    }

    /// What a cell shows. Where LDtk has stacked tiles, it is the top one.
    pub fn cell(&self, column: i32, row: i32) -> Option<&MapCell> {
        self.stack(column, row).last()
    }

    /// The tile of [`cell`](Self::cell).
    pub fn tile(&self, column: i32, row: i32) -> Option<&MapTile> {
        self.cell(column, row).map(|cell| &cell.tile)
    }

    /// Every tile in a cell, from the bottom up.
    pub fn stack(&self, column: i32, row: i32) -> impl Iterator<Item = &MapCell> {
        self.cells.stack([column, row])
    }

    /// Replaces all that a cell shows. It can be any cell, also outside the level, and the tile can be
    /// of any tileset in the same store.
    pub fn set_cell(&mut self, column: i32, row: i32, cell: impl Into<MapCell>) {
        self.replace([column, row], Some(cell.into()));
    }

    /// Empties a cell of its tiles.
    pub fn clear_cell(&mut self, column: i32, row: i32) {
        self.replace([column, row], None);
    }

    fn replace(&mut self, cell: [i32; 2], content: Option<MapCell>) {
        self.cells.set(cell, content);
        self.baked.iter_mut().for_each(|baked| baked.note_edit(cell));
    }

    /// A cell's number in one of LDtk's IntGrid layers, or 0 for none.
    pub fn value(&self, column: i32, row: i32) -> u32 {
        self.values.get([column, row])
    }

    /// Sets a cell's number. Its tiles stay as they are.
    pub fn set_value(&mut self, column: i32, row: i32, value: u32) {
        self.values.set([column, row], value);
    }

    /// The column and row at a point of the world, with the layer's own grid, offset and scale.
    /// Parallax plays no part.
    pub fn cell_at(&self, point: impl Into<WorldPoint>) -> (i32, i32) {
        self.cells.grid.cell_at((point.into() - self.offset) * self.scale.recip()).into()
    }

    /// The box around a cell, in the world. The cell at its middle is that cell.
    pub fn cell_rect(&self, column: i32, row: i32) -> WorldRect {
        let corner = self.offset + self.cells.grid.corner([column, row]) * self.scale;
        let [width, height] = self.cells.grid.sides().map(|side| side * self.scale);
        (corner.x, corner.y, width, height).into()
    }

    pub(super) fn draw(&self, draw: &mut DrawList, seconds: f64) {
        if let Some(fault) = &self.fault {
            if self.tint.a > 0 {
                draw.fail(fault.clone());
            }
            return;
        }
        self.picture.iter().for_each(|picture| picture.draw(draw, self.offset, self.tint));
        self.draw_cells(draw, seconds);
        self.draw_objects(draw, seconds);
    }

    /// What drawing can reach and `spare` pixels more, in the layer's own pixels.
    fn seen(&self, draw: &DrawList, spare: f64) -> WorldRect {
        let (seen, shrink) = (draw.visible(), self.scale.recip());
        let corner = (seen.corner() - self.offset) * shrink - (spare, spare);
        let [width, height] = seen.sides().map(|side| side * shrink + 2.0 * spare);
        (corner.x, corner.y, width, height).into()
    }

    fn draw_cells(&self, draw: &mut DrawList, seconds: f64) {
        let (cells, grid) = (&self.cells, &self.cells.grid);
        let seen = self.seen(draw, cells.reach);
        let baked = self
            .baked
            .as_ref()
            .filter(|baked| self.scale == 1.0 && baked.holds_for(grid.cells_near(seen)));
        for (map, corner) in baked.iter().flat_map(|baked| &baked.maps) {
            draw.tiles(map.tint(self.tint).at_time(seconds), self.offset + *corner);
        }
        let mut in_sight = CELLS_IN_SIGHT.take();
        cells.list(seen, baked.is_none(), &mut in_sight);
        for (_, cell, kind) in in_sight.drain(..) {
            let kind = cells.kind(kind);
            match &kind.stamp {
                Ok(stamp) => {
                    let (sprite, at) = stamp.at(seconds);
                    let tint = self.tint.multiplied(Color::WHITE.with_alpha(kind.cell.alpha));
                    self.put(draw, sprite.tint(tint), [grid.corner(cell), at]);
                }
                Err(error) => draw.fail(error.clone()),
            }
        }
        CELLS_IN_SIGHT.set(in_sight);
    }

    fn draw_objects(&self, draw: &mut DrawList, seconds: f64) {
        let (seen, mut in_sight) = (self.seen(draw, MOST_MARGIN), OBJECTS_IN_SIGHT.take());
        let near = self.objects.iter().zip(0..).filter(|(object, _)| object.may_show_in(seen));
        in_sight.extend(near.map(|(object, index)| (self.depth_of(object), index)));
        if self.sorts_objects {
            in_sight.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        }
        for object in in_sight.drain(..).map(|(_, index)| &self.objects[index]) {
            match object.placed(self.cells.is_tinted, seconds) {
                Some(Ok((sprite, at))) => {
                    let alpha = (f32::from(self.tint.a) * object.opacity).round() as u8;
                    self.put(
                        draw,
                        sprite.tint(self.tint.with_alpha(alpha)),
                        [WorldPoint::default(), at],
                    );
                }
                Some(Err(error)) => draw.fail(error),
                None => {}
            }
        }
        OBJECTS_IN_SIGHT.set(in_sight);
    }

    fn depth_of(&self, object: &MapObject) -> f64 {
        match self.cells.grid.projection {
            // Tiled goes by its own y, which is the row. Rounding keeps its ties.
            Projection::Isometric => {
                (self.cells.grid.in_cells(object.position)[1] * 65536.0).round()
            }
            _ => object.position.y,
        }
    }

    /// Draws `sprite` at `at` from `corner`.
    #[inline]
    fn put(&self, draw: &mut DrawList, sprite: Sprite, [corner, at]: [WorldPoint; 2]) {
        if self.scale == 1.0 {
            return draw.sprite(sprite, self.offset + corner + at);
        }
        // Neighbours share a snapped edge, so that no seam opens.
        let size = WorldPoint::from([0, 1].map(|i| f64::from(sprite.shown[i]) * sprite.scale[i]));
        let [start, end] = [corner + at, corner + at + size].map(|it| (it * self.scale).snapped());
        draw.sprite(
            sprite.scale((end.x - start.x) / size.x, (end.y - start.y) / size.y),
            self.offset + start,
        );
    }
}

impl fmt::Debug for MapLayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            name, class, visible, offset, parallax, tint, properties, objects, fault, ..
        } = self;
        f.debug_struct("MapLayer")
            .field("name", name)
            .field("class", class)
            .field("visible", visible)
            .field("offset", offset)
            .field("parallax", parallax)
            .field("tint", tint)
            .field("properties", properties)
            .field("objects", objects)
            .field("fault", fault)
            .finish_non_exhaustive()
    }
}
