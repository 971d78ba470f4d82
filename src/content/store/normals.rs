//! Normal maps. Each page can have a twin that holds the normal of every texel at the same place, so
//! regions, sheets, animations and tile maps have theirs without knowing.

use super::Store;
use super::texture::TextureKind;
use crate::Error;
use crate::content::{Image, Sprite};
use crate::layout::Region;

impl Store {
    /// Gives the pixels that `sprite` shows their normals, for lights to shade them by. `normals`
    /// has the sprite's size, with red to the right and green up, as most tools export it. They
    /// follow every flip, turn and rotation.
    pub fn set_normal_map(&mut self, sprite: Sprite, normals: &Image) -> Result<(), Error> {
        let Some(region) = self.region_to_update(sprite, normals)? else { return Ok(()) };
        self.note_painted(sprite, normals, true);
        let page = sprite.handle.texture as usize;
        let twin = match self.textures[page].normals {
            Some(twin) => twin,
            None => self.add_texture(TextureKind::Normals, self.textures[page].capacity)? as u32,
        };
        if self.textures[page].normals.replace(twin).is_none() {
            self.changed.push(page);
        }
        let stored = normals.unoriented(sprite.orientation);
        self.write(twin, region, |y, row| {
            for (word, [red, green, _, alpha]) in
                row.iter_mut().zip(&stored.pixels()[y as usize * region.width as usize..])
            {
                let shown = [i32::from(*red) - 128, 128 - i32::from(*green)];
                let [x, y] = sprite
                    .orientation
                    .swap(sprite.orientation.mirror(shown, [0; 2]))
                    .map(|it| it.clamp(-127, 127) + 128);
                *word =
                    if *alpha == 0 { 0 } else { u32::from_le_bytes([x as u8, y as u8, 0, 255]) };
            }
        });
        Ok(())
    }

    /// The texture that holds the normals of a page.
    pub(crate) fn normals_of(&self, page: Option<u32>) -> Option<u32> {
        self.textures.get(page? as usize)?.normals
    }

    /// Keeps a new image from having the normals of a freed one.
    pub(super) fn clear_normals(&mut self, page: u32, region: Region) {
        if let Some(twin) = self.normals_of(Some(page)) {
            let written = region.intersect(Region::of_size(self.textures[twin as usize].size));
            if !written.is_empty() {
                self.write(twin, written, |_, row| row.fill(0));
            }
        }
    }
}
