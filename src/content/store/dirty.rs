//! The parts of a texture that the GPU has not been sent. Dirty rectangles are merged when one
//! larger upload is cheaper than two.

use crate::layout::Region;

/// One more upload costs about as much as this many texels.
const OVERHEAD: u64 = 1024;
/// Regions are merged with their neighbours in bands of this many rows.
const BAND: i32 = 32;

#[derive(Default)]
pub(crate) struct DirtyRegions {
    regions: Vec<Region>,
    /// How many the last merge left.
    merged: usize,
}

impl DirtyRegions {
    pub fn is_empty(&self) -> bool {
        self.regions.is_empty()
    }

    pub(super) fn add(&mut self, region: Region) {
        let covers =
            |marked: Option<&Region>| marked.is_some_and(|it| it.intersect(region) == region);
        if covers(self.regions.first()) || covers(self.regions.last()) {
            return;
        }
        self.regions.push(region);
        // A store that is edited and never drawn must not grow without end.
        if self.regions.len() > 2 * self.merged + 1024 {
            self.merge();
        }
    }

    pub(super) fn replace_all(&mut self, region: Region) {
        self.regions.clear();
        self.regions.push(region);
    }

    pub fn drain(&mut self) -> impl Iterator<Item = Region> {
        self.merge();
        self.merged = 0;
        self.regions.drain(..)
    }

    fn merge(&mut self) {
        let cost = |region: Region| region.size().area() + OVERHEAD;
        self.regions.sort_unstable_by_key(|region| (region.y / BAND, region.x));
        self.regions.dedup_by(|next, kept| {
            let both = kept.span(*next);
            let is_cheaper = cost(both) <= cost(*kept) + cost(*next);
            *kept = if is_cheaper { both } else { *kept };
            is_cheaper
        });
        let apart: u64 = self.regions.iter().copied().map(cost).sum();
        if let Some(all) = self.regions.iter().copied().reduce(Region::span)
            && cost(all) <= apart
        {
            self.replace_all(all);
        }
        self.merged = self.regions.len();
    }
}
