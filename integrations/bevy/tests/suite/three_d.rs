//! A perspective camera on the canvas.

use bevy::prelude::*;
use pixelstage::testing::assert_crisp;
use pixelstage::{Anchor, Color as Rgb, Image as Picture, Policy};
use pixelstage_bevy::PixelCamera;

use crate::common::*;
use crate::pointers::{edges, name_at};

const PAINT: Rgb = Rgb::rgb(128, 37, 211);

/// From here, one unit at the origin is one pixel of a stage 24 high.
fn eye() -> Transform {
    Transform::from_xyz(0.0, 0.0, 12.0 / (std::f32::consts::PI / 8.0).tan())
}

#[test]
fn a_mesh_keeps_its_colour_its_hard_edges_and_its_place_on_the_stage() {
    let policy = Policy::expand(DESIGN).with_anchor(Anchor::TopLeft);
    let (mut app, _) = app((Camera3d::default(), eye(), PixelCamera::new(policy)));
    let world = app.world_mut();
    let mesh = world.resource_mut::<Assets<Mesh>>().add(Rectangle::new(8.6, 6.6));
    let paint = StandardMaterial { base_color: bevy_color(PAINT), unlit: true, ..default() };
    let paint = world.resource_mut::<Assets<StandardMaterial>>().add(paint);
    // The second is outside the stage, where only the taller canvas can see it.
    for y in [2.0, -20.0] {
        let place = Transform::from_xyz(5.0, y, 0.0);
        world.spawn((
            Name::new("card"),
            Mesh3d(mesh.clone()),
            MeshMaterial3d(paint.clone()),
            place,
        ));
    }
    for (size, factor, scale) in [((131, 77), 1.0, 3), ((173, 171), 1.25, 4), ((233, 141), 2.0, 5)]
    {
        app.resize(size, factor);
        let is_card = |x: u32, y: u32| matches!((x / scale, y / scale), (21..29, 7..13 | 29..35));
        let expected = Picture::from_fn(size, |x, y| if is_card(x, y) { PAINT } else { SKY });
        let picture = app.screenshot().unwrap();
        assert_same(&picture, &expected, size);
        if scale == 4 {
            assert_eq!(assert_crisp(&picture).map(|it| it % scale), [0, 0]);
        }
        for (x, y) in edges(size, (25 * scale, 10 * scale), is_card) {
            assert_eq!(name_at(&mut app, x, y).is_some(), is_card(x, y), "{x},{y} of {size:?}");
        }
    }
}

/// Bevy sorts lights into cells of the picture, which must be the cells that it then renders.
#[test]
fn point_lights_reach_their_range_on_a_canvas_that_has_expanded_to_one_side() {
    let settings = PixelCamera::new(Policy::expand(DESIGN).with_anchor(Anchor::TopLeft));
    let (mut app, _) = app((Camera3d::default(), eye(), settings));
    let world = app.world_mut();
    let wall = world.resource_mut::<Assets<Mesh>>().add(Rectangle::new(300.0, 300.0));
    let paint = world.resource_mut::<Assets<StandardMaterial>>().add(Color::WHITE);
    world.spawn((Mesh3d(wall), MeshMaterial3d(paint)));
    app.resize((240, 72), 1.25);
    let unlit = app.screenshot().unwrap();
    let lights = [-12.0, 10.0, 50.0].map(|x| Vec3::new(x, 0.0, 3.0));
    for light in lights {
        app.world_mut()
            .spawn((PointLight { range: 7.0, ..default() }, Transform::from_translation(light)));
    }
    let lit = app.screenshot().unwrap();
    for (x, y) in (0..24).flat_map(|y| (0..80).map(move |x| (x, y))) {
        let point = Vec3::new(x as f32 - 19.5, 11.5 - y as f32, 0.0);
        let distance = lights.map(|it| it.distance(point)).into_iter().fold(f32::MAX, f32::min);
        // The last of the falloff is too faint for a byte.
        if !(6.5..7.0).contains(&distance) {
            let is_lit = lit.pixel(x * 3, y * 3) != unlit.pixel(x * 3, y * 3);
            assert_eq!(is_lit, distance < 7.0, "{x},{y} is {distance} from a light");
        }
    }
}
