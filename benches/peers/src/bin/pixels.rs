//! The scenes in `pixels`, painted on the CPU. The variant `tuned` turns off its sRGB conversions
//! and blending, which is its fastest use; `default` is what its builder gives.

use pixels::{PixelsBuilder, SurfaceTexture, wgpu};
use pixelstage_peers::{Run, offscreen, open_window, paint};

fn main() -> Result<(), pixels::Error> {
    let mut run = Run::from_arguments();
    let case = run.scene.case;
    let ([width, height], screen) = (case.canvas(), case.screen());
    let surface = SurfaceTexture::new(screen[0], screen[1], open_window(screen));
    let mut builder = PixelsBuilder::new(width, height, surface).enable_vsync(false);
    if run.variant == "tuned" {
        builder = builder
            .texture_format(wgpu::TextureFormat::Rgba8Unorm)
            .surface_texture_format(wgpu::TextureFormat::Bgra8Unorm)
            .blend_state(wgpu::BlendState::REPLACE);
    }
    let mut pixels = builder.build()?;
    let offscreen = case
        .is_final_pass()
        .then(|| offscreen!(wgpu, pixels.device(), case, pixels.render_texture_format()));

    let mut uploaded = false;
    while run.next_frame() {
        match &offscreen {
            Some(target) if run.is_timed() && uploaded => {
                let mut encoder = pixels.device().create_command_encoder(&Default::default());
                pixels.context().scaling_renderer.render(&mut encoder, target);
                pixels.queue().submit([encoder.finish()]);
            }
            _ => {
                paint(&run.scene, pixels.frame_mut());
                pixels.render()?;
                uploaded = true;
            }
        }
        pixels.device().poll(wgpu::PollType::wait_indefinitely()).expect("the GPU hung");
    }
    Ok(())
}
