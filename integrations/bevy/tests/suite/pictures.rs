//! What Bevy renders comes out byte for byte, under every policy.

use bevy::camera::{CompositingSpace, Hdr, RenderTarget, Viewport};
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use pixelstage::testing::{Golden, assert_crisp};
use pixelstage::{Anchor, Bars, Color as Rgb, Image as Picture, Insets, Policy, Scale, Small};
use pixelstage_bevy::{OnCanvas, PixelCamera};

use crate::common::*;

#[test]
fn odd_windows_show_exact_bytes_at_each_factor() {
    let (mut app, _) = world_app(PixelCamera::new(Policy::letterbox(DESIGN)));
    for (index, (size, _)) in WINDOWS.into_iter().enumerate() {
        for factor in [1.0, 1.25, 2.0] {
            app.resize(size, factor);
            let picture = app.screenshot().unwrap();
            assert_same(&picture, &letterboxed_world(size), (size, factor));
            assert_eq!(assert_crisp(&picture), [3 + index as u32; 2]);
        }
    }
}

#[test]
fn every_policy_shows_what_pixelstage_alone_would() {
    let policies = [
        Policy::letterbox((33, 21)),
        Policy::expand(DESIGN),
        Policy::expand(DESIGN).with_anchor(Anchor::BottomRight),
        Policy::expand(DESIGN).inside_insets(),
        Policy::bounded(DESIGN, (36, 20), (44, 26)),
        Policy::fit(DESIGN),
        Policy::fill(DESIGN, (60, 40), Anchor::Top),
        Policy::board(DESIGN),
        Policy::reflow(DESIGN, 2),
        Policy::letterbox(DESIGN).with_scale(Scale::Stretch),
        Policy::letterbox(DESIGN).with_aspect(4, 3),
        Policy::letterbox((200, 120)).with_small(Small::Crop),
        Policy::letterbox((200, 120)).with_small(Small::Shrink),
    ];
    let (mut app, camera) = world_app(PixelCamera::new(policies[0]));
    app.screenshot().unwrap();
    for (index, policy) in policies.into_iter().enumerate() {
        let (size, factor) = WINDOWS[index % 2];
        let bars = Bars::Color(Rgb::rgb(40, 9, 128));
        let settings =
            PixelCamera::new(policy).with_bars(bars).with_insets(Insets::new(9, 0, 4, 7));
        for (settings, x, y) in [(settings, 2.6, -1.2), (settings.smooth(), -3.3, 2.4)] {
            app.resize(size, factor);
            set(&mut app, camera, (settings, Transform::from_xyz(x, y, 0.0)));
            app.run_frames(1).unwrap();
            let expected = reference(settings, size, |draw, world| {
                let ours = pixelstage::Camera::default().center_on((x, -y), &draw.layout());
                draw.camera(if settings.smooth { ours.smooth() } else { ours }, world);
            });
            assert_same(&app.last_frame().unwrap(), &expected, settings);
        }
    }
}

#[test]
fn a_smooth_camera_moves_the_picture_one_screen_pixel_at_a_time() {
    let (mut app, camera) = world_app(PixelCamera::new(Policy::letterbox(DESIGN)).smooth());
    app.resize((160, 96), 1.25);
    app.screenshot().unwrap();
    for step in -5..6 {
        set(&mut app, camera, Transform::from_xyz(step as f32 / 4.0, step as f32 / 2.0, 0.0));
        app.run_frames(1).unwrap();
        let expected = Picture::from_fn((160, 96), |x, y| {
            world_color(
                (x as i32 + step).div_euclid(4) - 20,
                (y as i32 - 2 * step).div_euclid(4) - 12,
            )
        });
        assert_same(&app.last_frame().unwrap(), &expected, step);
    }
}

#[test]
fn two_cameras_share_a_window_by_their_viewports() {
    let settings = PixelCamera::new(Policy::letterbox(DESIGN));
    let (mut app, left) = world_app(settings);
    let right = app.world_mut().spawn((Camera2d, settings)).id();
    let sizes = [(87, 77), (131, 77)];
    for (order, (camera, x)) in [(left, 0), (right, 87)].into_iter().enumerate() {
        let (physical_position, physical_size) = (UVec2::new(x, 0), sizes[order].into());
        let viewport = Some(Viewport { physical_position, physical_size, ..default() });
        set(&mut app, camera, Camera { order: order as isize, viewport, ..default() });
    }
    app.resize((218, 77), 1.25);
    let halves = sizes.map(letterboxed_world);
    let expected = Picture::from_fn((218, 77), |x, y| match x.checked_sub(87) {
        None => halves[0].pixel(x, y),
        Some(x) => halves[1].pixel(x, y),
    });
    assert_same(&app.screenshot().unwrap(), &expected, "split");
}

#[test]
fn a_translucent_sprite_blends_in_the_space_that_the_camera_asks_for() {
    let (mut app, camera) = app((Camera2d, PixelCamera::new(Policy::letterbox(DESIGN))));
    app.insert_resource(ClearColor(Color::BLACK));
    app.world_mut().spawn(Sprite::from_color(Color::WHITE.with_alpha(0.2), Vec2::splat(8.0)));
    // A fifth of white's light is encoded as 124.
    assert_eq!(app.screenshot().unwrap().pixel(65, 38), Rgb::rgb(124, 124, 124));
    set(&mut app, camera, CompositingSpace::Srgb);
    assert_eq!(app.screenshot().unwrap().pixel(65, 38), Rgb::rgb(51, 51, 51));
}

#[test]
fn text_in_the_world_and_on_the_canvas_matches_its_golden_at_each_factor() {
    let (mut app, _) = app((Camera2d, PixelCamera::new(Policy::letterbox((96, 54)))));
    let font = TextFont::from_font_size(14.0).with_font_smoothing(bevy::text::FontSmoothing::None);
    app.world_mut().spawn((Text2d::new("World"), font.clone()));
    app.world_mut().spawn((OnCanvas, Text::new("Canvas"), font, TextColor(Color::BLACK)));
    let golden = Golden::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/golden"));
    for factor in [1.0, 1.25, 2.0] {
        app.resize((293, 167), factor);
        let picture = app.screenshot().unwrap();
        assert_eq!(assert_crisp(&picture), [3, 3]);
        golden.assert("text", &picture);
    }
}

#[test]
fn an_hdr_camera_can_present_to_an_image_that_another_camera_shows() {
    let (mut app, camera) = world_app(PixelCamera::new(Policy::letterbox(DESIGN)));
    let size = WINDOWS[0].0;
    let image = Image::new_target_texture(size.0, size.1, TextureFormat::Rgba8UnormSrgb, None);
    let image = app.world_mut().resource_mut::<Assets<Image>>().add(image);
    app.run_frames(1).unwrap();
    set(&mut app, camera, (Hdr, RenderTarget::from(image.clone())));
    app.world_mut().spawn((Camera2d, Camera { order: 1, ..default() }));
    app.world_mut().spawn(ImageNode::new(image));
    assert_same(&app.screenshot().unwrap(), &letterboxed_world(size), "image");
}
