//! Ready-made effects and materials, written on the same API that users have.

use super::{Effect, Material};
use crate::Error;
use crate::content::{Color, Sprite};

macro_rules! wgsl {
    ($($name:literal),*) => { concat!($(include_str!(concat!("../../shaders/stock/", $name, ".wgsl"))),*) };
}

/// The pattern of a CRT's phosphors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CrtMask {
    /// Upright stripes.
    #[default]
    Aperture,
    /// Dots that are staggered from row to row.
    Shadow,
}

fn fractions(color: Color) -> [f32; 4] {
    color.to_array().map(|byte| f32::from(byte) / 255.0)
}

fn effect(wgsl: &str, uniforms: &[[f32; 4]]) -> Result<Effect, Error> {
    let mut effect = Effect::new(wgsl)?;
    effect.set_uniforms(uniforms).map(|()| effect)
}

/// Those that move are driven by the first uniform: `set_uniforms(&[[x, 0.0, 0.0, 0.0]])`.
impl Effect {
    /// For the canvas: reduces it to up to 256 colours, with a 4x4 ordered dither of `spread`
    /// levels. With a spread of 0, each pixel takes its nearest colour.
    pub fn dither(palette: &[Color], spread: u8) -> Result<Self, Error> {
        Error::check_count("palette colours", palette.len(), Self::MAX_UNIFORMS - 1)?;
        let settings = [palette.len() as f32, spread.into(), 0.0, 0.0];
        let colors = palette.iter().map(|color| color.to_array().map(f32::from));
        effect(
            wgsl!("bayer", "dither"),
            &std::iter::once(settings).chain(colors).collect::<Vec<_>>(),
        )
    }

    /// Moves each row sideways by up to `amplitude` pixels, in waves `length` rows long. The first
    /// uniform is how many waves have passed.
    pub fn ripple(amplitude: f32, length: f32) -> Result<Self, Error> {
        effect(wgsl!("wave", "ripple"), &[[0.0; 4], [amplitude, length, 0.0, 0.0]])
    }

    /// For [`effect_under`](crate::DrawList::effect_under): mirrors what is above the rectangle into
    /// it, as [`ripple`](Self::ripple) does, under `water`, whose alpha says how murky it is.
    pub fn reflection(water: Color, amplitude: f32, length: f32) -> Result<Self, Error> {
        effect(
            wgsl!("wave", "reflection"),
            &[[0.0; 4], [amplitude, length, 0.0, 0.0], fractions(water)],
        )
    }

    /// Looks each colour up in `table`. One that is a single row is a ramp from dark to bright. Any
    /// other is n squares of n pixels side by side: red across, green down, and blue by square.
    pub fn color_table(table: Sprite) -> Result<Self, Error> {
        let size = table.size();
        if size.is_empty() || size.height != 1 && size.width != size.height * size.height {
            return Err(Error::OutOfRange {
                what: "colour table's size",
                remedy: "make it one row, or n squares of n pixels",
            });
        }
        let mut effect = Self::new(wgsl!("color_table"))?;
        effect.set_images(&[table]).map(|()| effect)
    }

    /// Shows blocks of `side` pixels, each in the colour of its middle. The first uniform is the side.
    pub fn mosaic(side: u32) -> Result<Self, Error> {
        effect(wgsl!("mosaic"), &[[side as f32, 0.0, 0.0, 0.0]])
    }

    /// Fades to `color` by a 4x4 ordered dither, as the first uniform goes from 0 to 1.
    pub fn fade(color: Color) -> Result<Self, Error> {
        Self::wipe(color, [0.0; 2])
    }

    /// Like [`fade`](Self::fade), with a dithered edge that travels in `direction`, such as `[1.0, 0.0]`.
    pub fn wipe(color: Color, direction: [f32; 2]) -> Result<Self, Error> {
        effect(
            wgsl!("bayer", "wipe"),
            &[[0.0; 4], [direction[0], direction[1], 0.0, 0.0], fractions(color)],
        )
    }

    /// For the screen: darkens the lowest third of each canvas row by `darkness`, from 0 to 1.
    pub fn scanlines(darkness: f32) -> Result<Self, Error> {
        effect(wgsl!("scanlines"), &[[darkness, 0.0, 0.0, 0.0]])
    }

    /// For the screen: a tube's beam, phosphors and glow. It keeps the mean brightness, makes no
    /// moiré from 3x up, and fades out below that.
    pub fn crt(mask: CrtMask) -> Result<Self, Error> {
        effect(wgsl!("display", "crt"), &[[(mask == CrtMask::Shadow).into(), 0.0, 0.0, 0.0]])
    }

    /// For the screen: a handheld's pixel grid, with this share of the last frame left as a ghost.
    /// It keeps the mean brightness, makes no moiré from 3x up, and the grid fades out below that.
    pub fn lcd(ghosting: f32) -> Result<Self, Error> {
        effect(wgsl!("display", "lcd"), &[[ghosting, 0.0, 0.0, 0.0]])
    }
}

impl Material {
    /// Adds a line of `color`, one pixel thick, around each sprite's shape.
    pub fn outline(color: Color) -> Result<Self, Error> {
        let mut material = Self::new(wgsl!("outline"))?.with_margin(1);
        material.set_uniforms(&[fractions(color)]).map(|()| material)
    }

    /// Eats each thing away as the first of its [`values`](crate::DrawList::values) goes from 0 to
    /// 1, with a rim of `edge`. The second value picks another pattern.
    pub fn dissolve(edge: Color) -> Result<Self, Error> {
        let mut material = Self::new(wgsl!("dissolve"))?;
        material.set_uniforms(&[fractions(edge)]).map(|()| material)
    }
}
