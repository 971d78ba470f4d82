//! A pass over each XML file before the `tiled` crate sees it. That crate cannot read XML-encoded
//! layers, panics on short ones, allocates whatever a number asks for, and wants attributes that
//! Tiled does not. So the cells are taken out here, and the rest is checked and made plain.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, Writer};

use super::encoding;
use crate::Error;
use crate::assets::loading::{Budget, Fault};
use crate::content::Image;
use crate::layout::Size;
use crate::level::cells::{CellRect, Patch};

const MAX_DEPTH: usize = 64;
const MAX_SIDE: u32 = 16_384;
const MAX_CELLS: usize = 1 << 27;
const MAX_PATCHES: usize = 4096;
/// How far from 0,0 a chunk may be, in cells.
const MAX_DISTANCE: usize = 1 << 24;

pub(super) struct Preprocessed {
    pub xml: Vec<u8>,
    /// The cells of each tile layer, in the file's order.
    pub layers: Vec<Vec<Patch>>,
    /// The number of each tileset's first tile.
    pub firsts: Vec<u32>,
}

struct Element {
    name: String,
    attributes: Vec<(String, String)>,
}

impl Element {
    fn new(start: &BytesStart<'_>) -> Result<Self, Fault> {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let mut attributes = Vec::new();
        for attribute in start.attributes().with_checks(false).take(256) {
            let attribute = attribute.map_err(Fault::invalid)?;
            let value = attribute.unescape_value().map_err(Fault::invalid)?;
            attributes.push((text(attribute.key.local_name().into_inner()), value.into()));
        }
        Ok(Self { name: text(start.local_name().into_inner()), attributes })
    }

    fn get(&self, key: &str) -> &str {
        self.attributes.iter().find(|it| it.0 == key).map_or("", |it| &it.1)
    }

    fn set(&mut self, key: &str, value: &str) {
        self.attributes.retain(|it| it.0 != key);
        self.attributes.push((key.into(), value.into()));
    }

    fn number<T: std::str::FromStr>(&self, key: &str) -> Result<T, Fault> {
        let value = self.get(key);
        value
            .parse()
            .map_err(|_| Fault::invalid(format!("the {key} of a {} is {value:?}", self.name)))
    }

    fn size(&self) -> Result<Size, Fault> {
        Ok(Size::new(self.number("width")?, self.number("height")?))
    }

    /// The cells of a layer or a chunk.
    fn cell_rect(&self) -> Result<CellRect, Fault> {
        let place = |key| if self.get(key).is_empty() { Ok(0) } else { self.number::<i32>(key) };
        let (x, y, size) = (place("x")?, place("y")?, self.size()?);
        Error::check_size("layer in cells", size, MAX_SIDE)?;
        let distance = x.unsigned_abs().max(y.unsigned_abs()) as usize;
        Error::check_count("cells between a chunk and 0,0", distance, MAX_DISTANCE)?;
        Ok(CellRect::new(x, y, size.width, size.height))
    }
}

pub(super) fn preprocess(bytes: &[u8]) -> Result<Preprocessed, Fault> {
    let text = std::str::from_utf8(bytes).map_err(|_| Fault::invalid("it is not UTF-8 text"))?;
    let text = text.trim_start_matches('\u{feff}').trim_start();
    if text.starts_with('{') {
        return Err(Fault::Unsupported("the JSON format".into(), "save it as TMX or TSX"));
    }
    // XML reads CRLF as LF, and the parser leaves that to its caller.
    let text = text.replace("\r\n", "\n");
    let mut reader = Reader::from_str(&text);
    reader.expand_empty_elements(true);
    let (mut xml, mut layers, mut firsts) = (Writer::new(Vec::new()), Vec::new(), Vec::new());
    let mut budget = Budget::new("cells in all layers", MAX_CELLS);
    let mut patches = Budget::new("layers and separate parts of layers", MAX_PATCHES);
    let mut open: Vec<Element> = Vec::new();
    loop {
        let mut event = reader.read_event().map_err(Fault::invalid)?;
        match &event {
            Event::Start(start) => {
                let mut element = Element::new(start)?;
                match (open.last().map(|parent| (&*parent.name, parent)), &*element.name) {
                    (Some(("layer", layer)), "data") => {
                        let chunks = read_data(&mut reader, layer, &element, &mut budget)?;
                        let joined = encoding::join(chunks, &mut budget)?;
                        patches.spend(joined.len().saturating_sub(1) as u64)?;
                        layers.pop();
                        layers.push(joined);
                        continue;
                    }
                    (_, "layer")
                        if open.iter().all(|it| it.name == "map" || it.name == "group") =>
                    {
                        patches.spend(1)?;
                        layers.push(Vec::new());
                    }
                    (_, "layer" | "map") if !open.is_empty() => {
                        return Err(Fault::invalid("a layer is out of place"));
                    }
                    (Some(("map", _)), "tileset") => firsts.push(element.number("firstgid")?),
                    // Terrain brushes are for the editor.
                    (_, "wangsets") => {
                        reader.read_to_end(start.name()).map_err(Fault::invalid)?;
                        continue;
                    }
                    _ => {}
                }
                make_plain(&mut element)?;
                let pairs = element.attributes.iter().map(|(key, value)| (&**key, &**value));
                let plain = BytesStart::new(element.name.clone()).with_attributes(pairs);
                // The crate takes the end tag of an external tileset for the end of the map.
                if element.name == "tileset" && !element.get("source").is_empty() {
                    reader.read_to_end(start.name()).map_err(Fault::invalid)?;
                    xml.write_event(Event::Empty(plain)).map_err(Fault::invalid)?;
                    continue;
                }
                event = Event::Start(plain);
                open.push(element);
                Error::check_count("nested elements", open.len(), MAX_DEPTH)?;
            }
            Event::End(_) => drop(open.pop()),
            Event::Eof if open.is_empty() => {
                return Ok(Preprocessed { xml: xml.into_inner(), layers, firsts });
            }
            Event::Eof => return Err(Fault::invalid("it is cut short")),
            _ => {}
        }
        xml.write_event(event).map_err(Fault::invalid)?;
    }
}

fn make_plain(element: &mut Element) -> Result<(), Fault> {
    for key in ["source", "template"] {
        if element.get(key).contains('\\') {
            element.set(key, &element.get(key).replace('\\', "/"));
        }
    }
    // Tiled ignores a tint that has no `#`.
    element.attributes.retain(|(key, value)| key != "tintcolor" || value.starts_with('#'));
    match &*element.name {
        // Old versions wrote the offset under these names.
        "imagelayer" if element.get("offsetx").is_empty() => {
            for (key, _) in element.attributes.iter_mut().filter(|it| it.0 == "x" || it.0 == "y") {
                key.insert_str(0, "offset");
            }
        }
        "map" => {
            let orientation = element.get("orientation");
            if orientation != "orthogonal" {
                let feature = format!("the orientation {orientation:?}");
                return Err(Fault::Unsupported(feature, "use an orthogonal map"));
            }
            let grid = Size::new(element.number("tilewidth")?, element.number("tileheight")?);
            Error::check_size("map's grid", grid, Image::MAX_SIDE)?;
            if element.get("infinite") != "1" {
                Error::check_size("map in cells", element.size()?, MAX_SIDE)?;
            }
            element.set("version", "1");
        }
        // As in Tiled, the image itself decides these.
        "tileset" if element.get("source").is_empty() => {
            element.set("tilecount", "0");
            element.set("columns", "0");
        }
        "image" if !element.get("format").is_empty() && element.get("source").is_empty() => {
            return Err(Fault::Unsupported("an embedded image".into(), "save it as a PNG file"));
        }
        "image" => {
            // -1 is what a tile's part of the image then has for a size that it leaves out.
            element.set("width", "-1");
            element.set("height", "-1");
        }
        "property" | "item"
            if element.get("type") == "color" && element.get("value").is_empty() =>
        {
            element.set("value", "#00000000");
        }
        _ => {}
    }
    Ok(())
}

/// Reads to the end of a layer's `data`: its chunks, or else all of its cells as one.
fn read_data(
    reader: &mut Reader<&[u8]>,
    layer: &Element,
    data: &Element,
    budget: &mut Budget,
) -> Result<Vec<Patch>, Fault> {
    let (mut chunks, mut text, mut cells) = (Vec::new(), String::new(), Vec::new());
    let mut chunk = None;
    loop {
        match reader.read_event().map_err(Fault::invalid)? {
            Event::Start(start) => match Element::new(&start)? {
                tile if tile.name == "tile" => {
                    cells.push(if tile.get("gid").is_empty() { 0 } else { tile.number("gid")? })
                }
                other if other.name == "chunk" => chunk = Some(other),
                other => return Err(Fault::invalid(format!("a layer holds a {}", other.name))),
            },
            Event::Text(part) => text += &part.unescape().map_err(Fault::invalid)?,
            Event::CData(part) => text += &String::from_utf8_lossy(&part),
            Event::End(end) if end.local_name().into_inner() != b"tile" => {
                let chunk = chunk.take();
                if chunk.is_none() && text.trim().is_empty() && cells.is_empty() {
                    return Ok(chunks);
                }
                let rect = chunk.as_ref().unwrap_or(layer).cell_rect()?;
                let size = rect.size();
                budget.spend(size.area())?;
                let (count, encoding) = (size.area() as usize, data.get("encoding"));
                if !encoding.is_empty() {
                    cells = encoding::decode(&text, encoding, data.get("compression"), count)?;
                }
                if cells.len() != count {
                    let name = layer.get("name");
                    return Err(Fault::invalid(format!(
                        "the layer {name:?} does not hold {size} cells"
                    )));
                }
                chunks.push(Patch { rect, cells: std::mem::take(&mut cells) });
                text.clear();
                if chunk.is_none() {
                    return Ok(chunks);
                }
            }
            Event::Eof => return Err(Fault::invalid("it is cut short")),
            _ => {}
        }
    }
}
