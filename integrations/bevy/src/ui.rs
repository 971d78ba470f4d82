//! Sends each tree of Bevy UI to the canvas or to the screen.

use bevy::prelude::*;

use crate::rig::{Helper, Rigs};

/// On a root `Node`, puts that tree of UI on the canvas. It is laid out in canvas pixels within the
/// safe area, and effects apply to it. Other UI is drawn at the screen's resolution, over everything.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Node)]
pub struct OnCanvas;

/// On a root whose `UiTargetCamera` we have set.
#[derive(Component)]
pub(crate) struct Routed {
    /// What the game had set, to be put back when the pixel camera goes.
    asked: Option<Entity>,
    to: Entity,
}

pub(crate) fn route(
    mut commands: Commands,
    mut rigs: ResMut<Rigs>,
    default_camera: DefaultUiCamera,
    roots: Query<
        (Entity, Option<&UiTargetCamera>, Option<&Routed>, Has<OnCanvas>),
        (With<Node>, Without<ChildOf>),
    >,
    misplaced: Query<(), (With<OnCanvas>, With<ChildOf>)>,
) {
    if !misplaced.is_empty() {
        warn_once!("pixelstage: `OnCanvas` does nothing on a child. Put it on the root `Node`");
    }
    rigs.values_mut().for_each(|rig| rig.has_ui = false);
    let default_camera = default_camera.get();
    for (root, target, routed, is_on_canvas) in roots {
        let target = target.map(UiTargetCamera::entity);
        let routed = routed.filter(|routed| Some(routed.to) == target);
        let asked = routed.map_or(target, |routed| routed.asked);
        let camera = asked.or(default_camera);
        let owner = rigs.iter_mut().find(|(entity, rig)| {
            rig.is_shown && camera.is_some_and(|it| it == **entity || it == rig.presenter)
        });
        let to = owner.map(|(_, rig)| {
            rig.has_ui |= is_on_canvas;
            if is_on_canvas { rig.ui_camera } else { rig.presenter }
        });
        let mut root = commands.entity(root);
        match (to.filter(|&to| Some(to) != camera), routed, asked) {
            (Some(to), ..) if Some(to) == target => {}
            (Some(to), ..) => _ = root.try_insert((UiTargetCamera(to), Routed { asked, to })),
            (None, Some(_), Some(asked)) => {
                root.try_remove::<Routed>().try_insert(UiTargetCamera(asked));
            }
            (None, Some(_), None) => _ = root.try_remove::<(Routed, UiTargetCamera)>(),
            (None, None, _) => {}
        }
    }
}

/// A game with no UI on the canvas pays for no camera.
pub(crate) fn activate_cameras(rigs: Res<Rigs>, mut helpers: Query<&mut Camera, With<Helper>>) {
    for rig in rigs.values() {
        if let Ok(mut camera) = helpers.get_mut(rig.ui_camera) {
            camera.is_active = rig.has_ui;
        }
    }
}
