//! What any part of the crate asks of a device.

use wgpu::{Device, TextureFormat, TextureUsages};

use crate::layout::Size;

/// The longest side of a screen, a canvas or an image.
pub(crate) fn max_side(device: &Device) -> u32 {
    device.limits().max_texture_dimension_2d.min(Size::MAX_SIDE)
}

/// It can be sampled and written, besides `usage`.
pub(crate) fn texture(
    device: &Device,
    label: &str,
    size: Size,
    format: TextureFormat,
    usage: TextureUsages,
) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: Some(label),
        size: extent(size),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
        view_formats: &[],
    })
}

/// It can also be drawn into and read back.
pub(crate) fn target(
    device: &Device,
    label: &str,
    size: Size,
    format: TextureFormat,
) -> wgpu::Texture {
    texture(device, label, size, format, TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC)
}

pub(crate) fn extent(size: Size) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.width, height: size.height, depth_or_array_layers: 1 }
}

pub(crate) fn size_of(texture: &wgpu::Texture) -> Size {
    Size::new(texture.width(), texture.height())
}

pub(crate) fn view_of(label: &str, texture: &wgpu::Texture) -> wgpu::TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor { label: Some(label), ..Default::default() })
}
