//! The uniforms of a frame's effects. Twin of `shaders/effect.wgsl`.

use bytemuck::{Pod, Zeroable};
use wgpu::BindGroup;

use super::bindings::Bindings;
use super::upload::Uploader;
use crate::Error;
use crate::draw::Effect;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Uniforms {
    pub viewport: [f32; 4],
    pub size: [f32; 2],
    pub scale: [f32; 2],
    /// The texels for each pixel, and the last texel.
    pub texels: [i32; 4],
    pub opaque: [f32; 4],
    pub values: [[f32; 4]; Effect::MAX_UNIFORMS],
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

    pub fn add(&mut self, bindings: &Bindings, uniforms: Uniforms) -> BindGroup {
        if self.buffers.len() == self.values.len() {
            let label = "pixelstage effect uniforms";
            let buffer =
                bindings.buffer(label, size_of::<Uniforms>() as u64, wgpu::BufferUsages::UNIFORM);
            self.buffers.push((buffer.clone(), bindings.bind_uniform(label, &buffer)));
        }
        self.values.push(uniforms);
        self.buffers[self.values.len() - 1].1.clone()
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
