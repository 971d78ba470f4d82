//! Finds the size of a picture's pixels where that is a whole number.

use super::lines::{Lines, gcd};
use super::runs::{LARGEST_PIXEL, Runs};

/// A coincidence of fewer bits than this is not taken for non-square pixels.
const CHANCE_BITS: f64 = 8.0;

/// The coarsest grid that holds every line, if its pixels are at least 2 on both axes.
pub fn exact(lines: &[Lines; 2]) -> Option<[usize; 2]> {
    let spacing = lines.each_ref().map(Lines::spacing);
    let square = gcd(spacing[0], spacing[1]);
    let by_chance = |axis: usize| {
        let gaps = lines[axis].used.len().saturating_sub(1) as f64;
        gaps * ((spacing[axis] / square).max(1) as f64).log2() < CHANCE_BITS
    };
    // Stripes have lines on one axis only, and a few shapes may all be an even number wide.
    let size = if square >= 2 && by_chance(0) && by_chance(1) { [square; 2] } else { spacing };
    size.iter().all(|side| *side >= 2).then_some(size)
}

/// A sprite that is 2 off a grid of 4 leaves an exact grid of 2, which must not pass for the
/// picture's. This gives the coarser one where the evidence for it is strong.
pub fn behind(
    exact: [usize; 2],
    lines: &[Lines; 2],
    runs: &[Runs; 2],
    layers: usize,
) -> [usize; 2] {
    let size = [0, 1].map(|axis| {
        let (lines, runs, fine) = (&lines[axis], &runs[axis], exact[axis]);
        let multiples = (2..=LARGEST_PIXEL / 2 / fine).rev().map(|times| times * fine);
        // Square pixels are likely enough that several offsets need not be asked for.
        let layers = |size| if size == exact[1 - axis] { size } else { layers };
        let hidden = |size: &usize| hides(*size, fine, lines, runs, layers(*size));
        multiples.into_iter().find(hidden).unwrap_or(fine)
    });
    let spoils_square = exact[0] == exact[1] && size[0] != size[1];
    if spoils_square { exact } else { size }
}

fn hides(size: usize, fine: usize, lines: &Lines, runs: &Runs, layers: usize) -> bool {
    let strays = lines.strays(size);
    let on_grid = lines.used.len() - strays.len();
    let stray_pixels = strays.windows(2).filter(|pair| pair[1] - pair[0] == size).count();
    // A flat block among flat tiles looks the same, but there the tiles are few and large.
    let like_pixels = on_grid >= 64 || stray_pixels >= 3 || (size <= 3 * fine && on_grid >= 16);
    let (main, whole) = (main_share(lines, size), runs.whole_share(size));
    let is_main = main >= 0.8
        || (main >= 0.6 && whole >= 0.9 && stray_pixels >= 3)
        || (layers > 1 && whole >= 0.7);
    like_pixels
        && on_grid >= 8
        && is_main
        && lines.grids(size) <= layers.max(3)
        && runs.has_single(size)
        && !runs.has_finer_art(size, lines.main_offset(size))
}

/// The size that most of an axis keeps to, on one grid or on several.
pub fn likeliest(lines: &Lines, runs: &Runs) -> Option<usize> {
    let scored = (2..=LARGEST_PIXEL).filter_map(|size| {
        let (share, chance) =
            (main_share(lines, size).max(runs.whole_share(size)), 1.0 / size as f64);
        let likely = share - chance >= 0.5 * (1.0 - chance)
            && !runs.has_finer_art(size, lines.main_offset(size));
        likely.then_some((size, share - chance))
    });
    scored.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(size, _)| size).filter(|_| lines.used.len() > 2)
}

/// What a fractional multiplier must exceed to be a better explanation than `size`. A grid of 3
/// with one stray line also fits 1.5, but has nothing that small on it.
pub fn floor(size: Option<usize>, lines: &Lines, runs: &Runs) -> f64 {
    let Some(size) = size else { return 1.0 };
    let main = main_share(lines, size);
    if main.max(runs.whole_share(size)) < 0.8 || runs.has_detail(size, lines.main_offset(size), 1) {
        1.0
    } else if main < 0.98 {
        size as f64 - 0.5
    } else {
        f64::INFINITY
    }
}

fn main_share(lines: &Lines, size: usize) -> f64 {
    let offsets = lines.offsets(size);
    offsets.iter().max().map_or(0.0, |most| *most as f64)
        / offsets.iter().sum::<u64>().max(1) as f64
}
