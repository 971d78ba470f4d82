//! The ready-made effects.

use pixelstage::testing::Playback;
use pixelstage::*;

use crate::common::*;

fn under(rig: &mut Rig, rect: (u32, u32, u32, u32), effect: &Effect) -> Image {
    let canvas = Image::from_fn(rig.layout().canvas(), noise);
    rig.frame(|draw| {
        draw.pixels(canvas.rgba());
        draw.effect_under(rect, effect);
    })
}

#[test]
fn a_ripple_slides_whole_rows_and_a_reflection_mirrors_what_is_above() {
    let mut rig = Rig::new(16, 16);
    let rippled = under(&mut rig, (0, 0, 16, 16), &Effect::ripple(2.0, 4.0).unwrap());
    assert_pixels(&rippled, |x, y| {
        noise(x.saturating_add_signed([0, 2, 0, -2][y as usize % 4]).min(15), y)
    });
    let mirrored =
        under(&mut rig, (2, 10, 9, 4), &Effect::reflection(Color::TRANSPARENT, 0.0, 4.0).unwrap());
    assert_pixels(&mirrored, |x, y| {
        noise(x, if (2..11).contains(&x) && (10..14).contains(&y) { 19 - y } else { y })
    });
    let murky = under(&mut rig, (0, 0, 16, 16), &Effect::reflection(BLUE, 1.0, 4.0).unwrap());
    assert_pixels(&murky, |_, _| BLUE);
}

#[test]
fn a_mosaic_and_colour_tables_follow_their_formulas() {
    let (mut rig, all) = (Rig::new(16, 16), (0, 0, 16, 16));
    assert_pixels(&under(&mut rig, all, &Effect::mosaic(4).unwrap()), |x, y| {
        noise(x / 4 * 4 + 2, y / 4 * 4 + 2)
    });
    let ramp = rig.add(&Image::from_fn((2, 1), |x, _| [RED, GREEN][x as usize]));
    assert_pixels(&under(&mut rig, all, &Effect::color_table(ramp).unwrap()), |x, y| {
        let Color { r, g, b, .. } = noise(x, y);
        if 77 * u32::from(r) + 150 * u32::from(g) + 29 * u32::from(b) < 32_768 {
            RED
        } else {
            GREEN
        }
    });
    let swapping = rig.add(&Image::from_fn((16, 4), |x, y| {
        Color::rgb(85 * y as u8, 85 * (x / 4) as u8, 85 * (x % 4) as u8)
    }));
    assert_pixels(&under(&mut rig, all, &Effect::color_table(swapping).unwrap()), |x, y| {
        let Color { r, g, b, .. } = noise(x, y);
        Color::rgb(g, b, r)
    });
    assert!(Effect::color_table(swapping.region(0, 0, 9, 4)).is_err());
}

#[test]
fn a_fade_and_a_wipe_cover_nothing_at_0_and_everything_at_1() {
    let mut rig = Rig::new(128, 8);
    let mut covered = |mut effect: Effect, progress: f32| {
        effect.set_uniforms(&[[progress; 4]]).unwrap();
        let image = under(&mut rig, (0, 0, 128, 8), &effect);
        [0, 96].map(|left| (0..256).filter(|i| image.pixel(left + i % 32, i / 32) == RED).count())
    };
    let fade = Effect::fade(RED).unwrap();
    let [rightward, leftward, slanted] =
        [[1.0, 0.0], [-3.0, 0.0], [1.0, -1.0]].map(|way| Effect::wipe(RED, way).unwrap());
    for effect in [&fade, &rightward, &leftward, &slanted] {
        assert_eq!(
            [0.0, 1.0].map(|progress| covered(effect.clone(), progress)),
            [[0; 2], [256; 2]]
        );
    }
    assert_eq!(
        [fade, rightward, leftward].map(|effect| covered(effect, 0.5)),
        [[128; 2], [256, 0], [0, 256]]
    );
}

fn mean_of(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

#[test]
fn a_crt_and_an_lcd_keep_the_brightness_and_make_no_moire() {
    let displays = [Effect::crt(CrtMask::Aperture), Effect::crt(CrtMask::Shadow), Effect::lcd(0.4)]
        .map(Result::unwrap);
    let linear = |byte: u8| ((f64::from(byte) / 255.0 + 0.055) / 1.055).powf(2.4);
    for side in [120, 121, 127, 140, 160, 173, 245, 250, 333] {
        let mut rig = Rig::on(Policy::fit((40, 40)), (side, side));
        for (display, grey) in
            displays.iter().flat_map(|it| [40u8, 128, 200, 255].map(|grey| (it, grey)))
        {
            let mut frame = || {
                rig.frame(|draw| {
                    draw.clear(Color::rgb(grey, grey, grey));
                    draw.screen_effect(display);
                })
            };
            let image = [frame(), frame()][1].clone();
            let bytes =
                || image.rgba().as_chunks::<4>().0.iter().flat_map(|pixel| &pixel[..3]).copied();
            let ratios = [
                mean_of(bytes().map(f64::from)) / f64::from(grey),
                mean_of(bytes().map(linear)) / linear(grey),
            ];
            assert!(
                ratios.iter().all(|ratio| (ratio - 1.0).abs() < 0.05),
                "{ratios:?} for {grey} at {side}"
            );
            assert!(
                grey == 255 || bytes().max().unwrap() - bytes().min().unwrap() > grey / 8,
                "no pattern for {grey} at {side}"
            );

            // Moiré is a wave that is longer than a canvas pixel, or than the shadow mask's two rows.
            for swap in [false, true] {
                let line = |at| {
                    mean_of((0..side).map(|along| {
                        if swap { image.pixel(at, along) } else { image.pixel(along, at) }.g.into()
                    }))
                };
                let lines: Vec<_> = (0..side).map(line).collect();
                for waves in (1..40).filter(|waves| *waves != 20) {
                    let angle = |at: usize| {
                        std::f64::consts::TAU * f64::from(waves) * at as f64 / f64::from(side)
                    };
                    let [a, b] = [f64::cos, f64::sin].map(|wave| {
                        mean_of(lines.iter().enumerate().map(|(at, it)| it * wave(angle(at))))
                    });
                    assert!(
                        2.0 * a.hypot(b) < 0.5,
                        "{waves} waves of {} bytes at {side}",
                        2.0 * a.hypot(b)
                    );
                }
            }
        }
    }
}

/// White on frame 4 alone.
struct Blink(Effect, u64);

impl Game for Blink {
    fn update(&mut self, _: &mut Context<'_>) -> Result<(), Error> {
        self.1 += 1;
        Ok(())
    }

    fn draw(&mut self, draw: &mut DrawList, _: f64) {
        draw.clear(if self.1 == 4 { Color::WHITE } else { Color::BLACK });
        draw.screen_effect(&self.0);
    }
}

#[test]
fn an_lcd_shows_a_ghost_of_the_last_frame_even_if_nobody_looked_at_that() {
    headless();
    let mut playback =
        Playback::new(Policy::letterbox((2, 2)), (2, 2), |_| Ok(Blink(Effect::lcd(0.4)?, 0)))
            .unwrap();
    assert_pixels(&playback.advance(5).unwrap().screenshot().unwrap(), |_, _| Color::hex(0x666666));
    assert_pixels(&playback.advance(1).unwrap().screenshot().unwrap(), |_, _| Color::BLACK);
}

#[test]
fn the_manuals_recipes_are_the_ones_that_its_pictures_come_from() {
    let squeezed = |text: &str| text.replace("pub fn", "fn").split_whitespace().collect::<String>();
    let pages = [
        (include_str!("../../docs/shaders.md"), include_str!("../../examples/recipes/shaders.rs")),
        (include_str!("../../docs/light.md"), include_str!("../../examples/recipes/light.rs")),
    ];
    for (page, source) in pages {
        for recipe in source.split("pub fn ").skip(1) {
            let picture = format!("recipes/{}.png", recipe.split('(').next().unwrap());
            assert!(
                squeezed(page).contains(&squeezed(recipe)) && page.contains(&picture),
                "{picture}"
            );
        }
    }
}
