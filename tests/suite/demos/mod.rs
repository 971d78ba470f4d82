//! The demo's scenes, as the binary shows them. Their rules are tested beside their source.

use pixelstage::{Color, Image};

use crate::common::{assert_pixels, golden, headless, screenshot};

/// `blends` is the most that lie on one pixel. A real GPU may round each of them differently.
fn assert_goldens(scene: &str, blends: u8, shots: &[(&str, &str)]) {
    let golden = golden().tolerance(if headless().is_software() { 0 } else { blends });
    for (name, flags) in shots {
        let picture = screenshot(&format!("--scene {scene} {flags}"));
        golden.assert(&format!("demos/{scene}-{name}"), &picture);
    }
}

fn pixels(image: &Image, rows: std::ops::Range<u32>) -> impl Iterator<Item = Color> {
    rows.flat_map(move |y| (0..image.size().width).map(move |x| image.pixel(x, y)))
}

#[test]
fn world_matches_its_goldens() {
    let shots = [
        ("start", "--res 320x180"),
        ("gliding", "--res 640x360 --frame 335"),
        ("wide", "--res 500x200 --frame 700 --insets 24,0,24,8"),
        ("tall", "--res 200x420 --frame 120 --canvas 200x180 --expand"),
    ];
    assert_goldens("world", 0, &shots);
}

#[test]
fn cave_matches_its_goldens() {
    let shots = [("torch", "--res 640x360 --frame 100"), ("iris", "--res 320x180 --frame 468")];
    assert_goldens("cave", 4, &shots);
}

#[test]
fn talk_matches_its_goldens() {
    let shots =
        [("price", "--res 320x180"), ("narrow", "--res 200x180 --canvas 200x180 --frame 230")];
    assert_goldens("talk", 0, &shots);
}

#[test]
fn shmup_matches_its_goldens() {
    let shots = [
        ("wide", "--res 320x180"),
        ("tall", "--res 168x330 --frame 400 --insets 0,12,0,10"),
        ("bare", "--res 160x180 --frame 1560"),
    ];
    assert_goldens("shmup", 8, &shots);
}

#[test]
fn board_matches_its_goldens() {
    let shots = [
        ("wide", "--res 320x180"),
        ("square", "--res 200x190 --frame 204"),
        ("tall", "--res 190x330 --frame 420 --insets 0,24,0,10"),
    ];
    assert_goldens("board", 1, &shots);
}

#[test]
fn the_first_frame_of_each_scene_is_its_art_scaled_up_whole() {
    for scene in ["world", "cave", "talk", "shmup", "board"] {
        let [art, large] =
            ["320x180", "960x540"].map(|res| screenshot(&format!("--scene {scene} --res {res}")));
        assert_pixels(&large, |x, y| art.pixel(x / 3, y / 3));
    }
}

/// A canvas starts black, and no scene's art is.
#[test]
fn scenes_cover_any_canvas_in_either_style() {
    let canvases = [
        "--res 5x3 --canvas 1x1 --expand",
        "--res 1900x300 --max-scale 1 --expand --anchor right",
        "--res 401x1301 --canvas 200x100 --expand --anchor bottom",
        "--res 90x70 --small crop",
    ];
    for scene in ["world", "cave", "talk", "shmup", "board"] {
        for (canvas, style) in canvases.iter().flat_map(|it| [(it, ""), (it, "--pixelated")]) {
            let flags = format!("--scene {scene} --frame 77 {canvas} {style}");
            let picture = screenshot(&flags);
            let gaps = pixels(&picture, 0..picture.size().height).filter(|it| *it == Color::BLACK);
            assert_eq!(gaps.count(), 0, "{flags}");
        }
    }
}

#[test]
fn no_sky_shows_below_a_world_smaller_than_the_canvas() {
    let picture = screenshot("--scene world --res 2000x700 --max-scale 1 --expand");
    let sky = picture.pixel(0, 0);
    // The lake begins at row 482, and only it and the ground lie below.
    let forest = Color::hex(0x34316a);
    assert!(pixels(&picture, 500..700).all(|pixel| pixel != sky && pixel != forest));
}
