//! TrueType and OpenType fonts.

mod face;
mod grid;
mod kerning;
mod outline;
mod path;
mod raster;
#[cfg(feature = "shaping")]
mod shaper;
mod strikes;

use std::path::Path;

use skrifa::instance::{LocationRef, Size as FontSize};
use skrifa::{FontRef, MetadataProvider};

use super::fault::Fault;
use super::loaded::Loaded;
use super::loader::{self, Input};
use super::loading::Loading;
use crate::Error;
use crate::content::font::{Face, Outlines, Smoothing};
use crate::content::{Font, Store};
use face::TtfFace;
pub use raster::Raster;

/// The size of a font that has no native one, if none is given.
const USUAL_SIZE: f32 = 16.0;

impl Font {
    /// Reads a TTF or OTF file, or the first font of a collection. Each glyph is rasterised when
    /// it is first drawn.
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
    let size = raster.size.unwrap_or(USUAL_SIZE);
    let density = if let Smoothing::Fixed(density) = raster.smoothing { density } else { 1 };
    if !(size >= 1.0 && (1.0..=Outlines::MAX_EM).contains(&(size * density as f32))) {
        let remedy = "keep size and density at 1 or more, and their product up to 1024";
        return Err(Error::OutOfRange { what: "font size", remedy });
    }
    let (only, raster) = (raster.only.map(String::from), raster.with_only(None));
    loader::load(store, input, "TTF or OTF", move |loading, bytes| {
        build(loading, bytes, raster.with_only(only.as_deref()))
    })
}

fn build(loading: &mut Loading<'_>, bytes: &[u8], raster: Raster<'_>) -> Result<Font, Fault> {
    let file = open(bytes)?;
    let size = raster.size.or_else(|| grid::native_size(&file)).unwrap_or(USUAL_SIZE);
    let metrics = file.metrics(FontSize::new(size), LocationRef::default());
    let [ascent, descent] = match file.outline_glyphs().format() {
        Some(_) => [metrics.ascent, metrics.leading - metrics.descent].map(f32::round),
        None => strikes::extents(&file, size)
            .filter(|_| raster.smoothing == Smoothing::Crisp)
            .ok_or_else(|| no_outlines(&file))?,
    };
    let face = TtfFace::new(bytes, &file, size, raster);
    let mut ids = face::characters(&file).filter_map(|it| face.glyph_id(it)).peekable();
    if metrics.units_per_em == 0 || (raster.only.is_none() && ids.peek().is_none()) {
        return Err(Fault::invalid("it has no Unicode characters"));
    }
    if raster.only.is_none() && !ids.any(|id| face.metrics(id).is_some()) {
        return Err(Fault::invalid("all of its glyphs are damaged"));
    }
    drop(ids);
    let outlines = loading.store.add_outlines(Box::new(face));
    loading.hold_font(outlines.handle);
    let mut font = Font::new((ascent + descent).max(1.0) as u16);
    font.set_baseline(ascent as u16);
    font.set_outlines(outlines);
    Ok(font)
}

fn no_outlines(file: &FontRef<'_>) -> Fault {
    let sizes = Vec::from_iter(strikes::sizes(file).map(|size| size.to_string()));
    if sizes.is_empty() {
        return Fault::Unsupported("glyphs with no outlines".into(), "use an outline font");
    }
    let feature = format!("bitmaps with no outlines, of size {}", sizes.join(", "));
    Fault::Unsupported(feature, "load it crisp at one of its sizes")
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
    Ok(face)
}
