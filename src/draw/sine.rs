//! Sines in plain arithmetic, which are quicker than a maths library's and the same on every platform.

use std::f64::consts::TAU;

use super::pair::Pair;
use super::world::{exact_int, nearest_multiple};

/// Sines have this many bits of fraction. That is coarse enough to make quarter turns exact.
pub(crate) const SINE_BITS: u8 = 16;

const ONE: f64 = (1 << SINE_BITS) as f64;

const STEPS: usize = 256;
const STEP: f64 = TAU / STEPS as f64;

/// The sine of each step of a turn.
static SINES: [f64; STEPS] = {
    let (mut sines, mut step) = ([0.0; STEPS], 0);
    while step <= STEPS / 4 {
        let angle = step as f64 * STEP;
        let (mut sine, mut power) = (1.0, 24.0);
        while power > 0.0 {
            sine = 1.0 - sine * angle * angle / (power * (power + 1.0));
            power -= 2.0;
        }
        sine *= angle;
        (sines[STEPS / 2 + step], sines[(STEPS - step) % STEPS]) = (-sine, -sine);
        (sines[step], sines[STEPS / 2 - step]) = (sine, sine);
        step += 1;
    }
    sines
};

/// How far [`rough_sin_cos`] may be out, in radians.
pub(crate) const ROUGHNESS: f64 = STEP * 0.51;

/// The sine and the cosine of the nearest angle in the table, for one within a turn of 0.
#[inline(always)]
pub(crate) fn rough_sin_cos(radians: f32) -> [f64; 2] {
    let step = exact_int(f64::from(radians) * STEP.recip()) as usize % STEPS;
    [SINES[step], SINES[(step + STEPS / 4) % STEPS]]
}

/// The sine and the cosine of an angle within a turn of 0.
#[inline(always)]
pub(crate) fn sin_cos(radians: f32) -> [f64; 2] {
    let ([sin, cos], radians) = (rough_sin_cos(radians), f64::from(radians));
    let rest = radians - nearest_multiple(radians * STEP.recip(), 1.0) * STEP;
    let square = rest * rest;
    let rest_sin = rest - rest * square * (1.0 / 6.0 - square * (1.0 / 120.0));
    let rest_cos = 1.0 - square * (0.5 - square * (1.0 / 24.0));
    (Pair(sin, cos) * rest_cos + Pair(cos, -sin) * rest_sin)
        .to_array(|value| nearest_multiple(value, ONE.recip()))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `PIXELSTAGE_EVERY_ANGLE=1` tries them all.
    #[test]
    fn sines_are_the_maths_librarys() {
        let stride = if std::env::var_os("PIXELSTAGE_EVERY_ANGLE").is_some() { 1 } else { 1009 };
        // The sine of anything smaller is 0.
        let bits = (2f32.powi(-18).to_bits()..=(TAU as f32).to_bits()).step_by(stride);
        for angle in bits.map(f32::from_bits).flat_map(|it| [it, -it]).chain([0.0, 1e-30]) {
            let exact = <[f64; 2]>::from(f64::from(angle).sin_cos());
            assert_eq!(
                sin_cos(angle),
                exact.map(|it| (it * 65536.0 + 0.5).floor() / 65536.0),
                "{angle}"
            );
        }
        assert!(sin_cos(f32::NAN)[0].is_nan());
    }
}
