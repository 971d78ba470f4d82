//! Whole tests of a small game, with scripted input.

use pixelstage::testing::{Mismatch, Playback, Scenario, Script, assert_crisp};
use pixelstage::*;

use super::Project;
use crate::common::{BLUE, GREEN, RED, assert_pixels, golden};

/// A square walks right while a key is held, and pointers leave dots.
#[derive(Default)]
struct Walker {
    x: i32,
    seen: Vec<(u64, PointerId, Phase, (i32, i32))>,
}

impl Walker {
    fn new(_: &mut Context<'_>) -> Result<Self, Error> {
        Ok(Self::default())
    }
}

impl Game for Walker {
    fn update(&mut self, context: &mut Context<'_>) -> Result<(), Error> {
        self.x += i32::from(context.input.held(Key::ArrowRight));
        for PointerEvent { phase, pointer } in context.input.pointer_events() {
            self.seen.push((context.tick, pointer.id, *phase, (pointer.stage.x, pointer.stage.y)));
        }
        Ok(())
    }

    fn draw(&mut self, draw: &mut DrawList, _: f64) {
        draw.clear(BLUE);
        draw.rect((self.x, 3, 4, 4), RED);
        self.seen.iter().for_each(|seen| draw.point(seen.3, GREEN));
    }
}

fn walk() -> Script {
    Script::new().hold(2..9, Key::ArrowRight).drag(10..14, (20, 9), (28, 13))
}

#[test]
fn a_users_test_is_a_few_lines() {
    Scenario::new(Policy::expand((64, 36)), Walker::new)
        .input(walk())
        .frames([15])
        .screens([(259, 151)])
        .devices(["steam-deck"])
        .assert(&golden(), "kit/walk");
}

#[test]
fn frame_n_shows_the_input_before_it_and_is_crisp() {
    let scenario = Scenario::new(Policy::letterbox((64, 36)), Walker::new).input(walk());
    let mut seen = Vec::new();
    let looked =
        scenario.frames([9, 2, 3, 10]).screens([(192, 108)]).for_each(|_, frame, image| {
            let left = frame.clamp(2, 9) as u32 - 2;
            let is_red = |x, y| (left..left + 4).contains(&(x / 3)) && (3..7).contains(&(y / 3));
            assert_pixels(image, |x, y| if is_red(x, y) { RED } else { BLUE });
            seen.push(frame);
        });
    assert_eq!((looked, seen), (Ok(()), vec![2, 3, 9, 10]));
    let mut playback = Playback::new(Policy::expand((64, 36)), (259, 151), Walker::new).unwrap();
    assert_eq!(assert_crisp(&playback.play(&walk(), 15).unwrap().screenshot().unwrap()), [4, 4]);
}

#[test]
fn one_script_hits_the_same_stage_pixels_on_every_device() {
    let script =
        Script::new().hover(0, (319, 179)).tap(1, (0, 0)).finger(7).drag(2..4, (-1, 5), (9, 1));
    let (mouse, finger, button) = (PointerId::Mouse, PointerId::Touch(7), Button::Primary);
    let expected = [
        (0, mouse, Phase::Hover, (319, 179)),
        (1, mouse, Phase::Press(button), (0, 0)),
        (1, mouse, Phase::Release(button), (0, 0)),
        (2, finger, Phase::Press(button), (-1, 5)),
        (3, finger, Phase::Drag, (4, 3)),
        (4, finger, Phase::Release(button), (9, 1)),
    ];
    let letterbox = Policy::letterbox((320, 180));
    for policy in [letterbox, letterbox.with_scale(Scale::Fit), Policy::expand((320, 180))] {
        for device in Device::ALL {
            let mut playback = Playback::new(policy, *device, Walker::new).unwrap();
            assert_eq!(playback.play(&script, 5).unwrap().game().seen, expected, "{}", device.name);
        }
    }
}

#[test]
fn references_are_named_by_screen_and_frame_and_every_failure_is_told() {
    let project = Project::new();
    let notched =
        Screen { size: Size::new(90, 40), insets: Insets::new(1, 2, 3, 4), dpi: Some(96) };
    let plain = || Scenario::new(Policy::letterbox((64, 36)), Walker::new);
    let scenario = plain().frames([0, 9]).screens([(90, 40).into(), notched]).devices(["Switch"]);
    scenario.assert(&project.golden().updating(true), "a/b");
    plain().assert(&project.golden().updating(true), "c");
    let stored = [
        "a/b@90x40@0.png",
        "a/b@90x40@9.png",
        "a/b@90x40_insets-1-2-3-4_dpi-96@0.png",
        "a/b@90x40_insets-1-2-3-4_dpi-96@9.png",
        "a/b@switch@0.png",
        "a/b@switch@9.png",
        "c@64x36@0.png",
    ];
    assert_eq!(project.files("golden"), stored);
    assert_eq!(scenario.input(walk()).check(&project.golden(), "a/b").unwrap_err().len(), 3);
    let unknown = plain().devices(["toaster"]).check(&project.golden(), "c");
    assert_eq!(unknown, Err(vec![Mismatch::UnknownDevice("toaster".into())]));
}
