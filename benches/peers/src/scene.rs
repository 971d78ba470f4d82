//! What each case draws on each frame. Positions are whole pixels of the peers' target, so that no
//! contender's rounding shows.

use crate::Case;

pub const ATLAS: u32 = 128;
pub const SPRITE: u32 = 16;
pub const TILE: u32 = 8;
pub const GLYPH: u32 = 8;

pub const LIGHT_RADIUS: u32 = 48;
pub const AMBIENT: [u8; 3] = [64, 64, 96];
/// Text wraps after this many glyphs.
pub const COLUMNS: u32 = 118;

/// What a frame is made of, in order, for a contender with no tile maps, text or light.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Tiles,
    Sprites,
    /// Multiplies what is there by a map of the lights.
    Light,
    Outline,
    Letters,
}

/// A sprite that is turned about its centre.
#[derive(Clone, Copy, Default)]
pub struct Particle {
    pub index: u32,
    pub centre: [f32; 2],
    pub radians: f32,
    pub scale: f32,
    pub alpha: u8,
}

/// A square of the atlas, and where it goes.
#[derive(Clone, Copy)]
pub struct Piece {
    pub source: [u32; 2],
    pub side: u32,
    pub at: [f32; 2],
}

pub struct TileLayer {
    /// Row by row: an index into the atlas cut as tiles.
    pub cells: Vec<Option<u32>>,
    pub scroll: [u32; 2],
}

impl TileLayer {
    pub const CELLS: [u32; 2] = [512, 128];
}

pub struct Scene {
    pub case: Case,
    /// Rows 0-15 hold 8 round sprites, 16-31 opaque tiles, 32-47 tiles with holes, 48-63 glyphs.
    pub atlas: Vec<u8>,
    pub layers: Vec<TileLayer>,
    /// Which of the 8 sprites, and where.
    pub sprites: Vec<(u32, [f32; 2])>,
    /// Those that cover, and then those that add.
    pub particles: [Vec<Particle>; 2],
    /// Each one's centre and colour.
    pub lights: Vec<([f32; 2], [u8; 3])>,
    /// Words of `a` to `z`, and where they start.
    pub text: Vec<(String, [f32; 2])>,
    buffers: Vec<Vec<u8>>,
    frame: u32,
}

fn random(a: u32, b: u32) -> u32 {
    let mixed =
        (u64::from(a) << 32 | u64::from(b)).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as u32
}

fn picture([width, height]: [u32; 2], seed: u32, covered: impl Fn(u32, u32) -> bool) -> Vec<u8> {
    let pixel = |index: u32| {
        if covered(index % width, index / width) { random(index, seed) | 0xff << 24 } else { 0 }
    };
    (0..width * height).flat_map(|index| pixel(index).to_le_bytes()).collect()
}

impl Scene {
    /// The tile that the glyph `a` is.
    pub const FIRST_GLYPH: u32 = 96;

    pub fn new(case: Case) -> Self {
        let atlas = picture([ATLAS; 2], 0, |x, y| match y / 16 {
            0 => {
                (2 * (x % 16)).abs_diff(15).pow(2) + (2 * y).abs_diff(15).pow(2)
                    < 200 + 8 * (x / 16)
            }
            1 => true,
            2 => !random(x / 2, y / 2).is_multiple_of(4),
            _ => random(x, y).is_multiple_of(2) && x % 8 < 6,
        });
        // A full backdrop, then layers with tiles in half and a quarter of their cells.
        let layer = |depth: u32| {
            let tile = |cell| {
                random(cell, depth)
                    .is_multiple_of(1 << depth)
                    .then(|| 32 + 32 * depth.min(1) + random(depth, cell) % 32)
            };
            TileLayer {
                cells: (0..TileLayer::CELLS[0] * TileLayer::CELLS[1]).map(tile).collect(),
                scroll: [0; 2],
            }
        };
        let line = |row: u32| {
            (
                (0..50).map(|i| char::from(b'a' + (random(row, i) % 26) as u8)).collect(),
                [8, 8 + 10 * row].map(|at| (at * case.zoom()) as f32),
            )
        };
        let (layers, sprites, lines, buffers) = match case {
            Case::Game | Case::Smooth | Case::Lit => (3, 2000, 10, 0),
            Case::Gliding => (0, 2000, 0, 0),
            Case::Text => (0, 0, 1, 0),
            Case::RecordRotated | Case::Particles => (0, 0, 0, 0),
            Case::Record | Case::Crowd | Case::CrowdSpread => (0, 100_000, 0, 0),
            Case::Framebuffer => (0, 0, 0, 4),
            Case::Present1080p | Case::Present4k | Case::Startup => (0, 0, 0, 1),
        };
        let particles = match case {
            Case::RecordRotated => [100_000, 0],
            Case::Particles => [10_000; 2],
            _ => [0; 2],
        };
        Self {
            case,
            particles: particles.map(|count| vec![Particle::default(); count]),
            lights: vec![Default::default(); if case == Case::Lit { 64 } else { 0 }],
            atlas,
            layers: (0..layers).map(layer).collect(),
            sprites: vec![(0, [0.0; 2]); sprites],
            text: (0..lines).map(line).collect(),
            buffers: (0..buffers).map(|seed| picture(case.canvas(), seed, |_, _| true)).collect(),
            frame: 0,
        }
    }

    pub fn set_frame(&mut self, frame: u32) {
        self.frame = frame;
        let (case, zoom) = (self.case, self.case.zoom());
        let spread = if case == Case::CrowdSpread { 10 } else { 1 };
        // A position has this many steps in each pixel of the canvas.
        let steps = if case == Case::Gliding { zoom } else { 1 };
        let world = case.canvas().map(|side| (side * spread + SPRITE) * steps);
        let corner = |index: u32| {
            [0, 1].map(|axis| {
                let along =
                    (random(index, axis) / 2 + frame * (1 + index % 3)) % world[axis as usize];
                (along * zoom / steps) as f32 - (SPRITE * zoom) as f32
            })
        };
        let centre = |index| corner(index).map(|at| at + SPRITE as f32 / 2.0);
        for (sprite, index) in self.sprites.iter_mut().zip(0..) {
            *sprite = (random(index, 2) % 8, corner(index));
        }
        let covering = self.particles[0].len() as u32;
        for (particle, index) in self.particles.iter_mut().flatten().zip(0..) {
            let (adds, turn) = (index >= covering, (random(index, 3) / 2 + 9 * frame) % 1000);
            *particle = Particle {
                index: random(index, 2) % 8,
                centre: centre(index),
                radians: turn as f32 * std::f32::consts::TAU / 1000.0,
                scale: if adds { 0.5 + (random(index, 4) % 100) as f32 / 100.0 } else { 1.0 },
                // So faint that ten of them do not add up to white.
                alpha: if adds {
                    16
                } else if case == Case::Particles {
                    128
                } else {
                    255
                },
            };
        }
        for (light, index) in self.lights.iter_mut().zip(5000..) {
            *light = (centre(index), [5, 6, 7].map(|channel| random(index, channel) as u8));
        }
        if case == Case::Text {
            let letters = (0..5000).flat_map(|i| {
                let ends_word = i % 9 == 8 || random(frame, i).is_multiple_of(8);
                [Some(char::from(b'a' + (random(i, frame) % 26) as u8)), ends_word.then_some(' ')]
            });
            self.text[0].0 = letters.flatten().collect();
        }
        for (layer, speed) in self.layers.iter_mut().zip(1..) {
            layer.scroll = [frame * speed % 3000, frame * speed / 2 % 600];
        }
    }

    /// The whole canvas, in the cases that have no drawing.
    pub fn buffer(&self) -> Option<&[u8]> {
        self.buffers.get(self.frame as usize % self.buffers.len().max(1)).map(Vec::as_slice)
    }

    /// The parts that have anything in them, each with its tint. Particles come after them.
    pub fn parts(&self) -> impl Iterator<Item = (Part, [u8; 3])> {
        let (is_lit, white) = (self.case == Case::Lit, [255; 3]);
        let parts = [
            (!self.layers.is_empty(), Part::Tiles, white),
            // The peers' colour stands in for our material.
            (!self.sprites.is_empty(), Part::Sprites, if is_lit { [255, 128, 128] } else { white }),
            (is_lit, Part::Light, white),
            (self.case == Case::Text, Part::Outline, [0; 3]),
            (!self.text.is_empty(), Part::Letters, white),
        ];
        parts.into_iter().filter_map(|(is_there, part, tint)| is_there.then_some((part, tint)))
    }

    /// Not black under outlined text, so that the outline is checked too.
    pub fn backdrop(&self) -> [u8; 3] {
        if self.case == Case::Text { AMBIENT } else { [0; 3] }
    }

    /// Tiles off the canvas are culled.
    #[inline]
    pub fn pieces(&self, part: Part, mut draw: impl FnMut(Piece)) {
        match part {
            Part::Tiles => self.tiles(draw),
            Part::Sprites => {
                for &(index, at) in &self.sprites {
                    draw(Piece { source: [index * SPRITE, 0], side: SPRITE, at });
                }
            }
            Part::Light => {}
            Part::Outline => self.letters(|Piece { source, side, at: [x, y] }| {
                for around in [0u8, 1, 2, 3, 5, 6, 7, 8] {
                    let at = [x + f32::from(around % 3) - 1.0, y + f32::from(around / 3) - 1.0];
                    draw(Piece { source, side, at });
                }
            }),
            Part::Letters => self.letters(draw),
        }
    }

    #[inline]
    fn tiles(&self, mut draw: impl FnMut(Piece)) {
        let (target, side) = (self.case.target(), TILE * self.case.zoom());
        for TileLayer { cells, scroll } in &self.layers {
            let [columns, rows] =
                [0, 1].map(|i| scroll[i] / side..(scroll[i] + target[i]).div_ceil(side));
            for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
                if let Some(index) = cells[(y * TileLayer::CELLS[0] + x) as usize] {
                    draw(tile(
                        index,
                        [
                            (x * side) as f32 - scroll[0] as f32,
                            (y * side) as f32 - scroll[1] as f32,
                        ],
                    ));
                }
            }
        }
    }

    #[inline]
    fn letters(&self, mut draw: impl FnMut(Piece)) {
        let side = GLYPH * self.case.zoom();
        for (words, [x, y]) in &self.text {
            let (mut column, mut row) = (0, 0);
            for word in words.split(' ') {
                if column + word.len() as u32 > COLUMNS {
                    (column, row) = (0, row + 1);
                }
                for (letter, column) in word.bytes().zip(column..) {
                    let at = [x + (column * side) as f32, y + (row * side) as f32];
                    draw(tile(Self::FIRST_GLYPH + u32::from(letter - b'a'), at));
                }
                column += word.len() as u32 + 1;
            }
        }
    }
}

fn tile(index: u32, at: [f32; 2]) -> Piece {
    Piece { source: [index % 16 * TILE, index / 16 * TILE], side: TILE, at }
}

/// A white light as opaque RGBA, twice its radius wide, with our falloff.
pub fn light_picture() -> Vec<u8> {
    let (side, reach) = (2 * LIGHT_RADIUS, LIGHT_RADIUS.pow(2));
    let pixel = |index: u32| {
        let square: u32 =
            [index % side, index / side].iter().map(|at| at.abs_diff(LIGHT_RADIUS).pow(2)).sum();
        let level = ((reach.saturating_sub(square) * 255 / reach).pow(2) / 255) as u8;
        [level, level, level, 255]
    };
    (0..side * side).flat_map(pixel).collect()
}
