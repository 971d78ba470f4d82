//! An emulator's picture on the GPU, still in its own format, and the staging memory that it can
//! be written into.

use wgpu::util::StagingBelt;
use wgpu::{BindGroup, BufferSize, BufferViewMut, CommandEncoder, TextureFormat, TextureView};

use super::bindings::Bindings;
use super::upload::{STAGING_ALIGNMENT, Texels, Uploader};
use crate::Error;
use crate::draw::framebuffer::{Encoding, PALETTE_LENGTH, Shape};
use crate::gpu::device::{extent, size_of};
use crate::layout::{Region, Size};

const PALETTE_SIZE: Size = Size::new(PALETTE_LENGTH as u32, 1);

#[derive(Default)]
pub(crate) struct FramebufferTextures {
    /// One for each size of pixel. They only grow, so a change of mode soon makes nothing.
    pictures: [Option<(TextureView, BindGroup)>; 3],
    palette: Option<(TextureView, BindGroup)>,
    /// The uploader's belt would be closed by whichever view was prepared first.
    belt: Option<StagingBelt>,
    /// What was lent and is not yet uploaded. A frame that is skipped leaves it for the next.
    staged: Option<Staged>,
    /// How many textures were made since this was last taken.
    pub made: u32,
}

struct Staged {
    buffer: wgpu::Buffer,
    offset: u64,
    length: u64,
}

/// The distance between rows in staging memory.
pub(crate) fn staged_stride(shape: Shape) -> usize {
    shape.row_bytes().next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as usize)
}

/// Its place among the pictures, and the format of that texture.
fn storage(shape: Shape) -> (usize, TextureFormat) {
    match shape.encoding {
        Encoding::Rgba | Encoding::Bgrx => (0, TextureFormat::Rgba8Uint),
        Encoding::Rgb565 => (1, TextureFormat::R16Uint),
        Encoding::Indexed => (2, TextureFormat::R8Uint),
    }
}

impl FramebufferTextures {
    /// Makes room for `shape`, and gives the bindings of the palette and of the picture.
    pub fn reserve(&mut self, bindings: &Bindings, shape: Shape) -> [BindGroup; 2] {
        let (index, format) = storage(shape);
        let picture = &mut self.pictures[index];
        let small = picture.take_if(|(view, _)| !shape.size.fits_in(size_of(view.texture())));
        let picture = picture.get_or_insert_with(|| {
            self.made += 1;
            let old = small.map_or(shape.size, |(view, _)| size_of(view.texture()));
            let size =
                Size::new(old.width.max(shape.size.width), old.height.max(shape.size.height));
            let view = bindings.texture("pixelstage framebuffer", size, format);
            (view.clone(), bindings.bind_integers("pixelstage framebuffer", &view))
        });
        let palette = self.palette.get_or_insert_with(|| {
            self.made += 1;
            let view =
                bindings.texture("pixelstage palette", PALETTE_SIZE, TextureFormat::Rgba8Unorm);
            (view.clone(), bindings.bind_nearest("pixelstage palette", &view))
        });
        [palette.1.clone(), picture.1.clone()]
    }

    /// Mapped memory for the rows of `shape`, which lie [`staged_stride`] apart.
    pub fn stage(&mut self, device: &wgpu::Device, shape: Shape) -> Result<BufferViewMut, Error> {
        let needed = staged_stride(shape) as u64 * u64::from(shape.size.height);
        self.staged.take_if(|staged| staged.length < needed);
        let Staged { buffer, offset, .. } = self.staged.get_or_insert_with(|| {
            // The belt keeps a chunk of each size that it has needed, so it is asked for few sizes.
            let length = BufferSize::new(needed.next_power_of_two()).unwrap_or(BufferSize::MIN);
            let belt = self.belt.get_or_insert_with(|| StagingBelt::new(device.clone(), 0));
            let slice = belt.allocate(length, STAGING_ALIGNMENT);
            Staged { buffer: slice.buffer().clone(), offset: slice.offset(), length: length.get() }
        });
        buffer.get_mapped_range_mut(*offset..*offset + needed).map_err(Error::gpu)
    }

    /// Sends unpadded `rows`, or without them what was staged, to what was reserved for `shape`.
    pub fn upload(
        &mut self,
        uploader: &mut Uploader,
        encoder: &mut CommandEncoder,
        shape: Shape,
        rows: Option<&[u8]>,
        palette: &[[u8; 4]],
    ) -> Result<(), Error> {
        let (Some((picture, _)), Some((colors, _))) =
            (&self.pictures[storage(shape).0], &self.palette)
        else {
            return Ok(());
        };
        let texels = |data, stride, size| Texels {
            data,
            stride,
            region: Region::of_size(size),
            recurs: true,
        };
        if !palette.is_empty() {
            let data = palette.as_flattened();
            uploader.texture(encoder, colors.texture(), texels(data, data.len(), PALETTE_SIZE))?;
        }
        if let Some(rows) = rows {
            return uploader.texture(
                encoder,
                picture.texture(),
                texels(rows, shape.row_bytes(), shape.size),
            );
        }
        // A frame that is prepared a second time finds its picture in the texture. A list that
        // was cloned can name a picture larger than what is staged now.
        let (stride, height) = (staged_stride(shape) as u32, u64::from(shape.size.height));
        let staged = self.staged.take_if(|staged| staged.length >= u64::from(stride) * height);
        if let (Some(Staged { buffer, offset, .. }), Some(belt)) = (staged, &mut self.belt) {
            let layout = wgpu::TexelCopyBufferLayout {
                offset,
                bytes_per_row: Some(stride),
                rows_per_image: None,
            };
            let from = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
            encoder.copy_buffer_to_texture(
                from,
                picture.texture().as_image_copy(),
                extent(shape.size),
            );
            belt.finish_and_recall_on_submit(encoder);
            uploader.bytes += shape.row_bytes() as u64 * height;
        }
        Ok(())
    }
}
