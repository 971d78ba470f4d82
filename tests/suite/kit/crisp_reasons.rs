//! The reason that the check gives for a picture that is not crisp, over seeded tile art.

use image::codecs::jpeg::JpegEncoder;
use image::imageops::{FilterType, resize};
use image::{DynamicImage, RgbaImage};
use pixelstage::testing::{Crispness, Verdict};
use pixelstage::*;

use crate::common::noise;

const GREYS: [u32; 4] = [0x000000, 0x555555, 0xaaaaaa, 0xffffff];
const GREENS: [u32; 4] = [0x102818, 0x386048, 0x88b068, 0xe0f0c8];
const HUES: [u32; 4] = [0x202060, 0xc03040, 0x40b060, 0xf0e0a0];

/// A map of four tiles of 8 pixels, each with slanted bands that run up and down the palette.
fn tile_art(seed: u32, palette: [u32; 4], is_dithered: bool) -> Image {
    Image::from_fn((128, 96), |x, y| {
        let tile = noise(u32::from(noise(x / 8 + 50 * seed, y / 8).r % 4), seed);
        let slant = [tile.r % 2 + 1, tile.g % 2 + 1].map(u32::from);
        let band = (x % 8 * slant[0] + y % 8 * slant[1] + u32::from(tile.b)) % 12;
        let dither = u32::from(is_dithered && y % 8 >= 4) * ((x + y) % 2);
        Color::hex(palette[([0, 0, 0, 0, 1, 2, 3, 3, 3, 3, 2, 1][band as usize] ^ dither) as usize])
    })
}

fn arts() -> impl Iterator<Item = Image> {
    (0..6).map(|seed| tile_art(seed, [GREYS, GREENS, HUES][seed as usize % 3], seed >= 3))
}

/// Enlarges `art`, and cuts `cut` screen pixels off its left and top.
fn enlarged(art: &Image, scale: u32, cut: u32) -> Image {
    let Size { width, height } = art.size();
    Image::from_fn((width * scale - cut, height * scale - cut), |x, y| {
        art.pixel((x + cut) / scale, (y + cut) / scale)
    })
}

/// Fills `place` with lines of made-up letters, whose pixels are `size` screen pixels wide.
fn with_text(image: &Image, place: ScreenRect, size: f64) -> Image {
    Image::from_fn(image.size(), |x, y| {
        let [u, v] =
            [x as i32 - place.x, y as i32 - place.y].map(|it| (f64::from(it) / size) as u32);
        let is_ink = u % 6 < 5 && v % 9 < 7 && noise(u, v).r < 128;
        match place.contains(ScreenPoint::new(x as i32, y as i32)) && is_ink {
            true => Color::hex(0xff80ff),
            false => image.pixel(x, y),
        }
    })
}

fn for_image_crate(image: &Image) -> RgbaImage {
    RgbaImage::from_raw(image.size().width, image.size().height, image.rgba().to_vec()).unwrap()
}

fn through_jpeg(image: &Image, quality: u8) -> Image {
    let (mut file, rgb) = (Vec::new(), DynamicImage::from(for_image_crate(image)).into_rgb8());
    JpegEncoder::new_with_quality(&mut file, quality).encode_image(&rgb).unwrap();
    Image::from_bytes(&file).unwrap()
}

fn resized(art: &Image, scale: f64, filter: FilterType) -> Image {
    let [width, height] =
        [art.size().width, art.size().height].map(|it| (f64::from(it) * scale) as u32);
    Image::new((width, height), resize(&for_image_crate(art), width, height, filter).into_raw())
        .unwrap()
}

#[test]
fn finer_text_over_a_game_is_off_the_games_grid_and_is_placed() {
    for (art, seed) in arts().zip(0..) {
        for scale in 2..=8u32 {
            let cut = seed % scale;
            let game = enlarged(&art, scale, cut);
            // Half-size text on an even grid leaves a picture that is crisp at half the size.
            let sizes = [1.0, f64::from(scale) / 2.0].into_iter().take(1 + scale as usize % 2);
            for (size, (width, height)) in sizes.flat_map(|it| [(it, (30, 9)), (it, (110, 40))]) {
                let corner = (8 * scale - cut) as i32;
                let text = ScreenRect::new(corner, corner, width * scale, height * scale);
                let image = with_text(&game, text, size);
                let found = Crispness::of(&image);
                let case = format!("art {seed} at {scale}x, text at {size}x in {text:?}: {found}");
                assert_eq!(
                    (found.verdict, found.scale),
                    (Verdict::OffGrid, [scale.into(); 2]),
                    "{case}"
                );
                assert_eq!(found.offset, [(scale - cut) % scale; 2], "{case}");
                let [place] = found.places[..] else { panic!("{case}") };
                let slack = [
                    place.x - text.x,
                    place.y - text.y,
                    place.right() - text.right(),
                    place.bottom() - text.bottom(),
                ];
                assert!(slack.iter().all(|it| it.abs() <= 2 * scale as i32), "{case}");
            }
        }
    }
}

#[test]
fn allowing_layers_does_not_excuse_half_size_text() {
    let game = enlarged(&tile_art(0, HUES, false), 5, 0);
    let found = Crispness::of_layers(&with_text(&game, ScreenRect::new(40, 40, 550, 200), 2.5), 2);
    assert_eq!((found.verdict, found.scale), (Verdict::OffGrid, [5.0; 2]));
    assert!(!found.to_string().contains("layers"), "{found}");
}

#[test]
fn sprites_at_screen_positions_are_each_placed() {
    for (art, scale) in arts().zip(3..) {
        let game = enlarged(&art, scale, 0);
        let sprites = [(8, 8), (60, 12), (100, 40), (20, 70)].map(|(x, y)| {
            let [x, y] = [x * scale + 1, y * scale + x % scale].map(|it| it as i32);
            ScreenRect::new(x, y, 8 * scale, 8 * scale)
        });
        let found = Crispness::of(&Image::from_fn(game.size(), |x, y| {
            match sprites.iter().find(|it| it.contains(ScreenPoint::new(x as i32, y as i32))) {
                Some(it) => noise((x - it.x as u32) / scale, (y - it.y as u32) / scale),
                None => game.pixel(x, y),
            }
        }));
        assert_eq!((found.verdict, found.scale), (Verdict::OffGrid, [scale.into(); 2]), "{found}");
        let mut corners: Vec<_> = found.places.iter().map(|it| (it.y, it.x)).collect();
        corners.sort();
        assert_eq!(corners, sprites.map(|it| (it.y, it.x)), "{found}");
    }
}

#[test]
fn shading_in_four_colours_at_1x_is_not_a_blur() {
    for seed in 0..40 {
        let palette = [GREYS, GREENS][seed as usize % 2];
        let bands = tile_art(seed, palette, seed % 4 >= 2);
        // Bevelled blocks, each with a glint, and a few of the banded tiles.
        let art = Image::from_fn(bands.size(), |x, y| {
            let (tile, inset) =
                (noise(x / 8, y / 8 + 50 * seed), [x, y].map(|it| (it % 8).min(7 - it % 8)));
            match tile.r % 8 {
                0 => bands.pixel(x, y),
                1..4 => Color::hex(palette[0]),
                _ if [x % 8, y % 8] == [3, 3] => Color::hex(palette[0]),
                _ => Color::hex(
                    palette[[0, 1 + seed as usize / 4 % 2, 3, 3][inset[0].min(inset[1]) as usize]],
                ),
            }
        });
        let found = Crispness::of(&art);
        assert_eq!(found.verdict, Verdict::NoGrid, "art {seed}: {found}");
    }
}

#[test]
fn the_same_art_scaled_badly_keeps_its_reason() {
    for art in arts().take(2) {
        for (scale, filter, verdict) in [
            (2.0, FilterType::Triangle, Verdict::Blurred),
            (3.0, FilterType::Lanczos3, Verdict::Blurred),
            (4.25, FilterType::CatmullRom, Verdict::Blurred),
            (1.5, FilterType::Nearest, Verdict::Uneven),
            (2.5, FilterType::Nearest, Verdict::Uneven),
            (4.0625, FilterType::Nearest, Verdict::Uneven),
        ] {
            let image = resized(&art, scale, filter);
            assert_eq!(Crispness::of(&image).verdict, verdict, "{scale}x by {filter:?}");
            let found = Crispness::of(&through_jpeg(&image, 85));
            assert_ne!(found.verdict, Verdict::Compressed, "{scale}x by {filter:?}");
        }
    }
}

#[test]
fn a_jpeg_of_a_crisp_picture_shows_its_grid_and_is_not_crisp() {
    for (art, seed) in arts().zip(0..) {
        for scale in 2..=8 {
            let (cut, quality) =
                (1 + seed % (scale - 1), [60, 75, 90, 98][(seed + scale) as usize % 4]);
            let found = Crispness::of(&through_jpeg(&enlarged(&art, scale, cut), quality));
            assert_eq!(
                (found.verdict, found.scale, found.offset),
                (Verdict::Compressed, [scale.into(); 2], [scale - cut; 2]),
                "art {seed} at {scale}x, quality {quality}: {found}"
            );
        }
    }
}

#[test]
fn smooth_light_and_scanlines_are_not_taken_for_compression() {
    for art in arts() {
        let game = enlarged(&art, 4, 0);
        let shades: [fn(u32, u32) -> u32; 2] =
            [|x, y| 255 - (x + y) / 8, |_, y| [240, 255, 255, 240][y as usize % 4]];
        for shade in shades {
            let found = Crispness::of(&Image::from_fn(game.size(), |x, y| {
                let [r, g, b, _] =
                    game.pixel(x, y).to_array().map(|it| (u32::from(it) * shade(x, y) / 255) as u8);
                Color::rgb(r, g, b)
            }));
            assert!(![Verdict::Compressed, Verdict::Crisp].contains(&found.verdict), "{found}");
        }
    }
}
