//! TrueType and OpenType fonts, rasterised once at one size.

mod kerning;
mod outline;
mod raster;

use std::collections::BTreeMap;
use std::path::Path;

use skrifa::instance::{LocationRef, Size as FontSize};
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::Loaded;
use super::loading::{Budget, Fault, Input, Loading};
use super::strips::{Bitmap, Strips};
use crate::Error;
use crate::content::{Font, Store};
use outline::{Ink, Rasteriser};
pub use raster::Raster;

impl Font {
    /// Reads a TTF or OTF file, or the first font of a collection, and rasterises its characters.
    pub fn load_ttf(
        store: &mut Store,
        path: impl AsRef<Path>,
        raster: Raster<'_>,
    ) -> Result<Loaded<Self>, Error> {
        load(store, Input::Path(path.as_ref()), raster)
    }

    /// Like [`load_ttf`](Self::load_ttf), from the file's bytes.
    pub fn from_ttf(
        store: &mut Store,
        bytes: &[u8],
        raster: Raster<'_>,
    ) -> Result<Loaded<Self>, Error> {
        load(store, Input::Bytes(bytes, &[]), raster)
    }
}

fn load(store: &mut Store, input: Input<'_>, raster: Raster<'_>) -> Result<Loaded<Font>, Error> {
    if !(raster.size >= 1.0 && (1.0..=1024.0).contains(&(raster.size * raster.density() as f32))) {
        let remedy = "keep size and density at 1 or more, and their product up to 1024";
        return Err(Error::OutOfRange { what: "font size", remedy });
    }
    Loading::run(store, input, "TTF or OTF", |loading, bytes| build(loading, bytes, raster))
}

fn build(loading: &mut Loading<'_>, bytes: &[u8], raster: Raster<'_>) -> Result<Font, Fault> {
    let face = open(bytes)?;
    let (size, upright) = (FontSize::new(raster.size), LocationRef::default());
    let (metrics, advances) = (face.metrics(size, upright), face.glyph_metrics(size, upright));
    let baseline = metrics.ascent.round();
    let line_height = baseline + (metrics.leading - metrics.descent).round();
    let mut strips = Strips::new(line_height.max(1.0) as u16, raster.density);
    let characters = characters(&face, raster.only);
    if metrics.units_per_em == 0 || (characters.is_empty() && raster.only.is_none()) {
        return Err(Fault::invalid("it has no Unicode characters"));
    }
    let mut texels = Budget::new("texels in the glyphs", 1 << 28);
    // An estimate of half an em for each refuses the worst before any work is done.
    let half_em = f64::from(raster.size * raster.density() as f32) / 2.0;
    texels.clone().spend((half_em * half_em * characters.len() as f64) as u64)?;

    let mut rasteriser = Rasteriser::new(&face, raster);
    for (id, characters) in &characters {
        let Some(Ink { corner, size, coverage, advance }) = rasteriser.draw(*id, &mut texels)?
        else {
            continue;
        };
        let advance = advance.or(advances.advance_width(*id)).unwrap_or(0.0).round() as i16;
        let offset = [corner[0], corner[1].saturating_add(baseline as i16)];
        strips.add(
            loading,
            Bitmap { size, coverage, offset, advance, characters: characters.clone() },
        )?;
    }
    let mut font = strips.finish(loading)?;
    if raster.only.is_none() && font.characters().is_empty() {
        return Err(Fault::invalid("all of its glyphs are damaged"));
    }
    kerning::apply(&face, &characters, raster.size / f32::from(metrics.units_per_em), &mut font);
    Ok(font)
}

fn open(bytes: &[u8]) -> Result<FontRef<'_>, Fault> {
    if bytes.starts_with(b"wOF") {
        return Err(Fault::Unsupported("WOFF compression".into(), "convert it to TTF or OTF"));
    }
    let face = FontRef::from_index(bytes, 0).map_err(Fault::invalid)?;
    let mut tables = face.table_directory().table_records().iter();
    if tables.any(|it| u64::from(it.offset()) + u64::from(it.length()) > bytes.len() as u64) {
        return Err(Fault::invalid("it is cut short"));
    }
    if face.outline_glyphs().format().is_none() {
        return Err(Fault::Unsupported("glyphs with no outlines".into(), "use an outline font"));
    }
    Ok(face)
}

/// The glyphs to rasterise, each with the characters that show it.
fn characters(face: &FontRef<'_>, only: Option<&str>) -> BTreeMap<GlyphId, Vec<char>> {
    let (map, mut glyphs) = (face.charmap(), BTreeMap::<_, Vec<char>>::new());
    let all = || {
        let mapped = map.mappings().take(1 << 21).filter_map(|(code, _)| char::from_u32(code));
        // A symbol font answers for Latin-1 too, without listing it.
        mapped.chain('\0'..='\u{ff}').collect()
    };
    let mut wanted: Vec<char> = only.map_or_else(all, |only| only.chars().collect());
    wanted.sort_unstable();
    wanted.dedup();
    for character in wanted.into_iter().filter(|character| !character.is_control()) {
        if let Some(id) = map.map(character).filter(|id| *id != GlyphId::NOTDEF) {
            glyphs.entry(id).or_default().push(character);
        }
    }
    glyphs
}
