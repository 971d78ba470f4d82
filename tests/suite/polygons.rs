//! Polygons, thick lines, textured triangles, pattern origins, clean rotation and fine zoom.

use std::collections::HashSet;
use std::f64::consts::FRAC_PI_2;

use pixelstage::*;
use proptest::prelude::*;

use crate::common::*;
use crate::model::in_polygon;
use crate::sprites::boxed;
use crate::strategies::seeded;

const VEIL: Color = Color::WHITE.with_alpha(100);
const ONCE: Color = Color::hex(0x646464);

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_polygon_covers_the_pixels_that_it_winds_around_once(corners in prop::collection::vec([-9..40i64, -9..40i64], 0..12)) {
        let image = Rig::new(32, 32).frame(|draw| draw.polygon(corners.iter().map(|it| it.map(|it| it as f64)), VEIL));
        assert_pixels(&image, |x, y| if in_polygon(&corners, [x.into(), y.into()]) { ONCE } else { Color::BLACK });
    }

    #[test]
    fn a_mesh_has_no_gap_and_no_overlap_and_shows_its_texture_where_it_is_pinned(seed in any::<u32>()) {
        let mut rig = Rig::new(32, 32);
        let art = rig.add(&Image::from_fn((32, 32), noise));
        let point = |x: u32, y: u32| {
            let moved = |line: u32, by: u8| if line.is_multiple_of(4) { line * 8 } else { line * 8 + u32::from(by % 5) - 2 };
            let by = noise(seed ^ x, y);
            (moved(x, by.r), moved(y, by.g))
        };
        let triangles = (0..16u32).map(|i| (i % 4, i / 4)).flat_map(|(x, y)| {
            [[point(x, y), point(x + 1, y), point(x, y + 1)], [point(x + 1, y), point(x, y + 1), point(x + 1, y + 1)]]
        });
        assert_pixels(&rig.frame(|draw| triangles.clone().for_each(|it| draw.polygon(it, VEIL))), |_, _| ONCE);
        let textured = |draw: &mut DrawList| triangles.clone().for_each(|it| draw.textured_triangle(art, it.map(|(x, y)| ((x, y), (y, 32 - x)))));
        assert_pixels(&rig.frame(|draw| draw.blend(Blend::Add, textured)), |x, y| noise(y, 31 - x));
    }
}

#[test]
fn a_thick_line_has_its_width_and_takes_in_both_ends() {
    let mut rig = Rig::new(40, 40);
    for width in 1..6u32 {
        let top = 20 - width as i32 / 2;
        assert_pixels(
            &rig.frame(|draw| draw.thick_line((30, 20), (5, 20), width, VEIL)),
            boxed((5, top, 26, width), |_, _| ONCE),
        );
        assert_pixels(
            &rig.frame(|draw| draw.thick_line((20, 5), (20, 30), width, VEIL)),
            boxed((top, 5, width, 26), |_, _| ONCE),
        );
    }
    // From 6,8 along 4,3, so that distances are fifths.
    assert_pixels(&rig.frame(|draw| draw.thick_line((6, 8), (30, 26), 5, VEIL)), |x, y| {
        let (x, y) = (x as i32 - 6, y as i32 - 8);
        if (3 * x - 4 * y).abs() <= 12 && (-2..=152).contains(&(4 * x + 3 * y)) {
            ONCE
        } else {
            Color::BLACK
        }
    });
}

#[test]
fn wild_polygons_draw_nothing_or_only_what_is_in_sight() {
    let mut rig = Rig::new(4, 4);
    let art = rig.add(&Image::from_fn((4, 4), noise));
    let image = rig.frame(|draw| {
        draw.polygon([(-1e9, -1e9), (1e9, -1e9), (0.0, 1e9)], GREEN);
        for value in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
            draw.polygon([(0.0, 0.0), (value, 0.0), (0.0, 4.0)], RED);
            draw.thick_line((0, 0), (4, value), 3, RED);
            draw.thick_line((0, 0), (4, 4), value, RED);
            draw.textured_triangle(
                art,
                [((0, 0), (value, 0.0)), ((4, 0), (4.0, 0.0)), ((0, 4), (0.0, 4.0))],
            );
        }
        draw.polygon([(f64::MAX, f64::MIN), (f64::MAX, 9e300), (1e300, 0.0)], RED);
        draw.textured_triangle(art, [((1, 1), (0, 0)); 3]);
    });
    assert_pixels(&image, |_, _| GREEN);
}

#[test]
fn a_pattern_is_lined_up_on_its_origin() {
    let mut rig = Rig::new(12, 9);
    let art = rig.add(&Image::from_fn((5, 4), noise));
    let image = rig.frame(|draw| {
        [(0, 0, 7, 9), (7, 0, 5, 9)]
            .into_iter()
            .for_each(|rect| draw.repeat_from(art, rect, (103, -41)))
    });
    assert_pixels(&image, |x, y| noise((x + 2) % 5, (y + 1) % 4));
}

fn scale2x(image: &Image) -> Image {
    Image::from_fn((2 * image.size().width, 2 * image.size().height), |x, y| {
        let at = |dx: i32, dy: i32| {
            image.pixel((x / 2).wrapping_add_signed(dx), (y / 2).wrapping_add_signed(dy))
        };
        let [dx, dy] = [x, y].map(|it| 2 * (it % 2) as i32 - 1);
        if at(dx, 0) == at(0, dy) && at(-dx, 0) != at(dx, 0) && at(0, -dy) != at(0, dy) {
            at(dx, 0)
        } else {
            at(0, 0)
        }
    })
}

#[test]
fn a_clean_rotation_is_scale2x_three_times_and_then_the_nearest_texel() {
    let mut rig = Rig::new(24, 24);
    let colors = [RED, GREEN, BLUE, Color::TRANSPARENT];
    let art = Image::from_fn((12, 10), |x, y| {
        colors[((x + 2 * y) / 5 + u32::from(noise(x, y).r < 30)) as usize % 4]
    });
    // Between other texels, which must not show.
    let sprite = rig
        .add(&Image::from_fn((20, 20), |x, y| {
            if x < 12 && y < 10 { art.pixel(x, y) } else { Color::WHITE }
        }))
        .region(0, 0, 12, 10);
    let enlarged = rig.add(&scale2x(&scale2x(&scale2x(&art)))).scale(0.125, 0.125);
    let mut turned = |sprite: Sprite, angle: f64| {
        rig.frame(|draw| draw.sprite(sprite.origin(Anchor::Center).rotate(angle), (12, 12)))
    };
    for angle in [0.3, 0.9, 2.0, -1.1] {
        let clean = turned(sprite.clean_rotation(), angle);
        assert_same(&clean, &turned(enlarged, angle));
        assert_ne!(clean, turned(sprite, angle));
        assert_eq!(clean.rgba().as_chunks::<4>().0.iter().collect::<HashSet<_>>().len(), 4);
    }
    for (sprite, quarters) in [sprite, sprite.region(0, 0, 7, 10)]
        .into_iter()
        .flat_map(|it| (-4..5).map(move |quarters| (it, quarters)))
    {
        assert_same(
            &turned(sprite.clean_rotation(), f64::from(quarters) * FRAC_PI_2),
            &turned(sprite.turn(quarters), 0.0),
        );
    }
}

#[test]
fn a_fine_zoom_blends_only_the_screen_pixels_on_an_edge_and_is_exact_at_each_step() {
    let mut rig = Rig::on(Policy::expand((16, 12)), (72, 48));
    let (art, layout) = (rig.add(&Image::from_fn((40, 40), noise)), rig.layout());
    let same = Effect::mosaic(1).unwrap();
    for (zoom, has_effect) in
        [1.0, 1.01, 1.3, 1.75, 2.0, 2.5, 3.0].into_iter().flat_map(|it| [(it, false), (it, true)])
    {
        let camera = Camera::default().with_fine_zoom(zoom).center_on((20, 20), &layout);
        let image = rig.frame(|draw| {
            draw.camera(camera, |draw| draw.sprite(art, (0, 0)));
            has_effect.then(|| draw.canvas_effect(&same));
        });
        let seen = camera.visible(&layout);
        // The two world pixels under a screen pixel, and their shares of it.
        let under = |screen: u32, corner: f64| {
            let near = corner + f64::from(screen) / 4.0 / zoom + 1e-9;
            let share = ((near.floor() + 1.0 - near) * 4.0 * zoom).min(1.0);
            [(near as u32, share), (near as u32 + 1, 1.0 - share)]
        };
        assert_near(&image, 2 * u8::from(zoom.fract() != 0.0), |x, y| {
            let parts = under(x, seen.x)
                .into_iter()
                .flat_map(|(x, a)| under(y, seen.y).map(|(y, b)| (noise(x, y), a * b)));
            if let Some((color, _)) = parts.clone().find(|part| part.1 == 1.0) {
                assert_eq!(image.pixel(x, y), color);
                let WorldPoint { x, y } =
                    camera.to_world(ScreenPoint::new(x as i32, y as i32), &layout);
                assert_eq!(noise(x as u32, y as u32), color);
            }
            std::array::from_fn(|i| {
                parts
                    .clone()
                    .map(|(color, share)| f64::from(color.to_array()[i]) * share)
                    .sum::<f64>()
                    .round() as u8
            })
            .into()
        });
    }
}
