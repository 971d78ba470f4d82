//! Reads Aseprite files into flat frames, tags and slices.

mod blend;
mod chunks;
mod compose;
mod palette;
mod reader;

use std::path::Path;

pub(super) use chunks::Document;
pub(super) use compose::Composer;

use super::fault::Fault;
use super::frames::{Listing, clips_of};
use super::sources::has_extension;
use crate::content::Image;

/// A file that has only the name of one is then refused as one.
pub(super) fn is_one(bytes: &[u8], path: &Path) -> bool {
    chunks::has_signature(bytes) || has_extension(path, &["ase", "aseprite"])
}

pub(super) fn first_frame(bytes: &[u8]) -> Result<Image, Fault> {
    Composer::new(&Document::read(bytes)?).frame(0)
}

impl Document<'_> {
    pub fn listing(&self) -> Result<Listing, Fault> {
        Ok(Listing {
            frames: self.frames.iter().map(|frame| (String::new(), frame.seconds)).collect(),
            clips: clips_of(&self.tags, self.frames.len()).map_err(|(_, fault)| fault)?,
            slices: self.slices.clone(),
            is_tagged: true,
        })
    }
}
