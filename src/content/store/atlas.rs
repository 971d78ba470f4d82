//! Chooses the page for an image.

use etagere::AllocId;

use super::Store;
use super::packer::{PAGE, Packer};
use super::texture::TextureKind;
use crate::Error;
use crate::layout::Size;

pub(super) struct Room {
    pub texture: usize,
    pub corner: [i32; 2],
    pub allocation: Option<AllocId>,
}

impl Store {
    pub(super) fn allocate(&mut self, size: Size) -> Result<Room, Error> {
        let on_shared_page = self.shared_pages.iter().find_map(|&index| {
            let TextureKind::SharedPage(page) = &mut self.textures[index].kind else { return None };
            let found = page.allocate(size)?;
            Some(Room {
                texture: index,
                corner: found.rectangle.min.into(),
                allocation: Some(found.id),
            })
        });
        if let Some(room) = on_shared_page {
            Ok(room)
        } else if size.fits_in(PAGE) {
            let page = self.add_texture(TextureKind::SharedPage(Packer::new()), PAGE)?;
            self.shared_pages
                .insert(self.shared_pages.partition_point(|other| *other < page), page);
            self.allocate(size)
        } else {
            let texture = self.add_texture(TextureKind::OwnPage, size)?;
            Ok(Room { texture, corner: [0; 2], allocation: None })
        }
    }

    pub(super) fn release(&mut self, texture: usize, allocation: AllocId) {
        let page = &mut self.textures[texture];
        if let TextureKind::SharedPage(packer) = &page.kind {
            page.forget_halos(packer.region(allocation));
        }
        if let TextureKind::SharedPage(page) = &mut page.kind
            && page.release(allocation)
        {
            self.shared_pages.retain(|page| *page != texture);
            self.remove_texture(texture);
        }
    }
}
