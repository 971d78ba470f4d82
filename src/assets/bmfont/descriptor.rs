//! Reads a descriptor: BMFont's three forms, or FontBuilder's XML, whose tags have capitals.

use bmfont_rs::{Char, Chnl, Font, Kerning};

use super::syntax::{Tag, for_each_tag};
use crate::assets::fault::Fault;

struct Descriptor<'a> {
    font: Font,
    has_line_height: bool,
    /// The characters and kerning pairs that were promised and have not come yet.
    owed: i64,
    unnamed_page: &'a str,
}

/// `unnamed_page` is the page of a form that names none.
pub(super) fn read(bytes: &[u8], unnamed_page: &str) -> Result<Font, Fault> {
    if bytes.starts_with(b"BMF") {
        return bmfont_rs::binary::from_bytes(bytes).map_err(Fault::invalid);
    }
    let mut descriptor =
        Descriptor { font: Font::default(), has_line_height: false, owed: 0, unnamed_page };
    for_each_tag(bytes, |tag| descriptor.add(&tag))?;
    if descriptor.owed > 0 {
        return Err(Fault::invalid("it is cut short"));
    }
    if !descriptor.has_line_height {
        return Err(Fault::invalid(
            "it is not a text, XML or binary descriptor in UTF-8 with a line height",
        ));
    }
    Ok(descriptor.font)
}

impl Descriptor<'_> {
    fn add(&mut self, tag: &Tag<'_>) -> Result<(), Fault> {
        let Font { info, common, pages, chars, kernings } = &mut self.font;
        let is_set =
            |key| tag.get(key).map(|_| tag.number::<u32>(key).map(|it| it != 0)).transpose();
        self.owed -= i64::from(matches!(tag.name, "char" | "kerning"));
        self.has_line_height |= matches!(tag.name, "common" | "Font");
        match tag.name {
            "info" => {
                info.charset = tag.get("charset").unwrap_or_default().into();
                info.unicode = is_set("unicode")?.unwrap_or(info.unicode);
            }
            "common" => {
                common.line_height = tag.number("lineHeight")?;
                tag.update("base", &mut common.base)?;
                common.packed = is_set("packed")?.unwrap_or(false);
                tag.update("redChnl", &mut common.red_chnl)?;
                tag.update("greenChnl", &mut common.green_chnl)?;
                tag.update("blueChnl", &mut common.blue_chnl)?;
                tag.update("alphaChnl", &mut common.alpha_chnl)?;
            }
            "page" if tag.number::<usize>("id")? != pages.len() => return Err(tag.wrong("id")),
            "page" => pages.push(tag.text("file")?.into()),
            "chars" | "kernings" => {
                self.owed = self.owed.max(0) + i64::from(tag.number::<u32>("count").unwrap_or(0))
            }
            // This is the picture for missing characters, which text draws as a box.
            "char" if tag.get("id") == Some("-1") => {}
            "char" => chars.push(bmfont_char(tag)?),
            "kerning" => kernings.push(Kerning {
                first: tag.number("first")?,
                second: tag.number("second")?,
                amount: tag.number("amount")?,
            }),
            "distanceField" => {
                return Err(Fault::Unsupported("a distance field".into(), "export a plain bitmap"));
            }
            "Font" => {
                common.line_height = tag.number("height")?;
                pages.push(self.unnamed_page.into());
            }
            "Char" => chars.push(font_builder_char(tag)?),
            "Kerning" => kernings.push(Kerning {
                first: chars.last().ok_or_else(|| Fault::invalid("a Kerning is in no Char"))?.id,
                second: character(tag, "id")?,
                amount: tag.number("advance")?,
            }),
            _ => {}
        }
        Ok(())
    }
}

fn bmfont_char(tag: &Tag<'_>) -> Result<Char, Fault> {
    let mut glyph = Char {
        id: tag.number("id")?,
        x: tag.number("x")?,
        y: tag.number("y")?,
        width: tag.number("width")?,
        height: tag.number("height")?,
        xoffset: tag.number("xoffset")?,
        yoffset: tag.number("yoffset")?,
        xadvance: tag.number("xadvance")?,
        ..Char::default()
    };
    tag.update("page", &mut glyph.page)?;
    tag.update("chnl", &mut glyph.chnl)?;
    Ok(glyph)
}

fn font_builder_char(tag: &Tag<'_>) -> Result<Char, Fault> {
    let ([x, y, width, height], [xoffset, yoffset]) =
        (tag.numbers("rect")?, tag.numbers("offset")?);
    let (id, xadvance) = (character(tag, "code")?, tag.number("width")?);
    Ok(Char { id, x, y, width, height, xoffset, yoffset, xadvance, page: 0, chnl: Chnl::ALL })
}

fn character(tag: &Tag<'_>, key: &str) -> Result<u32, Fault> {
    tag.text(key)?.parse::<char>().map(u32::from).map_err(|_| tag.wrong(key))
}
