//! `pixelstage diff`.

use std::fs;

use pixelstage::*;

use super::{Project, picture};
use crate::common::{BLUE, RED, assert_refused, succeed};

fn square(left: u32) -> Image {
    Image::from_fn(
        (30, 20),
        |x, y| if (left..left + 6).contains(&x) && y / 5 == 1 { RED } else { BLUE },
    )
}

fn differences(project: &Project, arguments: &str) -> String {
    let output = project.command(arguments).output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn two_pictures_are_equal_or_get_a_report() {
    let project = Project::new();
    let clear = |hidden: Color| Image::from_fn((2, 2), |_, _| hidden.with_alpha(0));
    let off_by_one = Image::from_fn((30, 20), |x, y| Color { g: 1, ..square(4).pixel(x, y) });
    for (name, image) in [
        ("a", square(4)),
        ("b", square(6)),
        ("c", off_by_one),
        ("d", clear(RED)),
        ("e", clear(BLUE)),
    ] {
        image.save(project.path(&format!("{name}.png"))).unwrap();
    }
    let told = differences(&project, "diff a.png b.png");
    assert_eq!(
        told,
        "b.png: differs in 20 pixels, within 8x5 at 4,5\n  8x5 at 4,5: moved 2 pixels right\n"
    );
    assert!(
        fs::read_to_string(project.path("pixelstage-diff.html"))
            .unwrap()
            .contains("moved 2 pixels right")
    );
    differences(&project, "diff a.png c.png");
    for equal in ["a.png a.png", "a.png c.png --tolerance 1", "d.png e.png"] {
        assert_eq!(succeed(&mut project.command(&format!("diff {equal}"))), "equal\n");
        assert!(!project.path("pixelstage-diff.html").exists());
    }
}

#[test]
fn folders_are_matched_by_name() {
    let project = Project::new();
    for (name, seed) in [
        ("a/same", 0),
        ("b/same", 0),
        ("a/deep/x", 0),
        ("b/deep/x", 1),
        ("a/gone", 0),
        ("b/new", 0),
        ("a/torn", 0),
    ] {
        let path = project.path(&format!("{name}.png"));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        picture(seed).save(path).unwrap();
    }
    fs::write(project.path("b/torn.png"), "half").unwrap();
    fs::write(project.path("b/notes.txt"), "").unwrap();
    let told = differences(&project, "diff a b -o out.html");
    let lines = Vec::from_iter(told.lines().filter(|line| !line.starts_with(' ')));
    let starts = ["deep/x.png: differs", "gone.png: gone", "new.png: new, 12x8", "torn.png: b"];
    assert!(
        lines.len() == 4 && lines.iter().zip(starts).all(|(line, start)| line.starts_with(start)),
        "{told}"
    );
    assert_eq!(
        fs::read_to_string(project.path("out.html")).unwrap().matches("<section>").count(),
        4
    );
}

#[test]
fn films_are_compared_frame_by_frame() {
    let project = Project::new();
    for format in ["gif", "png"] {
        for (name, frames) in [("a", "0..4"), ("b", "0..6")] {
            succeed(&mut project.command(&format!(
                "--scene testcard --res 320x180 --frames {frames} -o {name}.{format}"
            )));
        }
        assert!(differences(&project, &format!("diff a.{format} b.{format}")).contains(": frame "));
    }
}

#[test]
fn trouble_is_not_taken_for_a_difference_and_replaces_nothing() {
    let project = Project::new();
    fs::create_dir(project.path("empty")).unwrap();
    fs::write(project.path("index.html"), "mine").unwrap();
    ["a.png", "plain"]
        .iter()
        .zip(0..)
        .for_each(|(name, seed)| picture(seed).save(project.path(name)).unwrap());
    let files = project.files("");
    for (arguments, word) in [
        ("a.png nothing.png", "nothing.png"),
        ("a.png index.html", "not a valid"),
        ("a.png empty", "folder"),
        ("empty empty", "neither"),
        ("a.png plain -o a.png", ".html"),
        ("a.png plain -o plain", "not a report"),
        ("a.png a.png -o index.html", "not a report"),
    ] {
        assert_refused(&mut project.command(&format!("diff {arguments}")), 2, &[word]);
    }
    assert_eq!((project.files(""), Image::load(project.path("plain"))), (files, Ok(picture(1))));
}
