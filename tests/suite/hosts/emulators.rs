//! Emulators' pictures: formats, strides, changes of size, and the memory that a view lends.

use pixelstage::framebuffer::{Format, Framebuffer};
use pixelstage::testing::{Headless, Playback};
use pixelstage::*;
use proptest::prelude::*;

use crate::common::*;
use crate::model::framebuffer::{Depth, Video};
use crate::strategies::{policies, screens, seeded};

fn video(depth: Depth, seed: u32) -> Video {
    Video { depth, quarters: [4, 4], padding: 0, seed }
}

fn render(rig: &mut Rig) -> Image {
    headless().render(&mut rig.view, &mut rig.renderer).unwrap()
}

fn written(rig: &mut Rig, video: Video) -> Image {
    rig.view.begin(rig.screen).unwrap();
    video.write(&mut rig.view, &rig.renderer);
    render(rig)
}

#[track_caller]
fn assert_shows(image: &Image, layout: Layout, video: Video) {
    assert_pixels(image, |x, y| match layout.to_canvas(ScreenPoint::new(x as i32, y as i32)) {
        Hit { canvas, inside: true, .. } => {
            video.color_at(&layout, [canvas.x.into(), canvas.y.into()])
        }
        _ => Color::BLACK,
    });
}

#[test]
fn every_format_stride_and_smaller_size_fills_the_stage_by_both_routes() {
    let design = Policy::letterbox((67, 20));
    for policy in [design, Policy::expand((67, 20)), design.with_min((50, 20))] {
        let mut rig = Rig::on(policy, (171, 71));
        for (depth, seed) in Depth::ALL.into_iter().zip(0..) {
            for (quarters, padding) in [([2, 3], 1), ([4, 4], 0), ([4, 4], 301), ([1, 4], 0)] {
                let video = Video { depth, quarters, padding, seed };
                assert_shows(&rig.frame(|draw| video.draw(draw)), rig.layout(), video);
                let video = Video { seed: seed + 9, ..video };
                assert_shows(&written(&mut rig, video), rig.layout(), video);
            }
        }
    }
}

#[test]
fn all_65536_colours_of_rgb565_are_widened_exactly() {
    let words = Vec::from_iter(0..=u16::MAX);
    let frame = Framebuffer::new((256, 256), Format::Rgb565);
    let image = Rig::new(256, 256).frame(|draw| draw.framebuffer(frame, &words));
    assert_pixels(&image, |x, y| {
        let [r, g, b] = [y / 8, y % 8 * 8 + x / 32, x % 32];
        Color::rgb((r * 33 / 4) as u8, (g * 65 / 16) as u8, (b * 33 / 4) as u8)
    });
}

#[test]
fn only_the_emulators_own_bytes_are_uploaded() {
    let mut rig = Rig::new(200, 100);
    // The first frame also sends the built-in font.
    rig.frame(|_| {});
    for (depth, bytes) in
        [(Depth::Bgrx, 80_000), (Depth::Rgb565, 40_000), (Depth::Indexed(9), 21_024)]
    {
        let video = Video { padding: 56, ..video(depth, 1) };
        rig.frame(|draw| video.draw(draw));
        let copied = rig.view.stats().bytes_uploaded;
        written(&mut rig, video);
        assert!((bytes..bytes + 256).contains(&copied), "{depth:?}: {copied}");
        assert_eq!(rig.view.stats().bytes_uploaded, copied, "{depth:?}");
    }
}

#[test]
fn lent_memory_is_the_gpus_and_not_the_lists_except_on_software_vulkan() {
    let (mut rig, mut other) = (Rig::new(9, 7), Rig::new(9, 7));
    let video = video(Depth::Bgrx, 3);
    assert_shows(&written(&mut rig, video), rig.layout(), video);
    let appended = other.frame(|draw| draw.append(rig.view.list()));
    let is_vulkan = headless().connection().adapter.get_info().backend == wgpu::Backend::Vulkan;
    match takes_shortcuts() && is_vulkan {
        true => assert_shows(&appended, rig.layout(), video),
        false => assert_pixels(&appended, |_, _| Color::BLACK),
    }
}

#[test]
fn rows_are_taken_in_order_and_those_left_over_are_zeros() {
    let mut rig = Rig::new(5, 4);
    let frame = Framebuffer::new((5, 4), Format::Indexed(&[BLUE, RED, GREEN]));
    for _ in 0..4 {
        written(&mut rig, video(Depth::Indexed(256), 1));
    }
    rig.view.begin(rig.screen).unwrap();
    let mut memory = rig.view.framebuffer(&rig.renderer, frame).unwrap();
    memory.rows().next().unwrap().fill(1);
    assert_eq!(memory.rows().len(), 3);
    memory.rows().next().unwrap().copy_from_slice(&[2; 5]);
    drop(memory);
    rig.view.list().rect((4, 0, 1, 4), Color::WHITE);
    let expected =
        |x, y: u32| if x == 4 { Color::WHITE } else { [RED, GREEN, BLUE, BLUE][y as usize] };
    assert_pixels(&render(&mut rig), expected);
    assert_pixels(&render(&mut rig), expected);
}

#[test]
fn lent_memory_outlasts_skipped_refused_and_dropped_frames_and_other_views() {
    let mut rig = Rig::new(40, 30);
    let mut other = View::new(rig.view.policy, Headless::FORMAT);
    for (depth, seed) in Depth::ALL.into_iter().zip(0..) {
        rig.view.begin((0, 0)).unwrap();
        video(Depth::Indexed(4), 50).write(&mut rig.view, &rig.renderer);
        for is_refused in [true, false] {
            rig.view.begin(rig.screen).unwrap();
            video(depth, 60).write(&mut rig.view, &rig.renderer);
            if is_refused {
                rig.view.list().pixels(&[]);
            }
            let mut dropped =
                headless().connection().device.create_command_encoder(&Default::default());
            assert_eq!(rig.view.prepare(&mut rig.renderer, &mut dropped).is_err(), is_refused);
        }
        let videos = [video(depth, seed), video(depth, seed + 20)];
        for (view, video) in [&mut rig.view, &mut other].into_iter().zip(videos) {
            view.begin(rig.screen).unwrap();
            video.write(view, &rig.renderer);
        }
        assert_shows(
            &headless().render(&mut other, &mut rig.renderer).unwrap(),
            rig.layout(),
            videos[1],
        );
        assert_shows(&render(&mut rig), rig.layout(), videos[0]);
    }
}

#[test]
fn a_change_of_mode_keeps_the_picture_in_its_place_with_every_pixel() {
    let console = Policy::letterbox((32, 28));
    let mut rig = Rig::on(console, (170, 120));
    for (round, (width, height)) in
        [(32, 28), (64, 28), (64, 56), (16, 14)].repeat(3).into_iter().enumerate()
    {
        rig.view.policy = console.with_resolution((width, height));
        let video = video(Depth::Rgb565, round as u32);
        let image = written(&mut rig, video);
        let layout = rig.layout();
        assert_pixels(&image, |x, y| match (x.wrapping_sub(21), y.wrapping_sub(4)) {
            (x @ ..128, y @ ..112) => {
                video.color_at(&layout, [x * width / 128, y * height / 112].map(i64::from))
            }
            _ => Color::BLACK,
        });
        assert!(round < 8 || rig.view.stats().textures_made == 0, "round {round}");
    }
}

/// Changes its width in every update.
struct Console(u32);

impl Game for Console {
    fn update(&mut self, context: &mut Context<'_>) -> Result<(), Error> {
        self.0 = self.0 % 4 + 1;
        context.settings.policy = context.settings.policy.with_resolution((self.0, 1));
        Ok(())
    }

    fn draw(&mut self, draw: &mut DrawList, _: f64) {
        draw.framebuffer(Framebuffer::new((self.0, 1), Format::Bgrx), &[0x10u32, 0x20, 0x30, 0x40]);
    }
}

#[test]
fn a_game_shows_a_new_mode_in_the_frame_after_its_update() {
    headless();
    let mut playback =
        Playback::new(Policy::letterbox((1, 1)), (24, 24), |_| Ok(Console(1))).unwrap();
    for width in [2, 3, 4, 1] {
        let image = playback.advance(1).unwrap().screenshot().unwrap();
        assert_pixels(&image, |x, _| Color::hex(0x10 * (1 + x * width / 24)));
    }
}

#[test]
fn a_resolution_moves_no_viewport_or_is_refused() {
    proptest!(seeded(2000), |(policy in policies(300), screen in screens(2000), size in (1..700u32, 1..700u32))| {
        let (before, after) = (Layout::new(policy, screen).unwrap(), Layout::new(policy.with_resolution(size), screen));
        if (policy.min(), policy.max()) != (policy.design(), Some(policy.design())) {
            prop_assert_eq!(after, Err(LayoutError::BoundsWithResolution));
            return Ok(());
        }
        let (after, whole) = (after.unwrap(), CanvasRect::new(0, 0, size.0, size.1));
        prop_assert_eq!((after.canvas(), after.stage()), (size.into(), whole));
        prop_assert_eq!((after.viewport(), after.bars()), (before.viewport(), before.bars()));
        prop_assert_eq!(after.to_screen(whole), before.viewport());
    });
    let empty = Policy::default().with_resolution((0, 5)).check().unwrap_err();
    assert!(empty.to_string().contains("resolution 0x5"), "{empty}");
}

#[test]
fn bad_sizes_strides_and_palettes_are_named() {
    let mut rig = Rig::new(8, 4);
    let (good, bytes) = (Framebuffer::new((8, 4), Format::Rgb565), [0u8; 64]);
    for (frame, words) in [
        (Framebuffer::new((0, 4), Format::Rgba), "framebuffer is 0x4"),
        (Framebuffer::new((u32::MAX, u32::MAX), Format::Rgba), "limit of 2048"),
        (Framebuffer::new((16, 4), Format::Rgb565), "with_resolution"),
        (Framebuffer::new((8, 4), Format::Bgrx), "64 bytes were given for a framebuffer of 8x4"),
        (Framebuffer::new((8, 4), Format::Indexed(&[])), "1 to 256 colours"),
        (Framebuffer::new((8, 4), Format::Indexed(&[RED; 257])), "257 colours in the palette"),
        (good.with_stride(8), "stride of 8 bytes is less than a row of 16"),
        (good.with_stride(17), "at least 67"),
        (good.with_stride(usize::MAX), "64 bytes were given"),
    ] {
        let mistake = mistake_in(rig.try_frame(|draw| draw.framebuffer(frame, &bytes)));
        assert!(mistake.to_string().contains(words), "{mistake}");
        rig.view.begin(rig.screen).unwrap();
        let lent = rig.view.framebuffer(&rig.renderer, frame);
        assert_eq!(lent.and_then(|memory| memory.copy_from(&bytes)), Err(mistake));
    }
    let clipped =
        rig.try_frame(|draw| draw.clip((0, 0, 2, 2), |draw| draw.framebuffer(good, &bytes)));
    assert!(matches!(mistake_in(clipped), Error::WrongScope { .. }));
    assert_pixels(&rig.frame(|draw| draw.framebuffer(good, &[0xf800u16; 99])), |_, _| RED);
}
