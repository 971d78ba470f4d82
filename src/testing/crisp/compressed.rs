//! Finds the grid under the noise of lossy compression. JPEG changes nearly every pixel a little
//! and smears colour, but leaves the large steps in brightness where they were.

use super::lines::{Along, Lines};
use crate::content::Image;

/// The largest pixel that is looked for.
const LARGEST: usize = 24;
/// The side of the blocks that JPEG compresses one by one.
const BLOCK: usize = 8;
/// A step in brightness up to this may be noise.
const NOISE: i32 = 6;
/// How far from an edge its ringing is looked for, in screen pixels.
const REACH: usize = 4;

/// The size and offset of the grid on each axis, if sharp edges keep to one and ring.
pub fn grid(image: &Image, lines: &[Lines; 2]) -> Option<[[usize; 2]; 2]> {
    let pictures = [0, 1].map(|axis| Along::new(image, axis));
    let steps = [0, 1].map(|axis| Steps::of(pictures[axis], &lines[axis]));
    let sizes = [steps[0].size()?, steps[1].size()?];
    // Tiles or stripes can hide the pixels of one axis.
    let least = sizes[0].min(sizes[1]);
    let sizes = if sizes.iter().all(|size| size % least == 0) { [least; 2] } else { sizes };
    let offsets = [0, 1].map(|axis| steps[axis].offset(sizes[axis]));
    let shares = [0, 1].map(|axis| steps[axis].shares(sizes[axis]));
    if sizes[0].max(sizes[1]) >= 2 * least || !shares.iter().all(|shares| is_sharp(shares)) {
        return None;
    }
    let found = [0, 1].map(|i| Ringing::of(pictures[i], &lines[i], sizes[i], offsets[i]));
    // The more is off the grid, the more edges must ring for noise to explain it. Few do at the
    // highest quality, or where the grid is JPEG's own.
    let is_noise = |axis: usize| {
        let Ringing { edges, ringing, is_pattern } = found[axis];
        let least = match shares[axis][0] {
            0.9995.. => 0.0,
            0.9.. => 0.4,
            _ => 0.8,
        };
        !is_pattern && ringing as f64 >= least * edges as f64
    };
    let (edges, ringing) = (found[0].edges + found[1].edges, found[0].ringing + found[1].ringing);
    (edges >= 64 && 32 * ringing > edges && is_noise(0) && is_noise(1)).then_some([sizes, offsets])
}

/// Whether a grid has more of the steps than a filter would leave on it.
fn is_sharp(shares: &[f64]) -> bool {
    // Low quality spreads an edge to the lines beside it. In a pixel of 2 or 3, so does a filter.
    let is_beside = |at: usize| shares.len() > 3 && (at == 1 || at + 1 == shares.len());
    let lead = |at: usize| if is_beside(at) { 4.0 } else { 8.0 };
    shares[0] > 0.65 && (1..shares.len()).all(|at| shares[0] > lead(at) * shares[at])
}

fn brightness([r, g, b, _]: [u8; 4]) -> i32 {
    (77 * i32::from(r) + 150 * i32::from(g) + 29 * i32::from(b) + 128) >> 8
}

/// For each line, the sum of its squared steps in brightness. Squares favour one sharp step over
/// the same rise in several small ones.
struct Steps(Vec<f64>);

impl Steps {
    fn of(picture: Along<'_>, lines: &Lines) -> Self {
        let mut sums = vec![0.0; lines.weights.len()];
        for &(across, _) in &lines.samples {
            let row: Vec<i32> =
                (0..sums.len()).map(|at| brightness(picture.pixel(at, across))).collect();
            for (sum, six) in sums.iter_mut().skip(3).zip(row.windows(6)) {
                let [before, step, after] = [0, 2, 4].map(|at| six[at + 1] - six[at]);
                // Dithering at 2x looks the same through a filter, only fainter.
                let is_dither = [before, after].iter().all(|it| -2 * it * step > step * step);
                let height = if is_dither { 0 } else { (step.abs() - NOISE).max(0) };
                *sum += f64::from(height * height);
            }
        }
        // A few long edges, such as those of bars, must not decide alone.
        let mut sorted = sums.clone();
        let rank = sorted.len().saturating_sub(8);
        let most = *sorted.select_nth_unstable_by(rank, f64::total_cmp).1;
        Self(sums.into_iter().map(|sum| sum.min(most)).collect())
    }

    /// The share at each offset from a grid of `size`, beginning with the grid's own.
    fn shares(&self, size: usize) -> Vec<f64> {
        let mut sums = self.sums(size);
        sums.rotate_left(self.offset(size));
        let all = sums.iter().sum::<f64>().max(1.0);
        sums.iter().map(|sum| sum / all).collect()
    }

    fn sums(&self, size: usize) -> Vec<f64> {
        (0..size).map(|offset| self.0.iter().skip(offset).step_by(size).sum()).collect()
    }

    fn offset(&self, size: usize) -> usize {
        let sums = self.sums(size);
        (0..size).max_by(|a, b| sums[*a].total_cmp(&sums[*b])).unwrap_or(0)
    }

    fn size(&self) -> Option<usize> {
        let scores = (2..=LARGEST).map(|size| (size, self.shares(size)[0] - 1.0 / size as f64));
        let (coarse, _) = scores.max_by(|a, b| a.1.total_cmp(&b.1))?;
        // The best score may be that of tiles. Then the pixels' lines stand out between theirs.
        let shares = self.shares(coarse);
        let stands_out = |size: &usize| {
            let beside = |at: usize| shares[at - 1].max(shares[(at + 1) % coarse]);
            let inner = || (*size..coarse).step_by(*size);
            let clear = inner().filter(|at| shares[*at] > 2.0 * beside(*at) + 0.004).count();
            2 * clear > inner().count()
        };
        (2..coarse).filter(|size| coarse % size == 0).find(stands_out).or(Some(coarse))
    }
}

/// What happens between the grid's lines, beside the edges that are on them.
struct Ringing {
    edges: usize,
    /// The edges beside which the colour wavers. Smooth light only rises or only falls there.
    ringing: usize,
    /// Whether every pixel takes the same steps, as under scanlines. Noise cancels out.
    is_pattern: bool,
}

impl Ringing {
    fn of(picture: Along<'_>, lines: &Lines, size: usize, offset: usize) -> Self {
        let end = lines.weights.len().saturating_sub(REACH);
        let (mut edges, mut ringing, mut moved) = (0, 0, 0);
        let mut drift = vec![0i64; 2 * size];
        // JPEG's blocks leave faint edges of their own, at their sides and their middles.
        let faint = if size == BLOCK || 2 * size == BLOCK { 5 * NOISE } else { 2 * NOISE };
        for &(across, _) in &lines.samples {
            let pair = |line: usize| [line - 1, line].map(|along| picture.pixel(along, across));
            let step = |[before, after]: [[u8; 4]; 2]| brightness(after) - brightness(before);
            let grid = (offset..end).step_by(size).filter(|line| *line > REACH);
            for edge in grid.filter(|line| step(pair(*line)).abs() > faint) {
                let (mut rises, mut falls) = (false, false);
                for line in (edge - REACH..=edge + REACH).filter(|line| line % size != offset) {
                    let [before, after] = pair(line);
                    let step = step([before, after]);
                    if step.abs() <= 4 * NOISE {
                        rises |= (0..3).any(|i| after[i] > before[i]);
                        falls |= (0..3).any(|i| after[i] < before[i]);
                    }
                    drift[line % (2 * size)] += i64::from(step);
                    moved += i64::from(step.abs() + 1);
                }
                edges += 1;
                ringing += usize::from(rises && falls);
            }
        }
        let drift: i64 = drift.iter().map(|sum| sum.abs()).sum();
        Self { edges, ringing, is_pattern: 2 * drift > moved }
    }
}
