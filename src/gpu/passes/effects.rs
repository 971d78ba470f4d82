//! Plans a user's effect, and holds its uniforms. Twin of `shaders/effect.wgsl`.

use bytemuck::{Pod, Zeroable};
use wgpu::BindGroup;

use super::plan::Quad;
use super::planner::Planner;
use crate::Error;
use crate::draw::Effect;
use crate::gpu::resources::pipelines::Blending;
use crate::gpu::resources::render_texture::RenderTexture;
use crate::gpu::resources::upload::Uploader;
use crate::layout::{ScreenRect, Size};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Uniforms {
    viewport: [f32; 4],
    size: [f32; 2],
    scale: [f32; 2],
    opaque: [f32; 4],
    values: [[f32; 4]; Effect::MAX_UNIFORMS],
}

/// A buffer for each run of an effect in a frame.
#[derive(Default)]
pub(crate) struct EffectUniforms {
    values: Vec<Uniforms>,
    buffers: Vec<(wgpu::Buffer, BindGroup)>,
}

impl EffectUniforms {
    pub fn clear(&mut self) {
        self.values.clear();
    }

    pub fn upload(
        &self,
        uploader: &mut Uploader,
        encoder: &mut wgpu::CommandEncoder,
    ) -> Result<(), Error> {
        let mut runs = self.values.iter().zip(&self.buffers);
        runs.try_for_each(|(value, (buffer, _))| {
            uploader.buffer(encoder, buffer, &[bytemuck::bytes_of(value)])
        })
    }
}

/// The picture that an effect reads.
pub(crate) struct EffectInput<'a> {
    pub picture: &'a RenderTexture,
    pub size: Size,
    pub viewport: ScreenRect,
    pub scale: [f64; 2],
    pub opaque: bool,
}

impl Planner<'_> {
    /// Draws `rect` of the effect's result in the current pass.
    pub fn effect(
        &mut self,
        effect: &Effect,
        input: EffectInput,
        rect: ScreenRect,
        blending: Blending,
    ) {
        let uniforms = &mut self.plan.effect_uniforms;
        if uniforms.buffers.len() == uniforms.values.len() {
            let buffer =
                self.bindings.buffer(size_of::<Uniforms>() as u64, wgpu::BufferUsages::UNIFORM);
            uniforms.buffers.push((buffer.clone(), self.bindings.bind_uniform(&buffer)));
        }
        let bound = uniforms.buffers[uniforms.values.len()].1.clone();
        let (x, y, width, height) = input.viewport.to_tuple();
        uniforms.values.push(Uniforms {
            viewport: [x as f32, y as f32, width as f32, height as f32],
            size: input.size.sides().map(|side| side as f32),
            scale: input.scale.map(|scale| scale as f32),
            opaque: [input.opaque.into(); 4],
            values: effect.values,
        });
        let pipeline = self.pipelines.effect(self.bindings, &effect.program, blending, self.format);
        self.quads(
            pipeline,
            [Some(input.picture.nearest.clone()), Some(bound), None],
            [Quad::copy(rect)],
        );
    }
}
