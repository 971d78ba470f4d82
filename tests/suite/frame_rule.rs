//! Pairs of features whose right picture follows from the frame rule.

use pixelstage::*;

use crate::common::*;
use crate::sprites::boxed;

fn smooth(x: f64, y: f64) -> Camera {
    Camera::at((x, y)).smooth()
}

#[test]
fn a_clip_moves_with_the_camera_that_it_was_given_under() {
    let (rect, camera) = ((10, 10, 8, 8), smooth(0.75, 0.0));
    for (policy, screen) in [(Policy::letterbox((24, 24)), 96), (Policy::fit((24, 24)), 101)] {
        let mut rig = Rig::on(policy, (screen, screen));
        let clipped =
            rig.frame(|draw| draw.camera(camera, |draw| draw.clip(rect, |draw| draw.clear(RED))));
        assert_same(&clipped, &rig.frame(|draw| draw.camera(camera, |draw| draw.rect(rect, RED))));
        if screen == 96 {
            assert_pixels(&clipped, boxed((37, 40, 32, 32), |_, _| RED));
        }
    }
}

#[test]
fn any_number_of_clipped_things_under_one_smooth_camera_is_one_draw_call() {
    let mut rig = Rig::on(Policy::letterbox((320, 180)), (1920, 1080));
    let places = || (0..400).map(|i| (i % 20 * 16 + 1, i / 20 * 8 + 1));
    let camera = smooth(0.5, 0.5);
    let expected = rig.frame(|draw| {
        draw.camera(camera, |draw| places().for_each(|(x, y)| draw.rect((x, y, 9, 2), RED)))
    });
    let image = rig.frame(|draw| {
        draw.camera(camera, |draw| {
            places()
                .for_each(|(x, y)| draw.clip((x, y, 9, 2), |draw| draw.rect((x, y, 14, 2), RED)))
        })
    });
    assert_same(&image, &expected);
    assert_eq!((rig.view.stats().layers, rig.view.stats().draw_calls), (1, 2));
}

#[test]
fn two_thousand_sprites_each_glide_in_a_few_draw_calls() {
    let mut rig = Rig::on(Policy::letterbox((320, 180)), (1920, 1080));
    let sprite = rig.add(&Image::from_fn((16, 16), noise));
    // In screen pixels.
    let places: Vec<_> = (0..2000)
        .map(|i| noise(i, 7))
        .map(|it| [u32::from(it.r) * 7 + 1, u32::from(it.g) * 4 + u32::from(it.b) % 4])
        .collect();
    let scene = |draw: &mut DrawList| {
        for place in &places {
            let at = WorldPoint::from(*place) * (1.0 / 6.0);
            draw.camera(smooth(0.0, 0.0).tracking(at), |draw| draw.sprite(sprite, at));
        }
    };
    let mut expected = vec![Color::BLACK; 1920 * 1080];
    for ([left, top], (x, y)) in
        places.iter().flat_map(|at| (0..96 * 96).map(move |i| (at, (i % 96, i / 96))))
    {
        if top + y < 1080 {
            expected[((top + y) * 1920 + left + x) as usize] = noise(x / 6, y / 6);
        }
    }
    assert_pixels(&rig.frame(scene), |x, y| expected[(y * 1920 + x) as usize]);
    // The first sprite and the backdrop, one call to paint that, and one to paint all the others.
    assert_eq!(rig.view.stats().draw_calls, 3);

    // A fractional multiplier has them drawn on a sheet first.
    for (policy, screen, calls) in
        [(Policy::fit((320, 180)), (1366, 768), 5), (rig.view.policy, (641, 360), 4)]
    {
        (rig.view.policy, rig.screen) = (policy, screen.into());
        rig.frame(scene);
        assert_eq!(rig.view.stats().draw_calls, calls, "with the bars, on {screen:?}");
    }
}

#[test]
fn gliding_sprites_are_painted_from_their_page_as_they_would_be_from_a_sheet() {
    let mut rig = Rig::on(Policy::letterbox((40, 30)), (200, 150));
    let art = rig.add(&Image::from_fn((12, 12), |x, y| noise(x, y).with_alpha(noise(y, x).r)));
    let mut frame = |from_sheet: bool| {
        let image = rig.frame(|draw| {
            draw.point((0, 0), RED);
            for i in 0..300 {
                let Color { r, g, b, .. } = noise(i, 3);
                let sprite = art.region(2, 3, 7, 5).flip_x(b & 1 != 0).flip_y(b & 2 != 0);
                // No two in a row have one shift, since a sheet blends those with each other first.
                let x = f64::from(r % 48) - 6.0 + f64::from(1 + i % 4) / 5.0;
                let at = (x, f64::from(g) / 7.0 - 5.0);
                // A palette that swaps nothing gives the same pixels, by way of an inverse.
                let swaps = &[(RED, RED)][..usize::from(from_sheet)];
                draw.clip((1, 2, 38, 26), |draw| {
                    draw.camera(smooth(0.0, 0.0).tracking(at), |draw| {
                        draw.palette(swaps, |draw| draw.sprite(sprite, at))
                    })
                });
            }
        });
        (image, rig.view.stats().draw_calls)
    };
    let ((direct, fewer), (expected, more)) = (frame(false), frame(true));
    assert_same(&direct, &expected);
    assert_eq!((fewer, more), (3, 4));
}

/// So many that they are composed as they are drawn, which at a fractional multiplier is exact too.
#[test]
fn layers_past_any_count_are_shown_by_coverage_in_bounded_memory() {
    let (shifts, size) = ([0.0, 1.0, 3.0], (1030, 40));
    for (scale, screen) in
        [(Scale::Integer, (4120, 160)), (Scale::Stretch, (3605, 140)), (Scale::Stretch, (3605, 20))]
    {
        let mut rig = Rig::on(Policy::letterbox(size).with_scale(scale), screen);
        let across = f64::from(screen.0) / 1030.0;
        let color = |layer: usize| [RED, GREEN, BLUE][layer % 3];
        let image = rig.frame(|draw| {
            for layer in 0..900 {
                draw.camera(smooth(shifts[layer % 3] / across, 0.0), |draw| {
                    draw.rect(([0, 1, 3][layer % 3], 0, 2, 40), color(layer));
                    draw.rect((0, 0, 1030, 40), Color::TRANSPARENT);
                });
            }
        });
        assert!(rig.view.stats().textures_made < 8, "{:?}", rig.view.stats());
        let first_columns = Image::from_fn((40, screen.1), |x, y| image.pixel(x, y));
        assert_near(&first_columns, u8::from(scale != Scale::Integer), |x, _| {
            let mut sum = [0.0; 3];
            for half in [0.25, 0.75] {
                let pixel = |layer: usize| {
                    (f64::from(x) + half + shifts[layer]) / across - [0.0, 1.0, 3.0][layer]
                };
                if let Some(layer) = (0..3).rfind(|layer| (0.0..2.0).contains(&pixel(*layer))) {
                    sum[layer] += 127.5;
                }
            }
            Color::rgb(sum[0] as u8, sum[1] as u8, sum[2] as u8)
        });
    }
}

/// A smooth world, a hero between pixels, and a panel that holds still.
fn night(draw: &mut DrawList, world: Sprite, blend: Blend, panel: Color) {
    draw.camera(smooth(0.25, 0.5), |draw| draw.sprite(world, (0, 0)));
    draw.camera(smooth(0.25, 0.5).tracking((9.7, 6.2)), |draw| draw.circle((9.7, 6.2), 3, GREEN));
    draw.blend(blend, |draw| draw.rect((0, 0, 32, 20), panel));
}

#[test]
fn an_effect_sees_the_composed_picture() {
    let palette = [0x14201c, 0x35594a, 0x86a65c, 0xe3efb5].map(Color::hex);
    let dither = Effect::dither(&palette, 56).unwrap();
    let grey = Effect::new(
        "fn effect(at: vec2<i32>) -> vec4<f32> {
             let color = source(at);
             return vec4(vec3(dot(color.rgb, vec3(0.3, 0.59, 0.11))), color.a);
         }",
    )
    .unwrap();
    let mut rig = Rig::on(Policy::letterbox((32, 20)), (128, 80));
    let world = rig.add(&Image::from_fn((33, 21), noise));
    for (blend, panel) in
        [(Blend::Multiply, Color::hex(0x4060ff)), (Blend::Normal, BLUE.with_alpha(90))]
    {
        let mut with = |effect| {
            rig.frame(|draw| {
                night(draw, world, blend, panel);
                draw.canvas_effect(effect);
            })
        };
        let (dithered, greyed) = (with(&dither), with(&grey));
        assert!(
            dithered.rgba().as_chunks().0.iter().all(|pixel| palette.contains(&(*pixel).into()))
        );
        let plain = rig.frame(|draw| night(draw, world, blend, panel));
        assert_near(&greyed, 1, |x, y| {
            let Color { r, g, b, .. } = plain.pixel(x, y);
            Color::hex(
                0x010101 * ((30 * u32::from(r) + 59 * u32::from(g) + 11 * u32::from(b) + 50) / 100),
            )
        });
    }
}

#[test]
fn an_effects_pixels_glide_with_the_things_and_its_size_holds_still() {
    let wgsl = "fn effect(at: vec2<i32>) -> vec4<f32> { return vec4(vec2<f32>(at), uniforms.size.x, 255.0) / 255.0; }";
    let (effect, mut rig) =
        (Effect::new(wgsl).unwrap(), Rig::on(Policy::letterbox((8, 4)), (32, 16)));
    for has_hud in [false, true] {
        let image = rig.frame(|draw| {
            draw.camera(smooth(0.75, 0.25), |draw| draw.point((1, 1), RED));
            draw.rect((4, 0, 4 * u8::from(has_hud), 4), RED);
            draw.canvas_effect(&effect);
        });
        assert_pixels(&image, |x, y| match has_hud && x >= 16 {
            true => Color::rgb(x as u8 / 4, y as u8 / 4, 8),
            false => Color::rgb((x as u8).div_ceil(4), (y as u8 + 1) / 4, 8),
        });
    }
}

#[test]
fn added_light_is_cut_off_at_white_before_it_is_covered() {
    let mut rig = Rig::on(Policy::letterbox((2, 1)), (8, 4));
    for x in [0.0, 0.5] {
        let image = rig.frame(|draw| {
            draw.camera(smooth(x, 0.0), |draw| draw.rect((0, 0, 3, 1), Color::hex(0xc8c8c8)));
            draw.blend(Blend::Add, |draw| draw.rect((0, 0, 2, 1), Color::hex(0xc8c8c8)));
            draw.rect((0, 0, 2, 1), Color::BLACK.with_alpha(153));
        });
        assert_pixels(&image, |_, _| Color::hex(0x666666));
    }
}

#[test]
fn an_offscreen_canvas_can_stand_in_for_an_expanded_canvas() {
    let mut rig = Rig::on(Policy::expand((20, 12)), (131, 55));
    let sheet = Sheet::new(rig.add(&Image::from_fn((8, 8), noise)), (4, 4)).unwrap();
    let (Size { width, height }, store) = (rig.layout().canvas(), &mut rig.renderer.store);
    let map = store.add_tile_map(&sheet, (40, 40), |x, y| Some(((x + y) % 4).into())).unwrap();
    let [exact, roomy] =
        [0, 1].map(|more| store.add_offscreen((width + more, height + more)).unwrap());
    for (camera, canvas) in
        [(Camera::at((30.6, 20)), exact), (smooth(30.75, 20.25).with_zoom(3), roomy)]
    {
        let world = |draw: &mut DrawList| draw.camera(camera, |draw| draw.tiles(map, (0, 0)));
        let expected = rig.frame(world);
        let image = rig.frame(|draw| {
            draw.offscreen(canvas.as_canvas(), world);
            draw.camera(camera, |draw| draw.paste(canvas.sprite()));
        });
        assert_same(&image, &expected);
    }
}

#[test]
fn a_centred_target_is_always_in_the_middle() {
    let (mut rig, mut x) = (Rig::new(320, 1), 0.0);
    let layout = rig.layout();
    for _ in 0..120 {
        x += 50.0 / 60.0;
        let centred = Camera::default().center_on((x, 0), &layout);
        let followed = Camera::at((-999, 0)).follow((x, 0), (40, 0), &layout);
        let image = rig.frame(|draw| {
            draw.camera(centred, |draw| draw.point((x, 0), RED));
            draw.camera(centred, |draw| draw.circle_outline((x, 0), 100, BLUE));
            draw.camera(followed, |draw| draw.point((x, 0), GREEN));
        });
        assert_eq!(
            [160, 180, 60, 260].map(|x| image.pixel(x, 0)),
            [RED, GREEN, BLUE, BLUE],
            "at {x}"
        );
    }
}

#[test]
fn the_order_of_a_sprites_builders_does_not_matter() {
    let mut rig = Rig::new(2, 1);
    let dot = rig.add(&Image::from_fn((1, 1), |_, _| Color::WHITE));
    let half = Color::WHITE.with_alpha(128);
    for (pair, blend, expected) in [
        (
            [dot.tint(RED).flash(Color::WHITE), dot.flash(Color::WHITE).tint(RED)],
            Blend::Normal,
            0xffffff,
        ),
        ([dot.tint(RED).flash(half), dot.flash(half).tint(RED)], Blend::Normal, 0xff8080),
        ([dot.alpha(64).tint(RED), dot.tint(RED).alpha(64)], Blend::Normal, 0x4000bf),
        (
            [dot.alpha(64).flash(GREEN).tint(RED), dot.tint(RED).flash(GREEN).alpha(64)],
            Blend::Add,
            0x0040ff,
        ),
    ] {
        let image = rig.frame(|draw| {
            draw.clear(BLUE);
            draw.blend(blend, |draw| (0..2).for_each(|x| draw.sprite(pair[x], (x as u32, 0))));
        });
        assert_pixels(&image, |_, _| Color::hex(expected));
    }
}

#[test]
fn a_palette_swaps_the_colour_that_text_is_shown_in() {
    let mut rig = Rig::new(24, 14);
    let text = |color, shadow| Text::new("A語b").color(color).shadow(shadow);
    let swaps = [(RED, BLUE), (Color::WHITE, GREEN)];
    for (given, shown) in [
        ((RED, Color::WHITE), (BLUE, GREEN)),
        ((BLUE, RED.with_alpha(99)), (BLUE, BLUE.with_alpha(99))),
    ] {
        // The box of a missing character is a shape, in the text's colour.
        let expected = rig.frame(|draw| draw.text(text(shown.0, shown.1), (0, 0)));
        assert_same(
            &rig.frame(|draw| {
                draw.palette(&swaps, |draw| draw.text(text(given.0, given.1), (0, 0)))
            }),
            &expected,
        );
    }
}

#[test]
fn a_list_is_filled_on_any_thread_and_drawn_again_unchanged() {
    let mut rig = Rig::on(Policy::letterbox((16, 12)), (64, 48));
    let sheet = Sheet::new(rig.add(&Image::from_fn((8, 4), noise)), (4, 4)).unwrap();
    let map = rig.renderer.store.add_tile_map(&sheet, (3, 2), |_, _| Some(0.into())).unwrap();
    rig.renderer.store.animate_tile(map, 0, [(0, 1.0), (1, 1.0)]).unwrap();
    let scene = |draw: &mut DrawList| {
        draw.camera(smooth(0.5, 0.25), |draw| draw.tiles(map.at_time(1.5), (1, 1)));
        draw.camera(smooth(0.25, 0.0), |draw| {
            draw.sprite(sheet.cell(1).unwrap().rotate(1), (9, 4))
        });
        draw.point((0, 0), RED);
    };
    let expected = rig.frame(scene);
    assert_same(&headless().render(&mut rig.view, &mut rig.renderer).unwrap(), &expected);
    let mut part = DrawList::new(rig.layout());
    std::thread::scope(|threads| drop(threads.spawn(|| scene(&mut part))));
    for _ in 0..2 {
        assert_same(&rig.frame(|draw| draw.append(&part)), &expected);
    }
}
