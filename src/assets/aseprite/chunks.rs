//! The chunks of an Aseprite file, checked against the limits. Pixels stay compressed.

use std::collections::HashMap;

use super::blend::Mode;
use super::palette::{Recolors, read_old_palette, read_palette};
use super::reader::Reader;
use crate::Error;
use crate::assets::fault::{Budget, Fault};
use crate::assets::frames::{MAX_PIXELS, SliceKey, Tag};
use crate::content::Image;
use crate::layout::Size;

const MAX_LAYERS: usize = 4096;
const MAX_GROUP_DEPTH: usize = 64;

#[derive(Default)]
pub(in crate::assets) struct Document<'a> {
    pub size: Size,
    /// 4 for RGBA, 2 for grey, 1 for indexed.
    pub pixel_bytes: u64,
    pub transparent_index: u8,
    /// Whether a group is flattened first, and then blended with its own mode and opacity.
    pub composes_groups: bool,
    pub(super) layers: Vec<Layer>,
    pub(super) frames: Vec<Frame<'a>>,
    pub(super) tilesets: HashMap<u32, Tileset<'a>>,
    pub tags: Vec<Tag>,
    pub slices: Vec<(String, Vec<SliceKey>)>,
    has_layer_opacity: bool,
    has_new_palette: bool,
}

pub(super) struct Layer {
    pub parent: Option<usize>,
    depth: usize,
    /// Visible, in no hidden group, and not a reference.
    pub exported: bool,
    pub background: bool,
    pub tileset: Option<u32>,
    pub mode: Mode,
    pub opacity: u8,
}

#[derive(Default)]
pub(super) struct Frame<'a> {
    pub seconds: f64,
    pub cels: HashMap<usize, Cel<'a>>,
    /// The palette entries that change on this frame.
    pub recolors: Recolors,
}

#[derive(Clone, Copy)]
pub(super) struct Cel<'a> {
    pub corner: [i32; 2],
    pub opacity: u8,
    pub z_index: i32,
    /// In pixels, or for a tilemap in tiles.
    pub size: Size,
    pub encoding: Encoding,
    pub data: Reader<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Encoding {
    Raw,
    Zlib,
    /// The masks of a tile's index and of its x, y and diagonal flips.
    Tiles([u32; 4]),
}

pub(super) struct Tileset<'a> {
    pub tile: Size,
    pub count: u32,
    pub data: Option<Reader<'a>>,
}

pub(super) fn has_signature(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

fn check_pixels(what: &'static str, count: u64) -> Result<(), Error> {
    Budget::new(what, MAX_PIXELS).spend(count)
}

fn unknown(what: &str, number: impl std::fmt::Display) -> Fault {
    Fault::Unsupported(format!("{what} {number}"), "export a PNG sheet")
}

impl<'a> Document<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self, Fault> {
        if !has_signature(bytes) {
            return Err(Fault::invalid("it does not start as one"));
        }
        let mut file = Reader(bytes);
        let mut header = Reader(&file.take(128)?[6..]);
        let (frame_count, size) = (header.word()?, header.size()?);
        let (depth, flags, usual_duration) = (header.word()?, header.dword()?, header.word()?);
        header.take(8)?;
        Error::check_size("frame", size, Image::MAX_SIDE)?;
        check_pixels("pixels in all frames", size.area() * u64::from(frame_count))?;
        if ![8, 16, 32].contains(&depth) || frame_count == 0 {
            return Err(Fault::invalid("its header is damaged"));
        }
        let mut document = Self {
            size,
            pixel_bytes: (depth / 8).into(),
            transparent_index: header.byte()?,
            has_layer_opacity: flags & 1 != 0,
            composes_groups: flags & 2 != 0,
            ..Self::default()
        };
        for _ in 0..frame_count {
            document.read_frame(file.block()?, usual_duration)?;
        }
        Ok(document)
    }

    fn read_frame(&mut self, mut block: Reader<'a>, usual_duration: u16) -> Result<(), Fault> {
        if block.word()? != 0xf1fa {
            return Err(Fault::invalid(format!("frame {} is damaged", self.frames.len())));
        }
        let (short_count, duration) = (block.word()?, block.word()?);
        block.take(2)?;
        let count = Some(block.dword()?).filter(|count| *count > 0).unwrap_or(short_count.into());
        let milliseconds = if duration > 0 { duration } else { usual_duration };
        let mut frame = Frame { seconds: f64::from(milliseconds) / 1000.0, ..Frame::default() };
        for _ in 0..count {
            let mut chunk = block.block()?;
            match chunk.word()? {
                kind @ (0x0004 | 0x0011) if !self.has_new_palette => {
                    read_old_palette(chunk, kind == 0x0011, &mut frame.recolors)?
                }
                0x2004 => self.read_layer(chunk)?,
                0x2005 => self.read_cel(chunk, &mut frame)?,
                0x2018 => self.read_tags(chunk)?,
                0x2019 => {
                    self.has_new_palette = true;
                    read_palette(chunk, &mut frame.recolors)?
                }
                0x2022 => self.read_slice(chunk)?,
                0x2023 => self.read_tileset(chunk)?,
                // Profiles, masks, user data and the like change no pixel.
                0x0004 | 0x0011 | 0x2006..=0x2008 | 0x2016 | 0x2017 | 0x2020 | 0x2021 => {}
                kind => return Err(unknown("a chunk of type", format!("{kind:#06x}"))),
            }
        }
        self.frames.push(frame);
        Ok(())
    }

    fn read_layer(&mut self, mut chunk: Reader<'a>) -> Result<(), Fault> {
        let (flags, kind, depth) = (chunk.word()?, chunk.word()?, usize::from(chunk.word()?));
        chunk.take(4)?;
        let (mode, opacity) = (chunk.word()?, chunk.array::<4>()?[0]);
        chunk.string()?;
        Error::check_count("layers", self.layers.len() + 1, MAX_LAYERS)?;
        Error::check_count("nested groups", depth, MAX_GROUP_DEPTH)?;
        if kind > 2 {
            return Err(unknown("a layer of type", kind));
        }
        let mode = Mode::from_number(mode).ok_or_else(|| unknown("the blend mode", mode))?;
        let parent = self.layers.iter().rposition(|layer| layer.depth < depth);
        let (visible, background, reference) = (flags & 1 != 0, flags & 8 != 0, flags & 64 != 0);
        self.layers.push(Layer {
            parent,
            depth,
            exported: visible && !reference && parent.is_none_or(|it| self.layers[it].exported),
            background,
            tileset: (kind == 2).then(|| chunk.dword()).transpose()?,
            mode: if background { Mode::Normal } else { mode },
            opacity: if self.has_layer_opacity && !background { opacity } else { 255 },
        });
        Ok(())
    }

    fn read_cel(&self, mut chunk: Reader<'a>, frame: &mut Frame<'a>) -> Result<(), Fault> {
        let layer = usize::from(chunk.word()?);
        let (corner, opacity) = ([chunk.short()?, chunk.short()?], chunk.byte()?);
        let (kind, z_index) = (chunk.word()?, chunk.short()?);
        chunk.take(5)?;
        if layer >= self.layers.len() {
            return Err(Fault::invalid("a cel lies on no layer"));
        }
        let (size, encoding, data) = match kind {
            0 => (chunk.size()?, Encoding::Raw, chunk),
            1 => {
                let linked = self.frames.get(usize::from(chunk.word()?));
                let linked = linked.and_then(|frame| frame.cels.get(&layer));
                let linked = linked.ok_or_else(|| Fault::invalid("a cel is linked to none"))?;
                (linked.size, linked.encoding, linked.data)
            }
            2 => (chunk.size()?, Encoding::Zlib, chunk),
            3 => {
                let (size, bits) = (chunk.size()?, chunk.word()?);
                if bits != 32 {
                    return Err(unknown("tiles with a bit count of", bits));
                }
                let masks = [chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.dword()?];
                chunk.take(10)?;
                (size, Encoding::Tiles(masks), chunk)
            }
            _ => return Err(unknown("a cel of type", kind)),
        };
        check_pixels("pixels in one cel", size.area())?;
        frame.cels.insert(layer, Cel { corner, opacity, z_index, size, encoding, data });
        Ok(())
    }

    fn read_tileset(&mut self, mut chunk: Reader<'a>) -> Result<(), Fault> {
        let (id, flags, count, tile) =
            (chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.size()?);
        chunk.take(16)?;
        chunk.string()?;
        Error::check_size("tile", tile, Image::MAX_SIDE)?;
        check_pixels("pixels in one tileset", tile.area() * u64::from(count))?;
        let (external, embedded) = (flags & 1 != 0, flags & 2 != 0);
        chunk.take(8 * usize::from(external) + 4 * usize::from(embedded))?;
        self.tilesets.insert(id, Tileset { tile, count, data: embedded.then_some(chunk) });
        Ok(())
    }

    fn read_tags(&mut self, mut chunk: Reader<'a>) -> Result<(), Fault> {
        let count = chunk.word()?;
        chunk.take(8)?;
        for _ in 0..count {
            let (first, last) = (chunk.word()?.into(), chunk.word()?.into());
            let (direction, repeat) = (chunk.byte()?, chunk.word()?);
            chunk.take(10)?;
            if direction > 3 {
                return Err(unknown("the tag direction", direction));
            }
            let (backward, ping_pong) = (direction & 1 != 0, direction & 2 != 0);
            self.tags.push(Tag { name: chunk.string()?, first, last, backward, ping_pong, repeat });
        }
        Ok(())
    }

    fn read_slice(&mut self, mut chunk: Reader<'a>) -> Result<(), Fault> {
        let (count, flags, _reserved) = (chunk.dword()?, chunk.dword()?, chunk.dword()?);
        let (name, mut keys) = (chunk.string()?, Vec::new());
        for _ in 0..count {
            keys.push(SliceKey {
                frame: chunk.dword()? as usize,
                corner: chunk.longs()?,
                size: chunk.longs()?,
                centre: (flags & 1 != 0).then(|| chunk.longs()).transpose()?,
                pivot: (flags & 2 != 0).then(|| chunk.longs()).transpose()?,
            });
        }
        keys.sort_by_key(|key| key.frame);
        self.slices.extend((!keys.is_empty()).then_some((name, keys)));
        Ok(())
    }
}
