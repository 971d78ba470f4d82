//! Reads pictures back from the GPU without waiting for them.

use std::sync::{Arc, OnceLock};

use wgpu::{CommandEncoder, TextureFormat};

use super::device::size_of;
use super::format::refusal;
use super::resources::readback::Readback;
use super::resources::upload::swap_red_and_blue;
use crate::Error;
use crate::content::Image;
use crate::layout::Size;

/// What to take a picture of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    /// The canvas at its own size, without smooth cameras' remainders and without the overlay.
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
    readback: Readback,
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
                let (slot, buffer) = (self.0.clone(), mapped.readback.buffer.clone());
                encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |result| {
                    let _ = slot.set(result.map(|()| mapped).map_err(Error::gpu));
                });
            }
        }
    }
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
    let readback = Readback::new(device, size)?;
    readback.copy(encoder, texture, size);
    Ok(Mapped { readback, size, blue_first: format == TextureFormat::Bgra8Unorm })
}

impl Mapped {
    fn image(&self) -> Result<Image, Error> {
        let mut pixels = Vec::with_capacity(self.size.area() as usize);
        for row in self.readback.rows(self.size)?.iter() {
            match self.blue_first {
                true => pixels.extend(row.iter().copied().map(swap_red_and_blue)),
                false => pixels.extend_from_slice(row),
            }
        }
        Image::new(self.size, pixels.into_flattened())
    }
}
