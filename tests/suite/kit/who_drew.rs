//! Which drawing calls touched a pixel.

use std::cell::RefCell;

use pixelstage::light::Light;
use pixelstage::testing::Playback;
use pixelstage::*;
use proptest::prelude::*;

use super::Still;
use crate::common::{BLUE, GREEN, RED, assert_same};
use crate::model::calls::calls;
use crate::model::stage::Props;
use crate::strategies::{policies, screens, seeded};

/// The first word of each call that touched these stage pixels at 3x, read from this file.
fn who_drew<const N: usize, F: FnMut(&mut DrawList)>(
    pixels: [(u32, u32); N],
    make: impl FnOnce(&mut Store) -> F,
) -> [String; N] {
    let mut playback =
        Playback::new(Policy::letterbox((32, 16)), (96, 48), |it| Ok(Still(make(it.store))))
            .unwrap();
    let word = |call: &std::panic::Location<'_>| {
        assert_eq!(call.file(), file!());
        let line = include_str!("who_drew.rs").lines().nth(call.line() as usize - 1).unwrap();
        line[call.column() as usize - 1..].split('(').next().unwrap()
    };
    pixels.map(|(x, y)| {
        Vec::from_iter(playback.who_drew(3 * x + 1, 3 * y + 1).unwrap().into_iter().map(word))
            .join(" ")
    })
}

/// Opaque on its left, and transparent on its right.
fn half(store: &mut Store) -> Sprite {
    store
        .add_image(&Image::from_fn(
            (4, 4),
            |x, _| if x < 2 { Color::WHITE } else { Color::TRANSPARENT },
        ))
        .unwrap()
}

#[test]
fn calls_come_topmost_first_and_only_where_they_paint() {
    let found = who_drew([(0, 0), (3, 0), (8, 8), (11, 11), (20, 0), (24, 0), (31, 15)], |store| {
        let sprite = half(store);
        let map = store
            .add_tile_map(&Sheet::new(sprite, (4, 4)).unwrap(), (2, 1), |x, _| {
                (x == 1).then(|| 0.into())
            })
            .unwrap();
        move |draw: &mut DrawList| {
            draw.line((0, 0), (31, 0), RED);
            draw.clear(BLUE);
            draw.overlay(|draw| draw.point((0, 0), GREEN));
            draw.sorted(|draw| {
                draw.depth(2).sprite(sprite, (0, 0));
                draw.depth(1).rect((0, 0, 4, 4), Color::WHITE);
            });
            draw.ellipse((8, 8, 7, 7), Color::BLACK);
            draw.tiles(map, (20, 0));
            let mut part = DrawList::new(draw.layout());
            part.point((31, 15), RED);
            draw.append(&part);
        }
    });
    let expected = [
        "point sprite rect clear",
        "rect clear",
        "clear",
        "ellipse clear",
        "clear",
        "tiles clear",
        "append clear",
    ];
    assert_eq!(found, expected);
}

#[test]
fn masks_lights_and_effects_are_named_where_they_act() {
    let effect =
        Effect::new("fn effect(at: vec2<i32>) -> vec4<f32> { return source(at).gbra; }").unwrap();
    let found =
        who_drew([(0, 0), (1, 0), (0, 4), (1, 4), (12, 12), (30, 12), (20, 2), (25, 2)], |_| {
            |draw: &mut DrawList| {
                draw.mask(|draw| draw.point((0, 0), RED), |draw| draw.rect((0, 0, 4, 1), RED));
                draw.mask_out(|draw| draw.point((0, 4), RED), |draw| draw.rect((0, 4, 4, 1), RED));
                draw.lit(Color::BLACK, |draw| {
                    draw.light(Light::point((12, 12), 4, Color::WHITE));
                    draw.rect((8, 10, 24, 6), RED);
                });
                draw.effect_under((20, 0, 2, 4), &effect);
                draw.clip((20, 0, 8, 4), |draw| draw.canvas_effect(&effect));
            }
        });
    let expected = [
        "mask point rect",
        "",
        "",
        "mask_out rect",
        "lit light rect",
        "lit rect",
        "canvas_effect effect_under",
        "canvas_effect",
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_smooth_cameras_shift_is_followed_to_the_screen_pixel() {
    let draw = |draw: &mut DrawList| {
        draw.camera(Camera::at((0.5, 0.0)).smooth(), |draw| draw.point((2, 0), RED))
    };
    let mut playback =
        Playback::new(Policy::letterbox((8, 2)), (32, 8), |_| Ok(Still(draw))).unwrap();
    let touched = (0..32).filter(|x| !playback.who_drew(*x, 0).unwrap().is_empty());
    assert_eq!(Vec::from_iter(touched), [6, 7, 8, 9]);
    assert!(matches!(playback.who_drew(32, 0), Err(Error::OutOfRange { .. })));
}

#[test]
fn asking_leaves_offscreen_canvases_as_they_were() {
    let last_frame = |asks: bool| {
        let mut playback = Playback::new(Policy::letterbox((4, 4)), (4, 4), |context| {
            let trail = context.store.add_offscreen((4, 4))?;
            Ok(Still(move |draw: &mut DrawList| {
                draw.offscreen(trail, |draw| draw.rect((0, 0, 4, 4), RED.with_alpha(40)));
                draw.sprite(trail.sprite(), (0, 0));
            }))
        })
        .unwrap();
        assert!(!asks || playback.who_drew(1, 1).unwrap().len() == 1);
        playback.advance(1).unwrap().screenshot().unwrap()
    };
    assert_same(&last_frame(true), &last_frame(false));
}

#[test]
fn in_random_draw_lists_every_painted_pixel_has_a_call_of_the_games() {
    let shared = RefCell::new(Vec::new());
    let playback = Playback::new(Policy::default(), (320, 180), |context| {
        let (props, shared) = (Props::new(context.store), &shared);
        Ok(Chameleon {
            policy: Policy::default(),
            draw: move |draw: &mut DrawList| props.play(draw, &shared.borrow()),
        })
    });
    let (playback, painted) = (RefCell::new(playback.unwrap()), RefCell::new(0));
    proptest!(seeded(60), |(policy in policies(32), screen in screens(120), calls in calls())| {
        let mut playback = playback.borrow_mut();
        playback.game().policy = policy;
        playback.set_screen(screen).advance(1).unwrap();
        *shared.borrow_mut() = calls;
        let picture = playback.screenshot().unwrap();
        let pixels = (0..picture.size().height).flat_map(|y| (0..picture.size().width).map(move |x| (x, y)));
        let pixels = Vec::from_iter(pixels.filter(|(x, y)| picture.pixel(*x, *y) != Color::BLACK));
        for &(x, y) in pixels.iter().step_by(pixels.len() / 3 + 1) {
            let found = playback.who_drew(x, y).unwrap();
            let is_the_games = found.iter().all(|call| call.file().starts_with("tests"));
            prop_assert!(!found.is_empty() && is_the_games, "{x},{y}: {found:?}");
            *painted.borrow_mut() += 1;
        }
    });
    assert!(painted.into_inner() > 60);
}

struct Chameleon<F> {
    policy: Policy,
    draw: F,
}

impl<F: FnMut(&mut DrawList)> Game for Chameleon<F> {
    fn update(&mut self, context: &mut Context<'_>) -> Result<(), Error> {
        context.settings.policy = self.policy;
        Ok(())
    }

    fn draw(&mut self, draw: &mut DrawList, _: f64) {
        (self.draw)(draw)
    }
}
