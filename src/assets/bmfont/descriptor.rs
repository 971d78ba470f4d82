//! Reads a BMFont descriptor. Exporters add keys of their own and miscount, which `bmfont_rs`
//! refuses, and it reserves memory for any count. So text and XML reach it as plain text with only
//! the keys that are drawn from.

use quick_xml::events::Event;

use crate::assets::loading::Fault;

/// Each tag, the keys that it must have, and those that it may have.
const TAGS: [(&str, &[&str], &[&str]); 5] = [
    ("info", &[], &["charset", "unicode"]),
    ("common", &["lineHeight"], &["packed", "alphaChnl", "redChnl", "greenChnl", "blueChnl"]),
    ("page", &["id", "file"], &[]),
    (
        "char",
        &["id", "x", "y", "width", "height", "xoffset", "yoffset", "xadvance"],
        &["page", "chnl"],
    ),
    ("kerning", &["first", "second", "amount"], &[]),
];

#[derive(Default)]
struct Plain {
    text: String,
    /// The characters and kerning pairs that were promised and have not come yet.
    owed: i64,
}

pub(super) fn read(bytes: &[u8]) -> Result<bmfont_rs::Font, Fault> {
    if bytes.starts_with(b"BMF") {
        return bmfont_rs::binary::from_bytes(bytes).map_err(Fault::invalid);
    }
    let text = String::from_utf8_lossy(bytes);
    let text = text.trim_start_matches('\u{feff}').trim_start();
    let mut plain = Plain::default();
    if text.starts_with('<') { plain.add_xml(text) } else { plain.add_text(text) }?;
    if plain.text.is_empty() {
        return Err(Fault::invalid("it is not a text, XML or binary descriptor in UTF-8"));
    }
    if plain.owed > 0 {
        return Err(Fault::invalid("it is cut short"));
    }
    let settings = bmfont_rs::LoadSettings::default().ignore_counts();
    bmfont_rs::text::from_str_ext(&plain.text, &settings).map_err(Fault::invalid)
}

impl Plain {
    fn add_text(&mut self, text: &str) -> Result<(), Fault> {
        for line in text.split(['\n', '\r']) {
            let (tag, mut rest) = line.trim().split_once([' ', '\t']).unwrap_or((line, ""));
            let mut pairs = Vec::new();
            while let Some((key, tail)) = rest.split_once('=') {
                let (value, tail) = match tail.strip_prefix('"') {
                    Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
                    None => tail.split_once([' ', '\t']).unwrap_or((tail, "")),
                };
                // Some exporters write the quote character itself as `letter="""`.
                pairs.push((key.trim_matches([' ', '\t', '"']), value));
                rest = tail;
            }
            self.add(tag, &pairs)?;
        }
        Ok(())
    }

    fn add_xml(&mut self, text: &str) -> Result<(), Fault> {
        let mut reader = quick_xml::Reader::from_str(text);
        loop {
            match reader.read_event().map_err(Fault::invalid)? {
                Event::Start(element) | Event::Empty(element) => {
                    let mut owned = Vec::new();
                    for pair in element.attributes().with_checks(false) {
                        let pair = pair.map_err(Fault::invalid)?;
                        let raw = String::from_utf8_lossy(&pair.value).into_owned();
                        let value = pair.unescape_value().map_or(raw, Into::into);
                        owned.push((String::from_utf8_lossy(pair.key.0), value));
                    }
                    let pairs: Vec<_> = owned.iter().map(|(k, v)| (&**k, &**v)).collect();
                    self.add(&String::from_utf8_lossy(element.name().0), &pairs)?;
                }
                Event::End(element) if element.name().0 == b"font" => return Ok(()),
                Event::Eof => return Err(Fault::invalid("it is cut short")),
                _ => {}
            }
        }
    }

    fn add(&mut self, tag: &str, pairs: &[(&str, &str)]) -> Result<(), Fault> {
        let value = |key: &str| pairs.iter().find(|pair| pair.0 == key).map(|pair| pair.1);
        match tag {
            "chars" | "kernings" => {
                let count = value("count").and_then(|count| count.parse::<u32>().ok());
                self.owed = self.owed.max(0) + i64::from(count.unwrap_or(0));
            }
            "char" | "kerning" => self.owed -= 1,
            "distanceField" => {
                return Err(Fault::Unsupported("a distance field".into(), "export a plain bitmap"));
            }
            _ => {}
        }
        let Some((_, needed, optional)) = TAGS.iter().find(|known| known.0 == tag) else {
            return Ok(());
        };
        if let Some(key) = needed.iter().find(|key| value(key).is_none()) {
            return Err(Fault::invalid(format!("a {tag} has no {key}")));
        }
        // This is the picture for missing characters, which text draws as a box.
        if tag == "char" && value("id") == Some("-1") {
            return Ok(());
        }
        self.text += tag;
        for key in needed.iter().chain(*optional) {
            match value(key) {
                Some(value) if value.contains(['"', '\n', '\r']) => {
                    return Err(Fault::invalid(format!("the {key} of a {tag} is {value:?}")));
                }
                Some(value) => self.text.extend([" ", key, "=\"", value, "\""]),
                None => {}
            }
        }
        self.text.push('\n');
        Ok(())
    }
}
