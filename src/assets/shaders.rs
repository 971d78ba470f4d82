//! Effects and materials from WGSL files.

use std::path::Path;

use super::loaded::Loaded;
use super::loader::{Asset, Input, load};
use super::text;
use crate::Error;
use crate::content::Store;
use crate::draw::{Effect, Material};

impl Effect {
    /// Like [`new`](Self::new), from a file. A [reload](Store::reload) keeps its uniforms and images.
    pub fn load(store: &mut Store, path: impl AsRef<Path>) -> Result<Loaded<Self>, Error> {
        load(store, Input::Path(path.as_ref()), "WGSL", |_, bytes| {
            Ok(Self::new(text::utf8(bytes)?)?)
        })
    }
}

impl Asset for Effect {
    fn inherit(&mut self, older: &Self) {
        self.shader.take_settings_of(&older.shader);
    }
}

impl Material {
    /// Like [`new`](Self::new), from a file. A [reload](Store::reload) keeps its uniforms, images
    /// and margin.
    pub fn load(store: &mut Store, path: impl AsRef<Path>) -> Result<Loaded<Self>, Error> {
        load(store, Input::Path(path.as_ref()), "WGSL", |_, bytes| {
            Ok(Self::new(text::utf8(bytes)?)?)
        })
    }
}

impl Asset for Material {
    fn inherit(&mut self, older: &Self) {
        self.shader.take_settings_of(&older.shader);
        self.margin = older.margin;
    }
}
