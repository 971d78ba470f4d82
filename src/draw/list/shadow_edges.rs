//! Finds the edges that shade one light: those through which its rays leave a caster.

use super::instance::Extra;
use super::lit::{Caster, ShadedLight, Shadows, WorldPixel};
use crate::content::{Source, Store, TileMap};

/// In half pixels from the light. Within it the shader's products fit 32 bits.
const FARTHEST: i64 = 16_383;

/// Adds each edge to `edges`, as its two ends in half pixels from the light's centre, clockwise.
pub(super) fn find(light: &ShadedLight, shadows: &Shadows, store: &Store, edges: &mut Vec<Extra>) {
    // Every ray to a pixel in sight stays in this box.
    let (low, high) = (
        [0, 1].map(|i| light.shown[0][i].min(light.position[i])),
        [0, 1].map(|i| light.shown[1][i].max(light.position[i]) + 1),
    );
    let meets = |from: WorldPixel, to: WorldPixel| {
        (0..2).all(|i| from[i].max(to[i]) >= low[i] && from[i].min(to[i]) <= high[i])
    };
    let mut add = |from: WorldPixel, to: WorldPixel| {
        let [a, b] = [from, to].map(|end| {
            [0, 1].map(|i| (2 * (end[i] - light.position[i]) - 1).clamp(-FARTHEST, FARTHEST))
        });
        if a[0] * b[1] - a[1] * b[0] > 0 && meets(from, to) {
            edges.push([a[0], a[1], b[0], b[1]].map(|it| it as u32));
        }
    };
    for caster in &shadows.casters[light.casters.clone()] {
        match caster {
            Caster::Polygon(points, [start, end]) if meets(*start, *end) => {
                let points = &shadows.points[points.clone()];
                points
                    .iter()
                    .zip(points.iter().cycle().skip(1))
                    .for_each(|(from, to)| add(*from, *to));
            }
            Caster::Polygon(..) => {}
            Caster::Tiles(map, corner) => {
                outline_of_tiles(map, *corner, [low, high], store, &mut add)
            }
        }
    }
}

/// Gives `add` the clockwise outline of the solid cells in a box. Edges in a line are joined.
fn outline_of_tiles(
    map: &TileMap,
    corner: WorldPixel,
    [low, high]: [WorldPixel; 2],
    store: &Store,
    mut add: impl FnMut(WorldPixel, WorldPixel),
) {
    if store.check(map.handle).is_err() {
        return;
    }
    let (words, cells, tile) =
        (&store.textures[map.handle.texture as usize].words, map.cells.sides(), map.tile.sides());
    let is_solid = |cell: [i64; 2]| {
        let [x, y] =
            [0, 1].map(|i| if map.repeat[i] { cell[i].rem_euclid(cells[i]) } else { cell[i] });
        (0..cells[0]).contains(&x)
            && (0..cells[1]).contains(&y)
            && words[(y * cells[0] + x) as usize] != Source::NONE.0
    };
    let cell_at = |pixel: WorldPixel, more: i64| {
        [0, 1].map(|i| {
            let cell = (pixel[i] - corner[i]).div_euclid(tile[i]) + more;
            if map.repeat[i] { cell } else { cell.clamp(0, cells[i]) }
        })
    };
    let (start, end) = (cell_at(low, 0), cell_at(high, 1));
    for (along, across) in [(0, 1), (1, 0)] {
        let cell = |place: i64, line: i64| if along == 0 { [place, line] } else { [line, place] };
        for line in start[across]..=end[across] {
            let point = |place: i64| [0, 1].map(|i| corner[i] + cell(place, line)[i] * tile[i]);
            // Whether the solid side of the line is the far one, and since where.
            let mut run = (None, 0);
            for place in start[along]..=end[along] {
                let (near, far) = (is_solid(cell(place, line - 1)), is_solid(cell(place, line)));
                let side = (near != far && place < end[along]).then_some(far);
                if side != run.0
                    && let (Some(far), since) = std::mem::replace(&mut run, (side, place))
                {
                    let (from, to) =
                        if far == (along == 0) { (since, place) } else { (place, since) };
                    add(point(from), point(to));
                }
            }
        }
    }
}
