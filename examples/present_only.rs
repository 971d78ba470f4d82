//! An emulator's frame buffer, crisp in its own window. The mouse lights the pixel under it.

mod host;

use pixelstage::{Policy, Renderer, ScreenPoint, View};

const WIDTH: u32 = 160;
const HEIGHT: u32 = 144;

fn main() -> host::Result<()> {
    host::run(|gpu| {
        let mut renderer = Renderer::new(&gpu.device, &gpu.queue);
        let mut view = View::new(Policy::letterbox((WIDTH, HEIGHT)), gpu.format);
        let mut rgba = vec![0; (WIDTH * HEIGHT * 4) as usize];
        Ok(move |frame: &mut host::Frame| {
            let draw = view.begin(frame.size)?;
            let pen =
                draw.layout().to_canvas(ScreenPoint::new(frame.mouse.0, frame.mouse.1)).canvas;
            emulate(&mut rgba, frame.number, (pen.x, pen.y));
            draw.pixels(&rgba);
            view.prepare(&mut renderer, &mut frame.encoder)?;
            view.render_to(&mut frame.encoder, &frame.target);
            Ok(())
        })
    })
}

fn emulate(rgba: &mut [u8], time: u32, pen: (i32, i32)) {
    const SHADES: [u32; 4] = [0x14201cff, 0x35594aff, 0x86a65cff, 0xe3efb5ff];
    for (pixel, index) in rgba.chunks_exact_mut(4).zip(0..) {
        let (x, y) = (index % WIDTH, index / WIDTH);
        let shade = SHADES[(((x + time / 2) ^ y) / 4 % 4) as usize];
        let color = if (x as i32, y as i32) == pen { 0xff0000ff } else { shade };
        pixel.copy_from_slice(&color.to_be_bytes());
    }
}
