//! Resizing an image by area average.

use crate::Error;
use crate::content::Image;
use crate::draw::WorldRect;
use crate::layout::Size;

/// The source pixels under one new pixel, on one axis.
struct Span {
    first: usize,
    weights: Vec<f32>,
}

fn spans(start: f64, length: f64, count: u32, side: u32) -> Vec<Span> {
    let edge = |index: u32| start + length * f64::from(index) / f64::from(count);
    let span = |index| {
        // What lies outside the image repeats its edge.
        let from = edge(index).clamp(0.0, f64::from(side) - 1e-6);
        let to = edge(index + 1).clamp(from + 1e-7, side.into());
        let share = |pixel: u32| to.min(f64::from(pixel + 1)) - from.max(pixel.into());
        let weights = (from as u32..to.ceil() as u32).map(|at| (share(at) / (to - from)) as f32);
        Span { first: from as usize, weights: weights.collect() }
    };
    (0..count).map(span).collect()
}

impl Image {
    /// The part `region` of this image at another size. Each new pixel is the average of the area
    /// that it covers, with colours weighted by alpha so that transparent ones leave no fringe.
    pub fn resample(
        &self,
        region: impl Into<WorldRect>,
        size: impl Into<Size>,
    ) -> Result<Self, Error> {
        let (region, size, source) = (region.into(), size.into(), self.size());
        Error::check_size("image", source, Size::MAX_SIDE)?;
        Error::check_size("resized image", size, Self::MAX_SIDE)?;
        let finite = (region.x + region.y + region.width + region.height).is_finite();
        if !finite || region.width <= 0.0 || region.height <= 0.0 {
            let remedy = "give it a finite place and a size above 0";
            return Err(Error::OutOfRange { what: "region to resample", remedy });
        }
        let columns = spans(region.x, region.width, size.width, source.width);
        let mut rgba = Vec::with_capacity(size.area() as usize * 4);
        let mut line = vec![[0.0f32; 4]; source.width as usize];
        for row in spans(region.y, region.height, size.height, source.height) {
            line.fill([0.0; 4]);
            let lines = self.pixels().chunks_exact(line.len()).skip(row.first);
            for (pixels, weight) in lines.zip(&row.weights) {
                for (sum, [r, g, b, a]) in line.iter_mut().zip(pixels) {
                    add(sum, [*r, *g, *b, 1].map(f32::from), f32::from(*a) * weight);
                }
            }
            for column in &columns {
                let mut sum = [0.0; 4];
                for (pixel, weight) in line[column.first..].iter().zip(&column.weights) {
                    add(&mut sum, *pixel, *weight);
                }
                let [r, g, b, a] = sum;
                let straight = if a > 0.0 { [r / a, g / a, b / a, a] } else { [0.0; 4] };
                rgba.extend(straight.map(|value| (value + 0.5) as u8));
            }
        }
        Self::new(size, rgba)
    }
}

#[inline]
fn add(sum: &mut [f32; 4], pixel: [f32; 4], weight: f32) {
    for (sum, value) in sum.iter_mut().zip(pixel) {
        *sum += value * weight;
    }
}
