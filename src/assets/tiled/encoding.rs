//! The cells of tile layers: their encodings, and how chunks are joined into a few dense patches.

use std::collections::BTreeMap;
use std::io::Read;

use base64::Engine;

use crate::assets::loading::{Budget, Fault};
use crate::level::cells::{CellRect, Patch};

/// Chunks are joined within squares of this many cells, so a wide gap costs nothing.
const BLOCK: i32 = 1024;

pub(super) fn parse(text: &str) -> Result<u32, Fault> {
    text.trim().parse().map_err(|_| Fault::invalid(format!("a cell is {:?}", text.trim())))
}

/// Reads little more than `count` cells, however many the text holds.
pub(super) fn decode(
    text: &str,
    encoding: &str,
    compression: &str,
    count: usize,
) -> Result<Vec<u32>, Fault> {
    let unknown = |what| Fault::Unsupported(what, "save its layers as CSV or Base64");
    match encoding {
        "csv" => return text.trim().split_terminator(',').take(count + 1).map(parse).collect(),
        "base64" => {}
        _ => return Err(unknown(format!("the layer encoding {encoding:?}"))),
    }
    let damaged =
        |error: &dyn std::fmt::Display| Fault::invalid(format!("a layer is damaged ({error})"));
    let text: String = text.split_ascii_whitespace().collect();
    let packed =
        base64::engine::general_purpose::STANDARD.decode(text).map_err(|it| damaged(&it))?;
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
        "zstd" => Box::new(
            ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(|it| damaged(&it))?,
        ),
        _ => return Err(unknown(format!("the layer compression {compression:?}"))),
    };
    let mut bytes = Vec::new();
    reader.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(|it| damaged(&it))?;
    Ok(bytes.as_chunks().0.iter().map(|cell| u32::from_le_bytes(*cell)).collect())
}

pub(super) fn join(chunks: Vec<Patch>, budget: &mut Budget) -> Result<Vec<Patch>, Fault> {
    if chunks.len() <= 1 {
        return Ok(chunks);
    }
    let [left, top] =
        [0, 1].map(|i| chunks.iter().map(|it| it.rect.start()[i] as i32).min().unwrap_or(0));
    let mut blocks: BTreeMap<_, Vec<Patch>> = BTreeMap::new();
    for chunk in chunks {
        let block = [(chunk.rect.y - top) / BLOCK, (chunk.rect.x - left) / BLOCK];
        blocks.entry(block).or_default().push(chunk);
    }
    let mut patches = Vec::new();
    for chunks in blocks.into_values() {
        let rect = chunks.iter().map(|chunk| chunk.rect).reduce(CellRect::span).unwrap_or_default();
        let counted = chunks.iter().map(|chunk| chunk.rect.size().area()).sum();
        budget.spend(rect.size().area().saturating_sub(counted))?;
        let mut patch = Patch { rect, cells: vec![0; rect.size().area() as usize] };
        for (position, cell) in chunks.iter().flat_map(Patch::filled) {
            let index = patch.index(position);
            patch.cells[index] = cell;
        }
        patches.push(patch);
    }
    Ok(patches)
}
