//! Users' WGSL on the canvas and on the screen.

use pixelstage::*;

use crate::common::*;

/// Reads the pixel `values[0].x` to the right, and inverts it.
const SLIDE: &str = "fn effect(at: vec2<i32>) -> vec4<f32> {
    let color = source(at + vec2(i32(uniforms.values[0].x), 0));
    return vec4(1.0 - color.rgb, color.a);
}";

fn inverted(color: Color) -> Color {
    Color::rgb(!color.r, !color.g, !color.b)
}

#[test]
fn an_effect_runs_per_canvas_pixel_or_per_screen_pixel_with_its_uniforms() {
    let (mut effect, canvas) = (Effect::new(SLIDE).unwrap(), Image::from_fn((6, 4), noise));
    effect.set_uniforms(&[[2.0, 0.0, 0.0, 0.0]]).unwrap();
    for format in [wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureFormat::Bgra8UnormSrgb] {
        let mut rig = Rig::on(Policy::letterbox((6, 4)), (18, 12));
        rig.view.format = format.into();
        let mut with = |apply: fn(&mut DrawList, &Effect)| {
            rig.frame(|draw| {
                draw.pixels(canvas.rgba());
                apply(draw, &effect);
            })
        };
        assert_pixels(&with(DrawList::canvas_effect), |x, y| {
            inverted(noise((x / 3 + 2).min(5), y / 3))
        });
        assert_pixels(&with(DrawList::screen_effect), |x, y| {
            inverted(noise((x + 2).min(17) / 3, y / 3))
        });
    }
}

#[test]
fn an_effect_that_changes_nothing_leaves_layers_as_they_were() {
    let same = Effect::new("fn effect(at: vec2<i32>) -> vec4<f32> { return source(at); }").unwrap();
    let mut rig = Rig::on(Policy::letterbox((8, 4)), (32, 16));
    let world = rig.add(&Image::from_fn((9, 5), noise));
    let scene = |draw: &mut DrawList| {
        draw.camera(Camera::at((0.5, 0.25)).smooth(), |draw| draw.sprite(world, (0, 0)));
        draw.rect((1, 1, 3, 2), RED.with_alpha(77));
        draw.blend(Blend::Add, |draw| draw.rect((3, 0, 3, 2), Color::hex(0x204060)));
    };
    let plain = rig.frame(scene);
    let through = rig.frame(|draw| {
        scene(draw);
        draw.canvas_effect(&same);
    });
    assert_same(&through, &plain);
}

#[test]
fn a_compile_error_names_its_line_and_the_last_good_picture_stays() {
    let (mut rig, mut effect) = (Rig::new(2, 2), Effect::new(SLIDE).unwrap());
    let head = "fn effect(at: vec2<i32>) -> vec4<f32> {\r\n";
    for (wgsl, expected) in [
        (format!("{head}  let a = 1;\r\n  return sauce(at);\r\n}}"), Some(3)),
        (format!("{head}  return vec4(1.0) +;\n}}"), Some(2)),
        (format!("\n\n{head}  return 1u;\n}}"), Some(4)),
        (format!("{head}  return source(at);\n"), Some(2)),
        (format!("{SLIDE}\n@group(3) @binding(0) var<uniform> mine: f32;"), Some(5)),
        ("fn other() {}".into(), None),
    ] {
        let error = effect.reload(&wgsl).unwrap_err();
        assert!(matches!(error, Error::Shader { line, .. } if line == expected), "{wgsl}: {error}");
        assert_pixels(&rig.frame(|draw| draw.canvas_effect(&effect)), |_, _| Color::WHITE);
    }
    effect.reload(&format!("\u{feff}{head} return vec4(1.0, 0.0, 0.0, 1.0); }}")).unwrap();
    assert_pixels(&rig.frame(|draw| draw.canvas_effect(&effect)), |_, _| RED);
}

#[test]
fn dither_picks_the_nearest_palette_colour_after_a_bayer_offset() {
    const BAYER: [[i32; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    let palette = [Color::BLACK, RED, Color::hex(0x55a09e), Color::WHITE];
    let (effect, canvas) = (Effect::dither(&palette, 64).unwrap(), Image::from_fn((32, 32), noise));
    let image = Rig::new(32, 32).frame(|draw| {
        draw.pixels(canvas.rgba());
        draw.canvas_effect(&effect);
    });
    assert_pixels(&image, |x, y| {
        let offset = BAYER[y as usize % 4][x as usize % 4] * 4 - 30;
        let gap = |color: &Color, i: usize| {
            i32::from(noise(x, y).to_array()[i]) + offset - i32::from(color.to_array()[i])
        };
        palette
            .into_iter()
            .min_by_key(|color| (0..3).map(|i| gap(color, i).pow(2)).sum::<i32>())
            .unwrap()
    });
}

#[test]
fn scanlines_darken_the_lowest_third_of_each_row_and_not_the_bars() {
    let (mut rig, effect) =
        (Rig::on(Policy::letterbox((2, 2)), (12, 17)), Effect::scanlines(0.75).unwrap());
    rig.view.bars = Bars::Color(BLUE);
    let image = rig.frame(|draw| {
        draw.clear(Color::hex(0xc8c8c8));
        draw.screen_effect(&effect);
    });
    assert_pixels(&image, |_, y| match y {
        6..8 | 12..14 => Color::hex(0x323232),
        2..14 => Color::hex(0xc8c8c8),
        _ => BLUE,
    });
}
