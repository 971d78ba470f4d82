//! Drops quads that later opaque ones hide. A software driver takes a hundred times as long to
//! draw a small quad as this takes to test one; a real GPU does not, so it is not used there.

use crate::content::store::CpuTexture;
use crate::content::{Source, Store};
use crate::draw::Blend;
use crate::draw::list::{Command, Instance, Resolved};
use crate::gpu::passes::layers::Layer;

// With fewer quads, or fewer over each pixel, too few are hidden to pay for the search.
const LEAST_QUADS: usize = 1000;
const LEAST_OVERDRAW: u64 = 4;

/// One bit for each pixel that is known to be painted over. The words of one column of 64 pixels
/// lie together, so that a quad's rows are one slice.
#[derive(Default)]
pub(super) struct Cover {
    words: Vec<u64>,
    height: usize,
}

impl Instance {
    /// Scaled and rotated sprites are not followed to their texels.
    fn can_hide(&self) -> bool {
        self.tint >> 24 == 255 && (self.source == Source::NONE || self.source.decode().is_some())
    }
}

impl Cover {
    /// Each column that the quad touches: its rows' words, its first pixel, and the quad's bits.
    fn columns(
        &self,
        quad: &Instance,
    ) -> impl Iterator<Item = (std::ops::Range<usize>, usize, u64)> + use<> {
        let ([left, top], [width, rows]) =
            (quad.corner.map(usize::from), quad.size.map(usize::from));
        let (right, height) = (left + width, self.height);
        (left / 64..right.div_ceil(64)).map(move |column| {
            let (from, to) = (left.max(column * 64), right.min(column * 64 + 64));
            let start = column * height + top;
            (start..start + rows, from, u64::MAX >> (64 - (to - from)) << (from % 64))
        })
    }

    fn hides(&self, quad: &Instance) -> bool {
        self.columns(quad)
            .all(|(rows, _, bits)| self.words[rows].iter().fold(bits, |all, row| all & row) == bits)
    }

    fn add(&mut self, quad: &Instance, page: Option<&CpuTexture>) {
        if !quad.can_hide() {
            return;
        }
        for (rows, from, bits) in self.columns(quad) {
            let rows = &mut self.words[rows];
            match (page, quad.source.decode()) {
                _ if quad.source == Source::NONE => rows.iter_mut().for_each(|row| *row |= bits),
                (Some(page), Some(([u, v], orientation))) if !page.words.is_empty() => {
                    let stride = page.size.width as i32;
                    let [across, down] = orientation.steps(stride);
                    let first = v * stride + u + (from as i32 - i32::from(quad.corner[0])) * across;
                    for (row, y) in rows.iter_mut().zip(0..) {
                        let mut open = bits & !*row;
                        while open != 0 {
                            let bit = open.trailing_zeros();
                            let texel =
                                first + y * down + (bit as usize - from % 64) as i32 * across;
                            *row |= u64::from(page.words[texel as usize] >> 24 == 255) << bit;
                            open &= open - 1;
                        }
                    }
                }
                _ => {}
            }
        }
    }
}

impl Cover {
    pub fn cull(&mut self, frame: &mut Resolved, layer: &Layer, store: &Store) {
        let canvas = frame.layout.canvas();
        let batches = frame.commands[layer.commands.clone()].iter().filter_map(Command::batch);
        let batches =
            batches.filter(|batch| batch.is_on_canvas()).map(|batch| frame.instances_of(batch));
        let opaque = batches.clone().flatten().filter(|quad| quad.can_hide());
        let area = opaque.map(|quad| u64::from(quad.size[0]) * u64::from(quad.size[1]));
        if batches.map(<[_]>::len).sum::<usize>() < LEAST_QUADS
            || area.sum::<u64>() < LEAST_OVERDRAW * canvas.area()
        {
            return;
        }
        self.height = canvas.height as usize + 1;
        self.words.clear();
        self.words.resize((canvas.width as usize + 1).div_ceil(64) * self.height, 0);
        let instances = frame.instances.to_mut();
        for command in frame.commands[layer.commands.clone()].iter_mut().rev() {
            let Command::Draw(batch) = command else { continue };
            if !batch.is_on_canvas() {
                continue;
            }
            let page = batch.page.and_then(|page| store.textures.get(page as usize));
            // The quads that stay move to the end of the batch's range, in their order.
            let mut kept = batch.instances.end;
            for index in batch.instances.clone().rev() {
                let quad = instances[index as usize];
                if !self.hides(&quad) {
                    kept -= 1;
                    instances[kept as usize] = quad;
                    if batch.key.blend == Blend::Normal {
                        self.add(&quad, page);
                    }
                }
            }
            batch.instances.start = kept;
        }
    }
}
