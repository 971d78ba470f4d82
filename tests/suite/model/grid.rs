//! Where a camera puts the world on a target, and what clips leave of it.

use super::things::Undecided;

/// On the canvas, screen pixels from the viewport's corner. Elsewhere, the target's own pixels.
pub type Point = [f64; 2];

pub fn snap(x: f64) -> f64 {
    (x + 0.5).floor()
}

#[derive(Clone, Copy, Debug)]
pub struct Grid {
    /// The target's pixels for each pixel of the grid.
    pub scale: [f64; 2],
    pub shift: [f64; 2],
    /// The zoomed world position of the grid's first pixel.
    pub origin: [f64; 2],
    pub zoom: f64,
}

impl Grid {
    pub fn is_between_steps(&self) -> bool {
        self.zoom.fract() != 0.0
    }

    /// The world pixel under a target pixel. Between whole zooms, one on an edge is a blend.
    pub fn world(&self, point: Point) -> Result<[f64; 2], Undecided> {
        // Such a blend is over the whole screen pixel, also for a read that was held to the border.
        let point = if self.is_between_steps() { point.map(|it| it.floor() + 0.5) } else { point };
        let at = |reach: f64| {
            [0, 1].map(|i| {
                (((point[i] + reach + self.shift[i]) / self.scale[i] + self.origin[i]) / self.zoom)
                    .floor()
            })
        };
        if self.is_between_steps() && at(-0.51) != at(0.51) { Err(Undecided) } else { Ok(at(0.0)) }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Clips(pub Vec<(Grid, [f64; 4])>);

impl Clips {
    pub fn contain(&self, point: Point) -> Result<bool, Undecided> {
        self.0.iter().try_fold(true, |so_far, (grid, rect)| {
            let world = grid.world(point)?;
            Ok(so_far
                && (0..2).all(|i| (0.0..snap(rect[2 + i])).contains(&(world[i] - snap(rect[i])))))
        })
    }
}
