//! How `view` shows a font: a sentence, and then every character.

use std::path::Path;

use pixelstage::{Camera, DrawList, Error, Font, Loaded, Raster, Size, Store, Text};

const SENTENCE: &str = "Sphinx of black quartz, judge my vow.";
const EM: f32 = 16.0;
const MARGIN: u32 = 4;

pub struct Specimen {
    pub font: Loaded<Font>,
    /// An outline font shows its second line smoothed, on the overlay.
    smooth: Option<Loaded<Font>>,
    lines: Vec<String>,
    width: u32,
}

impl Specimen {
    pub fn of_bmfont(store: &mut Store, file: &Path) -> Result<Self, Error> {
        Ok(Self::new(Font::load_bmfont(store, file)?, None))
    }

    pub fn of_bdf(store: &mut Store, file: &Path) -> Result<Self, Error> {
        Ok(Self::new(Font::load_bdf(store, file)?, None))
    }

    pub fn of_ttf(store: &mut Store, file: &Path) -> Result<Self, Error> {
        let smooth = Font::load_ttf(store, file, Raster::smooth(EM, 4).only(SENTENCE))?;
        match Font::load_ttf(store, file, Raster::crisp(EM)) {
            Ok(font) => Ok(Self::new(font, Some(smooth))),
            Err(error) => {
                smooth.free(store);
                Err(error)
            }
        }
    }

    fn new(font: Loaded<Font>, smooth: Option<Loaded<Font>>) -> Self {
        let width = (20 * u32::from(font.line_height())).clamp(320, 4096);
        let can_spell = SENTENCE.chars().all(|character| font.glyph(character).is_some());
        let mut lines = Vec::from_iter(can_spell.then(|| SENTENCE.to_owned()));
        lines.extend((can_spell && smooth.is_some()).then(String::new));
        let mut pen = i64::MAX / 2;
        for character in font.characters().into_iter().filter(|it| !it.is_control()) {
            let advance = font.glyph(character).map_or(0, |glyph| i64::from(glyph.advance));
            pen += advance;
            match lines.last_mut() {
                Some(line) if pen <= (width - 2 * MARGIN).into() => line.push(character),
                _ => {
                    lines.push(character.into());
                    pen = advance;
                }
            }
        }
        Self { font, smooth, lines, width }
    }

    pub fn size(&self) -> Size {
        Size::new(self.width, self.top_of(self.lines.len()) as u32 + MARGIN)
    }

    fn top_of(&self, line: usize) -> f64 {
        f64::from(MARGIN) + line as f64 * f64::from(self.font.line_height())
    }

    pub fn draw(&self, draw: &mut DrawList, camera: Camera) {
        let seen = camera.visible(&draw.layout());
        for (index, line) in self.lines.iter().enumerate() {
            let at = (MARGIN, self.top_of(index));
            if self.top_of(index + 2) < seen.y
                || self.top_of(index.max(1) - 1) > seen.y + seen.height
            {
                continue;
            }
            match self.smooth.as_ref().filter(|_| line.is_empty()) {
                Some(smooth) => draw.overlay(|draw| {
                    draw.camera(camera, |draw| draw.text(Text::new(SENTENCE).font(smooth), at))
                }),
                None => draw.camera(camera, |draw| draw.text(Text::new(line).font(&self.font), at)),
            }
        }
    }

    pub fn free(self, store: &mut Store) {
        self.smooth.into_iter().chain([self.font]).for_each(|font| font.free(store));
    }
}
