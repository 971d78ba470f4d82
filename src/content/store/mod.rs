//! Owns every image and tile map, and hands out handles that can go stale but never lie.

mod atlas;
mod dirty;
mod following;
mod glyph_pages;
mod halos;
mod images;
mod map_data;
mod maps;
mod normals;
mod origin;
mod packer;
mod texture;

use std::collections::VecDeque;
use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Weak};

use slab::Slab;

pub(crate) use halos::AROUND;
pub(crate) use texture::{CpuTexture, TextureKind};

use super::font::{GlyphPage, Outlines, builtin};
use super::{FileState, Files, Handle, Image, Reload, Sprite};
use crate::Error;
use crate::layout::{Region, Size};
use map_data::MapData;
use origin::Origin;

struct Entry {
    serial: u64,
    content: Content,
    origin: Origin,
    /// The files that the game has painted it from.
    painted: Vec<Painted>,
}

/// Pixels or normals that came from a file, which a reload paints again.
#[cfg_attr(not(feature = "png"), allow(dead_code, reason = "no image is read from a file"))]
pub(crate) struct Painted {
    pub sprite: Sprite,
    pub is_normal_map: bool,
    pub file: FileState,
}

/// Loads something again when its files change.
pub(crate) trait Follower: Send + Sync {
    /// Whether the game could still see a change.
    fn is_wanted(&self, store: &Store) -> bool;
    fn reload_if_changed(&mut self, store: &mut Store) -> Option<Reload>;
}

enum Content {
    /// Without an allocation it has its texture to itself.
    Image(Option<etagere::AllocId>),
    Map(Box<MapData>),
    #[cfg_attr(not(feature = "ttf"), allow(dead_code, reason = "no loader makes one"))]
    Font(Arc<Outlines>),
}

/// The image that holds a page of an outline font's glyphs.
struct PlacedPage {
    font: u64,
    page: Weak<GlyphPage>,
    image: Sprite,
    /// How many of its glyphs the image has.
    copied: usize,
}

/// The images, offscreen canvases and tile maps of one renderer. They can be added, changed and
/// freed at any time, and reach the GPU with the next frame.
///
/// Images up to 2048x2048 share atlas pages, which are added as needed. A larger image has a page
/// to itself. Drawing from one page after another starts a new draw call.
pub struct Store {
    entries: Slab<Entry>,
    pub(crate) textures: Slab<CpuTexture>,
    /// The textures that the GPU's copy lags behind, each named at least once.
    pub(crate) changed: Vec<usize>,
    /// The serials and origins of the entries that were freed last, the newest at the back.
    freed: VecDeque<(u64, Origin)>,
    /// Held weakly by the one GPU copy that has every change but those in `changed`.
    pub(crate) identity: Arc<()>,
    /// By the pages' ids.
    glyph_pages: foldhash::HashMap<u32, PlacedPage>,
    /// The textures that images share, in order.
    shared_pages: Vec<usize>,
    /// The capacity of all textures together.
    texels: u64,
    /// Where loaders read from, if not from the disk.
    pub(crate) files: Option<Arc<dyn Files>>,
    pub(crate) followers: Vec<Box<dyn Follower>>,
    next_serial: u64,
    max_side: u32,
}

impl Store {
    /// The most that pages, offscreen canvases and maps may take together.
    const LIMIT_MIB: u64 = 2048;

    pub(crate) fn new(device_limit: u32) -> Self {
        let mut store = Self {
            entries: Slab::new(),
            textures: Slab::new(),
            changed: Vec::new(),
            freed: VecDeque::new(),
            identity: Arc::default(),
            glyph_pages: Default::default(),
            shared_pages: Vec::new(),
            texels: 0,
            files: None,
            followers: Vec::new(),
            next_serial: Handle::BUILTIN_FONT.serial,
            max_side: device_limit.min(Image::MAX_SIDE),
        };
        let font = store.add_image(builtin::image());
        debug_assert_eq!(
            font.map(|font| (font.handle, font.source)),
            Ok((Handle::BUILTIN_FONT, [0; 2]))
        );
        // A random start tells one store's handles from another's without a global counter.
        store.next_serial = RandomState::new().hash_one(0) >> 1 | 2;
        store
    }

    /// Refuses what has no texture of this store's.
    pub(crate) fn check(&self, handle: Handle) -> Result<(), Error> {
        match self.content(handle)? {
            Content::Font(_) => Err(Error::OutlineGlyphMisused),
            _ => Ok(()),
        }
    }

    /// The size of the texture that holds an entry.
    pub(crate) fn size_of(&self, handle: Handle) -> Result<Size, Error> {
        self.check(handle).map(|()| self.textures[handle.texture as usize].size)
    }

    pub(crate) fn holds_added_light(&self, texture: Option<u32>) -> bool {
        texture.and_then(|it| self.textures.get(it as usize)).is_some_and(|it| it.holds_added_light)
    }

    /// Has the GPU's copy made again from nothing.
    pub(crate) fn resend_all(&mut self) {
        for (index, texture) in self.textures.iter_mut() {
            texture.mark_all();
            self.changed.push(index);
        }
    }

    /// Starts a new GPU copy from nothing, and gives the identity by which that knows this store.
    pub(crate) fn start_new_copy(&mut self) -> Weak<()> {
        self.identity = Arc::default();
        self.resend_all();
        Arc::downgrade(&self.identity)
    }

    /// What to call the entry in a message, if it is or lately was in this store.
    pub(crate) fn describe(&self, handle: Handle) -> Option<String> {
        let live =
            self.entries.get(handle.slot as usize).map(|entry| (entry.serial, &entry.origin));
        let mut known =
            live.into_iter().chain(self.freed.iter().rev().map(|(serial, it)| (*serial, it)));
        known.find(|(serial, _)| *serial == handle.serial).map(|(_, origin)| origin.to_string())
    }

    /// Says which file an entry came from, unless that is known.
    pub(crate) fn name(&mut self, handle: Handle, file: &Arc<str>) {
        self.entries[handle.slot as usize].origin.file.get_or_insert_with(|| file.clone());
    }

    fn content(&self, handle: Handle) -> Result<&Content, Error> {
        let entry =
            self.entries.get(handle.slot as usize).filter(|entry| entry.serial == handle.serial);
        entry.map(|entry| &entry.content).ok_or(Error::StaleHandle)
    }

    fn insert(&mut self, texture: usize, content: Content, origin: Origin) -> Handle {
        let serial = self.next_serial;
        self.next_serial += 1;
        Handle {
            serial,
            slot: self.entries.insert(Entry { serial, content, origin, painted: Vec::new() })
                as u32,
            texture: texture as u32,
        }
    }

    fn remove(&mut self, handle: Handle) -> Result<(), Error> {
        self.content(handle)?;
        if handle == Handle::BUILTIN_FONT {
            return Err(Error::BuiltinFreed);
        }
        let Entry { serial, content, origin, .. } = self.entries.remove(handle.slot as usize);
        // Enough to name everything of a level that was freed at once, and no leak.
        if self.freed.len() >= self.entries.capacity().max(1024) {
            self.freed.pop_front();
        }
        self.freed.push_back((serial, origin));
        match content {
            Content::Image(Some(allocation)) => self.release(handle.texture as usize, allocation),
            Content::Font(_) => {}
            _ => self.remove_texture(handle.texture as usize),
        }
        Ok(())
    }

    fn add_texture(&mut self, kind: TextureKind, size: Size) -> Result<usize, Error> {
        if (self.texels + size.area()) * 4 > Self::LIMIT_MIB << 20 {
            return Err(Error::StoreFull { limit_mib: Self::LIMIT_MIB });
        }
        self.texels += size.area();
        let index = self.textures.insert(CpuTexture::new(kind, size));
        self.changed.push(index);
        Ok(index)
    }

    fn remove_texture(&mut self, index: usize) {
        let texture = self.textures.remove(index);
        self.texels -= texture.capacity.area();
        if let Some(twin) = texture.normals {
            self.remove_texture(twin as usize);
        }
        self.changed.push(index);
    }

    /// Lets `fill` write each row of `region`, and has the GPU follow.
    fn write(&mut self, texture: u32, region: Region, fill: impl FnMut(u32, &mut [u32])) {
        let texture = texture as usize;
        if self.textures[texture].dirty.is_empty() {
            self.changed.push(texture);
        }
        self.textures[texture].forget_halos(region);
        self.textures[texture].write(region, fill);
    }
}

/// A store that belongs to no renderer, for checking and measuring files without a GPU.
impl Default for Store {
    fn default() -> Self {
        Self::new(Image::MAX_SIDE)
    }
}

impl fmt::Debug for Store {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Store").field("entries", &self.entries.len()).finish()
    }
}
