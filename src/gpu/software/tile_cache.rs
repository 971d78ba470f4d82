//! Keeps each large tile map's pixels from one frame to the next, so that only what scrolls in is
//! drawn. Mesa's fast path copies a texture in a third of the time that looking up its cells takes.
//! A real GPU gains nothing by it.
//!
//! A map pixel lies at its own coordinates, wrapped around the texture, so kept ones never move.

use crate::Error;
use crate::content::{Image, Source};
use crate::draw::list::{
    Affine, Batch, Command, Destination, Extra, Instance, PipelineKey, ShaderFeatures, SurfaceKind,
};
use crate::gpu::passes::layers::with_margin;
use crate::gpu::passes::plan::{Call, Viewport};
use crate::gpu::passes::planner::Planner;
use crate::gpu::resources::blending::Blending;
use crate::gpu::resources::render_texture::{RenderTexture, TexturePool};
use crate::gpu::resources::submit_guard::DroppedEncoders;
use crate::layout::{Margins, Point, Rect, Region, ScreenRect, Size};

// Each map takes a canvas of memory.
const MOST_MAPS: usize = 8;
const MOST_CANVAS_PIXELS: u64 = 1 << 21;
const LEAST_SHARE_OF_CANVAS: u64 = 8;

const LABEL: &str = "pixelstage tile cache";

#[derive(Default)]
pub(super) struct TileCache {
    pool: TexturePool,
    /// In drawing order, from the last frame alone.
    maps: Vec<Kept>,
    dropped: DroppedEncoders,
}

struct Kept {
    texture: RenderTexture,
    /// The versions of the cells and of the tiles' page, and the tint.
    look: ([u64; 2], u32),
    animation_frames: Vec<Extra>,
    /// The map pixels that the texture holds.
    held: Region,
}

impl TileCache {
    /// Brings the kept maps up to date, and turns their batches into copies from them.
    pub fn update(&mut self, planner: &mut Planner) -> Result<(), Error> {
        if self.dropped.take() {
            self.maps.clear();
        }
        let canvas = planner.frame.layout.canvas();
        // The pool's textures can be twice as large as asked for, and a quad must reach their texels.
        let suits =
            canvas.area() <= MOST_CANVAS_PIXELS && canvas.longest_side() < Image::MAX_SIDE / 4;
        let mut count = 0;
        for index in (0..planner.frame.commands.len()).filter(|_| suits) {
            if let Command::Draw(
                batch @ Batch { destination: Destination::Canvas(_), map: Some(_), .. },
            ) = &planner.frame.commands[index]
                && count < MOST_MAPS
                && let Some(copies) = self.keep(&batch.clone(), count, planner)?
            {
                planner.frame.commands[index] = Command::Draw(copies);
                count += 1;
            }
        }
        self.maps.truncate(count);
        Ok(())
    }

    /// The textures are drawn afresh unless the frame was `recorded` in an encoder that is submitted.
    pub fn end_frame(&mut self, recorded: Option<&wgpu::CommandEncoder>) -> u32 {
        match recorded {
            Some(encoder) if !self.maps.is_empty() => self.dropped.guard().send_with(encoder),
            _ => self.maps.clear(),
        }
        self.pool.end_frame()
    }

    /// Gives the batch to draw in place of `batch`, if its map is worth keeping.
    fn keep(
        &mut self,
        batch: &Batch,
        index: usize,
        planner: &mut Planner,
    ) -> Result<Option<Batch>, Error> {
        let (frame, canvas) = (&planner.frame, planner.frame.layout.canvas());
        let (Some((map, _)), Some(page), &[quad]) =
            (batch.map, batch.page, frame.instances_of(batch))
        else {
            return Ok(None);
        };
        let affine = *Affine::at(&frame.extras, quad.source.index());
        let one = 1 << affine.fraction_bits;
        let [x, y] = [0, 1].map(|i| {
            i32::from(affine.corner[i]) * i32::from(affine.size[i]) + affine.start[i] / one
        });
        let shown = Region::new(x, y, quad.size[0].into(), quad.size[1].into());
        let sources =
            [planner.store_textures.texture(map.texture)?, planner.store_textures.texture(page)?];
        let is_unscaled = (affine.across, affine.down) == ([one, 0], [0, one]);
        let is_large = shown.size().area() * LEAST_SHARE_OF_CANVAS >= canvas.area();
        // An offscreen canvas changes without a new version.
        let tiles_are_offscreen = sources[1].target.is_some();
        // A copy has no cells for a material, a normal or `Replace` to tell apart.
        let key = batch.key;
        let needs_cells = key.material.is_some()
            || key.features.discard
            || frame.has_surfaces && key.surface != SurfaceKind::Unlit;
        if !is_unscaled || !is_large || tiles_are_offscreen || needs_cells {
            return Ok(None);
        }

        let size = with_margin(canvas, planner.bindings.max_side);
        let texture = self.pool.take(planner.bindings, LABEL, size, planner.bindings.own_format);
        let look = (sources.map(|source| source.version), quad.tint);
        let mut kept =
            Kept { texture: texture.clone(), look, animation_frames: Vec::new(), held: shown };
        let animation_frames =
            &frame.extras[affine.table[0] as usize..][..affine.table[1] as usize];
        let mut held = Region::default();
        if let Some(old) = self.maps.get_mut(index) {
            kept.animation_frames = std::mem::take(&mut old.animation_frames);
            if (&old.texture.view, old.look) == (&texture.view, look)
                && kept.animation_frames == animation_frames
            {
                held = old.held;
            }
        }
        animation_frames.clone_into(&mut kept.animation_frames);
        self.maps.splice(index..self.maps.len().min(index + 1), [kept]);

        let at_corner = add_quads(planner, [Instance { corner: [0; 2], ..quad }]);
        let missing = Margins::around(held, shown).iter();
        for (offset, clip) in missing.flat_map(|strip| pieces(strip, shown, texture.size())) {
            let corner = Point::saturating([0, 1].map(|i| clip.start()[i] - offset[i]));
            planner.draw_into(LABEL, &texture, None);
            let call = planner.call_for(
                &Batch { instances: at_corner.clone(), ..*batch },
                Blending::Replace,
                None,
            )?;
            planner.call(Call {
                viewport: Some(Viewport { corner, size: texture.size(), clip }),
                ..call
            });
        }

        let copies = pieces(shown, shown, texture.size()).map(|(offset, wrapped)| Instance {
            corner: [0, 1].map(|i| quad.corner[i] + offset[i] as u16),
            size: [wrapped.width as u16, wrapped.height as u16],
            source: Source::texel([wrapped.x, wrapped.y]),
            tint: u32::MAX,
        });
        let (instances, copy) =
            (add_quads(planner, copies), Some(planner.plan.copies.len() as u32));
        planner.plan.copies.push(Some(texture));
        let key = PipelineKey { features: ShaderFeatures::default(), ..batch.key };
        Ok(Some(Batch { key, copy, map: None, instances, ..*batch }))
    }
}

fn add_quads(
    planner: &mut Planner,
    quads: impl IntoIterator<Item = Instance>,
) -> std::ops::Range<u32> {
    let instances = planner.frame.instances.to_mut();
    let start = instances.len() as u32;
    instances.extend(quads);
    start..instances.len() as u32
}

/// Cuts `part` of `whole` where it wraps around a texture. Gives each piece's offset from the
/// corner of `whole`, and its place in the texture.
fn pieces(
    part: Region,
    whole: Region,
    texture: Size,
) -> impl Iterator<Item = ([i64; 2], ScreenRect)> {
    let sides = texture.sides();
    [[0, 0], [1, 0], [0, 1], [1, 1]].into_iter().filter_map(move |step| {
        let start = [0, 1].map(|i| (part.start()[i] / sides[i] + step[i]) * sides[i]);
        let piece = part.intersect(Rect::between(start, [0, 1].map(|i| start[i] + sides[i])));
        let [x, y] = [0, 1].map(|i| (piece.start()[i] - start[i]) as i32);
        let offset = [0, 1].map(|i| piece.start()[i] - whole.start()[i]);
        (!piece.is_empty()).then(|| (offset, Rect::new(x, y, piece.width, piece.height)))
    })
}
