//! The cases, and what each draws on each frame. Positions are whole pixels, so that no
//! contender's rounding shows.

pub const ATLAS: u32 = 128;
pub const SPRITE: u32 = 16;
pub const TILE: u32 = 8;
pub const GLYPH: u32 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Case {
    Record,
    Present1080p,
    Present4k,
    Framebuffer,
    Game,
    Crowd,
    CrowdSpread,
    Startup,
}

impl Case {
    pub const ALL: [(&str, Case); 8] = [
        ("record", Self::Record),
        ("present-1080p", Self::Present1080p),
        ("present-4k", Self::Present4k),
        ("framebuffer", Self::Framebuffer),
        ("game", Self::Game),
        ("crowd", Self::Crowd),
        ("crowd-spread", Self::CrowdSpread),
        ("startup", Self::Startup),
    ];

    pub fn canvas(self) -> [u32; 2] {
        match self {
            Self::Present1080p | Self::Startup => [320, 180],
            Self::Present4k | Self::Framebuffer => [960, 540],
            _ => [640, 360],
        }
    }

    pub fn screen(self) -> [u32; 2] {
        if self == Self::Present4k { [3840, 2160] } else { [1920, 1080] }
    }

    pub fn is_final_pass(self) -> bool {
        matches!(self, Self::Present1080p | Self::Present4k)
    }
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
    /// Lines of `a` to `z`, and where each starts.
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
                [8.0, 8.0 + 10.0 * row as f32],
            )
        };
        let (layers, sprites, lines, buffers) = match case {
            Case::Game => (3, 2000, 10, 0),
            Case::Record | Case::Crowd | Case::CrowdSpread => (0, 100_000, 0, 0),
            Case::Framebuffer => (0, 0, 0, 4),
            Case::Present1080p | Case::Present4k | Case::Startup => (0, 0, 0, 1),
        };
        Self {
            case,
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
        let spread = if self.case == Case::CrowdSpread { 10 } else { 1 };
        let world = self.case.canvas().map(|side| side * spread + SPRITE);
        for (sprite, index) in self.sprites.iter_mut().zip(0..) {
            let along = |axis: u32| {
                (random(index, axis) / 2 + frame * (1 + index % 3)) % world[axis as usize]
            };
            *sprite = (random(index, 2) % 8, [0, 1].map(|axis| along(axis) as f32 - SPRITE as f32));
        }
        for (layer, speed) in self.layers.iter_mut().zip(1..) {
            layer.scroll = [frame * speed % 3000, frame * speed / 2 % 600];
        }
    }

    /// The whole canvas, in the cases that have no drawing.
    pub fn buffer(&self) -> Option<&[u8]> {
        self.buffers.get(self.frame as usize % self.buffers.len().max(1)).map(Vec::as_slice)
    }

    /// Everything in order, for a contender with no tile maps or text. Tiles off the canvas are culled.
    #[inline]
    pub fn pieces(&self, mut draw: impl FnMut(Piece)) {
        let tile = |index: u32, at| Piece {
            source: [index % 16 * TILE, index / 16 * TILE],
            side: TILE,
            at,
        };
        let canvas = self.case.canvas();
        for TileLayer { cells, scroll } in &self.layers {
            let [columns, rows] =
                [0, 1].map(|i| scroll[i] / TILE..(scroll[i] + canvas[i]).div_ceil(TILE));
            for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
                if let Some(index) = cells[(y * TileLayer::CELLS[0] + x) as usize] {
                    draw(tile(
                        index,
                        [
                            (x * TILE) as f32 - scroll[0] as f32,
                            (y * TILE) as f32 - scroll[1] as f32,
                        ],
                    ));
                }
            }
        }
        for &(index, at) in &self.sprites {
            draw(Piece { source: [index * SPRITE, 0], side: SPRITE, at });
        }
        for (line, [x, y]) in &self.text {
            for (letter, column) in line.bytes().zip(0..) {
                draw(tile(
                    Self::FIRST_GLYPH + u32::from(letter - b'a'),
                    [x + (column * GLYPH) as f32, *y],
                ));
            }
        }
    }
}
