//! The WGSL and the entry points of each pipeline.

#[cfg(test)]
mod tests;

use crate::draw::framebuffer::Encoding;
use crate::draw::list::ShaderFeatures;
use crate::draw::quad_shader;
use crate::gpu::TargetFormat;

const QUAD: &str = include_str!("../../../../shaders/quad.wgsl");
const CANVAS: &str = include_str!("../../../../shaders/canvas.wgsl");
const COLOR: &str = include_str!("../../../../shaders/color.wgsl");
const FRAMEBUFFER: &str = include_str!("../../../../shaders/framebuffer.wgsl");
const PRESENT: &str = include_str!("../../../../shaders/present.wgsl");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shader {
    /// With no tint and no solid quad, which halves the work of a software driver.
    BareSprites,
    Quads(ShaderFeatures),
    Framebuffer(Encoding),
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

pub(super) struct Program {
    pub source: String,
    pub entry_points: [&'static str; 2],
}

impl Program {
    pub fn of(shader: Shader, format: TargetFormat) -> Self {
        let (source, entry_points) = match shader {
            Shader::BareSprites => (format!("{QUAD}{CANVAS}"), ["bare_vertex", "bare_fragment"]),
            Shader::Quads(features) if !features.affine => {
                (format!("{QUAD}{CANVAS}"), ["plain_vertex", "plain_fragment"])
            }
            Shader::Quads(features) => return Self::of_quads(features, None),
            Shader::Framebuffer(encoding) => (
                format!("const ENCODING = {};\n{QUAD}{FRAMEBUFFER}", encoding as u32),
                ["framebuffer_vertex", "framebuffer_fragment"],
            ),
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
                    Filter::Subdivided { blends: true } => {
                        ["measured_vertex", "blended_parts_fragment"]
                    }
                    Filter::Subdivided { blends: false } => ["measured_vertex", "parts_fragment"],
                };
                (source, entry_points)
            }
        };
        Self { source, entry_points }
    }

    pub fn of_quads(features: ShaderFeatures, material: Option<&str>) -> Self {
        let entry_points = match features {
            ShaderFeatures { tiles: true, .. } => {
                ["pixelstage_tiles_vertex", "pixelstage_tiles_fragment"]
            }
            ShaderFeatures { light: true, .. } => {
                ["pixelstage_affine_vertex", "pixelstage_light_fragment"]
            }
            _ => ["pixelstage_affine_vertex", "pixelstage_affine_fragment"],
        };
        Self {
            source: quad_shader::source(features, material.is_some())
                + material.unwrap_or_default(),
            entry_points,
        }
    }

    pub fn of_effect(code: &str, format: TargetFormat) -> Self {
        let fragment = if format.is_linear() { "pixelstage_linear" } else { "pixelstage_encoded" };
        Self { source: code.into(), entry_points: ["pixelstage_vertex", fragment] }
    }
}
