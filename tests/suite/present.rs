//! The present pass, against arithmetic.

use pixelstage::testing::Headless;
use pixelstage::*;
use proptest::prelude::*;
use wgpu::TextureFormat;

use crate::common::*;
use crate::strategies::{policies, screens, seeded};

const BARS: Color = Color::rgb(85, 160, 158);
const CANVASES: [(u32, u32); 5] = [(320, 180), (320, 240), (400, 320), (640, 360), (960, 540)];

/// The screen for a canvas full of `noise`.
fn present(rig: &mut Rig) -> Image {
    rig.view.bars = Bars::Color(BARS);
    let canvas = Image::from_fn(rig.layout().canvas(), noise);
    rig.frame(|draw| draw.pixels(canvas.rgba()))
}

/// Works out the layout by itself, for screens that the design size fits on.
fn check_integer_oracle(
    rig: &mut Rig,
    (w, h): (u32, u32),
    Size { width, height }: Size,
    expand: bool,
) {
    rig.view.policy = if expand { Policy::expand((w, h)) } else { Policy::letterbox((w, h)) };
    rig.screen = (width, height).into();
    // Software drivers take another path for each.
    rig.view.format =
        [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm][usize::from(height % 7 > 3)].into();
    let scale = (width / w).min(height / h);
    let axis = |length: u32, design: u32| -> Vec<Option<u32>> {
        let shown = if expand { length } else { design * scale };
        let offset = (length - shown) / 2;
        (0..length)
            .map(|at| (offset..offset + shown).contains(&at).then(|| (at - offset) / scale))
            .collect()
    };
    let (columns, rows, screen) = (axis(width, w), axis(height, h), present(rig));
    let mut expected = Vec::new();
    for (y, got) in screen.rgba().chunks(width as usize * 4).enumerate() {
        if y == 0 || rows[y] != rows[y - 1] {
            let pixel = |column: &Option<u32>| {
                column.zip(rows[y]).map_or(BARS, |(x, y)| noise(x, y)).to_array()
            };
            expected = columns.iter().map(pixel).collect();
        }
        assert!(
            got == expected.as_flattened(),
            "row {y} of {w}x{h} on {width}x{height}, expand: {expand}"
        );
    }
}

#[test]
fn five_canvases_are_exact_on_every_known_screen() {
    let mut rig = Rig::new(1, 1);
    let others = [
        (1281, 721),
        (1080, 1920),
        (1920, 1017),
        (2436, 1125),
        (1136, 640),
        (1024, 576),
        (1170, 2532),
        (800, 480),
    ];
    let screens = Device::ALL.iter().map(|device| device.screen.size).chain(others.map(Size::from));
    for screen in screens {
        for canvas in CANVASES {
            if Size::from(canvas).fits_in(screen) {
                check_integer_oracle(&mut rig, canvas, screen, false);
            } else {
                (rig.view.policy, rig.screen) = (Policy::letterbox(canvas), screen.into());
                check_area_coverage(&mut rig);
            }
        }
        check_integer_oracle(&mut rig, CANVASES[0], screen, true);
    }
}

#[test]
fn five_canvases_are_exact_on_three_hundred_odd_screens() {
    let mut rig = Rig::new(1, 1);
    for case in 0..300 {
        let (canvas, more) = (CANVASES[case as usize % 5], noise(case, 0));
        let screen = Size::new(
            canvas.0 + 5 * u32::from(more.r) + case % 3,
            canvas.1 + 3 * u32::from(more.g) + case % 7,
        );
        check_integer_oracle(&mut rig, canvas, screen, case % 2 == 1);
    }
}

#[test]
fn odd_screen_keeps_every_texel_square() {
    let mut rig = Rig::new(1, 1);
    for canvas in [(4, 4), (4, 5), (5, 4), (5, 5), (1, 1)] {
        for screen in [(9, 9), (10, 11), (11, 10), (12, 12), (997, 1001)] {
            check_integer_oracle(&mut rig, canvas, screen.into(), false);
        }
    }
}

#[test]
fn widths_around_the_row_padding_read_back_unskewed() {
    for width in [1, 63, 64, 65] {
        let image = present(&mut Rig::new(width, 3));
        assert_eq!(image.size(), Size::new(width, 3));
        assert_pixels(&image, noise);
    }
}

#[test]
fn a_canvas_can_be_as_wide_as_the_device_allows_and_no_wider() {
    let limit = headless().connection().device.limits().max_texture_dimension_2d;
    assert!(limit >= 3824, "the adapter's real limit was not asked for");
    assert_pixels(&present(&mut Rig::new(limit, 2)), noise);
    let too_wide = Rig::on(Policy::letterbox((limit + 1, 2)), (64, 64)).try_frame(|_| ());
    assert!(too_wide.unwrap_err().to_string().contains(&limit.to_string()));
}

/// For each screen pixel of one axis, the canvas pixels that it covers and by how much.
fn coverage(layout: &Layout, axis: usize) -> Vec<Vec<(u32, f64)>> {
    let (viewport, screen, canvas) = (layout.viewport(), layout.screen().size, layout.canvas());
    let (offset, length) = [(viewport.x, viewport.width), (viewport.y, viewport.height)][axis];
    let (screen, canvas) = [(screen.width, canvas.width), (screen.height, canvas.height)][axis];
    // An axis that ends in a cut pixel keeps the multiplier. Any other shows all of the canvas.
    let (design, max) =
        (layout.policy().design(), layout.policy().max().unwrap_or(Size::new(u32::MAX, u32::MAX)));
    let (design, max) = [(design.width, max.width), (design.height, max.height)][axis];
    let insets = layout.screen().insets;
    let hidden = [insets.left + insets.right, insets.top + insets.bottom][axis];
    let room =
        if layout.policy() == layout.policy().inside_insets() { screen - hidden } else { screen };
    let fitting = (f64::from(room) / layout.scale()[axis] + 1e-9) as u32;
    let min = [layout.policy().min().width, layout.policy().min().height][axis];
    let is_cut = (min..max.min(room.max(2 * design))).contains(&fitting);
    let scale = if is_cut { layout.scale()[axis] } else { f64::from(length) / f64::from(canvas) };
    let covered = |pixel: u32| {
        let [from, to] = [0, 1].map(|edge| f64::from(pixel as i32 + edge - offset) / scale);
        let share =
            |texel: u32| (texel, (to.min(f64::from(texel + 1)) - from.max(texel.into())) * scale);
        (from as u32..to.ceil() as u32).map(share).filter(|(_, share)| *share > 1e-7).collect()
    };
    (0..screen).map(covered).collect()
}

/// A pixel inside one canvas pixel must be exact, and be the one that the pointer maps to.
/// One that straddles edges may be off by 1 for each axis that it blends along.
#[track_caller]
fn check_area_coverage(rig: &mut Rig) {
    let (layout, screen) = (rig.layout(), present(rig));
    let [columns, rows] = [0, 1].map(|axis| coverage(&layout, axis));
    for (down, y) in rows.iter().zip(0..) {
        for (across, x) in columns.iter().zip(0..) {
            let (hit, got) =
                (layout.to_canvas(ScreenPoint::new(x as i32, y as i32)), screen.pixel(x, y));
            if !hit.inside {
                assert_eq!(got, BARS, "{x},{y} of {layout:?}");
            } else if across.len() == 1 && down.len() == 1 {
                assert_eq!(got, noise(across[0].0, down[0].0), "{x},{y} of {layout:?}");
                assert_eq!(hit.canvas, CanvasPoint::new(across[0].0 as i32, down[0].0 as i32));
            } else {
                let blends = f64::from(u8::from(across.len() > 1) + u8::from(down.len() > 1));
                let mut mean = [0.0; 4];
                for ((x, wide), (y, tall)) in
                    across.iter().flat_map(|it| down.iter().map(move |row| (it, row)))
                {
                    mean.iter_mut()
                        .zip(noise(*x, *y).to_array())
                        .for_each(|(sum, it)| *sum += f64::from(it) * wide * tall);
                }
                let near = mean
                    .iter()
                    .zip(got.to_array())
                    .all(|(mean, got)| (mean - f64::from(got)).abs() <= blends + 0.5);
                assert!(near, "{x},{y} is {got:?}, not {mean:?}, on {layout:?}");
            }
        }
    }
}

#[test]
fn fit_stretch_and_shrink_blend_only_straddling_pixels_by_coverage() {
    let stretch = Policy::letterbox((640, 480)).with_scale(Scale::Stretch);
    for (policy, screen) in [
        (Policy::fit((960, 540)), (1920, 1017)),
        (Policy::fill((960, 540), (1172, 720), Anchor::Top), (1334, 750)),
        (Policy::fit((320, 180)), (3839, 2160)),
        (Policy::board((480, 320)), (800, 480)),
        (stretch, (1024, 576)),
        (stretch, (1024, 200)),
        (Policy::default(), (300, 200)),
        (Policy::expand((320, 180)), (1920, 20)),
        (Policy::letterbox((320, 240)), (100, 80)),
        (Policy::letterbox((320, 240)), (1, 1)),
    ] {
        check_area_coverage(&mut Rig::on(policy, screen));
    }
}

#[test]
fn fit_and_stretch_at_a_whole_scale_equal_nearest() {
    let nearest = present(&mut Rig::on(Policy::default(), (960, 540)));
    for scale in [Scale::Fit, Scale::Stretch, Scale::Auto, Scale::Half] {
        assert_same(
            &present(&mut Rig::on(Policy::default().with_scale(scale), (960, 540))),
            &nearest,
        );
    }
}

#[test]
fn every_policy_shows_the_pixel_that_the_pointer_maps_to() {
    let rig = std::cell::RefCell::new(Rig::new(1, 1));
    proptest!(seeded(300), |(policy in policies(60), screen in screens(300))| {
        let mut rig = rig.borrow_mut();
        (rig.view.policy, rig.screen) = (policy, screen);
        check_area_coverage(&mut rig);
    });
}

/// Every byte value in every channel.
fn ramp(draw: &mut DrawList) {
    draw.clear(BARS);
    for x in 0..=255u8 {
        draw.point((x, 0), Color::rgb(x, 255 - x, x.wrapping_mul(7)));
    }
}

#[test]
fn srgb_and_non_srgb_targets_get_the_same_bytes() {
    use TextureFormat::*;
    for format in [Rgba8Unorm, Rgba8UnormSrgb, Bgra8Unorm, Bgra8UnormSrgb] {
        let mut rig = Rig::on(Policy::letterbox((256, 2)), (256, 4));
        (rig.view.format, rig.view.bars) = (format.into(), Bars::Color(BARS));
        let expected = |x: u32, y| match y {
            1 => Color::rgb(x as u8, 255 - x as u8, (x * 7) as u8),
            _ => BARS,
        };
        assert_pixels(&rig.frame(ramp), expected);
        let veiled = rig.frame(|draw| {
            draw.screen(|draw| draw.rect((0, 1, 1, 1), Color::WHITE.with_alpha(128)))
        });
        assert_eq!(veiled.pixel(0, 1), Color::hex(0x808080), "{format:?} blended in linear light");
    }
}

#[test]
fn a_float_target_holds_the_same_colour_as_linear_light() {
    let mut rig = Rig::new(256, 2);
    let expected = rig.frame(ramp);
    let float = headless()
        .texture((256, 2), TextureFormat::Rgba16Float)
        .unwrap()
        .create_view(&Default::default());
    let mut to_float = View::new(rig.view.policy, TextureFormat::Rgba16Float);
    ramp(to_float.begin((256, 2)).unwrap());
    rig.view.begin((256, 2)).unwrap();
    rig.view.fill_from(&float).unwrap();
    let target = headless().texture((256, 2), Headless::FORMAT).unwrap();
    let round_trip = headless().read_after(&target, |encoder| {
        to_float.prepare(&mut rig.renderer, encoder)?;
        to_float.render_to(encoder, &float);
        rig.view.prepare(&mut rig.renderer, encoder)?;
        rig.view.render_to(encoder, &target.create_view(&Default::default()));
        Ok(())
    });
    assert_same(&round_trip.unwrap(), &expected);
}

#[test]
fn a_format_that_cannot_hold_colour_is_refused() {
    let mut rig = Rig::new(4, 4);
    rig.view.format = TextureFormat::Rgba8Uint.into();
    assert!(matches!(rig.try_frame(|_| ()), Err(Error::Format { .. })));
}

#[test]
fn empty_screens_are_skipped_and_the_next_frame_is_whole() {
    let mut rig = Rig::on(Policy::default(), (640, 360));
    let first = present(&mut rig);
    for empty in [(0, 0), (640, 0)] {
        rig.view.begin(empty).unwrap().rect((0, 0, 99, 99), RED);
        assert_eq!(rig.view.layout(), None);
        let target = headless().texture((4, 4), Headless::FORMAT).unwrap();
        let untouched = headless().read_after(&target, |encoder| {
            rig.view.prepare(&mut rig.renderer, encoder)?;
            rig.view.render_to(encoder, &target.create_view(&Default::default()));
            Ok(())
        });
        assert_pixels(&untouched.unwrap(), |_, _| Color::TRANSPARENT);
    }
    assert_same(&present(&mut rig), &first);
}

#[test]
fn nothing_drawn_off_the_canvas_reaches_the_bars() {
    let mut rig = Rig::on(Policy::letterbox((8, 8)), (31, 27));
    let camera = Camera::at((0.4, 0.7)).smooth();
    let image = rig.frame(|draw| {
        draw.rect((-50, -50, 200, 200), RED);
        draw.camera(camera, |draw| draw.rect((-50, -50, 200, 200), RED));
        draw.overlay(|draw| draw.rect((-50, -50, 200, 200), RED));
    });
    assert_pixels(&image, |x, y| {
        if (3..27).contains(&x) && (1..25).contains(&y) { RED } else { Color::BLACK }
    });
}

#[test]
fn a_cpu_buffer_is_opaque_and_lies_under_the_draw_list() {
    let mut rig = Rig::new(5, 3);
    let buffer = Image::from_fn((5, 3), |x, y| noise(x, y).with_alpha(0));
    let image = rig.frame(|draw| {
        draw.rect((0, 0, 5, 3), GREEN);
        draw.pixels(buffer.rgba());
        draw.point((1, 1), RED);
    });
    assert_pixels(&image, |x, y| if (x, y) == (1, 1) { RED } else { noise(x, y) });
    assert_eq!(
        mistake_in(rig.try_frame(|draw| draw.pixels(&[0; 59]))),
        Error::WrongLength { size: (5, 3).into(), got: 59 }
    );
}

#[test]
fn captures_show_the_canvas_and_the_screen_of_the_next_frame() {
    let mut rig = Rig::on(Policy::fit((7, 5)), (40, 33));
    rig.view.format = TextureFormat::Bgra8UnormSrgb.into();
    let [canvas, screen] =
        [Subject::Canvas, Subject::Screen].map(|subject| rig.view.capture(subject));
    assert!(!canvas.is_ready());
    let shown = present(&mut rig);
    while !(canvas.is_ready() && screen.is_ready()) {
        std::thread::yield_now();
    }
    assert_same(&canvas.image().unwrap().unwrap(), &Image::from_fn((7, 5), noise));
    assert_same(&screen.image().unwrap().unwrap(), &shown);
}
