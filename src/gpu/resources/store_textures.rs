//! The GPU's copy of the store: a texture for each of the CPU's.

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
    view: TextureView,
    pub bound: BindGroup,
    /// An offscreen canvas can also be drawn into.
    pub picture: Option<RenderTexture>,
    /// New with each upload, and never that of another texture.
    pub version: u64,
}

#[derive(Default)]
pub(crate) struct StoreTextures {
    textures: Vec<Option<StoreTexture>>,
    last_version: u64,
    dropped: DroppedEncoders,
}

impl StoreTextures {
    /// The texture of a handle that has been checked, after [`sync`](Self::sync).
    pub fn texture(&self, index: u32) -> Result<&StoreTexture, Error> {
        self.textures.get(index as usize).and_then(Option::as_ref).ok_or(Error::StaleHandle)
    }

    /// Sends what has changed, and says how many textures that made.
    pub fn sync(
        &mut self,
        store: &mut Store,
        bindings: &Bindings,
        uploader: &mut Uploader,
        encoder: &mut CommandEncoder,
    ) -> Result<u32, Error> {
        if self.dropped.take() {
            store.resend_all();
        }
        if store.changed.is_empty() {
            return Ok(0);
        }
        let (guard, mut made) = (self.dropped.guard(), 0);
        for index in store.changed.drain(..) {
            self.textures.resize_with(self.textures.len().max(index + 1), || None);
            let slot = &mut self.textures[index];
            let Some(texture) = store.textures.get_mut(index) else {
                *slot = None;
                continue;
            };
            Error::check_size("image or map", texture.size, bindings.max_side)?;
            let is_new = std::mem::take(&mut texture.is_new);
            slot.take_if(|old| is_new || size_of(old.view.texture()) != texture.size);
            made += u32::from(slot.is_none());
            let on_gpu = slot.get_or_insert_with(|| StoreTexture::new(bindings, texture));
            self.last_version += 1;
            on_gpu.version = self.last_version;
            let target = on_gpu.view.texture();
            let width = texture.size.width as usize;
            for region in texture.dirty.drain() {
                let data = bytemuck::cast_slice(
                    &texture.words[region.y as usize * width + region.x as usize..],
                );
                uploader.texture(
                    encoder,
                    target,
                    Texels { data, stride: width * 4, region, recurs: false },
                )?;
            }
        }
        guard.send_with(encoder);
        Ok(made)
    }
}

impl StoreTexture {
    fn new(bindings: &Bindings, texture: &CpuTexture) -> Self {
        let view_of = |format| bindings.texture(texture.size, format);
        let (bound, view, picture) = match texture.kind {
            TextureKind::SharedPage(_) | TextureKind::OwnPage => {
                let view = view_of(bindings.own_format);
                (bindings.bind_nearest(&view), view, None)
            }
            TextureKind::Cells => {
                let view = view_of(TextureFormat::R32Uint);
                (bindings.bind_integers(&view), view, None)
            }
            TextureKind::Offscreen => {
                let picture = RenderTexture::new(bindings, texture.size, bindings.own_format);
                (picture.nearest.clone(), picture.view.clone(), Some(picture))
            }
        };
        Self { view, bound, picture, version: 0 }
    }
}
