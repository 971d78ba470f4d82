//! What any part of the crate asks of a device.

use wgpu::{Device, TextureFormat, TextureUsages};

use crate::layout::Size;

pub(crate) const LABEL: Option<&str> = Some("pixelstage");

pub(crate) fn is_software(adapter: &wgpu::AdapterInfo) -> bool {
    adapter.device_type == wgpu::DeviceType::Cpu
}

/// The format of pages and of every texture that we draw into.
pub(crate) fn own_format(device: &Device) -> TextureFormat {
    let adapter = device.adapter_info();
    // Mesa's software rasteriser has a fast path for plain textured rectangles, in BGRA only.
    match is_software(&adapter) && adapter.backend == wgpu::Backend::Vulkan {
        true => TextureFormat::Bgra8Unorm,
        false => TextureFormat::Rgba8Unorm,
    }
}

/// The longest side of a screen, a canvas or an image.
pub(crate) fn max_side(device: &Device) -> u32 {
    device.limits().max_texture_dimension_2d.min(Size::MAX_SIDE)
}

/// It can be sampled and written, besides `usage`.
pub(crate) fn texture(
    device: &Device,
    size: Size,
    format: TextureFormat,
    usage: TextureUsages,
) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: LABEL,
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
pub(crate) fn target(device: &Device, size: Size, format: TextureFormat) -> wgpu::Texture {
    texture(device, size, format, TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC)
}

pub(crate) fn extent(size: Size) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.width, height: size.height, depth_or_array_layers: 1 }
}

pub(crate) fn size_of(texture: &wgpu::Texture) -> Size {
    Size::new(texture.width(), texture.height())
}
