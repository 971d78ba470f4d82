//! What every contender shares: the scenes, a plain CPU painter, and the timed loop.

mod art;
mod case;
mod painter;
mod run;
mod scene;

pub use art::Art;
pub use case::Case;
pub use painter::{paint, reference};
pub use run::{CHECKED_FRAME, Run};
pub use scene::*;

/// An undecorated window for the contenders that use winit. Its event loop is never run.
pub fn open_window(size: [u32; 2]) -> std::sync::Arc<winit::window::Window> {
    let event_loop = Box::leak(Box::new(winit::event_loop::EventLoop::new().expect("no display")));
    let attributes = winit::window::Window::default_attributes()
        .with_inner_size(winit::dpi::PhysicalSize::<u32>::from(size));
    #[expect(deprecated, reason = "the timed loop is the only loop")]
    event_loop.create_window(attributes).expect("no window").into()
}

/// A screen-sized target for timing the final pass without the window system. It is a macro
/// because the contenders use different versions of wgpu.
#[macro_export]
macro_rules! offscreen {
    ($wgpu:ident, $device:expr, $case:expr, $format:expr) => {{
        let [width, height] = $case.screen();
        let texture = $device.create_texture(&$wgpu::TextureDescriptor {
            label: None,
            size: $wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: $wgpu::TextureDimension::D2,
            format: $format,
            usage: $wgpu::TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
        });
        texture.create_view(&Default::default())
    }};
}
