//! Picture files: reading, writing and following them.

#[cfg(feature = "testing")]
mod animated;
pub(super) mod decode;

use std::path::Path;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder, ImageFormat};

use super::fault::NO_FILE;
use super::loaded::Loaded;
use super::loader::{Asset, Input, load};
use super::loading::Loading;
use super::{saving, sources};
use crate::Error;
use crate::content::{FileState, Image, Reload, Sprite, Store};
use decode::decode;

impl Image {
    /// Reads a picture from the disk: PNG of any colour type and depth; with the `formats` feature
    /// GIF, JPEG, BMP, TGA, WebP and QOI; with `aseprite` its files. Of an animation it takes the
    /// first frame. The stored values are kept: no gamma or colour profile is applied, and 16 bits
    /// are rounded to 8.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let (file, bytes) = FileState::read(&sources::disk(), path.as_ref());
        let mut image = decode(&bytes?, path.as_ref())?;
        image.saved = file.can_change().then(|| file.into());
        Ok(image)
    }

    /// Like [`load`](Self::load), from the file's bytes. Only TGA cannot be told by them.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        decode(bytes, Path::new(NO_FILE))
    }

    /// Like [`from_bytes`](Self::from_bytes), and refuses other image formats.
    pub fn from_png(bytes: &[u8]) -> Result<Self, Error> {
        let path = Path::new(NO_FILE);
        match decode::format_of(bytes, path) {
            ImageFormat::Png => decode(bytes, path),
            other => Err(decode::unsupported(other, "save it as PNG").in_file(path, "PNG")),
        }
    }

    /// Writes a PNG file, whole or not at all. One that it replaces keeps its permissions.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        saving::write(path.as_ref(), &self.to_png()?)
    }

    /// The bytes of a PNG file.
    pub fn to_png(&self) -> Result<Vec<u8>, Error> {
        let (mut png, size) = (Vec::new(), self.size());
        // Scaled pixel art repeats each row, which the Up filter turns into zeros.
        PngEncoder::new_with_quality(&mut png, CompressionType::Level(3), FilterType::Up)
            .write_image(self.rgba(), size.width, size.height, ExtendedColorType::Rgba8)
            .map_err(|_| Error::Empty { what: "image", size })?;
        Ok(png)
    }
}

impl Sprite {
    /// Reads any picture that [`Image::load`] does from the store's files, and adds it. After a
    /// [reload](Store::reload) it derefs to a sprite of the picture's new size.
    pub fn load(store: &mut Store, path: impl AsRef<Path>) -> Result<Loaded<Self>, Error> {
        load(store, Input::Path(path.as_ref()), "picture", |loading, bytes| {
            Ok(loading.add_image(String::new(), &decode(bytes, loading.path)?)?)
        })
    }
}

impl Asset for Sprite {}

impl Loading<'_> {
    pub fn read_picture(&mut self, path: &Path, wanted_by: &Path) -> Result<Image, Error> {
        decode(&self.read_for(path, wanted_by)?, path)
    }
}

impl Store {
    /// Follows the images that the game loaded and added by itself.
    pub(super) fn repaint_pictures(&mut self) -> Vec<Reload> {
        let disk = sources::disk();
        let changed = Vec::from_iter(self.painted().filter_map(|painted| {
            let bytes = painted.file.read_if_changed(&disk)?;
            Some((painted.sprite, painted.is_normal_map, painted.file.path.clone(), bytes))
        }));
        let mut reloads = Vec::new();
        for (sprite, is_normal_map, file, bytes) in changed {
            let paint = if is_normal_map { Self::set_normal_map } else { Self::update_image };
            let image = bytes.and_then(|bytes| decode(&bytes, &file));
            let result = image.and_then(|image| paint(self, sprite, &image.cut_to(sprite.size())));
            reloads.push(Reload { file, result });
        }
        reloads
    }
}
