//! Makes pointers hit what is drawn under them: in the scene, and in the UI on the canvas.

use bevy::camera::{NormalizedRenderTarget, RenderTarget, Viewport};
use bevy::ecs::message::MessageMutator;
use bevy::picking::backend::PointerHits;
use bevy::picking::backend::ray::RayMap;
use bevy::picking::events::PointerState;
use bevy::picking::hover::HoverMap;
use bevy::picking::pointer::{Location, PointerAction, PointerId, PointerInput, PointerLocation};
use bevy::prelude::*;
use bevy::ui::picking_backend::ui_picking;
use bevy::window::WindowRef;

use crate::aim::Aim;
use crate::canvas::Canvas;
use crate::rig::{Helper, Rig, Rigs};

/// Sends each ray through the centre of the canvas pixel under the pointer, and none from the bars.
pub(crate) fn snap_rays(
    mut rays: ResMut<RayMap>,
    cameras: Query<(&Canvas, &GlobalTransform)>,
    helpers: Query<(), With<Helper>>,
    pointers: Query<(&PointerId, &PointerLocation)>,
) {
    rays.map.retain(|id, ray| {
        let Ok((Canvas { aim: Some(aim), .. }, transform)) = cameras.get(id.camera) else {
            return !helpers.contains(id.camera);
        };
        let pointer = pointers.iter().find(|(pointer, _)| **pointer == id.pointer);
        let pixel = pointer.and_then(|(_, it)| Some(aim.place.pixel_at(it.location()?.position)));
        pixel.and_then(|pixel| aim.ray(transform, pixel)).map(|snapped| *ray = snapped).is_some()
    });
}

/// The pixel of the canvas's UI at a logical position, and whether the screen shows the canvas there.
fn ui_pixel(aim: &Aim, position: Vec2) -> (Vec2, bool) {
    let (hit, safe) = (aim.layout.to_canvas(aim.place.pixel_at(position)), aim.layout.safe());
    let [pixel, corner] = [[hit.canvas.x, hit.canvas.y], [safe.x, safe.y]].map(IVec2::from);
    (pixel.as_vec2() - corner.as_vec2(), hit.inside)
}

/// Each rig that has UI on its canvas.
fn with_ui<'a>(
    rigs: &'a Rigs,
    canvases: &'a Query<&Canvas>,
) -> impl Iterator<Item = (&'a Rig, &'a Aim)> {
    let rigs = rigs.iter().filter(|(_, rig)| rig.has_ui);
    rigs.filter_map(|(&camera, rig)| Some((rig, canvases.get(camera).ok()?.aim.as_ref()?)))
}

/// Runs Bevy's UI backend again, with the pointers moved onto each canvas for the while. The hits
/// then belong to the real pointers, and block what is behind them.
pub(crate) fn pick_canvas_ui(world: &mut World) -> Result {
    for moved in world.run_system_cached(pointers_on_canvases)? {
        let swap = |world: &mut World, (entity, location): (Entity, Option<Location>)| {
            let mut pointer = world.get_mut::<PointerLocation>(entity)?;
            let own = &mut pointer.bypass_change_detection().location;
            Some((entity, std::mem::replace(own, location)))
        };
        let real: Vec<_> = moved.into_iter().filter_map(|it| swap(world, it)).collect();
        let picked = world.run_system_cached(ui_picking);
        real.into_iter().for_each(|it| _ = swap(world, it));
        picked?;
    }
    Ok(())
}

fn pointers_on_canvases(
    rigs: Res<Rigs>,
    canvases: Query<&Canvas>,
    pointers: Query<(Entity, &PointerLocation)>,
) -> Vec<Vec<(Entity, Option<Location>)>> {
    let on_canvas = |rig: &Rig, aim: &Aim, pointer: &PointerLocation| {
        let location = pointer.location().filter(|it| it.target == aim.place.target)?;
        let (pixel, inside) = ui_pixel(aim, location.position);
        let target = rig.ui.as_ref()?.target().normalize(None)?;
        inside.then_some(Location { target, position: pixel + 0.5 })
    };
    with_ui(&rigs, &canvases)
        .map(|(rig, aim)| pointers.iter().map(|(id, it)| (id, on_canvas(rig, aim, it))).collect())
        .collect()
}

/// Bevy puts all UI half a step above its camera. The canvas's is below the screen's.
pub(crate) fn lower_canvas_hits(rigs: Res<Rigs>, mut messages: MessageMutator<PointerHits>) {
    for hits in messages.read() {
        let camera = hits.picks.first().map(|(_, hit)| hit.camera);
        if rigs.values().any(|rig| Some(rig.ui_camera) == camera) {
            hits.order -= 0.25;
        }
    }
}

/// Widgets such as sliders compare an event's position with their own, so the events for UI on the
/// canvas must be in canvas pixels. A drag keeps the units that it began with.
pub(crate) fn move_events_to_canvas(
    rigs: Res<Rigs>,
    canvases: Query<&Canvas>,
    state: Option<Res<PointerState>>,
    hovered: Option<Res<HoverMap>>,
    mut inputs: MessageMutator<PointerInput>,
) {
    let (Some(state), Some(hovered)) = (state, hovered) else { return };
    for PointerInput { pointer_id, location, action } in inputs.read() {
        let buttons = PointerButton::iter().filter_map(|button| state.get(*pointer_id, button));
        let pressed = buttons.flat_map(|it| it.pressing.values().map(|(_, _, hit)| hit));
        let mut pressed = pressed.peekable();
        let is_held = pressed.peek().is_some();
        let under = hovered.get(&*pointer_id).filter(|_| !is_held).into_iter();
        let hits: Vec<_> = pressed.chain(under.flat_map(|it| it.values())).collect();
        let is_hit = |rig: &Rig| hits.iter().any(|hit| hit.camera == rig.ui_camera);
        let Some((_, aim)) = with_ui(&rigs, &canvases).find(|(rig, _)| is_hit(rig)) else {
            continue;
        };
        let pixel = ui_pixel(aim, location.position).0;
        if let PointerAction::Move { delta } = action {
            *delta = pixel - ui_pixel(aim, location.position - *delta).0;
        }
        location.position = pixel + 0.5;
    }
}

/// The windows whose cursor has been moved for Bevy's focus system, and where it was.
#[derive(Resource, Default)]
pub(crate) struct NudgedCursors(Vec<(Entity, Vec2)>);

/// `Interaction` and `RelativeCursorPosition` come from a system that takes a window's cursor less
/// the viewport's corner. For that system, each UI camera gets the corner that gives the right pixel.
pub(crate) fn before_focus(
    rigs: Res<Rigs>,
    canvases: Query<&Canvas>,
    mut windows: Query<&mut Window>,
    mut nudged: ResMut<NudgedCursors>,
    touches: Res<Touches>,
    mut helpers: Query<(&mut Camera, &mut RenderTarget), With<Helper>>,
) {
    for (rig, aim) in with_ui(&rigs, &canvases) {
        let NormalizedRenderTarget::Window(window) = aim.place.target else { continue };
        let cursor = windows.get(window.entity()).ok().and_then(Window::cursor_position);
        let Some(cursor) = cursor.or(touches.first_pressed_position()) else { continue };
        let (pixel, inside) = ui_pixel(aim, cursor);
        let physical = aim.place.pixel_at(cursor);
        let corner =
            IVec2::new(physical.x, physical.y).as_vec2() + aim.place.rect.min.as_vec2() - pixel;
        if let Ok((mut camera, mut target)) = helpers.get_mut(rig.ui_camera)
            && inside
            && corner.min_element() >= 0.0
        {
            *target = RenderTarget::Window(WindowRef::Entity(window.entity()));
            camera.viewport = Some(Viewport { physical_position: corner.as_uvec2(), ..default() });
        }
        // Bevy counts a point on a node's edge as outside, which here would lose a canvas pixel.
        if let Ok(mut own) = windows.get_mut(window.entity())
            && let Some(cursor) = own.physical_cursor_position()
        {
            own.bypass_change_detection()
                .set_physical_cursor_position(Some(cursor.as_dvec2() + 0.01));
            nudged.0.push((window.entity(), cursor));
        }
    }
}

pub(crate) fn after_focus(
    rigs: Res<Rigs>,
    mut windows: Query<&mut Window>,
    mut nudged: ResMut<NudgedCursors>,
    mut helpers: Query<(&mut Camera, &mut RenderTarget), With<Helper>>,
) {
    for (window, cursor) in nudged.0.drain(..).rev() {
        if let Ok(mut window) = windows.get_mut(window) {
            window.bypass_change_detection().set_physical_cursor_position(Some(cursor.as_dvec2()));
        }
    }
    for rig in rigs.values() {
        if let (Some(ui), Ok((mut camera, mut target))) = (&rig.ui, helpers.get_mut(rig.ui_camera))
        {
            (camera.viewport, *target) = (None, ui.target());
        }
    }
}
