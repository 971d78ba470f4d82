//! Keeps each large tile map's pixels from one frame to the next, so that only what scrolls in is
//! drawn. Mesa's fast path copies a picture in a third of the time that looking up its cells takes.
//! A real GPU gains nothing by it.
//!
//! A map pixel lies at its own coordinates, wrapped around the picture, so kept ones never move.

use crate::Error;
use crate::draw::list::{Batch, Extra};
use crate::gpu::passes::layers::with_margin;
use crate::gpu::passes::plan::{Call, Quad, Viewport};
use crate::gpu::passes::planner::Planner;
use crate::gpu::resources::pipelines::{Blending, Filter};
use crate::gpu::resources::render_texture::{RenderTexture, TexturePool};
use crate::gpu::resources::submit_guard::DroppedEncoders;
use crate::layout::{Margins, Point, Rect, Region, ScreenRect, Size};

// Each map takes a canvas of memory.
const MOST_MAPS: usize = 8;
const MOST_CANVAS_PIXELS: u64 = 1 << 21;
const LEAST_SHARE_OF_CANVAS: u64 = 8;

#[derive(Default)]
pub(crate) struct TileCache {
    pub pool: TexturePool,
    /// In drawing order, from the last frame alone.
    maps: Vec<Kept>,
    dropped: DroppedEncoders,
}

impl TileCache {
    /// Has the pictures drawn afresh if `encoder` is never submitted.
    pub fn depend_on(&self, encoder: &wgpu::CommandEncoder) {
        if !self.maps.is_empty() {
            self.dropped.guard().send_with(encoder);
        }
    }

    pub fn forget(&mut self) {
        self.maps.clear();
    }
}

struct Kept {
    picture: RenderTexture,
    /// The versions of the cells and of the tiles' page, and the tint.
    look: ([u64; 2], u32),
    animation_frames: Vec<Extra>,
    /// The map pixels that the picture holds.
    held: Region,
    /// The instance that it stands in for.
    instance: u32,
}

impl Planner<'_> {
    /// Brings the kept maps up to date.
    pub fn update_tile_cache(&mut self) -> Result<(), Error> {
        let (list, canvas) = (self.list, self.list.layout().canvas());
        if self.plan.tile_cache.dropped.take() {
            self.plan.tile_cache.forget();
        }
        let pays = self.bindings.has_fast_copies() && canvas.area() <= MOST_CANVAS_PIXELS;
        let mut count = 0;
        for batch in list.batches.iter().filter(|batch| pays && batch.is_on_canvas()) {
            if count < MOST_MAPS && self.keep(batch, count)? {
                count += 1;
            }
        }
        self.plan.tile_cache.maps.truncate(count);
        Ok(())
    }

    /// Draws `batch` from its kept picture, if it has one.
    pub fn kept_map(&mut self, batch: &Batch, blending: Blending) -> bool {
        let maps = &self.plan.tile_cache.maps;
        let Some(kept) = maps.iter().find(|it| it.instance == batch.instances.start) else {
            return false;
        };
        let picture = kept.picture.clone();
        let corner = self.list.instances_of(batch)[0].rect().start();
        let quads = pieces(kept.held, kept.held, picture.size()).map(|(offset, wrapped)| Quad {
            texels: [wrapped.x as f32, wrapped.y as f32, 1.0, 1.0],
            ..Quad::copy(Rect::new(
                (corner[0] + offset[0]) as i32,
                (corner[1] + offset[1]) as i32,
                wrapped.width,
                wrapped.height,
            ))
        });
        self.blit(&picture, Filter::Nearest, false, blending, quads);
        true
    }

    fn keep(&mut self, batch: &Batch, index: usize) -> Result<bool, Error> {
        let (list, canvas) = (self.list, self.list.layout().canvas());
        let (Some(map), Some(page), Some(drawn)) =
            (batch.map, batch.page, list.unscaled_map(batch))
        else {
            return Ok(false);
        };
        let textures =
            [self.store_textures.texture(map.texture)?, self.store_textures.texture(page)?];
        let (size, shown) = (with_margin(canvas, self.bindings.max_side), drawn.shown.size());
        let suits = shown.fits_in(size) && shown.area() * LEAST_SHARE_OF_CANVAS >= canvas.area();
        // An offscreen canvas changes without a new version.
        let tiles_are_offscreen = textures[1].target.is_some();
        if !suits || tiles_are_offscreen {
            return Ok(false);
        }
        let TileCache { pool, maps, .. } = &mut self.plan.tile_cache;
        let picture = pool.take(self.bindings, size, self.bindings.own_format);
        let mut kept = Kept {
            picture: picture.clone(),
            look: (textures.map(|texture| texture.version), drawn.tint),
            animation_frames: Vec::new(),
            held: drawn.shown,
            instance: batch.instances.start,
        };
        let mut held = Region::default();
        if let Some(old) = maps.get_mut(index) {
            kept.animation_frames = std::mem::take(&mut old.animation_frames);
            let is_same = (&old.picture.view, old.look) == (&picture.view, kept.look);
            if is_same && kept.animation_frames == drawn.animation_frames {
                held = old.held;
            }
        }
        drawn.animation_frames.clone_into(&mut kept.animation_frames);
        maps.splice(index..maps.len().min(index + 1), [kept]);

        let missing = Margins::around(held, drawn.shown).iter();
        let missing = missing.flat_map(|strip| pieces(strip, drawn.shown, picture.size()));
        for (offset, clip) in missing.filter(|(_, wrapped)| !wrapped.is_empty()) {
            let corner = [0, 1].map(|i| clip.start()[i] - drawn.corner[i] - offset[i]);
            let window = Viewport { corner: Point::saturating(corner), size: picture.size(), clip };
            self.draw_into(&picture, None);
            let call = self.call_for(batch, Blending::Replace)?;
            self.call(Call { viewport: Some(window), ..call });
        }
        Ok(true)
    }
}

/// Cuts `part` of `whole` where it wraps around a picture. Gives each piece's offset from the
/// corner of `whole`, and its place in the picture. Pieces may be empty.
fn pieces(part: Region, whole: Region, picture: Size) -> [([i64; 2], ScreenRect); 4] {
    let sides = picture.sides();
    [[0, 0], [1, 0], [0, 1], [1, 1]].map(|step| {
        let start = [0, 1].map(|i| (part.start()[i] / sides[i] + step[i]) * sides[i]);
        let piece = part.intersect(Rect::between(start, [0, 1].map(|i| start[i] + sides[i])));
        let [x, y] = [0, 1].map(|i| (piece.start()[i] - start[i]) as i32);
        let offset = [0, 1].map(|i| piece.start()[i] - whole.start()[i]);
        (offset, Rect::new(x, y, piece.width, piece.height))
    })
}
