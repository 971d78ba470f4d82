//! Turns a draw list into recorded passes, and keeps what the next frame can use again.

use std::sync::{Arc, Weak};

use wgpu::{CommandEncoder, TextureView};

use super::passes::layers::{self, Grouping, Layer, with_margin};
use super::passes::plan::Plan;
use super::passes::planner::Planner;
use super::passes::present::Scene;
use super::renderer::OnDevice;
use super::resources::render_texture::{RenderTexture, TexturePool};
use super::resources::upload::Texels;
use super::{Bars, Capture, Renderer, Subject, TargetFormat};
use crate::Error;
use crate::draw::DrawList;
use crate::draw::list::Backdrop;
use crate::layout::{Layout, Policy, Rect, Size};

pub(super) const LENT_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// What the last prepared frame cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Draw calls of all passes, counting one for each tile map, each presented layer and the bars.
    pub draw_calls: u32,
    /// Quads drawn, which leaves out those off the canvas and, on a software driver, hidden ones.
    pub instances: u32,
    /// Pictures that the canvas was drawn in.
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
    pub list: &'a mut DrawList,
    /// The host's texture, if that is the backdrop.
    pub import: Option<&'a TextureView>,
    pub captures: &'a mut Vec<(Subject, Capture)>,
    pub bars: Bars,
    pub format: TargetFormat,
}

/// What one view keeps on one renderer's device.
#[derive(Default)]
pub(super) struct Frame {
    made_for: Weak<()>,
    pub may_be_tiled: bool,
    pub plan: Plan,
    lent: TexturePool,
    groupings: Vec<Grouping>,
    pub layers: Vec<Layer>,
}

impl Frame {
    /// A picture for the host's own pass. It stays the same until the canvas changes size.
    pub fn lend(&mut self, on_device: &OnDevice, canvas: Size) -> Result<RenderTexture, Error> {
        self.adopt(on_device);
        Error::check_size("canvas", canvas, on_device.bindings.max_side)?;
        let picture = self.lent.take(&on_device.bindings, canvas, LENT_FORMAT);
        self.lent.end_frame();
        Ok(picture)
    }

    /// Checks everything before it changes anything, so that a refused frame leaves the last one.
    pub fn prepare(
        &mut self,
        renderer: &mut Renderer,
        encoder: &mut CommandEncoder,
        mut request: Request,
    ) -> Result<Stats, Error> {
        let Renderer { store, on_device } = renderer;
        self.adopt(on_device);
        let (layout, OnDevice { bindings, uploader, store_textures, .. }) =
            (request.list.layout(), &mut *on_device);
        request.format.check()?;
        Error::check_size("screen", layout.screen().size, bindings.max_side)?;
        Error::check_size("canvas", layout.canvas(), bindings.max_side)?;
        request.list.finish(store)?;
        Plan::check_fits(bindings, request.list)?;
        if bindings.is_software {
            request.list.cull_occluded(store);
        }
        layers::group(request.list, &mut self.groupings)?;

        let synced = store_textures.sync(store, bindings, uploader, encoder);
        let recorded =
            synced.and_then(|made| self.record(on_device, encoder, &mut request).map(|()| made));
        on_device.uploader.finish(encoder);
        self.plan.pool.end_frame();
        self.plan.tile_cache.pool.end_frame();
        let textures_made = recorded.inspect_err(|_| {
            self.plan.clear();
            self.plan.tile_cache.forget();
        })?;
        let pools = [&mut self.plan.pool, &mut self.plan.tile_cache.pool, &mut self.lent];
        let pictures_made: u32 = pools.map(|pool| std::mem::take(&mut pool.made)).iter().sum();
        Ok(Stats {
            draw_calls: self.plan.calls.iter().filter(|call| call.viewport.is_none()).count()
                as u32,
            instances: request.list.batches.iter().map(|batch| batch.instances.len() as u32).sum(),
            layers: self.layers.len() as u32,
            bytes_uploaded: std::mem::take(&mut on_device.uploader.bytes),
            textures_made: textures_made + pictures_made,
            pipelines_made: std::mem::take(&mut on_device.pipelines.made),
        })
    }

    fn adopt(&mut self, on_device: &OnDevice) {
        let made_for = Arc::downgrade(&on_device.identity);
        if !self.made_for.ptr_eq(&made_for) {
            *self =
                Self { made_for, may_be_tiled: on_device.bindings.may_be_tiled, ..Self::default() };
        }
    }

    fn record(
        &mut self,
        on_device: &mut OnDevice,
        encoder: &mut CommandEncoder,
        request: &mut Request,
    ) -> Result<(), Error> {
        let OnDevice { bindings, pipelines, uploader, store_textures, .. } = on_device;
        let Self { plan, groupings, layers, .. } = self;
        let (list, bars, format) = (&*request.list, request.bars, request.format);
        let (layout, own_format) = (list.layout(), bindings.own_format.into());
        let canvas = layout.canvas();
        plan.restart(bindings, list);
        let mut planner =
            Planner { bindings, pipelines, store_textures, list, plan, format: own_format };
        planner.update_tile_cache()?;
        let base = planner.take(with_margin(canvas, bindings.max_side));
        planner.backdrop(&base, request.import)?;
        layers.clear();
        for grouping in groupings {
            layers.push(planner.layer(grouping, layers.is_empty().then_some(&base))?);
        }

        let mut captured = Vec::new();
        let mut capture = |planner: &mut Planner, scene: Scene, wanted: Subject| {
            let size = scene.layout.screen().size;
            for (_, capture) in request.captures.extract_if(.., |(subject, _)| *subject == wanted) {
                let picture = planner.present(&scene, own_format, |it| it.draw_into_new(size))?;
                captured.push((capture, picture, size));
            }
            Ok::<(), Error>(())
        };
        let unscaled = Layout::new(Policy::letterbox(canvas), canvas)?;
        capture(
            &mut planner,
            Scene { layers, layout: unscaled, bars, bare: true },
            Subject::Canvas,
        )?;
        layers.iter_mut().for_each(|layer| planner.shrink(layer, &layout));
        let scene = Scene { layers, layout, bars, bare: false };
        capture(&mut planner, scene, Subject::Screen)?;
        planner.present(&scene, format, |it| it.draw_into_screen(layout.screen().size, format))?;

        if list.backdrop == Backdrop::Pixels {
            let (stride, region) = (canvas.width as usize * 4, Rect::of_size(canvas));
            let texels = Texels { data: &list.pixels, stride, region, recurs: true };
            uploader.texture(encoder, base.view.texture(), texels)?;
        }
        plan.upload(bindings, uploader, encoder, list)?;
        plan.record(encoder);
        plan.tile_cache.depend_on(encoder);
        for (capture, picture, size) in captured {
            capture.start(&bindings.device, encoder, picture.view.texture(), size);
        }
        Ok(())
    }
}
