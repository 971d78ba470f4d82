//! What the shortcuts keep for one view, and the points of a frame at which they step in.

use super::occlusion::Cover;
use super::shortcuts::Shortcuts;
use super::tile_cache::TileCache;
use crate::Error;
use crate::content::Store;
use crate::draw::list::Resolved;
use crate::gpu::passes::layers::Layer;
use crate::gpu::passes::planner::Planner;

#[derive(Default)]
pub(crate) struct ShortcutState {
    cover: Cover,
    tile_cache: TileCache,
}

impl ShortcutState {
    /// Comes after the layers are grouped, and before they are packed.
    pub fn cull(
        &mut self,
        shortcuts: Shortcuts,
        frame: &mut Resolved,
        layers: &[Layer],
        store: &Store,
    ) {
        for layer in layers.iter().filter(|_| shortcuts.any) {
            self.cover.cull(frame, layer, store);
        }
    }

    /// Comes before the canvas is planned.
    pub fn cache_tiles(&mut self, planner: &mut Planner) -> Result<(), Error> {
        if planner.bindings.shortcuts.fast_copies {
            self.tile_cache.update(planner)
        } else {
            Ok(())
        }
    }

    /// Comes last, with the encoder if the frame was recorded. Says how many textures were made.
    pub fn end_frame(&mut self, recorded: Option<&wgpu::CommandEncoder>) -> u32 {
        self.tile_cache.end_frame(recorded)
    }
}
