//! Where shifted canvas pixels fall on a texture that layers are painted onto.

use super::layers::Layer;
use super::subdivision::Subdivision;
use crate::draw::list::{FineRect, Placement};
use crate::gpu::resources::quad::Quad;
use crate::gpu::resources::shaders::Filter;
use crate::layout::{Axis, Layout, ScreenRect};

/// Past this multiplier a pixel's centre is too near a texel's edge for a sampler's 8 fraction bits.
const MOST_NEAREST_SCALE: f64 = 64.0;

#[derive(Clone, Copy)]
pub(crate) enum Grid<'a> {
    Screen(&'a Layout),
    Subdivided(&'a Subdivision),
}

impl Grid<'_> {
    /// The part of the texture that shows the canvas.
    pub fn bounds(self) -> ScreenRect {
        match self {
            Self::Screen(layout) => layout.shown,
            Self::Subdivided(parts) => ScreenRect::of_size(parts.size()),
        }
    }

    pub fn filter(self, placement: Placement) -> Filter {
        let is_plain = |axis: &Axis| {
            axis.shrinks() || axis.ratio.is_whole() && axis.ratio.to_f64() <= MOST_NEAREST_SCALE
        };
        let is_nearest = match self {
            Self::Screen(layout) => layout.axes.iter().all(is_plain),
            Self::Subdivided(parts) => {
                parts.parts().iter().all(|parts| *parts as f64 <= MOST_NEAREST_SCALE)
            }
        };
        if is_nearest && placement.stretch.is_none() { Filter::Nearest } else { Filter::Sharp }
    }

    /// What `clip` leaves of the bounds.
    pub fn clipped(self, clip: FineRect) -> ScreenRect {
        let (bounds, canvas) = match self {
            Self::Screen(layout) => (self.bounds(), layout.canvas()),
            Self::Subdivided(parts) => (self.bounds(), parts.canvas),
        };
        let side = |far: usize, border: [i64; 2]| {
            [0, 1].map(|i| {
                clip.edges(i, canvas)[far]
                    .map_or(border[i], |(pixel, shift)| self.edge(i, pixel, shift))
            })
        };
        ScreenRect::between(side(0, bounds.start()), side(1, bounds.end())).intersect(bounds)
    }

    /// The quad that shows the used part of a layer.
    pub fn quad(self, layer: &Layer) -> Option<Quad> {
        let Layer { placement, used, offset, lone, .. } = *layer;
        // A texel more on each side takes in the ones that straddle an edge. A page has no gutter.
        let spare = i64::from(lone.is_none());
        let side = |pixels: [i64; 2], spare: i64| {
            [0, 1].map(|i| match placement.stretch {
                None => self.edge(i, pixels[i], placement.shift[i]) + spare,
                Some(_) => {
                    let (first, step) = self.pixel_at(i, 0, placement);
                    ((pixels[i] as f64 - first) / step).round() as i64 + spare
                }
            })
        };
        let rect = ScreenRect::between(side(used.start(), -spare), side(used.end(), spare))
            .intersect(self.clipped(placement.clip));
        let [across, down] = [0, 1].map(|i| {
            let (pixel, step) = self.pixel_at(i, rect.start()[i], placement);
            let Some(sprite) = lone else { return (pixel + f64::from(offset[i]), step) };
            let (first, within) = (f64::from(sprite.first[i]), pixel - used.start()[i] as f64);
            if sprite.mirrored[i] { (first + 1.0 - within, -step) } else { (first + within, step) }
        });
        let texels = [across.0, down.0, across.1, down.1];
        (!rect.is_empty())
            .then_some(Quad { texels: texels.map(|value| value as f32), ..Quad::copy(rect) })
    }

    /// On one axis: a layer's pixel position at the near edge of `texel`, and its pixels for each texel.
    pub fn pixel_at(
        self,
        axis: usize,
        texel: i64,
        Placement { shift, stretch, .. }: Placement,
    ) -> (f64, f64) {
        let (from_corner, step) = match self {
            // A layer has been averaged down to the screen's pixels along an axis that shrinks.
            Self::Screen(layout) => {
                let own = layout.axes[axis];
                (
                    i64::from(shift[axis]) - own.offset,
                    if own.shrinks() { 1.0 } else { own.ratio.to_f64().recip() },
                )
            }
            Self::Subdivided(parts) => {
                (parts.index_of(axis, shift[axis]), (parts.parts()[axis] as f64).recip())
            }
        };
        let (step, phase) =
            stretch.map_or((step, 0.0), |it| (step / f64::from(it.factor), it.phase[axis].into()));
        ((texel + from_corner) as f64 * step + phase, step)
    }

    /// The first texel of a pixel on the grid that is moved by `shift`.
    fn edge(self, axis: usize, pixel: i64, shift: u16) -> i64 {
        match self {
            Self::Screen(layout) => layout.axes[axis].screen_pixel(pixel) - i64::from(shift),
            Self::Subdivided(parts) => pixel * parts.parts()[axis] - parts.index_of(axis, shift),
        }
    }
}
