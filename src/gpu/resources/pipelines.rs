//! Builds each pipeline the first time that it is needed.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use wgpu::{BlendComponent, BlendFactor, BlendState, RenderPipeline, vertex_attr_array};

use super::bindings::Bindings;
use super::quad::Quad;
use crate::draw::list::{Instance, ShaderFeatures};
use crate::gpu::TargetFormat;

const QUAD: &str = include_str!("../../../shaders/quad.wgsl");
const CANVAS: &str = include_str!("../../../shaders/canvas.wgsl");
const AFFINE: &str = include_str!("../../../shaders/affine.wgsl");
const TILES: &str = include_str!("../../../shaders/tiles.wgsl");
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
    /// The quad's own colour where the texture is opaque, and nothing elsewhere.
    Stencil,
    /// Through a table of coverage, which is needed in full only if a pixel `blends` texels.
    Subdivided {
        blends: bool,
    },
}

/// All on premultiplied colours. Only `Replace` and `Over` change the target's alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Blending {
    Replace,
    Over,
    Multiply,
    Add,
    /// What `Over` leaves of the target, without the source.
    Cover,
}

impl Blending {
    fn state(self) -> Option<BlendState> {
        let sum = |src_factor, dst_factor| BlendComponent {
            src_factor,
            dst_factor,
            ..Default::default()
        };
        let color = match self {
            Self::Replace => return None,
            Self::Over => return Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            Self::Multiply => sum(BlendFactor::Dst, BlendFactor::OneMinusSrcAlpha),
            Self::Add => sum(BlendFactor::One, BlendFactor::One),
            Self::Cover => sum(BlendFactor::Zero, BlendFactor::OneMinusSrcAlpha),
        };
        Some(BlendState { color, alpha: sum(BlendFactor::Zero, BlendFactor::One) })
    }
}

#[derive(Default)]
pub(crate) struct Pipelines {
    own: HashMap<(Shader, Blending, TargetFormat), RenderPipeline>,
    effects: Vec<(Weak<str>, Blending, TargetFormat, RenderPipeline)>,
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

    pub fn effect(
        &mut self,
        bindings: &Bindings,
        program: &Arc<str>,
        blending: Blending,
        format: TargetFormat,
    ) -> RenderPipeline {
        let wanted = Arc::downgrade(program);
        let known = self
            .effects
            .iter()
            .find(|it| it.0.ptr_eq(&wanted) && (it.1, it.2) == (blending, format));
        if let Some((.., pipeline)) = known {
            return pipeline.clone();
        }
        let recipe = Recipe {
            source: program.to_string(),
            entry_points: [
                "pixelstage_vertex",
                if format.is_linear() { "pixelstage_linear" } else { "pixelstage_encoded" },
            ],
            groups: vec![
                &bindings.uniform,
                &bindings.sampled,
                &bindings.uniform,
                &bindings.sampled,
            ],
            input: QUADS,
        };
        let pipeline = recipe.build(bindings, blending, format);
        self.made += 1;
        self.effects.retain(|(program, ..)| program.strong_count() > 0);
        self.effects.push((wanted, blending, format, pipeline.clone()));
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

fn recipe(bindings: &Bindings, shader: Shader, format: TargetFormat) -> Recipe<'_> {
    let mut groups = vec![&bindings.uniform, &bindings.sampled];
    let affine = |ShaderFeatures { filter, palette, .. }| {
        format!("const FILTER = {filter}; const PALETTE = {palette};\n{QUAD}{CANVAS}{AFFINE}")
    };
    let (source, entry_points, input) = match shader {
        Shader::BareSprites => {
            (format!("{QUAD}{CANVAS}"), ["bare_vertex", "bare_fragment"], INSTANCES)
        }
        Shader::Quads(features) if !features.affine => {
            (format!("{QUAD}{CANVAS}"), ["plain_vertex", "plain_fragment"], INSTANCES)
        }
        Shader::Quads(features) if !features.tiles => {
            groups.push(&bindings.integers);
            (affine(features), ["affine_vertex", "affine_fragment"], INSTANCES)
        }
        Shader::Quads(features) => {
            groups.extend([&bindings.integers; 2]);
            let source =
                format!("const ANIMATION = {};{}{TILES}", features.animation, affine(features));
            (source, ["tiles_vertex", "tiles_fragment"], INSTANCES)
        }
        Shader::Present { filter, opaque, from_linear } => {
            let to_linear = format.is_linear();
            let source = format!(
                "const OPAQUE = {opaque}; const FROM_LINEAR = {from_linear}; \
                 const TO_LINEAR = {to_linear};\n{QUAD}{COLOR}{PRESENT}"
            );
            let entry_points = match filter {
                Filter::Nearest => ["nearest_vertex", "nearest_fragment"],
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
