//! An outline font's face, and all that has been worked out from it.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use super::face::{Face, Metrics, Smoothing};
use super::glyph::Glyph;
use super::glyph_cache::{GlyphCache, GlyphPage, HeldPages};
use super::memo::{Memo, lock};
use crate::content::{Handle, Sprite};

const KERNING_BITS: u32 = 13;

pub(crate) struct Outlines {
    pub face: Box<dyn Face>,
    /// The store's entry for it.
    pub handle: Handle,
    pub smoothing: Smoothing,
    pub reach: f64,
    /// These need no lock.
    latin: [OnceLock<Option<(u32, Metrics)>>; 256],
    characters: Memo<char, Option<(u32, Metrics)>>,
    metrics: Memo<u32, Option<Metrics>>,
    /// Recent pairs by their hash: 16 bits of each id, and then the bits of the answer. A font that
    /// does not kern has none.
    kerning: Box<[AtomicU64]>,
    cache: Mutex<GlyphCache>,
    /// By id, the glyphs that the game was given. Their pages are never dropped.
    pinned: OnceLock<Box<[OnceLock<Box<Glyph>>]>>,
    pinned_pages: Mutex<HeldPages>,
}

impl Outlines {
    /// The most texels in an em.
    pub const MAX_EM: f32 = 1024.0;

    pub fn new(face: Box<dyn Face>, handle: Handle) -> Self {
        let pairs = if face.has_kerning() { 1 << KERNING_BITS } else { 0 };
        Self {
            smoothing: face.smoothing(),
            reach: face.reach().into(),
            latin: std::array::from_fn(|_| OnceLock::new()),
            face,
            handle,
            characters: Memo::default(),
            metrics: Memo::default(),
            kerning: (0..pairs).map(|_| AtomicU64::new(0)).collect(),
            cache: Mutex::default(),
            pinned: OnceLock::new(),
            pinned_pages: Mutex::default(),
        }
    }

    #[inline]
    pub fn find(&self, character: char) -> Option<(u32, Metrics)> {
        let look_up = || self.face.glyph_id(character).and_then(|id| Some((id, self.metrics(id)?)));
        match self.latin.get(character as usize) {
            Some(known) => *known.get_or_init(look_up),
            None => self.characters.get(character, look_up),
        }
    }

    pub fn metrics(&self, id: u32) -> Option<Metrics> {
        self.metrics.get(id, || self.face.metrics(id))
    }

    #[inline]
    pub fn kerning(&self, left: u32, right: u32) -> f32 {
        let pair = left << 16 | right;
        let hash = pair.wrapping_mul(0x9e37_79b1) >> (32 - KERNING_BITS);
        let Some(slot) = self.kerning.get(hash as usize) else { return 0.0 };
        let mut known = slot.load(Ordering::Relaxed);
        if (known >> 32) as u32 != pair {
            known = u64::from(pair) << 32 | u64::from(self.face.kerning(left, right).to_bits());
            slot.store(known, Ordering::Relaxed);
        }
        f32::from_bits(known as u32)
    }

    /// A glyph for a target with `scale` pixels for each stage pixel, and its corner from the pen.
    #[inline]
    pub fn sprite(&self, id: u32, scale: f64, held: &mut HeldPages) -> Option<(Sprite, [f64; 2])> {
        let smoothing = self.smoothing;
        let density = match smoothing {
            Smoothing::Crisp => 1.0,
            Smoothing::Fixed(density) => density as f32,
            Smoothing::Adaptive => (scale as f32).min((Self::MAX_EM / self.face.size()).floor()),
        };
        let (mut cache, key) = (lock(&self.cache), (id, density.to_bits()));
        cache.get(key, held).or_else(|| {
            cache.insert(key, self.face.rasterise(id, density)?, self.handle, |sprite| {
                let texel = f64::from(density).recip();
                match smoothing {
                    Smoothing::Crisp => sprite,
                    _ => sprite.scale(texel, texel).filtered(),
                }
            });
            cache.get(key, held)
        })
    }

    pub fn pin(&self, character: char, baseline: u16) -> Option<&Glyph> {
        let (id, metrics) = self.find(character)?;
        let slots = || (0..self.face.glyph_count()).map(|_| OnceLock::new()).collect();
        let glyph = self.pinned.get_or_init(slots).get(id as usize)?.get_or_init(|| {
            let drawn = self.sprite(id, 1.0, &mut lock(&self.pinned_pages));
            let [x, y] = drawn.map_or([0.0; 2], |(_, corner)| corner);
            Box::new(Glyph {
                sprite: drawn.map(|(sprite, _)| sprite),
                offset: [x as i16, (y + f64::from(baseline)) as i16],
                advance: metrics.advance.round() as i16,
            })
        });
        Some(glyph)
    }

    /// Visits every page that a sprite may still show.
    pub fn for_each_page<E>(
        &self,
        visit: impl FnMut(Arc<GlyphPage>) -> Result<(), E>,
    ) -> Result<(), E> {
        lock(&self.cache).pages().try_for_each(visit)
    }
}

impl fmt::Debug for Outlines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Outlines").field("size", &self.face.size()).finish_non_exhaustive()
    }
}
