//! From one glyph's outline to its coverage.

use skrifa::instance::{LocationRef, Size as FontSize};
use skrifa::outline::{DrawSettings, Engine, HintingInstance, HintingOptions, Target};
use skrifa::{FontRef, GlyphId, MetadataProvider};
use zeno::Mask;

use super::grid;
use super::path::Path;
use crate::content::font::{Ink, InkBox, Smoothing};
use crate::layout::Size;

/// No real glyph reaches this many ems or texels from the pen, or has this many texels.
const MAX_REACH: [f32; 2] = [32.0, 7000.0];
const MAX_TEXELS: u64 = 1 << 24;

pub(super) struct Rasteriser {
    hinting: Option<HintingInstance>,
    size: f32,
    is_crisp: bool,
    /// Whether it is a pixel font at one of its sizes, which hints could only harm.
    is_on_grid: bool,
}

/// An outline in texels.
struct Traced {
    path: Path,
    ink: Option<InkBox>,
    /// What hinting made of the advance.
    advance: Option<f32>,
}

impl Rasteriser {
    pub fn new(file: &FontRef<'_>, size: f32, smoothing: Smoothing) -> Self {
        let (outlines, is_crisp) = (file.outline_glyphs(), smoothing == Smoothing::Crisp);
        // Only the font's own hints: the automatic ones would bend a pixel font off its grid.
        let options = HintingOptions { engine: Engine::Interpreter, target: Target::Mono };
        let hint = || {
            HintingInstance::new(&outlines, FontSize::new(size), LocationRef::default(), options)
        };
        let is_on_grid = is_crisp && grid::fits(file, size);
        let hinting = (is_crisp && !is_on_grid).then(hint).and_then(Result::ok);
        Self { hinting, size, is_crisp, is_on_grid }
    }

    /// The hinted advance and the box in whole pixels, or nothing for a damaged glyph.
    pub fn measure(
        &self,
        file: &FontRef<'_>,
        id: GlyphId,
    ) -> Option<(Option<f32>, Option<InkBox>)> {
        let Traced { ink, advance, .. } = self.trace(file, id, 1.0)?;
        Some((advance, ink.map(|ink| rounded_out(ink, 1.0))))
    }

    pub fn draw(&self, file: &FontRef<'_>, id: GlyphId, density: f32) -> Option<Ink> {
        let Traced { path, ink, .. } = self.trace(file, id, density)?;
        // A canvas places a sprite on whole stage pixels, so the box is of those if it can be.
        let InkBox { start, end } =
            rounded_out(ink?, if density.fract() == 0.0 { density } else { 1.0 });
        let size = Size::new((end[0] - start[0]) as u32, (end[1] - start[1]) as u32);
        let mut coverage = (size.area() <= MAX_TEXELS).then(|| vec![0; size.area() as usize])?;
        Mask::new(&path.commands[..])
            .transform(Some(zeno::Transform::translation(-start[0], -start[1])))
            .size(size.width, size.height)
            .render_into(&mut coverage, None);
        if self.is_crisp {
            coverage.iter_mut().for_each(|value| *value = if *value < 128 { 0 } else { 255 });
        }
        Some(Ink { corner: start.map(|at| f64::from(at) / f64::from(density)), size, coverage })
    }

    fn trace(&self, file: &FontRef<'_>, id: GlyphId, density: f32) -> Option<Traced> {
        let (em, mut path) = (self.size * density, Path::default());
        let settings = match &self.hinting {
            Some(hinting) => DrawSettings::hinted(hinting, false),
            None => DrawSettings::unhinted(FontSize::new(em), LocationRef::default()),
        };
        let drawn = file.outline_glyphs().get(id)?.draw(settings, &mut path).ok()?;
        if self.is_on_grid {
            path.contours().for_each(grid::snap);
        }
        let ink = path.bounds();
        let reach = (em * MAX_REACH[0]).min(MAX_REACH[1]);
        let is_sound =
            ink.iter().flat_map(|it| [it.start, it.end]).flatten().all(|at| at.abs() <= reach);
        let advance = drawn.advance_width.filter(|_| self.hinting.is_some());
        is_sound.then_some(Traced { path, ink, advance })
    }
}

fn rounded_out(InkBox { start, end }: InkBox, step: f32) -> InkBox {
    InkBox {
        start: start.map(|at| (at / step).floor() * step),
        end: end.map(|at| (at / step).ceil() * step),
    }
}
