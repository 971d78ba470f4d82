//! Finds the pixel grid in a screenshot, with no reference picture.

mod blurred;
mod compressed;
mod lines;
mod marks;
mod message;
mod patches;
mod places;
mod runs;
mod shading;
mod spectrum;
mod uneven;
mod whole;

use crate::content::Image;
use crate::layout::{Insets, ScreenRect};
use lines::{Along, Lines};
use runs::Runs;
use uneven::Uneven;

/// What [`Crispness`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// Every change of colour lies on a grid whose pixels are at least 2 by 2.
    Crisp,
    /// Pixels are sharp but of different sizes: nearest-neighbour scaling by a fraction.
    Uneven,
    /// Neighbouring pixels were blended by a filter.
    Blurred,
    /// There is a grid, and something is not on it.
    OffGrid,
    /// There is no grid coarser than 1: art at 1x, or a photograph.
    NoGrid,
    /// The picture is too plain to show a grid.
    Flat,
    /// There is a grid under the noise of lossy compression, which hides any small flaw.
    Compressed,
}

/// Whether a screenshot is pixel-perfect. It displays as one line.
///
/// ```
/// use pixelstage::testing::{Crispness, Verdict};
/// use pixelstage::{Color, Image};
///
/// let art = |x: u32, y: u32| Color::rgb((x * 40) as u8, (y * 40) as u8, 0);
/// let found = Crispness::of(&Image::from_fn((96, 54), |x, y| art(x / 3, y / 3)));
/// assert_eq!((found.verdict, found.scale), (Verdict::Crisp, [3.0, 3.0]));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crispness {
    /// Crisp, or what is wrong.
    pub verdict: Verdict,
    /// Screen pixels per art pixel, across and down. It is whole if crisp, off the grid or
    /// compressed, an estimate if uneven or blurred, and otherwise 1.
    pub scale: [f64; 2],
    /// Where the first whole pixel of the grid would begin, less than `scale` from the corner.
    pub offset: [u32; 2],
    /// The margins of one flat colour. An empty sky cannot be told from a bar.
    pub bars: Insets,
    /// How many offsets of the grid are in use, on the axis that has more. 0 unless it is crisp
    /// or off the grid.
    pub layers: u32,
    /// What is off the grid, the largest first; the columns and rows with a pixel of the rarer
    /// size; or the blurred picture without its bars.
    pub places: Vec<ScreenRect>,
    /// Whether allowing more layers could make it crisp.
    may_be_layers: bool,
}

/// Panics unless `image` is [crisp](Crispness), and gives its multiplier across and down.
#[track_caller]
pub fn assert_crisp(image: &Image) -> [u32; 2] {
    let found = Crispness::of(image);
    assert!(found.is_crisp(), "{found}");
    found.scale.map(|side| side as u32)
}

impl Crispness {
    /// Examines a picture that should lie on one grid.
    pub fn of(image: &Image) -> Self {
        Self::of_layers(image, 1)
    }

    /// Examines a smooth-scrolling frame, which may use up to `layers` offsets of one grid.
    pub fn of_layers(image: &Image, layers: u32) -> Self {
        let nothing = Self {
            verdict: Verdict::Flat,
            scale: [1.0; 2],
            offset: [0; 2],
            bars: Insets::default(),
            layers: 0,
            places: Vec::new(),
            may_be_layers: true,
        };
        if image.size().is_empty() {
            return nothing;
        }
        let (lines, inside) = Lines::of(image);
        // Two lines on each axis are one rectangle, which fits a grid whatever its size.
        if lines.iter().all(|lines| lines.used.len() <= 2) {
            return nothing;
        }
        let runs = [0, 1].map(|axis| Runs::of(Along::new(image, axis), &lines[axis]));
        let (size, layers) = (image.size(), layers.max(1) as usize);
        let (right, bottom) =
            (size.width - inside.right() as u32, size.height - inside.bottom() as u32);
        let bars = Insets::new(inside.x as u32, inside.y as u32, right, bottom);
        let blank = Self { verdict: Verdict::NoGrid, bars, ..nothing };
        Evidence { image, inside, lines, runs, layers, blank }.judge()
    }

    /// Whether the verdict is [`Verdict::Crisp`].
    pub fn is_crisp(&self) -> bool {
        self.verdict == Verdict::Crisp
    }
}

struct Evidence<'a> {
    image: &'a Image,
    inside: ScreenRect,
    lines: [Lines; 2],
    runs: [Runs; 2],
    layers: usize,
    /// The answer if nothing is found.
    blank: Crispness,
}

impl Evidence<'_> {
    fn judge(self) -> Crispness {
        if let Some(exact) = whole::exact(&self.lines) {
            let size = whole::behind(exact, &self.lines, &self.runs, self.layers);
            return self.on_grid(size, self.layers);
        }
        let sizes = [0, 1].map(|axis| whole::likeliest(&self.lines[axis], &self.runs[axis]));
        let found = self.uneven(sizes).or_else(|| self.blurred(sizes));
        let found = found.or_else(|| self.mostly_on_grid(sizes)).unwrap_or(self.blank.clone());
        if found.is_crisp() {
            return found;
        }
        self.compressed().or_else(|| self.outvoted(&found)).unwrap_or(found)
    }

    fn compressed(&self) -> Option<Crispness> {
        let [size, offset] = compressed::grid(self.image, &self.lines)?;
        let (scale, offset) = (size.map(|side| side as f64), offset.map(|at| at as u32));
        Some(Crispness { verdict: Verdict::Compressed, scale, offset, ..self.blank.clone() })
    }

    /// The grid that the picture's parts keep to, where its lines as a whole suggest otherwise.
    fn outvoted(&self, found: &Crispness) -> Option<Crispness> {
        let sizes = patches::sizes(self.image);
        // A multiplier that is nearly whole looks whole in every small part.
        let agrees =
            |size: &[usize; 2]| (0..2).all(|i| (found.scale[i] - size[i] as f64).abs() < 0.4);
        let size = *sizes.first().filter(|_| !sizes.iter().any(agrees))?;
        // Layers would have shown in the lines, so allowing some does not excuse this.
        Some(Crispness { may_be_layers: false, ..self.on_grid(size, 1) })
    }

    fn on_grid(&self, size: [usize; 2], allowed_layers: usize) -> Crispness {
        let layers = self.lines[0].grids(size[0]).max(self.lines[1].grids(size[1]));
        let (verdict, places) = if layers <= allowed_layers {
            (Verdict::Crisp, Vec::new())
        } else {
            let strays = [0, 1].map(|axis| self.lines[axis].strays(size[axis]));
            (Verdict::OffGrid, places::off_grid(self.image, &strays, size[0].max(size[1])))
        };
        let offset = [0, 1].map(|axis| self.lines[axis].main_offset(size[axis]) as u32);
        let scale = size.map(|side| side as f64);
        Crispness { verdict, scale, offset, layers: layers as u32, places, ..self.blank }
    }

    fn mostly_on_grid(&self, sizes: [Option<usize>; 2]) -> Option<Crispness> {
        let plain = |axis: usize| self.lines[axis].used.len() <= 2;
        let side = |axis: usize| sizes[axis].or(sizes[1 - axis].filter(|_| plain(axis)));
        Some(self.on_grid([side(0)?, side(1)?], self.layers))
    }

    fn uneven(&self, sizes: [Option<usize>; 2]) -> Option<Crispness> {
        let least = [0, 1].map(|i| whole::floor(sizes[i], &self.lines[i], &self.runs[i]));
        let found = Uneven::find(&self.lines, least);
        // The pairs of lines around blended pixels fit a small multiplier too.
        let is_soft = |axis: usize| self.runs[axis].are_soft() && found[axis].is_none();
        // Shading looks soft too. Below this multiplier, the gaps in tiles at 1x fit as well.
        let is_clear = found.iter().all(|it| it.as_ref().is_some_and(|it| it.scale > 1.4));
        if (0..2).any(|axis| is_soft(axis) || self.runs[axis].are_filtered())
            && !(is_clear && shading::is_drawn(self.image))
        {
            return None;
        }
        let scale = fill_in(found.each_ref().map(|it| Some(it.as_ref()?.scale)), sizes)?;
        let strips = found.iter().enumerate().flat_map(|(axis, found)| {
            found.iter().flat_map(|found| &found.odd).map(move |odd| {
                let (mut start, mut end) = (self.inside.start(), self.inside.end());
                (start[axis], end[axis]) = (odd.start as i64, odd.end as i64);
                ScreenRect::between(start, end)
            })
        });
        Some(Crispness { verdict: Verdict::Uneven, scale, places: strips.collect(), ..self.blank })
    }

    fn blurred(&self, sizes: [Option<usize>; 2]) -> Option<Crispness> {
        let found = [0, 1].map(|axis| {
            let (picture, runs) = (Along::new(self.image, axis), &self.runs[axis]);
            runs.are_soft().then(|| blurred::scale(picture, &self.lines[axis], runs))?
        });
        // Tiles can outweigh the pixels on one axis, and no picture is stretched that far.
        let found = [0, 1].map(|axis| {
            let own = found[axis]?;
            Some(found[1 - axis].filter(|other| own > 3.5 * other).unwrap_or(own))
        });
        let sharp = [0, 1].map(|axis| sizes[axis].filter(|_| !self.runs[axis].are_soft()));
        let (scale, places) = (fill_in(found, sharp)?, vec![self.inside]);
        let blurred = Crispness { verdict: Verdict::Blurred, scale, places, ..self.blank };
        (!shading::is_drawn(self.image)).then_some(blurred)
    }
}

/// An axis that was not measured has its whole size, or else the other axis's measure.
fn fill_in(measured: [Option<f64>; 2], whole: [Option<usize>; 2]) -> Option<[f64; 2]> {
    let either = measured[0].or(measured[1])?;
    let side = |axis: usize| measured[axis].or(whole[axis].map(|it| it as f64)).unwrap_or(either);
    Some([0, 1].map(|axis| (side(axis) * 100.0).round() / 100.0))
}
