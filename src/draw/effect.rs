//! A user's WGSL, run over the canvas or the screen.

use std::fmt;
use std::sync::Arc;

use super::wgsl;
use crate::Error;
use crate::content::Color;

const HARNESS: &str =
    concat!(include_str!("../../shaders/color.wgsl"), include_str!("../../shaders/effect.wgsl"));

/// WGSL that gives each pixel of the canvas or the screen a new colour. It defines
/// `fn effect(at: vec2<i32>) -> vec4<f32>`, and can use:
///
/// | name | meaning |
/// |---|---|
/// | `source(at) -> vec4<f32>` | the picture so far: encoded sRGB with straight alpha, clamped at the edges |
/// | `uniforms.values[i]` | the `vec4<f32>`s given to [`set_uniforms`](Self::set_uniforms) |
/// | `uniforms.size` | the picture's size in pixels |
/// | `uniforms.scale` | the picture's pixels per canvas pixel: 1 on the canvas |
/// | `uniforms.viewport` | the x, y, width and height of the canvas in the picture |
///
/// `source(at + d)` is the composed picture `d` pixels away, at the same place within the pixel.
/// Under smooth cameras, `at` counts the pixels of the topmost opaque thing, so a pattern glides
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
    /// The whole shader. Its address is the key to its pipelines.
    pub(crate) program: Arc<str>,
    pub(crate) values: [[f32; 4]; Self::MAX_UNIFORMS],
}

impl Effect {
    /// The length of `uniforms.values`.
    pub const MAX_UNIFORMS: usize = 257;

    /// Compiles `wgsl`. A mistake in it is an [`Error::Shader`] with its line.
    pub fn new(wgsl: &str) -> Result<Self, Error> {
        Ok(Self { program: compile(wgsl)?, values: [[0.0; 4]; Self::MAX_UNIFORMS] })
    }

    /// Replaces the code and keeps the uniforms. After an error the last good code stays in use.
    pub fn reload(&mut self, wgsl: &str) -> Result<(), Error> {
        self.program = compile(wgsl)?;
        Ok(())
    }

    /// Sets the first entries of `uniforms.values`.
    pub fn set_uniforms(&mut self, values: &[[f32; 4]]) -> Result<(), Error> {
        Error::check_count("uniforms", values.len(), Self::MAX_UNIFORMS)?;
        self.values[..values.len()].copy_from_slice(values);
        Ok(())
    }

    /// For the canvas: reduces it to up to 256 colours, with a 4x4 ordered dither of `spread`
    /// levels. With a spread of 0, each pixel takes its nearest colour.
    pub fn dither(palette: &[Color], spread: u8) -> Result<Self, Error> {
        Error::check_count("palette colours", palette.len(), Self::MAX_UNIFORMS - 1)?;
        let settings = [palette.len() as f32, spread.into(), 0.0, 0.0];
        let colors = palette.iter().map(|color| color.to_array().map(f32::from));
        let mut effect = Self::new(include_str!("../../shaders/dither.wgsl"))?;
        effect.set_uniforms(&std::iter::once(settings).chain(colors).collect::<Vec<_>>())?;
        Ok(effect)
    }

    /// For the screen: darkens the lowest third of each canvas row by `darkness`, from 0 to 1.
    pub fn scanlines(darkness: f32) -> Result<Self, Error> {
        let mut effect = Self::new(include_str!("../../shaders/scanlines.wgsl"))?;
        effect.set_uniforms(&[[darkness, 0.0, 0.0, 0.0]])?;
        Ok(effect)
    }
}

impl fmt::Debug for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Effect").finish_non_exhaustive()
    }
}

fn compile(wgsl: &str) -> Result<Arc<str>, Error> {
    wgsl::compile(HARNESS, wgsl, "fn effect(at: vec2<i32>) -> vec4<f32>")
}
