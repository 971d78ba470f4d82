//! Sends bytes to the GPU in the encoder's order. Queue writes would all land before the next
//! submission, and two frames prepared before it would both draw the later data.

use wgpu::util::StagingBelt;
use wgpu::{BufferSize, BufferSlice, CommandEncoder};

use crate::Error;
use crate::gpu::device::extent;
use crate::layout::{Region, Size};

const CHUNK: u64 = 64 << 10;
/// A texture is sent in bands of at most this many bytes, which any device's buffers can hold.
const BAND: usize = 64 << 20;
/// Direct3D places texture data at multiples of 512 bytes.
pub(super) const STAGING_ALIGNMENT: BufferSize = BufferSize::new(512).unwrap();

pub(crate) struct Uploader {
    device: wgpu::Device,
    belt: StagingBelt,
    /// A row with red and blue exchanged.
    swapped: Vec<[u8; 4]>,
    pub bytes: u64,
}

/// Texels to send: `region` of a texture, whose rows lie `stride` bytes apart in `data`.
pub(crate) struct Texels<'a> {
    pub data: &'a [u8],
    pub stride: usize,
    pub region: Region,
    /// Whether as many will be sent every frame. Otherwise a large staging buffer is not kept.
    pub recurs: bool,
}

impl Uploader {
    pub fn new(device: &wgpu::Device) -> Self {
        Self {
            device: device.clone(),
            belt: StagingBelt::new(device.clone(), CHUNK),
            swapped: Vec::new(),
            bytes: 0,
        }
    }

    /// Writes `parts` one after another from the start of `buffer`.
    pub fn buffer(
        &mut self,
        encoder: &mut CommandEncoder,
        buffer: &wgpu::Buffer,
        parts: &[&[u8]],
    ) -> Result<(), Error> {
        let length = parts.iter().map(|part| part.len() as u64).sum();
        if length == 0 {
            return Ok(());
        }
        self.bytes += length;
        let staging = stage(&mut self.belt, length);
        let (mut mapped, mut at) = (map(&staging)?, 0);
        for part in parts {
            mapped.slice(at..at + part.len()).copy_from_slice(part);
            at += part.len();
        }
        encoder.copy_buffer_to_buffer(staging.buffer(), staging.offset(), buffer, 0, length);
        Ok(())
    }

    /// Colours in `data` are RGBA, whatever the texture holds. Its last row may be cut short.
    pub fn texture(
        &mut self,
        encoder: &mut CommandEncoder,
        texture: &wgpu::Texture,
        texels: Texels,
    ) -> Result<(), Error> {
        let Texels { data, stride, region, recurs } = texels;
        let row_bytes =
            (region.width * texture.format().block_copy_size(None).unwrap_or(4)) as usize;
        let blue_first = texture.format() == wgpu::TextureFormat::Bgra8Unorm;
        let padded = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as usize);
        for top in (0..region.height).step_by(BAND / padded) {
            let rows = (region.height - top).min((BAND / padded) as u32);
            let length = padded as u64 * u64::from(rows);
            self.bytes += row_bytes as u64 * u64::from(rows);
            let once = (!recurs && length > CHUNK).then(|| self.buffer_for_once(length));
            let staging =
                once.as_ref().map_or_else(|| stage(&mut self.belt, length), |once| once.slice(..));
            let mut mapped = map(&staging)?;
            for (index, row) in
                data.chunks(stride).skip(top as usize).take(rows as usize).enumerate()
            {
                let mut row = &row[..row.len().min(row_bytes)];
                if blue_first {
                    self.swapped.clear();
                    self.swapped.extend(row.as_chunks().0.iter().copied().map(swap_red_and_blue));
                    row = self.swapped.as_flattened();
                }
                mapped.slice(index * padded..index * padded + row.len()).copy_from_slice(row);
            }
            drop(mapped);
            once.iter().for_each(wgpu::Buffer::unmap);
            let layout = wgpu::TexelCopyBufferLayout {
                offset: staging.offset(),
                bytes_per_row: Some(padded as u32),
                rows_per_image: None,
            };
            let origin = wgpu::Origin3d { x: region.x as u32, y: region.y as u32 + top, z: 0 };
            encoder.copy_buffer_to_texture(
                wgpu::TexelCopyBufferInfo { buffer: staging.buffer(), layout },
                wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() },
                extent(Size::new(region.width, rows)),
            );
        }
        Ok(())
    }

    /// Ends the uploads that go with `encoder`.
    pub fn finish(&mut self, encoder: &CommandEncoder) {
        self.belt.finish_and_recall_on_submit(encoder);
    }

    fn buffer_for_once(&self, size: u64) -> wgpu::Buffer {
        let usage = wgpu::BufferUsages::MAP_WRITE | wgpu::BufferUsages::COPY_SRC;
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("pixelstage staging buffer"),
            size,
            usage,
            mapped_at_creation: true,
        })
    }
}

fn map(staging: &BufferSlice) -> Result<wgpu::BufferViewMut, Error> {
    staging.get_mapped_range_mut().map_err(Error::gpu)
}

fn stage(belt: &mut StagingBelt, length: u64) -> BufferSlice<'_> {
    // The belt keeps a chunk of each size that it has needed, so it is asked for few sizes.
    let rounded = BufferSize::new(length.next_power_of_two()).unwrap_or(BufferSize::MIN);
    belt.allocate(rounded, STAGING_ALIGNMENT).slice(..length)
}

/// On whole words, which the compiler vectorises.
#[inline]
pub(crate) fn swap_red_and_blue(pixel: [u8; 4]) -> [u8; 4] {
    let word = u32::from_le_bytes(pixel);
    (word & 0xff00_ff00 | (word & 0x00ff_00ff).rotate_left(16)).to_le_bytes()
}
