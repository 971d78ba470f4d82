//! Art tiers: which version is drawn, and the command that makes them.

use std::path::Path;

use pixelstage::*;

use crate::common::{BLUE, GREEN, RED, Rig, assert_pixels, assert_refused, binary, noise, succeed};

fn tiers(folder: &Path, flags: &str) -> std::process::Command {
    let mut command = binary(folder);
    command.arg("tiers").args(flags.split_whitespace());
    command
}

#[test]
fn the_smallest_version_not_below_the_multiplier_is_drawn_at_one_size() {
    for (screen, color) in [(8, RED), (12, GREEN), (16, GREEN), (20, BLUE), (48, BLUE)] {
        let mut rig = Rig::on(Policy::fit((8, 8)), (screen, screen));
        // The largest has an odd size, which must not move its centre.
        let versions = [(3.25, BLUE), (1.0, RED), (2.0, GREEN)].map(|(scale, color)| {
            (
                scale,
                rig.add(&Image::from_fn(((scale * 4.0) as u32, (scale * 4.0) as u32), |_, _| {
                    color
                })),
            )
        });
        let art = Tiers::new((4, 4), versions).unwrap();
        let centred = |sprite: Sprite| sprite.origin(Anchor::Center);
        let image = rig.frame(|draw| draw.overlay(|draw| draw.tiered_with(&art, (4, 4), centred)));
        let inside = |at: u32| (screen / 4..screen * 3 / 4).contains(&at);
        assert_pixels(&image, |x, y| if inside(x) && inside(y) { color } else { Color::BLACK });
    }
    assert!(Tiers::new((4, 4), []).is_err());
}

#[test]
fn resampling_averages_by_area_and_leaves_no_dark_fringe() {
    let ramp = Image::from_fn((3, 1), |x, _| Color::rgb(90 * x as u8, 0, 0));
    assert_pixels(&ramp.resample((0, 0, 3, 1), (2, 1)).unwrap(), |x, _| {
        Color::rgb([30, 150][x as usize], 0, 0)
    });
    let edge =
        Image::from_fn((2, 2), |x, y| if x + y == 0 { Color::WHITE } else { Color::TRANSPARENT });
    assert_pixels(&edge.resample((0, 0, 2, 2), (1, 1)).unwrap(), |_, _| {
        Color::WHITE.with_alpha(64)
    });
    assert!(ramp.resample((0, 0, f64::NAN, 1), (1, 1)).is_err());
}

#[test]
fn the_table_gives_a_sprites_pixels_on_each_device() {
    let folder = tempfile::tempdir().unwrap();
    let table = succeed(&mut tiers(folder.path(), "--canvas 960x540 --scale fit"));
    let pixels =
        |name| table.lines().find(|line| line.starts_with(name)).unwrap().split(' ').next_back();
    assert_eq!([pixels("4k "), pixels("iphone-8 ")], [Some("216"), Some("75")]);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_tier_is_written_for_each_scale_and_device() {
    let folder = tempfile::tempdir().unwrap();
    Image::from_fn((216, 216), |x, y| noise(x / 4, y / 4))
        .save(folder.path().join("coin.png"))
        .unwrap();
    succeed(&mut tiers(
        folder.path(),
        "coin.png --canvas 960x540 --scale fit --scales 1,1.5 --devices iphone-8,4k",
    ));
    let tier = |name| Image::load(folder.path().join(format!("tiers/coin@{name}.png"))).unwrap();
    assert_eq!(
        ["1x", "1.5x", "iphone-8", "4k"].map(|name| tier(name).size().width),
        [54, 81, 75, 216]
    );
    assert_pixels(&tier("1x"), noise);
}

#[test]
fn a_background_is_cut_to_what_the_screen_sees() {
    let folder = tempfile::tempdir().unwrap();
    Image::from_fn((96, 64), |x, y| noise(x / 2, y / 2))
        .save(folder.path().join("sky.png"))
        .unwrap();
    for (screen, anchor, left, top) in [((40, 20), "center", 4, 6), ((32, 28), "top", 8, 0)] {
        let res = Size::from(screen);
        succeed(&mut tiers(
            folder.path(),
            &format!(
                "sky.png --crop --canvas 16x10 --max 24x16 --scale fit --res {res} --anchor {anchor}"
            ),
        ));
        let tier = Image::load(folder.path().join(format!("tiers/sky@{res}.png"))).unwrap();
        assert_eq!(tier.size(), res);
        assert_pixels(&tier, |x, y| noise(left + x, top + y));
    }
}

#[test]
fn a_master_is_never_overwritten() {
    let (folder, master) = (tempfile::tempdir().unwrap(), Image::from_fn((8, 8), noise));
    std::fs::create_dir(folder.path().join("old")).unwrap();
    for name in ["a.png", "a@2x.png", "old/a.png"] {
        master.save(folder.path().join(name)).unwrap();
    }
    for (flags, words) in [
        ("a.png a@2x.png --out .", "would replace"),
        ("a.png a@2x.png --out new/..", "would replace"),
        ("a.png old/a.png", "the same tiers"),
        ("a.png --scales 0", "0.01"),
        ("a.png --scales 1 --crop", "--devices"),
    ] {
        assert_refused(&mut tiers(folder.path(), flags), 2, &[words]);
    }
    assert_eq!(Image::load(folder.path().join("a@2x.png")).unwrap(), master);
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
}
