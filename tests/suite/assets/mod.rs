//! The file loaders, art tiers, and the `view` and `tiers` commands.

mod aseprite;
mod atlases;
mod corpus;
mod damage;
mod fonts;
mod ldtk;
mod levels;
pub mod make;
mod outlines;
#[cfg(unix)]
mod outputs;
mod pictures;
mod png;
mod reloading;
mod shaping;
mod sources;
mod tiers;
mod tiled;
mod view;

use std::path::{Path, PathBuf};

use pixelstage::*;

use crate::common::{Rig, assert_near};

/// Not black, so that a missing alpha shows.
const BACKGROUND: Color = Color::hex(0x204060);

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// A folder with the map fixtures and their tilesets, to change at will.
fn copy_of_maps() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for part in ["", "sets"] {
        std::fs::create_dir_all(folder.path().join(part)).unwrap();
        for entry in fixture("maps").join(part).read_dir().unwrap().map(Result::unwrap) {
            if entry.path().is_file() {
                std::fs::copy(entry.path(), folder.path().join(part).join(entry.file_name()))
                    .unwrap();
            }
        }
    }
    folder
}

/// A store that reads these files and no others.
fn give(store: &mut Store, files: &[(&str, &[u8])]) {
    let files =
        Vec::from_iter(files.iter().map(|(name, bytes)| (name.to_string(), bytes.to_vec())));
    store.set_files(move |path: &Path| {
        let found = files.iter().find(|(name, _)| path.to_str() == Some(name));
        Ok(found.ok_or("it was not given")?.1.clone())
    });
}

fn edit(file: &Path, change: impl FnOnce(String) -> String) {
    std::fs::write(file, change(std::fs::read_to_string(file).unwrap())).unwrap();
}

fn over(color: Color, under: Color) -> Color {
    let alpha = f64::from(color.a) / 255.0;
    let mix = |a: u8, b: u8| (f64::from(a) * alpha + f64::from(b) * (1.0 - alpha)).round() as u8;
    Color::rgb(mix(color.r, under.r), mix(color.g, under.g), mix(color.b, under.b))
}

/// Compares a render on [`BACKGROUND`] with a picture that has alpha.
#[track_caller]
fn assert_shows(render: &Image, expected: &Image, tolerance: u8) {
    assert_eq!(render.size(), expected.size());
    assert_near(render, tolerance, |x, y| over(expected.pixel(x, y), BACKGROUND));
}

/// What `draw` draws at 1x on [`BACKGROUND`].
fn render(rig: &mut Rig, size: impl Into<Size>, draw: impl FnOnce(&mut DrawList)) -> Image {
    let size = size.into();
    (rig.view.policy, rig.screen) = (Policy::letterbox(size), size.into());
    rig.frame(|list| {
        list.clear(BACKGROUND);
        draw(list);
    })
}

fn render_sprite(rig: &mut Rig, sprite: Sprite) -> Image {
    render(rig, sprite.size(), |draw| draw.sprite(sprite, (0, 0)))
}

fn render_map(rig: &mut Rig, map: &mut TiledMap, seconds: f64) -> Image {
    map.layers.iter_mut().for_each(|layer| layer.parallax = (1, 1).into());
    let size = (map.bounds.width as u32, map.bounds.height as u32);
    render(rig, size, |draw| map.draw(draw, Camera::at(map.bounds.corner()), seconds))
}

#[track_caller]
fn assert_empty(store: &Store) {
    assert_eq!(format!("{store:?}"), format!("{:?}", Store::default()));
}

/// Checks that a load fails with each of `words`, and leaves nothing behind.
#[track_caller]
fn assert_fails<T>(words: &[&str], load: impl FnOnce(&mut Store) -> Result<T, Error>) {
    let mut store = Store::default();
    let message = load(&mut store).err().expect("the load should fail").to_string();
    assert!(words.iter().all(|word| message.contains(word)), "{words:?} in {message}");
    assert_empty(&store);
}
