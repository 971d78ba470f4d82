//! The gids of a tile layer, in each of their encodings.

use std::io::Read;

use base64::Engine;
use serde_json::Value;

use crate::Error;
use crate::assets::fault::{Budget, Fault};
use crate::assets::tree::Node;
use crate::level::Level;
use crate::level::grid::CellRect;

/// How far from 0,0 a chunk may be, in cells.
const MAX_DISTANCE: usize = 1 << 24;

/// A chunk of an infinite map, or all of another map's layer.
pub(super) struct Part<'a> {
    /// It has the rectangle.
    frame: Node<'a>,
    /// It has the gids.
    pub data: Node<'a>,
    /// It has the encoding.
    format: Node<'a>,
}

pub(super) fn parts(layer: Node<'_>) -> Vec<Part<'_>> {
    let data = layer.child("data");
    let format = if let Some(element @ Node::Xml(_)) = data { element } else { layer };
    let chunks = format.list(&["chunk"], "chunks");
    let is_blank = |data: &Node<'_>| matches!(data, Node::Xml(it) if it.children.is_empty() && it.text.trim().is_empty());
    let whole = data.filter(|data| chunks.is_empty() && !is_blank(data)).map(|data| Part {
        frame: layer,
        data,
        format,
    });
    let chunks = chunks.into_iter().map(|frame| Part {
        frame,
        data: frame.child("data").unwrap_or(frame),
        format,
    });
    chunks.chain(whole).collect()
}

impl Part<'_> {
    /// Its cells, and their gids row by row.
    pub fn read(
        &self,
        layer_name: &str,
        budget: &mut Budget,
    ) -> Result<(CellRect, Vec<u32>), Fault> {
        let frame = self.frame;
        let ([x, y], size) = (
            [frame.number_or::<i32>("x", 0)?, frame.number_or("y", 0)?],
            frame.size(["width", "height"])?,
        );
        let distance = x.unsigned_abs().max(y.unsigned_abs()) as usize;
        Error::check_size("layer in cells", size, Level::MAX_SIDE)
            .and(Error::check_count("cells between a chunk and 0,0", distance, MAX_DISTANCE))
            .and_then(|()| budget.spend(size.area()))
            .map_err(|error| frame.place(error))?;
        let gids = self.gids(size.area() as usize).map_err(|fault| self.data.place(fault))?;
        if gids.len() as u64 != size.area() {
            return Err(self
                .data
                .invalid(format!("the layer {layer_name:?} does not hold {size} cells")));
        }
        Ok((CellRect::new(x, y, size.width, size.height), gids))
    }

    /// Reads little more than `count` cells, however many there are.
    fn gids(&self, count: usize) -> Result<Vec<u32>, Fault> {
        let (encoding, compression) =
            (self.format.text("encoding"), self.format.text("compression"));
        match (self.data, &*encoding) {
            (Node::Json { value: Value::Array(items), .. }, _) => {
                let gid = |item: &Value| {
                    item.as_u64()
                        .and_then(|it| it.try_into().ok())
                        .ok_or_else(|| Fault::invalid(format!("a cell is {item}")))
                };
                items.iter().map(gid).collect()
            }
            (Node::Json { value: Value::String(text), .. }, "base64") => {
                unpack(text, &compression, count)
            }
            (Node::Xml(element), "base64") => unpack(&element.text, &compression, count),
            (Node::Xml(element), "csv") => csv(&element.text, element.line, count),
            (Node::Xml(_), "") => {
                self.data.items().into_iter().map(|tile| tile.number_or("gid", 0)).collect()
            }
            _ => Err(unknown(format!("the layer encoding {encoding:?}"))),
        }
    }
}

fn unknown(feature: String) -> Fault {
    Fault::Unsupported(feature, "save its layers as CSV or Base64")
}

fn csv(text: &str, first_line: usize, count: usize) -> Result<Vec<u32>, Fault> {
    let wrong = |word: &str| {
        let before = &text[..word.as_ptr().addr() - text.as_ptr().addr()];
        Fault::invalid(format!("a cell is {word:?}"))
            .on_line(first_line + before.matches('\n').count())
    };
    let words =
        text.trim_ascii_end().split_terminator([',']).take(count + 1).map(str::trim_ascii_start);
    words.map(|word| word.trim_ascii_end().parse().map_err(|_| wrong(word))).collect()
}

fn damaged(error: impl std::fmt::Display) -> Fault {
    Fault::invalid(format!("the data is damaged ({error})"))
}

pub(super) fn base64(text: &str) -> Result<Vec<u8>, Fault> {
    base64::engine::general_purpose::STANDARD
        .decode(String::from_iter(text.split_ascii_whitespace()))
        .map_err(damaged)
}

fn unpack(text: &str, compression: &str, count: usize) -> Result<Vec<u32>, Fault> {
    let packed = base64(text)?;
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(damaged)?),
        _ => return Err(unknown(format!("the layer compression {compression:?}"))),
    };
    let mut bytes = Vec::new();
    reader.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(damaged)?;
    Ok(bytes.as_chunks().0.iter().map(|cell| u32::from_le_bytes(*cell)).collect())
}
