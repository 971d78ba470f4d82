//! Finds the rhythm in a row of numbers, to measure multipliers that are not whole.

use std::f64::consts::TAU;

use super::runs::LARGEST_PIXEL;

/// Zeros are added to the row, to sample its spectrum this many times more finely.
const PADDING: usize = 4;

/// A frequency that stands out.
#[derive(Clone, Copy)]
pub struct Peak {
    /// Cycles per pixel, up to a half. `1 - frequency` looks just the same.
    pub frequency: f64,
    pub height: f64,
    /// The height over what is usual at the frequencies around it.
    pub prominence: f64,
}

/// The highest peaks of `profile`, highest first.
pub fn peaks(profile: &[f64]) -> Vec<Peak> {
    let mean = profile.iter().sum::<f64>() / profile.len().max(1) as f64;
    let mut values: Vec<[f64; 2]> = profile.iter().map(|value| [value - mean, 0.0]).collect();
    let count = (profile.len().max(2) * PADDING).next_power_of_two();
    values.resize(count, [0.0; 2]);
    transform(&mut values);
    let heights: Vec<f64> = values.iter().map(|[re, im]| re.hypot(*im)).collect();
    let mut tops: Vec<usize> = ((count / LARGEST_PIXEL).max(4 * PADDING)..=count / 2)
        .filter(|i| heights[*i] > heights[i - 1] && heights[*i] >= heights[i + 1])
        .collect();
    tops.sort_by(|a, b| heights[*b].total_cmp(&heights[*a]));
    let peak = |i: usize| {
        let [left, height, right] = [heights[i - 1], heights[i], heights[i + 1]];
        let nudge = 0.5 * (left - right) / (left - 2.0 * height + right);
        let reach = (i / 2).min(32 * PADDING);
        let mut around = heights[i - reach..i + reach].to_vec();
        let usual = *around.select_nth_unstable_by(reach, f64::total_cmp).1;
        let frequency = (i as f64 + nudge) / count as f64;
        Peak { frequency, height, prominence: height / usual.max(1e-9) }
    };
    tops.into_iter().take(24).map(peak).collect()
}

/// The fast Fourier transform of a power-of-two number of complex values, in place.
fn transform(values: &mut [[f64; 2]]) {
    let count = values.len();
    for i in 0..count {
        let mirrored = i.reverse_bits() >> (usize::BITS - count.ilog2());
        if i < mirrored {
            values.swap(i, mirrored);
        }
    }
    let turns: Vec<_> =
        (0..count / 2).map(|i| (-TAU * i as f64 / count as f64).sin_cos()).collect();
    for half in (0..count.ilog2()).map(|level| 1 << level) {
        for block in values.chunks_exact_mut(2 * half) {
            let (evens, odds) = block.split_at_mut(half);
            let turns = turns.iter().step_by(count / 2 / half);
            for ((even, odd), (sin, cos)) in evens.iter_mut().zip(odds).zip(turns) {
                let [re, im] = [odd[0] * cos - odd[1] * sin, odd[0] * sin + odd[1] * cos];
                (*even, *odd) = ([even[0] + re, even[1] + im], [even[0] - re, even[1] - im]);
            }
        }
    }
}
