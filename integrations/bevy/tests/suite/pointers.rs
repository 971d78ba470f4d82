//! Picking and the cursor agree with the picture.

use bevy::picking::hover::HoverMap;
use bevy::picking::pointer::PointerId;
use bevy::prelude::*;
use pixelstage::{Color as Rgb, Policy, Scale};
use pixelstage_bevy::PixelCamera;
use pixelstage_bevy::testing::TestApp;

use crate::common::*;

/// The name of what the mouse is over, once it has moved to a pixel.
pub fn name_at(app: &mut TestApp, x: u32, y: u32) -> Option<String> {
    app.hover(x, y);
    app.run_frames(1).unwrap();
    let hovered = &app.world().resource::<HoverMap>()[&PointerId::Mouse];
    let mut names = hovered.keys().filter_map(|&it| app.world().get::<Name>(it));
    let name = names.next().map(Name::to_string);
    assert_eq!(names.next(), None);
    name
}

/// The pixels on both sides of each change of `kind` along a row and a column.
pub fn edges<T: PartialEq>(
    size: (u32, u32),
    through: (u32, u32),
    kind: impl Fn(u32, u32) -> T,
) -> Vec<(u32, u32)> {
    let across = (1..size.0).map(|x| [(x - 1, through.1), (x, through.1)]);
    let down = (1..size.1).map(|y| [(through.0, y - 1), (through.0, y)]);
    across.chain(down).filter(|[a, b]| kind(a.0, a.1) != kind(b.0, b.1)).flatten().collect()
}

#[derive(Resource, Default)]
struct Cursor(Option<(Vec2, Vec2)>);

/// Bevy's own recipe, unchanged.
fn find_cursor(
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    mut found: ResMut<Cursor>,
) {
    found.0 = window.cursor_position().map(|cursor| {
        let world = camera.0.viewport_to_world_2d(camera.1, cursor).unwrap();
        (world, camera.0.world_to_viewport(camera.1, world.extend(0.0)).unwrap() - cursor)
    });
}

#[test]
fn picking_and_the_cursor_find_the_pixel_that_is_drawn() {
    let letterbox = Policy::letterbox(DESIGN);
    let (mut app, camera) = world_app(PixelCamera::new(letterbox));
    app.init_resource::<Cursor>().add_systems(Update, find_cursor);
    let name = |color: Rgb| match color.b {
        0 => None,
        128 => Some("gem".to_string()),
        _ => Some("floor".to_string()),
    };
    let wide = letterbox.with_scale(Scale::Stretch);
    let cases = WINDOWS.map(|window| (letterbox, window));
    for (policy, (size, factor)) in cases.into_iter().chain([(wide, ((200, 72), 1.25))]) {
        app.resize(size, factor);
        let settings = PixelCamera::new(policy).smooth();
        set(&mut app, camera, (settings, Transform::from_xyz(5.4, 1.7, 0.0)));
        let picture = app.screenshot().unwrap();
        let pixels = edges(size, (size.0 / 2, size.1 / 2), |x, y| name(picture.pixel(x, y)));
        assert!(pixels.len() >= 8, "the gem has four edges");
        for (x, y) in pixels {
            let (shown, case) = (picture.pixel(x, y), (x, y, size));
            assert_eq!(name_at(&mut app, x, y), name(shown), "{case:?}");
            let hit = canvas(&app, camera).hit(UVec2::new(x, y).as_vec2() / factor).unwrap();
            assert_eq!(hit.inside, shown != Rgb::BLACK, "{case:?}");
            let (world, round_trip) = app.world().resource::<Cursor>().0.unwrap();
            assert!(round_trip.length() < 0.001, "{round_trip} at {case:?}");
            if hit.inside {
                let under = world_color(world.x.floor() as i32, (-world.y).floor() as i32);
                assert_eq!(under, shown, "{world} at {case:?}");
            }
        }
    }
}
