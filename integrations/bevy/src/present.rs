//! The render world's part: prepares each canvas, and draws it in its presenter's pass.

use std::collections::VecDeque;

use bevy::camera::CompositingSpace;
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bevy::render::MainWorld;
use bevy::render::camera::{CameraMainPassTextureFormats, SortedCameras};
use bevy::render::renderer::{
    PendingCommandBuffers, RenderContext, RenderDevice, RenderQueue, ViewQuery,
};
use bevy::render::sync_world::RenderEntity;
use bevy::render::view::ViewTarget;
use pixelstage::{Area, Error, Renderer, ScreenPoint, ScreenRect, View, wgpu};

use crate::camera::PixelCamera;
use crate::canvas::{Canvas, PixelStore};
use crate::rig::{Rig, Rigs};
use crate::transfer::Transfer;

/// Entities here are the presenters', in the render world.
#[derive(Resource)]
pub(crate) struct Presenters {
    gpu: Gpu,
    /// Each view, and where on the target it goes.
    views: EntityHashMap<(View, URect)>,
    /// In the order in which they were prepared, which is the order that they must be submitted in.
    prepared: VecDeque<(Entity, wgpu::CommandBuffer)>,
}

struct Gpu {
    device: wgpu::Device,
    renderer: Renderer,
    transfer: Transfer,
}

/// Bevy runs this again after it has replaced a lost device.
pub(crate) fn start(mut commands: Commands, device: Res<RenderDevice>, queue: Res<RenderQueue>) {
    let device = device.wgpu_device().clone();
    let gpu =
        Gpu { renderer: Renderer::new(&device, &queue), transfer: Transfer::new(&device), device };
    commands.insert_resource(Presenters { gpu, views: default(), prepared: default() });
}

/// Runs during extraction, the one time when the game's store is free while the renderer is too.
pub(crate) fn prepare(
    mut main: ResMut<MainWorld>,
    presenters: Option<ResMut<Presenters>>,
    formats: Res<CameraMainPassTextureFormats>,
) {
    let Some(presenters) = presenters else { return };
    let Presenters { gpu, views, prepared } = presenters.into_inner();
    let mut last_views = std::mem::take(views);
    // Bevy has stopped rendering. More work on a lost device would restart its recovery each frame.
    if !prepared.is_empty() {
        return;
    }
    main.resource_scope(|main, mut rigs: Mut<Rigs>| {
        let mut shown: Vec<_> = rigs.iter_mut().filter(|(_, rig)| rig.is_shown).collect();
        shown.sort_by_key(|(camera, _)| main.get::<Camera>(**camera).map(|it| it.order));
        std::mem::swap(&mut gpu.renderer.store, &mut main.resource_mut::<PixelStore>().0);
        for (&camera, rig) in shown {
            let presenter = main.get::<RenderEntity>(rig.presenter).map(RenderEntity::id);
            let Some((presenter, &format)) = presenter.and_then(|it| Some((it, formats.get(&it)?)))
            else {
                continue;
            };
            let Some(&PixelCamera { policy, bars, .. }) = main.get(camera) else { continue };
            let is_encoded = main.get(camera) == Some(&CompositingSpace::Srgb);
            let Some(mut canvas) = main.get_mut::<Canvas>(camera) else { continue };
            let Some(rect) = canvas.frame.as_ref().map(|frame| frame.place.rect) else { continue };
            let mut view =
                last_views.remove(&presenter).map_or_else(|| View::new(policy, format), |it| it.0);
            (view.bars, view.format) = (bars, format.into());
            let mut encoder = gpu.device.create_command_encoder(&default());
            let result = gpu.record(&mut encoder, &mut view, rig, &canvas, is_encoded);
            canvas.report(result.err());
            views.insert(presenter, (view, rect));
            prepared.push_back((presenter, encoder.finish()));
        }
        std::mem::swap(&mut gpu.renderer.store, &mut main.resource_mut::<PixelStore>().0);
    });
}

impl Gpu {
    fn record(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        view: &mut View,
        rig: &mut Rig,
        canvas: &Canvas,
        is_encoded: bool,
    ) -> Result<(), Error> {
        let (Some(frame), Some(scene)) = (&canvas.frame, canvas.scene()) else { return Ok(()) };
        let (layout, ui) = (frame.list.layout(), rig.ui.as_ref().filter(|_| rig.has_ui));
        let layers = rig.scene.iter().map(|it| (it, is_encoded)).chain(ui.map(|it| (it, false)));
        for (layer, is_encoded) in layers {
            let target = self.renderer.offscreen_texture(layer.offscreen, encoder);
            rig.is_stale = target.is_err();
            self.transfer.record(encoder, &layer.texture, &target?, is_encoded);
        }
        view.policy = layout.policy();
        let mut prepare = |with_list: bool| {
            let draw = view.begin(layout.screen())?;
            if !(with_list && frame.has_scene) {
                scene.draw(draw);
            }
            if with_list {
                draw.append(&frame.list);
            }
            if let Some(ui) = ui {
                draw.sprite(ui.offscreen.sprite(), layout.area(Area::Safe).corner());
            }
            view.prepare(&mut self.renderer, encoder)
        };
        // A mistake in the game's list must not freeze Bevy's part of the picture.
        prepare(true).inspect_err(|_| _ = prepare(false))
    }
}

/// A presenter has the order of its pixel camera, and must come after it.
pub(crate) fn sort_presenters(presenters: Res<Presenters>, mut cameras: ResMut<SortedCameras>) {
    cameras.0.sort_by_key(|camera| (camera.order, presenters.views.contains_key(&camera.entity)));
}

pub(crate) fn draw(
    target: ViewQuery<&ViewTarget>,
    presenters: ResMut<Presenters>,
    mut context: RenderContext,
) {
    let Presenters { views, prepared, .. } = presenters.into_inner();
    let presenter = target.entity();
    let Some((view, rect)) = views.get(&presenter) else { return };
    let count = prepared.iter().position(|it| it.0 == presenter).map_or(0, |index| index + 1);
    prepared.drain(..count).for_each(|(_, commands)| context.add_command_buffer(commands));
    let mut pass = context.command_encoder().begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("pixelstage present pass"),
        color_attachments: &[Some(target.into_inner().get_color_attachment())],
        ..default()
    });
    let corner = ScreenPoint::new(rect.min.x as i32, rect.min.y as i32);
    view.render_at(
        &mut pass,
        corner,
        ScreenRect::new(corner.x, corner.y, rect.width(), rect.height()),
    );
}

/// A frame that no window shows may still draw into the game's offscreen canvases.
pub(crate) fn submit_unshown(
    mut presenters: ResMut<Presenters>,
    mut pending: ResMut<PendingCommandBuffers>,
) {
    pending.push(presenters.prepared.drain(..).map(|(_, commands)| commands));
}
