//! Flattens each frame's cels into one RGBA picture.

use std::collections::HashMap;

use super::blend::{Mode, product};
use super::chunks::{Cel, Document, Encoding, Layer};
use crate::assets::fault::{Budget, Fault};
use crate::content::{Color, Image, Orientation};
use crate::layout::{CanvasRect, Size};

pub(in crate::assets) struct Composer<'a> {
    document: &'a Document<'a>,
    palette: [[u8; 4]; 256],
    /// The pixels of each tileset that was needed so far.
    tilesets: HashMap<u32, Vec<u8>>,
    work: Budget,
}

impl<'a> Composer<'a> {
    pub fn new(document: &'a Document<'a>) -> Self {
        let work = Budget::new("pixels in all cels", 1 << 30);
        Self { document, palette: [[0; 4]; 256], tilesets: HashMap::new(), work }
    }

    /// Frames must be asked for in order, since each may change the palette.
    pub fn frame(&mut self, index: usize) -> Result<Image, Fault> {
        let Document { frames, layers, .. } = self.document;
        for (entry, color) in &frames[index].recolors {
            self.palette[usize::from(*entry)] = *color;
        }
        // Under each group that is flattened by itself: its cels' layers and its subgroups.
        let mut members: HashMap<Option<usize>, Vec<usize>> = HashMap::new();
        for &layer in frames[index].cels.keys().filter(|layer| layers[**layer].exported) {
            let mut member = Some(layer);
            while let Some(layer) = member {
                let group = layers[layer].parent.filter(|_| self.document.composes_groups);
                let siblings = members.entry(group).or_default();
                siblings.push(layer);
                member = group.filter(|_| siblings.len() == 1);
            }
        }
        self.group(&frames[index].cels, None, &mut members)
    }

    fn group(
        &mut self,
        cels: &HashMap<usize, Cel<'_>>,
        group: Option<usize>,
        members: &mut HashMap<Option<usize>, Vec<usize>>,
    ) -> Result<Image, Fault> {
        let mut order = members.remove(&group).unwrap_or_default();
        order.sort_by_key(|layer| {
            let z_index = cels.get(layer).map_or(0, |cel| cel.z_index);
            (*layer as i32 + z_index, z_index)
        });
        let size = self.document.size;
        let mut flat = vec![0; size.area() as usize * 4];
        for index in order {
            let layer = &self.document.layers[index];
            let (image, corner, cel_opacity) = match cels.get(&index) {
                Some(cel) => {
                    let (image, corner) = self.cel(cel, layer)?;
                    (image, corner, cel.opacity)
                }
                None => {
                    self.work.spend(self.document.size.area())?;
                    (self.group(cels, Some(index), members)?, [0; 2], 255)
                }
            };
            // Hue, saturation, colour and luminosity blend as normal in a grey file.
            let mode = match layer.mode {
                Mode::NonSeparable(_) if self.document.pixel_bytes == 2 => Mode::Normal,
                mode => mode,
            };
            let opacity = product(layer.opacity.into(), cel_opacity.into()) as u8;
            let rows = flat
                .as_chunks_mut()
                .0
                .chunks_exact_mut(size.width as usize)
                .skip(corner[1] as usize);
            for (row, tops) in
                rows.zip(image.pixels().chunks_exact(image.size().width.max(1) as usize))
            {
                for (under, top) in row[corner[0] as usize..].iter_mut().zip(tops) {
                    *under = mode.blend((*under).into(), (*top).into(), opacity).to_array();
                }
            }
        }
        Ok(Image::new(size, flat)?)
    }

    /// The part of a cel that is on the canvas, and its corner.
    fn cel(&mut self, cel: &Cel<'_>, layer: &Layer) -> Result<(Image, [i32; 2]), Fault> {
        let Cel { size, mut data, .. } = *cel;
        self.work.spend(size.area())?;
        let length = size.area() * self.document.pixel_bytes;
        let pixels = match cel.encoding {
            // Aseprite writes no pixels for it, not even an empty stream.
            _ if size.is_empty() => Vec::new(),
            Encoding::Raw => data.take(length as usize)?.to_vec(),
            Encoding::Zlib => data.inflate(length)?,
            Encoding::Tiles(masks) => return self.tiles(cel, layer, masks),
        };
        Ok(self.cut(cel.corner, size, |x, y| {
            self.color(&pixels, (y * size.width + x) as usize, layer.background)
        }))
    }

    fn tiles(
        &mut self,
        cel: &Cel<'_>,
        layer: &Layer,
        [index_mask, flip_x, flip_y, diagonal]: [u32; 4],
    ) -> Result<(Image, [i32; 2]), Fault> {
        let found = layer.tileset.and_then(|id| self.document.tilesets.get_key_value(&id));
        let (id, tileset) = found.ok_or_else(|| Fault::invalid("a tilemap has no tileset"))?;
        let tile = tileset.tile;
        if !self.tilesets.contains_key(id) {
            let remedy = "embed it in the file";
            let external = || Fault::Unsupported("an external tileset".into(), remedy);
            let count = tile.area() * u64::from(tileset.count);
            self.work.spend(count)?;
            let length = count * self.document.pixel_bytes;
            self.tilesets.insert(*id, tileset.data.ok_or_else(external)?.inflate(length)?);
        }
        let size = Size::new(cel.size.width * tile.width, cel.size.height * tile.height);
        self.work.spend(size.area().min(self.document.size.area()))?;
        let (cells, pixels) = (cel.data.inflate(cel.size.area() * 4)?, &self.tilesets[id]);
        let (cells, sides) = (cells.as_chunks().0, tile.sides().map(|side| side as i32));
        Ok(self.cut(cel.corner, size, |x, y| {
            let cell = cells[(y / tile.height * cel.size.width + x / tile.width) as usize];
            let bits = |mask: u32| u32::from_le_bytes(cell) & mask;
            let turn = Orientation::new(bits(diagonal) != 0, bits(flip_x) != 0, bits(flip_y) != 0);
            let [x, y] = turn.source_of([x as i32 % sides[0], y as i32 % sides[1]], sides);
            if bits(index_mask) >= tileset.count || x >= sides[0] || y >= sides[1] {
                return Color::TRANSPARENT;
            }
            let row = bits(index_mask) as usize * tile.height as usize + y as usize;
            self.color(pixels, row * tile.width as usize + x as usize, false)
        }))
    }

    /// Asks `color` for those pixels of a picture at `corner` that are on the canvas.
    fn cut(
        &self,
        [x, y]: [i32; 2],
        size: Size,
        color: impl Fn(u32, u32) -> Color,
    ) -> (Image, [i32; 2]) {
        let canvas = CanvasRect::of_size(self.document.size);
        let seen = CanvasRect::new(x, y, size.width, size.height).intersect(canvas);
        let (left, top) = (seen.x.abs_diff(x), seen.y.abs_diff(y));
        (Image::from_fn(seen.size(), |x, y| color(left + x, top + y)), [seen.x, seen.y])
    }

    #[inline]
    fn color(&self, pixels: &[u8], index: usize, background: bool) -> Color {
        match self.document.pixel_bytes {
            4 => pixels.as_chunks::<4>().0[index].into(),
            2 => {
                let [grey, alpha] = pixels.as_chunks().0[index];
                Color::rgba(grey, grey, grey, alpha)
            }
            _ if pixels[index] == self.document.transparent_index && !background => {
                Color::TRANSPARENT
            }
            _ => self.palette[usize::from(pixels[index])].into(),
        }
    }
}
