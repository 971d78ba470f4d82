//! A small world that both Bevy and pixelstage can draw, and the means to compare them.

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use pixelstage::testing::Headless;
use pixelstage::{Color as Rgb, DrawList, Image as Picture, Screen, View};
use pixelstage_bevy::testing::{TestApp, default_plugins};
use pixelstage_bevy::{Canvas, PixelCamera, PixelstagePlugin};

pub const DESIGN: (u32, u32) = (40, 24);
/// Odd sizes, with the factor of each.
pub const WINDOWS: [((u32, u32), f32); 3] =
    [((131, 77), 1.0), ((173, 111), 1.25), ((233, 141), 2.0)];
pub const SKY: Rgb = Rgb::rgb(85, 160, 158);
/// The floor's size. Its middle is the world's origin.
pub const FLOOR: (u32, u32) = (64, 32);
/// Left, top, width and height, with y growing downward. Its sides are odd and its middle is whole.
pub const GEM: (i32, i32, u32, u32) = (4, -6, 5, 7);

pub fn bevy_color(color: Rgb) -> Color {
    Color::srgba_u8(color.r, color.g, color.b, color.a)
}

/// Every byte value is in it, and no two neighbours are alike.
pub fn floor_texel(x: u32, y: u32) -> Rgb {
    Rgb::rgb(
        (x * 4 + y) as u8,
        (y * 8 + x / 8) as u8,
        if (x + y).is_multiple_of(2) { 3 } else { 250 },
    )
}

pub fn gem_texel(x: u32, y: u32) -> Rgb {
    Rgb::rgb(250 - x as u8 * 9, y as u8 * 30, 128)
}

/// The world's colour, with y growing downward.
pub fn world_color(x: i32, y: i32) -> Rgb {
    let within = |(left, top, width, height): (i32, i32, u32, u32)| {
        let (x, y) = (u32::try_from(x - left).ok()?, u32::try_from(y - top).ok()?);
        (x < width && y < height).then_some((x, y))
    };
    let floor = within((-32, -16, FLOOR.0, FLOOR.1)).map(|(x, y)| floor_texel(x, y));
    within(GEM).map(|(x, y)| gem_texel(x, y)).or(floor).unwrap_or(SKY)
}

pub fn app(camera: impl Bundle) -> (TestApp, Entity) {
    let mut app = App::new();
    app.add_plugins((default_plugins().unwrap(), PixelstagePlugin, MeshPickingPlugin));
    app.insert_resource(ClearColor(bevy_color(SKY)));
    let mut app = TestApp::new(app).unwrap();
    app.resize(WINDOWS[0].0, 1.0);
    let camera = app.world_mut().spawn(camera).id();
    (app, camera)
}

/// An app that shows [`world_color`].
pub fn world_app(settings: PixelCamera) -> (TestApp, Entity) {
    let (mut app, camera) = app((Camera2d, settings));
    spawn_world(app.world_mut());
    (app, camera)
}

pub fn spawn_world(world: &mut World) {
    let sprites = [
        ("floor", Picture::from_fn(FLOOR, floor_texel), Vec3::ZERO),
        ("gem", Picture::from_fn((GEM.2, GEM.3), gem_texel), Vec3::new(6.0, 3.0, 1.0)),
    ];
    for (name, picture, position) in sprites {
        let pixelstage::Size { width, height } = picture.size();
        let image = world.resource_mut::<Assets<Image>>().add(Image::new(
            Extent3d { width, height, depth_or_array_layers: 1 },
            TextureDimension::D2,
            picture.rgba().to_vec(),
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::all(),
        ));
        let place = Transform::from_translation(position);
        world.spawn((Name::new(name), Sprite::from_image(image), place, Pickable::default()));
    }
}

/// A root node of one colour. `rect` is left, top, width and height.
pub fn panel(name: &'static str, rect: [u32; 4], color: Rgb) -> impl Bundle {
    let [left, top, width, height] = rect.map(|side| Val::Px(side as f32));
    let node =
        Node { position_type: PositionType::Absolute, left, top, width, height, ..default() };
    (Name::new(name), node, BackgroundColor(bevy_color(color)))
}

pub fn set(app: &mut TestApp, entity: Entity, components: impl Bundle) {
    app.world_mut().entity_mut(entity).insert(components);
}

pub fn canvas(app: &TestApp, camera: Entity) -> &Canvas {
    app.world().get(camera).unwrap()
}

/// The world pixel at a screen pixel under a letterbox, for a camera at the origin.
pub fn letterboxed(screen: (u32, u32), x: u32, y: u32) -> Option<(i32, i32)> {
    let scale = (screen.0 / DESIGN.0).min(screen.1 / DESIGN.1);
    let along = |pixel: u32, screen: u32, design: u32| {
        let canvas = pixel.checked_sub((screen - design * scale) / 2)? / scale;
        (canvas < design).then_some(canvas as i32 - design as i32 / 2)
    };
    along(x, screen.0, DESIGN.0).zip(along(y, screen.1, DESIGN.1))
}

pub fn letterboxed_world(screen: (u32, u32)) -> Picture {
    Picture::from_fn(screen, |x, y| {
        letterboxed(screen, x, y).map_or(Rgb::BLACK, |(x, y)| world_color(x, y))
    })
}

/// What pixelstage alone draws. `draw` is given a function that draws the world's sprites.
pub fn reference(
    settings: PixelCamera,
    size: (u32, u32),
    draw: impl FnOnce(&mut DrawList, &dyn Fn(&mut DrawList)),
) -> Picture {
    let headless = Headless::shared().unwrap();
    let mut renderer = headless.renderer();
    let floor = renderer.store.add_image(&Picture::from_fn(FLOOR, floor_texel)).unwrap();
    let gem = renderer.store.add_image(&Picture::from_fn((GEM.2, GEM.3), gem_texel)).unwrap();
    let mut view = View::new(settings.policy, Headless::FORMAT);
    view.bars = settings.bars;
    let screen = Screen { size: size.into(), insets: settings.insets, dpi: None };
    draw(view.begin(screen).unwrap(), &|draw| {
        draw.rect((-500, -500, 1000, 1000), SKY);
        draw.sprite(floor, (-32, -16));
        draw.sprite(gem, (GEM.0, GEM.1));
    });
    headless.render(&mut view, &mut renderer).unwrap()
}

#[track_caller]
pub fn assert_same(actual: &Picture, expected: &Picture, case: impl std::fmt::Debug) {
    assert_eq!(actual.size(), expected.size(), "{case:?}");
    let pixelstage::Size { width, height } = actual.size();
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        assert_eq!(actual.pixel(x, y), expected.pixel(x, y), "at {x},{y} for {case:?}");
    }
}
