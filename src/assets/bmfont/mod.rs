//! AngelCode BMFont files: a descriptor and its pages.

mod descriptor;
mod syntax;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::Path;

use bmfont_rs::{Char, Charset, Chnl, Common, Packing};

use super::fault::Fault;
use super::loaded::Loaded;
use super::loader::{Input, load};
use super::loading::{Loading, key_of};
use super::sources::beside;
use crate::Error;
use crate::content::{Color, Font, Glyph, Image, Store};

impl Font {
    /// Reads a BMFont descriptor in text, XML or binary, and the pages that it names. It
    /// also reads FontBuilder's XML, whose page is the PNG of the same name.
    pub fn load_bmfont(store: &mut Store, path: impl AsRef<Path>) -> Result<Loaded<Self>, Error> {
        load(store, Input::Path(path.as_ref()), "BMFont", |loading, bytes| {
            build(loading, bytes, &(loading.stem() + ".png"))
        })
    }

    /// Like [`load_bmfont`](Self::load_bmfont), from the descriptor's bytes and each page's name
    /// and bytes.
    pub fn from_bmfont(
        store: &mut Store,
        descriptor: &[u8],
        pages: &[(&str, &[u8])],
    ) -> Result<Loaded<Self>, Error> {
        let first = pages.first().map_or("page.png", |page| page.0).to_owned();
        load(store, Input::Bytes(descriptor, pages), "BMFont", move |loading, bytes| {
            build(loading, bytes, &first)
        })
    }
}

fn build(loading: &mut Loading<'_>, bytes: &[u8], unnamed_page: &str) -> Result<Font, Fault> {
    let bmfont_rs::Font { info, common, pages, mut chars, kernings } =
        descriptor::read(bytes, unnamed_page)?;
    let code_page = !info.unicode && matches!(info.charset, Charset::Tagged(3..));
    if code_page && chars.iter().any(|glyph| glyph.id > 127) {
        let feature = format!("the character set {}", info.charset);
        return Err(Fault::Unsupported(feature, "export it as Unicode"));
    }
    if chars.is_empty() {
        return Err(Fault::invalid("it has no characters"));
    }
    let mut font = Font::new(common.line_height);
    // FontBuilder names no baseline, and a capital H stands on it.
    let capital = chars.iter().find(|glyph| glyph.id == u32::from('H'));
    let under_capital = capital.map(|it| it.height.saturating_add_signed(it.yoffset));
    if let Some(baseline) = Some(common.base).filter(|base| *base > 0).or(under_capital) {
        font.set_baseline(baseline);
    }
    chars.sort_by_key(|glyph| glyph.page);
    for glyphs in chars.chunk_by(|a, b| a.page == b.page) {
        let number = glyphs[0].page;
        let name = pages.get(usize::from(number));
        let name = name.ok_or_else(|| Fault::invalid(format!("it has no page {number}")))?;
        let page = loading.read_picture(&beside(loading.path, name), loading.path)?;
        add_glyphs(loading, &mut font, &page, glyphs, &common)?;
    }
    for pair in kernings {
        if let [Some(first), Some(second)] = [pair.first, pair.second].map(char::from_u32) {
            font.kern(first, second, pair.amount);
        }
    }
    Ok(font)
}

fn add_glyphs(
    loading: &mut Loading<'_>,
    font: &mut Font,
    page: &Image,
    glyphs: &[Char],
    common: &Common,
) -> Result<(), Fault> {
    let (mut stored, cuts) = (
        HashMap::new(),
        Vec::from_iter(glyphs.iter().map(|it| (it.id, [it.x, it.y, it.width, it.height]))),
    );
    for glyph in glyphs {
        let Some(character) = char::from_u32(glyph.id) else { continue };
        let [x, y, width, height] = [glyph.x, glyph.y, glyph.width, glyph.height].map(u32::from);
        let inked = width > 0 && height > 0;
        if inked && (x >= page.size().width || y >= page.size().height) {
            return Err(Fault::invalid(format!("{character:?} lies outside its page")));
        }
        let channels = [Chnl::RED, Chnl::GREEN, Chnl::BLUE, Chnl::ALPHA];
        let channel = channels.iter().position(|it| common.packed && *it == glyph.chnl);
        let whole = match stored.entry(channel) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => *new
                .insert(loading.add_image(key_of((&cuts, channel)), &ink(page, channel, common))?),
        };
        let sprite = inked.then(|| whole.region(x, y, width, height));
        let (offset, advance) = ([glyph.xoffset, glyph.yoffset], glyph.xadvance);
        font.insert(character, Glyph { sprite, offset, advance });
    }
    Ok(())
}

/// A page as it is to be drawn. A packed channel or an opaque grey page holds only coverage.
fn ink(page: &Image, channel: Option<usize>, common: &Common) -> Image {
    let grey = || page.pixels().iter().all(|[r, g, b, a]| r == g && g == b && *a == 255);
    let packings = [common.red_chnl, common.green_chnl, common.blue_chnl, common.alpha_chnl];
    let outlined = channel.is_some_and(|channel| packings[channel] == Packing::GlyphOutline);
    let Some(channel) = channel.or_else(|| grey().then_some(0)) else { return page.clone() };
    Image::from_fn(page.size(), |x, y| match page.pixel(x, y).to_array()[channel] {
        coverage if !outlined => Color::WHITE.with_alpha(coverage),
        outline @ ..128 => Color::BLACK.with_alpha(2 * outline),
        inside => Color::hex(0x010101 * (2 * u32::from(inside) - 255)),
    })
}
