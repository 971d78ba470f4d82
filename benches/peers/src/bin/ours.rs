//! The scenes in pixelstage, with its defaults.

use pixelstage::framebuffer::{Format, Framebuffer};
use pixelstage::*;
use pixelstage_peers::{Art, Case, Run, open_window};

fn main() -> Result<(), Error> {
    let mut run = Run::from_arguments();
    let (case, size) = (run.scene.case, |[width, height]: [u32; 2]| Size::new(width, height));
    let mut surface = pollster::block_on(Surface::open(open_window(case.screen())))?;
    surface.vsync = false;
    let Connection { device, queue, .. } = surface.connection().clone();
    let mut renderer = Renderer::new(&device, &queue);
    let mut view = View::new(Policy::letterbox(size(case.canvas())), surface.format());
    let art = Art::new(&mut renderer.store, &run.scene)?;
    let offscreen = case
        .is_final_pass()
        .then(|| pixelstage_peers::offscreen!(wgpu, device, case, surface.format().color));

    while run.next_frame() {
        match &offscreen {
            Some(target) if run.is_timed() && view.layout().is_some() => {
                let mut encoder = device.create_command_encoder(&Default::default());
                view.render_to(&mut encoder, target);
                queue.submit([encoder.finish()]);
            }
            _ => {
                let draw = view.begin(size(case.screen()))?;
                match run.scene.buffer().filter(|_| case == Case::Framebuffer) {
                    Some(buffer) => {
                        let frame = Framebuffer::new(size(case.canvas()), Format::Rgba);
                        view.framebuffer(&renderer, frame)?.copy_from(buffer)?;
                    }
                    None => art.draw(draw, &run.scene),
                }
                run.issued();
                assert_eq!(surface.present(&mut view, &mut renderer)?, Presented::Shown);
            }
        }
        device.poll(wgpu::PollType::wait_indefinitely()).expect("the GPU hung");
    }
    Ok(())
}
