//! What one load has in the store, through all of its reloads.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::content::{Handle, Image, Sprite, Store, TileMap};

#[derive(Default)]
pub(super) struct Held {
    /// By what each shows, with one for every size that it has had. The game may hold sprites of
    /// any of them, so a reload paints them all and frees none.
    pub images: BTreeMap<String, Vec<Sprite>>,
    pub fonts: Vec<Handle>,
    /// Only the newest version's.
    pub maps: Vec<TileMap>,
    /// Tells the clones of a level that a reload has freed their maps.
    pub is_outdated: Arc<AtomicBool>,
}

impl Held {
    pub fn sprites(&self) -> impl Iterator<Item = &Sprite> {
        self.images.values().flatten()
    }

    /// Adds what a reload has stored, and paints the images that it did not make anew.
    pub fn absorb(&mut self, newer: Self, repaints: BTreeMap<String, Image>, store: &mut Store) {
        for (key, image) in repaints {
            if let Some(sprites) = self.images.get_mut(&key) {
                sprites.retain(|it| store.update_image(*it, &image.cut_to(it.size())).is_ok());
            }
        }
        for (key, sprites) in newer.images {
            self.images.entry(key).or_default().extend(sprites);
        }
        self.fonts.extend(newer.fonts);
        std::mem::replace(&mut self.is_outdated, newer.is_outdated).store(true, Ordering::Relaxed);
        Self { maps: std::mem::replace(&mut self.maps, newer.maps), ..Self::default() }.free(store);
    }

    /// The only failure is a part that the game has freed already.
    pub fn free(self, store: &mut Store) {
        self.sprites().for_each(|image| drop(store.free_image(*image)));
        self.maps.into_iter().for_each(|map| drop(store.free_tile_map(map)));
        self.fonts.into_iter().for_each(|font| store.free_outlines(font));
    }
}
