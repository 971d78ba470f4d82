//! Adding, changing and freeing images and offscreen canvases.

use super::texture::TextureKind;
use super::{Content, Store};
use crate::Error;
use crate::content::{Color, Image, Offscreen, Sprite};
use crate::layout::{Region, Size};

impl Store {
    /// Copies `image` in, and gives the sprite that shows all of it.
    pub fn add_image(&mut self, image: &Image) -> Result<Sprite, Error> {
        Error::check_size("image", image.size(), self.max_side)?;
        let room = self.allocate(image.size())?;
        let handle = self.insert(room.texture, Content::Image(room.allocation));
        let sprite = Sprite::new(handle, room.corner, image.size());
        self.update_image(sprite, image)?;
        Ok(sprite)
    }

    /// Replaces the pixels that `sprite` shows, which may be a region. The next frame uploads
    /// those, not the page.
    pub fn update_image(&mut self, sprite: Sprite, image: &Image) -> Result<(), Error> {
        self.check(sprite.handle)?;
        if matches!(self.textures[sprite.handle.texture as usize].kind, TextureKind::Offscreen) {
            return Err(Error::OffscreenUpdated);
        }
        let [width, height] = sprite.orientation.swap(sprite.shown).map(|side| side as u32);
        let region = Region::new(sprite.source[0], sprite.source[1], width, height);
        if image.size() != region.size() {
            return Err(Error::WrongSize {
                what: "image",
                got: image.size(),
                expected: region.size(),
            });
        }
        self.write(sprite.handle.texture, region, |y, row| {
            let pixels = &image.pixels()[y as usize * row.len()..];
            for (word, pixel) in row.iter_mut().zip(pixels) {
                *word = Color::from(*pixel).premultiplied().to_word();
            }
        });
        Ok(())
    }

    /// Frees the whole image that `sprite` is a part of. Drawing it afterwards is an error.
    pub fn free_image(&mut self, sprite: Sprite) -> Result<(), Error> {
        self.remove(sprite.handle)
    }

    /// Makes a transparent canvas to draw into and use as a sprite.
    pub fn add_offscreen(&mut self, size: impl Into<Size>) -> Result<Offscreen, Error> {
        let size = size.into();
        Error::check_size("offscreen canvas", size, self.max_side)?;
        let texture = self.add_texture(TextureKind::Offscreen, size)?;
        Ok(Offscreen(Sprite::new(self.insert(texture, Content::Image(None)), [0; 2], size)))
    }
}
