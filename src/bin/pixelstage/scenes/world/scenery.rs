//! Everything that the fox cannot move: the far strips, the tile maps and the props.

use pixelstage::{
    Anchor, Camera, Color, DrawList, Error, Sheet, Sprite, Store, Tile, TileMap, WorldPoint,
};

use super::level::{LAKE_ROW, Level, pixels};
use crate::scenes::kit::{GOLD, art, chance, grown, heading, wave};

const NIGHT: Color = Color::hex(0x2e2a63);
const SMOKE: [Color; 2] = [Color::hex(0xc98ab8), Color::hex(0xffcdb5)];

/// The letters of the props, in the order of their sheet.
const PROPS: &[u8] = b"TPHblA";

/// The rows of the details sheet. Each has four frames.
#[derive(Clone, Copy)]
enum Detail {
    Ripples,
    Glints,
    Shallows,
    Depths,
    Waterfall,
    Foam,
    Plank,
    Grass,
    Campion,
    Daisies,
    Vine,
    Rail,
    WetPlank,
}

impl Detail {
    fn first_frame(self) -> u32 {
        self as u32 * 4
    }
}

/// A picture that repeats across, far behind the level.
struct Strip {
    sprite: Sprite,
    top: f64,
    parallax: f64,
}

pub struct Scenery {
    strips: [Strip; 3],
    ground: TileMap,
    details: TileMap,
    /// The last row of each map, to go on below it on a tall canvas.
    footings: [TileMap; 2],
    props: Vec<(Sprite, WorldPoint)>,
    chimneys: Vec<WorldPoint>,
}

impl Scenery {
    pub fn new(store: &mut Store, level: &Level) -> Result<Self, Error> {
        let strips = [
            Strip { sprite: art!(store, "world/sky")?, top: -144.0, parallax: 0.06 },
            Strip { sprite: art!(store, "world/hills")?, top: 80.0, parallax: 0.2 },
            Strip { sprite: art!(store, "world/forest")?, top: 96.0, parallax: 0.45 },
        ];
        let earth = Sheet::new(art!(store, "world/ground")?, (16, 16))?;
        let small = Sheet::new(art!(store, "world/details")?, (16, 16))?;
        let size = level.size();
        let ground_row = |top| move |x, y| Some(ground_tile(level, x as i32, (top + y) as i32));
        let detail_row = |top| {
            move |x, y| detail(level, x as i32, (top + y) as i32).map(|it| it.first_frame().into())
        };
        let ground = store.add_tile_map(&earth, size, ground_row(0))?;
        let details = store.add_tile_map(&small, size, detail_row(0))?;
        let footings = [
            store.add_tile_map(&small, (size.width, 2), detail_row(size.height))?,
            store.add_tile_map(&earth, (size.width, 2), ground_row(size.height))?,
        ];
        for first in (0..small.count()).step_by(4) {
            let rushing = [Detail::Waterfall, Detail::Foam, Detail::WetPlank];
            let rushes = rushing.map(Detail::first_frame).contains(&first);
            let seconds = if rushes { 0.07 } else { 0.22 };
            store.animate_tile(details, first, (first..first + 4).map(|frame| (frame, seconds)))?;
        }
        let large = Sheet::new(art!(store, "world/props")?.origin(Anchor::Bottom), (96, 96))?;
        let props = large.cells().zip(PROPS).flat_map(|(sprite, letter)| {
            level.find(*letter).map(move |foot| (sprite, pixels(foot)))
        });
        let chimneys = level.find(b'H').map(|foot| pixels(foot) + (16, -69)).collect();
        Ok(Self { strips, ground, details, footings, props: props.collect(), chimneys })
    }

    /// Each strip is a layer of its own, so each glides at its own pace. All lie on whole pixels
    /// when the camera is at `home`, so that the first frame has a single grid.
    pub fn draw_distance(&self, draw: &mut DrawList, camera: Camera, home: Camera) {
        draw.clear(NIGHT);
        for &Strip { sprite, top, parallax } in &self.strips {
            let [mut camera, home] = [camera, home].map(|it| it.parallax((parallax, parallax)));
            camera.position = camera.position - home.position + home.position.snapped();
            let seen = grown(camera.visible(&draw.layout()), 2.0);
            let size = sprite.size();
            let (origin, bottom) = (WorldPoint::new(0.0, top), top + f64::from(size.height));
            let (left, width) = (seen.x.floor(), seen.width.ceil());
            draw.camera(camera, |draw| {
                draw.repeat_from(sprite, (left, top, width, size.height), origin);
                // Its last row, which is one colour, goes on downward.
                let last_row = sprite.region(0, size.height - 1, 1, 1);
                draw.repeat(last_row, (left, bottom, width, seen.y + seen.height - bottom));
            });
        }
    }

    /// The maps repeat, so a canvas larger than the level still has no gap.
    pub fn draw_level(&self, draw: &mut DrawList, camera: Camera, seconds: f64) {
        for &(sprite, foot) in &self.props {
            draw.sprite(sprite, foot);
        }
        let seen = grown(camera.visible(&draw.layout()), 2.0);
        let height = f64::from(self.ground.size().height);
        let maps = [(self.details.at_time(seconds), 0.0), (self.ground, -8.0)];
        for ((map, offset), footing) in maps.into_iter().zip(self.footings) {
            draw.tiles(map.repeat(true, false), (offset, offset));
            let (left, top) = (seen.x.floor(), height + offset);
            draw.clip((left, top, seen.width, seen.y + seen.height - top), |draw| {
                draw.tiles(footing.repeat(true, true), (offset, top));
            });
        }
        self.draw_smoke(draw, seconds);
        self.draw_fireflies(draw, seconds);
    }

    fn draw_smoke(&self, draw: &mut DrawList, seconds: f64) {
        for chimney in &self.chimneys {
            for puff in 0..5 {
                let age = (seconds * 0.2 + f64::from(puff) / 5.0).fract();
                let at = *chimney + (age * age * 14.0 + wave(age * 1.5) * 2.0, age * -36.0);
                let radius = 1.0 + wave(age / 2.0) * 2.2;
                draw.circle(at + (0, 1), radius, SMOKE[0]);
                draw.circle(at + (1, 0), radius - 1.0, SMOKE[1]);
            }
        }
    }

    fn draw_fireflies(&self, draw: &mut DrawList, seconds: f64) {
        for fly in 0..90 {
            let across = chance(fly, 0) * f64::from(self.ground.size().width);
            let home = WorldPoint::new(across, 150.0 + chance(fly, 1) * 60.0);
            let turns = seconds * 0.1 + chance(fly, 2);
            if (turns * 3.0).fract() < 0.7 {
                draw.point(home + heading(turns) * 9.0 + heading(turns * -2.3) * 4.0, GOLD);
            }
        }
    }
}

/// Ground tiles lie half a cell off the grid, and are picked by the four cells that they touch:
/// sixteen for every edge and corner, then sixteen that fade into the dark.
fn ground_tile(level: &Level, x: i32, y: i32) -> Tile {
    let corners = |test: &dyn Fn(i32, i32) -> bool| {
        (0..4).map(|bit| u32::from(test(x - 1 + bit % 2, y - 1 + bit / 2)) << bit).sum::<u32>()
    };
    let buried = |x, y| (0..9).all(|near| level.is_ground(x - 1 + near % 3, y - 1 + near / 3));
    let shape = match corners(&|x, y| level.is_ground(x, y)) {
        15 => 16 + corners(&buried),
        edge => edge,
    };
    // The stones' pattern spans four tiles by two.
    (shape + 32 * (x % 4 + y % 2 * 4) as u32).into()
}

fn detail(level: &Level, x: i32, y: i32) -> Option<Detail> {
    let roll = |sides: f64| (chance(x as u64, y as u64) * sides) as usize;
    match (level.cell(x, y), y - LAKE_ROW) {
        (b'|', 0) => Some(Detail::Foam),
        (_, 0) => Some([Detail::Ripples, Detail::Glints][roll(2.0)]),
        (_, 1) => Some(Detail::Shallows),
        (_, 2..) => Some(Detail::Depths),
        (b'|', _) => Some(Detail::Waterfall),
        (b'=', _) if level.cell(x, y - 1) == b'|' => Some(Detail::WetPlank),
        (b'=', _) => Some(Detail::Plank),
        (b'#', _) => None,
        _ if level.cell(x, y + 1) == b'=' => Some(Detail::Rail),
        _ if level.is_ground(x, y - 1) => Some(Detail::Vine),
        _ if level.is_ground(x, y + 1) => {
            [Detail::Grass, Detail::Campion, Detail::Grass, Detail::Daisies].get(roll(6.0)).copied()
        }
        _ => None,
    }
}
