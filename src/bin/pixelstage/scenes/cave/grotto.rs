//! The cave itself: its wall, rock, bridge and crystals, and what of them casts shadows.

use pixelstage::light::Light;
use pixelstage::{
    Anchor, Color, DrawList, Error, Sheet, Sprite, Store, TileMap, WorldPoint, WorldRect,
};

use super::stone::{add_carved, boulder, shade};
use crate::scenes::kit::{chance, heading, wave};

pub const SIZE: (u32, u32) = (512, 240);
/// Where feet stand, and where the lake begins.
pub const FLOOR: f64 = 170.0;
pub const WATERLINE: f64 = 182.0;
pub const DEEP_ROCK: Color = Color::hex(0x2a2340);

const BRIDGE: [f64; 2] = [148.0, 368.0];
const CELL: u32 = 4;
const ROCK: [u32; 5] = [0x2a2340, 0x554868, 0x8a7c94, 0xc0b0b8, 0xf0e2d8];
const WALL: [u32; 4] = [0x484058, 0x665c74, 0x72687e, 0x80748a];
const MOSS: [u32; 3] = [0x3f7a5c, 0x68b065, 0xb4dc7a];
const WOOD: [Color; 3] = [Color::hex(0x5e3a38), Color::hex(0xa46a4a), Color::hex(0xe0a870)];

/// The middle and the half width of each ledge that stands out from the wall.
const LEDGES: [(f64, f64, f64); 4] =
    [(84.0, 122.0, 19.0), (206.0, 122.0, 20.0), (292.0, 112.0, 15.0), (426.0, 124.0, 22.0)];

/// The x, the tip's y and the half width of each stalactite.
const STALACTITES: [(f64, f64, f64); 9] = [
    (46.0, 98.0, 8.0),
    (122.0, 104.0, 9.0),
    (137.0, 84.0, 6.0),
    (176.0, 92.0, 7.0),
    (236.0, 88.0, 6.0),
    (250.0, 108.0, 9.0),
    (322.0, 90.0, 7.0),
    (392.0, 102.0, 9.0),
    (462.0, 92.0, 7.0),
];

const AQUA: [u32; 4] = [0x1c6a9c, 0x2ab4d8, 0x7cf0f0, 0xeafffc];
const ROSE: [u32; 4] = [0x7a2a8c, 0xd04ab8, 0xff92d8, 0xffe8f8];

/// The foot of each cluster of crystals, whether it is rose, and whether it hangs.
const CRYSTALS: [(f64, f64, bool, bool); 6] = [
    (30.0, 171.0, true, false),
    (128.0, 171.0, false, false),
    (204.0, 119.0, false, false),
    (386.0, 171.0, true, false),
    (356.0, 62.0, true, true),
    (432.0, 119.0, false, false),
];

pub struct Grotto {
    wall: Sprite,
    rock: Sprite,
    solid: TileMap,
    crystals: [Sprite; 2],
}

/// About how many pixels inside the rock a point is.
fn inside_rock(WorldPoint { x, y }: WorldPoint) -> f64 {
    let roof = 62.0 + 7.0 * wave(x / 130.0) + 3.0 * wave(x / 41.0) - y;
    let sides = (14.0 + 5.0 * wave(y / 70.0) - x).max(x - 496.0 + 5.0 * wave(y / 60.0));
    let shore = (y - FLOOR + 2.0).min((BRIDGE[0] - x).max(x - BRIDGE[1]) + (y - FLOOR) * 0.8);
    let ledge = |&(left, top, reach): &(f64, f64, f64)| {
        (y - top + 7.0).min(11.0 - (y - top) - (x - left).abs() * 15.0 / reach)
    };
    LEDGES.iter().map(ledge).fold(roof.max(sides).max(shore), f64::max)
}

fn rock_pixel(x: u32, y: u32) -> (Color, WorldPoint) {
    let (here, stone) = (WorldPoint::from((x, y)), boulder(x, y, [10, 7], 999));
    let is_rock = |point: WorldPoint| {
        let on_shore = point.y > FLOOR - 8.0 && (24.0..486.0).contains(&point.x);
        let centre = boulder(point.x as u32, point.y as u32, [10, 7], 999).centre;
        if on_shore {
            point.y >= FLOOR && inside_rock(point).max(inside_rock(centre)) > 0.0
        } else {
            inside_rock(centre) > 0.0
        }
    };
    if !is_rock(here) {
        let spike = |&(middle, tip, reach): &(f64, f64, f64)| {
            let across = (here.x + 0.5 - middle) / (reach * (tip - here.y) / (tip - 56.0));
            (here.y < tip && across.abs() < 1.0).then_some(across)
        };
        let Some(across) = STALACTITES.iter().find_map(spike) else { return Default::default() };
        let ring = f64::from((y + (across * across * 2.0) as u32).is_multiple_of(7));
        return (
            shade(&ROCK, 0.62 - 0.2 * across - 0.2 * ring),
            WorldPoint::new(across * 0.9, 0.2),
        );
    }
    let blades = 2 + (chance(x.into(), 5) * 2.6) as u32;
    if let Some(below_top) = (1..=blades).find(|rise| y > 80 && !is_rock(here - (0, *rise))) {
        return (shade(&MOSS, 1.1 - 0.33 * f64::from(below_top)), WorldPoint::new(0.0, -0.6));
    }
    let buried = (inside_rock(stone.centre) / 34.0).clamp(0.0, 1.0);
    let face = if stone.depth < 0.45 { 0.3 } else { 0.62 + 0.2 * stone.luck - 0.14 * stone.lean.y };
    (shade(&ROCK, face * (1.0 - buried)), stone.lean * (1.0 - buried))
}

fn crystal_pixel(x: u32, y: u32, ramp: &[u32; 4]) -> (Color, WorldPoint) {
    // Each shard's foot, its lean for each pixel of height, its height and its half width.
    let shards = [
        (11.0, 0.0, 12.0, 2.6),
        (16.0, 0.06, 24.0, 3.6),
        (11.0, -0.5, 16.0, 3.0),
        (21.0, 0.5, 14.0, 2.8),
    ];
    let height = 25.0 - f64::from(y) - 0.5;
    let facet = shards.into_iter().find_map(|(foot, lean, tall, reach): (f64, f64, f64, f64)| {
        let across = (f64::from(x) + 0.5 - foot - lean * height)
            / (reach * ((tall - height) / 4.5).min(1.0));
        (height < tall && across.abs() < 1.0).then(|| {
            0.3 + 0.42 * height / tall - 0.26 * across.signum() * f64::from(across.abs() > 0.3)
        })
    });
    (facet.map_or(Color::TRANSPARENT, |share| shade(ramp, share + 0.1)), WorldPoint::default())
}

impl Grotto {
    pub fn new(store: &mut Store) -> Result<Self, Error> {
        let wall = add_carved(store, (8 * 24, 8 * 15), |x, y| {
            let stone = boulder(x, y, [24, 15], 8);
            let fleck = f64::from(chance(u64::from(x * 999 + y), 4) > 0.96);
            (
                shade(
                    &WALL,
                    if stone.depth < 0.5 { 0.0 } else { 0.3 + 0.55 * stone.luck + 0.2 * fleck },
                ),
                stone.lean,
            )
        })?;
        let rock = add_carved(store, SIZE, rock_pixel)?;
        // The map is never drawn, so any tile will do.
        let is_solid =
            |x: u32, y: u32| inside_rock(WorldPoint::from((x * CELL + 2, y * CELL + 2))) > 1.0;
        let cells = (SIZE.0 / CELL, SIZE.1 / CELL);
        let solid = store.add_tile_map(&Sheet::new(rock, (CELL, CELL))?, cells, |x, y| {
            is_solid(x, y).then(|| 0.into())
        })?;
        let [aqua, rose] =
            [AQUA, ROSE].map(|ramp| add_carved(store, (32, 25), |x, y| crystal_pixel(x, y, &ramp)));
        Ok(Self { wall, rock, solid, crystals: [aqua?, rose?] })
    }

    /// Draws all of it that is in `seen`, inside a lit scope.
    pub fn draw(&self, draw: &mut DrawList, seen: WorldRect, seconds: f64) {
        draw.rect(seen, DEEP_ROCK);
        draw.repeat(self.wall, (0, 0, SIZE.0, SIZE.1));
        for ((x, y, is_rose, hangs), index) in CRYSTALS.into_iter().zip(0..) {
            let crystal = self.crystals[usize::from(is_rose)].flip_x(index % 2 == 1).flip_y(hangs);
            let (origin, rise) = if hangs { (Anchor::Top, 16.0) } else { (Anchor::Bottom, -14.0) };
            draw.glow(|draw| draw.sprite(crystal.origin(origin), (x, y)));
            let color = Color::hex(if is_rose { 0xf040d0 } else { 0x20c8ff });
            draw.light(Light::point(
                (x, y + rise),
                70.0 + 4.0 * wave(seconds / 3.0 + chance(index, 1)),
                color,
            ));
        }
        Self::draw_bridge(draw);
        draw.sprite(self.rock, (0, 0));
        draw.shadow_tiles(self.solid, (0, 0));
        for (x, tip, reach) in STALACTITES {
            draw.shadow_polygon([(x - reach, 56.0), (x + reach, 56.0), (x, tip)]);
        }
        Self::draw_lantern(draw, seconds);
    }

    fn draw_bridge(draw: &mut DrawList) {
        let posts =
            || (0..=4).map(|post| BRIDGE[0] + (BRIDGE[1] - BRIDGE[0]) * f64::from(post) / 4.0);
        for (left, right) in posts().zip(posts().skip(1)) {
            let rope = |step: i32| {
                let share = f64::from(step) / 8.0;
                (left + (right - left) * share, FLOOR - 16.0 + 24.0 * share * (1.0 - share))
            };
            (0..8).for_each(|step| draw.line(rope(step), rope(step + 1), WOOD[2]));
        }
        for x in posts() {
            draw.rect((x - 2.0, FLOOR - 19.0, 4, 40), WOOD[0]);
            draw.rect((x - 1.0, FLOOR - 19.0, 2, 40), WOOD[1]);
        }
        draw.rect((BRIDGE[0], FLOOR, BRIDGE[1] - BRIDGE[0], 4), WOOD[0]);
        for x in (BRIDGE[0] as i32..BRIDGE[1] as i32).step_by(7) {
            draw.rect((x, FLOOR, 6, 3), WOOD[1]);
            draw.rect((x, FLOOR, 6, 1), WOOD[2]);
        }
    }

    fn draw_lantern(draw: &mut DrawList, seconds: f64) {
        let (hook, down) =
            (WorldPoint::new(158.0, 62.0), heading(0.25 + 0.035 * wave(seconds / 2.6)));
        let at = hook + down * 30.0;
        draw.line(hook, at, WOOD[2]);
        draw.polygon([at + (-4, 3), at + (0, -2), at + (1, -2), at + (5, 3)], WOOD[0]);
        draw.glow(|draw| draw.rect((at.x - 2.0, at.y + 3.0, 5, 3), Color::hex(0xf4ffc8)));
        draw.light(Light::point(at + (0, 4), 120, Color::hex(0xd8f070)).cone(down, 1.0));
    }
}
