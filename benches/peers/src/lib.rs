//! What every contender shares: the scenes, a plain CPU painter, and the timed loop.

mod art;
mod run;
mod scene;

pub use art::Art;
pub use run::{CHECKED_FRAME, Run};
pub use scene::{ATLAS, Case, GLYPH, Piece, SPRITE, Scene, TILE, TileLayer};

/// Paints a frame into RGBA bytes. It is the reference picture, and how a `pixels` user draws.
pub fn paint(scene: &Scene, rgba: &mut [u8]) {
    if let Some(buffer) = scene.buffer() {
        return rgba.copy_from_slice(buffer);
    }
    let [width, height] = scene.case.canvas().map(|side| side as i32);
    let (canvas, atlas) = (rgba.as_chunks_mut::<4>().0, scene.atlas.as_chunks::<4>().0);
    canvas.fill([0, 0, 0, 255]);
    scene.pieces(|Piece { source: [u, v], side, at }| {
        let ([x, y], side) = (at.map(|at| at as i32), side as i32);
        let (left, right) = (x.max(0), (x + side).min(width));
        if left >= right {
            return;
        }
        for row in y.max(0)..(y + side).min(height) {
            let from =
                &atlas[((v as i32 + row - y) * ATLAS as i32 + u as i32 + left - x) as usize..];
            let to = &mut canvas[(row * width + left) as usize..(row * width + right) as usize];
            for (to, from) in to.iter_mut().zip(from) {
                // A select of whole words, which the compiler vectorises.
                let [old, new] = [*to, *from].map(u32::from_le_bytes);
                *to = if new >> 31 == 1 { new } else { old }.to_le_bytes();
            }
        }
    });
}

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
