use pixelstage::testing::Playback;
use pixelstage::{Button, Color, InputEvent, Key, PointerId, ScreenPoint, Settings};

use super::level::LAKE_ROW;
use super::{Hero, World, policy};

fn world() -> Playback<World> {
    Playback::new(Settings::new("world", policy()), (640, 360), World::new).unwrap()
}

fn advance(playback: &mut Playback<World>, ticks: u64) -> &World {
    playback.advance(ticks).unwrap().game()
}

#[test]
fn left_alone_the_fox_tours_the_level_and_never_enters_the_ground() {
    let (mut playback, mut ends) = (world(), Vec::new());
    for _ in 0..12_000 {
        let World { hero, level, .. } = advance(&mut playback, 1);
        assert_ne!(level.at(hero.feet.x, hero.feet.y - 0.5), b'#', "{hero:?}");
        let end = [hero.feet.x < 3.0, hero.feet.x > f64::from(level.size().width) - 3.0];
        ends.extend(end.iter().position(|reached| *reached));
    }
    ends.dedup();
    assert!(ends.starts_with(&[1, 0, 1, 0, 1, 0]), "{ends:?}");
    assert!(playback.game().coins > 20);
}

#[test]
fn a_key_takes_over_and_the_fox_then_waits() {
    let mut playback = world();
    let start = playback.game().hero.feet;
    assert!(advance(playback.input(InputEvent::KeyDown(Key::ArrowLeft)), 10).hero.feet.x < start.x);
    let stopped = advance(playback.input(InputEvent::KeyUp(Key::ArrowLeft)), 20).hero;
    assert_eq!(advance(&mut playback, 100).hero, stopped);
    let jumping = advance(playback.input(InputEvent::KeyDown(Key::Space)), 20).hero;
    assert!(jumping.feet.y < start.y - 2.5, "{jumping:?}");
}

#[test]
fn one_finger_leads_the_fox_and_a_second_makes_it_jump() {
    let touch =
        |id| InputEvent::Press(PointerId::Touch(id), Button::Primary, ScreenPoint::new(600, 280));
    let mut playback = world();
    let start = playback.game().hero.feet;
    let running = advance(playback.input(touch(0)), 40).hero.feet;
    assert!(running.x > start.x + 3.0 && running.y == start.y, "{running:?}");
    assert!(advance(playback.input(touch(1)), 10).hero.feet.y < start.y - 1.0);
}

#[test]
fn a_swimming_fox_shows_only_above_the_water_and_can_jump_out() {
    let mut playback = world();
    playback.game().hero = Hero::new((52.5, 13.0).into());
    playback.input(InputEvent::KeyDown(Key::Space)).input(InputEvent::KeyUp(Key::Space));
    let World { hero, camera, .. } = advance(&mut playback, 120);
    assert!(hero.swims());
    let waterline = ((f64::from(LAKE_ROW * 16 + 6) - camera.position.y) * 2.0) as u32;
    let picture = playback.screenshot().unwrap();
    let has_fur = |y| (280..360).any(|x| picture.pixel(x, y) == Color::hex(0xe8692f));
    assert!((waterline - 20..waterline).any(has_fur) && !(waterline..360).any(has_fur));

    playback.input(InputEvent::KeyDown(Key::Space)).input(InputEvent::KeyDown(Key::ArrowRight));
    assert!(advance(&mut playback, 40).hero.feet.x > 54.5);
}
