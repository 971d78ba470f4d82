//! A texture that a Bevy camera renders to, with the offscreen canvas that it is copied into.

use bevy::camera::{ManualTextureViewHandle, RenderTarget};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::renderer::RenderDevice;
use bevy::render::texture::{ManualTextureView, ManualTextureViews};
use pixelstage::{Error, Offscreen, Size, wgpu};

use crate::canvas::PixelStore;

/// Our texture views are numbered from here, far from the small numbers that games choose.
const FIRST_HANDLE: u32 = 0x7078_0000;

pub(crate) struct Layer {
    pub texture: wgpu::TextureView,
    pub offscreen: Offscreen,
    handle: ManualTextureViewHandle,
}

impl Layer {
    pub fn target(&self) -> RenderTarget {
        RenderTarget::TextureView(self.handle)
    }
}

/// Makes and frees layers.
#[derive(SystemParam)]
pub(crate) struct Layers<'w> {
    pub device: Res<'w, RenderDevice>,
    pub views: ResMut<'w, ManualTextureViews>,
    store: ResMut<'w, PixelStore>,
}

impl Layers<'_> {
    /// Leaves a layer of `size` in `slot`.
    pub fn resize(&mut self, slot: &mut Option<Layer>, size: Size) -> Result<Offscreen, Error> {
        if let Some(layer) = slot.as_ref().filter(|it| it.offscreen.sprite().size() == size) {
            return Ok(layer.offscreen);
        }
        self.free(slot);
        let limit = self.device.limits().max_texture_dimension_2d;
        if size.width.max(size.height) > limit {
            return Err(Error::TooLarge { what: "canvas", size, limit });
        }
        let offscreen = self.store.add_offscreen(size)?;
        let (handle, view) = add_view(&self.device, &mut self.views, size);
        *slot = Some(Layer { texture: view, offscreen, handle });
        Ok(offscreen)
    }

    pub fn free(&mut self, slot: &mut Option<Layer>) {
        let Some(layer) = slot.take() else { return };
        self.views.remove(&layer.handle);
        // It is already gone if the game has replaced the store.
        let _ = self.store.free_image(layer.offscreen.sprite());
    }
}

/// Makes a texture for cameras to render to, under a handle that is not in use.
pub(crate) fn add_view(
    device: &RenderDevice,
    views: &mut ManualTextureViews,
    Size { width, height }: Size,
) -> (ManualTextureViewHandle, wgpu::TextureView) {
    let texture = device.wgpu_device().create_texture(&wgpu::TextureDescriptor {
        label: Some("pixelstage Bevy target"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8UnormSrgb,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT
            | wgpu::TextureUsages::TEXTURE_BINDING
            | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
    });
    let (view, mut handle) =
        (texture.create_view(&default()), ManualTextureViewHandle(FIRST_HANDLE));
    while views.contains_key(&handle) {
        handle.0 += 1;
    }
    let size = UVec2::new(width, height);
    views.insert(handle, ManualTextureView::with_default_format(view.clone().into(), size));
    (handle, view)
}
