//! Other people's files against outside answers. `docs/assets.md` says what the folder holds.

use std::path::{Path, PathBuf};
use std::process::Command;

use pixelstage::*;

use super::{BACKGROUND, assert_shows, give, over, render, render_map, render_sprite};
use crate::common::{Rig, assert_near, succeed};

fn corpus(folder: &str) -> PathBuf {
    Path::new(&std::env::var_os("PIXELSTAGE_CORPUS").expect("set PIXELSTAGE_CORPUS")).join(folder)
}

fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        match path.is_dir() {
            true => found.extend(files(&path, extension)),
            false => {
                found.extend(path.extension().is_some_and(|it| it == extension).then_some(path))
            }
        }
    }
    found
}

/// Checks every file, goes on after a failure, and prints the count.
fn check_each(folder: &str, extension: &str, mut check: impl FnMut(&Path)) {
    let all = files(&corpus(folder), extension);
    let fails = |file: &&PathBuf| {
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| check(file))).is_err()
    };
    let failed: Vec<_> = all.iter().filter(fails).collect();
    println!("{folder}: {} of {} files", all.len() - failed.len(), all.len());
    assert!(!all.is_empty() && failed.is_empty(), "{failed:#?}");
}

#[test]
#[ignore = "needs PIXELSTAGE_CORPUS and ImageMagick"]
fn every_png_equals_imagemagicks() {
    check_each("pngsuite", "png", |file| {
        let mut convert = Command::new("convert");
        convert.arg(file).args([
            "-set",
            "colorspace",
            "sRGB",
            "-depth",
            "16",
            "-endian",
            "MSB",
            "rgba:-",
        ]);
        let words = convert.output().unwrap().stdout;
        let bytes = words
            .as_chunks()
            .0
            .iter()
            .map(|it| ((u32::from(u16::from_be_bytes(*it)) + 128) / 257) as u8);
        assert!(Image::load(file).unwrap().rgba().iter().copied().eq(bytes));
    });
}

#[test]
#[ignore = "needs PIXELSTAGE_CORPUS"]
fn every_aseprite_frame_equals_its_export() {
    let mut compared = 0;
    check_each("aseprite", "aseprite", |file| {
        let (mut rig, stem) = (Rig::new(1, 1), file.file_stem().unwrap().to_str().unwrap());
        let sprite = Aseprite::load(&mut rig.renderer.store, file).unwrap();
        let numbered =
            (0..sprite.frames().len()).map(|frame| (frame, format!("{stem}_{:02}.png", frame + 1)));
        // These pictures are of a tileset and of a helper's output, not of a frame.
        let plain =
            (!["tileset", "util_extrude"].contains(&stem)).then(|| (0, format!("{stem}.png")));
        for (frame, name) in
            numbered.chain(plain).filter(|(_, name)| file.with_file_name(name).exists())
        {
            // Both go through the renderer, so any difference is the loader's.
            let export = rig.add(&Image::load(file.with_file_name(&name)).unwrap());
            let theirs = render(&mut rig, export.size(), |draw| draw.sprite(export, (0, 0)));
            // A wider export is a strip of frames.
            let ours = render(&mut rig, export.size(), |draw| {
                for (column, shown) in (0..).zip(&sprite.frames()[frame..]) {
                    draw.sprite(*shown, (column * sprite.size().width, 0));
                }
            });
            assert!(ours == theirs, "{name}");
            compared += 1;
        }
    });
    println!("aseprite: {compared} exports are equal");
}

#[test]
#[ignore = "needs PIXELSTAGE_CORPUS and tmxrasterizer"]
fn every_map_equals_tmxrasterizers_picture() {
    let folder = tempfile::tempdir().unwrap();
    check_each("tiled", "tmx", |file| {
        let (mut rig, picture) = (Rig::new(1, 1), folder.path().join("map.png"));
        let mut map = match TiledMap::load(&mut rig.renderer.store, file) {
            Err(error) if file.ends_with("tiled_oblique.tmx") => {
                return assert!(error.to_string().contains("\"oblique\""));
            }
            map => map.unwrap(),
        };
        // The rasterizer cannot read templates, so Tiled writes them into a copy of the map.
        let mut file = file.to_owned();
        if std::fs::read_to_string(&file).unwrap().contains("template=") {
            let original = std::mem::replace(&mut file, folder.path().join("detached.tmx"));
            let mut tiled = Command::new("tiled");
            tiled.args(["--export-map", "--detach-templates", "tmx"]).arg(original).arg(&file);
            succeed(
                tiled.env("QT_QPA_PLATFORM", "offscreen").env("XDG_CONFIG_HOME", folder.path()),
            );
        }
        let mut rasterizer = Command::new("tmxrasterizer");
        let is_shape = |object: &MapObject| !matches!(object.shape, ObjectShape::Tile(_));
        for layer in map.layers.iter().filter(|layer| layer.objects.iter().any(is_shape)) {
            rasterizer.args(["--hide-layer", &layer.name]);
        }
        succeed(
            rasterizer
                .env("QT_QPA_PLATFORM", "offscreen")
                .arg("--no-smoothing")
                .arg(file)
                .arg(&picture),
        );
        let blended = map.layers.iter().filter(|layer| layer.tint != Color::WHITE).count();
        assert_shows(
            &render_map(&mut rig, &mut map, 0.0),
            &Image::load(&picture).unwrap(),
            blended as u8,
        );
    });
}

#[test]
#[ignore = "needs PIXELSTAGE_CORPUS and Tiled"]
fn every_maps_json_export_gives_the_same_picture() {
    let folder = tempfile::tempdir().unwrap();
    check_each("tiled", "tmx", |file| {
        // Tiled 1.8.2 cannot open this one.
        if file.ends_with("tiled_oblique.tmx") {
            return;
        }
        let (mut rig, twin, mut tiled) =
            (Rig::new(1, 1), folder.path().join("map.tmj"), Command::new("tiled"));
        tiled.args(["--export-map", "json"]).arg(file).arg(&twin);
        succeed(tiled.env("QT_QPA_PLATFORM", "offscreen").env("XDG_CONFIG_HOME", folder.path()));
        let [xml, json] = [file, &twin].map(|file| {
            let mut level = Level::load(&mut rig.renderer.store, file).unwrap();
            render_map(&mut rig, &mut level, 0.0)
        });
        assert!(xml == json);
    });
}

#[test]
#[ignore = "needs PIXELSTAGE_CORPUS"]
fn every_ldtk_project_loads_and_each_level_is_near_its_answer() {
    check_each("ldtk", "ldtk", |file| drop(MapWorld::load(&mut Store::default(), file).unwrap()));
    check_each("ldtk/answers", "png", |answer| {
        let (project, level) =
            answer.file_stem().unwrap().to_str().unwrap().split_once('@').unwrap();
        let mut rig = Rig::new(1, 1);
        let level = Level::load_named(
            &mut rig.renderer.store,
            corpus(&format!("ldtk/{project}.ldtk")),
            level,
        );
        assert_shows(
            &render_map(&mut rig, &mut level.unwrap(), 0.0),
            &Image::load(answer).unwrap(),
            3,
        );
    });
}

#[test]
#[ignore = "needs PIXELSTAGE_CORPUS and ImageMagick"]
fn every_atlas_loads_and_texturepackers_frames_equal_imagemagicks_cuts() {
    let mut rig = Rig::new(1, 1);
    for name in ["atlas.xml", "libgdx-packed.atlas", "player.json"] {
        assert!(
            Atlas::load(&mut rig.renderer.store, corpus("atlases").join(name))
                .unwrap()
                .frames()
                .len()
                > 1
        );
    }
    for name in ["test-rotation", "test-trim", "test-trim-rotation"] {
        let [descriptor, page] = ["json", "png"].map(|it| corpus(&format!("atlases/{name}.{it}")));
        let [text, pixels] = [&descriptor, &page].map(|file| std::fs::read(file).unwrap());
        give(&mut rig.renderer.store, &[("a.json", &text), ("test.png", &pixels)]);
        let atlas = Atlas::load(&mut rig.renderer.store, "a.json").unwrap();
        let descriptor: serde_json::Value = serde_json::from_slice(&text).unwrap();
        for (frame, sprite) in descriptor["frames"].as_array().unwrap().iter().zip(atlas.frames()) {
            let ([x, y, w, h], is_turned) =
                (["x", "y", "w", "h"].map(|key| &frame["frame"][key]), frame["rotated"] == true);
            let (packed, turn) =
                if is_turned { (format!("{h}x{w}"), -90) } else { (format!("{w}x{h}"), 0) };
            let (whole, trim) = (&frame["sourceSize"], &frame["spriteSourceSize"]);
            let steps = format!(
                "-crop {packed}+{x}+{y} +repage -background none -rotate {turn} -extent {}x{}-{}-{} png32:-",
                whole["w"], whole["h"], trim["x"], trim["y"]
            );
            let cut =
                Command::new("convert").arg(&page).args(steps.split(' ')).output().unwrap().stdout;
            assert_shows(&render_sprite(&mut rig, *sprite), &Image::from_png(&cut).unwrap(), 1);
        }
    }
}

#[test]
#[ignore = "needs PIXELSTAGE_CORPUS"]
fn the_descriptor_forms_agree_and_a_grey_page_is_coverage() {
    let mut rig = Rig::new(1, 1);
    let page = Image::from_fn((300, 32), crate::common::noise).to_png().unwrap();
    let [text, xml, binary] = ["txt", "xml", "bin"].map(|form| {
        let descriptor =
            std::fs::read(corpus(&format!("bmfont/descriptors/small.{form}"))).unwrap();
        let font = Font::from_bmfont(
            &mut rig.renderer.store,
            &descriptor,
            &[("small_sheet_0.png", &page)],
        )
        .unwrap();
        let glyphs = font.characters().into_iter().map(|character| {
            let Glyph { sprite, offset, advance } = *font.glyph(character).unwrap();
            let picture = render(&mut rig, (8, 20), |draw| draw.sprite(sprite.unwrap(), (0, 0)));
            (character, offset, advance, picture, Text::new(" ").font(&font).measure())
        });
        glyphs.collect::<Vec<_>>()
    });
    assert!(text.len() == 2 && text == xml && text == binary);

    let font =
        Font::load_bmfont(&mut rig.renderer.store, corpus("bmfont/anton_latin.fnt")).unwrap();
    let page = Image::load(corpus("bmfont/anton_latin_0.png")).unwrap();
    let descriptor = std::fs::read_to_string(corpus("bmfont/anton_latin.fnt")).unwrap();
    for line in descriptor.lines().filter(|line| line.starts_with("char ")) {
        let values: Vec<u32> =
            line.split([' ', '=']).filter_map(|word| word.parse().ok()).collect();
        let sprite = font.glyph(char::from_u32(values[0]).unwrap()).unwrap().sprite.unwrap();
        let image = render(&mut rig, (values[3], values[4]), |draw| draw.sprite(sprite, (0, 0)));
        assert_near(&image, 1, |x, y| {
            over(Color::WHITE.with_alpha(page.pixel(values[1] + x, values[2] + y).r), BACKGROUND)
        });
    }
    println!("bmfont: 3 forms agree, and {} glyphs equal their page", font.characters().len());
}
