//! Textures that we draw into and read back from, and a pool that keeps them between frames.

use wgpu::{BindGroup, TextureFormat, TextureView};

use super::bindings::Bindings;
use super::shaders::Filter;
use crate::gpu::device::{size_of, target, view_of};
use crate::layout::Size;

#[derive(Clone)]
pub(crate) struct RenderTexture {
    pub view: TextureView,
    pub as_target: BindGroup,
    pub nearest: BindGroup,
    linear: BindGroup,
}

impl RenderTexture {
    pub fn new(bindings: &Bindings, label: &str, size: Size, format: TextureFormat) -> Self {
        let view = view_of(label, &target(&bindings.device, label, size, format));
        Self {
            as_target: bindings.bind_size(label, size),
            nearest: bindings.bind_nearest(label, &view),
            linear: bindings.bind_linear(label, &view),
            view,
        }
    }

    pub fn bound_for(&self, filter: Filter) -> &BindGroup {
        if filter == Filter::Sharp { &self.linear } else { &self.nearest }
    }

    pub fn size(&self) -> Size {
        size_of(self.view.texture())
    }
}

/// Hands out textures that are at least as large as asked for. A steady frame gets the ones that
/// it had last time, in the same order. One pool holds one format.
#[derive(Default)]
pub(crate) struct TexturePool {
    /// The taken ones come first.
    textures: Vec<Pooled>,
    taken: usize,
    made: u32,
}

struct Pooled {
    texture: RenderTexture,
    idle_frames: u32,
}

impl TexturePool {
    /// Layers come and go as cameras cross whole pixels, so spare textures are kept for a while.
    const IDLE_FRAMES: u32 = 120;
    const MOST_SPARE: usize = 8;

    pub fn take(
        &mut self,
        bindings: &Bindings,
        label: &str,
        size: Size,
        format: TextureFormat,
    ) -> RenderTexture {
        let roomy = Size::new(2 * size.width + 32, 2 * size.height + 32);
        let suits = |has: Size| size.fits_in(has) && has.fits_in(roomy);
        let spare = &self.textures[self.taken..];
        let index = spare.iter().position(|it| suits(it.texture.size())).unwrap_or(spare.len());
        if index == spare.len() {
            // A miss among spare textures suggests a resize, and that more will follow.
            let slack = |side: u32| if spare.is_empty() { side } else { side + side / 4 + 16 };
            let [width, height] =
                [size.width, size.height].map(|it| slack(it).min(bindings.max_side));
            let texture = RenderTexture::new(bindings, label, Size::new(width, height), format);
            self.textures.push(Pooled { texture, idle_frames: 0 });
            self.made += 1;
        }
        self.textures[self.taken..=self.taken + index].rotate_right(1);
        self.textures[self.taken].idle_frames = 0;
        self.taken += 1;
        self.textures[self.taken - 1].texture.clone()
    }

    /// Says how many textures were made since the last call.
    pub fn end_frame(&mut self) -> u32 {
        self.textures.truncate(std::mem::take(&mut self.taken) + Self::MOST_SPARE);
        self.textures.retain_mut(|pooled| {
            pooled.idle_frames += 1;
            pooled.idle_frames <= Self::IDLE_FRAMES
        });
        std::mem::take(&mut self.made)
    }
}
