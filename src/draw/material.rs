//! A user's WGSL for the things of a scope.

use std::fmt;
use std::sync::Arc;

use super::list::ShaderFeatures;
use super::user_shader::UserShader;
use super::{quad_shader, wgsl};
use crate::Error;
use crate::content::Sprite;

/// WGSL that colours the sprites, text, shapes and tile maps of a
/// [`DrawList::material`](crate::DrawList::material) scope, with no extra pass. It defines
/// `fn material(pixel: Pixel) -> vec4<f32>`. Colours are encoded sRGB with straight alpha.
///
/// | name | meaning |
/// |---|---|
/// | `pixel.color` | what would be drawn: the texel with its palette, tint and flash |
/// | `pixel.at`, `pixel.size` | its place in the sprite, glyph or tile as shown, and that one's size. For a shape, from its corner or first point |
/// | `pixel.world` | its world pixel |
/// | `pixel.values` | the four numbers given to [`DrawList::values`](crate::DrawList::values) |
/// | `texel(at) -> vec4<f32>` | the sprite's, glyph's or tile's own texel, and transparent outside it |
/// | `uniforms.values[i]` | the `vec4<f32>`s given to [`set_uniforms`](Self::set_uniforms) |
/// | `read_image(i, at)`, `image_size(i)` | the images given to [`set_images`](Self::set_images), repeated without end |
///
/// ```
/// let stripes = pixelstage::Material::new(
///     "fn material(pixel: Pixel) -> vec4<f32> {
///          return pixel.color * vec4(vec3(1.0), f32(pixel.at.y & 1));
///      }",
/// )?;
/// # Ok::<(), pixelstage::Error>(())
/// ```
#[derive(Clone)]
pub struct Material {
    pub(crate) shader: UserShader,
    pub(crate) margin: u8,
}

impl Material {
    /// Compiles `wgsl`. A mistake in it is an [`Error::Shader`] with its line.
    pub fn new(wgsl: &str) -> Result<Self, Error> {
        Ok(Self { shader: UserShader::new(compile(wgsl)?), margin: 0 })
    }

    /// Also runs it for this many pixels around each sprite and glyph, as an outline needs.
    #[must_use]
    pub fn with_margin(self, margin: u8) -> Self {
        Self { margin, ..self }
    }

    /// Like [`with_margin`](Self::with_margin), in place.
    pub fn set_margin(&mut self, margin: u8) {
        self.margin = margin;
    }

    /// Replaces the code and keeps all else. After an error the last good code stays in use.
    pub fn reload(&mut self, wgsl: &str) -> Result<(), Error> {
        self.shader.code = compile(wgsl)?;
        Ok(())
    }

    /// Sets the first entries of `uniforms.values`, of which there are 257.
    pub fn set_uniforms(&mut self, values: &[[f32; 4]]) -> Result<(), Error> {
        self.shader.set_uniforms(values)
    }

    /// Sets the images that `read_image` reads, up to four.
    pub fn set_images(&mut self, images: &[Sprite]) -> Result<(), Error> {
        self.shader.set_images(images)
    }
}

impl fmt::Debug for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Material").finish_non_exhaustive()
    }
}

/// Gives the user's code alone, since each batch puts a harness of its own before it.
fn compile(wgsl: &str) -> Result<Arc<str>, Error> {
    let harness = quad_shader::source(ShaderFeatures::default(), true);
    let program = wgsl::compile(&harness, wgsl, "fn material(pixel: Pixel) -> vec4<f32>")?;
    Ok(program[harness.len()..].into())
}
