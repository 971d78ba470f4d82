//! Draws the puzzle as a garden at night, lit wherever the water runs.

use std::f64::consts::FRAC_PI_2;

use pixelstage::{
    Anchor, Animation, Area, Blend, Color, DrawList, Error, Insets, NineSlice, Offscreen, Sheet,
    Sprite, Store, WorldPoint, WorldRect,
};

use super::arrangement::{Arrangement, CELL, FRAME};
use super::puzzle::{CELLS, COLUMNS, Openings, Puzzle, SPRING};
use crate::scenes::kit::{self, GOLD, art, chance, grown, wave};

/// The openings of the sheet's channels, in its order.
const SHAPES: [Openings; 5] =
    [Openings(0b0001), Openings(0b0101), Openings(0b0011), Openings(0b0111), Openings(0b1111)];

/// A dry channel is a wet one with mud for water.
const DRY: [(Color, Color); 3] = [
    (Color::hex(0x3d8fc0), Color::hex(0x3a2749)),
    (Color::hex(0x62cfd8), Color::hex(0x553556)),
    (Color::hex(0xc4f5ec), Color::hex(0x553556)),
];

const MOONLIGHT: Color = Color::hex(0x8484bc);
/// The rings of a pool of light, from the outside in.
const POOL: [(f64, Color); 3] =
    [(27.0, Color::hex(0xa8a4cc)), (22.0, Color::hex(0xd4cee0)), (17.0, Color::hex(0xffffff))];

/// How one cell is moving.
#[derive(Clone, Copy, Default)]
pub struct Motion {
    /// The quarter turns that its picture lags behind the puzzle.
    pub lag: f64,
    /// From 0, dry, to 1, in full bloom.
    pub bloom: f64,
}

pub struct Garden {
    hedge: Sprite,
    frame: NineSlice,
    panel: NineSlice,
    lawns: Vec<Sprite>,
    channels: Vec<Animation>,
    spring: Animation,
    /// Each opens over one second.
    flowers: [Animation; 2],
    pub hand: Sprite,
    pub brackets: Sprite,
    /// Drawn anew on every frame, so it needs no care when the device is replaced.
    light: Offscreen,
}

impl Garden {
    pub fn new(store: &mut Store) -> Result<Self, Error> {
        let sheet = Sheet::new(art!(store, "board/pieces")?.origin(Anchor::Center), (CELL, CELL))?;
        let four = |first: u32, seconds| sheet.animation(first..first + 4, seconds);
        let (border, side) = (Insets::new(FRAME, FRAME, FRAME, FRAME), COLUMNS as u32 * CELL);
        Ok(Self {
            hedge: art!(store, "board/hedge")?,
            frame: NineSlice { sprite: art!(store, "board/frame")?, border },
            panel: kit::panel(store)?,
            lawns: sheet.cells().take(8).collect(),
            channels: (2..7).map(|row| four(row * 4, 0.15)).collect::<Result<_, _>>()?,
            spring: four(28, 0.15)?,
            flowers: [four(32, 0.25)?.once(), four(36, 0.25)?.once()],
            hand: sheet.cell(40)?,
            brackets: sheet.cell(41)?,
            light: store.add_offscreen((side, side))?,
        })
    }

    pub fn draw_ground(&self, draw: &mut DrawList, places: &Arrangement) {
        let canvas = draw.layout().area(Area::Canvas);
        draw.repeat_from(self.hedge, grown(canvas, 1.0), places.board.corner());
        draw.nine_slice(self.frame, grown(places.board, FRAME.into()));
        for cell in 0..CELLS {
            let lawn = (chance(cell as u64, 0) * 4.0) as usize * 2 + cell % 2;
            draw.sprite(self.lawns[lawn], places.middle(cell));
        }
    }

    pub fn draw_pieces(
        &self,
        draw: &mut DrawList,
        places: &Arrangement,
        puzzle: &Puzzle,
        motions: &[Motion; CELLS],
        seconds: f64,
    ) {
        // A turning channel passes over its neighbours, and flowers stand over everything.
        draw.sorted(|draw| {
            for (cell, motion) in motions.iter().enumerate() {
                let (at, openings) = (places.middle(cell), puzzle.cells[cell]);
                let Some(channel) = self.channel(openings.turned(places.on_end.into()), seconds)
                else {
                    continue;
                };
                let swaps: &[_] = if motion.bloom > 0.0 { &[] } else { &DRY };
                draw.depth(motion.lag.abs().min(1.0)).palette(swaps, |draw| {
                    draw.sprite(channel.rotate(-motion.lag * FRAC_PI_2), at);
                });
                if cell == SPRING {
                    draw.depth(2).sprite(self.spring.at(seconds), at);
                } else if puzzle.has_flower(cell) {
                    draw.depth(2).sprite(self.flowers[cell / 2 % 2].at(motion.bloom), at);
                }
            }
        });
        self.draw_light(draw, places, motions, seconds);
    }

    pub fn draw_panel(
        &self,
        draw: &mut DrawList,
        places: &Arrangement,
        puzzle: &Puzzle,
        title: &str,
    ) {
        draw.nine_slice(self.panel, places.panel);
        let panel = WorldRect::from(places.panel);
        let (top, (watered, all)) = (panel.corner() + (panel.width / 2.0, 5), puzzle.flowers());
        draw.text(kit::label(title).color(GOLD), top);
        if panel.width > panel.height {
            let count = format!("{watered} of {all} in bloom");
            return draw.text(kit::label(&count), top + (0, 13));
        }
        let help = "Turn the channels to water every flower";
        draw.text(kit::label(help).wrap(places.panel.width - 10), top + (0, 16));
        for flower in 0..all {
            let place = WorldPoint::new((flower % 5) as f64 - 2.0, (flower / 5) as f64) * 15.0;
            let bloom = if flower < watered { 0.5 } else { 0.0 };
            draw.sprite(self.flowers[0].at(bloom), top + place + (0, 77));
        }
    }

    fn channel(&self, openings: Openings, seconds: f64) -> Option<Sprite> {
        SHAPES.iter().zip(&self.channels).find_map(|(shape, channel)| {
            let quarters = (0..4).find(|quarters| shape.turned(*quarters) == openings)?;
            Some(channel.at(seconds).turn(quarters))
        })
    }

    /// The pools merge on a canvas of their own, which then darkens the board in one blend.
    fn draw_light(
        &self,
        draw: &mut DrawList,
        places: &Arrangement,
        motions: &[Motion; CELLS],
        seconds: f64,
    ) {
        draw.offscreen(self.light, |draw| {
            draw.clear(MOONLIGHT);
            for (radius, color) in POOL {
                for (cell, motion) in motions.iter().enumerate().filter(|(_, it)| it.bloom > 0.0) {
                    let flicker = wave(seconds * 0.4 + chance(cell as u64, 1));
                    draw.circle(places.offset(cell), (radius + flicker) * motion.bloom, color);
                }
            }
        });
        let light = self.light.sprite().region(0, 0, places.board.width, places.board.height);
        draw.blend(Blend::Multiply, |draw| draw.sprite(light, places.board.corner()));
    }
}
