//! Pictures other than PNG, written by ImageMagick, wherever a picture is read.

use std::path::Path;
use std::process::Command;

use pixelstage::*;

use super::make::aseprite::{file, image_cel, plain_layer};
use super::{assert_fails, assert_shows, copy_of_maps, edit, render_map, render_sprite, tiled};
use crate::common::{Rig, assert_near, binary, noise, succeed};

pub fn convert(folder: &Path, arguments: &str) {
    succeed(Command::new("convert").current_dir(folder).args(arguments.split(' ')));
}

/// ImageMagick 6 has no QOI, and this one is only literal pixels.
pub fn qoi(image: &Image) -> Vec<u8> {
    let sides = [image.size().width, image.size().height].map(u32::to_be_bytes).concat();
    let pixels =
        image.rgba().chunks(4).flat_map(|pixel| [&[0xff], pixel].concat()).collect::<Vec<_>>();
    [&b"qoif"[..], &sides, &[4, 0], &pixels, &[0, 0, 0, 0, 0, 0, 0, 1]].concat()
}

#[test]
fn each_lossless_format_is_a_tilesets_image() {
    let (folder, mut rig) = (copy_of_maps(), Rig::new(1, 1));
    let path = |name: &str| folder.path().join(name);
    let ground = Image::load(path("sets/ground.png")).unwrap();
    std::fs::write(path("sets/ground.qoi"), qoi(&ground)).unwrap();
    std::fs::write(
        path("sets/ground.aseprite"),
        file([16, 8], 32, 1, &[vec![plain_layer(), image_cel(0, [0; 2], &ground)], vec![]]),
    )
    .unwrap();
    for extension in ["gif", "bmp", "TGA", "webp"] {
        convert(
            folder.path(),
            &format!(
                "sets/ground.png -define webp:lossless=true -orient top-left sets/ground.{extension}"
            ),
        );
    }
    for pair in ["png", "gif", "bmp", "TGA", "webp", "qoi", "aseprite"].windows(2) {
        edit(&path("sets/ground.tsx"), |text| {
            text.replace(&format!("ground.{}", pair[0]), &format!("ground.{}", pair[1]))
        });
        let mut level = Level::load(&mut rig.renderer.store, path("infinite.tmx")).unwrap();
        assert!(level.files().iter().any(|file| file.extension().unwrap() == pair[1]));
        assert_shows(&render_map(&mut rig, &mut level, 0.0), &tiled::expected("infinite"), 0);
    }
}

#[test]
fn a_jpeg_is_read_by_the_commands_and_refused_when_it_is_cut_short() {
    let (folder, soft) =
        (tempfile::tempdir().unwrap(), |x, y| Color::rgb(100 + x as u8, 90 + y as u8, 80));
    Image::from_fn((32, 32), soft).save(folder.path().join("a.png")).unwrap();
    convert(folder.path(), "a.png -quality 100 b.jpg");
    succeed(binary(folder.path()).args("view b.jpg --res 32x32 -o seen.png".split(' ')));
    assert_near(&Image::load(folder.path().join("seen.png")).unwrap(), 3, soft);
    succeed(binary(folder.path()).args("tiers b.jpg --scales 2".split(' ')));
    assert_eq!(
        Image::load(folder.path().join("tiers/b@2x.png")).unwrap().size(),
        Size::new(16, 16)
    );
    let bytes = std::fs::read(folder.path().join("b.jpg")).unwrap();
    assert_fails(&["JPEG", "cut short"], |_| Image::from_bytes(&bytes[..bytes.len() - 20]));
    Image::from_fn((60, 60), |x, y| noise(x / 4, y / 4)).save(folder.path().join("a.png")).unwrap();
    convert(folder.path(), "a.png crisp.bmp");
    assert!(succeed(binary(folder.path()).args(["check", "crisp.bmp"])).contains("4x"));
}

#[test]
fn an_animated_picture_has_its_frames_and_delays() {
    let (folder, mut rig) = (tempfile::tempdir().unwrap(), Rig::new(1, 1));
    let frames = [0, 1]
        .map(|frame| Image::from_fn((5, 4), |x, y| noise(x, if x == 2 { y + frame } else { y })));
    frames
        .iter()
        .zip(["a.png", "b.png"])
        .for_each(|(frame, name)| frame.save(folder.path().join(name)).unwrap());
    convert(folder.path(), "-delay 25 a.png -delay 0 b.png -layers optimize film.gif");
    convert(folder.path(), "-delay 10 a.png b.png -define webp:lossless=true film.webp");
    for (name, delay, duration, tolerance) in
        [("film.gif", 0.25, 0.35, 0), ("film.webp", 0.1, 0.2, 1)]
    {
        let film =
            Atlas::load(&mut rig.renderer.store, folder.path().join(name)).unwrap().timeline();
        assert_eq!(film.duration(), duration, "{name}");
        for (seconds, frame) in [delay - 0.01, delay].into_iter().zip(&frames) {
            assert_shows(&render_sprite(&mut rig, film.at(seconds)), frame, tolerance);
        }
    }
}
