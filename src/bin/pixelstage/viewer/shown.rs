//! Any file that `view` can show, chosen by its extension.

use std::path::{Path, PathBuf};

use pixelstage::{Aseprite, Error, Font, Image, Loaded, Size, Sprite, Store, TiledMap, WorldRect};

use super::specimen::{self, Specimen};
use crate::arguments::FontOptions;

pub enum Shown {
    Picture(Sprite),
    Sprite(Loaded<Aseprite>),
    Map(Loaded<TiledMap>),
    Font(Box<Specimen>),
}

impl Shown {
    pub fn load(store: &mut Store, file: &Path, options: &FontOptions) -> Result<Self, Error> {
        let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let font =
            |font, smooth| Self::Font(Specimen::new(font, smooth, options.text.as_deref()).into());
        Ok(match &*extension {
            "ase" | "aseprite" => Self::Sprite(Aseprite::load(store, file)?),
            "tmx" => Self::Map(TiledMap::load(store, file)?),
            "fnt" | "xml" | "txt" | "bin" => font(Font::load_bmfont(store, file)?, None),
            "bdf" => font(Font::load_bdf(store, file)?, None),
            "ttf" | "otf" | "ttc" | "otb" => {
                let (crisp, smooth) = specimen::load_outlines(store, file, options.size)?;
                font(crisp, smooth)
            }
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
        let scrolls = matches!(self, Self::Font(specimen) if !specimen.is_one_text);
        let height = if scrolls { height.min(width * 0.5625) } else { height };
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
