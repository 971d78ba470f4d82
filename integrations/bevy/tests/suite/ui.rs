//! Bevy UI on the canvas and at the screen's resolution.

use bevy::input::ButtonState;
use bevy::prelude::*;
use bevy::ui::RelativeCursorPosition;
use pixelstage::{Color as Rgb, Effect, Image as Picture, Insets, Policy};
use pixelstage_bevy::{Canvas, OnCanvas, PixelCamera};

use crate::common::*;
use crate::pointers::{edges, name_at};

const HUD: Rgb = Rgb::rgb(201, 77, 1);
const MENU: Rgb = Rgb::rgb(13, 99, 2);

#[test]
fn both_kinds_of_ui_stand_still_over_a_gliding_scene_and_take_the_pointer_in_order() {
    let settings = PixelCamera::new(Policy::letterbox(DESIGN)).smooth();
    let (mut app, camera) = world_app(settings);
    set(&mut app, camera, Transform::from_xyz(0.4, 0.3, 0.0));
    let hud = (OnCanvas, panel("hud", [3, 2, 15, 11], HUD), RelativeCursorPosition::default());
    let hud = app.world_mut().spawn(hud).id();
    app.world_mut().spawn((UiTargetCamera(camera), panel("menu", [32, 0, 12, 24], MENU)));
    for (size, factor) in WINDOWS {
        app.resize(size, factor);
        let world = reference(settings, size, |draw, world| {
            draw.camera(pixelstage::Camera::at((-19.6, -12.3)).smooth(), world);
            draw.rect((3, 2, 15, 11), HUD);
        });
        let [left, right, bottom] = [32.0, 44.0, 24.0].map(|it| (it * factor) as u32);
        let expected = Picture::from_fn(size, |x, y| {
            if (left..right).contains(&x) && y < bottom { MENU } else { world.pixel(x, y) }
        });
        assert_same(&app.screenshot().unwrap(), &expected, size);

        // With or without us, Bevy does not pick the first row and column of a node on the screen.
        let picked = |x, y| if x == left || y == 0 { &world } else { &expected }.pixel(x, y);
        let name = |x, y| match picked(x, y) {
            Rgb::BLACK => None,
            HUD => Some("hud".to_string()),
            MENU => Some("menu".to_string()),
            _ => Some("floor".to_string()),
        };
        for (x, y) in edges(size, (left + 1, bottom - 1), name) {
            assert_eq!(name_at(&mut app, x, y), name(x, y), "{x},{y} of {size:?}");
            let is_over = app.world().get::<RelativeCursorPosition>(hud).unwrap().cursor_over;
            assert_eq!(is_over, world.pixel(x, y) == HUD, "{x},{y} of {size:?}");
        }
    }
}

#[test]
fn ui_on_the_canvas_keeps_to_the_safe_area_and_is_under_effects() {
    let settings = PixelCamera::new(Policy::expand(DESIGN)).with_insets(Insets::new(10, 5, 7, 0));
    let (mut app, _) = world_app(settings);
    let whole = Node { width: percent(100), height: percent(100), ..default() };
    app.world_mut().spawn((OnCanvas, whole, BackgroundColor(bevy_color(HUD))));
    let swap =
        Effect::new("fn effect(at: vec2<i32>) -> vec4<f32> { return source(at).bgra; }").unwrap();
    let expected = reference(settings, WINDOWS[0].0, |draw, world| {
        draw.camera(pixelstage::Camera::at((-20, -12)), world);
        draw.rect(draw.layout().area(pixelstage::Area::Safe), HUD);
        draw.canvas_effect(&swap);
    });
    app.add_systems(Last, move |mut canvas: Single<&mut Canvas>| {
        canvas.draw(|draw, _| draw.canvas_effect(&swap));
    });
    assert_same(&app.screenshot().unwrap(), &expected, "safe");
}

#[derive(Resource, Default)]
struct Dragged(Vec2, Vec2);

#[test]
fn a_drag_on_the_canvas_is_in_canvas_pixels_even_past_the_node() {
    let (mut app, _) = world_app(PixelCamera::new(Policy::letterbox(DESIGN)));
    app.resize((200, 120), 1.25);
    app.init_resource::<Dragged>();
    app.world_mut().spawn((OnCanvas, panel("thumb", [2, 2, 4, 4], HUD))).observe(
        |drag: On<PointerDrag>, mut dragged: ResMut<Dragged>| {
            *dragged = Dragged(drag.pointer.position, drag.distance);
        },
    );
    app.run_frames(1).unwrap();
    app.hover(16, 16);
    app.set_button(ButtonState::Pressed);
    app.run_frames(1).unwrap();
    app.hover(116, 41);
    app.run_frames(1).unwrap();
    let &Dragged(position, distance) = app.world().resource();
    assert_eq!((position, distance), (Vec2::new(23.5, 8.5), Vec2::new(20.0, 5.0)));
}
