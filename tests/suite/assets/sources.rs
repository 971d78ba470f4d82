//! Files that name other files, from a folder, a closure and an archive.

use std::io::{Cursor, Write};

use pixelstage::*;

use super::{assert_fails, assert_shows, fixture, render_map, tiled};
use crate::common::Rig;

/// The maps under a folder with an accent, with the slashes that some Windows tools write.
pub fn archive() -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for name in ["infinite.tmx", "sets/ground.tsx", "sets/ground.png"] {
        zip.start_file(
            format!("été/{name}").replace('/', "\\"),
            zip::write::SimpleFileOptions::default(),
        )
        .unwrap();
        zip.write_all(&std::fs::read(fixture("maps").join(name)).unwrap()).unwrap();
    }
    zip.start_file("été/a.world", zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(br#"{"patterns": [{"regexp": "\\.tmx$"}]}"#).unwrap();
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_folder_and_an_archive_give_the_same_level() {
    let mut rig = Rig::new(1, 1);
    let check = |rig: &mut Rig, path| {
        let mut level = Level::load(&mut rig.renderer.store, path).unwrap();
        assert_shows(&render_map(rig, &mut level, 0.0), &tiled::expected("infinite"), 0);
    };
    rig.renderer.store.set_files(Folder::new(fixture("")));
    check(&mut rig, "maps/infinite.tmx");
    rig.renderer.store.set_files(Archive::from_bytes(archive()).unwrap());
    check(&mut rig, "./été/sets/../infinite.tmx");
    check(&mut rig, "été/a.world");
    assert_eq!(
        Sprite::load(&mut rig.renderer.store, "été/sets/ground.png").unwrap().size(),
        Size::new(16, 8)
    );
}

#[test]
fn a_file_that_is_not_there_is_named() {
    assert_fails(&["lost.wgsl", "not in the archive"], |store| {
        store.set_files(Archive::from_bytes(archive())?);
        Effect::load(store, "lost.wgsl")
    });
    assert_fails(&["ground.png is not a valid zip"], |_| {
        Archive::open(fixture("maps/sets/ground.png"))
    });
}
