//! Room in the atlas for the glyphs that outline fonts have rasterised.

use std::sync::Arc;

use super::{Content, PlacedPage, Store};
use crate::Error;
use crate::content::font::GlyphPage;
use crate::content::{Color, Handle, Image, Sprite};
use crate::layout::Region;

impl Store {
    #[cfg(feature = "ttf")]
    #[track_caller]
    pub(crate) fn add_outlines(
        &mut self,
        face: Box<dyn crate::content::font::Face>,
    ) -> Arc<crate::content::font::Outlines> {
        let origin = super::Origin::here("font", crate::layout::Size::default(), None);
        let handle = self.insert(Handle::FIRST_GLYPH_PAGE as usize, Content::Image(None), origin);
        let outlines = Arc::new(crate::content::font::Outlines::new(face, handle));
        self.entries[handle.slot as usize].content = Content::Font(outlines.clone());
        outlines
    }

    pub(crate) fn free_outlines(&mut self, font: Handle) {
        if self.remove(font).is_ok() {
            self.free_glyph_pages(|placed| placed.font == font.serial);
        }
    }

    /// Brings the atlas up to date with what a font has rasterised and dropped.
    pub(crate) fn place_glyphs(&mut self, font: Handle) -> Result<(), Error> {
        let Content::Font(outlines) = self.content(font)? else { return Ok(()) };
        let outlines = outlines.clone();
        self.free_glyph_pages(|placed| placed.page.strong_count() == 0);
        outlines.for_each_page(|page| self.place_page(font, &page))
    }

    /// The image that holds the page of this id.
    pub(crate) fn glyph_page(&self, id: u32) -> Option<&Sprite> {
        self.glyph_pages.get(&id).map(|placed| &placed.image)
    }

    fn place_page(&mut self, font: Handle, page: &Arc<GlyphPage>) -> Result<(), Error> {
        let (image, copied) = match self.glyph_pages.get(&page.id) {
            Some(placed) => (placed.image, placed.copied),
            None => (self.add_image(&Image::from_fn(page.size, |_, _| Color::TRANSPARENT))?, 0),
        };
        let copied = page.copy_new(copied, |Region { x, y, width, height, .. }, coverage| {
            let region = Region::new(image.source[0] + x, image.source[1] + y, width, height);
            self.write(image.handle.texture, region, |y, row| {
                for (word, level) in row.iter_mut().zip(&coverage[(y * width) as usize..]) {
                    *word = u32::from_ne_bytes([*level; 4]);
                }
            });
        });
        let placed = PlacedPage { font: font.serial, page: Arc::downgrade(page), image, copied };
        self.glyph_pages.insert(page.id, placed);
        Ok(())
    }

    fn free_glyph_pages(&mut self, is_done: impl Fn(&PlacedPage) -> bool) {
        let done = self.glyph_pages.extract_if(|_, placed| is_done(placed));
        for image in Vec::from_iter(done.map(|(_, placed)| placed.image)) {
            // No one else has its handle.
            let _ = self.remove(image.handle);
        }
    }
}
