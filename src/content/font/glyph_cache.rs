//! The rasterised glyphs of one font, on pages. A draw list has no store, so its quads name such a
//! page, and the store finds room for that when the frame is prepared.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, Weak};

use etagere::{AtlasAllocator, size2};
use foldhash::HashMap;
use slab::Slab;

use super::face::Ink;
use super::memo::lock;
use crate::content::{Handle, Sprite};
use crate::layout::{Region, Size};

/// As many as a 4K screen has pixels. Past that, the pages that were drawn longest ago go.
const MAX_TEXELS: u64 = 1 << 23;
/// A shared page's side is between these. A glyph past half of the larger has a page to itself.
const PAGE_SIDES: [u32; 2] = [256, 1024];
/// Older pages than these are taken to be full.
const OPEN_PAGES: usize = 4;

/// Glyphs are only ever added to a page, so it stays right for any list that holds it.
pub(crate) struct GlyphPage {
    /// What stands for a texture in the handles of its sprites.
    pub id: u32,
    pub size: Size,
    glyphs: Mutex<Vec<(Region, Vec<u8>)>>,
}

impl GlyphPage {
    /// Gives `copy` the place and coverage of each glyph after the first `known`, and counts all.
    pub fn copy_new(&self, known: usize, mut copy: impl FnMut(Region, &[u8])) -> usize {
        let glyphs = lock(&self.glyphs);
        glyphs[known..].iter().for_each(|(region, coverage)| copy(*region, coverage));
        glyphs.len()
    }
}

/// Keeps pages alive, by their ids.
pub(crate) type HeldPages = HashMap<u32, Arc<GlyphPage>>;

struct KeptPage {
    page: Arc<GlyphPage>,
    last_drawn: u64,
    keys: Vec<Key>,
}

/// A glyph's id, and the bits of its density.
pub(super) type Key = (u32, u32);

#[derive(Clone, Copy)]
struct Entry {
    page: usize,
    sprite: Sprite,
    corner: [f64; 2],
}

#[derive(Default)]
pub(super) struct GlyphCache {
    entries: HashMap<Key, Entry>,
    kept: Slab<KeptPage>,
    /// These include the pages that only a list or a pinned glyph still holds.
    alive: Vec<Weak<GlyphPage>>,
    /// The pages that are being filled, the newest first.
    open: Vec<(usize, AtlasAllocator)>,
    clock: u64,
}

impl GlyphCache {
    /// A glyph's sprite and its corner from the pen. `held` is given its page.
    #[inline]
    pub fn get(&mut self, key: Key, held: &mut HeldPages) -> Option<(Sprite, [f64; 2])> {
        let entry = self.entries.get(&key)?;
        let kept = &mut self.kept[entry.page];
        self.clock += 1;
        kept.last_drawn = self.clock;
        held.entry(kept.page.id).or_insert_with(|| kept.page.clone());
        Some((entry.sprite, entry.corner))
    }

    /// `look` makes the glyph's sprite of the one that shows its texels.
    pub fn insert(
        &mut self,
        key: Key,
        ink: Ink,
        font: Handle,
        look: impl FnOnce(Sprite) -> Sprite,
    ) {
        let (page, [x, y]) = self.allocate(ink.size);
        let kept = &mut self.kept[page];
        kept.keys.push(key);
        let region = Region::new(x, y, ink.size.width, ink.size.height);
        lock(&kept.page.glyphs).push((region, ink.coverage));
        let sprite = look(Sprite::new(Handle { texture: kept.page.id, ..font }, [x, y], ink.size));
        self.entries.insert(key, Entry { page, sprite, corner: ink.corner });
    }

    pub fn pages(&self) -> impl Iterator<Item = Arc<GlyphPage>> {
        self.alive.iter().filter_map(Weak::upgrade)
    }

    fn allocate(&mut self, size: Size) -> (usize, [i32; 2]) {
        let wanted = size2(size.width as i32, size.height as i32);
        let found = self.open.iter_mut().find_map(|(page, shelves)| {
            Some((*page, shelves.allocate(wanted)?.rectangle.min.into()))
        });
        if let Some(found) = found {
            return found;
        }
        let side = (4 * size.longest_side()).next_power_of_two().max(PAGE_SIDES[0]);
        if side > 2 * PAGE_SIDES[1] {
            return (self.add_page(size), [0; 2]);
        }
        let side = side.min(PAGE_SIDES[1]);
        let page = self.add_page(Size::new(side, side));
        self.open.truncate(OPEN_PAGES - 1);
        self.open.insert(0, (page, AtlasAllocator::new(size2(side as i32, side as i32))));
        self.allocate(size)
    }

    fn add_page(&mut self, size: Size) -> usize {
        static PAGES_MADE: AtomicU32 = AtomicU32::new(0);
        let mut texels: u64 = self.kept.iter().map(|(_, kept)| kept.page.size.area()).sum();
        while texels + size.area() > MAX_TEXELS
            && let Some((oldest, _)) = self.kept.iter().min_by_key(|(_, kept)| kept.last_drawn)
        {
            let dropped = self.kept.remove(oldest);
            dropped.keys.iter().for_each(|key| _ = self.entries.remove(key));
            self.open.retain(|(page, _)| *page != oldest);
            texels -= dropped.page.size.area();
        }
        let id = Handle::FIRST_GLYPH_PAGE | PAGES_MADE.fetch_add(1, Ordering::Relaxed);
        let page = Arc::new(GlyphPage { id, size, glyphs: Mutex::default() });
        self.alive.retain(|page| page.strong_count() > 0);
        self.alive.push(Arc::downgrade(&page));
        self.kept.insert(KeptPage { page, last_drawn: self.clock, keys: Vec::new() })
    }
}
