//! The one-bit bitmaps that a font may hold for some sizes.

use skrifa::FontRef;
use skrifa::bitmap::{BitmapData, BitmapFormat, BitmapStrikes};
use skrifa::raw::TableProvider;
use skrifa::raw::tables::bitmap::BitmapSize;

use crate::content::font::Ink;
use crate::layout::Size;

/// Each with its number.
fn strikes<'a>(file: &FontRef<'a>) -> impl Iterator<Item = (usize, &'a BitmapSize)> + use<'a> {
    let all = file.eblc().map_or(&[][..], |table| table.bitmap_sizes());
    all.iter().enumerate().take(256).filter(|(_, it)| it.bit_depth() == 1 && it.ppem_y() > 0)
}

fn strike<'a>(file: &FontRef<'a>, size: f32) -> Option<(usize, &'a BitmapSize)> {
    strikes(file).find(|(_, strike)| f32::from(strike.ppem_y()) == size)
}

pub(super) fn sizes<'a>(file: &FontRef<'a>) -> impl Iterator<Item = f32> + use<'a> {
    strikes(file).map(|(_, strike)| strike.ppem_y().into())
}

/// How far a line reaches above and below its baseline.
pub(super) fn extents(file: &FontRef<'_>, size: f32) -> Option<[f32; 2]> {
    let line = strike(file, size)?.1.hori();
    Some([line.ascender(), line.descender()].map(|pixels| f32::from(pixels).abs()))
}

/// A glyph and its advance.
pub(super) fn glyph(file: &FontRef<'_>, size: f32, id: u32) -> Option<(Ink, f32)> {
    let (number, _) = strike(file, size)?;
    let glyph =
        BitmapStrikes::with_format(file, BitmapFormat::Ebdt)?.get(number)?.get(id.into())?;
    let BitmapData::Mask(mask) = &glyph.data else { return None };
    let ink = Ink {
        corner: [glyph.inner_bearing_x, -glyph.inner_bearing_y].map(f64::from),
        size: Size::new(glyph.width, glyph.height),
        coverage: mask.decode(glyph.width, glyph.height).ok()?,
    };
    Some((ink, glyph.advance?))
}
