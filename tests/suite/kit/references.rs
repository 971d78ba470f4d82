//! Comparing with references, naming them, updating them, and finding stale ones.

use pixelstage::testing::{Golden, Mismatch};
use pixelstage::*;

use super::{Project, picture};
use crate::common::{again_as, assert_pixels, assert_same, role, succeed};

fn nudged(image: &Image, at: &[(u32, u32)]) -> Image {
    Image::from_fn(image.size(), |x, y| {
        let color = image.pixel(x, y);
        Color { g: color.g ^ u8::from(at.contains(&(x, y))), ..color }
    })
}

#[test]
fn a_missing_reference_fails_and_is_not_stored() {
    let project = Project::new();
    let Err(Mismatch::Missing { actual, reference }) = project.golden().check("new", &picture(0))
    else {
        panic!("it should be missing");
    };
    assert_same(&Image::load(actual).unwrap(), &picture(0));
    assert!(!reference.exists());
}

#[test]
fn one_level_in_one_channel_fails_and_says_where() {
    let (project, changed) = (Project::new(), [(3, 2), (9, 5)]);
    let image = nudged(&picture(0), &changed);
    project.store("a", &picture(0));
    let mismatch = project.golden().check("a", &image).unwrap_err();
    assert!(mismatch.to_string().contains("2 pixels, within 7x4 at 3,2"), "{mismatch}");
    let Mismatch::Differs { actual, diff, .. } = mismatch else { panic!("{mismatch}") };
    assert_same(&Image::load(&actual).unwrap(), &image);
    assert_same(&Image::load(actual.with_file_name("a.expected.png")).unwrap(), &picture(0));
    assert_pixels(&Image::load(diff).unwrap(), |x, y| match image.pixel(x, y) {
        _ if changed.contains(&(x, y)) => Color::hex(0xff00ff),
        Color { r, g, b, .. } => Color::rgb(r / 4, g / 4, b / 4),
    });
    assert_eq!(project.golden().tolerance(1).check("a", &image), Ok(()));
    assert!(!actual.exists());
}

#[test]
fn another_size_fails_even_if_all_is_transparent() {
    let (project, clear) = (Project::new(), |size| Image::from_fn(size, |_, _| Color::TRANSPARENT));
    project.store("a", &clear((4, 2)));
    let mismatch = project.golden().tolerance(255).check("a", &clear((2, 4))).unwrap_err();
    assert!(mismatch.to_string().contains("is 4x2 but the picture is 2x4"), "{mismatch}");
}

#[test]
fn a_damaged_reference_fails_until_it_is_updated() {
    let project = Project::new();
    project.store("a", &picture(0));
    std::fs::write(project.path("golden/a.png"), "a merge conflict").unwrap();
    let result = project.golden().check("a", &picture(0));
    assert!(matches!(result, Err(Mismatch::Failed(Error::Decode { .. }))), "{result:?}");
    project.store("a", &picture(0));
    project.golden().assert("a", &picture(0));
}

#[test]
fn stored_names_stay_in_their_folder_and_apart_on_any_file_system() {
    let project = Project::new();
    let mut names = [
        ("menu/title-2_b", "menu/title-2_b.png"),
        ("menu", "menu.png"),
        ("Menu", "%4denu.png"),
        ("%4denu", "%254denu.png"),
        ("menu.png/a", "menu%2epng/a.png"),
        ("../up", "%2e%2e/up.png"),
        ("c:\\up", "c%3a%5cup.png"),
        ("menu@4k@0", "menu%404k%400.png"),
        ("nul", "%6eul.png"),
        ("com1/é", "%63om1/%c3%a9.png"),
    ];
    names.iter().zip(0..).for_each(|((name, _), i)| project.store(name, &picture(i)));
    names.iter().zip(0..).for_each(|((name, _), i)| project.golden().assert(name, &picture(i)));
    names.sort_by_key(|name| name.1);
    assert_eq!(project.files("golden"), names.map(|name| name.1));
    assert_eq!(project.path("").read_dir().unwrap().count(), 2);
    for name in ["", "/a", "a/", "a//b", &"a".repeat(201)] {
        let result = project.golden().updating(true).check(name, &picture(0));
        assert_eq!(result, Err(Mismatch::BadName(name.into())));
    }
}

#[test]
fn two_tests_cannot_store_different_pictures_under_one_name() {
    let project = Project::new();
    project.store("a", &picture(0));
    let (golden, other) = (project.golden().updating(true), std::thread::Builder::new());
    let other = other.name("other".into()).spawn(move || golden.check("a", &picture(1)));
    let result = other.unwrap().join().unwrap();
    assert!(matches!(result, Err(Mismatch::Shared { .. })), "{result:?}");
    project.golden().assert("a", &picture(0));
}

#[test]
fn the_environment_variable_updates_only_when_it_is_one() {
    if role().is_some() {
        return Golden::new("golden").assert("a", &picture(1));
    }
    let project = Project::new();
    project.store("a", &picture(0));
    for (value, passes, stored) in [("0", false, 0), ("1", true, 1), ("", true, 1)] {
        let mut test = again_as("user");
        let output = test.current_dir(project.path("")).env("PIXELSTAGE_UPDATE", value).output();
        assert_eq!(output.unwrap().status.success(), passes);
        assert_eq!(project.path("target/golden/report.html").exists(), !passes);
        assert_same(&Image::load(project.path("golden/a.png")).unwrap(), &picture(stored));
    }
}

#[test]
fn stale_references_are_those_that_no_process_used() {
    if let Some(name) = role() {
        return drop(Golden::new("golden").failures_to("out").check(&name, &picture(0)));
    }
    let project = Project::new();
    for (name, seed) in [("passes", 0), ("deep/fails", 1), ("deep/old", 0), ("old", 0)] {
        project.store(name, &picture(seed));
    }
    std::fs::write(project.path("golden/README.md"), "").unwrap();
    std::fs::remove_dir_all(project.path("out")).unwrap();
    assert!(matches!(project.golden().stale(), Err(Mismatch::NoRun(_))));
    for name in ["passes", "deep/fails"] {
        succeed(again_as(name).current_dir(project.path("")));
    }
    let stale = ["golden/deep/old.png", "golden/old.png"].map(|path| project.path(path));
    assert_eq!(project.golden().stale().unwrap(), stale);
}
