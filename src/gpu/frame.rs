//! Turns a draw list into recorded passes, and keeps what the next frame can use again.

use std::sync::{Arc, Weak};

use wgpu::{CommandEncoder, TextureView};

use super::passes::canvas::Canvas;
use super::passes::plan::Plan;
use super::passes::planner::Planner;
use super::renderer::OnDevice;
use super::resources::render_texture::{RenderTexture, TexturePool};
use super::resources::upload::{Texels, Uploader};
use super::software::ShortcutState;
use super::{Bars, Capture, Renderer, Subject, TargetFormat};
use crate::draw::DrawList;
use crate::draw::framebuffer::Shape;
use crate::draw::list::{Backdrop, Resolved, ResolvedScratch};
use crate::layout::{Rect, Size};
use crate::{Error, Mistake};

pub(super) const LENT_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// What the last prepared frame cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Draw calls of all passes, counting one for each tile map, for painting layers and for the bars.
    pub draw_calls: u32,
    /// Quads drawn, which leaves out those off the canvas and, on a software driver, hidden ones.
    pub instances: u32,
    /// Runs of things on the canvas that were drawn together and painted as one.
    pub layers: u32,
    /// Bytes sent to the GPU, images and map edits included.
    pub bytes_uploaded: u64,
    /// Textures created. A steady frame creates none.
    pub textures_made: u32,
    /// Pipelines created. A steady frame creates none.
    pub pipelines_made: u32,
}

/// What a view wants drawn.
pub(super) struct Request<'a> {
    pub list: &'a DrawList,
    /// Where mistakes go. Without it, the first one refuses the frame.
    pub mistakes: Option<&'a mut Vec<Mistake>>,
    /// The host's texture, if that is the backdrop.
    pub import: Option<&'a TextureView>,
    pub captures: &'a mut Vec<(Subject, Capture)>,
    pub bars: Bars,
    pub format: TargetFormat,
    /// Otherwise only the offscreen canvases are drawn.
    pub is_seen: bool,
}

/// What one view keeps on one renderer's device.
#[derive(Default)]
pub(super) struct Frame {
    made_for: Weak<()>,
    pub may_be_tiled: bool,
    pub plan: Plan,
    pub canvas: Canvas,
    lent: TexturePool,
    lent_made: u32,
    scratch: ResolvedScratch,
    shortcuts: ShortcutState,
}

impl Frame {
    /// A texture for the host's own pass. It stays the same until the canvas changes size.
    pub fn lend(&mut self, on_device: &OnDevice, canvas: Size) -> Result<RenderTexture, Error> {
        self.adopt(on_device);
        Error::check_size("canvas", canvas, on_device.bindings.max_side)?;
        let texture =
            self.lent.take(&on_device.bindings, "pixelstage lent canvas", canvas, LENT_FORMAT);
        self.lent_made += self.lent.end_frame();
        Ok(texture)
    }

    /// Memory for an emulator's picture, which the next frame with one is uploaded from.
    pub fn stage(
        &mut self,
        on_device: &OnDevice,
        shape: Shape,
    ) -> Result<wgpu::BufferViewMut, Error> {
        self.adopt(on_device);
        self.plan.framebuffer.stage(&on_device.bindings.device, shape)
    }

    /// Refuses a list with a mistake, and says whether it changes an offscreen canvas.
    #[cfg(feature = "testing")]
    pub fn check(&mut self, renderer: &mut Renderer, list: &DrawList) -> Result<bool, Error> {
        let max_side = renderer.on_device.bindings.max_side;
        let mut frame = Resolved::new(list, &mut renderer.store, max_side, &mut self.scratch);
        take_mistakes(&mut frame, None)?;
        Ok(frame.commands.iter().any(|command| command.offscreen().is_some()))
    }

    /// Checks everything before it changes anything, so that a refused frame leaves the last one.
    pub fn prepare(
        &mut self,
        renderer: &mut Renderer,
        encoder: &mut CommandEncoder,
        mut request: Request,
    ) -> Result<Stats, Error> {
        let Renderer { store, on_device } = renderer;
        on_device.usable.clone()?;
        self.adopt(on_device);
        let OnDevice { bindings, pipelines, uploader, store_textures, .. } = on_device;
        let Self { plan, canvas, scratch, shortcuts, .. } = self;
        let layout = request.list.layout();
        request.format.check()?;
        Error::check_size("screen", layout.screen().size, bindings.max_side)?;
        Error::check_size("canvas", layout.canvas(), bindings.max_side)?;
        let mut frame = Resolved::new(request.list, store, bindings.max_side, scratch);
        take_mistakes(&mut frame, request.mistakes.take())?;

        canvas.group(&mut frame, store);
        shortcuts.cull(bindings.shortcuts, &mut frame, &canvas.layers, store);
        let instances = frame.batches().map(|batch| batch.instances.len() as u32).sum();
        let layers = canvas.layers.len() as u32;
        canvas.arrange(&mut frame, store, bindings.max_side);

        plan.clear();
        plan.copies.resize(frame.recording.copies as usize, None);
        let recorded = store_textures.sync(store, bindings, uploader, encoder).and_then(|made| {
            let format = bindings.own_format.into();
            let mut planner = Planner { bindings, pipelines, store_textures, frame, plan, format };
            if request.is_seen {
                shortcuts.cache_tiles(&mut planner)?;
            }
            record(planner, canvas, uploader, encoder, request).map(|()| made)
        });
        uploader.finish(encoder);
        let cached_made = shortcuts.end_frame(recorded.is_ok().then_some(encoder));
        let own_made = plan.end_frame() + std::mem::take(&mut self.lent_made);
        let stored_made = recorded.inspect_err(|_| plan.clear())?;
        Ok(Stats {
            draw_calls: plan.calls.iter().filter(|call| call.viewport.is_none()).count() as u32,
            instances,
            layers,
            bytes_uploaded: std::mem::take(&mut uploader.bytes),
            textures_made: stored_made + cached_made + own_made,
            pipelines_made: std::mem::take(&mut pipelines.made),
        })
    }

    fn adopt(&mut self, on_device: &OnDevice) {
        let made_for = Arc::downgrade(&on_device.identity);
        if !self.made_for.ptr_eq(&made_for) {
            *self =
                Self { made_for, may_be_tiled: on_device.bindings.may_be_tiled, ..Self::default() };
        }
    }
}

fn take_mistakes(frame: &mut Resolved, kept: Option<&mut Vec<Mistake>>) -> Result<(), Error> {
    let mut mistakes = frame.mistakes.drain(..);
    match kept {
        Some(kept) => kept.extend(mistakes),
        None => mistakes.next().map_or(Ok(()), |first| Err(Error::Mistake(first.into())))?,
    }
    Ok(())
}

/// Plans the passes, uploads their data, and records all but the host's.
fn record(
    mut planner: Planner,
    canvas: &mut Canvas,
    uploader: &mut Uploader,
    encoder: &mut CommandEncoder,
    request: Request,
) -> Result<(), Error> {
    let (layout, recording) = (planner.frame.layout, planner.frame.recording);
    let Request { import, captures, bars, format, is_seen, .. } = request;
    let is_wanted = |subject| captures.iter().any(|(wanted, _)| *wanted == subject);
    let (screen, mut of_canvas, mut of_screen) = (layout.screen().size, None, None);
    if is_seen {
        of_canvas = planner.canvas(canvas, import, is_wanted(Subject::Canvas))?;
        planner.shrink(canvas);
        if is_wanted(Subject::Screen) {
            let begin =
                |it: &mut Planner| it.draw_into_new("pixelstage screen capture pass", screen);
            of_screen =
                Some(planner.present(canvas, bars, planner.bindings.own_format.into(), begin)?);
        }
        planner.present(canvas, bars, format, |it| it.draw_into_screen(screen, format))?;
        if let (Some(Backdrop::Pixels), Some(bottom)) = (recording.backdrop, &canvas.bottom) {
            let (stride, region) =
                (layout.canvas().width as usize * 4, Rect::of_size(layout.canvas()));
            let texels = Texels { data: &recording.pixels, stride, region, recurs: true };
            uploader.texture(encoder, bottom.view.texture(), texels)?;
        }
        if let Some(from @ (Backdrop::Framebuffer(shape) | Backdrop::Staged(shape))) =
            recording.backdrop
        {
            let rows = matches!(from, Backdrop::Framebuffer(_)).then_some(&*recording.pixels);
            planner.plan.framebuffer.upload(uploader, encoder, shape, rows, &recording.palette)?;
        }
    } else {
        planner.around_offscreens(0..planner.frame.commands.len(), |_, _| Ok(()))?;
    }
    let Planner { bindings, frame, plan, .. } = planner;
    plan.upload(bindings, uploader, encoder, &frame)?;
    plan.record(encoder);
    for (subject, capture) in captures.drain(..) {
        let (texture, size) = match subject {
            Subject::Canvas => (&of_canvas, layout.canvas()),
            Subject::Screen => (&of_screen, screen),
        };
        texture
            .iter()
            .for_each(|it| capture.start(&bindings.device, encoder, it.view.texture(), size));
    }
    Ok(())
}
