//! Lends an emulator the memory that its picture is uploaded from.

use std::fmt;

use wgpu::{BufferViewMut, WriteOnly};

use super::resources::framebuffer::staged_stride;
use super::{Renderer, View};
use crate::Error;
use crate::draw::framebuffer::{Framebuffer, Shape};

impl View {
    /// Like [`DrawList::framebuffer`](crate::DrawList::framebuffer), but lends the memory that the
    /// GPU reads, which saves a copy. Call it between [`begin`](Self::begin) and
    /// [`prepare`](Self::prepare). After an error the frame is as it was.
    ///
    /// ```
    /// # use pixelstage::{framebuffer::*, *};
    /// # fn host(view: &mut View, renderer: &Renderer, video: &[u32]) -> Result<(), Error> {
    /// view.begin((1920, 1080))?;
    /// view.framebuffer(renderer, Framebuffer::new((256, 224), Format::Bgrx))?.copy_from(video)?;
    /// # Ok(()) }
    /// ```
    #[track_caller]
    pub fn framebuffer(
        &mut self,
        renderer: &Renderer,
        frame: Framebuffer,
    ) -> Result<UploadMemory<'_>, Error> {
        self.list.check_framebuffer(frame)?;
        let shape = frame.shape();
        let (bytes, stride) = if renderer.on_device.bindings.shortcuts.reads_framebuffers() {
            let own = self.list.hold_framebuffer(frame);
            own.resize(shape.row_bytes() * shape.size.height as usize, 0);
            (Bytes::InList(own), shape.row_bytes())
        } else {
            let mapped = self.frame.stage(&renderer.on_device, shape)?;
            self.list.set_staged_framebuffer(frame);
            (Bytes::Mapped(mapped), staged_stride(shape))
        };
        Ok(UploadMemory { bytes, shape, stride, source_stride: frame.stride(), taken: 0 })
    }
}

/// Write-only memory for one frame's picture, from [`View::framebuffer`]. Rows that were not taken
/// when it is dropped are filled with zeros.
pub struct UploadMemory<'a> {
    bytes: Bytes<'a>,
    shape: Shape,
    stride: usize,
    /// The stride of what [`copy_from`](Self::copy_from) is given.
    source_stride: usize,
    /// How many rows were handed out.
    taken: usize,
}

enum Bytes<'a> {
    Mapped(BufferViewMut),
    InList(&'a mut [u8]),
}

impl UploadMemory<'_> {
    /// The rows that have not been taken yet, from the top, each exactly as long as its pixels.
    /// Write all of each row that you take: it holds what some earlier frame left there.
    pub fn rows(&mut self) -> impl ExactSizeIterator<Item = WriteOnly<'_, [u8]>> {
        let Self { bytes, shape, stride, taken, .. } = self;
        let mut rest = match bytes {
            Bytes::Mapped(mapped) => mapped.slice(..),
            Bytes::InList(own) => WriteOnly::from_mut(&mut **own),
        }
        .into_slice(*taken * *stride..);
        (*taken..shape.size.height as usize).map(move |_| {
            let row;
            (row, rest) = std::mem::take(&mut rest).split_at(*stride);
            *taken += 1;
            row.into_slice(..shape.row_bytes())
        })
    }

    /// Copies a whole picture in, from bytes or words that have the framebuffer's stride.
    pub fn copy_from<T: bytemuck::NoUninit>(mut self, pixels: &[T]) -> Result<(), Error> {
        let source = self.shape.rows(bytemuck::cast_slice(pixels), self.source_stride)?;
        self.taken = 0;
        self.rows().zip(source).for_each(|(mut row, source)| row.copy_from_slice(source));
        Ok(())
    }
}

impl Drop for UploadMemory<'_> {
    fn drop(&mut self) {
        self.rows().for_each(|mut row| row.fill(0));
    }
}

impl fmt::Debug for UploadMemory<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("UploadMemory").field("size", &self.shape.size).finish_non_exhaustive()
    }
}
