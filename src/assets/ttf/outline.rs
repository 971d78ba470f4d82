//! From one glyph's outline to its coverage.

use skrifa::instance::{LocationRef, Size as FontSize};
use skrifa::outline::{DrawSettings, Engine, HintingInstance, HintingOptions, OutlinePen, Target};
use skrifa::{FontRef, GlyphId, MetadataProvider, OutlineGlyphCollection};
use zeno::{Command, Mask, Point};

use super::raster::Raster;
use crate::assets::loading::{Budget, Fault};
use crate::layout::Size;

/// No real glyph reaches this many ems or texels from the pen.
const MAX_REACH: [f32; 2] = [32.0, 7000.0];

#[derive(Default)]
pub(super) struct Ink {
    /// In stage pixels from the pen on the baseline.
    pub corner: [i16; 2],
    /// In texels.
    pub size: Size,
    pub coverage: Vec<u8>,
    /// What hinting made of the advance.
    pub advance: Option<f32>,
}

pub(super) struct Rasteriser<'a> {
    outlines: OutlineGlyphCollection<'a>,
    hinting: Option<HintingInstance>,
    raster: Raster<'a>,
    em: f32,
    path: Path,
}

impl<'a> Rasteriser<'a> {
    pub fn new(face: &FontRef<'a>, raster: Raster<'a>) -> Self {
        let (outlines, em) = (face.outline_glyphs(), raster.size * raster.density() as f32);
        // Only the font's own hints: the automatic ones would bend a pixel font off its grid.
        let options = HintingOptions { engine: Engine::Interpreter, target: Target::Mono };
        let hint =
            || HintingInstance::new(&outlines, FontSize::new(em), LocationRef::default(), options);
        let hinting = raster.density.is_none().then(hint).and_then(Result::ok);
        Self { outlines, hinting, raster, em, path: Path::default() }
    }

    /// Gives nothing for a damaged glyph, whose character is then missing.
    pub fn draw(&mut self, id: GlyphId, texels: &mut Budget) -> Result<Option<Ink>, Fault> {
        let settings = match &self.hinting {
            Some(hinting) => DrawSettings::hinted(hinting, false),
            None => DrawSettings::unhinted(FontSize::new(self.em), LocationRef::default()),
        };
        self.path.clear();
        let drawn = self.outlines.get(id).and_then(|it| it.draw(settings, &mut self.path).ok());
        let Some(drawn) = drawn else { return Ok(None) };
        let advance = drawn.advance_width.filter(|_| self.hinting.is_some());
        let Path { commands, low, high, on_halves } = &self.path;
        // Each pixel of a thin stroke would be half covered, and so be left out or doubled.
        let nudge = on_halves.map(|it| if it && self.raster.density.is_none() { 0.5 } else { 0.0 });
        let [low, high] = [low, high].map(|at| [at[0] + nudge[0], at[1] + nudge[1]]);
        if !(low[0] < high[0] && low[1] < high[1]) {
            return Ok(Some(Ink { advance, ..Ink::default() }));
        }
        let reach = (self.em * MAX_REACH[0]).min(MAX_REACH[1]);
        if low.iter().chain(&high).any(|at| at.abs() > reach) {
            return Ok(None);
        }
        // A box of whole stage pixels, because a glyph's offset is in those.
        let density = self.raster.density() as f32;
        let (start, end) =
            (low.map(|at| (at / density).floor()), high.map(|at| (at / density).ceil()));
        let [width, height] = [0, 1].map(|i| ((end[i] - start[i]) * density) as u32);
        let size = Size::new(width, height);
        texels.spend(size.area())?;
        let mut coverage = vec![0; size.area() as usize];
        Mask::new(&commands[..])
            .transform(Some(zeno::Transform::translation(
                nudge[0] - start[0] * density,
                nudge[1] - start[1] * density,
            )))
            .size(width, height)
            .render_into(&mut coverage, None);
        if self.raster.density.is_none() {
            coverage.iter_mut().for_each(|value| *value = if *value < 128 { 0 } else { 255 });
        }
        Ok(Some(Ink { corner: start.map(|at| at as i16), size, coverage, advance }))
    }
}

/// An outline with y growing downward, and the box around its points.
#[derive(Default)]
struct Path {
    commands: Vec<Command>,
    low: [f32; 2],
    high: [f32; 2],
    /// For each axis, whether every point lies halfway between two pixels' edges.
    on_halves: [bool; 2],
}

impl Path {
    fn clear(&mut self) {
        self.commands.clear();
        self.on_halves = [true; 2];
        (self.low, self.high) = ([f32::MAX; 2], [f32::MIN; 2]);
    }

    fn add<const N: usize>(&mut self, points: [[f32; 2]; N], command: fn([Point; N]) -> Command) {
        self.commands.push(command(points.map(|[x, y]| {
            self.low = [self.low[0].min(x), self.low[1].min(-y)];
            self.high = [self.high[0].max(x), self.high[1].max(-y)];
            self.on_halves = [0, 1].map(|i| self.on_halves[i] && [x, y][i].fract().abs() == 0.5);
            Point::new(x, -y)
        })));
    }
}

impl OutlinePen for Path {
    fn move_to(&mut self, x: f32, y: f32) {
        self.add([[x, y]], |[to]| Command::MoveTo(to));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.add([[x, y]], |[to]| Command::LineTo(to));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.add([[cx, cy], [x, y]], |[control, to]| Command::QuadTo(control, to));
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        self.add([[ax, ay], [bx, by], [x, y]], |[a, b, to]| Command::CurveTo(a, b, to));
    }

    fn close(&mut self) {
        self.commands.push(Command::Close);
    }
}
