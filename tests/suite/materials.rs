//! Users' WGSL on the things of a scope.

use pixelstage::*;

use crate::common::*;
use crate::sprites::{boxed, orientation};

fn material(body: &str) -> Material {
    Material::new(&format!("fn material(pixel: Pixel) -> vec4<f32> {{\n{body}\n}}")).unwrap()
}

fn as_bytes(numbers: &str) -> Material {
    material(&format!("return vec4(vec3<f32>({numbers}) / 255.0, 1.0);"))
}

#[test]
fn a_material_reads_its_own_texels_and_never_a_neighbours() {
    let mut rig = Rig::new(12, 12);
    let page = rig.add(&Image::from_fn((12, 12), noise));
    let slide = material("return texel(pixel.at + vec2(1, -1));").with_margin(3);
    let sheet = Sheet::new(page, (4, 4)).unwrap();
    for flags in 0..8 {
        let sprite = sheet.cell(4).unwrap().orient(orientation(flags));
        let expected = rig.frame(|draw| draw.sprite(sprite, (3, 5)));
        assert_same(
            &rig.frame(|draw| draw.material(&slide, |draw| draw.sprite(sprite, (4, 4)))),
            &expected,
        );

        let tile = Tile { index: 4, orientation: orientation(flags) };
        let map = rig
            .renderer
            .store
            .add_tile_map(&sheet, (3, 3), |x, y| (x == 1 && y == 1).then_some(tile))
            .unwrap();
        let of_map = rig.frame(|draw| draw.material(&slide, |draw| draw.tiles(map, (0, 0))));
        assert_pixels(&of_map, boxed((4, 4, 4, 4), |x, y| expected.pixel(x + 4, y + 4)));
    }
}

#[test]
fn a_material_knows_its_place_in_the_thing_and_in_the_world() {
    let mut rig = Rig::on(Policy::expand((8, 6)), (24, 12));
    let sprite = rig.add(&Image::from_fn((5, 4), noise));
    let camera = Camera::at((100, 50)).with_zoom(2);
    let things: [&dyn Fn(&mut DrawList); 2] =
        [&|draw| draw.sprite(sprite, (98, 49)), &|draw| draw.rect((98, 49, 5, 4), RED)];
    for thing in things {
        let mut with = |numbers| {
            rig.frame(|draw| draw.camera(camera, |draw| draw.material(&as_bytes(numbers), thing)))
        };
        // The canvas is 12x6 at 2x, so its corner is at world 99,50.
        let shown = |color: fn(u8, u8) -> Color| {
            boxed((0, 0, 16, 12), move |x, y| color(x as u8 / 4, y as u8 / 4))
        };
        assert_pixels(
            &with("vec3(pixel.at, pixel.size.x)"),
            shown(|x, y| Color::rgb(x + 1, y + 1, 5)),
        );
        assert_pixels(
            &with("vec3(pixel.world, pixel.size.y)"),
            shown(|x, y| Color::rgb(x + 99, y + 50, 4)),
        );
    }
}

#[test]
fn values_for_each_thing_and_repeated_scopes_keep_one_draw_call() {
    let mut rig = Rig::new(200, 1);
    let dot = rig.add(&Image::from_fn((1, 1), noise));
    let mut shade = as_bytes("vec3(pixel.values.xw, uniforms.values[1].y)");
    shade.set_uniforms(&[[0.0; 4], [0.0, 77.0, 0.0, 0.0]]).unwrap();
    let image = rig.frame(|draw| {
        for x in 0..200u8 {
            draw.material(&shade, |draw| {
                draw.values([x.into(), 0.0, 0.0, 9.0]);
                if x % 2 == 0 { draw.sprite(dot, (x, 0)) } else { draw.point((x, 0), RED) }
            });
        }
    });
    assert_pixels(&image, |x, _| Color::rgb(x as u8, 9, 77));
    assert_eq!((rig.view.stats().draw_calls, rig.view.stats().layers), (2, 1));
}

#[test]
fn materials_and_effects_read_other_images_which_repeat() {
    let mut rig = Rig::new(9, 9);
    let images = [(7, 5), (2049, 3)].map(|size| rig.add(&Image::from_fn(size, noise)));
    let images = [images[1], images[0].region(1, 1, 4, 3).turn(1)];
    let expected = rig.frame(|draw| draw.repeat_from(images[1], (0, 0, 9, 9), (5, 6)));
    let read =
        "return read_image(1, at - vec2(5, 2) - vec2(0, image_size(1).y)) + read_image(2, at);";
    let mut material = material(&format!("let at = pixel.world; {read}"));
    let mut effect =
        Effect::new(&format!("fn effect(at: vec2<i32>) -> vec4<f32> {{ {read} }}")).unwrap();
    material.set_images(&images).unwrap();
    effect.set_images(&images).unwrap();
    assert_same(&rig.frame(|draw| draw.material(&material, |draw| draw.clear(RED))), &expected);
    assert_same(&rig.frame(|draw| draw.canvas_effect(&effect)), &expected);

    rig.renderer.store.free_image(images[1]).unwrap();
    assert_eq!(mistake_in(rig.try_frame(|draw| draw.canvas_effect(&effect))), Error::StaleHandle);
    let canvas = rig.renderer.store.add_offscreen((1, 1)).unwrap();
    material.set_images(&[canvas.sprite()]).unwrap();
    let itself =
        rig.try_frame(|draw| draw.offscreen(canvas, |draw| draw.material(&material, |_| ())));
    assert_eq!(mistake_in(itself), Error::DrawnIntoItself);
}

#[test]
fn an_effect_reads_an_offscreen_canvas_as_it_is_at_its_turn() {
    let mut rig = Rig::on(Policy::letterbox((2, 1)), (8, 4));
    let canvas = rig.renderer.store.add_offscreen((1, 1)).unwrap();
    let mut effect =
        Effect::new("fn effect(at: vec2<i32>) -> vec4<f32> { return read_image(0, at); }").unwrap();
    effect.set_images(&[canvas.sprite()]).unwrap();
    let image = rig.frame(|draw| {
        for (x, color) in [(0, RED), (1, GREEN), (2, BLUE)] {
            draw.offscreen(canvas, |draw| draw.clear(color));
            draw.effect_under((x, 0, 1, 1), &effect);
        }
    });
    assert_pixels(&image, |x, _| [RED, GREEN][x as usize / 4]);
}

#[test]
fn an_effect_under_a_rectangle_reads_past_the_clip_of_a_mask() {
    let mut rig = Rig::new(2, 1);
    let left =
        Effect::new("fn effect(at: vec2<i32>) -> vec4<f32> { return source(at - vec2(1, 0)); }")
            .unwrap();
    let image = rig.frame(|draw| {
        draw.point((0, 0), RED);
        draw.clip((1, 0, 1, 1), |draw| {
            draw.mask_out(|_| {}, |draw| draw.effect_under((0, 0, 2, 1), &left))
        });
    });
    assert_pixels(&image, |_, _| RED);
}

#[test]
fn a_fault_names_its_line_and_the_last_good_code_stays() {
    let (mut rig, mut shade) = (Rig::new(1, 1), material("return vec4(1.0);"));
    let error = shade
        .reload("fn material(pixel: Pixel) -> vec4<f32> {\n\n return pixel.colour;\n}")
        .unwrap_err();
    assert!(matches!(error, Error::Shader { line: Some(3), .. }), "{error}");
    assert!(
        shade
            .reload("")
            .unwrap_err()
            .to_string()
            .ends_with("fn material(pixel: Pixel) -> vec4<f32>")
    );
    let mut shown = |shade: &Material| {
        rig.frame(|draw| draw.material(shade, |draw| draw.clear(RED))).pixel(0, 0)
    };
    assert_eq!(shown(&shade), Color::WHITE);
    // These are names in the renderer's own shaders too.
    let own_names = "const PALETTE = 0.0; fn wrap(extra: f32) -> f32 { return extra; } struct Instance { a: f32 }";
    shade.reload(&format!("{own_names} fn material(p: Pixel) -> vec4<f32> {{ return vec4(PALETTE, wrap(1.0), 0.0, 1.0); }}")).unwrap();
    assert_eq!(shown(&shade), GREEN);
}

#[test]
fn an_outline_goes_around_the_shape_at_any_scale() {
    let (mut rig, outline) = (Rig::new(12, 12), Material::outline(RED).unwrap());
    let is_inked = |x: i32, y: i32| (0..3).contains(&x) && (0..2).contains(&y) && (x, y) != (2, 0);
    let sprite = rig.add(&Image::from_fn((3, 2), |x, y| {
        GREEN.with_alpha(255 * u8::from(is_inked(x as i32, y as i32)))
    }));
    for (sprite, scale) in [(sprite, 1), (sprite.scale(2, 2), 2), (sprite.rotate(1e-4), 1)] {
        assert_pixels(
            &rig.frame(|draw| draw.material(&outline, |draw| draw.sprite(sprite, (4, 4)))),
            |x, y| {
                let (x, y) = ((x as i32 - 4).div_euclid(scale), (y as i32 - 4).div_euclid(scale));
                let is_beside = [(1, 0), (-1, 0), (0, 1), (0, -1)]
                    .iter()
                    .any(|(dx, dy)| is_inked(x + dx, y + dy));
                if is_inked(x, y) {
                    GREEN
                } else if is_beside {
                    RED
                } else {
                    Color::BLACK
                }
            },
        );
    }
}

#[test]
fn a_dissolve_goes_from_whole_to_nothing_and_never_back() {
    let (mut rig, dissolve) = (Rig::new(32, 32), Material::dissolve(RED).unwrap());
    let stages = [0.0, 0.3, 0.5, 0.7, 1.0].map(|gone| {
        let image = rig.frame(|draw| {
            draw.material(&dissolve, |draw| {
                draw.values([gone, 0.0, 0.0, 0.0]).rect((0, 0, 32, 32), GREEN)
            })
        });
        let stage = |pixel: &[u8; 4]| {
            [GREEN, RED, Color::BLACK].iter().position(|it| it.to_array() == *pixel).unwrap()
        };
        image.rgba().as_chunks().0.iter().map(stage).collect::<Vec<_>>()
    });
    assert!(stages[0].iter().all(|it| *it == 0) && stages[4].iter().all(|it| *it == 2));
    assert!((0..3).all(|stage| stages[2].contains(&stage)));
    assert!(
        stages[..4]
            .windows(2)
            .all(|pair| pair[0].iter().zip(&pair[1]).all(|(before, after)| before <= after))
    );
}
