//! Adding, changing and freeing images and offscreen canvases.

use super::origin::Origin;
use super::texture::TextureKind;
use super::{Content, Store};
use crate::Error;
use crate::content::{Color, Image, Offscreen, Sprite};
use crate::layout::{Region, Size};

impl Store {
    /// Copies `image` in, and gives the sprite that shows all of it.
    #[track_caller]
    pub fn add_image(&mut self, image: &Image) -> Result<Sprite, Error> {
        let size = image.size();
        let room =
            Error::check_size("image", size, self.max_side).and_then(|()| self.allocate(size));
        let room = room.map_err(|error| error.in_file(image.file.as_deref()))?;
        let origin = Origin::here("image", size, image.file.clone());
        let handle = self.insert(room.texture, Content::Image(room.allocation), origin);
        let sprite = Sprite::new(handle, room.corner, size);
        self.update_image(sprite, image)?;
        self.note_painted(sprite, image, false);
        self.clear_normals(
            handle.texture,
            Region::new(room.corner[0], room.corner[1], size.width, size.height),
        );
        Ok(sprite)
    }

    /// Makes `sprite`, which may be a region or flipped or turned, show `image`. The next frame
    /// uploads those pixels, not the page.
    pub fn update_image(&mut self, sprite: Sprite, image: &Image) -> Result<(), Error> {
        let Some(region) = self.region_to_update(sprite, image)? else { return Ok(()) };
        let stored = image.unoriented(sprite.orientation);
        self.write(sprite.handle.texture, region, |y, row| {
            let pixels = &stored.pixels()[y as usize * row.len()..];
            for (word, pixel) in row.iter_mut().zip(pixels) {
                *word = Color::from(*pixel).premultiplied().to_word();
            }
        });
        Ok(())
    }

    /// The texels that `image` is to replace, unless there are none.
    pub(super) fn region_to_update(
        &self,
        sprite: Sprite,
        image: &Image,
    ) -> Result<Option<Region>, Error> {
        self.check(sprite.handle)?;
        if matches!(self.textures[sprite.handle.texture as usize].kind, TextureKind::Offscreen) {
            return Err(Error::OffscreenUpdated);
        }
        if image.size() != sprite.size() {
            return Err(Error::WrongSize {
                what: "image",
                got: image.size(),
                expected: sprite.size(),
            });
        }
        let [width, height] = sprite.orientation.swap(sprite.shown).map(|side| side as u32);
        Ok(Some(Region::new(sprite.source[0], sprite.source[1], width, height))
            .filter(|it| !it.is_empty()))
    }

    /// Frees the whole image that `sprite` is a part of. Drawing it afterwards is a mistake.
    pub fn free_image(&mut self, sprite: Sprite) -> Result<(), Error> {
        self.check(sprite.handle).and_then(|()| self.remove(sprite.handle))
    }

    /// Makes a transparent canvas to draw into and use as a sprite.
    #[track_caller]
    pub fn add_offscreen(&mut self, size: impl Into<Size>) -> Result<Offscreen, Error> {
        let size = size.into();
        Error::check_size("offscreen canvas", size, self.max_side)?;
        let texture = self.add_texture(TextureKind::Offscreen, size)?;
        let handle = self.insert(
            texture,
            Content::Image(None),
            Origin::here("offscreen canvas", size, None),
        );
        Ok(Offscreen { sprite: Sprite::new(handle, [0; 2], size), as_canvas: false })
    }
}
