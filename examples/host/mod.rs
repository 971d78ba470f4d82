//! Stands for your own wgpu program: a window, a device and an event loop. Nothing here knows of
//! the renderer.

use std::error::Error;
use std::sync::Arc;

use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub format: wgpu::TextureFormat,
}

/// One frame to record. The host submits and presents it.
#[allow(dead_code, reason = "each example reads only some of the fields")]
pub struct Frame {
    pub encoder: wgpu::CommandEncoder,
    pub target: wgpu::TextureView,
    pub size: (u32, u32),
    pub mouse: (i32, i32),
    pub number: u32,
}

/// Calls `start` once there is a device, and what that returns for each frame.
pub fn run<D>(start: impl FnOnce(&Gpu) -> Result<D>) -> Result<()>
where
    D: FnMut(&mut Frame) -> Result<()>,
{
    let mut app = App { start: Some(start), open: None, result: Ok(()) };
    EventLoop::new()?.run_app(&mut app)?;
    app.result
}

struct App<S, D> {
    start: Option<S>,
    open: Option<(Host, D)>,
    result: Result<()>,
}

impl<S, D> ApplicationHandler for App<S, D>
where
    S: FnOnce(&Gpu) -> Result<D>,
    D: FnMut(&mut Frame) -> Result<()>,
{
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some(start) = self.start.take() else { return };
        self.result = pollster::block_on(Host::open(event_loop)).and_then(|host| {
            let draw = start(&host.gpu)?;
            self.open = Some((host, draw));
            Ok(())
        });
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some((host, draw)) = &mut self.open else { return };
        match event {
            WindowEvent::CloseRequested => self.open = None,
            WindowEvent::CursorMoved { position, .. } => host.mouse = position.cast::<i32>().into(),
            WindowEvent::Resized(_) => host.configured = false,
            WindowEvent::RedrawRequested => self.result = host.redraw(draw),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        match &self.open {
            Some((host, _)) if self.result.is_ok() => host.window.request_redraw(),
            _ => {
                self.open = None;
                event_loop.exit();
            }
        }
    }
}

struct Host {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    configured: bool,
    gpu: Gpu,
    window: Arc<Window>,
    mouse: (i32, i32),
    frames: u32,
}

impl Host {
    async fn open(event_loop: &ActiveEventLoop) -> Result<Self> {
        let attributes = Window::default_attributes()
            .with_title("A host's own window")
            .with_inner_size(PhysicalSize::new(1000, 600));
        let window = Arc::new(event_loop.create_window(attributes)?);
        let display = Box::new(event_loop.owned_display_handle());
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(display),
        );
        let surface = instance.create_surface(window.clone())?;
        let options = wgpu::RequestAdapterOptions {
            compatible_surface: Some(&surface),
            ..Default::default()
        };
        let adapter = instance.request_adapter(&options).await?;
        let descriptor =
            wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = adapter.request_device(&descriptor).await?;
        let mut config = surface.get_default_config(&adapter, 1, 1).ok_or("cannot present")?;
        config.present_mode = wgpu::PresentMode::Fifo;
        let gpu = Gpu { device, queue, format: config.format };
        Ok(Self { surface, config, configured: false, gpu, window, mouse: (0, 0), frames: 0 })
    }

    fn redraw(&mut self, draw: &mut impl FnMut(&mut Frame) -> Result<()>) -> Result<()> {
        use wgpu::CurrentSurfaceTexture::{Suboptimal, Success};
        if !self.configured {
            let size = self.window.inner_size();
            (self.config.width, self.config.height) = (size.width.max(1), size.height.max(1));
            self.surface.configure(&self.gpu.device, &self.config);
        }
        let status = self.surface.get_current_texture();
        self.configured = matches!(status, Success(_));
        let (Success(output) | Suboptimal(output)) = status else { return Ok(()) };
        let mut frame = Frame {
            encoder: self.gpu.device.create_command_encoder(&Default::default()),
            target: output.texture.create_view(&Default::default()),
            size: (self.config.width, self.config.height),
            mouse: self.mouse,
            number: self.frames,
        };
        draw(&mut frame)?;
        self.gpu.queue.submit([frame.encoder.finish()]);
        self.window.pre_present_notify();
        self.gpu.queue.present(output);
        self.frames += 1;
        Ok(())
    }
}
