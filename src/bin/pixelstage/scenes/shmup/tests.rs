use pixelstage::testing::Playback;
use pixelstage::{
    Area, Button, CanvasRect, Color, Device, InputEvent, Key, Layout, PointerId, Screen,
    ScreenPoint, Settings, StagePoint, StageRect,
};

use super::hud::Places;
use super::{Shmup, policy};

fn shmup(screen: impl Into<Screen>) -> Playback<Shmup> {
    Playback::new(Settings::new("shmup", policy()), screen, Shmup::new).unwrap()
}

fn on_screen(layout: &Layout, x: i32, y: i32) -> ScreenPoint {
    let stage = layout.stage();
    layout.to_screen(CanvasRect::new(stage.x + x, stage.y + y, 1, 1)).corner()
}

fn controls(layout: &Layout) -> [StageRect; 3] {
    let Places { score, stick, trigger } = Places::new(layout);
    [score, stick, trigger]
}

/// Keys, then two thumbs on the controls wherever they are, then a mouse on the stage.
fn play_recording(playback: &mut Playback<Shmup>) {
    let layout = playback.layout();
    let [_, stick, trigger] = controls(&layout);
    let on = |pad: StageRect, x, y| on_screen(&layout, pad.x + x, pad.y + y);
    let (left, right) = (PointerId::Touch(0), PointerId::Touch(1));
    let recording = [
        (InputEvent::KeyDown(Key::Space), 30),
        (InputEvent::KeyDown(Key::ArrowLeft), 25),
        (InputEvent::FocusLost, 40),
        (InputEvent::Press(right, Button::Primary, on(trigger, 20, 20)), 60),
        (InputEvent::Press(left, Button::Primary, on(stick, 27, 18)), 50),
        (InputEvent::Move(left, on(stick, 17, 21)), 90),
        (InputEvent::FocusLost, 5),
        (InputEvent::Press(PointerId::Mouse, Button::Primary, on_screen(&layout, 90, 120)), 130),
    ];
    for (event, ticks) in recording {
        playback.input(event).advance(ticks).unwrap();
    }
}

/// The stage's pixels on the screen, with none where a control covers it.
fn playfield(playback: &mut Playback<Shmup>) -> Vec<Option<Color>> {
    let (picture, layout) = (playback.screenshot().unwrap(), playback.layout());
    let (stage, controls) = (layout.area(Area::Stage), controls(&layout));
    let points = (0..stage.bottom()).flat_map(|y| (0..stage.right()).map(move |x| (x, y)));
    let pixels = points.map(|(x, y)| {
        let covered = controls.iter().any(|control| control.contains(StagePoint::new(x, y)));
        let at = on_screen(&layout, x, y);
        (!covered).then(|| picture.pixel(at.x as u32, at.y as u32))
    });
    pixels.collect()
}

#[test]
fn one_recording_gives_the_same_game_and_playfield_on_every_device() {
    let mut reference = shmup((320, 180));
    let score = reference.game().battle.score;
    play_recording(&mut reference);
    let (battle, pixels) = (reference.game().battle.clone(), playfield(&mut reference));
    assert!(battle.score > score && !battle.foes.is_empty() && !battle.bolts.is_empty());
    assert!(pixels.iter().all(Option::is_some));
    for device in Device::ALL {
        let mut playback = shmup(*device);
        play_recording(&mut playback);
        assert_eq!(playback.game().battle, battle, "{}", device.name);
        let seen = playfield(&mut playback);
        let same = seen.iter().zip(&pixels).filter(|(a, b)| a == b).count();
        assert_eq!(same, pixels.len(), "{}", device.name);
    }
}

#[test]
fn controls_stay_in_the_safe_area_and_apart() {
    for screen in Device::ALL.iter().map(|device| device.screen).chain([(160, 180).into()]) {
        let layout = Layout::new(policy(), screen).unwrap();
        let controls = controls(&layout);
        for (index, control) in controls.iter().enumerate() {
            assert_eq!(control.intersect(layout.area(Area::Safe)), *control, "{screen:?}");
            assert!(controls[..index].iter().all(|other| other.intersect(*control).is_empty()));
        }
    }
}

#[test]
fn two_thumbs_steer_and_fire_and_the_ship_then_waits() {
    let mut playback = shmup((640, 360));
    let (layout, start) = (playback.layout(), playback.game().battle.ship.at);
    let [_, stick, trigger] = controls(&layout);
    let press = |id, at| InputEvent::Press(PointerId::Touch(id), Button::Primary, at);
    playback.input(press(0, on_screen(&layout, stick.x + 20, stick.y + 2))).advance(40).unwrap();
    let battle = &playback.game().battle;
    assert!(battle.ship.at.y < start.y - 30.0 && battle.ship.at.x == start.x);
    assert!(battle.bolts.is_empty());
    playback
        .input(press(1, on_screen(&layout, trigger.x + 20, trigger.y + 20)))
        .advance(1)
        .unwrap();
    assert!(playback.game().orders.fire && playback.game().orders.steer.y < 0.0);
    let stopped = playback.game().battle.ship.at;
    playback.input(InputEvent::FocusLost).advance(30).unwrap();
    assert_eq!(playback.game().battle.ship.at, stopped);
}

#[test]
fn left_alone_the_ship_beats_a_boss() {
    let mut playback = shmup((320, 180));
    assert!((0..60).any(|_| playback.advance(60).unwrap().game().battle.round > 0));
}

#[test]
fn a_ship_that_does_nothing_loses_and_a_new_game_starts() {
    let mut playback = shmup((320, 180));
    playback.input(InputEvent::KeyDown(Key::Space)).input(InputEvent::KeyUp(Key::Space));
    assert!((0..200).any(|_| playback.advance(60).unwrap().game().battle.lives == 0));
    let battle = &playback.advance(151).unwrap().game().battle;
    assert_eq!((battle.lives, battle.score), (3, 0));
}

#[test]
fn every_quick_tap_of_fire_shoots() {
    let mut playback = shmup((844, 340));
    let [.., trigger] = controls(&playback.layout());
    let at = on_screen(&playback.layout(), trigger.x + 20, trigger.y + 20);
    for tap in 0..18 {
        let events = match tap % 2 {
            0 => [InputEvent::Press, InputEvent::Release]
                .map(|it| it(PointerId::Touch(0), Button::Primary, at)),
            _ => [InputEvent::KeyDown(Key::Space), InputEvent::KeyUp(Key::Space)],
        };
        let battle = &mut playback.input(events[0]).input(events[1]).game().battle;
        (battle.bolts, battle.foes, battle.shield) = (Vec::new(), Vec::new(), 99);
        assert!(!playback.advance(10).unwrap().game().battle.bolts.is_empty(), "tap {tap}");
    }
}
