//! A buffer that a texture's rows are copied to, for the CPU to read.

use wgpu::{CommandEncoder, Device};

use crate::Error;
use crate::gpu::device::extent;
use crate::layout::Size;

/// For textures of four bytes a pixel.
#[derive(Debug)]
pub(crate) struct Readback {
    pub buffer: wgpu::Buffer,
}

impl Readback {
    pub fn new(device: &Device, size: Size) -> Result<Self, Error> {
        let (bytes, most) = (Self::bytes_for(size), device.limits().max_buffer_size);
        if bytes > most {
            let limit = (most / 4).isqrt() as u32;
            return Err(Error::TooLarge { what: "capture", size, limit });
        }
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("pixelstage readback buffer"),
            size: bytes,
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        Ok(Self { buffer })
    }

    /// Copies `size` pixels from the texture's top left corner.
    pub fn copy(&self, encoder: &mut CommandEncoder, texture: &wgpu::Texture, size: Size) {
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(padded_row(size)),
            rows_per_image: None,
        };
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &self.buffer, layout },
            extent(size),
        );
    }

    /// The rows of a copy of `size`, once the buffer is mapped.
    pub fn rows(&self, size: Size) -> Result<Rows, Error> {
        let bytes = self.buffer.get_mapped_range(..Self::bytes_for(size)).map_err(Error::gpu)?;
        Ok(Rows { bytes, size })
    }

    pub fn bytes_for(size: Size) -> u64 {
        u64::from(padded_row(size)) * u64::from(size.height)
    }
}

pub(crate) struct Rows {
    bytes: wgpu::BufferView,
    size: Size,
}

impl Rows {
    pub fn iter(&self) -> impl Iterator<Item = &[[u8; 4]]> {
        let rows = self.bytes.chunks(padded_row(self.size) as usize);
        rows.map(|row| &row.as_chunks().0[..self.size.width as usize])
    }
}

fn padded_row(size: Size) -> u32 {
    (size.width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}
