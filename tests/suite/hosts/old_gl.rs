//! A host that lends an OpenGL 3.3 device, which Mesa can be told to give.

use pixelstage::testing::Headless;
use pixelstage::*;

use crate::common::*;

/// Mesa reads its variables once, so each kind of context gets a process.
#[test]
fn a_lent_gl_3_3_device_gives_an_error_or_the_right_picture() {
    let Some(role) = role() else {
        for (role, extension) in [("refused", ""), ("exact", "-GL_ARB_compute_shader")] {
            let mut host = again_as(role);
            host.env("MESA_GL_VERSION_OVERRIDE", "3.3").env("MESA_GLSL_VERSION_OVERRIDE", "330");
            assert!(succeed(host.env("MESA_EXTENSION_OVERRIDE", extension)).contains("1 passed"));
        }
        return;
    };
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: wgpu::Backends::GL,
        flags: wgpu::InstanceFlags::empty(),
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
    assert!(adapter.get_info().driver_info.starts_with("3.3"), "{:?}", adapter.get_info());
    for required_limits in [wgpu::Limits::downlevel_webgl2_defaults(), adapter.limits()] {
        let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).unwrap();
        // wgpu's own handler is in place, and would panic at any error that reached the host.
        let mut renderer = Renderer::new(&device, &queue);
        let sprite = renderer.store.add_image(&Image::from_fn((8, 8), noise)).unwrap();
        let mut view = View::new(Policy::letterbox((8, 8)), Headless::FORMAT);
        // A palette swap reads two textures.
        view.begin((8, 8))
            .unwrap()
            .palette(&[(noise(1, 1), RED)], |draw| draw.sprite(sprite, (0, 0)));
        let capture = view.capture(Subject::Screen);
        let mut encoder = device.create_command_encoder(&Default::default());
        let prepared = view.prepare(&mut renderer, &mut encoder);
        if role == "refused" {
            let message = prepared.unwrap_err().to_string();
            assert!(
                message.contains("OpenGL 3.3") && message.contains("WGPU_BACKEND"),
                "{message}"
            );
        } else {
            prepared.unwrap();
            queue.submit([encoder.finish()]);
            device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
            let image = capture.image().unwrap().unwrap();
            assert_pixels(&image, |x, y| if (x, y) == (1, 1) { RED } else { noise(x, y) });
        }
    }
}
