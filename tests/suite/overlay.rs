//! The overlay, guides and offscreen canvases.

use pixelstage::*;

use crate::common::*;
use crate::sprites::boxed;

#[test]
fn screen_drawing_is_in_screen_pixels_and_reaches_the_bars() {
    let mut rig = Rig::on(Policy::letterbox((4, 4)), (20, 12));
    let border = rig.add(&Image::from_fn((7, 5), noise));
    let image = rig.frame(|draw| {
        draw.screen(|draw| draw.sprite(border, (1, 2)));
        draw.rect((0, 0, 4, 4), Color::BLACK);
    });
    assert_pixels(&image, boxed((1, 2, 7, 5), noise));
}

#[test]
fn the_pixelated_style_equals_the_canvas_on_whole_pixels_and_is_finer_between() {
    let mut rig = Rig::on(Policy::letterbox((40, 30)).with_max((44, 30)), (283, 185));
    let sprite = rig.add(&Image::from_fn((8, 4), noise));
    let sheet = Sheet::new(sprite, (4, 4)).unwrap();
    let map =
        rig.renderer.store.add_tile_map(&sheet, (5, 3), |x, y| Some(((x + y) % 2).into())).unwrap();
    let scene = |draw: &mut DrawList| {
        draw.clear(BLUE);
        draw.camera(Camera::at((3, -2)), |draw| {
            draw.tiles(map.repeat(true, false), (0, 0));
            draw.sprite(sprite.turn(1), (9, 14));
            draw.repeat(sprite, (20, 15, 30, 7));
            draw.triangle([(1, 1), (20, 9), (4, 26)], RED);
            draw.text("Ag", (20, 5));
        });
    };
    let on_canvas = rig.frame(scene);
    assert_same(&rig.frame(|draw| draw.overlay(scene)), &on_canvas);

    let finer = rig.frame(|draw| draw.overlay(|draw| draw.sprite(sprite, (1.0 / 6.0, 0.5))));
    assert_pixels(&finer, boxed((9 + 12 + 1, 2 + 3, 48, 24), |x, y| noise(x / 6, y / 6)));
}

#[test]
fn neighbours_on_the_overlay_meet_at_any_scale() {
    let mut rig = Rig::on(Policy::fit((64, 8)), (211, 27));
    let tile = rig.add(&Image::from_fn((8, 8), |_, _| Color::WHITE.with_alpha(100)));
    let camera = Camera::at((0.37, 0));
    let image = rig.frame(|draw| {
        draw.overlay(|draw| {
            draw.camera(camera, |draw| (0..9).for_each(|i| draw.sprite(tile, (8 * i, 0))))
        })
    });
    assert_pixels(&image, boxed((0, 0, 211, 26), |_, _| Color::hex(0x646464)));
}

#[test]
fn filtering_blends_on_the_overlay_alone_and_leaves_no_dark_fringe() {
    let mut rig = Rig::new(16, 4);
    let step =
        rig.add(&Image::from_fn((2, 1), |x, _| Color::hex(0xc8c8c8 * x))).scale(4, 4).filtered();
    let on_canvas = rig.frame(|draw| draw.sprite(step, (0, 0)));
    assert_pixels(&on_canvas, boxed((4, 0, 4, 4), |_, _| Color::hex(0xc8c8c8)));
    let on_overlay = rig.frame(|draw| draw.overlay(|draw| draw.sprite(step, (0, 0))));
    assert_pixels(
        &on_overlay,
        boxed((0, 0, 8, 4), |x, _| {
            Color::hex(0x010101 * [0, 0, 25, 75, 125, 175, 200, 200][x as usize])
        }),
    );

    let glyph = rig.add(&Image::from_fn((3, 3), |x, y| {
        if (x, y) == (1, 1) { Color::WHITE } else { Color::TRANSPARENT }
    }));
    let over_white = rig.frame(|draw| {
        draw.clear(Color::WHITE);
        draw.overlay(|draw| draw.sprite(glyph.scale(5, 1.4).filtered(), (0.3, 0)));
    });
    assert_pixels(&over_white, |_, _| Color::WHITE);
}

#[test]
fn guides_frame_the_stage_bounds_safe_area_and_devices() {
    let screen = Screen { insets: Insets::new(22, 0, 30, 14), ..(400, 260).into() };
    let mut rig = Rig::on(Policy::bounded((80, 60), (64, 40), (96, 64)), screen);
    let devices = [Device::named("1080p").unwrap()];
    let image = rig.frame(|draw| draw.guides(Guides { grid: false, devices: &devices }));
    // At 4x the 96x64 canvas starts at 8,2, and the stage at 8,2 within it.
    for (x, color) in [(8, Guides::MAX), (24, Guides::SAFE), (40, Guides::STAGE), (72, Guides::MIN)]
    {
        assert_eq!((image.pixel(x, 180), image.pixel(x + 1, 180)), (color, Color::BLACK));
    }
    assert_eq!(image.pixel(300, 10), Guides::STAGE);
    let gridded = rig.frame(|draw| draw.guides(Guides { grid: true, devices: &devices }));
    assert_eq!(
        [100, 101, 104].map(|x| gridded.pixel(x, 181)),
        [0x303030, 0, 0x303030].map(Color::hex)
    );
    let seen_by_ipad = rig.frame(|draw| {
        draw.guides(Guides { grid: false, devices: &[Device::named("ipad").unwrap()] })
    });
    assert!((0..400).any(|x| seen_by_ipad.pixel(x, 180) == Guides::DEVICE));
}

#[test]
fn an_offscreen_canvas_is_a_sprite_and_keeps_its_picture() {
    let mut rig = Rig::new(8, 4);
    let canvas = rig.renderer.store.add_offscreen((4, 4)).unwrap();
    let first = rig.frame(|draw| {
        draw.clear(BLUE);
        draw.camera(Camera::at((50, 50)), |draw| {
            draw.offscreen(canvas, |draw| draw.rect((1, 0, 99, 1), RED))
        });
        draw.sprite(canvas.sprite().turn(1), (0, 0));
    });
    assert_pixels(&first, |x, y| if x == 3 && y >= 1 { RED } else { BLUE });
    let second = rig.frame(|draw| {
        draw.sprite(canvas.sprite(), (0, 0));
        draw.offscreen(canvas, |draw| draw.clear(GREEN));
        draw.sprite(canvas.sprite(), (4, 0));
    });
    assert_pixels(
        &second,
        |x, y| if x >= 4 { GREEN } else { boxed((1, 0, 3, 1), |_, _| RED)(x, y) },
    );
}

#[test]
fn a_light_map_multiplies_the_scene() {
    let mut rig = Rig::new(4, 1);
    let lights = rig.renderer.store.add_offscreen((4, 1)).unwrap();
    let image = rig.frame(|draw| {
        draw.offscreen(lights, |draw| {
            draw.clear(Color::hex(0x202020));
            draw.blend(Blend::Add, |draw| {
                [(0, RED), (1, GREEN)]
                    .into_iter()
                    .for_each(|(x, color)| draw.rect((x, 0, 2, 1), color))
            });
        });
        draw.clear(Color::WHITE);
        draw.blend(Blend::Multiply, |draw| draw.sprite(lights.sprite(), (0, 0)));
    });
    assert_pixels(&image, |x, _| Color::hex([0xff2020, 0xffff20, 0x20ff20, 0x202020][x as usize]));
}
