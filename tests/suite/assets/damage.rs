//! Seeded damage to a good file of each format: an error or a usable result, and never a leak.

use pixelstage::*;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::TestRunner;

use super::make::fonts::with_strike;
use super::{
    aseprite, assert_empty, atlases, fixture, fonts, give, ldtk, outlines, pictures, sources,
};
use crate::common::noise;
use crate::strategies::seeded;

const EXTREMES: &[&[u8]] = &[
    b"\0",
    b"\xff",
    b"\xff\xff\xff\x7f",
    b"\0\x80",
    b"\x80\0",
    b"0",
    b"-",
    b"4294967295",
    b"e38",
    b"NaN",
    b"\"",
    b"<",
];

/// Cutting off more than the last `spare` bytes must be an error.
fn survives(good: &[u8], spare: usize, load: impl Fn(&mut Store, &[u8]) -> Result<(), Error>) {
    let store = std::cell::RefCell::new(Store::default());
    let check = |bytes: &[u8]| {
        let result = load(&mut store.borrow_mut(), bytes);
        assert_empty(&store.borrow());
        result.inspect_err(|error| assert_eq!(error.to_string().lines().count(), 1, "{error}"))
    };
    check(good).unwrap();
    for length in (0..good.len() - spare).step_by(good.len() / 300 + 1) {
        assert!(check(&good[..length]).is_err(), "{length} of {} bytes were accepted", good.len());
    }
    let patch =
        prop_oneof![select(EXTREMES).prop_map(<[u8]>::to_vec), any::<u8>().prop_map(|it| vec![it])];
    let edits = prop::collection::vec((any::<Index>(), patch, prop::bool::weighted(0.3)), 1..4);
    let outcome = TestRunner::new(seeded(256)).run(&edits, |edits| {
        let mut bytes = good.to_vec();
        for (place, patch, inserts) in edits {
            let start = place.index(bytes.len());
            let end = if inserts { start } else { bytes.len().min(start + patch.len()) };
            bytes.splice(start..end, patch);
        }
        let _ = check(&bytes);
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn a_damaged_png_is_survived() {
    // The picture is whole without the checksums and the end marker that follow it.
    let good = Image::from_fn((9, 7), noise).to_png().unwrap();
    survives(&good, 20, |_, bytes| Image::from_png(bytes).map(drop));
}

#[test]
fn a_damaged_aseprite_file_is_survived() {
    survives(&aseprite::sample(), 0, |store, bytes| {
        let sprite = Aseprite::from_bytes(store, bytes)?;
        assert!(sprite.slices().all(|name| sprite.slice(name, 0).is_ok()));
        assert!(sprite.tags().all(|tag| sprite.animation(tag).is_ok()));
        sprite.free(store);
        Ok(())
    });
}

#[test]
fn a_damaged_map_tileset_or_template_is_survived() {
    let read = |name: &str| std::fs::read(fixture("maps").join(name)).unwrap();
    let names = [
        "ground.tsx",
        "things.tsx",
        "tree.tx",
        "ground.png",
        "tall.png",
        "rock.png",
        "tree.png",
        "gaps.png",
        "blocks.png",
        "ground.tsj",
        "things.tsj",
        "tree.tj",
    ];
    let sets = names.map(|name| format!("sets/{name}")).map(|name| (read(&name), name));
    for (map, damaged) in [
        ("encodings.tmx", "encodings.tmx"),
        ("infinite.tmx", "infinite.tmx"),
        ("images.tmx", "images.tmx"),
        ("objects.tmx", "objects.tmx"),
        ("objects.tmx", "sets/tree.tx"),
        ("oversized-left-up.tmx", "sets/things.tsx"),
        ("tilesets.tmx", "sets/ground.tsx"),
        ("isometric.tmx", "isometric.tmx"),
        ("hexagonal-x.tmj", "hexagonal-x.tmj"),
        ("objects.tmj", "objects.tmj"),
        ("objects.tmj", "sets/things.tsj"),
    ] {
        let good_map = read(map);
        survives(&read(damaged), 2, |store, bytes| {
            let others = sets.iter().map(|(bytes, name)| (&**name, &**bytes));
            let files: Vec<_> = [(damaged, bytes)].into_iter().chain(others).collect();
            let level = TiledMap::from_bytes(
                store,
                if map == damaged { bytes } else { &good_map },
                &files,
            )?;
            let mut view = View::new(Policy::default(), testing::Headless::FORMAT);
            level.draw(view.begin((320, 180))?, Camera::default(), 1.0);
            level.free(store);
            Ok(())
        });
    }
}

#[test]
fn a_damaged_bmfont_descriptor_is_survived() {
    // Text and binary have no end marker, so without their kerning they are still whole.
    for (descriptor, spare) in fonts::descriptors().into_iter().zip([76, 2, 15]) {
        survives(&descriptor, spare, |store, bytes| {
            fonts::load(store, bytes).map(|it| it.free(store))
        });
    }
}

#[test]
fn a_damaged_bdf_font_is_survived() {
    survives(fonts::BDF.as_bytes(), 0, |store, bytes| {
        Font::from_bdf(store, bytes).map(|it| it.free(store))
    });
}

#[test]
fn a_damaged_outline_font_is_survived() {
    for file in [
        outlines::outline_font(),
        with_strike(&[('A', &[[0, 0], [0, 700], [500, 0]])]),
        std::fs::read(fixture("fonts/blocks.otf")).unwrap(),
    ] {
        for raster in [Raster::native(), Raster::smooth(12.0, 2).ligatures()] {
            survives(&file, 3, |store, bytes| {
                let font = Font::from_ttf(store, bytes, raster)?;
                let mut list = DrawList::new(Layout::new(Policy::default(), (320, 180))?);
                list.text(Text::new("AVB 語\u{301}😀").font(&font), (0, 0));
                font.free(store);
                Ok(())
            });
        }
    }
}

#[test]
fn a_damaged_ldtk_project_or_world_is_survived() {
    let read = |name: &str| std::fs::read(fixture("maps").join(name)).unwrap();
    let others =
        ["isometric.tmx", "hexagonal-x.tmj", "sets/blocks.png"].map(|name| (name, read(name)));
    let tiles = ldtk::tiles().to_png().unwrap();
    for (name, good) in
        [("a.ldtk", ldtk::project().to_string().into_bytes()), ("a.world", read("pair.world"))]
    {
        survives(&good, 1, |store, bytes| {
            let others = others.iter().map(|(name, bytes)| (*name, &bytes[..]));
            give(store, &Vec::from_iter(others.chain([(name, bytes), ("tiles.png", &tiles)])));
            let world = MapWorld::load(store, name)?;
            world.draw(
                &mut DrawList::new(Layout::new(Policy::default(), (320, 180))?),
                Camera::default(),
                1.0,
            );
            world.free(store);
            Ok(())
        });
    }
}

#[test]
fn a_damaged_atlas_is_survived() {
    for (name, descriptor, page) in atlases::forms() {
        // libGDX's text has no end marker, so it is whole after any frame.
        let spare = if name.contains("atlas") { descriptor.len() - 20 } else { 1 };
        survives(descriptor.as_bytes(), spare, |store, bytes| {
            let atlas = atlases::load(store, name, bytes, &page)?;
            assert!(atlas.slices().all(|name| atlas.slice(name, 0).is_ok()));
            atlas.free(store);
            Ok(())
        });
    }
}

#[test]
fn a_damaged_picture_of_another_format_is_survived() {
    let (folder, image) = (tempfile::tempdir().unwrap(), Image::from_fn((9, 7), noise));
    image.save(folder.path().join("a.png")).unwrap();
    std::fs::write(folder.path().join("a.qoi"), pictures::qoi(&image)).unwrap();
    for (name, spare) in
        [("a.gif", 2), ("a.jpg", 0), ("a.bmp", 4), ("a.tga", 0), ("a.webp", 9), ("a.qoi", 8)]
    {
        if name != "a.qoi" {
            pictures::convert(folder.path(), &format!("a.png -define webp:lossless=true {name}"));
        }
        survives(&std::fs::read(folder.path().join(name)).unwrap(), spare, |store, bytes| {
            give(store, &[(name, bytes)]);
            Atlas::load(store, name).map(|it| it.free(store))
        });
    }
}

#[test]
fn a_damaged_archive_is_survived() {
    survives(&sources::archive(), 0, |store, bytes| {
        store.set_files(Archive::from_bytes(bytes.to_vec())?);
        Level::load(store, "été/infinite.tmx").map(|it| it.free(store))
    });
}
