//! The scenes in Bevy: a chunk for each tile layer, an entity for each sprite and letter, and a
//! low-resolution target. It has no additive or multiplying sprites, so it sits out those cases.

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::RenderLayers;
use bevy::camera::{RenderTarget, ScalingMode};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::{Extent3d, PollType, TextureDimension, TextureFormat};
use bevy::render::renderer::RenderDevice;
use bevy::sprite::{Anchor, SpriteAlphaMode};
use bevy::sprite_render::{AlphaMode2d, TileData, TilemapChunk, TilemapChunkTileData};
use bevy::window::{PresentMode, WindowResolution};
use pixelstage_peers::{ATLAS, Part, Piece, Run, TILE, TileLayer};

const FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;

#[derive(Resource)]
struct Play {
    run: Run,
    atlas: Handle<Image>,
    canvas: Handle<Image>,
    layers: Vec<Entity>,
    /// Each is in front of the one before. Those that a frame does not need are hidden.
    pieces: Vec<Entity>,
}

fn main() -> AppExit {
    let run = Run::from_arguments();
    let [width, height] = run.scene.case.screen();
    let window = Window {
        resolution: WindowResolution::new(width, height).with_scale_factor_override(1.0),
        present_mode: PresentMode::AutoNoVsync,
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(ImagePlugin::default_nearest())
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .disable::<PipelinedRenderingPlugin>();
    let [r, g, b] = run.scene.backdrop();
    App::new()
        .add_plugins(plugins)
        .insert_resource(ClearColor(Color::srgb_u8(r, g, b)))
        .insert_resource(Play {
            run,
            atlas: default(),
            canvas: default(),
            layers: Vec::new(),
            pieces: Vec::new(),
        })
        .add_systems(Startup, build)
        .add_systems(First, next_frame)
        .add_systems(Update, draw)
        .run()
}

fn image([width, height]: [u32; 2], layers: u32, rgba: Vec<u8>) -> Image {
    let size = Extent3d { width, height, depth_or_array_layers: layers };
    Image::new(size, TextureDimension::D2, rgba, FORMAT, RenderAssetUsages::all())
}

/// It shows `size` world pixels, down and to the right of 0,0.
fn camera(size: Vec2) -> impl Bundle {
    let projection = OrthographicProjection {
        scaling_mode: ScalingMode::Fixed { width: size.x, height: size.y },
        viewport_origin: Vec2::Y,
        ..OrthographicProjection::default_2d()
    };
    (Camera2d, Projection::from(projection), Msaa::Off, Tonemapping::None, DebandDither::Disabled)
}

fn build(mut commands: Commands, mut play: ResMut<Play>, mut images: ResMut<Assets<Image>>) {
    let Play { run: Run { scene, .. }, atlas, canvas, layers, .. } = &mut *play;
    let ([width, height], zoom) = (scene.case.canvas(), scene.case.zoom());
    let view = camera(UVec2::new(width, height).as_vec2());
    if zoom > 1 {
        commands.spawn(view);
    } else {
        *canvas = images.add(match scene.buffer() {
            Some(buffer) => image([width, height], 1, buffer.to_vec()),
            None => Image::new_target_texture(width, height, FORMAT, None),
        });
        if scene.buffer().is_none() {
            let first = Camera { order: -1, ..default() };
            commands.spawn((view, first, RenderTarget::Image(canvas.clone().into())));
        }
        let on_screen = RenderLayers::layer(1);
        commands.spawn((Sprite::from_image(canvas.clone()), Anchor::TOP_LEFT, on_screen.clone()));
        commands.spawn((camera(UVec2::new(width, height).as_vec2()), on_screen));
    }

    *atlas = images.add(image([ATLAS; 2], 1, scene.atlas.clone()));
    // A chunk wants its tiles as the layers of one texture, and its rows from the bottom up.
    let (across, rows) = (ATLAS / TILE, Vec::from_iter(scene.atlas.chunks(4 * TILE as usize)));
    let row =
        |tile: u32, y: u32| rows[((tile / across * TILE + y) * across + tile % across) as usize];
    let tiles = (0..across * across).flat_map(|tile| (0..TILE).flat_map(move |y| row(tile, y)));
    let tileset = images.add(image([TILE; 2], across * across, tiles.copied().collect()));
    for layer in &scene.layers {
        let cells = layer.cells.chunks(TileLayer::CELLS[0] as usize).rev().flatten();
        let cells = cells.map(|cell| cell.map(|tile| TileData::from_tileset_index(tile as u16)));
        let chunk = TilemapChunk {
            chunk_size: TileLayer::CELLS.into(),
            tile_display_size: UVec2::splat(TILE),
            tileset: tileset.clone(),
            alpha_mode: if layers.is_empty() { AlphaMode2d::Opaque } else { AlphaMode2d::Blend },
        };
        layers.push(commands.spawn((chunk, TilemapChunkTileData(cells.collect()))).id());
    }
}

fn next_frame(mut play: ResMut<Play>, device: Res<RenderDevice>) {
    device.poll(PollType::wait_indefinitely()).expect("the GPU hung");
    if !play.run.next_frame() {
        std::process::exit(0);
    }
}

fn draw(
    mut commands: Commands,
    mut play: ResMut<Play>,
    mut images: ResMut<Assets<Image>>,
    mut chunks: Query<&mut Transform, With<TilemapChunk>>,
    mut sprites: Query<(&mut Sprite, &mut Transform, &mut Visibility), Without<TilemapChunk>>,
) {
    let Play { run: Run { scene, .. }, atlas, canvas, layers, pieces } = &mut *play;
    if let (Some(buffer), Some(mut image)) = (scene.buffer(), images.get_mut(&*canvas)) {
        image.data.get_or_insert_default().copy_from_slice(buffer);
    }
    let to_world = |at: Vec2| Vec2::new(at.x, -at.y) / scene.case.zoom() as f32;
    let middle = (UVec2::from(TileLayer::CELLS) * TILE * scene.case.zoom()).as_vec2() / 2.0;
    for ((entity, layer), depth) in layers.iter().zip(&scene.layers).zip(-10i8..) {
        if let Ok(mut transform) = chunks.get_mut(*entity) {
            let at = to_world(middle - UVec2::from(layer.scroll).as_vec2());
            transform.translation = at.extend(depth.into());
        }
    }
    let mut count = 0;
    for (part, [r, g, b]) in scene.parts().filter(|(part, _)| *part != Part::Tiles) {
        let color = Color::srgb_u8(r, g, b);
        scene.pieces(part, |Piece { source, side, at }| {
            let corner = UVec2::from(source).as_vec2();
            let rect = Some(Rect::from_corners(corner, corner + side as f32));
            let place = to_world(at.into()).extend(count as f32 / 256.0);
            match pieces.get(count).and_then(|entity| sprites.get_mut(*entity).ok()) {
                Some((mut sprite, mut transform, mut visibility)) => {
                    if (sprite.rect, sprite.color) != (rect, color) {
                        (sprite.rect, sprite.color) = (rect, color);
                    }
                    transform.translation = place;
                    visibility.set_if_neq(Visibility::Inherited);
                }
                None => {
                    // Blended sprites are drawn in order, with a call for each change of picture.
                    let alpha_mode = SpriteAlphaMode::Mask(0.5);
                    let sprite =
                        Sprite { image: atlas.clone(), rect, color, alpha_mode, ..default() };
                    let placed = (sprite, Anchor::TOP_LEFT, Transform::from_translation(place));
                    pieces.push(commands.spawn(placed).id());
                }
            }
            count += 1;
        });
    }
    for entity in &pieces[count..] {
        if let Ok((.., mut visibility)) = sprites.get_mut(*entity) {
            visibility.set_if_neq(Visibility::Hidden);
        }
    }
}
