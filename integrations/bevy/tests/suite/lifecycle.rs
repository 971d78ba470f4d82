//! Windows and cameras that change while the game runs.

use bevy::prelude::*;
use bevy::render::error_handler::{RenderErrorHandler, RenderErrorPolicy};
use bevy::render::renderer::RenderDevice;
use bevy::render::texture::ManualTextureViews;
use pixelstage::{Error, Image as Picture, Insets, Policy, Size};
use pixelstage_bevy::{Canvas, OnCanvas, PixelCamera, PixelStore};

use crate::common::*;

#[derive(Resource, Default)]
struct Seen(Vec<Option<Size>>);

#[test]
fn a_resize_or_a_restore_is_right_on_its_first_frame_and_systems_see_the_layout() {
    let (mut app, _) = world_app(PixelCamera::new(Policy::letterbox(DESIGN)));
    // It would be skipped if our own cameras matched.
    let look = |camera: Single<(&Camera, Option<&Canvas>)>, mut seen: ResMut<Seen>| {
        seen.0.push(camera.1.and_then(Canvas::layout).map(|it| it.screen().size));
    };
    app.screenshot().unwrap();
    app.init_resource::<Seen>().add_systems(Update, look);
    let sizes = [(233, 141), (0, 0), (233, 0), (131, 77), (41, 25), (173, 111)];
    for size in sizes {
        app.resize(size, 1.25);
        app.run_frames(1).unwrap();
        if size.1 > 0 {
            assert_same(&app.last_frame().unwrap(), &letterboxed_world(size), size);
        }
    }
    let expected = sizes.map(|size| (size.1 > 0).then(|| size.into()));
    assert_eq!(app.world().resource::<Seen>().0, expected);

    app.resize((1, 1), 1.0);
    assert_eq!(app.screenshot().unwrap().size(), Size::new(1, 1));
}

#[test]
fn a_refused_policy_or_a_new_store_is_reported_and_the_camera_recovers() {
    let good = PixelCamera::new(Policy::letterbox(DESIGN));
    let (mut app, camera) = world_app(good);
    let expected = app.screenshot().unwrap();
    let covered =
        PixelCamera::new(good.policy.inside_insets()).with_insets(Insets::new(500, 0, 0, 0));
    for (bad, cause) in
        [(covered, "insets"), (PixelCamera::new(Policy::letterbox((16384, 4))), "canvas")]
    {
        set(&mut app, camera, bad);
        let error = app.run_frames(1).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert_eq!(canvas(&app, camera).layout(), None);
        set(&mut app, camera, good);
        assert_same(&app.screenshot().unwrap(), &expected, cause);
    }
    app.insert_resource(PixelStore::default());
    assert_eq!(app.run_frames(1), Err(Error::StaleHandle));
    assert_same(&app.screenshot().unwrap(), &expected, "store");
}

#[test]
fn a_camera_that_stops_being_a_pixel_camera_leaves_nothing_behind() {
    let settings = PixelCamera::new(Policy::letterbox(DESIGN));
    let (mut app, camera) = world_app(settings);
    let root = app.world_mut().spawn((OnCanvas, Node::default())).id();
    app.screenshot().unwrap();
    app.world_mut().entity_mut(camera).remove::<PixelCamera>();
    app.resize((130, 76), 1.0);
    let mut sprites = app.world_mut().query_filtered::<&mut Transform, With<Sprite>>();
    let mut gem = sprites.iter_mut(app.world_mut()).find(|it| it.translation.z > 0.0).unwrap();
    gem.translation += Vec3::new(0.5, -0.5, 0.0);
    let plain = Picture::from_fn((130, 76), |x, y| world_color(x as i32 - 65, y as i32 - 38));
    assert_same(&app.screenshot().unwrap(), &plain, "plain");
    assert_eq!(app.world_mut().query::<&Camera>().iter(app.world()).count(), 1);
    // The one that is left stands in for the window.
    assert_eq!(app.world().resource::<ManualTextureViews>().len(), 1);
    assert!(app.world().get::<UiTargetCamera>(root).is_none());

    for _ in 0..2 {
        let mut cameras = app.world_mut().query_filtered::<Entity, With<Camera>>();
        for camera in cameras.iter(app.world()).collect::<Vec<_>>() {
            app.world_mut().despawn(camera);
        }
        app.world_mut().spawn((settings, Camera2d));
        assert_same(&app.screenshot().unwrap(), &letterboxed_world((130, 76)), "respawned");
        assert_eq!(app.world().resource::<ManualTextureViews>().len(), 3);
    }
}

#[test]
fn the_picture_and_the_store_come_back_on_a_new_device() {
    let (mut app, _) = world_app(PixelCamera::new(Policy::letterbox(DESIGN)));
    app.add_systems(Last, |mut canvas: Single<&mut Canvas>| {
        canvas.draw(|draw, _| draw.text("Hi", (1, 1)));
    });
    let expected = app.screenshot().unwrap();
    app.insert_resource(RenderErrorHandler(|_, _, _| RenderErrorPolicy::Recover(default())));
    let lost = app.world().resource::<RenderDevice>().wgpu_device().clone();
    lost.destroy();
    lost.poll(pixelstage::wgpu::PollType::wait_indefinitely()).unwrap();
    // Frames report the loss until Bevy has a new device.
    (0..4).for_each(|_| _ = app.run_frames(1));
    assert_same(&app.screenshot().unwrap(), &expected, "recovered");
}
