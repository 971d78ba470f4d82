//! Runs of one colour. Their lengths show the size of a pixel wherever its grid lies.

use super::lines::{Along, Lines};

/// The largest pixel that is looked for in a picture that does not keep to one grid.
pub const LARGEST_PIXEL: usize = 64;
/// A step in one channel that no ringing filter makes within one pixel.
const SPIKE: u8 = 48;

/// Weighted counts over the sampled rows or columns.
pub struct Runs {
    by_length: Vec<u64>,
    /// Runs that are surely features of the art, and not what an overlap left of a pixel: those
    /// with one colour on both sides, or as long as the run before.
    features: Vec<u64>,
    /// The weight of each line, among the samples.
    edges: Vec<u64>,
    /// The sum of every step in colour.
    contrast: u64,
    /// The part of it that passes through a single pixel of a colour in between.
    blends: u64,
    /// Single pixels that are not of a colour in between.
    singles: u64,
    /// Single pixels that are far brighter or darker than both neighbours.
    spikes: u64,
}

impl Runs {
    pub fn of(picture: Along<'_>, lines: &Lines) -> Self {
        let zeros = vec![0; lines.weights.len()];
        let (by_length, features) = (zeros.clone(), zeros.clone());
        let mut runs = Self {
            by_length,
            features,
            edges: zeros,
            contrast: 0,
            blends: 0,
            singles: 0,
            spikes: 0,
        };
        for &(across, weight) in &lines.samples {
            let (weight, mut open, mut last_length) = (u64::from(weight), None, 0);
            for &line in &lines.used {
                let (color, after) = (picture.pixel(line - 1, across), picture.pixel(line, across));
                if color == after {
                    continue;
                }
                runs.edges[line] += weight;
                runs.contrast += weight * distance(color, after);
                let Some((start, before)) = open.replace((line, color)) else { continue };
                let length = line - start;
                runs.by_length[length] += weight;
                runs.features[length] +=
                    weight * u64::from(before == after || length == last_length);
                if length == 1 {
                    let blend = u64::from(is_blend(before, color, after));
                    runs.blends += weight * blend * distance(before, after);
                    runs.singles += weight * (1 - blend);
                    runs.spikes += weight * u64::from(is_spike(before, color, after));
                }
                last_length = length;
            }
        }
        runs
    }

    fn share(&self, weight: u64) -> f64 {
        weight as f64 / self.edges.iter().sum::<u64>().max(1) as f64
    }

    /// Whether edges are commonly softened by a pixel of a colour in between.
    pub fn are_soft(&self) -> bool {
        self.blends * 4 > self.contrast
    }

    /// Whether nearly every single pixel is such a blend, which shading alone does not give.
    pub fn are_filtered(&self) -> bool {
        self.are_soft() && self.singles * 8 < self.by_length[1]
    }

    /// Whether there is detail that enlarging by 2 or more could not have left.
    pub fn are_spiky(&self) -> bool {
        self.share(self.spikes) > 0.01
    }

    /// The share of runs that are a whole number of pixels of `size`.
    pub fn whole_share(&self, size: usize) -> f64 {
        let whole: u64 = self.by_length.iter().step_by(size).sum();
        whole as f64 / self.by_length.iter().sum::<u64>().max(1) as f64
    }

    /// Whether some runs are one pixel of `size`.
    pub fn has_single(&self, size: usize) -> bool {
        self.by_length.get(size).is_some_and(|weight| self.share(*weight) > 0.05)
    }

    /// Whether what is off a grid of `size` is art with smaller pixels, as a sprite is among large
    /// flat tiles. Then `size` is the tiles' and not the pixels'.
    pub fn has_finer_art(&self, size: usize, offset: usize) -> bool {
        (2..size).any(|finer| self.has_detail(size, offset, finer))
    }

    /// Whether what is off a grid of `size` has many smaller features, in steps of `finer`.
    pub fn has_detail(&self, size: usize, offset: usize, finer: usize) -> bool {
        let short = &self.features[..size.min(self.features.len())];
        let [all, whole] = [1, finer].map(|step| short.iter().step_by(step).sum::<u64>());
        let strays = self.edges.iter().enumerate().filter(|(line, _)| line % size != offset);
        let strays: u64 = strays.map(|(_, weight)| weight).sum();
        whole >= 4 * finer.max(2) as u64 && whole * 4 >= all * 3 && whole * 8 >= strays
    }
}

/// Whether `middle` differs from both neighbours and lies between them in every channel.
#[inline]
pub fn is_blend(before: [u8; 4], middle: [u8; 4], after: [u8; 4]) -> bool {
    let between =
        |i: usize| (before[i].min(after[i])..=before[i].max(after[i])).contains(&middle[i]);
    middle != before && middle != after && (between(0) & between(1) & between(2) & between(3))
}

fn distance(a: [u8; 4], b: [u8; 4]) -> u64 {
    (0..4).map(|i| u64::from(a[i].abs_diff(b[i]))).sum()
}

fn is_spike(before: [u8; 4], middle: [u8; 4], after: [u8; 4]) -> bool {
    (0..4).any(|i| {
        middle[i].saturating_sub(before[i].max(after[i])) > SPIKE
            || before[i].min(after[i]).saturating_sub(middle[i]) > SPIKE
    })
}
