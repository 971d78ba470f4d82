//! A game in one rectangle of a host's own render pass, on the host's device.

mod host;

use pixelstage::{Anchor, Color, Image, Policy, Renderer, ScreenPoint, ScreenRect, View};

const MARGIN: u32 = 30;

fn main() -> host::Result<()> {
    let image = Image::from_png(include_bytes!("../assets/critter.png"))?;
    host::run(|gpu| {
        let mut renderer = Renderer::new(&gpu.device, &gpu.queue);
        let critter = renderer.store.add_image(&image)?.origin(Anchor::Center);
        let mut view = View::new(Policy::expand((160, 90)), gpu.format);
        Ok(move |frame: &mut host::Frame| {
            let [width, height] =
                [frame.size.0, frame.size.1].map(|it| it.saturating_sub(2 * MARGIN));
            let panel = ScreenRect::new(MARGIN as i32, MARGIN as i32, width, height);
            let mouse = ScreenPoint::new(frame.mouse.0 - panel.x, frame.mouse.1 - panel.y);

            let draw = view.begin(panel.size())?;
            draw.clear(Color::hex(0x1d2b53));
            draw.text("In the host's pass", (4, 4));
            draw.sprite(critter, (frame.number % 160, 45));
            draw.circle_outline(draw.layout().to_canvas(mouse).stage, 4, Color::WHITE);
            view.prepare(&mut renderer, &mut frame.encoder)?;

            let load = wgpu::LoadOp::Clear(wgpu::Color { r: 0.3, g: 0.2, b: 0.1, a: 1.0 });
            let mut pass = frame.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: &frame.target,
                    depth_slice: None,
                    resolve_target: None,
                    ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
                })],
                ..Default::default()
            });
            view.render_at(&mut pass, panel.corner(), panel);
            Ok(())
        })
    })
}
