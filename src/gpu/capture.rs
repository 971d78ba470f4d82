//! Reads pictures back from the GPU without waiting for them.

use std::sync::{Arc, OnceLock};

use wgpu::{CommandEncoder, TextureFormat};

use super::bindings::{LABEL, extent, size_of};
use super::format::refusal;
use super::upload::swap_red_and_blue;
use crate::Error;
use crate::draw::Image;
use crate::layout::Size;

/// What to take a picture of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    /// The canvas at its own size, with its layers unshifted and without the overlay.
    Canvas,
    /// Everything that the screen shows.
    Screen,
}

/// A picture on its way back from the GPU. It arrives a frame or two after its encoder is
/// submitted, as later submissions or polls of the device find it done.
#[derive(Clone, Debug, Default)]
pub struct Capture(Arc<OnceLock<Result<Mapped, Error>>>);

#[derive(Debug)]
struct Mapped {
    buffer: wgpu::Buffer,
    size: Size,
    blue_first: bool,
}

impl Capture {
    /// Copies an 8-bit RGBA or BGRA texture that has `COPY_SRC` usage. Its bytes come back as stored.
    pub fn of_texture(
        device: &wgpu::Device,
        encoder: &mut CommandEncoder,
        texture: &wgpu::Texture,
    ) -> Self {
        let capture = Self::default();
        capture.start(device, encoder, texture, size_of(texture));
        capture
    }

    /// Whether [`image`](Self::image) has an answer.
    pub fn is_ready(&self) -> bool {
        self.0.get().is_some()
    }

    /// The picture, once it has arrived. This copies it, so a game may prefer another thread.
    pub fn image(&self) -> Option<Result<Image, Error>> {
        Some(self.0.get()?.as_ref().map_err(Error::clone).and_then(Mapped::image))
    }

    pub(super) fn start(
        &self,
        device: &wgpu::Device,
        encoder: &mut CommandEncoder,
        texture: &wgpu::Texture,
        size: Size,
    ) {
        match copy(device, encoder, texture, size) {
            Err(error) => drop(self.0.set(Err(error))),
            Ok(mapped) => {
                let (slot, buffer) = (self.0.clone(), mapped.buffer.clone());
                encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |result| {
                    let _ = slot.set(
                        result.map(|()| mapped).map_err(|error| Error::Gpu(error.to_string())),
                    );
                });
            }
        }
    }
}

fn padded_row(size: Size) -> u32 {
    (size.width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}

fn copy(
    device: &wgpu::Device,
    encoder: &mut CommandEncoder,
    texture: &wgpu::Texture,
    size: Size,
) -> Result<Mapped, Error> {
    let format = texture.format().remove_srgb_suffix();
    let readable =
        texture.usage().contains(wgpu::TextureUsages::COPY_SRC) && texture.sample_count() == 1;
    if !readable || !matches!(format, TextureFormat::Rgba8Unorm | TextureFormat::Bgra8Unorm) {
        return Err(refusal(
            texture.format(),
            "capture an 8-bit RGBA or BGRA one with COPY_SRC usage and one sample",
        ));
    }
    let (bytes, most) =
        (u64::from(padded_row(size)) * u64::from(size.height), device.limits().max_buffer_size);
    if bytes > most {
        return Err(Error::TooLarge { what: "capture", size, limit: (most / 4).isqrt() as u32 });
    }
    let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: LABEL,
        size: bytes,
        usage,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout {
        offset: 0,
        bytes_per_row: Some(padded_row(size)),
        rows_per_image: None,
    };
    encoder.copy_texture_to_buffer(
        texture.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        extent(size),
    );
    Ok(Mapped { buffer, size, blue_first: format == TextureFormat::Bgra8Unorm })
}

impl Mapped {
    fn image(&self) -> Result<Image, Error> {
        let bytes =
            self.buffer.get_mapped_range(..).map_err(|error| Error::Gpu(error.to_string()))?;
        let mut rgba = Vec::with_capacity(self.size.area() as usize * 4);
        for row in bytes.chunks(padded_row(self.size) as usize) {
            rgba.extend_from_slice(&row[..self.size.width as usize * 4]);
        }
        if self.blue_first {
            rgba.as_chunks_mut().0.iter_mut().for_each(|pixel| *pixel = swap_red_and_blue(*pixel));
        }
        Image::new(self.size, rgba)
    }
}
