//! The scenery in the margins: the two walls of a trench, as wide as the canvas asks.

use pixelstage::{Area, Blend, Color, DrawList, Error, Orientation, Sheet, Store, Tile, TileMap};

use super::battle::{HEIGHT, WIDTH};
use crate::scenes::kit::{STEP, art, chance};

const TILE: u32 = 32;
const SHADE: Color = Color::hex(0x70689a);

/// The first cell of each row of the sheet. All but the plates are animations.
const EDGE: u32 = 0;
const FAN: u32 = 4;
const WINDOWS: u32 = 8;
const PLATES: u32 = 12;

pub struct Walls {
    plating: TileMap,
    /// Left and right.
    edges: [TileMap; 2],
}

impl Walls {
    pub fn new(store: &mut Store) -> Result<Self, Error> {
        let sheet = Sheet::new(art!(store, "shmup/hull")?, (TILE, TILE))?;
        let mix = [FAN, WINDOWS, WINDOWS, PLATES, PLATES + 1, PLATES + 1, PLATES + 2, PLATES + 3];
        let plating = store.add_tile_map(&sheet, (16, 16), |x, y| {
            Some(mix[(chance(x.into(), y.into()) * mix.len() as f64) as usize].into())
        })?;
        let mut edge = |mirrored| {
            let tile = Tile { index: EDGE, orientation: Orientation::new(false, mirrored, false) };
            store.add_tile_map(&sheet, (1, 1), |_, _| Some(tile))
        };
        let edges = [edge(false)?, edge(true)?];
        let animated = [
            (plating, FAN, 0.06),
            (plating, WINDOWS, 0.7),
            (edges[0], EDGE, 0.2),
            (edges[1], EDGE, 0.2),
        ];
        for (map, first, seconds) in animated {
            store.animate_tile(map, first, (first..first + 4).map(|frame| (frame, seconds)))?;
        }
        Ok(Self { plating, edges })
    }

    pub fn draw(&self, draw: &mut DrawList, ticks: f64) {
        let canvas = draw.layout().area(Area::Canvas);
        let (top, height, seconds) = (canvas.y, canvas.height, ticks * STEP);
        // Space above and below the stage is dimmed, to show where the ship cannot go.
        draw.blend(Blend::Multiply, |draw| {
            draw.rect((0, top, WIDTH, -top), SHADE);
            draw.rect((0, HEIGHT, WIDTH, f64::from(canvas.bottom()) - HEIGHT), SHADE);
        });
        let (left, right) = (f64::from(canvas.x), f64::from(canvas.right()));
        let sides = [(left, 0.0, -f64::from(TILE)), (WIDTH, right, WIDTH)];
        for ((start, end, edge_x), edge) in sides.into_iter().zip(self.edges) {
            draw.clip((start, top, end - start, height), |draw| {
                draw.tiles(self.plating.repeat(true, true).at_time(seconds), (0, ticks));
                draw.tiles(edge.repeat(false, true).at_time(seconds), (edge_x, ticks));
            });
        }
    }
}
