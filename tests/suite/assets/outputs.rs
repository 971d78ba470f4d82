//! What the commands may write over.

use std::os::unix::fs::{PermissionsExt, symlink};

use pixelstage::*;

use super::{copy_of_maps, fonts};
use crate::common::{assert_refused, binary, noise, succeed};

#[test]
fn no_command_writes_over_a_file_that_it_read_by_any_path_or_link() {
    let folder = copy_of_maps();
    let path = |name: &str| folder.path().join(name);
    std::fs::write(path("a.fnt"), &fonts::descriptors()[1]).unwrap();
    for page in ["page0.png", "page1.png"] {
        Image::from_fn((8, 8), noise).save(path(page)).unwrap();
    }
    symlink("sets/ground.png", path("soft.png")).unwrap();
    symlink("sets", path("linked")).unwrap();
    symlink("sets/ground.tsx", path("set.png")).unwrap();
    std::fs::hard_link(path("sets/ground.png"), path("hard.png")).unwrap();
    std::fs::hard_link(path("page0.png"), path("page0@1x.png")).unwrap();
    let inputs = ["groups.tmx", "sets/ground.tsx", "sets/ground.png", "page0.png", "page1.png"];
    let contents = || inputs.map(|name| std::fs::read(path(name)).unwrap());
    let before = contents();
    for call in [
        "view groups.tmx -o sets/ground.png",
        "view groups.tmx -o sets/../sets/./ground.png",
        "view groups.tmx -o linked/ground.png",
        "view groups.tmx -o soft.png",
        "view groups.tmx -o hard.png",
        "view groups.tmx -o set.png",
        "view groups.tmx -o groups.tmx",
        "sheet groups.tmx -o sets/ground.png",
        "view a.fnt -o page1.png",
        "sheet a.fnt -o page0.png",
        "view soft.png -o hard.png",
        "check soft.png --mark hard.png",
        "tiers page0.png --scales 1 --out .",
    ] {
        assert_refused(binary(folder.path()).args(call.split(' ')), 2, &["would replace"]);
    }
    assert_eq!(contents(), before);
}

#[test]
fn a_file_named_for_another_format_gets_no_png() {
    let folder = copy_of_maps();
    let path = |name: &str| folder.path().join(name);
    symlink("old.tmx", path("link.png")).unwrap();
    let before = std::fs::read(path("old.tmx")).unwrap();
    for (call, name) in [
        ("view groups.tmx -o old.tmx", "old.tmx"),
        ("view groups.tmx -o link.png", "old.tmx"),
        ("-o a.jpg", "a.jpg"),
        ("sheet -o a.jpg", "a.jpg"),
        ("check sets/ground.png --mark a.jpg", "a.jpg"),
    ] {
        assert_refused(binary(folder.path()).args(call.split(' ')), 2, &[name, ".png"]);
    }
    assert_eq!(std::fs::read(path("old.tmx")).unwrap(), before);
    assert!(!path("a.jpg").exists());
    succeed(binary(folder.path()).args(["view", "groups.tmx", "-o", "A.PNG"]));
    assert!(Image::load(path("A.PNG")).is_ok());
}

#[test]
fn saving_keeps_the_old_files_permissions() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.png");
    for (mode, side) in [(0o600, 1), (0o664, 2), (0o755, 3)] {
        std::fs::write(&path, "old").unwrap();
        std::fs::set_permissions(&path, PermissionsExt::from_mode(mode)).unwrap();
        let image = Image::from_fn((side, side), noise);
        image.save(&path).unwrap();
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, mode);
        assert_eq!(Image::load(&path).unwrap(), image);
    }
}
