//! Says of each region of a difference what happened there.

mod motion;
mod regions;

use std::fmt;
use std::panic::Location;

use super::difference::Difference;
use crate::content::{Color, Image};
use crate::layout::{ScreenPoint, ScreenRect};
use motion::{Pair, at_point, color};
use regions::{Pixel, Region};

/// Only the largest regions are looked into, and fewer are told of.
const MOST_EXAMINED: usize = 32;
const MOST_TOLD: usize = 8;
const MOST_COLORS: usize = 4;
const MOST_CALLS_TOLD: usize = 6;
/// Some pixels of a region are ones that a thing has left, so several are asked about.
const PIXELS_ASKED: usize = 4;

/// Gives the calls that drew a pixel.
pub(super) type WhoDrew<'a> = &'a mut dyn FnMut(ScreenPoint) -> Vec<&'static Location<'static>>;

/// One region in which two pictures differ.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// The box around it, in the picture's pixels.
    pub area: ScreenRect,
    /// What happened there.
    pub kind: ChangeKind,
    /// One of its changed pixels.
    pub pixel: ScreenPoint,
    /// The drawing calls that touched that pixel, topmost first, if a game was at hand to ask.
    pub drawn_by: Vec<&'static Location<'static>>,
}

/// What happened in a region.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChangeKind {
    /// Right and down, in canvas pixels. A picture that no test rendered is its own canvas.
    Moved(i32, i32),
    /// Right and down, by screen pixels that are no whole number of canvas pixels.
    Shifted(i32, i32),
    /// Each old colour, and the new one that took its place.
    Recolored(Vec<(Color, Color)>),
    /// Anything else.
    Other,
}

/// The largest regions, and how many others there are.
pub(super) fn explain(
    expected: &Image,
    actual: &Image,
    difference: &Difference,
    who_drew: WhoDrew<'_>,
) -> (Vec<Change>, usize) {
    let layout = actual.layout.as_deref();
    let whole = layout.filter(|it| it.is_pixel_perfect()).map(|it| it.scale().map(|it| it as i32));
    let scale = whole.unwrap_or([1; 2]);
    let mut regions = regions::regions(difference, (2 * scale[0].max(scale[1])).max(4));
    let unexamined = regions.len().saturating_sub(MOST_EXAMINED);
    regions.truncate(MOST_EXAMINED);
    let (pair, areas) =
        (Pair { expected, actual, difference }, Vec::from_iter(regions.iter().map(|it| it.area)));
    let mut found = Vec::<(Region, Option<Pixel>)>::new();
    for region in regions {
        // A thing that moved far left one region and made another.
        let offsets = areas.iter().map(|it| [it.x - region.area.x, it.y - region.area.y]);
        let jumps = Vec::from_iter(offsets.flat_map(|it| [it, it.map(|it| -it)]));
        let motion = pair.motion(&region, scale, &jumps);
        let other_end = motion.and_then(|(step, end)| {
            found.iter_mut().find(|it| it.1 == Some(step) && it.0.area.contains(at_point(end)))
        });
        match other_end {
            Some((other, _)) => other.absorb(region),
            None => found.push((region, motion.map(|it| it.0))),
        }
    }
    let untold = unexamined + found.len().saturating_sub(MOST_TOLD);
    let changes = found.iter().take(MOST_TOLD).map(|(region, step)| {
        let kind = match *step {
            None => recolored(&pair, region).map_or(ChangeKind::Other, ChangeKind::Recolored),
            Some([x, y]) if x % scale[0] != 0 || y % scale[1] != 0 => ChangeKind::Shifted(x, y),
            Some([x, y]) if layout.is_some() && whole.is_none() => ChangeKind::Shifted(x, y),
            Some([x, y]) => ChangeKind::Moved(x / scale[0], y / scale[1]),
        };
        let asked = region.sample(PIXELS_ASKED).map(at_point).map(|it| (it, who_drew(it)));
        let deepest = asked.min_by_key(|(_, calls)| std::cmp::Reverse(calls.len()));
        let (pixel, drawn_by) = deepest.unwrap_or_default();
        Change { area: region.area, kind, pixel, drawn_by }
    });
    (changes.collect(), untold)
}

/// The swaps, if each old colour became one new colour of its own.
fn recolored(pair: &Pair<'_>, region: &Region) -> Option<Vec<(Color, Color)>> {
    let mut swaps = Vec::new();
    for &pixel in &region.pixels {
        let swap = (color(pair.expected, pixel), color(pair.actual, pixel));
        if !swaps.contains(&swap) {
            if swaps.len() == MOST_COLORS || swaps.iter().any(|it| it.0 == swap.0 || it.1 == swap.1)
            {
                return None;
            }
            swaps.push(swap);
        }
    }
    Some(swaps)
}

/// A line for each change, and one for the rest. Each starts with a line break.
pub(super) fn listed(changes: &[Change], untold: usize) -> String {
    let rest = (untold > 0).then(|| format!("and {}", counted(untold as u64, "smaller region")));
    changes.iter().map(Change::to_string).chain(rest).map(|line| format!("\n  {line}")).collect()
}

pub(super) fn counted(count: u64, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { area, kind, pixel, drawn_by } = self;
        write!(f, "{} at {},{}: {kind}", area.size(), area.x, area.y)?;
        if !drawn_by.is_empty() {
            let calls = drawn_by.iter().take(MOST_CALLS_TOLD).map(ToString::to_string);
            let more = drawn_by.len().saturating_sub(MOST_CALLS_TOLD);
            let calls = Vec::from_iter(calls.chain((more > 0).then(|| format!("{more} more"))));
            write!(f, "; {},{} was drawn by {}", pixel.x, pixel.y, calls.join(", over "))?;
        }
        Ok(())
    }
}

impl fmt::Display for ChangeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moved = |x: i32, y: i32, unit: &str| {
            let ways =
                [(x, ["left", "right"]), (y, ["up", "down"])].into_iter().filter(|it| it.0 != 0);
            let ways = ways.map(|(by, names)| {
                format!(
                    "{} {}",
                    counted(by.unsigned_abs().into(), unit),
                    names[usize::from(by > 0)]
                )
            });
            format!("moved {}", Vec::from_iter(ways).join(" and "))
        };
        let hex = |Color { r, g, b, a }: Color| match a {
            255 => format!("#{r:02x}{g:02x}{b:02x}"),
            _ => format!("#{r:02x}{g:02x}{b:02x}{a:02x}"),
        };
        f.write_str(&match self {
            Self::Moved(x, y) => moved(*x, *y, "pixel"),
            Self::Shifted(x, y) => moved(*x, *y, "screen pixel"),
            Self::Recolored(swaps) => {
                let swaps =
                    swaps.iter().map(|(from, to)| format!("from {} to {}", hex(*from), hex(*to)));
                format!("recoloured {}", Vec::from_iter(swaps).join(" and "))
            }
            Self::Other => "changed".into(),
        })
    }
}
