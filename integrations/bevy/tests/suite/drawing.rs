//! A system's draw list, with Bevy's scene in it.

use bevy::prelude::*;
use pixelstage::light::Light;
use pixelstage::{Color as Rgb, DrawList, Effect, Error, Image as Picture, Policy, Sheet};
use pixelstage_bevy::{Canvas, PixelCamera, PixelStore};

use crate::common::*;

const DUSK: Rgb = Rgb::rgb(60, 60, 110);

fn lamp(draw: &mut DrawList) {
    draw.shadow_rect((2, 2, 3, 3));
    draw.light(Light::point((-3, -1), 16, Rgb::rgb(255, 200, 120)));
}

#[test]
fn light_text_and_effects_apply_to_a_gliding_scene_at_each_zoom() {
    let settings = PixelCamera::new(Policy::expand(DESIGN)).smooth();
    let (mut app, camera) = world_app(settings);
    let finish = |draw: &mut DrawList| {
        draw.text("Hi", (1, 1));
        draw.screen_effect(&Effect::scanlines(0.5).unwrap());
    };
    app.add_systems(Last, move |mut canvas: Single<&mut Canvas>| {
        canvas.draw(|draw, scene| {
            draw.lit(DUSK, |draw| {
                scene.draw(draw);
                draw.camera(scene.camera(), lamp);
            });
            finish(draw);
        });
    });
    // Zoomed, the gem's half pixel is no longer rounded, so it is put where ours is.
    let mut sprites = app.world_mut().query_filtered::<&mut Transform, With<Sprite>>();
    let mut gem = sprites.iter_mut(app.world_mut()).find(|it| it.translation.z > 0.0).unwrap();
    gem.translation += Vec3::new(0.5, -0.5, 0.0);
    for (zoom, (size, factor)) in (1..).zip(WINDOWS) {
        let scale = 1.0 / zoom as f32;
        let projection = OrthographicProjection { scale, ..OrthographicProjection::default_2d() };
        app.resize(size, factor);
        set(&mut app, camera, (Projection::from(projection), Transform::from_xyz(1.3, 0.7, 0.0)));
        let expected = reference(settings, size, |draw, world| {
            let corner = (1.3 - 20.0 * scale, -0.7 - 12.0 * scale);
            let camera = pixelstage::Camera::at(corner).with_zoom(zoom).smooth();
            draw.lit(DUSK, |draw| {
                draw.camera(camera, world);
                draw.camera(camera, lamp);
            });
            finish(draw);
        });
        assert_same(&app.screenshot().unwrap(), &expected, zoom);
    }
}

#[test]
fn a_tile_map_shows_under_a_scene_with_a_transparent_background() {
    let (mut app, _) = app((Camera2d, PixelCamera::new(Policy::letterbox(DESIGN))));
    app.insert_resource(ClearColor(Color::NONE));
    let (red, veil) = (Rgb::rgb(200, 30, 60), Color::WHITE.with_alpha(0.2));
    app.world_mut().spawn(Sprite::from_color(bevy_color(red), Vec2::splat(4.0)));
    app.world_mut()
        .spawn((Sprite::from_color(veil, Vec2::splat(4.0)), Transform::from_xyz(8.0, 0.0, 0.0)));
    let tile = |x: u32, y: u32| Rgb::rgb(x as u8 * 20, y as u8 * 20, 100);
    let mut store = app.world_mut().resource_mut::<PixelStore>();
    let sheet =
        Sheet::new(store.add_image(&Picture::from_fn((8, 8), tile)).unwrap(), (8, 8)).unwrap();
    let map = store.add_tile_map(&sheet, (8, 8), |_, _| Some(0.into())).unwrap();
    app.add_systems(Last, move |mut canvas: Single<&mut Canvas>| {
        canvas.draw(|draw, scene| {
            draw.camera(scene.camera(), |draw| draw.tiles(map, (-32, -32)));
            scene.draw(draw);
        });
    });
    let size = WINDOWS[0].0;
    let expected = Picture::from_fn(size, |x, y| {
        let Some((x, y)) = letterboxed(size, x, y) else { return Rgb::BLACK };
        let under = tile(x.rem_euclid(8) as u32, y.rem_euclid(8) as u32);
        let veiled = |byte: u8| byte / 5 * 4 + 51;
        match (x, y) {
            (-2..2, -2..2) => red,
            (6..10, -2..2) => Rgb::rgb(veiled(under.r), veiled(under.g), veiled(under.b)),
            _ => under,
        }
    });
    assert_same(&app.screenshot().unwrap(), &expected, "tiles");
}

#[test]
fn a_mistake_in_the_list_names_its_line_and_leaves_the_scene_showing() {
    let (mut app, _) = world_app(PixelCamera::new(Policy::letterbox(DESIGN)));
    app.screenshot().unwrap();
    let mut store = app.world_mut().resource_mut::<PixelStore>();
    let freed = store.add_image(&Picture::from_fn((2, 2), |_, _| SKY)).unwrap();
    store.free_image(freed).unwrap();
    app.add_systems(Last, move |mut canvas: Single<&mut Canvas>| {
        canvas.draw(|draw, _| draw.sprite(freed, (0, 0)));
    });
    app.resize(WINDOWS[1].0, 1.0);
    let error = app.run_frames(1).unwrap_err();
    assert!(matches!(error, Error::Mistake(_)) && error.to_string().contains(file!()), "{error}");
    assert_same(&app.last_frame().unwrap(), &letterboxed_world(WINDOWS[1].0), "mistake");
}
