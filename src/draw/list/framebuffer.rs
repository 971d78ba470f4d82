//! Replacing the canvas with an emulator's picture.

use super::draw_list::DrawList;
use super::recording::Backdrop;
use crate::Error;
use crate::draw::framebuffer::{Encoding, Framebuffer, PALETTE_LENGTH, Shape};
use crate::layout::Rect;

impl DrawList {
    /// Replaces the whole canvas with a copy of an emulator's picture. Later drawing goes on top.
    /// `pixels` may be bytes, or words such as `u16` and `u32`, and may be longer than the picture.
    ///
    /// The picture fills the stage: a smaller one repeats its pixels, and a larger one is a
    /// mistake. [`Policy::with_resolution`](crate::Policy::with_resolution) makes the stage follow it.
    #[track_caller]
    pub fn framebuffer<T: bytemuck::NoUninit>(&mut self, frame: Framebuffer, pixels: &[T]) {
        let rows = || frame.shape().rows(bytemuck::cast_slice(pixels), frame.stride());
        match self.check_framebuffer(frame).and_then(|()| rows()) {
            Ok(rows) => {
                let own = self.hold_framebuffer(frame);
                own.clear();
                rows.for_each(|row| own.extend_from_slice(row));
            }
            Err(error) => self.fail(error),
        }
    }

    pub(crate) fn check_framebuffer(&self, frame: Framebuffer) -> Result<(), Error> {
        if !self.can_replace_canvas() {
            let what = "a framebuffer replaces the whole canvas, and cannot be clipped, shaded or go offscreen";
            return Err(Error::WrongScope { what, remedy: "draw an image from the store" });
        }
        frame.check(self.layout.stage().size())
    }

    /// Makes `frame` the backdrop, and gives the list's memory, to be filled with its unpadded rows.
    #[track_caller]
    pub(crate) fn hold_framebuffer(&mut self, frame: Framebuffer) -> &mut Vec<u8> {
        let shape = frame.shape();
        // These are the canvas's own bytes, which need no pass to convert them.
        let is_plain = shape.encoding == Encoding::Rgba && self.is_canvas(shape);
        self.set_backdrop(if is_plain { Backdrop::Pixels } else { Backdrop::Framebuffer(shape) });
        self.keep_palette(frame);
        &mut self.recording.pixels
    }

    /// Makes `frame` the backdrop, with its rows in the view's staging memory.
    #[track_caller]
    pub(crate) fn set_staged_framebuffer(&mut self, frame: Framebuffer) {
        self.set_backdrop(Backdrop::Staged(frame.shape()));
        self.keep_palette(frame);
    }

    /// Whether each pixel of `shape` is one pixel of the canvas.
    pub(crate) fn is_canvas(&self, shape: Shape) -> bool {
        shape.size == self.layout.canvas() && self.layout.stage() == Rect::of_size(shape.size)
    }

    fn keep_palette(&mut self, frame: Framebuffer) {
        let own = &mut self.recording.palette;
        own.clear();
        if let Some(palette) = frame.palette() {
            own.extend(palette.iter().map(|color| color.to_array()));
            own.resize(PALETTE_LENGTH, [0; 4]);
        }
    }
}
