//! Finding the grid in pictures that are scaled by arithmetic here.

use pixelstage::testing::{Crispness, Verdict, assert_crisp};
use pixelstage::*;

use crate::common::{BLUE, RED, Rig, noise};

type Art = fn(u32, u32) -> Color;

fn few_colors(x: u32, y: u32) -> Color {
    noise(u32::from(noise(x, y).r % 4), 0)
}

/// Three small sprites on a flat background.
fn sparse(x: u32, y: u32) -> Color {
    let covers = |(left, top): (u32, u32)| x.wrapping_sub(left) < 9 && y.wrapping_sub(top) < 9;
    if [(3, 20), (30, 2), (51, 25)].into_iter().any(covers) { noise(x, y) } else { BLUE }
}

/// Large flat tiles, which have a coarser grid of their own, and one sprite.
fn tiled(x: u32, y: u32) -> Color {
    if x.wrapping_sub(43) < 9 && y.wrapping_sub(21) < 9 {
        few_colors(x, y)
    } else {
        noise(x / 8, y / 8)
    }
}

const ARTS: [Art; 4] = [noise, few_colors, sparse, tiled];

/// 64x36 pixels of `art`, by nearest neighbour.
fn scaled(art: Art, [across, down]: [f64; 2]) -> Image {
    let at = |pixel: u32, scale: f64| ((f64::from(pixel) + 0.5) / scale) as u32;
    Image::from_fn(((64.0 * across) as u32, (36.0 * down) as u32), |x, y| {
        art(at(x, across), at(y, down))
    })
}

fn pasted(image: &Image, rect: ScreenRect, patch: impl Fn(u32, u32) -> Color) -> Image {
    Image::from_fn(image.size(), |x, y| match rect.contains(ScreenPoint::new(x as i32, y as i32)) {
        true => patch(x - rect.x as u32, y - rect.y as u32),
        false => image.pixel(x, y),
    })
}

#[test]
fn every_whole_multiplier_is_found_on_each_axis() {
    for scale in (2..=24).map(|side| [side, side]).chain([[2, 3], [7, 6], [8, 4], [3, 9]]) {
        for art in ARTS {
            assert_eq!(assert_crisp(&scaled(art, scale.map(f64::from))), scale);
        }
    }
}

#[test]
fn bars_of_any_width_may_cut_the_first_and_last_pixels() {
    for (scale, cut, [left, top, right, bottom]) in
        [(4, 0, [43, 24, 43, 25]), (5, 2, [7, 0, 8, 0]), (3, 1, [0, 11, 0, 1]), (6, 5, [0; 4])]
    {
        let inside = ScreenRect::new(left as i32, top as i32, 200, 121);
        let bars = Image::from_fn((left + 200 + right, top + 121 + bottom), |_, _| RED);
        let art = |x, y| noise((x + cut) / scale, (y + cut) / scale);
        let found = Crispness::of(&pasted(&bars, inside, art));
        assert_eq!((found.verdict, found.scale), (Verdict::Crisp, [scale.into(); 2]));
        assert_eq!(found.offset, [left, top].map(|bar| (bar + scale - cut) % scale));
        assert_eq!(found.bars, Insets::new(left, top, right, bottom));
    }
}

#[test]
fn coarse_art_gives_the_coarsest_grid_that_holds_all_of_it() {
    let doubled = |x, y| noise(x / 2, y / 2);
    assert_eq!(assert_crisp(&scaled(doubled, [3.0; 2])), [6, 6]);
    let with_detail = |x, y| if x < 12 && y < 6 { few_colors(x, y) } else { noise(x / 2, y / 2) };
    assert_eq!(assert_crisp(&scaled(with_detail, [3.0; 2])), [3, 3]);
    assert_eq!(assert_crisp(&scaled(|x, _| noise(x, 0), [5.0; 2])), [5, 5]);
}

#[test]
fn nearest_neighbour_by_a_fraction_is_uneven() {
    for scale in [[1.5; 2], [2.5; 2], [4.27; 2], [5.95; 2], [4.0, 3.6]] {
        for art in [noise, few_colors, sparse] {
            let found = Crispness::of(&scaled(art, scale));
            let is_near = (0..2).all(|axis| (found.scale[axis] - scale[axis]).abs() < 0.03);
            assert!(found.verdict == Verdict::Uneven && is_near, "{scale:?}: {found}");
        }
    }
}

#[test]
fn ties_that_round_either_way_are_still_uneven() {
    for scale in [1.5, 2.5] {
        let at = |pixel: u32| {
            ((f64::from(pixel) + 0.5) / scale + f64::from(pixel % 7) * 1e-4 - 3e-4) as u32
        };
        let found = Crispness::of(&Image::from_fn((240, 135), |x, y| noise(at(x), at(y))));
        assert_eq!((found.verdict, found.scale), (Verdict::Uneven, [scale; 2]));
    }
}

#[test]
fn one_doubled_column_is_uneven_and_is_named() {
    let image = Image::from_fn((257, 144), |x, y| noise((x - u32::from(x > 100)) / 4, y / 4));
    let found = Crispness::of(&image);
    assert_eq!(
        (found.verdict, found.places),
        (Verdict::Uneven, vec![ScreenRect::new(100, 0, 5, 144)])
    );
}

#[test]
fn a_sprite_off_the_grid_by_any_amount_is_found() {
    for (scale, art) in [2, 3, 4, 6].into_iter().flat_map(|scale| ARTS.map(|art| (scale, art))) {
        let image = scaled(art, [scale.into(); 2]);
        for (dx, dy) in (1..scale).flat_map(|by| [(by, 0), (0, by), (by, by)]) {
            let [x, y] = [16 * scale + dx, 11 * scale + dy].map(|at| at as i32);
            let sprite = ScreenRect::new(x, y, 8 * scale, 8 * scale);
            let found =
                Crispness::of(&pasted(&image, sprite, |x, y| noise(x / scale, 99 + y / scale)));
            let case = format!("{scale}x, off by {dx},{dy}: {found}");
            assert_eq!(
                (found.verdict, found.scale),
                (Verdict::OffGrid, [scale.into(); 2]),
                "{case}"
            );
            let (width, height) = (sprite.width + dx.min(1), sprite.height + dy.min(1));
            assert_eq!(found.places, [ScreenRect::new(x, y, width, height)], "{case}");
        }
    }
}

#[test]
fn one_screen_pixel_is_found_wherever_it_is() {
    for art in ARTS {
        let image = scaled(art, [3.0; 2]);
        for (x, y) in (0..9).map(|i| (75 + i % 3, 45 + i / 3)).chain([(0, 0), (191, 107), (2, 2)]) {
            let found = Crispness::of(&pasted(&image, ScreenRect::new(x, y, 1, 1), |_, _| RED));
            let is_near = |place: &ScreenRect| (place.x - x).abs() <= 1 && (place.y - y).abs() <= 1;
            assert_eq!(
                (found.verdict, found.places.len()),
                (Verdict::OffGrid, 1),
                "{x},{y}: {found}"
            );
            assert!(is_near(&found.places[0]), "{x},{y}: {found}");
        }
    }
}

#[test]
fn smooth_scrolling_passes_only_with_its_layers_allowed_and_no_sprite_astray() {
    let mut rig = Rig::on(Policy::letterbox((96, 54)), (576, 324));
    let sky = rig.add(&Image::from_fn((128, 64), few_colors));
    let ground = rig.add(&Image::from_fn((128, 24), noise));
    for (far, near) in [(1.0, 2.0), (2.0, 4.0), (5.0, 3.0)] {
        let image = rig.frame(|draw| {
            let camera = |sixths: f64| Camera::at((sixths / 6.0, 0.0)).smooth();
            draw.camera(camera(far), |draw| draw.sprite(sky, (0, 0)));
            draw.camera(camera(near), |draw| draw.sprite(ground, (0, 34)));
            draw.text("HP 3", (2, 2));
        });
        let found = Crispness::of_layers(&image, 3);
        assert_eq!((found.verdict, found.scale, found.layers), (Verdict::Crisp, [6.0; 2], 3));
        assert_eq!(Crispness::of(&image).verdict, Verdict::OffGrid);
        let spare = (1..6).find(|at| ![far, near].contains(&f64::from(6 - at))).unwrap();
        let astray =
            pasted(&image, ScreenRect::new(300 + spare, 96, 48, 48), |x, y| noise(x / 6, y / 6));
        assert_eq!(Crispness::of_layers(&astray, 3).verdict, Verdict::OffGrid);
    }
}

#[test]
fn no_picture_without_a_grid_is_crisp() {
    for art in [noise, few_colors, sparse] {
        assert_eq!(Crispness::of(&scaled(art, [1.0; 2])).verdict, Verdict::NoGrid);
        assert!(!Crispness::of(&scaled(art, [1.0, 4.0])).is_crisp());
    }
    let flat = scaled(|_, _| RED, [4.0; 2]);
    for image in [&flat, &pasted(&flat, ScreenRect::new(8, 8, 40, 40), |_, _| BLUE)] {
        assert_eq!(Crispness::of(image).verdict, Verdict::Flat);
    }
}

#[test]
fn tiny_and_thin_pictures_get_an_answer_and_a_marked_copy() {
    for (width, height) in
        (0..14).flat_map(|a| (0..14).chain([300]).flat_map(move |b| [(a, b), (b, a)]))
    {
        for scale in 1..4 {
            let image = Image::from_fn((width, height), |x, y| few_colors(x / scale, y / scale));
            assert_eq!(Crispness::of(&image).marked(&image).size(), image.size());
        }
    }
}

#[test]
#[should_panic(expected = "pixels are uneven, at about 2.5x")]
fn assert_crisp_panics_with_the_reason() {
    assert_crisp(&scaled(noise, [2.5; 2]));
}
