//! Where each pixel of a quad reads its source, and the fixed point that the shader is told it in.
//! It needs only integers there, so every backend picks the same texel.

use super::instance::Affine;
use super::transform::Bounds;
use crate::draw::pair::Pair;
use crate::draw::world::{greater, round_small};

/// The source position under each pixel of a quad.
pub(super) struct Inverse {
    /// At the centre of the first pixel.
    pub start: Pair,
    pub across: Pair,
    pub down: Pair,
}

impl Inverse {
    #[inline(always)]
    pub fn upright(start: impl Into<Pair>, step: impl Into<Pair>) -> Self {
        let Pair(across, down) = step.into();
        Self { start: start.into(), across: Pair(across, 0.0), down: Pair(0.0, down) }
    }

    pub fn to_affine(&self, Bounds { start, end }: Bounds) -> Option<Affine> {
        self.over(Pair((end[0] - start[0]) as f64, (end[1] - start[1]) as f64))
    }

    /// Spends as many bits on the fraction as the positions in a quad of `size` leave.
    #[inline(always)]
    pub fn over(&self, size: Pair) -> Option<Affine> {
        let (Pair(width, height), abs) = (size - 1.0, |it: Pair| it.each(f64::abs));
        let reach = abs(self.start) + abs(self.across) * width + abs(self.down) * height;
        let is_in_range = reach.0 + reach.1 < f64::from(1 << 29);
        if !is_in_range {
            return None;
        }
        let exponent = (greater(reach.0, reach.1) + 1.0).to_bits() >> 52;
        // Rounding up sends a centre that lies exactly between two texels to the later one.
        Some(self.fixed((1023 + 29 - exponent) as u8, |value| -round_small(-value - 0.5) as i32))
    }

    #[inline(always)]
    pub fn fixed(&self, fraction_bits: u8, round: impl Fn(f64) -> i32 + Copy) -> Affine {
        let one = f64::from_bits((1023 + u64::from(fraction_bits)) << 52);
        Affine {
            across: (self.across * one).to_array(round),
            down: (self.down * one).to_array(round),
            start: (self.start * one).to_array(round),
            fraction_bits,
            ..bytemuck::Zeroable::zeroed()
        }
    }
}
