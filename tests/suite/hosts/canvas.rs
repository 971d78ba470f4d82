//! A host fills the canvas, and keeps its device to itself.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use pixelstage::testing::Headless;
use pixelstage::wgpu::{self, TextureFormat::*};
use pixelstage::*;

use super::cube::CubePass;
use crate::common::*;

fn fill(queue: &wgpu::Queue, texture: &wgpu::Texture, color: impl FnMut(u32, u32) -> Color) {
    let image = Image::from_fn((texture.width(), texture.height()), color);
    let layout = wgpu::TexelCopyBufferLayout {
        bytes_per_row: Some(texture.width() * 4),
        ..Default::default()
    };
    queue.write_texture(texture.as_image_copy(), image.rgba(), layout, texture.size());
}

#[test]
fn a_hosts_texture_goes_under_the_sprites_byte_for_byte() {
    for format in [Rgba8Unorm, Rgba8UnormSrgb] {
        let texture = headless().texture((37, 21), format).unwrap();
        fill(&headless().connection().queue, &texture, noise);
        let Rig { mut renderer, mut view, screen } = Rig::on(Policy::letterbox((32, 18)), (96, 54));
        view.begin(screen).unwrap().rect((4, 2, 3, 1), RED);
        view.fill_from(&texture.create_view(&Default::default())).unwrap();
        let image = headless().render(&mut view, &mut renderer).unwrap();
        assert_pixels(&image, |x, y| match (x / 3, y / 3) {
            (4..7, 2) => RED,
            (x, y) => noise(x, y),
        });
    }
}

#[test]
fn a_texture_that_cannot_be_the_canvas_is_refused() {
    let Rig { mut view, screen, .. } = Rig::new(32, 18);
    view.begin(screen).unwrap();
    let mut refusal = |size, format| {
        let texture = headless().texture(size, format).unwrap();
        view.fill_from(&texture.create_view(&Default::default())).unwrap_err()
    };
    assert!(matches!(refusal((31, 18), Rgba8Unorm), Error::WrongSize { .. }));
    assert!(matches!(refusal((32, 18), R8Unorm), Error::Format { .. }));
}

#[test]
fn a_hosts_depth_pass_goes_under_the_sprites_at_each_size() {
    let Connection { device, queue, .. } = headless().connection();
    let mut cube = CubePass::new(device, queue);
    let Rig { mut renderer, mut view, .. } = Rig::on(Policy::expand((16, 16)), (1, 1));
    for width in [16, 64, 60, 24] {
        view.begin((width * 2, 32)).unwrap().rect((7, 7, 2, 2), GREEN);
        let target = headless().texture((width * 2, 32), Headless::FORMAT).unwrap();
        let image = headless().read_after(&target, |encoder| {
            cube.record(encoder, &view.canvas_texture(&renderer)?, 0.0);
            view.prepare(&mut renderer, encoder)?;
            view.render_to(encoder, &target.create_view(&Default::default()));
            Ok(())
        });
        // Head on, the near face is half the canvas's height. It is drawn before those it hides.
        assert_pixels(&image.unwrap(), |x, y| {
            match (x as i32 / 2 - width as i32 / 2, y as i32 / 2 - 8) {
                (-1..1, -1..1) => GREEN,
                (-4..4, -4..4) => Color::rgb(255, 102, 51),
                _ => Color::rgb(0, 0, 51),
            }
        });
    }
}

#[test]
fn a_borrowed_device_is_not_submitted_to_polled_or_given_a_handler() {
    let own = Headless::open(headless().connection().adapter.get_info().backend.into()).unwrap();
    let Connection { device, queue, .. } = own.connection().clone();
    let [errors, losses, maps] = [(); 3].map(|()| Arc::new(AtomicU32::new(0)));
    let counter = |count: &Arc<AtomicU32>| {
        let count = count.clone();
        move || _ = count.fetch_add(1, Relaxed)
    };
    let (on_error, on_loss, on_map) = (counter(&errors), counter(&losses), counter(&maps));
    device.on_uncaptured_error(Arc::new(move |_| on_error()));
    device.set_device_lost_callback(move |_, _| on_loss());
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: 4,
        usage: wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    // This is answered by the first submission or poll.
    buffer.map_async(wgpu::MapMode::Read, .., move |_| on_map());

    let mut renderer = Renderer::new(&device, &queue);
    let sprite = renderer.store.add_image(&Image::from_fn((4, 4), noise)).unwrap();
    let mut view = View::new(Policy::letterbox((8, 8)), Headless::FORMAT);
    view.begin((8, 8)).unwrap().sprite(sprite, (1, 1));
    let capture = view.capture(Subject::Screen);
    let mut other = View::new(view.policy, view.format);
    other.begin((8, 8)).unwrap();
    let target = other.canvas_texture(&renderer).unwrap().view;
    let mut encoder = device.create_command_encoder(&Default::default());
    view.prepare(&mut renderer, &mut encoder).unwrap();
    view.render_to(&mut encoder, &target);
    assert_eq!(maps.load(Relaxed), 0);

    queue.submit([encoder.finish()]);
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    assert_eq!((maps.load(Relaxed), errors.load(Relaxed)), (1, 0));
    assert_eq!(capture.image().unwrap().unwrap().pixel(2, 3), noise(1, 2));

    let _ = device
        .create_sampler(&wgpu::SamplerDescriptor { anisotropy_clamp: 0, ..Default::default() });
    device.destroy();
    let _ = device.poll(wgpu::PollType::wait_indefinitely());
    assert_eq!((errors.load(Relaxed), losses.load(Relaxed)), (1, 1));
}
