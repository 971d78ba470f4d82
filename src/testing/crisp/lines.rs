//! Where a picture's colour changes: the lines between columns and between rows, and its bars.

use std::ops::Range;

use crate::content::Image;
use crate::layout::ScreenRect;

/// With fewer lines than this, a margin is the background of a few shapes and not a bar.
const FEWEST_LINES_INSIDE_BARS: usize = 6;
/// Statistics come from this many rows or columns at most. Verdicts of "crisp" use them all.
const SAMPLES: usize = 320;

/// A picture seen along one axis: 0 is across and 1 is down.
#[derive(Clone, Copy)]
pub struct Along<'a> {
    pixels: &'a [[u8; 4]],
    strides: [usize; 2],
}

impl<'a> Along<'a> {
    pub fn new(image: &'a Image, axis: usize) -> Self {
        let width = image.size().width as usize;
        Self { pixels: image.pixels(), strides: if axis == 0 { [1, width] } else { [width, 1] } }
    }

    #[inline]
    pub fn pixel(self, along: usize, across: usize) -> [u8; 4] {
        self.pixels[along * self.strides[0] + across * self.strides[1]]
    }
}

/// The lines of one axis. Line `n` lies between pixels `n - 1` and `n`.
pub struct Lines {
    /// For each line, along how many pixels the colour changes.
    pub weights: Vec<u32>,
    /// The lines with any weight, in order.
    pub used: Vec<usize>,
    /// Rows (or columns) to sample, each with the number of equal ones that it stands for.
    pub samples: Vec<(usize, u32)>,
}

impl Lines {
    /// Both axes, and the part of the picture inside its bars.
    pub fn of(image: &Image) -> ([Self; 2], ScreenRect) {
        let weights = weigh(image);
        let inside = inside_bars(image);
        let samples = [sample(&weights[1]), sample(&weights[0])];
        let [mut across, mut down] = [0, 1].map(|axis| {
            let mut weights = weights[axis].clone();
            forgive_bars(&mut weights, &inside[axis], inside[1 - axis].len());
            let used = (0..weights.len()).filter(|line| weights[*line] > 0).collect();
            Self { weights, used, samples: Vec::new() }
        });
        [across.samples, down.samples] = samples;
        let corner = |end: fn(&Range<usize>) -> usize| inside.each_ref().map(|it| end(it) as i64);
        ([across, down], ScreenRect::between(corner(|it| it.start), corner(|it| it.end)))
    }

    /// The coarsest spacing that every line keeps to, or 0 if there are not two lines.
    pub fn spacing(&self) -> usize {
        self.used.windows(2).fold(0, |spacing, pair| gcd(spacing, pair[1] - pair[0]))
    }

    /// The weight at each offset from a grid of `size`.
    pub fn offsets(&self, size: usize) -> Vec<u64> {
        let mut offsets = vec![0; size];
        self.used.iter().for_each(|line| offsets[line % size] += u64::from(self.weights[*line]));
        offsets
    }

    /// The offset at which a grid of `size` holds the most weight.
    pub fn main_offset(&self, size: usize) -> usize {
        let offsets = self.offsets(size);
        (0..size).rev().max_by_key(|offset| offsets[*offset]).unwrap_or(0)
    }

    /// How many grids of `size` it takes to hold every line.
    pub fn grids(&self, size: usize) -> usize {
        self.offsets(size).into_iter().filter(|weight| *weight > 0).count()
    }

    /// The lines that are off the main grid of `size`.
    pub fn strays(&self, size: usize) -> Vec<usize> {
        let offset = self.main_offset(size);
        self.used.iter().copied().filter(|line| line % size != offset).collect()
    }
}

pub fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The one pass over every pixel. A row that repeats the one above costs a single comparison.
fn weigh(image: &Image) -> [Vec<u32>; 2] {
    let [width, height] = image.size().sides().map(|side| side as usize);
    let row = |y: usize| &image.pixels()[y * width..][..width];
    let differ =
        |a: &[u8; 4], b: &[u8; 4]| u32::from(u32::from_ne_bytes(*a) != u32::from_ne_bytes(*b));
    let (mut across, mut down, mut first) = (vec![0; width], vec![0; height], 0);
    for y in 1..=height {
        if y < height && row(y) == row(first) {
            continue;
        }
        let (pixels, repeats) = (row(first), (y - first) as u32);
        for ((weight, left), right) in across.iter_mut().skip(1).zip(pixels).zip(&pixels[1..]) {
            *weight += repeats * differ(left, right);
        }
        if let Some(weight) = down.get_mut(y) {
            *weight = pixels.iter().zip(row(y)).map(|(above, below)| differ(above, below)).sum();
        }
        first = y;
    }
    [across, down]
}

/// The columns and rows that are left without the margins of one flat colour.
fn inside_bars(image: &Image) -> [Range<usize>; 2] {
    let [width, height] = image.size().sides().map(|side| side as usize);
    let pixels = image.pixels();
    let row = |y: usize| &pixels[y * width..][..width];
    let (first, last) = (pixels[0], pixels[pixels.len() - 1]);
    let is_bar = |y: usize, color| row(y)[0] == color && row(y)[1..] == row(y)[..width - 1];
    let top = (0..height).take_while(|y| is_bar(*y, first)).count();
    let bottom = (top..height).rev().take_while(|y| is_bar(*y, last)).count();
    let rows = top..height - bottom;
    let left = rows
        .clone()
        .fold(width, |most, y| row(y)[..most].iter().take_while(|pixel| **pixel == first).count());
    let right = rows.clone().fold(width - left, |most, y| {
        row(y)[width - most..].iter().rev().take_while(|pixel| **pixel == last).count()
    });
    if rows.is_empty() { [0..width, 0..height] } else { [left..width - right, rows] }
}

/// A bar may cut a pixel, so its edge need not be on the grid. The side of a lone sprite on a flat
/// background must be, and is told from a bar's by being short.
fn forgive_bars(weights: &mut [u32], inside: &Range<usize>, length: usize) {
    let inner = weights[inside.clone()].iter().skip(1).filter(|weight| **weight > 0).count();
    for line in [inside.start, inside.end] {
        if let Some(weight) = weights.get_mut(line)
            && inner >= FEWEST_LINES_INSIDE_BARS
            && *weight as usize * 4 >= length
        {
            *weight = 0;
        }
    }
}

fn sample(weights: &[u32]) -> Vec<(usize, u32)> {
    let starts = (0..weights.len()).filter(|line| *line == 0 || weights[*line] > 0);
    let starts: Vec<usize> = starts.chain([weights.len()]).collect();
    let (bands, count) = (starts.len() - 1, SAMPLES.min(starts.len() - 1));
    let band = |i: usize| (starts[i], (starts[i + 1] - starts[i]) as u32);
    (0..count).map(|i| band(i * bands / count)).collect()
}
