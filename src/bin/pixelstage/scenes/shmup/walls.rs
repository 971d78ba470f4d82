//! The scenery in the margins: a trench's walls beside the stage, and decks above and below.

use pixelstage::{Area, Color, DrawList, Error, Orientation, Sheet, Store, Tile, TileMap};

use super::space::{HEIGHT, WIDTH};
use crate::scenes::kit::{STEP, art, chance};

const TILE: u32 = 32;
const SHADE: Color = Color::hex(0xb0a8d0);

/// The first cell of each row of the sheet. All but the plates are animations.
const EDGE: u32 = 0;
const FAN: u32 = 4;
const WINDOWS: u32 = 8;
const PLATES: u32 = 12;

pub struct Walls {
    plating: TileMap,
    /// Left, right, top and bottom of the stage.
    edges: [TileMap; 4],
}

impl Walls {
    pub fn new(store: &mut Store) -> Result<Self, Error> {
        let sheet = Sheet::new(art!(store, "shmup/hull")?, (TILE, TILE))?;
        let mix = [FAN, WINDOWS, WINDOWS, PLATES, PLATES + 1, PLATES + 1, PLATES + 2, PLATES + 3];
        let plating = store.add_tile_map(&sheet, (16, 16), |x, y| {
            Some(mix[(chance(x.into(), y.into()) * mix.len() as f64) as usize].into())
        })?;
        let mut edge = |lying, flip_x, flip_y| {
            let tile = Tile { index: EDGE, orientation: Orientation::new(lying, flip_x, flip_y) };
            store.add_tile_map(&sheet, (1, 1), |_, _| Some(tile))
        };
        let edges = [
            edge(false, false, false)?,
            edge(false, true, false)?,
            edge(true, false, false)?,
            edge(true, false, true)?,
        ];
        let lamps = edges.map(|edge| (edge, EDGE, 0.2));
        let animated = [(plating, FAN, 0.06), (plating, WINDOWS, 0.7)].into_iter().chain(lamps);
        for (map, first, seconds) in animated {
            store.animate_tile(map, first, (first..first + 4).map(|frame| (frame, seconds)))?;
        }
        Ok(Self { plating, edges })
    }

    pub fn draw(&self, draw: &mut DrawList, ticks: f64) {
        let canvas = draw.layout().area(Area::Canvas);
        let (tile, seconds) = (f64::from(TILE), ticks * STEP);
        let plating = self.plating.repeat(true, true).at_time(seconds);
        let [left, right, top, bottom] = self.edges.map(|edge| edge.at_time(seconds));

        let below = f64::from(canvas.bottom()) - HEIGHT;
        for (y, height, edge, edge_y) in
            [(canvas.y.into(), (-canvas.y).into(), top, -tile), (HEIGHT, below, bottom, HEIGHT)]
        {
            draw.clip((0, y, WIDTH, height), |draw| {
                draw.tiles(plating.tint(SHADE), (0.0, edge_y));
                draw.tiles(edge.repeat(true, false), (0.0, edge_y));
            });
        }
        let beside = f64::from(canvas.right()) - WIDTH;
        for (x, width, edge, edge_x) in
            [(canvas.x.into(), (-canvas.x).into(), left, -tile), (WIDTH, beside, right, WIDTH)]
        {
            draw.clip((x, canvas.y, width, canvas.height), |draw| {
                draw.tiles(plating, (0, ticks));
                draw.tiles(edge.repeat(false, true), (edge_x, ticks));
            });
        }
    }
}
