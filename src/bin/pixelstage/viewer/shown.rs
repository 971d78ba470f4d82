//! Any file that `view` can show, chosen by its extension and, where formats share one, its text.

use std::io::Read;
use std::path::{Path, PathBuf};

use pixelstage::{Atlas, Error, Font, Level, Loaded, MapWorld, Size, Sprite, Store, WorldRect};

use super::specimen::{self, Specimen};
use crate::arguments::ViewOptions;

const MOST_SEARCHED: u64 = 1 << 26;
const FRAMES: [&str; 13] = [
    "", "png", "gif", "jpg", "jpeg", "bmp", "tga", "webp", "qoi", "ase", "aseprite", "atlas",
    "pack",
];

pub enum Shown {
    /// A still picture is one frame. If a frame was asked for, the stage has that one's size.
    Frames(Loaded<Atlas>, Option<u64>),
    Level(Loaded<Level>),
    World(Loaded<MapWorld>),
    Font(Box<Specimen>),
}

/// The usual extension of the format that a `.json`, `.xml` or `.txt` file is in. If it cannot be
/// read, a loader says why.
fn usual_extension(file: &Path, extension: &str) -> Option<&'static str> {
    let signs: &[_] = match extension {
        "json" => &[
            ("\"tilewidth\"", "tmj"),
            ("\"jsonVersion\"", "ldtk"),
            ("\"frames\"", "atlas"),
            ("\"maps\"", "world"),
            ("\"patterns\"", "world"),
        ],
        "xml" => &[("<TextureAtlas", "atlas"), ("<map", "tmx")],
        "txt" => &[("filter:", "atlas"), ("bounds:", "atlas"), ("\"frames\"", "atlas")],
        _ => return None,
    };
    let mut bytes = Vec::new();
    std::fs::File::open(file)
        .and_then(|file| file.take(MOST_SEARCHED).read_to_end(&mut bytes))
        .ok()?;
    let text = String::from_utf8_lossy(&bytes);
    signs.iter().find(|(sign, _)| text.contains(sign)).map(|(_, extension)| *extension)
}

/// The last frame stands in for those that a reload has taken away.
pub fn frame_of(atlas: &Atlas, frame: u64) -> Sprite {
    atlas.frames()[(frame as usize).min(atlas.frames().len() - 1)]
}

impl Shown {
    pub fn load(
        store: &mut Store,
        file: &Path,
        options: &ViewOptions,
        frame: Option<u64>,
    ) -> Result<Self, Error> {
        let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let font =
            |font, smooth| Self::Font(Specimen::new(font, smooth, options.text.clone()).into());
        let extension = usual_extension(file, &extension).unwrap_or(&extension);
        Ok(match (extension, &options.level) {
            ("world", None) => Self::World(MapWorld::load(store, file)?),
            ("tmx" | "tmj" | "json" | "ldtk" | "ldtkl" | "world", name) => {
                Self::Level(match name {
                    Some(name) => Level::load_named(store, file, name)?,
                    None => Level::load(store, file)?,
                })
            }
            ("fnt" | "xml" | "txt" | "bin", _) => font(Font::load_bmfont(store, file)?, None),
            ("bdf", _) => font(Font::load_bdf(store, file)?, None),
            ("ttf" | "otf" | "ttc" | "otb", _) => {
                let (crisp, smooth) = specimen::load_outlines(store, file, options.size)?;
                font(crisp, smooth)
            }
            _ if FRAMES.contains(&extension) || !file.is_file() => {
                Self::Frames(Atlas::load(store, file)?, frame)
            }
            _ => {
                return Err(Error::Unsupported {
                    name: file.display().to_string(),
                    feature: format!("the extension .{extension}"),
                    remedy: "give a picture, an Aseprite file, an atlas, a map, a project or a font",
                });
            }
        })
    }

    /// All that there is to scroll over.
    pub fn bounds(&self) -> WorldRect {
        let size = match self {
            Self::Frames(atlas, frame) => {
                frame.map_or(atlas.size(), |frame| frame_of(atlas, frame).size())
            }
            Self::Level(level) => return level.bounds,
            Self::World(world) => return world.rect(),
            Self::Font(specimen) => specimen.size(),
        };
        (0, 0, size.width, size.height).into()
    }

    /// The design size that suits it.
    pub fn stage(&self) -> Size {
        let WorldRect { width, height, .. } = self.bounds();
        let scrolls = matches!(self, Self::Font(specimen) if specimen.text.is_none());
        let height = if scrolls { height.min(width * 0.5625) } else { height };
        Size::new(width as u32, height as u32)
    }

    /// The files that it was made from.
    pub fn files(&self) -> &[PathBuf] {
        match self {
            Self::Frames(atlas, _) => atlas.files(),
            Self::Level(level) => level.files(),
            Self::World(world) => world.files(),
            Self::Font(specimen) => specimen.font.files(),
        }
    }

    pub fn levels(&mut self) -> &mut [Level] {
        match self {
            Self::Level(level) => std::slice::from_mut(level),
            Self::World(world) => &mut world.levels,
            _ => &mut [],
        }
    }
}
