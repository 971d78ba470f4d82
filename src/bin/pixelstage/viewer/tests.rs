//! Reloading and scrolling, which a screenshot cannot show.

use std::path::Path;

use clap::Parser;
use pixelstage::testing::Playback;
use pixelstage::{Color, Image, InputEvent, Key, Size};

use super::open;
use crate::arguments::Arguments;
use crate::demo::Demo;

const MAP: &str = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="4" tileheight="4">
    <tileset firstgid="1" tilewidth="4" tileheight="4"><image source="a.png"/></tileset>
    <layer width="1" height="1"><data encoding="csv">1</data></layer></map>"#;

fn paint(file: &Path, side: u32, color: u32) {
    Image::from_fn((side, side), |x, _| Color::hex(color + x)).save(file).unwrap();
}

fn play(file: &Path, flags: &[&str], held_frame: Option<u64>) -> Playback<Demo> {
    let options = Arguments::parse_from([&["pixelstage"], flags].concat()).options;
    let source = open(file, Default::default(), &options).unwrap();
    let policy = options.policy.policy(source.policy).unwrap();
    Playback::new(policy, (8, 8), |context| Demo::new(&source, options.look, held_frame, context))
        .unwrap()
}

fn corner_after_a_look(playback: &mut Playback<Demo>) -> Color {
    playback.advance(12).unwrap().screenshot().unwrap().pixel(0, 0)
}

#[test]
fn a_saved_file_is_reloaded_and_a_broken_one_keeps_the_last_picture() {
    let folder = tempfile::tempdir().unwrap();
    let [map, first, second] = ["a.tmx", "a.png", "other.png"].map(|name| folder.path().join(name));
    paint(&first, 4, 0x100000);
    std::fs::write(&map, MAP).unwrap();
    let mut playback = play(&map, &[], Some(0));
    assert_eq!(corner_after_a_look(&mut playback), Color::hex(0x100000));
    paint(&first, 4, 0x200000);
    assert_eq!(corner_after_a_look(&mut playback), Color::hex(0x200000));
    for broken in [&MAP[..99], &MAP.replace("a.png", "other.png")] {
        std::fs::write(&map, broken).unwrap();
        assert_eq!(corner_after_a_look(&mut playback), Color::hex(0x200000));
    }
    paint(&second, 4, 0x300000);
    assert_eq!(corner_after_a_look(&mut playback), Color::hex(0x300000));
}

#[test]
fn the_stage_follows_a_file_that_changes_size() {
    let file = tempfile::Builder::new().suffix(".png").tempfile().unwrap().into_temp_path();
    paint(&file, 4, 0x100000);
    let mut playback = play(&file, &[], None);
    paint(&file, 8, 0x200000);
    assert_eq!(corner_after_a_look(&mut playback), Color::hex(0x200000));
    assert_eq!(playback.layout().canvas(), Size::new(8, 8));
}

#[test]
fn keys_scroll_as_far_as_the_files_edge() {
    let file = tempfile::Builder::new().suffix(".png").tempfile().unwrap().into_temp_path();
    paint(&file, 30, 0);
    let mut playback = play(&file, &["--canvas", "8x8"], None);
    playback.input(InputEvent::KeyDown(Key::ArrowRight));
    let mut left_after =
        |updates| playback.advance(updates).unwrap().screenshot().unwrap().pixel(0, 0).b;
    assert_eq!([left_after(2), left_after(60)], [8, 22]);
}
