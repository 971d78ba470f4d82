//! Polygons as runs of pixels. A pixel is in if its centre is, and a centre on an edge belongs to
//! the side that is to the right of it or below, so neighbours neither overlap nor leave a gap.

use std::ops::Range;

use super::spans::Span;

/// Corners are given in this many steps to a pixel.
pub(super) const STEPS: i64 = 256;

/// Its memory is kept, so that a steady frame allocates nothing.
#[derive(Clone, Default)]
pub(super) struct Polygon {
    pub corners: Vec<[i64; 2]>,
    /// For each visible row, where an edge crosses it, and whether that edge runs down.
    crossings: Vec<(i64, i64, bool)>,
}

impl Polygon {
    /// The spans in `rows` that the outline winds around, each with its row.
    pub fn spans(&mut self, rows: Range<i64>) -> impl Iterator<Item = (i64, Span)> {
        let first_centre_from = |steps: i128, per: i128| {
            (steps - per * i128::from(STEPS / 2) + per * i128::from(STEPS) - 1)
                .div_euclid(per * i128::from(STEPS)) as i64
        };
        self.crossings.clear();
        for (&a, &b) in self.corners.iter().zip(self.corners.iter().cycle().skip(1)) {
            let runs_down = a[1] < b[1];
            let [top, bottom] =
                if runs_down { [a, b] } else { [b, a] }.map(|corner| corner.map(i128::from));
            let (across, down) = (bottom[0] - top[0], bottom[1] - top[1]);
            for y in first_centre_from(top[1], 1).max(rows.start)
                ..first_centre_from(bottom[1], 1).min(rows.end)
            {
                let below_top = i128::from(y * STEPS + STEPS / 2) - top[1];
                self.crossings.push((
                    y,
                    first_centre_from(top[0] * down + across * below_top, down),
                    runs_down,
                ));
            }
        }
        self.crossings.sort_unstable();
        let (mut winding, mut left) = (0, 0);
        self.crossings.iter().filter_map(move |&(y, x, runs_down)| {
            left = if winding == 0 { x } else { left };
            winding += if runs_down { 1 } else { -1 };
            (winding == 0 && left < x).then_some((y, [left, x]))
        })
    }
}
