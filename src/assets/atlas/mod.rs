//! Loads any file of frames as an [`Atlas`].

mod assemble;
#[cfg(feature = "formats")]
mod film;
mod model;
mod named;
#[cfg(feature = "atlas")]
mod packed;

use std::path::Path;

pub use model::{Aseprite, Atlas, Slice};

use super::aseprite::{self, Composer, Document};
use super::fault::Fault;
use super::frames::Listing;
use super::loaded::Loaded;
use super::loader::{Input, load};
use super::loading::Loading;
use super::picture::decode::decode;
use crate::Error;
use crate::content::Store;
use assemble::Assembler;

impl Atlas {
    /// Reads an `.aseprite` or `.ase` file. With the `atlas` feature it also reads TexturePacker's and
    /// Aseprite's JSON, libGDX's `.atlas` and Sparrow's XML, and with `formats` an animated GIF or
    /// WebP. Any other picture is one frame.
    pub fn load(store: &mut Store, path: impl AsRef<Path>) -> Result<Loaded<Self>, Error> {
        Self::read(store, Input::Path(path.as_ref()))
    }

    /// Like [`load`](Self::load), from the bytes of an Aseprite file, a GIF or a WebP.
    pub fn from_bytes(store: &mut Store, bytes: &[u8]) -> Result<Loaded<Self>, Error> {
        Self::read(store, Input::Bytes(bytes, &[]))
    }

    fn read(store: &mut Store, input: Input<'_>) -> Result<Loaded<Self>, Error> {
        let assembler = Assembler::default();
        load(store, input, "Aseprite", move |loading, bytes| build(&assembler, loading, bytes))
    }
}

fn build(assembler: &Assembler, loading: &mut Loading<'_>, bytes: &[u8]) -> Result<Atlas, Fault> {
    #[cfg(feature = "formats")]
    if let Some(film) = film::read(bytes, loading.path) {
        let (listing, mut pictures) = film?;
        return assembler
            .assemble(loading, listing, |_, _| Ok(pictures.next().ok_or(Error::NoFrames)?));
    }
    if !aseprite::is_one(bytes, loading.path) && !loading.is_from_bytes() {
        if image::guess_format(bytes).is_ok() && loading.path.extension().is_none()
            || image::ImageFormat::from_path(loading.path).is_ok()
        {
            let listing = Listing { frames: vec![(String::new(), 0.0)], ..Listing::default() };
            return assembler
                .assemble(loading, listing, |loading, _| Ok(decode(bytes, loading.path)?));
        }
        #[cfg(feature = "atlas")]
        return packed::build(assembler, loading, bytes)
            .map_err(|fault| fault.in_file(loading.path, "atlas").into());
    }
    let document = Document::read(bytes)?;
    let mut composer = Composer::new(&document);
    assembler.assemble(loading, document.listing()?, |_, frame| composer.frame(frame))
}
