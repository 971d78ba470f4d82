//! Sprites, against pixels computed here.

use std::f64::consts::PI;

use pixelstage::*;

use crate::common::*;

const BLACK: Color = Color::BLACK;

/// `inside` within a box, and black around it.
pub fn boxed(
    rect: (i32, i32, u32, u32),
    inside: impl Fn(u32, u32) -> Color,
) -> impl Fn(u32, u32) -> Color {
    move |x, y| {
        let (x, y) = ((x as i32 - rect.0) as u32, (y as i32 - rect.1) as u32);
        if x < rect.2 && y < rect.3 { inside(x, y) } else { BLACK }
    }
}

/// The source pixel at `x`, `y` of a `width` by `height` picture laid by Tiled's flags.
pub fn tiled_source(flags: u32, (x, y): (u32, u32), (width, height): (u32, u32)) -> (u32, u32) {
    let x = if flags & 1 != 0 { width - 1 - x } else { x };
    let y = if flags & 2 != 0 { height - 1 - y } else { y };
    if flags & 4 != 0 { (y, x) } else { (x, y) }
}

pub fn orientation(flags: u32) -> Orientation {
    Orientation::new(flags & 4 != 0, flags & 1 != 0, flags & 2 != 0)
}

fn noisy(rig: &mut Rig, width: u32, height: u32) -> Sprite {
    rig.add(&Image::from_fn((width, height), noise))
}

#[test]
fn red_at_the_origin_is_top_left() {
    let image = Rig::on(Policy::letterbox((4, 4)), (8, 8)).frame(|draw| draw.point((0, 0), RED));
    assert_pixels(&image, boxed((0, 0, 2, 2), |_, _| RED));
}

#[test]
fn positions_snap_half_up_and_a_sprite_keeps_its_size() {
    let mut rig = Rig::new(20, 340);
    let sprite = noisy(&mut rig, 16, 16);
    for (x, column) in [(0.25, 0), (0.5, 1), (0.75, 1), (-0.5, 0), (-0.51, -1), (1.5, 2), (2.5, 3)]
    {
        for (y, row) in [(319.94f32, 320), (319.1, 319)] {
            assert_pixels(
                &rig.frame(|draw| draw.sprite(sprite, (x, y))),
                boxed((column, row, 16, 16), noise),
            );
        }
    }
}

#[test]
fn all_eight_orientations_are_right_when_cut_by_any_edge() {
    let mut rig = Rig::new(8, 8);
    let sprite = noisy(&mut rig, 5, 3);
    for flags in 0..8 {
        let size = if flags & 4 != 0 { (3, 5) } else { (5, 3) };
        let source = |x, y| {
            let (x, y) = tiled_source(flags, (x, y), size);
            noise(x, y)
        };
        for (x, y) in [(1, 2), (-2, -1), (6, 6)] {
            let (laid, expected) =
                (sprite.orient(orientation(flags)), boxed((x, y, size.0, size.1), source));
            assert_pixels(&rig.frame(|draw| draw.sprite(laid, (x, y))), &expected);
            // A rare sprite in the same batch sends this one through the other shader.
            let both = |draw: &mut DrawList| {
                [sprite.flash(RED).alpha(0), laid]
                    .into_iter()
                    .for_each(|it| draw.sprite(it, (x, y)))
            };
            assert_pixels(&rig.frame(both), &expected);
        }
        let part = sprite.orient(orientation(flags)).region(1, 2, 2, 99);
        assert_pixels(
            &rig.frame(|draw| draw.sprite(part, (0, 0))),
            boxed((0, 0, 2, size.1 - 2), |x, y| source(x + 1, y + 2)),
        );
    }
}

#[test]
fn flips_and_turns_compose_in_the_order_given() {
    let sprite = noisy(&mut Rig::new(1, 1), 5, 3);
    assert_eq!(sprite.turn(1), sprite.orient(Orientation::new(true, true, false)));
    assert_eq!(sprite.turn(1).turn(1), sprite.flip_x(true).flip_y(true));
    assert_eq!(sprite.turn(-1), sprite.turn(2).turn(1));
    assert_eq!(sprite.flip_x(true).turn(1), sprite.turn(1).flip_y(true));
}

#[test]
fn an_anchor_stays_with_the_box_and_an_origin_pixel_with_the_art() {
    let mut rig = Rig::new(12, 12);
    let sprite = noisy(&mut rig, 5, 4);
    let feet = rig.frame(|draw| draw.sprite(sprite.origin(Anchor::Bottom).flip_x(true), (6, 8)));
    assert_pixels(&feet, boxed((4, 4, 5, 4), |x, y| noise(4 - x, y)));
    for flags in 0..8 {
        let pinned = sprite.origin_pixel(1, 3).orient(orientation(flags));
        assert_eq!(rig.frame(|draw| draw.sprite(pinned, (6, 6))).pixel(6, 6), noise(1, 3));
    }
}

#[test]
fn scaling_takes_the_texel_under_each_pixel_centre() {
    let mut rig = Rig::new(64, 64);
    let sprite = noisy(&mut rig, 8, 6);
    for (x, y, width, height) in
        [(2.0, 3.0, 16, 18), (1.5, 0.5, 12, 3), (7.0, 1.3, 56, 8), (1000.0, 1000.0, 8000, 6000)]
    {
        let source = |x, y| noise((2 * x + 1) * 8 / (2 * width), (2 * y + 1) * 6 / (2 * height));
        for at in [(3, 2), (-5, -1), (30 - width as i32 / 2, 30 - height as i32 / 2)] {
            assert_pixels(
                &rig.frame(|draw| draw.sprite(sprite.scale(x, y), at)),
                boxed((at.0, at.1, width, height), source),
            );
        }
    }
}

#[test]
fn rotation_takes_the_texel_under_each_pixel_centre() {
    let mut rig = Rig::new(40, 40);
    let sprite = noisy(&mut rig, 12, 8).origin(Anchor::Center);
    for angle in [0.3, 1.0, 2.5, -0.9] {
        let image = rig.frame(|draw| draw.sprite(sprite.scale(2, 1).rotate(angle), (20, 20)));
        let (mut decided, (sin, cos)) = (0, f64::sin_cos(angle));
        assert_pixels(&image, |x, y| {
            let (dx, dy) = (f64::from(x) - 19.5, f64::from(y) - 19.5);
            let (u, v) = ((dx * cos + dy * sin) / 2.0 + 6.0, dy * cos - dx * sin + 4.0);
            if [u, v].iter().any(|it| (it - it.round()).abs() < 1e-3) {
                return image.pixel(x, y);
            }
            decided += 1;
            if (0.0..12.0).contains(&u) && (0.0..8.0).contains(&v) {
                noise(u as u32, v as u32)
            } else {
                BLACK
            }
        });
        assert!(decided > 1580);
    }
    for quarters in 1..4 {
        let turned = rig.frame(|draw| draw.sprite(sprite.turn(quarters), (20, 20)));
        assert_same(
            &rig.frame(|draw| draw.sprite(sprite.rotate(f64::from(quarters) * PI / 2.0), (20, 20))),
            &turned,
        );
    }
}

/// A material keeps the box around the sprite, and takes no shortcut for an unscaled one.
#[test]
fn a_rotated_sprite_has_the_same_pixels_by_every_route() {
    let mut rig = Rig::new(96, 96);
    let art = noisy(&mut rig, 16, 16);
    let plain =
        Material::new("fn material(pixel: Pixel) -> vec4<f32> { return pixel.color; }").unwrap();
    for frame in 0..20 {
        let scene = |draw: &mut DrawList| {
            for i in 0..40 {
                let ([x, y, size, _], [turn, across, down, _]) =
                    (noise(i, frame).to_array(), noise(frame, 99 + i).to_array());
                let sprite = art.region(0, 0, 1 + u32::from(size % 16), 1 + u32::from(size / 16));
                let sprite = sprite
                    .origin([Anchor::Center, Anchor::TopLeft, Anchor::Bottom][i as usize % 3]);
                let [across, down] = [across, down].map(|it| (f64::from(it) - 128.0) / 32.0);
                let sprite = if i % 2 == 0 { sprite } else { sprite.scale(across, down / 9.0) };
                draw.sprite(sprite.rotate(f64::from(turn) * PI / 64.0), (x % 100, y % 100));
            }
        };
        assert_same(&rig.frame(scene), &rig.frame(|draw| draw.material(&plain, scene)));
    }
    for wild in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        let image = rig.frame(|draw| {
            draw.sprite(art.rotate(wild), (9, 9));
            for sprite in [art.scale(2, 2), art.rotate(1), art.origin(Anchor::Center).rotate(1)] {
                draw.sprite(sprite, (wild, 9));
                draw.sprite(sprite.scale(1, wild).rotate(1), (9, 9));
            }
        });
        assert_pixels(&image, |_, _| BLACK);
    }
}

#[test]
fn what_is_cleared_away_is_neither_sent_nor_drawn() {
    let mut rig = Rig::new(8, 8);
    let (sprite, canvas) =
        (noisy(&mut rig, 4, 4), rig.renderer.store.add_offscreen((8, 8)).unwrap());
    let pairs = |draw: &mut DrawList, count: u32| {
        for left in (0..count).rev() {
            draw.clear(Color::hex(left));
            draw.sprite(sprite, (left % 5, 0));
        }
    };
    for is_offscreen in [false, true] {
        let [_, few, many] = [1, 1, 5000].map(|count| {
            let image = rig.frame(|draw| match is_offscreen {
                true => {
                    (draw.offscreen(canvas, |draw| pairs(draw, count)), draw.paste(canvas.sprite()))
                        .0
                }
                false => pairs(draw, count),
            });
            assert_pixels(&image, boxed((0, 0, 4, 4), noise));
            rig.view.stats()
        });
        assert_eq!(many, few);
    }
}

#[test]
fn a_rotated_or_filtered_cell_never_shows_its_neighbours() {
    let mut rig = Rig::on(Policy::letterbox((24, 24)), (72, 72));
    let ringed =
        Image::from_fn((10, 10), |x, y| if x % 9 == 0 || y % 9 == 0 { GREEN } else { RED });
    let cell = rig.add(&ringed).region(1, 1, 8, 8).origin(Anchor::Center);
    for angle in [PI / 4.0, 3.0 * PI / 4.0, 0.0] {
        let image = rig.frame(|draw| {
            draw.sprite(cell.rotate(angle), (12, 12));
            draw.overlay(|draw| {
                draw.sprite(cell.rotate(angle).scale(1.3, 1.3).filtered(), (12.4, 12.2))
            });
        });
        assert_eq!(image.pixel(36, 36), RED);
        assert_pixels(&image, |x, y| Color { g: 0, ..image.pixel(x, y) });
    }
}

#[test]
fn tint_multiplies_exactly_and_alpha_blends_on_encoded_values() {
    let mut rig = Rig::new(256, 256);
    let ramp = rig.add(&Image::from_fn((256, 1), |x, _| Color::hex(0x010101 * x)));
    let tinted = rig.frame(|draw| {
        (0..256).for_each(|y| draw.sprite(ramp.tint(Color::hex(0x010101 * y)), (0, y)))
    });
    assert_pixels(&tinted, |x, y| Color::hex(0x010101 * ((x * y + 127) / 255)));

    let white = ramp.region(255, 0, 1, 1);
    let faded =
        rig.frame(|draw| (0..=255).for_each(|alpha| draw.sprite(white.alpha(alpha), (alpha, 0))));
    assert_pixels(&faded, boxed((0, 0, 256, 1), |x, _| Color::hex(0x010101 * x)));
}

#[test]
fn each_blend_mode_is_within_one_of_its_formula() {
    let mut rig = Rig::new(64, 64);
    let (under, over) = (noisy(&mut rig, 64, 64), |x: u32, y: u32| {
        noise(y + 99, x).with_alpha((x * 4 + y / 16) as u8)
    });
    let sprite = rig.add(&Image::from_fn((64, 64), over));
    for blend in [Blend::Normal, Blend::Add, Blend::Multiply] {
        let image = rig.frame(|draw| {
            draw.sprite(under, (0, 0));
            draw.blend(blend, |draw| draw.sprite(sprite, (0, 0)));
        });
        assert_near(&image, 1, |x, y| crate::model::blend(blend, over(x, y), noise(x, y)));
        assert_pixels(&image, |x, y| image.pixel(x, y).with_alpha(255));
    }
}

#[test]
fn flash_and_palette_swaps_keep_the_shape() {
    let mut rig = Rig::new(4, 1);
    let colors = [RED, GREEN, Color::TRANSPARENT, RED.with_alpha(128)];
    let sprite = rig.add(&Image::from_fn((4, 1), |x, _| colors[x as usize]));
    let flashed = rig.frame(|draw| draw.sprite(sprite.flash(Color::WHITE), (0, 0)));
    assert_pixels(&flashed, |x, _| Color::hex([0xffffff, 0xffffff, 0, 0x808080][x as usize]));
    let swaps = [(RED, BLUE), (BLUE, GREEN), (BLACK, RED), (Color::hex(0x00fe00), RED)];
    let swapped = rig.frame(|draw| draw.palette(&swaps, |draw| draw.sprite(sprite, (0, 0))));
    assert_pixels(&swapped, |x, _| Color::hex([0x0000ff, 0x00ff00, 0, 0x000080][x as usize]));
}

#[test]
fn repeat_fills_a_rectangle_with_one_quad() {
    let mut rig = Rig::new(40, 30);
    let sprite = noisy(&mut rig, 7, 3).flip_x(true);
    for rect in [(2, 3, 30, 20), (-1_000_003, -7, 2_000_000, 25)] {
        assert_pixels(
            &rig.frame(|draw| draw.repeat(sprite, rect)),
            boxed(rect, |x, y| noise(6 - x % 7, y % 3)),
        );
        assert_eq!(rig.view.stats().instances, 1);
    }
}

#[test]
fn nine_slice_keeps_corners_and_repeats_the_rest() {
    let mut rig = Rig::new(24, 24);
    let panel = NineSlice { sprite: noisy(&mut rig, 8, 7), border: Insets::new(2, 1, 3, 2) };
    let source = |at: u32, length: u32, side: u32, near: u32, far: u32| match at {
        _ if at < near => at,
        _ if at >= length - far => side - (length - at),
        _ => near + (at - near) % (side - near - far),
    };
    let image = rig.frame(|draw| draw.nine_slice(panel, (1, 2, 21, 17)));
    assert_pixels(
        &image,
        boxed((1, 2, 21, 17), |x, y| noise(source(x, 21, 8, 2, 3), source(y, 17, 7, 1, 2))),
    );
    let squeezed = rig.frame(|draw| draw.nine_slice(panel, (0, 0, 3, 3)));
    assert_pixels(
        &squeezed,
        boxed((0, 0, 3, 3), |x, y| noise([0, 6, 7][x as usize], [0, 5, 6][y as usize])),
    );
}

#[test]
fn sorting_is_by_depth_and_stable_across_pages_and_blends() {
    let mut rig = Rig::new(8, 8);
    let pages = [noisy(&mut rig, 4, 4), noisy(&mut rig, 2049, 4).region(9, 0, 4, 4)];
    let thing = |draw: &mut DrawList, i: u32| {
        let blend = if i.is_multiple_of(7) { Blend::Multiply } else { Blend::Normal };
        draw.blend(blend, |draw| {
            draw.sprite(pages[i as usize % 2].tint(noise(i, 1)), (i % 5, i % 4))
        });
        draw.point((i % 8, i / 8), noise(i, 2));
    };
    let depth = |i: u32| f64::from(noise(i, 3).r % 5) - 2.0;
    let mut order: Vec<u32> = (0..60).collect();
    order.sort_by(|a, b| depth(*a).total_cmp(&depth(*b)));
    let expected = rig.frame(|draw| order.iter().for_each(|i| thing(draw, *i)));
    assert_same(
        &rig.frame(|draw| draw.sorted(|draw| (0..60).for_each(|i| thing(draw.depth(depth(i)), i)))),
        &expected,
    );

    let nested = rig.frame(|draw| {
        draw.sorted(|draw| {
            draw.depth(2).rect((0, 0, 1, 1), RED);
            draw.depth(1).sorted(|draw| {
                draw.depth(9).rect((0, 0, 2, 1), GREEN);
                draw.depth(8).rect((0, 0, 3, 1), BLUE);
            });
        });
    });
    assert_pixels(&nested, boxed((0, 0, 3, 1), |x, _| [RED, GREEN, BLUE][x as usize]));
}

#[test]
fn a_clip_inside_a_clip_is_their_intersection() {
    let image = Rig::new(10, 10).frame(|draw| {
        draw.clip((1, 1, 6, 6), |draw| {
            draw.clip((4, 3, 9, 2), |draw| draw.rect((0, 0, 10, 10), RED))
        });
    });
    assert_pixels(&image, boxed((4, 3, 3, 2), |_, _| RED));
}

#[test]
fn every_sprite_of_a_crowd_is_drawn() {
    let mut rig = Rig::new(1000, 1000);
    let dot = rig.add(&Image::from_fn((1, 1), |_, _| Color::WHITE));
    for count in [16_385, 65_537, 1_000_000] {
        let image = rig.frame(|draw| {
            (0..count).for_each(|i| draw.sprite(dot.tint(noise(i, 0)), (i % 1000, i / 1000)))
        });
        assert_pixels(
            &image,
            |x, y| if y * 1000 + x < count { noise(y * 1000 + x, 0) } else { BLACK },
        );
    }
}

/// On a software driver the hidden ones are dropped, which must not show.
#[test]
fn a_deep_crowd_is_the_same_as_painting_every_sprite() {
    let mut rig = Rig::new(150, 40);
    let art = |x, y| noise(x, y).with_alpha(if noise(y, x).r < 70 { 0 } else { 255 });
    let sprite = rig.add(&Image::from_fn((9, 9), art));
    let mut expected = vec![BLACK; 150 * 40];
    let image = rig.frame(|draw| {
        for i in 0..6000 {
            let (Color { r, g, b, .. }, tint) = (noise(i, 7), noise(i, 8));
            let (left, top, flags) =
                (i32::from(r) * 160 / 256 - 9, i32::from(g) % 49 - 9, u32::from(b % 8));
            // Each of the last four kinds is opaque somewhere, yet changes nothing.
            let kind = noise(i, 9).r % 8;
            match kind {
                0 => draw.rect((left, top, 9, 9), tint),
                1..4 => draw.sprite(sprite.orient(orientation(flags)), (left, top)),
                4 => draw.sprite(sprite.alpha(0), (left, top)),
                5 => draw.blend(Blend::Add, |draw| draw.rect((left, top, 9, 9), BLACK)),
                6 => draw.blend(Blend::Multiply, |draw| draw.rect((left, top, 9, 9), Color::WHITE)),
                _ => draw.sprite(sprite.scale(2, 2).alpha(0), (left, top)),
            }
            for (x, y) in (0..81).map(|index| (index % 9, index / 9)).filter(|_| kind < 4) {
                let (u, v) = tiled_source(flags, (x, y), (9, 9));
                let (color, x, y) =
                    (if kind == 0 { tint } else { art(u, v) }, left + x as i32, top + y as i32);
                if color.a == 255 && (0..150).contains(&x) && (0..40).contains(&y) {
                    expected[(y * 150 + x) as usize] = color;
                }
            }
        }
    });
    assert_pixels(&image, |x, y| expected[(y * 150 + x) as usize]);
    assert_eq!(rig.view.stats().instances < 3000, takes_shortcuts());
}

#[test]
fn sprites_text_and_shapes_are_one_draw_call() {
    let mut rig = Rig::new(64, 64);
    let (first, second) = (noisy(&mut rig, 8, 8), noisy(&mut rig, 4, 4));
    rig.frame(|draw| {
        draw.circle((9, 9), 5, RED);
        draw.sprite(first.rotate(1), (20, 20));
        draw.clip((0, 0, 30, 30), |draw| draw.text("Hi", (0, 0)));
        draw.blend(Blend::Add, |draw| draw.sprite(second.flash(RED), (0, 0)));
        draw.camera(Camera::at((3, 3)).with_zoom(2), |draw| draw.line((0, 0), (9, 20), RED));
        draw.sorted(|draw| (0..5).for_each(|i| draw.depth(-i).sprite(first, (i, 0))));
        draw.palette(&[(RED, BLUE)], |draw| draw.sprite(first, (0, 0)));
    });
    // The other is the present pass.
    assert_eq!(rig.view.stats().draw_calls, 2);
}

#[test]
fn sheets_cut_by_margin_and_spacing_and_animations_keep_time() {
    let sprite = noisy(&mut Rig::new(1, 1), 16, 11);
    let sheet = Sheet::with_gaps(sprite, (4, 4), 1, 1).unwrap();
    assert_eq!((sheet.count(), sheet.cell(4)), (6, Ok(sprite.region(6, 6, 4, 4))));
    assert_eq!(sheet.cell(6), Err(Error::NoSuchTile { index: 6, count: 6 }));
    let (walk, cell) =
        (sheet.animation([0, 1, 2, 3], 0.1).unwrap(), |index| sheet.cell(index).unwrap());
    assert_eq!(
        [0.0, 0.099, 0.1, 0.3, 0.4, 4000.25].map(|time| walk.at(time)),
        [0, 0, 1, 3, 0, 2].map(cell)
    );
    assert_eq!(walk.once().at(9.0), cell(3));
}
