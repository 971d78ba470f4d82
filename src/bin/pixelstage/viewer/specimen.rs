//! How `view` shows a font: a text that was asked for, or a sentence and then every character.

use std::path::Path;

use pixelstage::{
    Camera, DrawList, Error, Font, Loaded, Raster, Size, Store, Text, TextLayout, WorldPoint,
    WorldRect,
};

const SENTENCE: &str = "Sphinx of black quartz, judge my vow.";
const MARGIN: u32 = 4;

pub struct Specimen {
    pub font: Loaded<Font>,
    /// Shown alone, if there is one.
    pub text: Option<String>,
    smooth: Option<Loaded<Font>>,
    rows: Vec<Row>,
    size: Size,
}

struct Row {
    text: TextLayout,
    at: WorldPoint,
    /// An outline font shows its sentence a second time, smoothed on the overlay.
    is_smooth: bool,
}

/// The font crisp, and smoothed if it has outlines. Only a pixel font is shown without its ligatures.
pub fn load_outlines(
    store: &mut Store,
    file: &Path,
    size: Option<f32>,
) -> Result<(Loaded<Font>, Option<Loaded<Font>>), Error> {
    let raster = size.map_or(Raster::native(), Raster::crisp);
    let mut crisp = Font::load_ttf(store, file, raster)?;
    if crisp.native_size().is_none() {
        crisp.free(store);
        crisp = Font::load_ttf(store, file, raster.ligatures())?;
    }
    let smooth =
        crisp.size().and_then(|size| Font::load_ttf(store, file, Raster::adaptive(size)).ok());
    Ok((crisp, smooth))
}

impl Specimen {
    pub fn new(font: Loaded<Font>, smooth: Option<Loaded<Font>>, text: Option<String>) -> Self {
        let mut specimen = Self { font, text, smooth, rows: Vec::new(), size: Size::default() };
        specimen.lay_out();
        specimen
    }

    pub fn lay_out(&mut self) {
        (self.rows, self.size) = match &self.text {
            Some(text) => alone(Text::new(text).font(&self.font).layout()),
            None => every_character(&self.font, self.smooth.as_deref()),
        };
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// What an outline font is shown at, and why.
    pub fn describe_size(&self) -> Option<String> {
        let size = self.font.size()?;
        Some(match self.font.native_size() {
            Some(native) if native == size => format!("native size {size}"),
            Some(native) => format!("size {size}; its native size is {native}"),
            None => format!("size {size}; it is not a pixel font, and has no native size"),
        })
    }

    pub fn draw(&self, draw: &mut DrawList, camera: Camera) {
        let seen = camera.visible(&draw.layout());
        let reach = 2.0 * f64::from(self.font.line_height());
        let is_seen =
            |row: &&Row| (seen.y - reach..seen.y + seen.height + reach).contains(&row.at.y);
        for row in self.rows.iter().filter(|row| self.text.is_some() || is_seen(row)) {
            let write = |draw: &mut DrawList| {
                draw.camera(camera, |draw| draw.text_layout(&row.text, row.at))
            };
            if row.is_smooth { draw.overlay(write) } else { write(draw) }
        }
    }
}

/// The picture holds the lines, and any ink that reaches out of them.
fn alone(text: TextLayout) -> (Vec<Row>, Size) {
    let (WorldRect { x, y, width, height }, lines) = (text.ink().unwrap_or_default(), text.size());
    let at = WorldPoint::new(-x.min(0.0), -y.min(0.0));
    let side = |margin: f64, ink: f64, lines: u32| (margin + ink.max(lines.into())).max(1.0) as u32;
    let size = Size::new(side(at.x, x + width, lines.width), side(at.y, y + height, lines.height));
    (vec![Row { text, at, is_smooth: false }], size)
}

fn every_character(font: &Font, smooth: Option<&Font>) -> (Vec<Row>, Size) {
    let (line, mut rows) = (u32::from(font.line_height()), Vec::new());
    let (width, mut top) = ((20 * line).clamp(320, 4096), MARGIN);
    let row = |string: &str, font, at: (u32, u32), is_smooth| Row {
        text: Text::new(string).font(font).layout(),
        at: at.into(),
        is_smooth,
    };
    if SENTENCE.chars().all(|character| font.has(character)) {
        for (font, is_smooth) in [(font, false)].into_iter().chain(smooth.map(|it| (it, true))) {
            rows.push(row(SENTENCE, font, (MARGIN, top), is_smooth));
            top += line;
        }
    }
    let (mut strings, mut left) = (Vec::<(String, (u32, u32))>::new(), MARGIN);
    for character in font.characters().into_iter().filter(|it| !it.is_control()) {
        let advance = Text::new(character.encode_utf8(&mut [0; 4])).font(font).measure().width;
        if left > MARGIN && left + advance > width - MARGIN {
            (left, top) = (MARGIN, top + line);
        }
        // Past Latin, a character could join its neighbour or change places with it.
        match strings.last_mut() {
            Some((string, at)) if at.1 == top && character < '\u{300}' => string.push(character),
            _ => strings.push((character.into(), (left, top))),
        }
        left += advance;
    }
    rows.extend(strings.iter().map(|(string, at)| row(string, font, *at, false)));
    (rows, Size::new(width, top + line + MARGIN))
}
