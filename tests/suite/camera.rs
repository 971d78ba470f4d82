//! Cameras, and smooth scrolling by layers.

use pixelstage::*;

use crate::common::*;
use crate::sprites::boxed;

fn columns_of(image: &Image, color: Color) -> Vec<u32> {
    (0..image.size().width)
        .filter(|x| (0..image.size().height).any(|y| image.pixel(*x, y) == color))
        .collect()
}

#[test]
fn sprites_keep_their_gap_and_step_together_under_a_moving_camera() {
    let mut rig = Rig::new(100, 40);
    let mut square =
        |side, color| rig.add(&Image::from_fn((side, side), |_, _| color)).origin(Anchor::Center);
    let (odd, even) = (square(31, BLUE), square(32, Color::WHITE));
    for tenths in 0..=10 {
        let image = rig.frame(|draw| {
            draw.camera(Camera::at((f64::from(tenths) / 10.0, 0)), |draw| {
                draw.point((10.3, 0), RED);
                draw.point((20.6, 0), GREEN);
                draw.sprite(odd, (40, 20));
                draw.sprite(even, (80, 20));
            });
        });
        let lefts = [RED, GREEN, BLUE, Color::WHITE].map(|color| columns_of(&image, color)[0]);
        assert_eq!(lefts, [10, 21, 25, 64].map(|x| x - u32::from(tenths >= 5)));
    }
}

#[test]
fn a_sprite_that_moves_with_the_camera_stays_put() {
    let mut rig = Rig::new(4, 1);
    for x in [0.5, -0.5, 1.5, -2.5] {
        let image =
            rig.frame(|draw| draw.camera(Camera::at((x, 0)), |draw| draw.point((x, 0), RED)));
        assert_eq!(columns_of(&image, RED), [0]);
    }
}

#[test]
fn a_scene_far_from_the_origin_is_the_same_picture() {
    let mut rig = Rig::on(Policy::letterbox((48, 32)), (144, 96));
    let sprite = rig.add(&Image::from_fn((9, 8), noise));
    let mut scene = |far: f64| {
        let at = |x: f64, y: f64| WorldPoint::new(far + x, y - far);
        rig.frame(|draw| {
            draw.camera(Camera::at(at(0.25, 0.75)).smooth(), |draw| {
                draw.sprite(sprite, at(1.25, 2.5));
                draw.sprite(
                    sprite.origin(Anchor::Center).scale(1.5, 2).rotate(0.7),
                    at(25.0, 15.0),
                );
                draw.circle_outline(at(30.0, 20.0), 9, RED);
                draw.line(at(0.0, 30.0), at(47.0, 3.0), GREEN);
                draw.text("far", at(3.0, 18.0));
            });
        })
    };
    let near = scene(0.0);
    for far in [16_777_217.0, -1e12] {
        assert_same(&scene(far), &near);
    }
}

#[test]
fn following_waits_for_the_dead_zone_and_bounds_respect_an_expanded_canvas() {
    let layout = Layout::new(Policy::expand((320, 180)), (800, 360)).unwrap();
    let follow = |x: i32| Camera::default().follow((x, 90), (40, 20), &layout).position.x;
    assert_eq!([100, 140, 160, 180, 200].map(follow), [-40.0, 0.0, 0.0, 0.0, 20.0]);
    let seen = |x: i32, zoom| {
        Camera::at((x, 0)).with_zoom(zoom).within((0, 0, 1000, 100), &layout).visible(&layout)
    };
    assert_eq!(seen(-999, 1), (0, -40, 400, 180).into());
    assert_eq!(seen(9999, 1), (600, -40, 400, 180).into());
    assert_eq!(seen(9999, 2), (800, 0, 200, 90).into());
}

#[test]
fn shake_is_bounded_and_repeats_for_a_tick() {
    let offsets: Vec<_> =
        (0..200).map(|tick| Camera::default().shake(3.0, tick).position).collect();
    assert!(offsets.iter().all(|it| it.x.abs() <= 3.0 && it.y.abs() <= 3.0));
    assert!(offsets.iter().any(|it| it.x > 2.0) && offsets.iter().any(|it| it.y < -2.0));
    assert_eq!(Camera::default().shake(3.0, 7).position, offsets[7]);
}

/// Over a sweep of sub-pixel positions, each layer is crisp, has no gap, and is shifted by its own
/// camera, and the pointer maps to what is drawn.
#[test]
fn layers_glide_in_screen_pixels_while_hud_and_followed_sprite_hold_still() {
    for format in [wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureFormat::Rgba8UnormSrgb] {
        let mut rig = Rig::on(Policy::letterbox((16, 12)), (100, 72));
        rig.view.format = format.into();
        let far = rig.add(&Image::from_fn((40, 40), |x, y| noise(x + 100, y)));
        let near = rig
            .add(&Image::from_fn((40, 40), |x, y| noise(x, y).with_alpha(255 * u8::from(y >= 8))));
        for step in 0..=37 {
            let position = WorldPoint::new(f64::from(step) * 0.071, f64::from(step) * 0.043);
            let (camera, hero) = (Camera::at(position).smooth(), position + (7.5, 5.0));
            let image = rig.frame(|draw| {
                draw.camera(camera.parallax((0.5, 0.5)), |draw| draw.sprite(far, (0, 0)));
                draw.camera(camera, |draw| draw.sprite(near, (0, 0)));
                draw.camera(camera.tracking(hero), |draw| draw.point(hero, GREEN));
                draw.point((1, 1), RED);
            });
            let layout = rig.layout();
            let expected = boxed((2, 0, 96, 72), |x, y| {
                let shifted = |at: u32, camera: f64| (at + (camera * 6.0 + 0.5) as u32) / 6;
                let world = (shifted(x, position.x), shifted(y, position.y));
                assert_eq!(
                    camera.to_world(ScreenPoint::new(x as i32 + 2, y as i32), &layout),
                    world.into()
                );
                match (x, y) {
                    (6..12, 6..12) => RED,
                    (45..51, 30..36) => GREEN,
                    _ if world.1 >= 8 => noise(world.0, world.1),
                    _ => noise(shifted(x, position.x / 2.0) + 100, shifted(y, position.y / 2.0)),
                }
            });
            assert_pixels(&image, expected);
        }
    }
}

#[test]
fn neighbours_with_equal_shifts_share_a_layer() {
    let mut rig = Rig::on(Policy::letterbox((8, 8)), (32, 32));
    for (positions, layers) in
        [([0.25, 3.25, 1.25], 1), ([0.25, 0.5, 7.5], 2), ([0.0, 0.5, 0.0], 3)]
    {
        rig.frame(|draw| {
            for x in positions {
                draw.camera(Camera::at((x, 0)).smooth(), |draw| draw.rect((0, 0, 20, 2), RED));
            }
        });
        assert_eq!(rig.view.stats().layers, layers);
    }
}

#[test]
fn a_clip_holds_still_while_a_smooth_camera_moves_inside_it() {
    let mut rig = Rig::on(Policy::letterbox((8, 8)), (32, 32));
    let world = rig.add(&Image::from_fn((12, 12), noise));
    let camera = Camera::at((0.25, 0.75)).smooth();
    let image = rig.frame(|draw| {
        draw.clip((2, 1, 4, 3), |draw| draw.camera(camera, |draw| draw.sprite(world, (0, 0))))
    });
    assert_pixels(&image, boxed((8, 4, 16, 12), |x, y| noise((x + 9) / 4, (y + 7) / 4)));
}

#[test]
fn adding_and_multiplying_on_an_upper_layer_reach_the_layers_below() {
    let mut rig = Rig::on(Policy::letterbox((8, 1)), (32, 4));
    let (under, shade, light) = (Color::hex(0xc86432), Color::hex(0x80ff00), Color::hex(0x102030));
    let image = rig.frame(|draw| {
        draw.camera(Camera::at((0.5, 0)).smooth(), |draw| draw.rect((0, 0, 9, 1), under));
        draw.rect((0, 0, 2, 1), Color::WHITE);
        draw.blend(Blend::Multiply, |draw| draw.rect((1, 0, 4, 1), shade));
        draw.blend(Blend::Add, |draw| draw.rect((3, 0, 3, 1), light));
        draw.point((4, 0), BLUE);
    });
    assert_eq!(rig.view.stats().layers, 3);
    let expected = [0xffffff, 0x80ff00, 0x646400, 0x748430, 0x0000ff, 0xd88462, 0xc86432, 0xc86432];
    assert_near(&image, 1, |x, _| Color::hex(expected[x as usize / 4]));
}
