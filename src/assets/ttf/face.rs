//! A font file at one size, as text asks for it.

use std::sync::Arc;

use foldhash::HashSet;
use skrifa::instance::{LocationRef, Size as FontSize};
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::kerning::Kerning;
use super::outline::Rasteriser;
use super::raster::Raster;
use super::{grid, strikes};
use crate::content::font::{Face, Ink, InkBox, Metrics, Smoothing};
#[cfg(feature = "shaping")]
use crate::content::font::{Run, Shaped};

pub(super) struct TtfFace {
    bytes: Arc<Vec<u8>>,
    size: f32,
    smoothing: Smoothing,
    pixels_per_unit: f32,
    reach: f32,
    glyph_count: u32,
    only: Option<HashSet<char>>,
    rasteriser: Rasteriser,
    kerning: Kerning,
    #[cfg(feature = "shaping")]
    shaper: super::shaper::Shaper,
}

/// Every character that the file may have. A symbol font answers for Latin-1 without listing it.
pub(super) fn characters<'a>(file: &FontRef<'a>) -> impl Iterator<Item = char> + use<'a> {
    let mapped = file.charmap().mappings().take(1 << 21);
    mapped.filter_map(|(code, _)| char::from_u32(code)).chain('\0'..='\u{ff}')
}

impl TtfFace {
    pub fn new(bytes: &[u8], file: &FontRef<'_>, size: f32, raster: Raster<'_>) -> Self {
        let metrics = file.metrics(FontSize::new(size), LocationRef::default());
        let sides =
            metrics.bounds.into_iter().flat_map(|it| [it.x_min, it.y_min, it.x_max, it.y_max]);
        let bytes = Arc::new(bytes.to_vec());
        Self {
            #[cfg(feature = "shaping")]
            shaper: super::shaper::Shaper::new(bytes.clone(), raster.has_ligatures),
            bytes,
            size,
            smoothing: raster.smoothing,
            pixels_per_unit: size / f32::from(metrics.units_per_em),
            // The box that a font claims is not always true.
            reach: sides.fold(4.0 * size, |reach, side| reach.max(side.abs())),
            glyph_count: metrics.glyph_count,
            only: raster.only.map(|only| only.chars().collect()),
            rasteriser: Rasteriser::new(file, size, raster.smoothing),
            kerning: Kerning::new(file),
        }
    }

    fn file(&self) -> FontRef<'_> {
        FontRef::from_index(&self.bytes, 0).expect("these bytes were opened before")
    }

    /// A length of the font's, as finely as glyphs are placed.
    fn rounded(&self, pixels: f32) -> f32 {
        let steps = if self.smoothing == Smoothing::Adaptive { 64.0 } else { 1.0 };
        (pixels.clamp(i16::MIN.into(), i16::MAX.into()) * steps).round() / steps
    }

    /// The font's own bitmap for this size, and its advance.
    fn bitmap(&self, id: u32) -> Option<(Ink, f32)> {
        (self.smoothing == Smoothing::Crisp).then(|| strikes::glyph(&self.file(), self.size, id))?
    }
}

impl Face for TtfFace {
    fn size(&self) -> f32 {
        self.size
    }

    fn native_size(&self) -> Option<f32> {
        grid::native_size(&self.file())
    }

    fn smoothing(&self) -> Smoothing {
        self.smoothing
    }

    fn reach(&self) -> f32 {
        self.reach
    }

    fn glyph_count(&self) -> u32 {
        self.glyph_count
    }

    fn characters(&self) -> Vec<char> {
        characters(&self.file()).collect()
    }

    fn glyph_id(&self, character: char) -> Option<u32> {
        let is_wanted = self.only.as_ref().is_none_or(|only| only.contains(&character));
        let id = (is_wanted && !character.is_control())
            .then(|| self.file().charmap().map(character))??;
        Some(id.to_u32()).filter(|id| (1..self.glyph_count).contains(id))
    }

    fn metrics(&self, id: u32) -> Option<Metrics> {
        if let Some((Ink { corner, size, .. }, advance)) = self.bitmap(id) {
            let start = corner.map(|at| at as f32);
            let end = [start[0] + size.width as f32, start[1] + size.height as f32];
            return Some(Metrics {
                advance,
                ink: (!size.is_empty()).then_some(InkBox { start, end }),
            });
        }
        let (file, id) = (self.file(), GlyphId::new(id));
        let (hinted, ink) = self.rasteriser.measure(&file, id)?;
        let plain = || {
            file.glyph_metrics(FontSize::new(self.size), LocationRef::default()).advance_width(id)
        };
        Some(Metrics { advance: self.rounded(hinted.or_else(plain).unwrap_or(0.0)), ink })
    }

    fn has_kerning(&self) -> bool {
        self.kerning.exists()
    }

    fn kerning(&self, left: u32, right: u32) -> f32 {
        let units = self.kerning.between(&self.file(), left.into(), right.into());
        self.rounded(units as f32 * self.pixels_per_unit)
    }

    fn rasterise(&self, id: u32, density: f32) -> Option<Ink> {
        let bitmap = self.bitmap(id).map(|(ink, _)| ink);
        let ink = bitmap.or_else(|| self.rasteriser.draw(&self.file(), id.into(), density));
        ink.filter(|ink| !ink.size.is_empty())
    }

    #[cfg(feature = "shaping")]
    fn has_ligatures(&self) -> bool {
        self.shaper.has_ligatures
    }

    #[cfg(feature = "shaping")]
    fn shape(&self, run: Run<'_>, glyphs: &mut Vec<Shaped>) {
        self.shaper.shape(run, |units| self.rounded(units as f32 * self.pixels_per_unit), glyphs);
    }
}
