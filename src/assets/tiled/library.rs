//! What the maps of one load share, so that no file is read or stored twice.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::Error;
use crate::assets::level_limits::LevelLimits;
use crate::assets::loading::Loading;
use crate::assets::sources::tidied;
use crate::assets::tree::Tree;
use crate::content::Sprite;
use crate::level::Tileset;

/// Plain, and as it is for tints if that differs; or why it cannot be had.
pub(super) type Picture = Result<(Sprite, Option<Sprite>), Error>;

pub(super) struct Library<'a, 'b> {
    pub loading: &'a mut Loading<'b>,
    pub limits: LevelLimits,
    /// Whether the map in hand has a layer with a tint.
    pub has_tints: bool,
    /// Whether the map in hand is isometric, which moves the usual pivot of its tile objects.
    pub is_isometric: bool,
    /// By their keys in the store, and `has_tints`.
    pub pictures: HashMap<(String, bool), Picture>,
    /// By path, and the two flags above.
    pub tilesets: HashMap<(PathBuf, bool, bool), Tileset>,
    trees: HashMap<PathBuf, Result<Rc<Tree>, Error>>,
}

impl<'a, 'b> Library<'a, 'b> {
    pub fn new(loading: &'a mut Loading<'b>) -> Self {
        let (limits, pictures, tilesets, trees) = Default::default();
        Self { loading, limits, has_tints: false, is_isometric: false, pictures, tilesets, trees }
    }

    /// A tileset or a template.
    pub fn tree(&mut self, path: &Path, wanted_by: &Path) -> Result<Rc<Tree>, Error> {
        let read = || {
            let bytes = self.loading.read_for(path, wanted_by)?;
            Tree::parse(&bytes).map(Rc::new).map_err(|fault| fault.in_file(path, "Tiled"))
        };
        self.trees.entry(tidied(path)).or_insert_with(read).clone()
    }
}
