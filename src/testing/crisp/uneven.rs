//! Recognises nearest-neighbour scaling by a fraction, which puts every line within half a pixel
//! of a multiple of the multiplier.

use std::f64::consts::TAU;
use std::ops::Range;

use super::lines::{Lines, gcd};
use super::spectrum::peaks;

/// A fit that chance would give more often than once in 2 to this power is not believed,
/// unless the other axis has the same multiplier.
const CHANCE_BITS: f64 = 24.0;

/// One axis of a picture that was scaled by a fraction.
pub struct Uneven {
    pub scale: f64,
    /// The columns or rows that hold a pixel of the rarer size.
    pub odd: Vec<Range<usize>>,
    bits: f64,
}

impl Uneven {
    /// Each axis that is uneven, with a multiplier above its entry in `least`.
    pub fn find(lines: &[Lines; 2], least: [f64; 2]) -> [Option<Self>; 2] {
        let alone = [0, 1].map(|axis| Self::alone(&lines[axis], least[axis]));
        let alike = alone.iter().flatten().filter_map(|found| {
            let [across, down] = lines.each_ref().map(|it| Self::fit(&it.used, 1.0 / found.scale));
            Some([across?, down?]).filter(|[a, b]| a.bits + b.bits >= CHANCE_BITS)
        });
        let alike = alike.filter(|[a, _]| a.scale > least[0].min(least[1]));
        match alike.max_by(|a, b| a[0].bits.total_cmp(&b[0].bits)) {
            Some(both) => both.map(Some),
            None => alone.map(|found| found.filter(|found| found.bits >= CHANCE_BITS)),
        }
    }

    fn alone(lines: &Lines, least: f64) -> Option<Self> {
        Self::among(&lines.used, least).or_else(|| {
            // Text at the screen's resolution adds faint lines everywhere, so try without those.
            let weight = |line: &usize| u64::from(lines.weights[*line]);
            let mean = lines.used.iter().map(weight).sum::<u64>() / lines.used.len().max(1) as u64;
            let heavy = lines.used.iter().copied().filter(|line| 2 * weight(line) >= mean);
            Self::among(&heavy.collect::<Vec<_>>(), least.max(2.0)).filter(|it| it.odd.len() > 8)
        })
    }

    fn among(lines: &[usize], least: f64) -> Option<Self> {
        let (first, last) = (*lines.first()?, *lines.last()?);
        let mut profile = vec![0.0; last - first + 1];
        lines.iter().for_each(|line| profile[line - first] = 1.0);
        let peaks = peaks(&profile);
        let frequencies = peaks.iter().flat_map(|peak| [peak.frequency, 1.0 - peak.frequency]);
        frequencies.filter_map(|it| Self::fit(lines, it)).find(|found| found.scale > least)
    }

    fn fit(lines: &[usize], frequency: f64) -> Option<Self> {
        let mut steps = steps(lines, frequency)?;
        let common = steps.iter().fold(0, |common, step| gcd(common, *step)).max(1);
        steps.iter_mut().for_each(|step| *step /= common);
        let (scale, spread) = tightest(lines, &steps, common as f64 / frequency);
        let usual = scale.round() as usize;
        let gaps = || lines.windows(2).zip(&steps);
        let odd = gaps().filter(|(pair, step)| pair[1] - pair[0] != *step * usual);
        let odd: Vec<_> = odd.map(|(pair, _)| pair[0]..pair[1]).collect();
        // Two sprites that are far apart and one pixel out of step fit too, but are not uneven.
        let is_seen = odd.len() >= 4 || odd.iter().any(|gap| gap.len() <= usual + 1);
        let bits = lines.len() as f64 * scale.log2();
        // A tie can round either way, which spreads lines by exactly 1. Any lines at all fit a
        // whole multiplier of 2 that loosely.
        let most = if (scale - scale.round()).abs() < 0.02 { 0.9999 } else { 1.01 };
        (spread < most && scale > 1.08 && is_seen).then_some(Self { scale, odd, bits })
    }
}

/// How many of the art's pixels lie between each line and the next, unless two lines fall together.
fn steps(lines: &[usize], frequency: f64) -> Option<Vec<usize>> {
    let turns = lines.iter().map(|line| (TAU * frequency * *line as f64).sin_cos());
    let (sin, cos) = turns.fold((0.0, 0.0), |sum, turn| (sum.0 + turn.0, sum.1 + turn.1));
    let phase = f64::atan2(sin, cos) / TAU;
    let index = |line: usize| (line as f64 * frequency - phase).round();
    let step =
        |pair: &[usize]| Some((index(pair[1]) - index(pair[0])) as usize).filter(|it| *it > 0);
    lines.windows(2).map(step).collect()
}

/// The multiplier near `guess` that the lines stray least from, and how far apart they stray.
fn tightest(lines: &[usize], steps: &[usize], guess: f64) -> (f64, f64) {
    let spread = |scale: f64| {
        let (mut error, mut least, mut most) = (0.0, 0.0f64, 0.0f64);
        for (pair, step) in lines.windows(2).zip(steps) {
            error += (pair[1] - pair[0]) as f64 - *step as f64 * scale;
            (least, most) = (least.min(error), most.max(error));
        }
        most - least
    };
    // The spread is convex in the multiplier, so a third of the range can be dropped at a time.
    let (mut low, mut high) = (guess * 0.95, guess * 1.05);
    for _ in 0..56 {
        let third = (high - low) / 3.0;
        if spread(low + third) < spread(high - third) {
            high -= third;
        } else {
            low += third;
        }
    }
    (low, spread(low))
}
