//! The formats that a view can draw into, and how each holds colour.

use wgpu::TextureFormat;

use crate::Error;

/// The attachments of the render pass that a view draws into. A colour format converts.
///
/// 8-bit sRGB and non-sRGB targets get the same bytes. Float targets get the same colour as
/// linear light. A non-sRGB 8-bit target is the fastest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TargetFormat {
    /// The colour attachment.
    pub color: TextureFormat,
    /// The depth or stencil attachment, which is neither tested nor written.
    pub depth: Option<TextureFormat>,
    /// Samples per pixel.
    pub samples: u32,
}

impl From<TextureFormat> for TargetFormat {
    fn from(color: TextureFormat) -> Self {
        Self { color, depth: None, samples: 1 }
    }
}

impl TargetFormat {
    pub(crate) fn check(self) -> Result<(), Error> {
        holds_linear_light(self.color)?;
        match self.depth {
            Some(depth) if !depth.is_depth_stencil_format() => {
                Err(refusal(depth, "give a depth or stencil format as the depth"))
            }
            _ if !matches!(self.samples, 1 | 2 | 4 | 8 | 16) => {
                Err(refusal(self.color, "give 1, 2, 4, 8 or 16 samples"))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn is_linear(self) -> bool {
        holds_linear_light(self.color) == Ok(true)
    }

    /// Whether hardware blending gives the bytes that it would in our own textures.
    pub(crate) fn blends_as_own(self) -> bool {
        matches!(self.color, TextureFormat::Rgba8Unorm | TextureFormat::Bgra8Unorm)
    }
}

/// Whether a shader sees this format's values as linear light, not as encoded sRGB.
pub(crate) fn holds_linear_light(format: TextureFormat) -> Result<bool, Error> {
    use TextureFormat::*;
    match format {
        Rgba8Unorm | Bgra8Unorm | Rgb10a2Unorm | Rgba16Unorm => Ok(false),
        Rgba8UnormSrgb | Bgra8UnormSrgb | Rgba16Float | Rgba32Float | Rg11b10Ufloat => Ok(true),
        _ => Err(refusal(format, "use a normalised or float colour format, such as Rgba8Unorm")),
    }
}

pub(crate) fn refusal(format: TextureFormat, remedy: &'static str) -> Error {
    Error::Format { format: format!("{format:?}"), remedy }
}
