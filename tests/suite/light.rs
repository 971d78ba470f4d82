//! Lit scopes, against the integer model.

use pixelstage::light::Light;
use pixelstage::*;

use crate::common::*;
use crate::model::lighting::{Ambience, Lamp, sides, sides_of_cells};

const DARK: Ambience = Ambience { ambient: Color::hex(0x080410), bands: 0, dither: 0 };

fn lamp(at: [i64; 2], radius: i64) -> Lamp {
    Lamp { at, radius, color: Color::WHITE, cone: None }
}

#[test]
fn two_hundred_and_fifty_six_lights_with_shadows_are_exact_and_glide() {
    let mut rig = Rig::on(Policy::letterbox((160, 90)), (480, 270));
    let sheet = Sheet::new(rig.add(&Image::from_fn((6, 6), noise)), (6, 6)).unwrap();
    let is_wall = |x: i64, y: i64| noise(x as u32, y as u32).r < 40;
    let walls = rig
        .renderer
        .store
        .add_tile_map(&sheet, (30, 18), |x, y| is_wall(x.into(), y.into()).then(|| 0.into()))
        .unwrap();
    let star = [[1040, -470], [1090, -460], [1055, -450], [1060, -420], [1045, -455]];
    let edges = [sides_of_cells([995, -503], 6, [30, 18], is_wall), sides(&star)].concat();
    let lamps: Vec<_> = (0..256)
        .map(|i| {
            let (place, color) = (noise(i, 1), noise(i, 2));
            let cone = (i % 4 == 0)
                .then_some(([f64::from(color.r) - 127.5, f64::from(color.g) - 127.5], 1.5));
            let at = [990 + i64::from(place.r) * 180 / 255, -505 + i64::from(place.g) * 100 / 255];
            Lamp {
                at,
                radius: 6 + i64::from(place.b) / 12,
                color: Color::rgb(color.r / 4, color.g / 4, color.b / 4),
                cone,
            }
        })
        .collect();
    for ambience in [DARK, Ambience { bands: 5, dither: 200, ..DARK }] {
        let image = rig.frame(|draw| {
            draw.camera(Camera::at((1000.0 + 1.0 / 3.0, -500.0 + 2.0 / 3.0)).smooth(), |draw| {
                draw.lit(ambience, |draw| {
                    draw.clear(Color::WHITE);
                    lamps.iter().for_each(|lamp| draw.light((*lamp).into()));
                    draw.shadow_tiles(walls, (995, -503));
                    draw.shadow_polygon(star.map(|corner| corner.map(|it| it as f64)));
                })
            });
            draw.point((0, 0), GREEN);
        });
        let world = Image::from_fn((161, 91), |x, y| {
            let lights = lamps.iter().map(|lamp| {
                lamp.shine([1000 + i64::from(x), i64::from(y) - 500], [0; 2], ambience, &edges)
            });
            let [r, g, b] =
                lights.fold([8.0, 4.0, 16.0], |sum, light| [0, 1, 2].map(|i| sum[i] + light[i]));
            Color::rgb(r as u8, g as u8, b as u8)
        });
        assert_pixels(&image, |x, y| {
            if x < 3 && y < 3 { GREEN } else { world.pixel((x + 1) / 3, y.div_ceil(3)) }
        });
        assert!(rig.view.stats().draw_calls < 12, "{:?}", rig.view.stats());
    }
}

#[test]
fn a_caster_is_lit_and_its_shadow_starts_behind_it() {
    let mut rig = Rig::new(12, 3);
    let sheet = Sheet::new(rig.add(&Image::from_fn((2, 3), noise)), (2, 3)).unwrap();
    let map =
        rig.renderer.store.add_tile_map(&sheet, (4, 1), |x, _| (x == 0).then(|| 0.into())).unwrap();
    let casters: [&dyn Fn(&mut DrawList); 4] = [
        &|draw| draw.shadow_rect((4, 0, 2, 3)),
        &|draw| draw.shadow_rect((4, -1e12, 2, 2e12)),
        &|draw| draw.shadow_tiles(map, (4, 0)),
        &|draw| draw.shadow_tiles(map.repeat(true, true), (-804, 30)),
    ];
    let mut lit_columns = |caster: &dyn Fn(&mut DrawList), light: Light| {
        let image = rig.frame(|draw| {
            draw.lit(Color::BLACK, |draw| {
                draw.clear(Color::WHITE);
                caster(draw);
                draw.light(light);
            })
        });
        (0..12).take_while(|x| image.pixel(*x, 1).r > 200).count()
    };
    for caster in casters {
        let light = Light::from(lamp([0, 1], 200));
        assert_eq!(
            [light, light.without_shadows()].map(|light| lit_columns(caster, light)),
            [6, 12]
        );
    }
}

#[test]
fn a_normal_map_follows_flips_turns_and_rotation_and_goes_with_its_image() {
    let mut rig = Rig::new(1, 1);
    let grey = Image::from_fn((5, 5), |_, _| Color::WHITE);
    let sprite = rig.add(&grey).origin(Anchor::Center);
    let facing_right = Image::from_fn((5, 5), |_, _| Color::rgb(255, 128, 128));
    rig.renderer.store.set_normal_map(sprite, &facing_right).unwrap();
    // From the right, below, the left and above: 2 if it faces the light, 0 if it faces away.
    let facing = |rig: &mut Rig, sprite: Sprite| {
        [[9, 0], [0, 9], [-9, 0], [0, -9]].map(|at| {
            let light = Lamp { color: Color::hex(0x646464), ..lamp(at, 999) };
            let lit = |draw: &mut DrawList| {
                draw.sprite(sprite, (0, 0));
                draw.light(light.into());
            };
            (rig.frame(|draw| draw.lit(Color::BLACK, lit)).pixel(0, 0).r + 10) / 100
        })
    };
    assert_eq!(facing(&mut rig, sprite), [2, 1, 0, 1]);
    assert_eq!(facing(&mut rig, sprite.flip_x(true)), [0, 1, 2, 1]);
    assert_eq!(facing(&mut rig, sprite.turn(1).scale(3, 2)), [1, 2, 1, 0]);
    assert_eq!(facing(&mut rig, sprite.rotate(-std::f64::consts::FRAC_PI_2)), [1, 0, 1, 2]);
    rig.renderer.store.set_normal_map(sprite.turn(1), &facing_right).unwrap();
    assert_eq!(facing(&mut rig, sprite.turn(1)), [2, 1, 0, 1]);
    rig.renderer.store.free_image(sprite).unwrap();
    let heir = rig.add(&grey).origin(Anchor::Center);
    assert_eq!(facing(&mut rig, heir), [1; 4]);
}

#[test]
fn what_glows_is_not_darkened_unless_something_covers_it() {
    let image = Rig::new(4, 1).frame(|draw| {
        draw.point((3, 0), GREEN);
        draw.lit(Color::hex(0x404040), |draw| {
            draw.rect((0, 0, 3, 1), Color::WHITE);
            draw.glow(|draw| draw.rect((1, 0, 2, 1), RED));
            draw.point((2, 0), BLUE);
        });
    });
    assert_pixels(&image, |x, _| {
        [Color::hex(0x404040), RED, Color::hex(0x000040), GREEN][x as usize]
    });
}

#[test]
fn normals_and_glow_count_when_a_lit_target_is_entered_again() {
    let mut rig = Rig::new(2, 1);
    let sprite = rig.add(&Image::from_fn((1, 1), |_, _| Color::WHITE));
    let facing_right = Image::from_fn((1, 1), |_, _| Color::rgb(255, 128, 128));
    rig.renderer.store.set_normal_map(sprite, &facing_right).unwrap();
    let canvas = rig.renderer.store.add_offscreen((2, 1)).unwrap();
    type Inner<'a> = &'a dyn Fn(&mut DrawList);
    type Enter<'a> = &'a dyn Fn(&mut DrawList, Inner);
    let targets: [Enter; 3] =
        [&|draw, inner| draw.overlay(inner), &|draw, inner| draw.screen(inner), &|draw, inner| {
            draw.offscreen(canvas, inner)
        }];
    for enter in targets {
        let things = |draw: &mut DrawList| {
            draw.sprite(sprite, (0, 0));
            draw.glow(|draw| draw.point((1, 0), RED));
        };
        let image = rig.frame(|draw| {
            enter(draw, &|draw| {
                draw.lit(Color::BLACK, |draw| {
                    enter(draw, &things);
                    draw.light(Lamp { color: Color::hex(0x006464), ..lamp([-9, 0], 999) }.into());
                });
            });
            draw.sprite(canvas.sprite(), (0, 0));
        });
        assert_pixels(&image, |x, _| [Color::BLACK, RED][x as usize]);
    }
}

#[test]
fn light_that_cannot_be_drawn_is_a_mistake() {
    let mut rig = Rig::new(64, 64);
    let outside = rig.try_frame(|draw| draw.light(lamp([0, 0], 9).into()));
    assert!(matches!(mistake_in(outside), Error::WrongScope { .. }));
    let mut in_scope = |inner: &dyn Fn(&mut DrawList)| rig.try_frame(|draw| draw.lit(DARK, inner));
    assert!(matches!(
        mistake_in(in_scope(&|draw| draw.light(lamp([0, 0], 2049).into()))),
        Error::TooMany { limit: 2048, .. }
    ));
    let crowded = in_scope(&|draw| {
        (0..4096).for_each(|i| draw.shadow_rect((i % 64, i / 64, 1, 1)));
        draw.light(lamp([32, 32], 99).into());
    });
    assert!(matches!(mistake_in(crowded), Error::TooMany { limit: 4096, .. }));
    let wild = in_scope(&|draw| {
        draw.clear(Color::WHITE);
        for value in [f64::NAN, f64::INFINITY, f64::MIN, 1e19] {
            draw.light(Light::point((value, 3), 9, RED));
            draw.light(Light::point((3, 3), -value.abs(), RED).cone((value, 0), value));
            draw.shadow_rect((value, 1, 4, value));
            draw.shadow_polygon([(0.0, 0.0), (value, 3.0), (4.0, -value)]);
            draw.light(Light::point((3, 3), 9, Color::BLACK));
        }
    });
    assert_pixels(&wild.unwrap(), |_, _| DARK.ambient);
}
