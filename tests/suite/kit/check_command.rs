//! `pixelstage check`, on the binary's own screenshots and on pictures scaled by ImageMagick.

use std::process::Command;

use pixelstage::{Color, Image};
use serde_json::{Value, json};

use super::Project;
use crate::common::{assert_refused, assert_same, binary, noise, screenshot, succeed};

fn check(project: &Project) -> Command {
    let mut command = binary(&project.path(""));
    command.args(["check", "shot.png"]);
    command
}

/// The object for `shot.png`, after checking that the exit status and stderr agree with it.
fn verdict(project: &Project) -> Value {
    let output = check(project).arg("--json").output().unwrap();
    let found: Value = serde_json::from_slice(&output.stdout).unwrap();
    let failures = usize::from(found["crisp"] == false);
    let lines = String::from_utf8_lossy(&output.stderr).lines().count();
    assert_eq!((output.status.code(), lines), (Some(failures as i32), failures), "{found}");
    found
}

#[track_caller]
fn assert_verdict(found: &Value, verdict: &str, scale: [f64; 2]) {
    let is_near = |axis: usize| (found["scale"][axis].as_f64().unwrap() - scale[axis]).abs() < 0.03;
    assert!(
        found["verdict"] == verdict && is_near(0) && is_near(1),
        "{verdict} {scale:?}: {found}"
    );
}

#[test]
fn our_own_screenshots_are_judged_by_their_policy() {
    let project = Project::new();
    let shoot = |flags: &str| {
        screenshot(&format!("--scene testcard {flags}")).save(project.path("shot.png")).unwrap();
        verdict(&project)
    };
    let found = shoot("--res 1366x768 --bars 55a09e");
    assert_eq!([&found["scale"], &found["offset"]], [&json!([4, 4]), &json!([3, 0])]);
    assert_eq!(succeed(&mut check(&project)), "crisp at 4x, offset 3,0, bars 43,24,43,24\n");
    assert_verdict(&shoot("--res 1001x563 --expand"), "crisp", [3.0, 3.0]);
    assert_verdict(&shoot("--res 1080p --canvas 256x224 --aspect 4:3"), "crisp", [5.0, 4.0]);
    assert_verdict(&shoot("--res 1366x768 --scale fit"), "blurred", [4.27, 4.27]);
    assert_verdict(&shoot("--res 480x270 --scale half"), "blurred", [1.5, 1.5]);
    assert_verdict(&shoot("--res 320x180"), "no-grid", [1.0, 1.0]);
}

#[test]
fn pictures_scaled_by_imagemagick_are_judged_by_their_filter() {
    let project = Project::new();
    screenshot("--scene testcard --canvas 200x100 --res 200x100")
        .save(project.path("art.png"))
        .unwrap();
    for (steps, expected, scale) in [
        ("art.png -sample 700%", "crisp", 7.0),
        ("art.png -scale 500% -shave 2x3 -bordercolor pink -border 13x7", "crisp", 5.0),
        ("art.png -sample 150%", "uneven", 1.5),
        ("art.png -sample 595% -bordercolor black -border 9x0", "uneven", 5.95),
        ("art.png -filter triangle -resize 400%", "blurred", 4.0),
        ("art.png -filter catrom -resize 427%", "blurred", 4.27),
        ("rose:", "no-grid", 1.0),
        ("-seed 1 -size 320x240 plasma:", "no-grid", 1.0),
        ("-size 320x240 xc:teal", "flat", 1.0),
    ] {
        let mut convert = Command::new("convert");
        succeed(convert.current_dir(project.path("")).args(steps.split(' ')).arg("shot.png"));
        assert_verdict(&verdict(&project), expected, [scale; 2]);
    }
}

#[test]
fn a_jpeg_gives_its_grid_and_fails_for_what_compression_hides() {
    let project = Project::new();
    screenshot("--scene board --canvas 320x180 --res 1366x768")
        .save(project.path("art.png"))
        .unwrap();
    for (quality, sampling) in [("50", "2x2"), ("75", "2x1"), ("92", "2x2"), ("100", "1x1")] {
        let mut convert = Command::new("convert");
        convert.current_dir(project.path("")).args(["art.png", "-quality", quality]);
        succeed(convert.args(["-sampling-factor", sampling, "shot.jpg"]));
        let mut check = binary(&project.path(""));
        assert_refused(
            check.args(["check", "shot.jpg"]),
            1,
            &["grid of 4x, offset 3,0", "compression"],
        );
        let found = serde_json::from_slice(&check.arg("--json").output().unwrap().stdout).unwrap();
        assert_verdict(&found, "compressed", [4.0; 2]);
    }
}

#[test]
fn a_stray_pixel_is_named_and_marked_and_the_screenshot_is_kept() {
    let project = Project::new();
    let art = |x, y| if (x, y) == (101, 62) { Color::WHITE } else { noise(x / 4, y / 4) };
    let image = Image::from_fn((200, 120), art);
    image.save(project.path("shot.png")).unwrap();
    assert_eq!(verdict(&project)["places"], json!([[101, 62, 2, 2]]));
    for (flag, file) in [("--mark", "a.png"), ("-o", "b.png")] {
        assert_refused(check(&project).args([flag, file]), 1, &["off the grid", "at 101,62"]);
        let marked = Image::load(project.path(file)).unwrap();
        let is_marked = |x, y| marked.pixel(x, y).b > 128;
        assert!(is_marked(101, 62) && !is_marked(100, 62) && !is_marked(20, 20));
    }
    assert_refused(check(&project).args(["--mark", "./shot.png"]), 2, &["write to another"]);
    assert_same(&Image::load(project.path("shot.png")).unwrap(), &image);
}

#[test]
fn a_file_that_is_no_picture_is_refused_in_one_line() {
    let project = Project::new();
    assert_refused(&mut check(&project), 1, &["cannot read shot.png"]);
    std::fs::write(project.path("shot.png"), "text").unwrap();
    assert_refused(&mut check(&project), 1, &["shot.png", "PNG"]);
    assert_refused(check(&project).args(["--layers", "0"]), 2, &["--layers"]);
}
