//! Builds each pipeline the first time that it is needed.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use wgpu::{RenderPipeline, vertex_attr_array};

use super::bindings::Bindings;
use super::blending::Blending;
use super::quad::Quad;
use super::shaders::{Filter, Program, Shader};
use crate::draw::list::{Instance, ShaderFeatures};
use crate::gpu::TargetFormat;

/// It starts with the code's address, which a weak pointer keeps from being used again.
type UserKey = (usize, Option<ShaderFeatures>, Blending, TargetFormat);

#[derive(Default)]
pub(crate) struct Pipelines {
    own: HashMap<(Shader, Blending, TargetFormat), RenderPipeline>,
    users: HashMap<UserKey, (Weak<str>, RenderPipeline)>,
    pub made: u32,
}

impl Pipelines {
    pub fn get(
        &mut self,
        bindings: &Bindings,
        shader: Shader,
        blending: Blending,
        format: TargetFormat,
    ) -> RenderPipeline {
        let build = || {
            self.made += 1;
            recipe(bindings, shader, format).build(bindings, blending, format)
        };
        self.own.entry((shader, blending, format)).or_insert_with(build).clone()
    }

    /// For an effect, or with `features` for a material.
    pub fn user(
        &mut self,
        bindings: &Bindings,
        code: &Arc<str>,
        features: Option<ShaderFeatures>,
        blending: Blending,
        format: TargetFormat,
    ) -> RenderPipeline {
        let key = (code.as_ptr().addr(), features, blending, format);
        if let Some((_, pipeline)) = self.users.get(&key) {
            return pipeline.clone();
        }
        let recipe = match features {
            Some(features) => quads_recipe(bindings, features, Some(code)),
            None => Recipe {
                program: Program::of_effect(code, format),
                groups: vec![&bindings.uniform, &bindings.sampled, &bindings.pair, &bindings.user],
                input: QUADS,
            },
        };
        let pipeline = recipe.build(bindings, blending, format);
        self.made += 1;
        self.users.retain(|_, (code, _)| code.strong_count() > 0);
        self.users.insert(key, (Arc::downgrade(code), pipeline.clone()));
        pipeline
    }
}

const INSTANCES: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Instance>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &vertex_attr_array![0 => Uint16x4, 1 => Uint32, 2 => Unorm8x4],
};

const QUADS: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Quad>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Unorm8x4],
};

struct Recipe<'a> {
    program: Program,
    groups: Vec<&'a wgpu::BindGroupLayout>,
    input: wgpu::VertexBufferLayout<'static>,
}

fn quads_recipe<'a>(
    bindings: &'a Bindings,
    features: ShaderFeatures,
    material: Option<&str>,
) -> Recipe<'a> {
    let page = if features.surface { &bindings.pair } else { &bindings.sampled };
    let mut groups = vec![&bindings.uniform, page, &bindings.integers];
    groups
        .extend(material.map(|_| &bindings.user).or(features.tiles.then_some(&bindings.integers)));
    Recipe { program: Program::of_quads(features, material), groups, input: INSTANCES }
}

fn recipe(bindings: &Bindings, shader: Shader, format: TargetFormat) -> Recipe<'_> {
    let mut groups = vec![&bindings.uniform, &bindings.sampled];
    let input = match shader {
        Shader::Quads(features) if features.affine => {
            return quads_recipe(bindings, features, None);
        }
        Shader::BareSprites | Shader::Quads(_) => INSTANCES,
        Shader::Framebuffer(_) => {
            groups.push(&bindings.integers);
            QUADS
        }
        Shader::Present { filter, .. } => {
            groups
                .extend(matches!(filter, Filter::Subdivided { .. }).then_some(&bindings.integers));
            QUADS
        }
    };
    Recipe { program: Program::of(shader, format), groups, input }
}

impl Recipe<'_> {
    fn build(
        self,
        bindings: &Bindings,
        blending: Blending,
        format: TargetFormat,
    ) -> RenderPipeline {
        let device = &bindings.device;
        let label = format!("pixelstage {} {blending:?}", self.program.entry_points[1]);
        let label = Some(&*label);
        let source = wgpu::ShaderSource::Wgsl(self.program.source.into());
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
        let groups: Vec<_> = self.groups.into_iter().map(Some).collect();
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: &groups,
            immediate_size: 0,
        });
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(self.program.entry_points[0]),
                compilation_options: Default::default(),
                buffers: &[Some(self.input)],
            },
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: format.depth.map(|format| wgpu::DepthStencilState {
                format,
                depth_write_enabled: format.has_depth_aspect().then_some(false),
                depth_compare: format.has_depth_aspect().then_some(wgpu::CompareFunction::Always),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: format.samples, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(self.program.entry_points[1]),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState {
                    blend: blending.state(),
                    ..format.color.into()
                })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
