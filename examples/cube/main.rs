//! A 3D object drawn into the canvas with the host's own pipeline and depth buffer, under sprites.

#[path = "../host/mod.rs"]
mod host;
mod pass;

use pixelstage::{Anchor, Image, Policy, Renderer, View};

fn main() -> host::Result<()> {
    let image = Image::from_png(include_bytes!("../../assets/critter.png"))?;
    host::run(|gpu| {
        let mut renderer = Renderer::new(&gpu.device, &gpu.queue);
        let critter = renderer.store.add_image(&image)?.origin(Anchor::Center);
        let mut view = View::new(Policy::expand((160, 90)), gpu.format);
        let mut cube = pass::CubePass::new(&gpu.device, &gpu.queue);
        Ok(move |frame: &mut host::Frame| {
            let draw = view.begin(frame.size)?;
            draw.text("3D under 2D", (4, 4));
            draw.sprite(critter, (frame.number / 2 % 160, 45));

            let canvas = view.canvas_texture(&renderer)?;
            cube.record(&mut frame.encoder, &canvas, frame.number as f32 / 60.0);
            view.prepare(&mut renderer, &mut frame.encoder)?;
            view.render_to(&mut frame.encoder, &frame.target);
            Ok(())
        })
    })
}
