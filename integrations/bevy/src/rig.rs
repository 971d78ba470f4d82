//! The helper cameras and layers that go with each pixel camera, and each frame's layout.

use bevy::camera::RenderTarget;
use bevy::camera::visibility::RenderLayers;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::query::Allow;
use bevy::prelude::*;
use bevy::ui_render::UiAntiAlias;
use pixelstage::{Error, Layout, Size};

use crate::aim::scene_size;
use crate::camera::PixelCamera;
use crate::canvas::Canvas;
use crate::layer::{Layer, Layers};
use crate::place::{Place, Targets};

/// Marks a camera of ours.
#[derive(Component)]
pub(crate) struct Helper;

/// Keeps a helper out of every query. Games ask for `Single<&Camera>`, and Bevy would skip those
/// systems in silence if it matched three.
#[derive(Component)]
pub(crate) struct Hidden;

pub(crate) struct Rig {
    /// Puts the canvas on the window, and then any UI at the screen's resolution.
    pub presenter: Entity,
    /// Renders the UI that is on the canvas.
    pub ui_camera: Entity,
    pub scene: Option<Layer>,
    /// Covers the safe area.
    pub ui: Option<Layer>,
    /// Whether the camera is active and has a layout.
    pub is_shown: bool,
    /// Whether it is shown with UI on the canvas.
    pub has_ui: bool,
    /// Set when the layers belong to a device or a store that has been replaced.
    pub is_stale: bool,
}

/// By the entity of the pixel camera.
#[derive(Resource, Default, Deref, DerefMut)]
pub(crate) struct Rigs(EntityHashMap<Rig>);

impl Rig {
    fn spawn(commands: &mut Commands) -> Self {
        let mut helper = |name: &'static str, anti_alias: UiAntiAlias| {
            let camera = Camera { is_active: false, clear_color: Color::NONE.into(), ..default() };
            let settings = (Msaa::Off, Tonemapping::None, RenderLayers::none(), anti_alias);
            let target = RenderTarget::None { size: UVec2::ONE };
            let mut helper =
                commands.spawn((Name::new(name), Helper, Camera2d, camera, target, settings));
            // A system that moves the one camera must find only one, even in `PostUpdate`.
            helper.remove::<Transform>().id()
        };
        Self {
            presenter: helper("pixelstage presenter", UiAntiAlias::On),
            ui_camera: helper("pixelstage canvas UI", UiAntiAlias::Off),
            scene: None,
            ui: None,
            is_shown: false,
            has_ui: false,
            is_stale: false,
        }
    }

    fn free_layers(&mut self, layers: &mut Layers) {
        layers.free(&mut self.scene);
        layers.free(&mut self.ui);
    }

    fn lay_out(
        &mut self,
        canvas: &mut Canvas,
        settings: &PixelCamera,
        place: Place,
        layers: &mut Layers,
    ) -> Result<(), Error> {
        let layout = Layout::new(settings.policy, place.screen(settings.insets))?;
        let scene = layers.resize(&mut self.scene, scene_size(&layout))?;
        let safe = layout.safe();
        layers.resize(&mut self.ui, Size::new(safe.width.max(1), safe.height.max(1)))?;
        canvas.lay_out(layout, place, scene.sprite());
        Ok(())
    }
}

/// Drops the rigs whose camera has gone, or whose helpers the game has despawned.
pub(crate) fn drop_unused(
    mut commands: Commands,
    mut rigs: ResMut<Rigs>,
    mut layers: Layers,
    cameras: Query<(), With<PixelCamera>>,
    helpers: Query<(), (With<Helper>, Allow<Hidden>)>,
    mut abandoned: Query<&mut Canvas, Without<PixelCamera>>,
) {
    rigs.retain(|&camera, rig| {
        let own = [rig.presenter, rig.ui_camera];
        let is_used = cameras.contains(camera) && own.iter().all(|&it| helpers.contains(it));
        if !is_used || std::mem::take(&mut rig.is_stale) || layers.device.is_changed() {
            rig.free_layers(&mut layers);
        }
        if !is_used {
            for helper in own.into_iter().filter(|&it| helpers.contains(it)) {
                commands.entity(helper).despawn();
            }
            if let Ok(mut canvas) = abandoned.get_mut(camera) {
                *canvas = Canvas::default();
            }
        }
        is_used
    });
}

/// Runs before the game's systems, so that they can read the layout, and again after them, so that
/// a new camera or policy shows on the same frame.
pub(crate) fn lay_out(
    mut commands: Commands,
    mut rigs: ResMut<Rigs>,
    mut layers: Layers,
    targets: Targets,
    mut cameras: Query<(Entity, &PixelCamera, &Camera, &RenderTarget, &mut Canvas)>,
) {
    for (entity, settings, camera, target, mut canvas) in &mut cameras {
        let rig = rigs.entry(entity).or_insert_with(|| Rig::spawn(&mut commands));
        let place = targets.place(target, camera.viewport.as_ref(), &layers.views);
        let result = place.map(|place| rig.lay_out(&mut canvas, settings, place, &mut layers));
        if result != Some(Ok(())) {
            (canvas.frame, canvas.aim) = (None, None);
            canvas.report(result.and_then(Result::err));
        }
        rig.is_shown = camera.is_active && canvas.frame.is_some();
    }
}

pub(crate) fn restart_lists(mut canvases: Query<&mut Canvas>) {
    canvases.iter_mut().for_each(|mut canvas| canvas.restart());
}

pub(crate) fn hide_helpers(mut commands: Commands, helpers: Query<Entity, With<Helper>>) {
    for helper in helpers {
        commands.entity(helper).try_insert(Hidden);
    }
}

pub(crate) fn show_helpers(mut commands: Commands, helpers: Query<Entity, With<Hidden>>) {
    for helper in helpers {
        commands.entity(helper).try_remove::<Hidden>();
    }
}
