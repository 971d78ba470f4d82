//! Reads orthogonal Tiled maps into levels.

mod art;
mod build;
mod convert;
mod encoding;
mod parse;
mod preprocess;
mod tile_layer;

use std::path::Path;

use super::Loaded;
use super::loading::{Input, Loading};
use crate::Error;
use crate::content::Store;
use crate::level::TiledMap;

impl TiledMap {
    /// Reads a `.tmx` file with the tilesets, templates and PNG images that it names.
    pub fn load(store: &mut Store, path: impl AsRef<Path>) -> Result<Loaded<Self>, Error> {
        Loading::run(store, Input::Path(path.as_ref()), "Tiled", build::map)
    }

    /// Like [`load`](Self::load), from the map's bytes. `files` holds the others, each under its
    /// path from the map's folder.
    pub fn from_bytes(
        store: &mut Store,
        map: &[u8],
        files: &[(&str, &[u8])],
    ) -> Result<Loaded<Self>, Error> {
        Loading::run(store, Input::Bytes(map, files), "Tiled", build::map)
    }
}
