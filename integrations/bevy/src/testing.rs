//! Runs a Bevy game with no window, for [`Golden`](pixelstage::testing::Golden) and
//! [`assert_crisp`](pixelstage::testing::assert_crisp).

use std::time::{Duration, Instant};

use bevy::app::{PluginGroupBuilder, PluginsState, TerminalCtrlCHandlerPlugin};
use bevy::camera::{ManualTextureViewHandle, NormalizedRenderTarget};
use bevy::ecs::change_detection::Tick;
use bevy::input::ButtonState;
use bevy::input::mouse::MouseButtonInput;
use bevy::log::LogPlugin;
use bevy::math::DVec2;
use bevy::prelude::*;
use bevy::render::camera::{ExtractedCamera, sort_cameras};
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::PipelineCache;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::settings::WgpuSettings;
use bevy::render::texture::ManualTextureViews;
use bevy::render::{Render, RenderApp, RenderPlugin, RenderSystems};
use bevy::time::TimeUpdateStrategy;
use bevy::window::{PrimaryWindow, WindowEvent, WindowResized};
use bevy::winit::WinitPlugin;
use pixelstage::testing::Headless;
use pixelstage::{Capture, Error, Size, wgpu};

use crate::canvas::Canvas;
use crate::layer::add_view;

/// A mesh or material takes up to this many frames to reach the screen once it is loaded.
const QUIET_FRAMES: u32 = 3;
const PATIENCE: Duration = Duration::from_secs(120);

/// Bevy's `DefaultPlugins` with no event loop, logger or render thread. They use the adapter that
/// pixelstage's own kit does, which is a software one wherever there is one.
pub fn default_plugins() -> Result<PluginGroupBuilder, Error> {
    let adapter = Headless::shared()?.connection().adapter.get_info();
    let settings = WgpuSettings {
        backends: Some(adapter.backend.into()),
        adapter_name: Some(adapter.name),
        ..default()
    };
    let render_creation = settings.into();
    let render =
        RenderPlugin { render_creation, synchronous_pipeline_compilation: true, ..default() };
    let mut plugins = DefaultPlugins.build().set(render).disable::<WinitPlugin>();
    plugins = plugins.disable::<LogPlugin>().disable::<TerminalCtrlCHandlerPlugin>();
    if plugins.contains::<PipelinedRenderingPlugin>() {
        plugins = plugins.disable::<PipelinedRenderingPlugin>();
    }
    Ok(plugins)
}

/// An `App` whose primary window is only a texture. Each frame lasts a sixtieth of a second.
#[derive(Deref, DerefMut)]
pub struct TestApp {
    #[deref]
    app: App,
    window: Entity,
    screen: Option<(ManualTextureViewHandle, wgpu::TextureView)>,
    /// The screen's size, and when Bevy got the device that it is on.
    made_for: Option<(UVec2, Tick)>,
}

/// In the render world: the window, and the texture that stands in for it.
#[derive(Resource)]
struct StandIn(Entity, ManualTextureViewHandle);

impl TestApp {
    /// Takes an app that was made with [`default_plugins`].
    pub fn new(mut app: App) -> Result<Self, Error> {
        let refusal =
            || Error::Gpu("a `TestApp` needs `default_plugins` and a primary window".into());
        let mut windows = app.world_mut().query_filtered::<Entity, With<PrimaryWindow>>();
        let window = windows.single(app.world()).map_err(|_| refusal())?;
        if app.is_plugin_added::<PipelinedRenderingPlugin>() {
            return Err(refusal());
        }
        let redirect = redirect.in_set(RenderSystems::CreateViews).before(sort_cameras);
        app.get_sub_app_mut(RenderApp).ok_or_else(refusal)?.add_systems(Render, redirect);
        while app.plugins_state() == PluginsState::Adding {
            bevy::tasks::tick_global_task_pools_on_main_thread();
        }
        app.finish();
        app.cleanup();
        Ok(Self { app, window, screen: None, made_for: None })
    }

    /// Gives the window a size in physical pixels, and a DPI factor. A zero side minimises it.
    pub fn resize(&mut self, size: impl Into<Size>, factor: f32) {
        let (Size { width, height }, window) = (size.into(), self.window);
        self.change_window(|window| {
            window.resolution.set_scale_factor_override(Some(factor));
            window.resolution.set_physical_resolution(width, height);
        });
        let (width, height) = (width as f32 / factor, height as f32 / factor);
        self.app.world_mut().write_message(WindowResized { window, width, height });
    }

    /// Moves the mouse to a physical pixel of the window, for the next frame.
    pub fn hover(&mut self, x: u32, y: u32) {
        let mut position = Vec2::ZERO;
        self.change_window(|window| {
            window.set_physical_cursor_position(Some(DVec2::new(x.into(), y.into())));
            position = UVec2::new(x, y).as_vec2() / window.scale_factor();
        });
        self.send(CursorMoved { window: self.window, position, delta: None });
    }

    /// Presses or releases the left button, for the next frame.
    pub fn set_button(&mut self, state: ButtonState) {
        self.send(MouseButtonInput { button: MouseButton::Left, state, window: self.window });
    }

    /// Moves to a physical pixel, presses and releases. It takes three frames.
    pub fn click(&mut self, x: u32, y: u32) -> Result<(), Error> {
        self.hover(x, y);
        for state in [ButtonState::Pressed, ButtonState::Released] {
            self.run_frames(1)?;
            self.set_button(state);
        }
        self.run_frames(1)
    }

    /// Updates and renders. It stops at the first [`Canvas::error`], or failure of the GPU.
    pub fn run_frames(&mut self, count: u32) -> Result<(), Error> {
        (0..count).try_for_each(|_| self.frame(Duration::from_secs(1) / 60))
    }

    /// The window's picture, once Bevy has compiled its shaders. That takes three frames or more,
    /// in which systems run and no time passes.
    pub fn screenshot(&mut self) -> Result<pixelstage::Image, Error> {
        let (started, mut quiet) = (Instant::now(), 0);
        while quiet < QUIET_FRAMES {
            self.frame(Duration::ZERO)?;
            let pipelines = self.app.sub_app(RenderApp).world().resource::<PipelineCache>();
            quiet = if pipelines.waiting_pipelines().next().is_some() { 0 } else { quiet + 1 };
            if started.elapsed() > PATIENCE {
                return Err(Error::Gpu("Bevy is still waiting for a shader to load".into()));
            }
        }
        self.last_frame()
    }

    /// The window's picture as the last frame left it. Bevy leaves out whatever has no shader yet.
    pub fn last_frame(&self) -> Result<pixelstage::Image, Error> {
        let (_, screen) =
            self.screen.as_ref().ok_or(Error::Gpu("no frame has been shown yet".into()))?;
        let device = self.app.world().resource::<RenderDevice>().wgpu_device();
        let mut encoder = device.create_command_encoder(&default());
        let capture = Capture::of_texture(device, &mut encoder, screen.texture());
        self.app.world().resource::<RenderQueue>().submit([encoder.finish()]);
        let wait = wgpu::PollType::Wait { submission_index: None, timeout: Some(PATIENCE) };
        device.poll(wait).map_err(|error| Error::Gpu(error.to_string()))?;
        capture.image().unwrap_or(Err(Error::Gpu("the device was lost".into())))
    }

    fn frame(&mut self, duration: Duration) -> Result<(), Error> {
        self.fit_screen()?;
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(duration)).update();
        if self.app.should_exit().is_some_and(|exit| exit.is_error()) {
            return Err(Error::Gpu("Bevy quit with an error. Add `LogPlugin` to see it".into()));
        }
        let world = self.app.world_mut();
        let error = world.query::<&Canvas>().iter(world).find_map(|it| it.error().cloned());
        error.map_or(Ok(()), Err)
    }

    /// Keeps the texture the size of the window, which the game may also resize.
    fn fit_screen(&mut self) -> Result<(), Error> {
        let world = self.app.world_mut();
        let size = world.get::<Window>(self.window).map_or(UVec2::ZERO, Window::physical_size);
        let made_for = Some((size, world.resource_ref::<RenderDevice>().last_changed()));
        if size.min_element() == 0 || self.made_for == made_for {
            return Ok(());
        }
        let device = world.resource::<RenderDevice>().clone();
        let limit = device.limits().max_texture_dimension_2d;
        if size.max_element() > limit {
            return Err(Error::TooLarge { what: "screen", size: (size.x, size.y).into(), limit });
        }
        let mut views = world.resource_mut::<ManualTextureViews>();
        if let Some((old, _)) = &self.screen {
            views.remove(old);
        }
        let (handle, _) =
            *self.screen.insert(add_view(&device, &mut views, (size.x, size.y).into()));
        self.app.sub_app_mut(RenderApp).insert_resource(StandIn(self.window, handle));
        self.made_for = made_for;
        Ok(())
    }

    fn change_window(&mut self, change: impl FnOnce(&mut Window)) {
        if let Some(mut window) = self.app.world_mut().get_mut::<Window>(self.window) {
            change(&mut window);
        }
    }

    /// Bevy's event loop sends each event twice: alone, and in the one ordered stream.
    fn send<M: Message + Clone + Into<WindowEvent>>(&mut self, event: M) {
        self.app.world_mut().write_message::<WindowEvent>(event.clone().into());
        self.app.world_mut().write_message(event);
    }
}

/// Only the render world is redirected, so the game's cameras and pointers still see a window.
fn redirect(stand_in: Option<Res<StandIn>>, mut cameras: Query<&mut ExtractedCamera>) {
    let Some(&StandIn(window, texture)) = stand_in.as_deref() else { return };
    for mut camera in &mut cameras {
        if matches!(camera.target, Some(NormalizedRenderTarget::Window(it)) if it.entity() == window)
        {
            camera.target = Some(NormalizedRenderTarget::TextureView(texture));
        }
    }
}
