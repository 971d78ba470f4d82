//! The grid of a pixel font: the size that it was drawn at, and outlines that lie off it.

use std::f64::consts::TAU;

use skrifa::instance::{LocationRef, Size as FontSize};
use skrifa::outline::DrawSettings;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use zeno::{Command, Transform};

use super::path::{Path, places};
use super::strikes;

/// Letters with many edges, which any Latin font has.
const SAMPLE: &str = "ABGKMNQRSWXZabegkmrswxyz2345689";
const SMALLEST: u32 = 4;
const LARGEST: u32 = 64;
/// Sizes are tried in steps of one over this, since an em need not be a whole number of pixels.
const STEPS: u32 = 4;
/// Pixels that are drawn a little too fat or thin still fit this well. No other font comes near.
const LEAST_FIT: f64 = 0.75;
/// With fewer edges than this, any font fits some grid.
const LEAST_EDGES: usize = 12;

/// Of several strikes, that which the outlines agree with, or else the smallest.
pub(super) fn native_size(file: &FontRef<'_>) -> Option<f32> {
    let of_outlines = size_of_grid(file);
    let agreed = strikes::sizes(file).find(|size| Some(*size) == of_outlines);
    agreed.or(strikes::sizes(file).reduce(f32::min)).or(of_outlines)
}

/// Whether the outlines are made of whole pixels at `size`.
pub(super) fn fits(file: &FontRef<'_>, size: f32) -> bool {
    size <= 4.0 * LARGEST as f32
        && fit(&edges(file), units_per_em(file) / f64::from(size)) >= LEAST_FIT
}

/// Moves a contour that lies about half a pixel off the grid right or down onto it. Each pixel of a
/// thin stroke would otherwise be half covered, and so be left out or doubled.
pub(super) fn snap(contour: &mut [Command]) {
    let [across, down] = [0, 1].map(|axis| {
        let places = places(contour, axis);
        let [x, y] = phase(&places, 1.0);
        if x < -0.5 * places.len() as f64 { (0.5 + y.atan2(-x) / TAU) as f32 } else { 0.0 }
    });
    let nudge =
        Transform::translation((across * 64.0).round() / 64.0, (down * 64.0).round() / 64.0);
    contour.iter_mut().for_each(|command| *command = command.transform(&nudge));
}

fn units_per_em(file: &FontRef<'_>) -> f64 {
    file.metrics(FontSize::unscaled(), LocationRef::default()).units_per_em.into()
}

/// The smallest size at which the points fit the pixels better than at the sizes next to it.
fn size_of_grid(file: &FontRef<'_>) -> Option<f32> {
    let (em, edges) = (units_per_em(file), edges(file));
    if edges.iter().map(Vec::len).sum::<usize>() < LEAST_EDGES {
        return None;
    }
    let fit = |size: f64| fit(&edges, em / size);
    let step = 1.0 / f64::from(STEPS);
    let mut sizes = (SMALLEST * STEPS..=LARGEST * STEPS).map(|steps| f64::from(steps) * step);
    let near = sizes.find(|size| fit(*size) >= LEAST_FIT && fit(*size) >= fit(size + step))?;
    let by_units = (-1..=1).map(|more| em / ((em / near).round() + f64::from(more)).max(1.0));
    let best = by_units.chain([near]).max_by(|a, b| fit(*a).total_cmp(&fit(*b)))?;
    // Fat pixels would seem a little larger than they are, so only an exact fit beats a whole size.
    let is_whole = fit(best.round()) >= if fit(best) > 0.995 { 0.98 } else { LEAST_FIT };
    Some(if is_whole { best.round() } else { best } as f32).filter(|size| *size >= 1.0)
}

/// For each glyph and axis, the places of its points in the font's units.
fn edges(file: &FontRef<'_>) -> Vec<Vec<f32>> {
    let (map, outlines) = (file.charmap(), file.outline_glyphs());
    let latin = SAMPLE.chars().filter_map(|character| map.map(character));
    let mut ids: Vec<GlyphId> = latin.collect();
    ids.extend(map.mappings().take(2 * (SAMPLE.len() - ids.len())).map(|(_, id)| id));
    let mut edges = Vec::new();
    for glyph in ids.into_iter().filter_map(|id| outlines.get(id)) {
        let mut path = Path::default();
        if glyph
            .draw(DrawSettings::unhinted(FontSize::unscaled(), LocationRef::default()), &mut path)
            .is_ok()
        {
            for axis in 0..2 {
                let mut places = places(&path.commands, axis);
                places.truncate(2 * LARGEST as usize);
                edges.extend((places.len() > 2).then_some(places));
            }
        }
    }
    edges
}

/// From near 0 by chance to 1 if all lie on a grid of `pixel`. Each glyph may have its own offset.
fn fit(edges: &[Vec<f32>], pixel: f64) -> f64 {
    let agreement = edges.iter().map(|places| phase(places, pixel)).map(|[x, y]| x.hypot(y));
    agreement.sum::<f64>() / edges.iter().map(Vec::len).sum::<usize>() as f64
}

/// The sum of the places as unit vectors that turn once with each `pixel`.
fn phase(places: &[f32], pixel: f64) -> [f64; 2] {
    let turns = places.iter().map(|place| (f64::from(*place) / pixel * TAU).sin_cos());
    turns.fold([0.0; 2], |[x, y], (sin, cos)| [x + cos, y + sin])
}
