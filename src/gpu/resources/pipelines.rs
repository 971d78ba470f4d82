//! Builds each pipeline the first time that it is needed.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use wgpu::{RenderPipeline, vertex_attr_array};

use super::bindings::Bindings;
use super::blending::Blending;
use super::quad::Quad;
use crate::draw::list::{Instance, ShaderFeatures};
use crate::draw::quad_shader;
use crate::gpu::TargetFormat;

const QUAD: &str = include_str!("../../../shaders/quad.wgsl");
const CANVAS: &str = include_str!("../../../shaders/canvas.wgsl");
const COLOR: &str = include_str!("../../../shaders/color.wgsl");
const PRESENT: &str = include_str!("../../../shaders/present.wgsl");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shader {
    /// With no tint and no solid quad, which halves the work of a software driver.
    BareSprites,
    Quads(ShaderFeatures),
    Present {
        filter: Filter,
        opaque: bool,
        from_linear: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Filter {
    Nearest,
    Sharp,
    Shrink,
    /// The quad's own colour.
    Bars,
    /// A surface's glow.
    Glow,
    /// The quad's own colour where the texture is opaque, and nothing elsewhere.
    Stencil,
    /// Through a table of coverage, which is needed in full only if a pixel `blends` texels.
    Subdivided {
        blends: bool,
    },
}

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
                source: code.to_string(),
                entry_points: [
                    "pixelstage_vertex",
                    if format.is_linear() { "pixelstage_linear" } else { "pixelstage_encoded" },
                ],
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
    source: String,
    entry_points: [&'static str; 2],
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
    let entry_points = match features {
        ShaderFeatures { tiles: true, .. } => {
            ["pixelstage_tiles_vertex", "pixelstage_tiles_fragment"]
        }
        ShaderFeatures { light: true, .. } => {
            ["pixelstage_affine_vertex", "pixelstage_light_fragment"]
        }
        _ => ["pixelstage_affine_vertex", "pixelstage_affine_fragment"],
    };
    let source = quad_shader::source(features, material.is_some()) + material.unwrap_or_default();
    Recipe { source, entry_points, groups, input: INSTANCES }
}

fn recipe(bindings: &Bindings, shader: Shader, format: TargetFormat) -> Recipe<'_> {
    let mut groups = vec![&bindings.uniform, &bindings.sampled];
    let (source, entry_points, input) = match shader {
        Shader::BareSprites => {
            (format!("{QUAD}{CANVAS}"), ["bare_vertex", "bare_fragment"], INSTANCES)
        }
        Shader::Quads(features) if !features.affine => {
            (format!("{QUAD}{CANVAS}"), ["plain_vertex", "plain_fragment"], INSTANCES)
        }
        Shader::Quads(features) => return quads_recipe(bindings, features, None),
        Shader::Present { filter, opaque, from_linear } => {
            let to_linear = format.is_linear();
            let source = format!(
                "const OPAQUE = {opaque}; const FROM_LINEAR = {from_linear}; \
                 const TO_LINEAR = {to_linear};\n{QUAD}{COLOR}{PRESENT}"
            );
            let entry_points = match filter {
                Filter::Nearest => ["nearest_vertex", "nearest_fragment"],
                Filter::Glow => ["nearest_vertex", "glow_fragment"],
                Filter::Sharp => ["measured_vertex", "sharp_fragment"],
                Filter::Shrink => ["measured_vertex", "shrink_fragment"],
                Filter::Bars => ["measured_vertex", "bars_fragment"],
                Filter::Stencil => ["measured_vertex", "stencil_fragment"],
                Filter::Subdivided { blends } => {
                    groups.push(&bindings.integers);
                    [
                        "measured_vertex",
                        if blends { "blended_parts_fragment" } else { "parts_fragment" },
                    ]
                }
            };
            (source, entry_points, QUADS)
        }
    };
    Recipe { source, entry_points, groups, input }
}

impl Recipe<'_> {
    fn build(
        self,
        bindings: &Bindings,
        blending: Blending,
        format: TargetFormat,
    ) -> RenderPipeline {
        let device = &bindings.device;
        let label = format!("pixelstage {} {blending:?}", self.entry_points[1]);
        let label = Some(&*label);
        let source = wgpu::ShaderSource::Wgsl(self.source.into());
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
                entry_point: Some(self.entry_points[0]),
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
                entry_point: Some(self.entry_points[1]),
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
