//! A frame as a list of passes and draw calls. It is made before anything is recorded, because
//! the data of every pass must be uploaded before the first.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use wgpu::{BindGroup, CommandEncoder, LoadOp, RenderPass, RenderPipeline, TextureView};

use super::effects::EffectUniforms;
use crate::Error;
use crate::content::Color;
use crate::draw::DrawList;
use crate::gpu::device::{LABEL, size_of as size_of_texture};
use crate::gpu::resources::bindings::Bindings;
use crate::gpu::resources::render_texture::TexturePool;
use crate::gpu::resources::upload::{Texels, Uploader};
use crate::gpu::software::tile_cache::TileCache;
use crate::layout::{Region, ScreenPoint, ScreenRect, Size};

/// A rectangle of a picture, scaled. Twin of `Quad` in `shaders/present.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Quad {
    pub rect: [f32; 4],
    /// The texel position at the corner, and texels per target pixel.
    pub texels: [f32; 4],
    pub color: u32,
}

impl Quad {
    /// Copies `rect` from the same place in the picture.
    pub fn copy(rect: ScreenRect) -> Self {
        let rect = [rect.x as f32, rect.y as f32, rect.width as f32, rect.height as f32];
        Self { rect, texels: [rect[0], rect[1], 1.0, 1.0], color: 0 }
    }
}

pub(crate) struct Call {
    pub pipeline: RenderPipeline,
    /// Groups 1 to 3. Group 0 belongs to the pass.
    pub groups: [Option<BindGroup>; 3],
    pub reads_quads: bool,
    pub range: Range<u32>,
    /// Holds for the rest of the pass.
    pub viewport: Option<Viewport>,
}

/// Moves a pass's drawing on its target, and clips it.
pub(crate) struct Viewport {
    pub corner: ScreenPoint,
    /// The size that the shaders are told.
    pub size: Size,
    pub clip: ScreenRect,
}

impl Viewport {
    pub fn set(&self, pass: &mut RenderPass) {
        let Self { corner, size, clip } = self;
        let (width, height) = (size.width as f32, size.height as f32);
        pass.set_viewport(corner.x as f32, corner.y as f32, width, height, 0.0, 1.0);
        pass.set_scissor_rect(clip.x as u32, clip.y as u32, clip.width, clip.height);
    }
}

pub(super) struct Pass {
    /// The host's pass has none.
    pub(super) view: Option<TextureView>,
    pub(super) size: BindGroup,
    pub(super) clear: Option<Color>,
    pub(super) calls: Range<usize>,
}

/// One view's frame, and the GPU memory that it keeps for the next.
#[derive(Default)]
pub(crate) struct Plan {
    pub(super) passes: Vec<Pass>,
    pub calls: Vec<Call>,
    pub(super) quads: Vec<Quad>,
    pub pool: TexturePool,
    pub tile_cache: TileCache,
    pub effect_uniforms: EffectUniforms,
    /// The quads, then the instances.
    vertices: Option<wgpu::Buffer>,
    pub(super) extras: Option<(TextureView, BindGroup)>,
    /// The size of the host's pass, as the shaders are told it.
    pub(super) screen: Option<(Size, BindGroup)>,
    /// The host's texture, kept bound while it stays the same.
    pub(super) import: Option<(TextureView, BindGroup)>,
}

const EXTRAS_PER_ROW: usize = 1024;

impl Plan {
    /// Empties the plan, and makes room for the extras of `list`.
    pub fn restart(&mut self, bindings: &Bindings, list: &DrawList) {
        self.clear();
        let rows = list.extras.len().div_ceil(EXTRAS_PER_ROW) as u32;
        if rows > self.extras.as_ref().map_or(0, |(view, _)| size_of_texture(view.texture()).height)
        {
            let size =
                Size::new(EXTRAS_PER_ROW as u32, rows.next_power_of_two().min(bindings.max_side));
            let view = bindings.texture(size, wgpu::TextureFormat::Rgba32Uint);
            self.extras = Some((view.clone(), bindings.bind_integers(&view)));
            self.pool.made += 1;
        }
    }

    pub fn clear(&mut self) {
        self.passes.clear();
        self.calls.clear();
        self.quads.clear();
        self.effect_uniforms.clear();
    }

    /// Refuses a list that the device's buffers and textures could not hold.
    pub fn check_fits(bindings: &Bindings, list: &DrawList) -> Result<(), Error> {
        Error::check_count("quads in one frame", list.instances.len(), 8 << 20)?;
        let room = EXTRAS_PER_ROW * bindings.max_side as usize / 3;
        Error::check_count(
            "scaled, rotated or repeated quads in one frame",
            list.extras.len().div_ceil(3),
            room,
        )
    }

    pub fn upload(
        &mut self,
        bindings: &Bindings,
        uploader: &mut Uploader,
        encoder: &mut CommandEncoder,
        list: &DrawList,
    ) -> Result<(), Error> {
        let parts: [&[u8]; 2] =
            [bytemuck::cast_slice(&self.quads), bytemuck::cast_slice(&list.instances)];
        // The spare bytes keep the instances' slice from being empty.
        let length = (parts[0].len() + parts[1].len() + 16) as u64;
        self.vertices.take_if(|buffer| buffer.size() < length);
        let make =
            || bindings.buffer(length.next_power_of_two().max(4096), wgpu::BufferUsages::VERTEX);
        uploader.buffer(encoder, self.vertices.get_or_insert_with(make), &parts)?;
        if let Some((view, _)) = self.extras.as_ref().filter(|_| !list.extras.is_empty()) {
            let (count, data) = (list.extras.len(), bytemuck::cast_slice(&list.extras));
            let region = Region::new(
                0,
                0,
                count.min(EXTRAS_PER_ROW) as u32,
                count.div_ceil(EXTRAS_PER_ROW) as u32,
            );
            uploader.texture(
                encoder,
                view.texture(),
                Texels { data, stride: EXTRAS_PER_ROW * 16, region, recurs: true },
            )?;
        }
        self.effect_uniforms.upload(uploader, encoder)
    }

    /// Records every pass but the host's.
    pub fn record(&self, encoder: &mut CommandEncoder) {
        for pass in &self.passes {
            if let Some(view) = &pass.view {
                self.replay(pass, &mut begin_pass(encoder, view, pass.clear));
            }
        }
    }

    /// The size of the host's pass, if the frame has one.
    pub fn screen(&self) -> Option<Size> {
        self.passes
            .last()
            .filter(|pass| pass.view.is_none())
            .and(self.screen.as_ref().map(|it| it.0))
    }

    pub fn record_screen(&self, host: &mut RenderPass) {
        self.passes.last().into_iter().for_each(|pass| self.replay(pass, host));
    }

    fn replay(&self, pass: &Pass, recorder: &mut RenderPass) {
        let Some(vertices) = &self.vertices else { return };
        let instances = size_of_val(self.quads.as_slice()) as u64;
        let mut reads_quads = None;
        recorder.set_bind_group(0, &pass.size, &[]);
        for call in &self.calls[pass.calls.clone()] {
            call.viewport.iter().for_each(|window| window.set(recorder));
            recorder.set_pipeline(&call.pipeline);
            for (group, index) in call.groups.iter().flatten().zip(1..) {
                recorder.set_bind_group(index, group, &[]);
            }
            if reads_quads.replace(call.reads_quads) != Some(call.reads_quads) {
                recorder.set_vertex_buffer(
                    0,
                    vertices.slice(if call.reads_quads { 0 } else { instances }..),
                );
            }
            recorder.draw(0..4, call.range.clone());
        }
    }
}

pub(crate) fn begin_pass<'a>(
    encoder: &'a mut CommandEncoder,
    view: &TextureView,
    clear: Option<Color>,
) -> RenderPass<'a> {
    let load = clear.map_or(LoadOp::Load, |color| {
        let [r, g, b, a] = color.premultiplied().to_array().map(|byte| f64::from(byte) / 255.0);
        LoadOp::Clear(wgpu::Color { r, g, b, a })
    });
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: LABEL,
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops,
        })],
        ..Default::default()
    })
}
