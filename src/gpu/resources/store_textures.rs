//! The GPU's copy of the store: a texture for each of the CPU's.

use std::sync::{Arc, Weak};

use wgpu::{BindGroup, CommandEncoder, TextureFormat, TextureView};

use super::bindings::Bindings;
use super::render_texture::RenderTexture;
use super::submit_guard::DroppedEncoders;
use super::upload::{Texels, Uploader};
use crate::Error;
use crate::content::Store;
use crate::content::store::{CpuTexture, TextureKind};
use crate::gpu::device::size_of;

pub(crate) struct StoreTexture {
    pub view: TextureView,
    pub bound: BindGroup,
    /// An offscreen canvas can also be drawn into.
    pub target: Option<RenderTexture>,
    /// New with each upload, and never that of another texture.
    pub version: u64,
    /// The index of the texture that holds its normals.
    pub normals: Option<u32>,
}

#[derive(Default)]
struct GpuCopy {
    of: Weak<()>,
    textures: Vec<Option<StoreTexture>>,
    dropped: DroppedEncoders,
}

#[derive(Default)]
pub(crate) struct StoreTextures {
    current: GpuCopy,
    /// Those of stores that were swapped out of the renderer, kept for as long as they live.
    parked: Vec<GpuCopy>,
    last_version: u64,
}

impl StoreTextures {
    /// The texture of a handle that has been checked, after [`sync`](Self::sync).
    pub fn texture(&self, index: u32) -> Result<&StoreTexture, Error> {
        self.current.textures.get(index as usize).and_then(Option::as_ref).ok_or(Error::StaleHandle)
    }

    /// A checked handle's texture. With none it is the first page, which is always there.
    pub fn or_first(&self, index: Option<u32>) -> &StoreTexture {
        let texture = self.texture(index.unwrap_or_default());
        texture.expect("the store was synced, and keeps the built-in font")
    }

    /// Sends what has changed, and says how many textures that made.
    pub fn sync(
        &mut self,
        store: &mut Store,
        bindings: &Bindings,
        uploader: &mut Uploader,
        encoder: &mut CommandEncoder,
    ) -> Result<u32, Error> {
        self.switch_to(store);
        let GpuCopy { textures, dropped, .. } = &mut self.current;
        if dropped.take() {
            store.resend_all();
        }
        if store.changed.is_empty() {
            return Ok(0);
        }
        let (guard, mut made) = (dropped.guard(), 0);
        for index in store.changed.drain(..) {
            textures.resize_with(textures.len().max(index + 1), || None);
            let slot = &mut textures[index];
            // A store from elsewhere may hold what this device cannot. Drawing that is a mistake.
            let fits = |it: &&mut CpuTexture| it.size.longest_side() <= bindings.max_side;
            let Some(texture) = store.textures.get_mut(index).filter(fits) else {
                *slot = None;
                continue;
            };
            let is_new = std::mem::take(&mut texture.is_new);
            slot.take_if(|old| is_new || size_of(old.view.texture()) != texture.size);
            made += u32::from(slot.is_none());
            let on_gpu = slot.get_or_insert_with(|| StoreTexture::new(bindings, texture));
            self.last_version += 1;
            (on_gpu.version, on_gpu.normals) = (self.last_version, texture.normals);
            let width = texture.size.width as usize;
            for region in texture.dirty.drain() {
                let words = &texture.words[region.y as usize * width + region.x as usize..];
                let texels = Texels {
                    data: bytemuck::cast_slice(words),
                    stride: width * 4,
                    region,
                    recurs: false,
                };
                uploader.texture(encoder, on_gpu.view.texture(), texels)?;
            }
        }
        guard.send_with(encoder);
        Ok(made)
    }

    fn switch_to(&mut self, store: &mut Store) {
        let identity = Arc::downgrade(&store.identity);
        if !self.current.of.ptr_eq(&identity) {
            let copy = match self.parked.iter().position(|copy| copy.of.ptr_eq(&identity)) {
                Some(index) => self.parked.swap_remove(index),
                None => GpuCopy { of: store.start_new_copy(), ..GpuCopy::default() },
            };
            self.parked.push(std::mem::replace(&mut self.current, copy));
        }
        self.parked.retain(|copy| copy.of.strong_count() > 0);
    }
}

impl StoreTexture {
    fn new(bindings: &Bindings, texture: &CpuTexture) -> Self {
        let (size, format) = (texture.size, bindings.own_format);
        let (bound, view, target) = match texture.kind {
            TextureKind::SharedPage(_) | TextureKind::OwnPage | TextureKind::Normals => {
                let label = "pixelstage atlas page";
                let view = bindings.texture(label, size, format);
                (bindings.bind_nearest(label, &view), view, None)
            }
            TextureKind::Cells => {
                let label = "pixelstage tile map cells";
                let view = bindings.texture(label, size, TextureFormat::R32Uint);
                (bindings.bind_integers(label, &view), view, None)
            }
            TextureKind::Offscreen => {
                let target =
                    RenderTexture::new(bindings, "pixelstage offscreen canvas", size, format);
                (target.nearest.clone(), target.view.clone(), Some(target))
            }
        };
        Self { view, bound, target, version: 0, normals: None }
    }
}
