//! A lit 3D scene on a 240x135 canvas, reduced to a palette. Click a block to repaint it.

use bevy::prelude::*;
use pixelstage_bevy::pixelstage::{self, Effect};
use pixelstage_bevy::{Canvas, PixelCamera, PixelstagePlugin, Policy};

const PALETTE: [u32; 12] = [
    0x14122b, 0x2b2d57, 0x4a5583, 0x7f8db0, 0xc3cfe0, 0x6b2440, 0xb8404a, 0xef8a62, 0x8a6a2c,
    0xf0cc5a, 0x1f5c4d, 0x4fae6e,
];

#[derive(Resource)]
struct Dither(Effect);

#[derive(Component)]
struct Spins;

fn main() -> Result<AppExit> {
    let dither = Effect::dither(&PALETTE.map(pixelstage::Color::hex), 24)?;
    Ok(App::new()
        .add_plugins((DefaultPlugins, MeshPickingPlugin, PixelstagePlugin))
        .insert_resource(ClearColor(Color::srgb_u8(0x14, 0x12, 0x2b)))
        .insert_resource(GlobalAmbientLight { brightness: 450.0, ..default() })
        .insert_resource(Dither(dither))
        .add_systems(Startup, build)
        .add_systems(Update, spin)
        .add_systems(Last, finish)
        .run())
}

fn build(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let eye = Transform::from_xyz(0.0, 3.5, 7.0).looking_at(Vec3::Y * 0.3, Vec3::Y);
    commands.spawn((Camera3d::default(), eye, PixelCamera::new(Policy::expand((240, 135)))));
    commands.spawn((
        DirectionalLight { illuminance: 2500.0, shadow_maps_enabled: true, ..default() },
        Transform::from_xyz(-3.0, 5.0, 3.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
    let lamp = PointLight { intensity: 150_000.0, range: 3.0, ..default() };
    commands.spawn((lamp, Transform::from_xyz(2.0, 1.0, 2.0)));
    commands.spawn((
        Mesh3d(meshes.add(Cylinder::new(4.0, 0.2))),
        MeshMaterial3d(materials.add(Color::srgb_u8(0x7f, 0x8d, 0xb0))),
    ));

    let block = meshes.add(Cuboid::from_length(1.3));
    let paints = [(0xb8, 0x40, 0x4a), (0xf0, 0xcc, 0x5a), (0x4f, 0xae, 0x6e)]
        .map(|(r, g, b)| materials.add(Color::srgb_u8(r, g, b)));
    for (index, paint) in paints.iter().enumerate() {
        let place = Transform::from_xyz(index as f32 * 2.3 - 2.3, 0.9, 0.0);
        let paints = paints.clone();
        commands
            .spawn((Spins, Mesh3d(block.clone()), MeshMaterial3d(paint.clone()), place))
            .observe(
                move |click: On<PointerClick>,
                      mut blocks: Query<&mut MeshMaterial3d<StandardMaterial>>| {
                    if let Ok(mut paint) = blocks.get_mut(click.entity) {
                        let now = paints.iter().position(|it| *it == paint.0).unwrap_or_default();
                        paint.0 = paints[(now + 1) % paints.len()].clone();
                    }
                },
            );
    }
}

fn spin(time: Res<Time>, blocks: Query<&mut Transform, With<Spins>>) {
    for mut block in blocks {
        block.rotate_y(0.6 * time.delta_secs());
    }
}

fn finish(mut canvas: Single<&mut Canvas>, dither: Res<Dither>) {
    canvas.draw(|draw, _| {
        draw.text("Click a block", (4, 2));
        draw.canvas_effect(&dither.0);
    });
}
