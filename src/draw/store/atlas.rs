//! Finds room for images on shared pages.

use etagere::{AllocId, Allocation, AtlasAllocator, size2};

use super::{PlaneKind, Store};
use crate::Error;
use crate::layout::Size;

/// The largest texture that every backend has.
const PAGE: Size = Size::new(2048, 2048);

pub(crate) struct Packer {
    shelves: AtlasAllocator,
    /// Searching a full page is slow, so nothing this large is tried until something is freed.
    last_refused: Option<Size>,
}

impl Packer {
    fn allocate(&mut self, size: Size) -> Option<Allocation> {
        if self.last_refused.is_some_and(|refused| refused.fits_in(size)) {
            return None;
        }
        let found = self.shelves.allocate(size2(size.width as i32, size.height as i32));
        self.last_refused = if found.is_none() { Some(size) } else { self.last_refused };
        found
    }
}

pub(super) struct Room {
    pub plane: usize,
    pub corner: [i32; 2],
    pub allocation: Option<AllocId>,
}

impl Store {
    pub(super) fn allocate(&mut self, size: Size) -> Result<Room, Error> {
        let on_shared_page = self.planes.iter_mut().find_map(|(index, plane)| {
            let PlaneKind::SharedPage(page) = &mut plane.kind else { return None };
            let found = page.allocate(size)?;
            Some(Room {
                plane: index,
                corner: found.rectangle.min.into(),
                allocation: Some(found.id),
            })
        });
        if let Some(room) = on_shared_page {
            Ok(room)
        } else if size.fits_in(PAGE) {
            let shelves = AtlasAllocator::new(size2(PAGE.width as i32, PAGE.height as i32));
            let page = Packer { shelves, last_refused: None };
            self.add_plane(PlaneKind::SharedPage(page), PAGE)?;
            self.allocate(size)
        } else {
            let plane = self.add_plane(PlaneKind::OwnPage, size)?;
            Ok(Room { plane, corner: [0; 2], allocation: None })
        }
    }

    pub(super) fn release(&mut self, plane: usize, allocation: AllocId) {
        if let PlaneKind::SharedPage(page) = &mut self.planes[plane].kind {
            page.shelves.deallocate(allocation);
            page.last_refused = None;
            if page.shelves.is_empty() {
                self.remove_plane(plane);
            }
        }
    }
}
