//! Textures that we draw into and read back from, and a pool that keeps them between frames.

use wgpu::{BindGroup, TextureFormat, TextureView};

use super::bindings::Bindings;
use crate::gpu::device::{size_of, target};
use crate::layout::Size;

#[derive(Clone)]
pub(crate) struct RenderTexture {
    pub view: TextureView,
    pub as_target: BindGroup,
    pub nearest: BindGroup,
    pub linear: BindGroup,
}

impl RenderTexture {
    pub fn new(bindings: &Bindings, size: Size, format: TextureFormat) -> Self {
        let view = target(&bindings.device, size, format).create_view(&Default::default());
        Self {
            as_target: bindings.bind_size(size),
            nearest: bindings.bind_nearest(&view),
            linear: bindings.bind_linear(&view),
            view,
        }
    }

    pub fn size(&self) -> Size {
        size_of(self.view.texture())
    }
}

/// Hands out pictures that are at least as large as asked for. A steady frame gets the ones that
/// it had last time, in the same order. One pool holds one format.
#[derive(Default)]
pub(crate) struct TexturePool {
    /// The taken ones come first.
    pictures: Vec<Pooled>,
    taken: usize,
    pub made: u32,
}

struct Pooled {
    picture: RenderTexture,
    idle_frames: u32,
}

impl TexturePool {
    /// Layers come and go as cameras cross whole pixels, so spare pictures are kept for a while.
    const IDLE_FRAMES: u32 = 120;
    const MOST_SPARE: usize = 8;

    pub fn take(
        &mut self,
        bindings: &Bindings,
        size: Size,
        format: TextureFormat,
    ) -> RenderTexture {
        let roomy = Size::new(2 * size.width + 32, 2 * size.height + 32);
        let suits = |has: Size| size.fits_in(has) && has.fits_in(roomy);
        let spare = &self.pictures[self.taken..];
        let index = spare.iter().position(|it| suits(it.picture.size())).unwrap_or(spare.len());
        if index == spare.len() {
            // A miss among spare pictures suggests a resize, and that more will follow.
            let slack = |side: u32| if spare.is_empty() { side } else { side + side / 4 + 16 };
            let [width, height] =
                [size.width, size.height].map(|it| slack(it).min(bindings.max_side));
            let picture = RenderTexture::new(bindings, Size::new(width, height), format);
            self.pictures.push(Pooled { picture, idle_frames: 0 });
            self.made += 1;
        }
        self.pictures[self.taken..=self.taken + index].rotate_right(1);
        self.pictures[self.taken].idle_frames = 0;
        self.taken += 1;
        self.pictures[self.taken - 1].picture.clone()
    }

    pub fn end_frame(&mut self) {
        self.pictures.truncate(std::mem::take(&mut self.taken) + Self::MOST_SPARE);
        self.pictures.retain_mut(|pooled| {
            pooled.idle_frames += 1;
            pooled.idle_frames <= Self::IDLE_FRAMES
        });
    }
}
