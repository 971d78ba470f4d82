//! A map: its grid, tilesets and extent.

use std::path::Path;

use super::gids::Gids;
use super::layers::{self, Inherited, Layers};
use super::library::Library;
use super::{objects, properties, tileset};
use crate::Error;
use crate::assets::fault::Fault;
use crate::assets::tree::Node;
use crate::draw::{WorldPoint, WorldRect};
use crate::level::grid::{CellRect, Grid};
use crate::level::{Level, MapLayer, Projection, Stagger};

/// Tiled measures an infinite map in squares of this many cells.
const CHUNK: i64 = 16;

/// `map` is the root of `file`.
pub(super) fn read(
    library: &mut Library<'_, '_>,
    map: Node<'_>,
    file: &Path,
) -> Result<Level, Fault> {
    if !matches!(&*map.kind(), "map" | "") {
        return Err(map.invalid(format!("it is a {}, where a map is needed", map.kind())));
    }
    let (grid, cells) = grid_of(map).map_err(|fault| map.place(fault))?;
    (library.has_tints, library.is_isometric) =
        (layers::has_tints(map), grid.projection == Projection::Isometric);
    let mut gids = Gids(Vec::new());
    for node in map.list(&["tileset"], "tilesets") {
        gids.0.push((node.number("firstgid")?, tileset::of(library, node, file)));
    }
    gids.0.sort_by_key(|(first, _)| *first);
    let order = map.text("renderorder");
    let backward = [order.starts_with("left"), order.ends_with("up")];
    let mut layers = Layers {
        library,
        file,
        gids: &gids,
        grid,
        backward,
        all: Vec::new(),
        offsets: [[0.0; 2]; 2],
    };
    layers::members(map).into_iter().try_for_each(|layer| layers.add(layer, Inherited::NOTHING))?;
    let Layers { all: layers, offsets: [least, most], .. } = layers;

    let [own, drawn] = cells
        .map_or_else(|| extent_of(&layers), |cells| [cells; 2])
        .map(|cells| grid.rect_of(cells));
    let (corner, spare) =
        (drawn.corner() + least.map(f64::floor), [0, 1].map(|i| most[i].ceil() - least[i].floor()));
    let used_ids = layers.iter().flat_map(|layer| &layer.objects).map(|object| object.id);
    Ok(Level {
        class: map.text("class").into(),
        last_id: used_ids
            .fold(map.number_or::<u32>("nextobjectid", 0)?.saturating_sub(1), u32::max),
        layers,
        tilesets: gids.0.into_iter().map(|(_, tileset)| tileset).collect(),
        bounds: WorldRect::from((
            corner.x,
            corner.y,
            drawn.width + spare[0],
            drawn.height + spare[1],
        )),
        background: map.color("backgroundcolor")?,
        parallax_origin: objects::point(
            map,
            ["parallaxoriginx", "parallaxoriginy"],
            WorldPoint::default(),
        )?,
        properties: properties::of(map)?,
        ..Level::on(grid, own)
    })
}

/// Also gives the map's cells, unless it is infinite.
fn grid_of(map: Node<'_>) -> Result<(Grid, Option<CellRect>), Fault> {
    let stagger = match (map.text("staggeraxis") == "x", map.text("staggerindex") == "even") {
        (false, false) => Stagger::OddRows,
        (false, true) => Stagger::EvenRows,
        (true, false) => Stagger::OddColumns,
        (true, true) => Stagger::EvenColumns,
    };
    let cell = map.size(["tilewidth", "tileheight"])?;
    Error::check_size("map's grid", cell, Level::MAX_SIDE)?;
    let projection = match &*map.text("orientation") {
        "orthogonal" => Projection::Orthogonal,
        "isometric" => Projection::Isometric,
        "staggered" => Projection::Staggered(stagger),
        "hexagonal" => {
            Projection::Hexagonal(stagger, map.number_or::<u16>("hexsidelength", 0)?.into())
        }
        other => {
            let remedy = "use an orthogonal, isometric, staggered or hexagonal map";
            return Err(Fault::Unsupported(format!("the orientation {other:?}"), remedy));
        }
    };
    let grid = Grid { cell, projection, rows: map.number_or("height", 0)? };
    if map.flag("infinite", false)? {
        return Ok((grid, None));
    }
    let cells = map.size(["width", "height"])?;
    Error::check_size("map in cells", cells, Level::MAX_SIDE)?;
    Ok((grid, Some(CellRect::of_size(cells))))
}

/// The cells of an infinite map: around its tiles, and as Tiled measures it.
fn extent_of(layers: &[MapLayer]) -> [CellRect; 2] {
    let mut filled = None::<CellRect>;
    for layer in layers {
        layer.cells.base.visit_all(|[x, y], _| {
            let cell = CellRect::new(x, y, 1, 1);
            filled = Some(filled.unwrap_or(cell).span(cell));
        });
    }
    filled.map_or([CellRect::new(0, 0, 1, 1); 2], |filled| {
        let start = filled.start().map(|at| at.div_euclid(CHUNK) * CHUNK);
        [
            filled,
            CellRect::between(
                start,
                filled.end().map(|at| (at + CHUNK - 1).div_euclid(CHUNK) * CHUNK),
            ),
        ]
    })
}
