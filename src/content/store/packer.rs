//! Finds room for images on one shared page.

use etagere::{AllocId, Allocation, AtlasAllocator, size2};

use crate::layout::{Region, Size};

/// The largest texture that every backend has.
pub(super) const PAGE: Size = Size::new(2048, 2048);

pub(crate) struct Packer {
    shelves: AtlasAllocator,
    /// Searching a full page is slow, so nothing this large is tried until something is freed.
    last_refused: Option<Size>,
}

impl Packer {
    pub(super) fn new() -> Self {
        let shelves = AtlasAllocator::new(size2(PAGE.width as i32, PAGE.height as i32));
        Self { shelves, last_refused: None }
    }

    pub(super) fn region(&self, allocation: AllocId) -> Region {
        let room = self.shelves.get(allocation);
        Region::new(room.min.x, room.min.y, room.width() as u32, room.height() as u32)
    }

    /// Gives the room back, and says whether the page is now empty.
    pub(super) fn release(&mut self, allocation: AllocId) -> bool {
        self.shelves.deallocate(allocation);
        self.last_refused = None;
        self.shelves.is_empty()
    }

    pub(super) fn allocate(&mut self, size: Size) -> Option<Allocation> {
        if self.last_refused.is_some_and(|refused| refused.fits_in(size)) {
            return None;
        }
        let found = self.shelves.allocate(size2(size.width as i32, size.height as i32));
        self.last_refused = if found.is_none() { Some(size) } else { self.last_refused };
        found
    }
}
