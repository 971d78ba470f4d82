//! BDF files: bitmap fonts as text.

mod strips;

use std::path::Path;

use super::fault::{Budget, Fault};
use super::loaded::Loaded;
use super::loader::{Input, load};
use super::loading::Loading;
use super::text;
use crate::Error;
use crate::content::{Font, Store};
use crate::layout::Size;
use strips::{Bitmap, Strips};

const MAX_GLYPH_SIDE: usize = 1024;

impl Font {
    /// Reads a BDF file whose characters are Unicode, Latin-1 or ASCII.
    pub fn load_bdf(store: &mut Store, path: impl AsRef<Path>) -> Result<Loaded<Self>, Error> {
        load(store, Input::Path(path.as_ref()), "BDF", build)
    }

    /// Like [`load_bdf`](Self::load_bdf), from the file's bytes.
    pub fn from_bdf(store: &mut Store, bytes: &[u8]) -> Result<Loaded<Self>, Error> {
        load(store, Input::Bytes(bytes, &[]), "BDF", build)
    }
}

struct Lines<'a> {
    rest: std::str::Lines<'a>,
    number: usize,
}

impl<'a> Lines<'a> {
    /// The first word of the next line that says anything, and the rest of that line.
    fn next(&mut self) -> Result<(&'a str, &'a str), Fault> {
        loop {
            let line = self.rest.next().ok_or_else(|| Fault::invalid("it is cut short"))?.trim();
            self.number += 1;
            let (word, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
            if !matches!(word, "" | "COMMENT") {
                return Ok((word, rest.trim().trim_matches('"')));
            }
        }
    }
}

/// The first `N` numbers.
fn numbers<T: std::str::FromStr, const N: usize>(key: &str, text: &str) -> Result<[T; N], Fault> {
    let all: Option<Vec<T>> = text.split_whitespace().take(N).map(|it| it.parse().ok()).collect();
    all.and_then(|all| all.try_into().ok())
        .ok_or_else(|| Fault::invalid(format!("{key} is {text:?}")))
}

struct Header {
    ascent: i16,
    descent: i16,
    advance: Option<i16>,
    /// Its name, if it agrees with Unicode on ASCII at most.
    other_encoding: Option<String>,
}

fn build(loading: &mut Loading<'_>, bytes: &[u8]) -> Result<Font, Fault> {
    let text = text::lossy(bytes);
    let mut lines = Lines { rest: text.lines(), number: 0 };
    if lines.next()?.0 != "STARTFONT" {
        return Err(Fault::invalid("it does not begin with STARTFONT"));
    }
    read_font(loading, &mut lines).map_err(|fault| fault.on_line(lines.number))
}

fn read_font(loading: &mut Loading<'_>, lines: &mut Lines<'_>) -> Result<Font, Fault> {
    let header = read_header(lines)?;
    let mut font = Font::new(header.ascent.saturating_add(header.descent).max(1) as u16);
    font.set_baseline(header.ascent.max(0) as u16);
    let mut strips = Strips::new(font);
    let mut texels = Budget::new("texels in the glyphs", 1 << 28);
    loop {
        match lines.next()?.0 {
            "STARTCHAR" => {
                let bitmap = read_glyph(lines, &header, &mut texels)?;
                if bitmap.character.is_some() {
                    strips.add(loading, bitmap)?;
                }
            }
            "ENDFONT" => return Ok(strips.finish(loading)?),
            other => return Err(Fault::invalid(format!("{other:?} is outside a character"))),
        }
    }
}

fn read_header(lines: &mut Lines<'_>) -> Result<Header, Fault> {
    let (mut bounds, mut ascent, mut descent, mut advance) = (None::<[i16; 4]>, None, None, None);
    let (mut registry, mut encoding) = (String::new(), "");
    loop {
        match lines.next()? {
            (key @ "FONTBOUNDINGBOX", text) => bounds = Some(numbers(key, text)?),
            (key @ "FONT_ASCENT", text) => [ascent] = numbers(key, text)?.map(Some),
            (key @ "FONT_DESCENT", text) => [descent] = numbers(key, text)?.map(Some),
            (key @ "DWIDTH", text) => [advance] = numbers(key, text)?.map(Some),
            ("CHARSET_REGISTRY", text) => registry = text.to_uppercase(),
            ("CHARSET_ENCODING", text) => encoding = text,
            ("SIZE", text) if text.split_whitespace().nth(3).is_some_and(|bits| bits != "1") => {
                return Err(Fault::Unsupported(
                    "shades of grey".into(),
                    "save it with one bit a pixel",
                ));
            }
            ("CHARS", _) => break,
            _ => {}
        }
    }
    let [_, height, _, bottom] =
        bounds.ok_or_else(|| Fault::invalid("it has no FONTBOUNDINGBOX"))?;
    let is_unicode =
        matches!((&*registry, encoding), ("" | "ISO10646" | "FONTSPECIFIC", _) | ("ISO8859", "1"));
    Ok(Header {
        ascent: ascent.unwrap_or(height.saturating_add(bottom)),
        descent: descent.unwrap_or(bottom.saturating_neg()),
        advance,
        other_encoding: (!is_unicode).then(|| format!("{registry}-{encoding}")),
    })
}

fn read_glyph(
    lines: &mut Lines<'_>,
    header: &Header,
    texels: &mut Budget,
) -> Result<Bitmap, Fault> {
    let (mut code, mut bounds, mut advance) = (None::<i64>, None::<[i16; 4]>, header.advance);
    loop {
        match lines.next()? {
            (key @ "ENCODING", text) => [code] = numbers(key, text)?.map(Some),
            (key @ "DWIDTH", text) => [advance] = numbers(key, text)?.map(Some),
            (key @ "BBX", text) => bounds = Some(numbers(key, text)?),
            ("BITMAP", _) => break,
            ("ENDCHAR", _) => return Err(Fault::invalid("a character has no BITMAP")),
            _ => {}
        }
    }
    let (Some(code), Some([width, height, left, bottom])) = (code, bounds) else {
        return Err(Fault::invalid("a character has no ENCODING or no BBX"));
    };
    if let Some(name) = header.other_encoding.as_ref().filter(|_| code > 127) {
        return Err(Fault::Unsupported(
            format!("the character set {name}"),
            "convert it to ISO10646",
        ));
    }
    if width < 0 || height < 0 {
        return Err(Fault::invalid("a character's BBX has a negative size"));
    }
    let size = Size::new(width as u32, height as u32);
    Error::check_count("pixels in a glyph's side", width.max(height) as usize, MAX_GLYPH_SIDE)?;
    texels.spend(size.area())?;
    Ok(Bitmap {
        size,
        coverage: read_rows(lines, size)?,
        offset: [left, header.ascent.saturating_sub(bottom).saturating_sub(height)],
        advance: advance.unwrap_or(width),
        character: code.try_into().ok().and_then(char::from_u32),
    })
}

fn read_rows(lines: &mut Lines<'_>, size: Size) -> Result<Vec<u8>, Fault> {
    let mut coverage = Vec::new();
    loop {
        match lines.next()?.0 {
            "ENDCHAR" if coverage.len() as u64 == size.area() => return Ok(coverage),
            "ENDCHAR" => return Err(Fault::invalid("a character's rows do not match its BBX")),
            row => {
                for x in 0..size.width {
                    let digit = row
                        .as_bytes()
                        .get(x as usize / 4)
                        .and_then(|it| char::from(*it).to_digit(16));
                    let digit = digit.ok_or_else(|| {
                        Fault::invalid(format!("{row:?} is not a row of {} pixels", size.width))
                    })?;
                    coverage.push(if digit & (8 >> (x % 4)) == 0 { 0 } else { 255 });
                }
            }
        }
    }
}
