//! `Surface` in a host's own loop, against the X server's pixels.

use std::cell::RefCell;
use std::sync::Arc;

use pixelstage::*;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use winit::platform::x11::{EventLoopBuilderExtX11, WindowAttributesExtX11};
use winit::window::Window;

use super::desktop::{Desktop, eventually, window_pixels};
use super::failing_driver::FailingDriver;
use crate::common::*;
use crate::model::framebuffer::videos;
use crate::strategies::{policies, screens, seeded};

struct Host {
    window: Arc<Window>,
    surface: Surface,
    renderer: Renderer,
    view: View,
}

/// winit takes its display from the environment, so the test runs itself again inside a desktop.
fn with_host(test: impl FnOnce(Host)) {
    with_host_in(&[], test);
}

fn with_host_in(environment: &[(&str, &str)], test: impl FnOnce(Host)) {
    if role().is_none() {
        let said = succeed(
            Desktop::start()
                .show(again_as("host").arg("--nocapture").envs(environment.iter().copied())),
        );
        return assert!(said.contains("1 passed"));
    }
    let event_loop = winit::event_loop::EventLoop::builder().with_any_thread(true).build().unwrap();
    // Unknown to the window manager, it is shown and resized at once.
    let attributes = Window::default_attributes().with_override_redirect(true);
    #[expect(deprecated, reason = "this host never runs winit's loop")]
    let window = Arc::new(event_loop.create_window(attributes).unwrap());
    let surface = pollster::block_on(Surface::open(window.clone())).unwrap();
    let renderer = Renderer::new(&surface.connection().device, &surface.connection().queue);
    let view = View::new(Policy::expand((8, 8)), surface.format());
    test(Host { window, surface, renderer, view });
}

impl Host {
    /// Presents what `draw` draws, and gives the window's pixels.
    fn show(&mut self, screen: Screen, draw: impl FnOnce(&mut DrawList)) -> Image {
        let size = winit::dpi::PhysicalSize::new(screen.size.width, screen.size.height);
        let _ = self.window.request_inner_size(size);
        eventually("the resize", || (self.window.inner_size() == size).then_some(()));
        draw(self.view.begin(screen).unwrap());
        assert_eq!(self.surface.present(&mut self.view, &mut self.renderer), Ok(Presented::Shown));
        self.surface.connection().device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        // A round trip, so that the server has taken the frame in.
        self.window.inner_size();
        let (display, id) = (std::env::var("DISPLAY").unwrap(), u64::from(self.window.id()));
        window_pixels(&display, &id.to_string()).unwrap()
    }
}

#[test]
fn the_window_shows_the_present_pass_under_any_policy_and_shift() {
    with_host(|mut host| {
        host.surface.vsync = false;
        let art = host.renderer.store.add_image(&Image::from_fn((61, 53), noise)).unwrap();
        let (host, scanlines) = (RefCell::new(host), Effect::scanlines(0.5).unwrap());
        let cases = (policies(40), screens(200), [0.0..1.0f64, 0.0..1.0], 0..16u32);
        let result = TestRunner::new(seeded(300)).run(&cases, |(policy, screen, [x, y], kind)| {
            let host = &mut *host.borrow_mut();
            host.view.policy = policy;
            host.view.bars =
                if kind % 8 == 0 { Bars::Untouched } else { Bars::Color(noise(kind, 0)) };
            let fill = |draw: &mut DrawList| draw.repeat(art, (-300, -300, 900, 900));
            let frame = |draw: &mut DrawList| {
                if kind < 8 {
                    draw.camera(Camera::at((x, y)).smooth(), fill);
                } else {
                    let canvas = draw.layout().canvas();
                    draw.pixels(Image::from_fn(canvas, |x, y| noise(x, y).with_alpha(7)).rgba());
                }
                match kind % 8 {
                    1 => draw.camera(Camera::at((y, x)).smooth(), |it| it.rect((0, 0, 3, 2), RED)),
                    2 => draw.screen(|it| it.rect((1, 1, 3, 2), RED)),
                    3 => draw.screen_effect(&scanlines),
                    4 => draw.canvas_effect(&scanlines),
                    _ => {}
                }
            };
            let shown = host.show(screen, frame);
            let capture = host.view.capture(Subject::Screen);
            assert_same(&host.show(screen, frame), &shown);
            let captured = capture.image().unwrap().unwrap();
            assert_pixels(&shown, |x, y| captured.pixel(x, y).with_alpha(255));
            prop_assert_eq!(shown.size(), screen.size);
            Ok(())
        });
        result.unwrap();
    });
}

#[test]
fn every_format_reaches_the_window_as_the_gpu_converts_it() {
    with_host(|mut host| {
        host.surface.vsync = false;
        let is_vulkan =
            host.surface.connection().adapter.get_info().backend == wgpu::Backend::Vulkan;
        let (host, cases) = (RefCell::new(host), (policies(40), screens(200), videos()));
        let result = TestRunner::new(seeded(150)).run(&cases, |(policy, screen, video)| {
            let host = &mut *host.borrow_mut();
            host.view.policy = policy;
            let shown = host.show(screen, |draw| video.draw(draw));
            let layout = host.view.layout().unwrap();
            let is_canvas = layout.area(Area::Stage) == layout.area(Area::Canvas);
            if is_canvas && video.quarters == [4, 4] && layout.is_pixel_perfect() {
                prop_assert_eq!(
                    host.view.stats().bytes_uploaded == 0,
                    is_vulkan && takes_shortcuts()
                );
            }
            let capture = host.view.capture(Subject::Screen);
            host.show(screen, |draw| video.draw(draw));
            assert_same(&shown, &capture.image().unwrap().unwrap());
            Ok(())
        });
        result.unwrap();
    });
}

#[test]
fn only_software_vulkan_goes_through_shared_memory() {
    with_host(|mut host| {
        let shown = host.show((64, 48).into(), |draw| draw.clear(GREEN));
        assert_pixels(&shown, |_, _| GREEN);
        let adapter = host.surface.connection().adapter.get_info();
        let expected = (adapter.device_type, adapter.backend)
            == (wgpu::DeviceType::Cpu, wgpu::Backend::Vulkan)
            && takes_shortcuts();
        let mappings = std::fs::read_to_string("/proc/self/maps").unwrap();
        assert_eq!(mappings.contains("/dev/shm/softbuffer"), expected);
    });
}

#[test]
fn a_buffer_of_the_wrong_length_is_an_error_and_the_next_is_shown() {
    with_host(|mut host| {
        host.view.policy = Policy::letterbox((2, 1));
        for color in [RED, GREEN] {
            let rgba = [color.to_array(); 2].concat();
            assert_pixels(&host.show((64, 32).into(), |draw| draw.pixels(&rgba)), |_, _| color);
            let draw = host.view.begin((64, 32)).unwrap();
            draw.pixels(&rgba);
            draw.pixels(&rgba[1..]);
            let refused = host.surface.present(&mut host.view, &mut host.renderer);
            assert_eq!(mistake_in(refused), Error::WrongLength { size: Size::new(2, 1), got: 7 });
        }
    });
}

#[test]
fn a_suspended_surface_is_made_again() {
    with_host(|mut host| {
        let limit = host.surface.connection().device.limits().max_texture_dimension_2d;
        assert_eq!(host.surface.fit(Size::new(u32::MAX, u32::MAX)), Size::new(limit, limit));
        for color in [RED, BLUE, GREEN] {
            let shown = host.show((64, 48).into(), |draw| draw.clear(color));
            assert_pixels(&shown, |_, _| color);
            host.surface.suspend();
        }
    });
}

#[test]
fn refused_frames_and_waits_use_up_no_swapchain_images() {
    let driver = role().is_none().then(FailingDriver::build);
    with_host_in(&Vec::from_iter(driver.iter().flat_map(|it| it.environment("0"))), |mut host| {
        for side in [20, 20, 30] {
            for _ in 0..5 {
                host.view.begin((20, 20)).unwrap().pixels(&[]);
                assert!(matches!(
                    host.surface.present(&mut host.view, &mut host.renderer),
                    Err(Error::Mistake(_))
                ));
                host.surface.wait();
            }
            assert_pixels(&host.show((side, side).into(), |draw| draw.clear(GREEN)), |_, _| GREEN);
            host.surface.wait();
        }
    });
}

#[test]
fn a_destroyed_device_is_reported_also_by_a_resized_or_new_surface() {
    with_host(|mut host| {
        for (width, is_new) in [(64, false), (80, false), (64, true)] {
            assert_pixels(&host.show((64, 48).into(), |draw| draw.clear(RED)), |_, _| RED);
            if is_new {
                host.surface.suspend();
            }
            host.surface.connection().device.destroy();
            eventually("the news", || {
                host.view.begin((width, 48)).unwrap().clear(BLUE);
                let presented = host.surface.present(&mut host.view, &mut host.renderer).unwrap();
                (presented == Presented::DeviceLost).then_some(())
            });
            pollster::block_on(host.surface.replace_device(&mut host.renderer)).unwrap();
        }
    });
}
