//! libGDX's and Spine's text, in its old form and its new.

use std::collections::HashMap;

use super::packing::{Cut, Packing, Page, USUAL_SECONDS, numbered_clips};
use crate::assets::fault::{Fault, Place};
use crate::assets::frames::SliceKey;
use crate::layout::Size;

/// A name on a line of its own, and the `key: value` lines under it.
struct Block<'a> {
    name: &'a str,
    line: usize,
    is_page: bool,
    fields: HashMap<&'a str, (&'a str, usize)>,
}

impl Block<'_> {
    fn numbers<const N: usize>(&self, key: &str) -> Result<Option<[i32; N]>, Fault> {
        let Some((text, line)) = self.fields.get(key) else { return Ok(None) };
        let number =
            |word: &str| word.trim().parse().ok().filter(|it: &i32| it.unsigned_abs() < 1 << 24);
        let all = text
            .split(',')
            .map(number)
            .collect::<Option<Vec<_>>>()
            .and_then(|all| all.try_into().ok());
        all.map(Some).ok_or_else(|| Fault::invalid(format!("the {key} is {text:?}")).on_line(*line))
    }

    /// The new form has in one field what the old one has in two.
    fn rectangle(
        &self,
        new: &str,
        [corner, size]: [&str; 2],
    ) -> Result<Option<([i32; 2], Size)>, Fault> {
        let old = self.numbers(size)?.zip(Some(self.numbers(corner)?.unwrap_or_default()));
        let either =
            self.numbers(new)?.or(old.map(|([width, height], [x, y])| [x, y, width, height]));
        Ok(either.map(|[x, y, width, height]| {
            ([x, y], Size::new(width.max(0) as u32, height.max(0) as u32))
        }))
    }

    fn cut(&self, page: usize) -> Result<Cut, Fault> {
        let lacking =
            || Fault::invalid(format!("{:?} has no bounds", self.name)).on_line(self.line);
        let (corner, size) = self.rectangle("bounds", ["xy", "size"])?.ok_or_else(lacking)?;
        let ([left, below], whole) =
            self.rectangle("offsets", ["offset", "orig"])?.unwrap_or(([0; 2], size));
        // It turns against the clock, and counts the offset from the bottom.
        let turns = match self.fields.get("rotate") {
            None | Some(("false" | "0", _)) => 0,
            Some(("true" | "90", _)) => -1,
            Some(("180", _)) => -2,
            Some(("270", _)) => -3,
            Some((other, line)) => {
                return Err(Fault::invalid(format!("the rotate is {other:?}")).on_line(*line));
            }
        };
        let offset = [left, whole.height as i32 - size.height as i32 - below];
        Ok(Cut {
            page,
            corner: corner.map(|at| at as u32),
            size,
            turns,
            offset,
            whole,
            place: Place::Line(self.line),
        })
    }
}

fn blocks(text: &str) -> Vec<Block<'_>> {
    let (mut blocks, mut is_page) = (Vec::<Block<'_>>::new(), true);
    for (text, line) in text.lines().map(str::trim).zip(1..) {
        match (text.split_once(':'), blocks.last_mut()) {
            _ if text.is_empty() => is_page = true,
            (Some((key, value)), Some(block)) => {
                _ = block.fields.insert(key.trim(), (value.trim(), line))
            }
            // The file's own header.
            (Some(_), None) => {}
            (None, _) => blocks.push(Block {
                name: text,
                line,
                is_page: std::mem::take(&mut is_page),
                fields: HashMap::new(),
            }),
        }
    }
    blocks
}

pub(super) fn read(text: &str) -> Result<Packing, Fault> {
    let mut packing = Packing::default();
    for block in blocks(text) {
        if block.is_page {
            let is_premultiplied = matches!(block.fields.get("pma"), Some(("true", _)));
            packing.pages.push(Page {
                file: block.name.into(),
                is_premultiplied,
                place: Place::Line(block.line),
            });
            continue;
        }
        let (cut, frame) = (block.cut(packing.pages.len() - 1)?, packing.cuts.len());
        // The packer took the index from the end of the picture's name.
        let name = match block.numbers("index")? {
            Some([index @ 0..=i32::MAX]) => format!("{}_{index}", block.name),
            _ => block.name.into(),
        };
        if let Some([left, right, top, bottom]) = block.numbers("split")? {
            let size @ [width, height] = cut.whole.sides().map(|side| side as i32);
            let centre = Some([left, top, width - left - right, height - top - bottom]);
            packing.listing.slices.push((
                name.clone(),
                vec![SliceKey { frame, corner: [0; 2], size, centre, pivot: None }],
            ));
        }
        packing.listing.frames.push((name, USUAL_SECONDS));
        packing.cuts.push(cut);
    }
    packing.listing.clips = numbered_clips(&packing.listing.frames);
    Ok(packing)
}
