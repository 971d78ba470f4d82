//! A host that keeps its own event loop, and leaves the device and the swapchain to a `Surface`.

use std::error::Error;
use std::sync::Arc;

use pixelstage::{Color, Policy, Presented, Renderer, Size, Surface, View};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

struct Stage {
    surface: Surface,
    renderer: Renderer,
    view: View,
    window: Arc<Window>,
}

impl Stage {
    fn open(event_loop: &ActiveEventLoop) -> Result<Self, Box<dyn Error>> {
        let window = Arc::new(event_loop.create_window(Window::default_attributes())?);
        let surface = pollster::block_on(Surface::open(window.clone()))?;
        let renderer = Renderer::new(&surface.connection().device, &surface.connection().queue);
        let view = View::new(Policy::letterbox((160, 90)), surface.format());
        Ok(Self { surface, renderer, view, window })
    }

    fn redraw(&mut self) -> Result<(), pixelstage::Error> {
        let size = self.window.inner_size();
        let draw = self.view.begin(self.surface.fit(Size::new(size.width, size.height)))?;
        draw.clear(Color::hex(0x1d2b53));
        draw.text("The loop is the host's", (8, 8));
        if self.surface.present(&mut self.view, &mut self.renderer)? == Presented::DeviceLost {
            pollster::block_on(self.surface.replace_device(&mut self.renderer))?;
            self.window.request_redraw();
        }
        Ok(())
    }
}

struct App(Option<Stage>);

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.0.get_or_insert_with(|| Stage::open(event_loop).expect("a window and a GPU"));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (event, &mut self.0) {
            (WindowEvent::RedrawRequested, Some(stage)) => stage.redraw().expect("a frame"),
            (WindowEvent::CloseRequested, _) => {
                self.0 = None;
                event_loop.exit();
            }
            _ => {}
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    Ok(EventLoop::new()?.run_app(&mut App(None))?)
}
