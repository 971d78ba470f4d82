//! A user's WGSL, run over the canvas or the screen.

use std::fmt;
use std::sync::Arc;

use super::Color;
use crate::Error;

const HARNESS: &str = include_str!("../../shaders/effect.wgsl");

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
/// Keep the alpha that `source` gives: upper layers and untouched bars are transparent.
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

/// Checks the shader here, because an error on a borrowed device would go to the host's handler.
fn compile(wgsl: &str) -> Result<Arc<str>, Error> {
    // The user's code comes first, so that its line numbers hold.
    let wgsl = wgsl.trim_start_matches('\u{feff}');
    let program = format!("{wgsl}\n{}\n{HARNESS}", include_str!("../../shaders/color.wgsl"));
    let error = |spans: &mut dyn Iterator<Item = naga::Span>, message: String| {
        let users = spans.filter(|span| span.to_range().is_some_and(|at| at.start < wgsl.len()));
        let line = users.min_by_key(|span| span.to_range().map(|at| at.len()));
        let line = line.map(|span| span.location(&program).line_number);
        let hint = "; define fn effect(at: vec2<i32>) -> vec4<f32>";
        Error::Shader {
            line,
            message: message.replace('\n', " ") + if line.is_none() { hint } else { "" },
        }
    };
    let module = naga::front::wgsl::parse_str(&program).map_err(|fault| {
        error(&mut fault.labels().map(|(span, _)| span), fault.message().into())
    })?;
    naga::valid::Validator::new(
        naga::valid::ValidationFlags::all(),
        naga::valid::Capabilities::empty(),
    )
    .validate(&module)
    .map_err(|fault| {
        let causes =
            std::iter::successors(Some(fault.as_inner() as &dyn std::error::Error), |it| {
                it.source()
            });
        let message = causes.map(ToString::to_string).collect::<Vec<_>>().join(": ");
        error(&mut fault.spans().map(|(span, _)| *span), message)
    })?;
    let bindings = module.global_variables.iter().filter(|(_, global)| global.binding.is_some());
    let bindings = bindings.map(|(handle, _)| module.global_variables.get_span(handle));
    let mut declared =
        bindings.chain(module.overrides.iter().map(|(it, _)| module.overrides.get_span(it)));
    match error(
        &mut declared,
        "an effect cannot declare bindings or overrides: use uniforms.values".into(),
    ) {
        Error::Shader { line: None, .. } => Ok(program.into()),
        refusal => Err(refusal),
    }
}
