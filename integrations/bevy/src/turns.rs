//! A pixel camera takes turns. From `PostUpdate` until it is rendered, it targets the scene's
//! texture, so that Bevy culls, lights and rasterises text for that. For the rest of the frame it
//! targets the window, with a projection that matches what the window shows. That is why picking
//! and `Camera::viewport_to_world` need no changes.

use bevy::camera::primitives::Frustum;
use bevy::camera::{CameraOutputMode, RenderTarget, Viewport};
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::Allow;
use bevy::prelude::*;
use bevy::shape::ViewFrustum;

use crate::aim::{Aim, Framing};
use crate::camera::PixelCamera;
use crate::canvas::Canvas;
use crate::rig::Rigs;

/// What the game had set on a camera that now targets the scene.
struct Saved {
    target: RenderTarget,
    viewport: Option<Viewport>,
    output_mode: CameraOutputMode,
    scene: RenderTarget,
}

#[derive(Resource, Default)]
pub(crate) struct SavedCameras(EntityHashMap<Saved>);

/// Turns each pixel camera to its scene, and gives its place on the window to its presenter.
pub(crate) fn turn_to_scene(
    rigs: Res<Rigs>,
    mut saved: ResMut<SavedCameras>,
    canvases: Query<&Canvas>,
    mut cameras: Query<(&mut Camera, &mut RenderTarget, &mut Projection)>,
) {
    for (&entity, rig) in rigs.iter() {
        let Ok([own, presenter, ui]) = cameras.get_many_mut([entity, rig.presenter, rig.ui_camera])
        else {
            continue;
        };
        let (mut camera, mut target, _) = own;
        let (mut presenter, mut presenter_target, mut presenter_projection) = presenter;
        let (mut ui_camera, mut ui_target, _) = ui;
        presenter.is_active = rig.is_shown;
        let frame = canvases.get(entity).ok().and_then(|canvas| canvas.frame.as_ref());
        let (true, Some(frame), Some(scene), Some(ui)) = (rig.is_shown, frame, &rig.scene, &rig.ui)
        else {
            // Bevy reports a camera whose target has gone, even an inactive one.
            *presenter_target = RenderTarget::None { size: UVec2::ONE };
            *ui_target = RenderTarget::None { size: UVec2::ONE };
            continue;
        };
        let (camera, target) = (camera.bypass_change_detection(), target.bypass_change_detection());
        let own = Saved {
            target: std::mem::replace(target, scene.target()),
            viewport: camera.viewport.take(),
            output_mode: std::mem::take(&mut camera.output_mode),
            scene: scene.target(),
        };
        (*presenter_target, *ui_target) = (own.target.clone(), ui.target());
        (presenter.order, ui_camera.order) = (camera.order, camera.order);
        presenter.output_mode = own.output_mode;
        presenter.viewport = own.viewport.as_ref().map(|_| Viewport {
            physical_position: frame.place.rect.min,
            physical_size: frame.place.rect.size(),
            ..default()
        });
        // Bevy then measures the target again, and does not rescale the viewport for a new factor.
        presenter.computed.target_info = None;
        presenter_projection.set_changed();
        saved.0.insert(entity, own);
    }
}

pub(crate) fn fit_projections(
    saved: Res<SavedCameras>,
    mut cameras: Query<(Entity, &mut Projection, &mut Canvas)>,
) {
    for (entity, mut projection, mut canvas) in &mut cameras {
        let layout = canvas.layout().filter(|_| saved.0.contains_key(&entity));
        canvas.framing = layout.map(|layout| Framing::fit(&mut projection, &layout));
    }
}

/// Snaps the projection, not the transform, so the game keeps the camera's exact position.
pub(crate) fn aim_cameras(
    mut cameras: Query<(
        &PixelCamera,
        &GlobalTransform,
        &Projection,
        &mut Canvas,
        &mut Camera,
        &mut Frustum,
    )>,
) {
    for (settings, transform, projection, mut canvas, mut camera, mut frustum) in &mut cameras {
        canvas.aim = canvas.framing.zip(canvas.frame.as_ref()).map(|(framing, frame)| {
            Aim::new(framing, transform, settings.smooth, frame.list.layout(), frame.place.clone())
        });
        let Some(aim) = &canvas.aim else { continue };
        camera.computed.clip_from_view = aim.scene;
        *frustum = Frustum(ViewFrustum::from_clip_from_world_custom_far(
            &(aim.scene * transform.affine().inverse()),
            &transform.translation(),
            &transform.back(),
            projection.far(),
        ));
    }
}

pub(crate) fn turn_to_window(
    mut saved: ResMut<SavedCameras>,
    mut cameras: Query<
        (&mut Camera, &mut RenderTarget, &mut Projection, Option<&Canvas>),
        Allow<Disabled>,
    >,
) {
    for (entity, own) in saved.0.drain() {
        let Ok((mut camera, mut target, mut projection, canvas)) = cameras.get_mut(entity) else {
            continue;
        };
        let camera = camera.bypass_change_detection();
        // A target or viewport that the game has set since then stands.
        if target.normalize(None) == own.scene.normalize(None) {
            *target.bypass_change_detection() = own.target;
        }
        camera.viewport = camera.viewport.take().or(own.viewport);
        camera.output_mode = own.output_mode;
        if let Some(aim) = canvas.and_then(|canvas| canvas.aim.as_ref()) {
            camera.computed.target_info = Some(aim.place.info.clone());
            camera.computed.clip_from_view = aim.screen;
        }
        // If this was its last frame as a pixel camera, Bevy must fit it to the window again.
        projection.set_changed();
    }
}
