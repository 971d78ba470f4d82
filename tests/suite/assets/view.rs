//! The `view` command, without a window. Reloading and scrolling are tested beside its source.

use std::path::Path;

use pixelstage::*;

use super::make::aseprite::{dot, file, plain_layer};
use super::{assert_shows, atlases, copy_of_maps, edit, fonts, ldtk, outlines, tiled};
use crate::common::{GREEN, RED, assert_pixels, assert_refused, binary, noise, succeed};

fn view(folder: &Path, file: &str, flags: &str) -> Image {
    succeed(binary(folder).args(["view", file, "-o", "out.png"]).args(flags.split_whitespace()));
    Image::load(folder.join("out.png")).unwrap()
}

#[test]
fn a_whole_map_is_tileds_picture_however_its_files_were_saved() {
    let (folder, expected) = (copy_of_maps(), tiled::expected("groups"));
    let (path, name) = (|name| folder.path().join(name), "Château fort.TMX");
    std::fs::rename(path("groups.tmx"), path(name)).unwrap();
    std::fs::rename(path("sets"), path("jeux d'été")).unwrap();
    for file in [name, "jeux d'été/ground.tsx"] {
        edit(&path(file), |text| {
            format!("\u{feff}{text}").replace('\n', "\r\n").replace("sets/", "jeux d'été\\")
        });
    }
    let flags = format!("--background 204060 --res {}", expected.size());
    assert_shows(&view(folder.path(), name, &flags), &expected, 0);
}

#[test]
fn a_maps_frame_is_a_sixtieth_of_a_second() {
    let image = view(copy_of_maps().path(), "tilesets.tmx", "--background 204060 --frame 15");
    assert_shows(&image, &tiled::expected("tilesets-later"), 0);
}

#[test]
fn frame_n_of_an_aseprite_file_is_shown_under_the_policy() {
    let folder = tempfile::tempdir().unwrap();
    let bytes = file([1, 1], 32, 1, &[vec![plain_layer(), dot(0, 0, RED)], vec![dot(0, 0, GREEN)]]);
    std::fs::write(folder.path().join("dot.ASE"), bytes).unwrap();
    assert_pixels(&view(folder.path(), "dot.ASE", "--res 4x4"), |_, _| RED);
    assert_pixels(
        &view(folder.path(), "dot.ASE", "--res 5x3 --scale stretch --frame 1"),
        |_, _| GREEN,
    );
    assert_refused(binary(folder.path()).args(["view", "dot.ASE", "--frame", "2"]), 2, &["0 to 1"]);
}

#[test]
fn a_font_shows_its_characters() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.ttf"), outlines::outline_font()).unwrap();
    std::fs::write(folder.path().join("a.fnt"), &fonts::descriptors()[1]).unwrap();
    for page in ["page0.png", "page1.png"] {
        Image::from_fn((8, 8), noise).save(folder.path().join(page)).unwrap();
    }
    assert_eq!(view(folder.path(), "a.fnt", "--res 320x14").pixel(5, 7), noise(1, 2));
    assert_eq!(view(folder.path(), "a.ttf", "--res 320x24").pixel(6, 12), Color::WHITE);
}

#[test]
fn a_bad_file_is_one_line_that_names_it() {
    let folder = copy_of_maps();
    for name in ["x.png", "x.aseprite", "x.tmx", "x.fnt", "x.otf", "x.psd"] {
        std::fs::write(folder.path().join(name), "<not\nart>").unwrap();
        assert_refused(binary(folder.path()).args(["view", name]), 1, &[name]);
    }
    edit(&folder.path().join("groups.tmx"), |text| text.replace("orthogonal", "oblique"));
    assert_refused(
        binary(folder.path()).args(["view", "groups.tmx"]),
        1,
        &["groups.tmx", "oblique"],
    );
}

#[test]
fn a_text_is_shown_alone_at_the_fonts_native_size_or_the_one_given() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.ttf"), outlines::pixel_font(125.0, 0, 0)).unwrap();
    std::fs::write(folder.path().join("a.bdf"), fonts::BDF).unwrap();
    for (size, scale, said) in
        [("", 1, "native size 8\n"), ("--size 16", 2, "size 16; its native size is 8\n")]
    {
        let flags = format!("view a.ttf --text A -o out.png {size}");
        assert_eq!(succeed(binary(folder.path()).args(flags.split_whitespace())), said);
        let (image, baseline) =
            (Image::load(folder.path().join("out.png")).unwrap(), 7 * scale - 1);
        assert_eq!(image.size(), Size::new(5 * scale, 8 * scale));
        assert_pixels(&image, |x, y| {
            let height = [5, 4, 2, 1, 0][(x / scale) as usize] * scale;
            if (baseline - height..baseline).contains(&y) { Color::WHITE } else { Color::BLACK }
        });
    }
    assert_eq!(view(folder.path(), "a.bdf", "--text 語語").size(), Size::new(20, 5));
    for (flags, words) in
        [("a.bdf --size 9", "TTF"), ("a.ttf --size 0", "1 to 1024"), ("out.png --text a", "fonts")]
    {
        assert_refused(binary(folder.path()).arg("view").args(flags.split(' ')), 2, &[words]);
    }
}

#[test]
fn json_maps_worlds_and_their_levels_are_shown_whole() {
    let folder = copy_of_maps();
    std::fs::rename(folder.path().join("objects.tmj"), folder.path().join("objects.json")).unwrap();
    for (file, flags, expected) in [
        ("objects.json", "", "objects"),
        ("pair.world", "", "pair"),
        ("pair.world", "--level hexagonal-x", "hexagonal-x"),
    ] {
        assert_shows(
            &view(folder.path(), file, &format!("--background 204060 {flags}")),
            &tiled::expected(expected),
            0,
        );
    }
}

#[test]
fn an_ldtk_level_is_shown_on_its_background_without_entities() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.ldtk"), ldtk::project().to_string()).unwrap();
    ldtk::tiles().save(folder.path().join("tiles.png")).unwrap();
    assert_shows(&view(folder.path(), "a.ldtk", ""), &ldtk::picture_of_first(), 1);
    let second = view(folder.path(), "a.ldtk", "--level Second");
    assert_shows(&second, &Image::from_fn((4, 8), |_, _| ldtk::SKY), 0);
    assert_refused(
        binary(folder.path()).args(["view", "a.ldtk", "--level", "Third"]),
        1,
        &["Third", "First", "Second"],
    );
    assert_refused(
        binary(folder.path()).args(["view", "tiles.png", "--level", "a"]),
        2,
        &["--level"],
    );
    assert_refused(
        binary(folder.path()).args(["view", "a.ldtk", "-o", "tiles.png"]),
        2,
        &["tiles.png"],
    );
}

#[test]
fn an_atlas_is_told_from_a_font_and_a_map_by_its_text() {
    let folder = tempfile::tempdir().unwrap();
    for (name, descriptor, page) in atlases::forms() {
        // What tells the format need not be near the start.
        let descriptor = descriptor.replacen(
            "{\"frames\":[",
            &format!("{{\"app\":\"{}\",\"frames\":[", "x".repeat(9000)),
            usize::from(name == "array.json"),
        );
        std::fs::write(folder.path().join(name), descriptor).unwrap();
        page.save(folder.path().join("page.png")).unwrap();
        assert_shows(
            &view(folder.path(), name, "--frame 1 --res 6x5 --background 204060"),
            &atlases::whole_frame(),
            0,
        );
    }
}
