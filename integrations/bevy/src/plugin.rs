//! Puts the systems in Bevy's schedules.

use bevy::camera::CameraUpdateSystems;
use bevy::camera::visibility::VisibilitySystems;
use bevy::core_pipeline::{Core2d, Core2dSystems};
use bevy::image::ImageSamplerDescriptor;
use bevy::picking::PickingSystems;
use bevy::picking::backend::ray::RayMap;
use bevy::picking::events::pointer_events;
use bevy::picking::hover::generate_hovermap;
use bevy::prelude::*;
use bevy::render::camera::{camera_system, extract_cameras, sort_cameras};
use bevy::render::render_resource::{DefaultImageSampler, DefaultImageSamplerDescriptor};
use bevy::render::renderer::{RenderGraph, RenderGraphSystems};
use bevy::render::{Render, RenderApp, RenderStartup, RenderSystems, init_gpu_resource};
use bevy::ui::UiSystems;

use crate::canvas::PixelStore;
use crate::{camera, picking, present, rig, turns, ui};

/// Presents every [`PixelCamera`](crate::PixelCamera). It also makes nearest-neighbour the default
/// filter of images. An image with a sampler of its own keeps that.
#[derive(Clone, Copy, Debug, Default)]
pub struct PixelstagePlugin;

impl Plugin for PixelstagePlugin {
    fn build(&self, app: &mut App) {
        app.register_disabling_component::<rig::Hidden>();
        app.init_resource::<PixelStore>()
            .init_resource::<rig::Rigs>()
            .init_resource::<turns::SavedCameras>()
            .init_resource::<picking::NudgedCursors>()
            .add_observer(camera::replace_defaults);
    }

    // By now every plugin is built, so the order in which they were added does not matter.
    fn finish(&self, app: &mut App) {
        // A server has no renderer. Its cameras then have no layout, and nothing is drawn.
        let Some(render_app) = app.get_sub_app_mut(RenderApp) else { return };
        add_rendering(render_app);
        add_cameras(app);
        if app.world().contains_resource::<RayMap>() {
            add_picking(app);
        }
    }
}

fn add_cameras(app: &mut App) {
    let lay_out = || (rig::drop_unused, rig::lay_out).chain();
    app.add_systems(First, (turns::turn_to_window, rig::restart_lists, lay_out()).chain());
    app.add_systems(
        PreUpdate,
        (
            picking::before_focus.before(UiSystems::Focus),
            picking::after_focus.after(UiSystems::Focus).before(PickingSystems::ProcessInput),
            // The game's picking observers run in `Hover`.
            rig::hide_helpers.after(PickingSystems::Backend).before(PickingSystems::Hover),
        ),
    );
    app.add_systems(
        PostUpdate,
        (
            (rig::show_helpers, lay_out(), turns::turn_to_scene, ui::route, ui::activate_cameras)
                .chain()
                .before(CameraUpdateSystems)
                .before(UiSystems::Prepare),
            turns::fit_projections.in_set(CameraUpdateSystems).after(camera_system),
            turns::aim_cameras
                .after(CameraUpdateSystems)
                .after(TransformSystems::Propagate)
                .after(VisibilitySystems::UpdateFrusta)
                .before(VisibilitySystems::CheckVisibility),
        ),
    );
}

fn add_picking(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (
            picking::snap_rays.in_set(PickingSystems::ProcessInput).after(RayMap::repopulate),
            (picking::pick_canvas_ui, picking::lower_canvas_hits)
                .chain()
                .in_set(PickingSystems::Backend),
            picking::move_events_to_canvas
                .in_set(PickingSystems::Hover)
                .after(generate_hovermap)
                .before(pointer_events),
        ),
    );
}

fn add_rendering(render_app: &mut SubApp) {
    let use_nearest = |mut sampler: ResMut<DefaultImageSamplerDescriptor>| {
        sampler.0 = ImageSamplerDescriptor::nearest();
    };
    render_app
        .add_systems(
            RenderStartup,
            (present::start, use_nearest.before(init_gpu_resource::<DefaultImageSampler>)),
        )
        .add_systems(ExtractSchedule, present::prepare.after(extract_cameras))
        .add_systems(
            Render,
            present::sort_presenters.in_set(RenderSystems::CreateViews).after(sort_cameras),
        )
        .add_systems(
            Core2d,
            present::draw.after(Core2dSystems::MainPass).before(Core2dSystems::PostProcess),
        )
        .add_systems(
            RenderGraph,
            present::submit_unshown
                .after(RenderGraphSystems::Render)
                .before(RenderGraphSystems::Submit),
        );
}
