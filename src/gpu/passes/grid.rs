//! Where shifted canvas pixels fall on a texture that layers are painted onto.

use super::subdivision::Subdivision;
use crate::draw::list::{FineRect, Placement};
use crate::gpu::resources::pipelines::Filter;
use crate::gpu::resources::quad::Quad;
use crate::layout::{Axis, CanvasRect, Layout, ScreenRect};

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

    pub fn filter(self) -> Filter {
        let is_plain = |axis: &Axis| {
            axis.shrinks() || axis.ratio.is_whole() && axis.ratio.to_f64() <= MOST_NEAREST_SCALE
        };
        let is_nearest = match self {
            Self::Screen(layout) => layout.axes.iter().all(is_plain),
            Self::Subdivided(parts) => {
                parts.parts().iter().all(|parts| *parts as f64 <= MOST_NEAREST_SCALE)
            }
        };
        if is_nearest { Filter::Nearest } else { Filter::Sharp }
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

    /// The quad that shows the `used` part of a layer, whose pixel 0,0 is at texel `offset`.
    pub fn quad(self, placement: Placement, used: CanvasRect, offset: [i32; 2]) -> Option<Quad> {
        let Placement { shift, clip } = placement;
        // A pixel more on each side takes in the ones that straddle an edge.
        let side = |pixels: [i64; 2], spare: i64| {
            [0, 1].map(|i| self.edge(i, pixels[i], shift[i]) + spare)
        };
        let rect = ScreenRect::between(side(used.start(), -1), side(used.end(), 1))
            .intersect(self.clipped(clip));
        let [across, down] = [0, 1].map(|i| {
            let (from_corner, step) = match self {
                // A layer has been averaged down to the screen's pixels along an axis that shrinks.
                Self::Screen(layout) => {
                    let axis = layout.axes[i];
                    let step = if axis.shrinks() { 1.0 } else { axis.ratio.to_f64().recip() };
                    (i64::from(shift[i]) - axis.offset, step)
                }
                Self::Subdivided(parts) => {
                    (parts.index_of(i, shift[i]), (parts.parts()[i] as f64).recip())
                }
            };
            [(rect.start()[i] + from_corner) as f64 * step + f64::from(offset[i]), step]
        });
        let texels = [across[0], down[0], across[1], down[1]].map(|value| value as f32);
        (!rect.is_empty()).then_some(Quad { texels, ..Quad::copy(rect) })
    }

    /// The first texel of a pixel on the grid that is moved by `shift`.
    fn edge(self, axis: usize, pixel: i64, shift: u16) -> i64 {
        match self {
            Self::Screen(layout) => layout.axes[axis].screen_pixel(pixel) - i64::from(shift),
            Self::Subdivided(parts) => pixel * parts.parts()[axis] - parts.index_of(axis, shift),
        }
    }
}
