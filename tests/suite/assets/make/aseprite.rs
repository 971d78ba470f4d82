//! Writes Aseprite files, chunk by chunk.

use pixelstage::{Color, Image};

use super::zlib;

pub const VISIBLE: i32 = 1;
pub const BACKGROUND_LAYER: i32 = 8;
pub const REFERENCE: i32 = 64;

#[derive(Clone)]
pub struct Chunk(Vec<u8>);

fn words(words: &[i32]) -> Vec<u8> {
    words.iter().flat_map(|word| (*word as u16).to_le_bytes()).collect()
}

fn longs(longs: &[i32]) -> Vec<u8> {
    longs.iter().flat_map(|long| long.to_le_bytes()).collect()
}

fn string(text: &str) -> Vec<u8> {
    [words(&[text.len() as i32]), text.into()].concat()
}

fn block(parts: &[Vec<u8>]) -> Vec<u8> {
    let body = parts.concat();
    [longs(&[body.len() as i32 + 4]), body].concat()
}

fn chunk(parts: &[Vec<u8>]) -> Chunk {
    Chunk(block(parts))
}

/// Frame `n` lasts `100 * (n + 1)` ms. A flag of 1 is layer opacity, and 2 is group opacity.
pub fn file([width, height]: [i32; 2], depth: i32, flags: i32, frames: &[Vec<Chunk>]) -> Vec<u8> {
    let mut parts = vec![words(&[0xa5e0, frames.len() as i32, width, height, depth, flags])];
    parts[0].resize(124, 0);
    for (number, chunks) in (1..).zip(frames) {
        let header = words(&[0xf1fa, chunks.len() as i32, 100 * number, 0, 0, 0]);
        parts.push(block(&[header, chunks.iter().flat_map(|chunk| chunk.0.clone()).collect()]));
    }
    block(&parts)
}

/// `kind` is 0 for images, 1 for a group and 2 for a tilemap of tileset 0.
pub fn layer(flags: i32, kind: i32, depth: i32, mode: i32, opacity: i32) -> Chunk {
    chunk(&[
        words(&[0x2004, flags, kind, depth, 0, 0, mode, opacity, 0]),
        string("layer"),
        longs(&[0]),
    ])
}

pub fn plain_layer() -> Chunk {
    layer(VISIBLE, 0, 0, 0, 255)
}

fn cel_head(layer: i32, [x, y]: [i32; 2], kind: i32, z_index: i32) -> Vec<u8> {
    [words(&[0x2005, layer, x, y]), vec![255], words(&[kind, z_index]), vec![0; 5]].concat()
}

pub fn cel(layer: i32, at: [i32; 2], z_index: i32, size: [i32; 2], pixels: &[u8]) -> Chunk {
    let stream = if pixels.is_empty() { Vec::new() } else { zlib(pixels) };
    chunk(&[cel_head(layer, at, 2, z_index), words(&size), stream])
}

pub fn image_cel(layer: i32, at: [i32; 2], image: &Image) -> Chunk {
    cel(layer, at, 0, [image.size().width as i32, image.size().height as i32], image.rgba())
}

pub fn dot(layer: i32, x: i32, color: Color) -> Chunk {
    cel(layer, [x, 0], 0, [1, 1], &color.to_array())
}

pub fn linked_cel(layer: i32, at: [i32; 2], frame: i32) -> Chunk {
    chunk(&[cel_head(layer, at, 1, 0), words(&[frame])])
}

/// One row of tiles. Bits 31, 30 and 29 flip across, down and diagonally.
pub fn tilemap_cel(layer: i32, tiles: &[i32]) -> Chunk {
    let masks = longs(&[0x1fff_ffff, 1 << 31, 1 << 30, 1 << 29]);
    let size = words(&[tiles.len() as i32, 1, 32]);
    chunk(&[cel_head(layer, [0; 2], 3, 0), size, masks, vec![0; 10], zlib(&longs(tiles))])
}

/// Square tiles, one under another.
pub fn tileset(tiles: &Image) -> Chunk {
    let side = tiles.size().width as i32;
    let head = [words(&[0x2023]), longs(&[0, 6, tiles.size().height as i32 / side])].concat();
    chunk(&[head, words(&[side, side]), vec![0; 16], string(""), longs(&[0]), zlib(tiles.rgba())])
}

pub fn palette(first: i32, colors: &[Color]) -> Chunk {
    let range = longs(&[256, first, first + colors.len() as i32 - 1, 0, 0]);
    let entries = colors.iter().flat_map(|it| [0, 0, it.r, it.g, it.b, it.a]).collect();
    chunk(&[words(&[0x2019]), range, entries])
}

/// Each is a name, its first and last frame, its direction and its repeat count.
pub fn tags(tags: &[(&str, [i32; 2], u8, i32)]) -> Chunk {
    let each = tags.iter().flat_map(|(name, range, direction, repeat)| {
        [words(range), vec![*direction], words(&[*repeat]), vec![0; 10], string(name)].concat()
    });
    chunk(&[words(&[0x2018, tags.len() as i32, 0, 0, 0, 0]), each.collect()])
}

/// Each key is its frame, its rectangle, its centre and its pivot.
pub fn slice(name: &str, keys: &[[i32; 11]]) -> Chunk {
    let head = [words(&[0x2022]), longs(&[keys.len() as i32, 3, 0])].concat();
    chunk(&[head, string(name), longs(keys.as_flattened())])
}
