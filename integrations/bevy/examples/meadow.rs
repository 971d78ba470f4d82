//! A 2D game: Bevy's sprites over our tile map, under our light, with UI on the canvas and on the
//! screen. Arrow keys move the camera. Click a mushroom to pick it, and the buttons to change the view.

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::text::FontSmoothing;
use pixelstage_bevy::pixelstage::light::{Light, Lighting};
use pixelstage_bevy::pixelstage::{self, Anchor, Area, Sheet, TileMap};
use pixelstage_bevy::{Canvas, OnCanvas, PixelCamera, PixelStore, PixelstagePlugin, Policy};

const DESIGN: (u32, u32) = (240, 135);

const MUSHROOM: [&str; 8] = [
    "  rrrr  ", " rwrrrr ", "rrrrrwrr", "rwrrrrrr", " dddddd ", "   ww   ", "   ww   ", "  wwww  ",
];

#[derive(Resource)]
struct Meadow {
    ground: TileMap,
    is_night: bool,
    picked: u32,
    /// Where the cursor is in the world.
    lantern: Vec2,
}

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, PixelstagePlugin))
        // The tile map is drawn first, and shows through.
        .insert_resource(ClearColor(Color::NONE))
        .add_systems(Startup, (plant, add_buttons))
        .add_systems(Update, (scroll, carry_lantern))
        .add_systems(Last, draw)
        .run()
}

fn plant(
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    mut store: ResMut<PixelStore>,
) -> Result {
    commands.spawn((Camera2d, PixelCamera::new(Policy::expand(DESIGN)).smooth()));

    let grass = pixelstage::Image::from_fn((32, 16), |x, y| {
        let is_blade = (x * 7 + y / 2 * 13).is_multiple_of(29);
        pixelstage::Color::hex(if is_blade {
            0x7ac74f
        } else {
            [0x3e8948, 0x46944c][x as usize / 16]
        })
    });
    let sheet = Sheet::new(store.add_image(&grass)?, (16, 16))?;
    let ground = store.add_tile_map(&sheet, (2, 2), |x, y| Some(((x + y) % 2).into()))?;
    let ground = ground.repeat(true, true);
    commands.insert_resource(Meadow { ground, is_night: true, picked: 0, lantern: Vec2::ZERO });

    let mushroom = images.add(mushroom());
    for index in 0..120 {
        let (x, y) = (index * 97 % 601 - 300, index * index * 13 % 401 - 200);
        let place = Transform::from_xyz(x as f32, y as f32, 0.0);
        commands.spawn((Sprite::from_image(mushroom.clone()), place, Pickable::default())).observe(
            |click: On<PointerClick>, mut commands: Commands, mut meadow: ResMut<Meadow>| {
                commands.entity(click.entity).despawn();
                meadow.picked += 1;
            },
        );
    }
    Ok(())
}

fn mushroom() -> Image {
    let texels = MUSHROOM.concat().into_bytes().into_iter().flat_map(|letter| match letter {
        b'r' => [228, 59, 68, 255],
        b'd' => [162, 38, 51, 255],
        b'w' => [255, 240, 214, 255],
        _ => [0; 4],
    });
    let size = Extent3d { width: 8, height: 8, depth_or_array_layers: 1 };
    let format = TextureFormat::Rgba8UnormSrgb;
    Image::new(size, TextureDimension::D2, texels.collect(), format, RenderAssetUsages::all())
}

fn add_buttons(mut commands: Commands) {
    let button = |left, right| {
        let position_type = PositionType::Absolute;
        let padding = UiRect::axes(px(4), px(1));
        let node = Node { position_type, left, right, top: px(4), padding, ..default() };
        (node, BackgroundColor(Color::srgb_u8(38, 43, 68)))
    };
    let hard = TextFont::from_font_size(12.0).with_font_smoothing(FontSmoothing::None);
    commands
        .spawn((OnCanvas, button(px(4), auto()), children![(Text::new("Day/night"), hard)]))
        .observe(|_: On<PointerClick>, mut meadow: ResMut<Meadow>| meadow.is_night ^= true);
    commands.spawn((button(auto(), px(4)), children![Text::new("Bars on or off")])).observe(
        |_: On<PointerClick>, mut camera: Single<&mut PixelCamera>| {
            let (expand, letterbox) = (Policy::expand(DESIGN), Policy::letterbox(DESIGN));
            camera.policy = if camera.policy == expand { letterbox } else { expand };
        },
    );
}

fn scroll(
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    mut camera: Single<&mut Transform, With<Camera>>,
) {
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let x = axis(KeyCode::ArrowLeft, KeyCode::ArrowRight);
    let y = axis(KeyCode::ArrowDown, KeyCode::ArrowUp);
    camera.translation += Vec3::new(x, y, 0.0) * 40.0 * time.delta_secs();
}

fn carry_lantern(
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    mut meadow: ResMut<Meadow>,
) {
    let (camera, transform) = *camera;
    if let Some(cursor) = window.cursor_position()
        && let Ok(world) = camera.viewport_to_world_2d(transform, cursor)
    {
        meadow.lantern = world;
    }
}

fn draw(mut canvas: Single<&mut Canvas>, meadow: Res<Meadow>) {
    let ambient = pixelstage::Color::hex(if meadow.is_night { 0x484878 } else { 0xffffff });
    let lantern = (meadow.lantern.x, -meadow.lantern.y);
    canvas.draw(|draw, scene| {
        draw.lit(Lighting::new(ambient).bands(5, 0.5), |draw| {
            draw.camera(scene.camera(), |draw| draw.tiles(meadow.ground, (0, 0)));
            scene.draw(draw);
            draw.camera(scene.camera(), |draw| {
                draw.light(Light::point(lantern, 70, pixelstage::Color::hex(0xffd090)));
            });
        });
        let corner = draw.layout().place(Area::Safe, Anchor::BottomLeft, (80, 10), 4).corner();
        draw.text(&format!("Picked {}", meadow.picked), corner);
    });
}
