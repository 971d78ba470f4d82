//! Any file that `view` can show, chosen by its extension.

use std::path::{Path, PathBuf};

use pixelstage::{Aseprite, Error, Image, Loaded, Size, Sprite, Store, TiledMap, WorldRect};

use super::specimen::Specimen;

pub enum Shown {
    Picture(Sprite),
    Sprite(Loaded<Aseprite>),
    Map(Loaded<TiledMap>),
    Font(Box<Specimen>),
}

impl Shown {
    pub fn load(store: &mut Store, file: &Path) -> Result<Self, Error> {
        let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        Ok(match &*extension {
            "ase" | "aseprite" => Self::Sprite(Aseprite::load(store, file)?),
            "tmx" => Self::Map(TiledMap::load(store, file)?),
            "fnt" | "xml" | "txt" | "bin" => Self::Font(Specimen::of_bmfont(store, file)?.into()),
            "bdf" => Self::Font(Specimen::of_bdf(store, file)?.into()),
            "ttf" | "otf" | "ttc" => Self::Font(Specimen::of_ttf(store, file)?.into()),
            _ if extension == "png" || extension.is_empty() || !file.is_file() => {
                Self::Picture(store.add_image(&Image::load(file)?)?)
            }
            _ => {
                return Err(Error::Unsupported {
                    name: file.display().to_string(),
                    feature: format!("the extension .{extension}"),
                    remedy: "save it as .png, .aseprite, .tmx, .fnt, .bdf, .ttf or .otf",
                });
            }
        })
    }

    /// All that there is to scroll over.
    pub fn bounds(&self) -> WorldRect {
        let size = match self {
            Self::Picture(picture) => picture.size(),
            Self::Sprite(sprite) => sprite.size(),
            Self::Map(map) => return map.bounds,
            Self::Font(specimen) => specimen.size(),
        };
        (0, 0, size.width, size.height).into()
    }

    /// The design size that suits it.
    pub fn stage(&self) -> Size {
        let WorldRect { width, height, .. } = self.bounds();
        let height =
            if matches!(self, Self::Font(_)) { height.min(width * 0.5625) } else { height };
        Size::new(width as u32, height as u32)
    }

    /// The files that it was made from. A picture has only its own.
    pub fn files(&self) -> &[PathBuf] {
        match self {
            Self::Picture(_) => &[],
            Self::Sprite(sprite) => sprite.files(),
            Self::Map(map) => map.files(),
            Self::Font(specimen) => specimen.font.files(),
        }
    }

    pub fn free(self, store: &mut Store) {
        match self {
            Self::Picture(picture) => drop(store.free_image(picture)),
            Self::Sprite(sprite) => sprite.free(store),
            Self::Map(map) => map.free(store),
            Self::Font(specimen) => specimen.free(store),
        }
    }
}
