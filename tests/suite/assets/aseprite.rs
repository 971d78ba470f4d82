//! Aseprite files: what each frame shows, and tags and slices.

use pixelstage::*;

use super::make::aseprite::*;
use super::{BACKGROUND, assert_empty, assert_fails, over, render};
use crate::common::{BLUE, GREEN, RED, Rig, assert_near, assert_pixels, noise};

fn frames(file: &[u8]) -> Vec<Image> {
    let mut rig = Rig::new(1, 1);
    let sprite = Aseprite::from_bytes(&mut rig.renderer.store, file).unwrap();
    let shown =
        |frame: &Sprite| render(&mut rig, sprite.size(), |draw| draw.sprite(*frame, (0, 0)));
    sprite.frames().iter().map(shown).collect()
}

#[track_caller]
fn assert_row(image: &Image, colors: &[Color]) {
    assert_pixels(image, |x, _| colors[x as usize]);
}

/// A file with every kind of chunk that is read.
pub fn sample() -> Vec<u8> {
    let first = vec![
        palette(0, &[RED, GREEN]),
        tileset(&Image::from_fn((2, 4), noise)),
        layer(VISIBLE, 2, 0, 0, 255),
        layer(VISIBLE, 1, 0, 1, 200),
        layer(VISIBLE, 0, 1, 12, 200),
        tags(&[("walk", [0, 1], 2, 0)]),
        slice("panel", &[[0, 1, 0, 3, 2, 1, 1, 1, 1, 1, 1]]),
        tilemap_cel(0, &[1, 1 << 29]),
        image_cel(2, [-1, 1], &Image::from_fn((3, 3), noise)),
    ];
    file([4, 2], 32, 3, &[first, vec![linked_cel(0, [1, 0], 0)]])
}

#[test]
fn hidden_layers_hidden_groups_and_references_are_left_out() {
    let mut chunks = vec![
        plain_layer(),
        layer(0, 0, 0, 0, 255),
        layer(0, 1, 0, 0, 255),
        layer(VISIBLE, 0, 1, 0, 255),
        layer(VISIBLE | REFERENCE, 0, 0, 0, 255),
        layer(VISIBLE, 1, 0, 0, 0),
        layer(VISIBLE, 0, 1, 0, 255),
    ];
    chunks.extend((0..).zip([0, 1, 3, 4, 6]).map(|(x, layer)| dot(layer, x, RED)));
    let shown = frames(&file([5, 1], 32, 1, &[chunks]));
    assert_row(&shown[0], &[RED, BACKGROUND, BACKGROUND, BACKGROUND, RED]);
}

#[test]
fn a_linked_cel_shows_its_original_cut_to_the_canvas() {
    let first = vec![plain_layer(), image_cel(0, [-2, -1], &Image::from_fn((9, 9), noise))];
    let shown = frames(&file([4, 3], 32, 1, &[first, vec![], vec![linked_cel(0, [-2, -1], 0)]]));
    assert_pixels(&shown[0], |x, y| noise(x + 2, y + 1));
    assert_pixels(&shown[1], |_, _| BACKGROUND);
    assert_eq!(shown[2], shown[0]);
}

#[test]
fn blend_modes_and_opacity_follow_their_formulas() {
    type Formula = fn(f64, f64) -> f64;
    fn hard_light(under: f64, top: f64) -> f64 {
        if top < 128.0 {
            under * top / 127.5
        } else {
            255.0 - (255.0 - under) * (255.0 - top) / 127.5
        }
    }
    let modes: [(i32, i32, Formula); 15] = [
        (3, 255, |under, top| hard_light(top, under)),
        (5, 255, f64::max),
        (6, 255, |under, top| 255.0 * under / (255.0 - top).max(0.01)),
        (7, 255, |under, top| 255.0 - 255.0 * (255.0 - under) / top.max(0.01)),
        (8, 255, hard_light),
        (9, 255, |under, top| {
            let (under, strength) = (under / 255.0, top / 127.5 - 1.0);
            let lightest = if under > 0.25 {
                under.sqrt()
            } else {
                16.0 * under.powi(3) - 12.0 * under.powi(2) + 4.0 * under
            };
            255.0
                * (under
                    + strength
                        * if strength < 0.0 { under - under * under } else { lightest - under })
        }),
        (11, 255, |under, top| under + top - under * top / 127.5),
        (17, 255, |under, top| under - top),
        (18, 255, |under, top| 255.0 * under / top.max(0.01)),
        (0, 102, |under, top| 0.6 * under + 0.4 * top),
        (1, 255, |under, top| under * top / 255.0),
        (2, 255, |under, top| under + top - under * top / 255.0),
        (4, 255, f64::min),
        (10, 255, |under, top| (under - top).abs()),
        (16, 255, |under, top| (under + top).min(255.0)),
    ];
    let [under, top] = [0, 50].map(|row| Image::from_fn((8, 8), |x, y| noise(x, y + row)));
    for (mode, opacity, formula) in modes {
        let layers = [plain_layer(), layer(VISIBLE, 0, 0, mode, opacity)];
        let cels = [image_cel(0, [0; 2], &under), image_cel(1, [0; 2], &top)];
        assert_near(&frames(&file([8, 8], 32, 1, &[[layers, cels].concat()]))[0], 1, |x, y| {
            let [under, top] =
                [&under, &top].map(|image| image.pixel(x, y).to_array().map(f64::from));
            let [r, g, b] = [0, 1, 2].map(|i| formula(under[i], top[i]).round() as u8);
            Color::rgb(r, g, b)
        });
    }
}

#[test]
fn hue_saturation_colour_and_luminosity_take_their_part_of_the_top() {
    let (under, top) = (Color::rgb(100, 120, 140), Color::rgb(180, 150, 100));
    // Their luminosities are 116.2 and 153.5, and their saturations 40 and 80.
    for (mode, [r, g, b]) in
        [(12, [129, 114, 89]), (13, [83, 123, 163]), (14, [142, 112, 62]), (15, [137, 157, 177])]
    {
        let chunks =
            vec![plain_layer(), layer(VISIBLE, 0, 0, mode, 255), dot(0, 0, under), dot(1, 0, top)];
        assert_row(&frames(&file([1, 1], 32, 1, &[chunks]))[0], &[Color::rgb(r, g, b)]);
    }
}

#[test]
fn a_cel_with_no_pixels_is_empty() {
    let chunks = vec![plain_layer(), plain_layer(), dot(0, 0, RED), cel(1, [0; 2], 0, [0, 0], &[])];
    assert_row(&frames(&file([1, 1], 32, 1, &[chunks]))[0], &[RED]);
}

#[test]
fn a_group_with_opacity_is_flattened_first() {
    let layers =
        [layer(VISIBLE, 1, 0, 0, 128), layer(VISIBLE, 0, 1, 0, 255), layer(VISIBLE, 0, 1, 0, 255)];
    let chunks = [&layers[..], &[dot(1, 0, RED), dot(2, 0, GREEN)]].concat();
    let shown = frames(&file([1, 1], 32, 3, &[chunks]));
    assert_near(&shown[0], 1, |_, _| over(GREEN.with_alpha(128), BACKGROUND));
}

#[test]
fn a_z_index_lifts_a_cel_over_a_later_layer() {
    let lifted = cel(0, [0; 2], 1, [1, 1], &RED.to_array());
    let chunks = vec![plain_layer(), plain_layer(), lifted, dot(1, 0, GREEN)];
    assert_row(&frames(&file([1, 1], 32, 1, &[chunks]))[0], &[RED]);
}

#[test]
fn tilemap_layers_show_their_flips_and_can_be_linked() {
    let tiles =
        Image::from_fn((2, 4), |x, y| if y < 2 { Color::TRANSPARENT } else { noise(x, y - 2) });
    let row = tilemap_cel(0, &[1, 1 | 1 << 31, 1 | 1 << 30, 1 | 1 << 29, 0]);
    let first = vec![tileset(&tiles), layer(VISIBLE, 2, 0, 0, 255), row];
    for frame in frames(&file([10, 2], 32, 1, &[first, vec![linked_cel(0, [0; 2], 0)]])) {
        assert_pixels(&frame, |x, y| {
            let (tile, x) = (x as usize / 2, x % 2);
            [noise(x, y), noise(1 - x, y), noise(x, 1 - y), noise(y, x), BACKGROUND][tile]
        });
    }
}

#[test]
fn indexed_files_use_each_frames_palette_and_grey_files_their_alpha() {
    let layers = [layer(VISIBLE | BACKGROUND_LAYER, 0, 0, 0, 255), plain_layer()];
    let cels = [cel(0, [0; 2], 0, [1, 1], &[0]), cel(1, [1, 0], 0, [2, 1], &[0, 1])];
    let first = [&[palette(0, &[RED, GREEN])][..], &layers, &cels].concat();
    let shown = frames(&file([3, 1], 8, 1, &[first, [&[palette(1, &[BLUE])][..], &cels].concat()]));
    assert_row(&shown[0], &[RED, BACKGROUND, GREEN]);
    assert_row(&shown[1], &[RED, BACKGROUND, BLUE]);
    let grey = vec![plain_layer(), cel(0, [0; 2], 0, [2, 1], &[77, 255, 200, 0])];
    assert_row(&frames(&file([2, 1], 16, 1, &[grey]))[0], &[Color::rgb(77, 77, 77), BACKGROUND]);
}

#[test]
fn tags_play_in_their_direction_with_each_frames_duration() {
    let cases: [(_, &[usize]); 6] = [
        (("forward", [1, 3], 0, 0), &[1, 2, 3]),
        (("reverse", [1, 3], 1, 0), &[3, 2, 1]),
        (("ping-pong", [0, 3], 2, 0), &[0, 1, 2, 3, 2, 1]),
        (("pong-ping", [1, 3], 3, 0), &[3, 2, 1, 2]),
        (("still", [2, 2], 2, 0), &[2]),
        (("thrice", [3, 4], 2, 3), &[3, 4, 3, 4]),
    ];
    let bytes = file(
        [1, 1],
        32,
        1,
        &[vec![tags(&cases.map(|case| case.0))], vec![], vec![], vec![], vec![]],
    );
    let sprite = Aseprite::from_bytes(&mut Store::default(), &bytes).unwrap();
    for ((name, ..), order) in cases {
        let expected = order.iter().map(|frame| sprite.frames()[*frame]);
        assert!(sprite.animation(name).unwrap().frames().eq(expected), "{name}");
    }
    let forward = sprite.animation("forward").unwrap();
    assert_eq!(
        [0.19, 0.2, 0.5, 0.9].map(|at| forward.at(at)),
        [1, 2, 3, 1].map(|it| sprite.frames()[it])
    );
    assert_eq!(sprite.animation("thrice").unwrap().at(60.0), sprite.frames()[4]);
    assert_eq!(sprite.timeline().duration(), 1.5);
    assert!(sprite.animation("run").unwrap_err().to_string().contains("ping-pong"));
}

#[test]
fn a_nested_tag_repeats_and_each_of_two_tags_with_one_name_is_reached() {
    let all = [
        ("attack", [0, 4], 0, 0),
        ("charge", [1, 3], 0, 2),
        ("spark", [2, 2], 0, 3),
        ("attack", [0, 4], 1, 1),
    ];
    let bytes = file([1, 1], 32, 1, &[vec![tags(&all)], vec![], vec![], vec![], vec![]]);
    let sprite = Aseprite::from_bytes(&mut Store::default(), &bytes).unwrap();
    assert!(sprite.tags().eq(["attack", "charge", "spark", "attack#2"]));
    for (name, order) in [
        ("attack", &[0, 1, 2, 2, 2, 3, 1, 2, 2, 2, 3, 4][..]),
        ("attack#2", &[4, 3, 2, 2, 2, 1, 3, 2, 2, 2, 1, 0]),
    ] {
        assert!(
            sprite
                .animation(name)
                .unwrap()
                .frames()
                .eq(order.iter().map(|it| sprite.frames()[*it])),
            "{name}"
        );
    }
}

#[test]
fn slices_become_origins_and_nine_slices() {
    let keys = [[0, 1, 2, 6, 5, 1, 2, 3, 1, 4, 3], [1, 0, 0, 6, 5, 1, 2, 3, 1, 1, 1]];
    let first = vec![
        plain_layer(),
        slice("body", &keys),
        image_cel(0, [0; 2], &Image::from_fn((8, 8), noise)),
    ];
    let (mut rig, bytes) =
        (Rig::new(1, 1), file([8, 8], 32, 1, &[first, vec![linked_cel(0, [0; 2], 0)]]));
    let mut sprite = Aseprite::from_bytes(&mut rig.renderer.store, &bytes).unwrap();
    sprite.set_origin("body").unwrap();
    let body = sprite.slice("body", 0).unwrap();
    assert_eq!((body.bounds, body.pivot), ((1, 2, 6, 5).into(), Some((5, 5).into())));
    assert_eq!(body.nine_slice.unwrap().border, Insets::new(1, 2, 2, 2));
    for (shown, pivot) in
        [(body.sprite, 5), (sprite.frames()[0], 5), (sprite.timeline().at(0.1), 1)]
    {
        assert_row(
            &render(&mut rig, (1, 1), |draw| draw.sprite(shown, (0, 0))),
            &[noise(pivot, pivot)],
        );
    }
}

#[test]
fn sizes_past_the_limits_are_refused_by_the_header() {
    let load = |size, count| {
        move |store: &mut Store| {
            Aseprite::from_bytes(store, &file(size, 32, 1, &vec![vec![]; count]))
        }
    };
    assert_fails(&["frame is 20000x8", "16384"], load([20_000, 8], 1));
    assert_fails(&["pixels in all frames", "268435456"], load([16_384; 2], 2));
}

#[test]
fn a_late_fault_or_freeing_leaves_nothing_in_the_store() {
    let short =
        file([2, 2], 32, 1, &[vec![plain_layer()], vec![cel(0, [0; 2], 0, [2, 2], &[0; 15])]]);
    assert_fails(&["Aseprite", "damaged"], |store| Aseprite::from_bytes(store, &short));
    let mut store = Store::default();
    Aseprite::from_bytes(&mut store, &sample()).unwrap().free(&mut store);
    assert_empty(&store);
}
