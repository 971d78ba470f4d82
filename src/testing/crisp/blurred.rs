//! Measures the multiplier of a picture that was enlarged through a filter. A photograph has soft
//! edges too, but no rhythm in them.

use super::lines::{Along, Lines};
use super::runs::Runs;
use super::spectrum::{Peak, peaks};

/// How far a rhythm must stand out. The highest peak of pure noise reaches about 4.
const PROMINENCE: f64 = 5.5;

/// The multiplier along one axis.
pub fn scale(picture: Along<'_>, lines: &Lines, runs: &Runs) -> Option<f64> {
    let (first, last) = (*lines.used.first()?, *lines.used.last()?);
    // Most filters are steepest between two of the art's pixels. A linear one has the same slope
    // all the way, and bends at their centres. In art at 1x every edge is the steepest of three.
    let is_spiky = runs.are_spiky();
    let mut profiles = [(); 3].map(|()| vec![0u32; last - first]);
    for &(across, _) in &lines.samples {
        let brightness =
            |along| picture.pixel(along, across).into_iter().map(i32::from).sum::<i32>();
        let row: Vec<i32> = (first - 1..=last).map(brightness).collect();
        for (i, four) in row.windows(4).enumerate() {
            let [before, slope, after] = [0, 1, 2].map(|at| four[at + 1] - four[at]);
            let is_steepest = slope.abs() > before.abs().max(after.abs()).max(8);
            profiles[0][i] += slope.unsigned_abs();
            profiles[1][i] += u32::from(is_steepest && !is_spiky);
            profiles[2][i] += slope.abs_diff(before).saturating_sub(3);
        }
    }
    let beats = profiles.iter().filter_map(|profile| beat(profile));
    let Peak { frequency, .. } = beats.max_by(|a, b| a.prominence.total_cmp(&b.prominence))?;
    let below_two = is_spiky && frequency < 0.499;
    let scale = 1.0 / if below_two { 1.0 - frequency } else { frequency };
    // Tiles of 8 pixels at 1x have the rhythm of 1.14x.
    (scale > 1.17).then_some(scale)
}

fn beat(profile: &[u32]) -> Option<Peak> {
    // The logarithm keeps a few strong edges, such as those of tiles, from drowning the rest.
    let mut peaks = peaks(&profile.iter().map(|sum| f64::from(*sum).ln_1p()).collect::<Vec<_>>());
    peaks.retain(|peak| peak.prominence >= PROMINENCE);
    let highest = peaks.first()?.height;
    // Harmonics can be as high as the beat itself.
    peaks.retain(|peak| peak.height >= 0.8 * highest);
    peaks.into_iter().min_by(|a, b| a.frequency.total_cmp(&b.frequency))
}
