//! A user's WGSL, run over the canvas or the screen.

use std::fmt;

use super::user_shader::{self, UserShader};
use super::wgsl;
use crate::Error;
use crate::content::Sprite;

const HARNESS: &str = concat!(
    include_str!("../../shaders/color.wgsl"),
    include_str!("../../shaders/user.wgsl"),
    include_str!("../../shaders/effect.wgsl")
);

/// WGSL that gives each pixel of a picture a new colour: of the canvas, the screen, a scope or
/// what lies under a rectangle. It defines
/// `fn effect(at: vec2<i32>) -> vec4<f32>`, and can use:
///
/// | name | meaning |
/// |---|---|
/// | `source(at) -> vec4<f32>` | the picture so far: encoded sRGB with straight alpha, clamped at the edges |
/// | `uniforms.values[i]` | the `vec4<f32>`s given to [`set_uniforms`](Self::set_uniforms) |
/// | `uniforms.size` | the picture's size in pixels |
/// | `uniforms.scale` | the picture's pixels per canvas pixel: 1 on the canvas |
/// | `uniforms.rect` | the x, y, width and height of the rectangle given to `effect_under`, and else of the picture |
/// | `uniforms.origin` | for a scope or a rectangle: add it to `at` for the zoomed world pixel |
/// | `read_image(i, at)`, `image_size(i)` | the images given to [`set_images`](Self::set_images), repeated without end |
/// | `last_frame(at)` | for a screen effect, what `source` gave on the frame before. Elsewhere it is `source` |
/// | `uniforms.viewport` | the x, y, width and height of the canvas in the picture |
///
/// `source(at + d)` is the composed picture `d` pixels away, at the same place within the pixel.
/// For a canvas effect under smooth cameras, `at` counts the pixels of the topmost opaque thing, so a pattern glides
/// with the art and can reach `uniforms.size`. Keep the alpha that `source` gives: offscreen
/// canvases and untouched bars can be transparent.
///
/// ```
/// let grey = pixelstage::Effect::new(
///     "fn effect(at: vec2<i32>) -> vec4<f32> {
///          let color = source(at);
///          return vec4(vec3(dot(color.rgb, vec3(0.3, 0.59, 0.11))), color.a);
///      }",
/// )?;
/// # Ok::<(), pixelstage::Error>(())
/// ```
#[derive(Clone)]
pub struct Effect {
    pub(crate) shader: UserShader,
}

impl Effect {
    /// The length of `uniforms.values`.
    pub const MAX_UNIFORMS: usize = user_shader::MAX_UNIFORMS;

    /// Compiles `wgsl`. A mistake in it is an [`Error::Shader`] with its line.
    pub fn new(wgsl: &str) -> Result<Self, Error> {
        let mut effect = Self { shader: UserShader::new("".into()) };
        effect.reload(wgsl).map(|()| effect)
    }

    /// Replaces the code and keeps all else. After an error the last good code stays in use.
    pub fn reload(&mut self, wgsl: &str) -> Result<(), Error> {
        self.shader.code = wgsl::compile(HARNESS, wgsl, "fn effect(at: vec2<i32>) -> vec4<f32>")?;
        self.shader.names_last_frame = wgsl.contains("last_frame");
        Ok(())
    }

    /// Sets the first entries of `uniforms.values`.
    pub fn set_uniforms(&mut self, values: &[[f32; 4]]) -> Result<(), Error> {
        self.shader.set_uniforms(values)
    }

    /// Sets the images that `read_image` reads, up to four.
    pub fn set_images(&mut self, images: &[Sprite]) -> Result<(), Error> {
        self.shader.set_images(images)
    }
}

impl fmt::Debug for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Effect").finish_non_exhaustive()
    }
}
