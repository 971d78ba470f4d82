//! A canvas whose pixels are cut wherever a shifted grid's pixel edges fall. With k shifts on an
//! axis that is k texels for each pixel, and they hold exactly what the screen is to show.

use crate::draw::list::{Extra, FineRect};
use crate::layout::{Axis, Size};

#[derive(Default)]
pub(crate) struct Subdivision {
    pub canvas: Size,
    /// For each axis: rising, and never empty. Pixel p of the grid with the shift of index j starts
    /// at texel p × k − j.
    shifts: [Vec<u16>; 2],
}

impl Subdivision {
    /// One texel for each pixel, with every shift taken for none.
    pub fn unshifted(canvas: Size) -> Self {
        Self { canvas, shifts: [vec![0], vec![0]] }
    }

    /// Cuts the canvas for these `shifts`, of which there is at least one, and for `clips`.
    pub fn fit(
        &mut self,
        canvas: Size,
        shifts: impl Iterator<Item = [u16; 2]> + Clone,
        clips: impl Iterator<Item = FineRect> + Clone,
        max_side: u32,
    ) {
        self.canvas = canvas;
        for (axis, kept) in self.shifts.iter_mut().enumerate() {
            kept.clear();
            kept.extend(shifts.clone().map(|shift| shift[axis]));
            kept.extend(
                clips
                    .clone()
                    .flat_map(|clip| clip.edges(axis, canvas))
                    .flatten()
                    .map(|edge| edge.1),
            );
            kept.sort_unstable();
            kept.dedup();
            // Only a screen near the device's limit can need more. Things there glide less finely.
            let room = (i64::from(max_side - 1) / canvas.sides()[axis]).max(1) as usize;
            while kept.len() > room {
                let gap = |index: &usize| kept[*index] - kept[index - 1];
                kept.remove((1..kept.len()).min_by_key(gap).unwrap_or(0));
            }
        }
    }

    /// Texels for each canvas pixel.
    pub fn parts(&self) -> [i64; 2] {
        self.shifts.each_ref().map(|shifts| shifts.len() as i64)
    }

    /// The shift of the grid that texel 0 lies on.
    pub fn least_shift(&self) -> [u16; 2] {
        self.shifts.each_ref().map(|shifts| shifts[0])
    }

    pub fn index_of(&self, axis: usize, shift: u16) -> i64 {
        self.shifts[axis].partition_point(|known| *known <= shift).saturating_sub(1) as i64
    }

    /// In texels. If every grid is shifted, a part of one more pixel shows at the far edge.
    pub fn size(&self) -> Size {
        let side = |i: usize| {
            self.canvas.sides()[i] * self.parts()[i] + i64::from(self.least_shift()[i] > 0)
        };
        Size::new(side(0) as u32, side(1) as u32)
    }

    /// For each screen pixel of `pixels` on one axis: the first texel under it, and the shares of
    /// it that this texel and the next cover. A third covers the rest. No pixel has more, because
    /// only one part of each canvas pixel can be narrower than a screen pixel.
    pub fn coverage(
        &self,
        index: usize,
        axis: Axis,
        pixels: std::ops::Range<i64>,
    ) -> impl Iterator<Item = Extra> {
        let (shifts, parts) = (&self.shifts[index], self.parts()[index]);
        // Lengths are in screen pixels times the multiplier's denominator, which makes them whole.
        let (per_canvas_pixel, per_screen_pixel) = match axis.shrinks() {
            true => (1, 1),
            false => (axis.ratio.screen, axis.ratio.canvas),
        };
        let start_of = move |texel: i64| {
            let pixel = (texel + parts - 1) / parts;
            pixel * per_canvas_pixel
                - i64::from(shifts[(pixel * parts - texel) as usize]) * per_screen_pixel
        };
        let mut texel = 0;
        pixels.map(move |pixel| {
            let near = (pixel - axis.offset) * per_screen_pixel;
            while start_of(texel + 1) <= near {
                texel += 1;
            }
            let reach = |next: i64| (start_of(texel + next) - near).min(per_screen_pixel);
            let share = |length: i64| (length as f32 / per_screen_pixel as f32).to_bits();
            [
                texel as u32,
                share(reach(1)),
                share(reach(2) - reach(1)),
                share(per_screen_pixel - reach(2)),
            ]
        })
    }
}
