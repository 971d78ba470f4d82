//! Finds the step by which a region's contents moved.
//!
//! Where a thing has moved, each changed pixel either lost its colour to the pixel a step on, or
//! gained the colour of the pixel a step back. A flat background passes that test for any step, so
//! the colour must also be seen to arrive: followed step by step, it ends on another changed pixel.

use super::regions::{Pixel, Region};
use crate::content::{Color, Image};
use crate::testing::difference::Difference;

/// Steps up to this many screen pixels, and this many canvas pixels, are tried in each direction.
const REACH: i32 = 16;
/// A step is tried on a few of a region's pixels, and if it passes, on many.
const SAMPLES: [usize; 2] = [48, 20_000];

pub(super) struct Pair<'a> {
    pub expected: &'a Image,
    pub actual: &'a Image,
    pub difference: &'a Difference,
}

pub(super) fn color(image: &Image, [x, y]: Pixel) -> Color {
    image.pixel(x as u32, y as u32)
}

fn after([x, y]: Pixel, step: Pixel) -> Pixel {
    [x + step[0], y + step[1]]
}

fn length([x, y]: Pixel) -> i32 {
    x.abs() + y.abs()
}

impl Pair<'_> {
    /// A move read forward, and the same move read backward.
    fn readings(&self, step: Pixel) -> [(&Image, &Image, Pixel); 2] {
        [(self.expected, self.actual, step), (self.actual, self.expected, step.map(|it| -it))]
    }

    /// The colours that this step could have carried from the pixel or to it.
    fn carried(&self, pixel: Pixel, step: Pixel) -> impl Iterator<Item = Color> {
        let carried = move |(from, to, step)| {
            Some(color(from, pixel)).filter(|it| *it == color(to, after(pixel, step)))
        };
        self.readings(step).into_iter().filter_map(carried)
    }

    fn allows(&self, pixel: Pixel, step: Pixel) -> bool {
        self.carried(pixel, step).next().is_some()
    }

    /// The counterparts of `sample`, unless too many have none. A colour can land on its like by chance,
    /// and is then lost sight of. That excuses neither a flat thing nor the `backdrop`'s own colour,
    /// which is also no thing that could move.
    fn ends(
        &self,
        sample: &[Pixel],
        step: Pixel,
        backdrop: Option<Color>,
        is_flat: bool,
    ) -> Option<Vec<(Pixel, Color)>> {
        let (mut ends, mut spare) = (Vec::new(), if is_flat { 0 } else { sample.len() / 4 });
        for &pixel in sample {
            match self.counterpart(pixel, step) {
                Some(end) => ends.push(end),
                None if self.carried(pixel, step).all(|it| Some(it) == backdrop) => return None,
                None => spare = spare.checked_sub(1)?,
            }
        }
        ends.iter().any(|end| Some(end.1) != backdrop).then_some(ends)
    }

    /// The nearest changed pixel that this one's colour went to or came from, and that colour.
    fn counterpart(&self, pixel: Pixel, step: Pixel) -> Option<(Pixel, Color)> {
        let follow = |(from, to, step): (&Image, &Image, Pixel)| {
            let (wanted, mut at) = (color(from, pixel), after(pixel, step));
            while self.difference.area.contains(at_point(at)) && color(to, at) == wanted {
                if self.difference.is_at(at) {
                    return Some((at, wanted));
                }
                at = after(at, step);
            }
            None
        };
        let found = self.readings(step).into_iter().filter_map(follow);
        found.min_by_key(|(at, _)| length([at[0] - pixel[0], at[1] - pixel[1]]))
    }

    /// The step, and a changed pixel at the other end of the move. `jumps` are tried besides the
    /// short steps.
    pub fn motion(&self, region: &Region, scale: Pixel, jumps: &[Pixel]) -> Option<(Pixel, Pixel)> {
        let near = (-REACH..=REACH).flat_map(|y| (-REACH..=REACH).map(move |x| [x, y]));
        let scaled = near.clone().map(|[x, y]| [x * scale[0], y * scale[1]]);
        let mut steps = Vec::from_iter(near.chain(scaled).chain(jumps.iter().copied()));
        steps.sort_by_key(|step| (length(*step), *step));
        steps.dedup();
        let [few, many] = SAMPLES.map(|count| Vec::from_iter(region.sample(count)));
        let ([left, top], [right, bottom]) =
            ([region.area.x - 1, region.area.y - 1], [region.area.right(), region.area.bottom()]);
        let around = [[left, top], [right, top], [left, bottom], [right, bottom]]
            .map(|it| color(self.actual, it));
        let backdrop = Some(around[0]).filter(|first| around == [*first; 4]);
        let colors = |pixel: &Pixel| [self.expected, self.actual].map(|image| color(image, *pixel));
        let is_flat = many.iter().flat_map(colors).all(|it| colors(&many[0]).contains(&it));
        let mut best = None::<((usize, bool), Pixel, Pixel)>;
        for step in steps.into_iter().filter(|step| few.iter().all(|it| self.allows(*it, *step))) {
            let ends_of = |sample| self.ends(sample, step, backdrop, is_flat);
            let Some(ends) = ends_of(&few).and_then(|_| ends_of(&many)) else { continue };
            // Where two flat areas have changed places, the one unlike its surroundings moved.
            let is_backdrop = ends.iter().all(|end| around.contains(&end.1));
            let doubt = (many.len() - ends.len(), is_backdrop);
            if best.is_none_or(|best| doubt < best.0)
                && region.pixels.iter().all(|pixel| self.allows(*pixel, step))
            {
                best = Some((doubt, step, ends[ends.len() / 2].0));
                if doubt == (0, false) {
                    break;
                }
            }
        }
        best.map(|(_, step, end)| (step, end))
    }
}

pub(super) fn at_point([x, y]: Pixel) -> crate::layout::ScreenPoint {
    crate::layout::ScreenPoint::new(x, y)
}
