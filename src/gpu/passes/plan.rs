//! A frame as a list of passes and draw calls. It is made before anything is recorded, because
//! the data of every pass must be uploaded before the first.

use std::ops::Range;

use wgpu::{BindGroup, CommandEncoder, LoadOp, RenderPass, RenderPipeline, TextureView};

use super::stack::Stack;
use crate::Error;
use crate::content::Color;
use crate::draw::list::{Extra, Resolved};
use crate::gpu::resources::bindings::Bindings;
use crate::gpu::resources::data_texture::DataTexture;
use crate::gpu::resources::framebuffer::FramebufferTextures;
use crate::gpu::resources::history::History;
use crate::gpu::resources::quad::Quad;
use crate::gpu::resources::render_texture::{RenderTexture, TexturePool};
use crate::gpu::resources::upload::Uploader;
use crate::gpu::resources::user_bindings::UserBindings;
use crate::layout::{ScreenPoint, ScreenRect, Size};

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
    pub label: &'static str,
    /// The host's pass has none.
    pub view: Option<TextureView>,
    pub size: BindGroup,
    pub clear: Option<Color>,
    pub calls: Range<usize>,
}

/// One view's frame, and the GPU memory that it keeps for the next.
#[derive(Default)]
pub(crate) struct Plan {
    pub(super) passes: Vec<Pass>,
    pub calls: Vec<Call>,
    pub(super) quads: Vec<Quad>,
    pub(super) pool: TexturePool,
    /// What batches read in place of their page, once it has been made.
    pub copies: Vec<Option<RenderTexture>>,
    /// Textures from the pool that were borrowed for a while, and are free again.
    pub(super) spare: Vec<RenderTexture>,
    /// The offscreen canvases that have groups open.
    pub(super) offscreen_stacks: Vec<Stack>,
    pub(super) user: UserBindings,
    /// By the material's index, once a batch has needed them.
    pub(super) material_uniforms: Vec<Option<wgpu::Buffer>>,
    pub(super) history: History,
    pub framebuffer: FramebufferTextures,
    /// The quads, then the instances.
    vertices: Option<wgpu::Buffer>,
    pub(super) extras: DataTexture,
    /// The texels under each column and row of the screen, for a subdivided canvas.
    pub(super) coverage: Vec<Extra>,
    pub(super) coverage_texture: DataTexture,
    /// The size of the host's pass, as the shaders are told it.
    pub(super) screen: Option<(Size, BindGroup)>,
    /// The host's texture, kept bound while it stays the same.
    pub(super) import: Option<(TextureView, BindGroup)>,
}

impl Plan {
    pub fn clear(&mut self) {
        self.passes.clear();
        self.calls.clear();
        self.quads.clear();
        self.copies.clear();
        self.spare.clear();
        self.offscreen_stacks.clear();
        self.material_uniforms.clear();
        self.coverage.clear();
        self.user.clear();
    }

    /// Frees the pool's textures for the next frame, and says how many textures this one made.
    pub fn end_frame(&mut self) -> u32 {
        let tables = [&mut self.extras, &mut self.coverage_texture];
        self.user.end_frame();
        self.pool.end_frame()
            + self.history.end_frame()
            + std::mem::take(&mut self.framebuffer.made)
            + tables.map(|table| std::mem::take(&mut table.made)).iter().sum::<u32>()
    }

    pub fn upload(
        &mut self,
        bindings: &Bindings,
        uploader: &mut Uploader,
        encoder: &mut CommandEncoder,
        frame: &Resolved,
    ) -> Result<(), Error> {
        // Quads that were cleared away lie before those that are drawn.
        let drawn =
            self.calls.iter().filter(|call| !call.reads_quads).map(|call| call.range.clone());
        let sent = drawn.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default();
        for Call { range, .. } in self.calls.iter_mut().filter(|call| !call.reads_quads) {
            *range = range.start - sent.start..range.end - sent.start;
        }
        let instances = &frame.instances[sent.start as usize..sent.end as usize];
        let parts: [&[u8]; 2] =
            [bytemuck::cast_slice(&self.quads), bytemuck::cast_slice(instances)];
        // The spare bytes keep the instances' slice from being empty.
        let length = (parts[0].len() + parts[1].len() + 16) as u64;
        self.vertices.take_if(|buffer| buffer.size() < length);
        let size =
            length.next_power_of_two().max(4096).min(bindings.device.limits().max_buffer_size);
        if length > size {
            return Err(Error::TooMany {
                what: "bytes of quads in one frame",
                count: length as usize,
                limit: size as usize,
            });
        }
        let make = || bindings.buffer("pixelstage quads", size, wgpu::BufferUsages::VERTEX);
        uploader.buffer(encoder, self.vertices.get_or_insert_with(make), &parts)?;
        self.extras.upload(uploader, encoder, &frame.extras)?;
        self.coverage_texture.upload(uploader, encoder, &self.coverage)?;
        self.user.upload(uploader, encoder)
    }

    /// Records every pass but the host's.
    pub fn record(&self, encoder: &mut CommandEncoder) {
        for pass in &self.passes {
            if let Some(view) = &pass.view {
                self.replay(pass, &mut begin_pass(encoder, pass.label, view, pass.clear));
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
    label: &str,
    view: &TextureView,
    clear: Option<Color>,
) -> RenderPass<'a> {
    let load = clear.map_or(LoadOp::Load, |color| {
        let [r, g, b, a] = color.premultiplied().to_array().map(|byte| f64::from(byte) / 255.0);
        LoadOp::Clear(wgpu::Color { r, g, b, a })
    });
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(label),
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops,
        })],
        ..Default::default()
    })
}
