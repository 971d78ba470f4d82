//! TTF and OTF fonts.

use pixelstage::*;

use super::fonts::{descriptors, load, written};
use super::make::fonts::{ttf, with_strike};
use super::{BACKGROUND, assert_empty, assert_fails, fixture};
use crate::common::{RED, Rig, assert_pixels, assert_same, mistake_in};

const BOX: &[[i32; 2]] = &[[0, 0], [0, 700], [400, 700], [400, 0]];
const WEDGE: &[[i32; 2]] = &[[0, 0], [0, 700], [500, 0]];

pub fn outline_font() -> Vec<u8> {
    ttf(&[('A', BOX), ('V', WEDGE), ('語', BOX), ('😀', BOX)])
}

/// `A` and `B` are staircases of pixels that are this many units wide, less or more `fat`.
pub fn pixel_font(pixel: f64, offset: i32, fat: i32) -> Vec<u8> {
    let stairs = |steps: &[[i32; 2]]| {
        let at = |pixels: i32, grow| (f64::from(pixels) * pixel).round() as i32 + offset + grow;
        let mut points = vec![[at(0, -fat), at(0, -fat)]];
        for (&[right, top], left) in
            steps.iter().zip([0].into_iter().chain(steps.iter().map(|it| it[0])))
        {
            points.push([at(left, if left == 0 { -fat } else { fat }), at(top, fat)]);
            points.push([at(right, fat), at(top, fat)]);
        }
        points.push([points[points.len() - 1][0], at(0, -fat)]);
        points
    };
    ttf(&[
        ('A', &stairs(&[[1, 5], [2, 4], [3, 2], [4, 1]])),
        ('B', &stairs(&[[1, 6], [3, 3], [4, 2], [5, 1]])),
    ])
}

#[test]
fn a_character_whose_glyph_is_past_the_last_is_missing() {
    let (mut file, group) = (outline_font(), [0, 0, 0, b'V', 0, 0, 0, b'V', 0, 0, 0, 2]);
    let at = file.windows(12).position(|bytes| bytes == group).unwrap();
    file[at + 11] = 102;
    let font = Font::from_ttf(&mut Store::default(), &file, Raster::crisp(10.0)).unwrap();
    assert_eq!(font.characters(), ['A', '語', '😀']);
}

#[test]
fn crisp_outlines_are_whole_pixels_for_any_character() {
    let mut rig = Rig::new(1, 1);
    let font =
        Font::from_ttf(&mut rig.renderer.store, &outline_font(), Raster::crisp(10.0)).unwrap();
    assert_eq!(font.characters(), ['A', 'V', '語', '😀']);
    let inked = |x: u32, y: u32| x % 6 < 4 && (1..8).contains(&y);
    let boxes = written(&mut rig, &font, "A語😀", (18, 10));
    assert_pixels(&boxes, |x, y| if inked(x, y) { Color::WHITE } else { BACKGROUND });
    let wedge = written(&mut rig, &font, "V", (6, 10));
    assert_pixels(&wedge, |x, y| {
        let inside = y < 8 && (f64::from(x) + 0.5) * 1.4 < f64::from(y) - 0.5;
        if inside { Color::WHITE } else { BACKGROUND }
    });
    assert_eq!(["AV", "VA"].map(|pair| Text::new(pair).font(&font).measure().width), [10, 12]);
}

#[test]
fn a_glyph_that_lies_on_half_a_pixel_keeps_each_stroke_one_pixel_wide() {
    let corner = [[0, 50], [0, 650], [100, 650], [100, 150], [400, 150], [400, 50]];
    let mut rig = Rig::new(1, 1);
    for dx in [0, 50] {
        let file = ttf(&[('L', &corner.map(|[x, y]| [x + dx, y]))]);
        let font = Font::from_ttf(&mut rig.renderer.store, &file, Raster::crisp(10.0)).unwrap();
        let left = dx as u32 / 50;
        assert_pixels(&written(&mut rig, &font, "L", (6, 10)), |x, y| {
            let inked = x == left && (2..8).contains(&y) || y == 7 && (left..left + 4).contains(&x);
            if inked { Color::WHITE } else { BACKGROUND }
        });
    }
}

#[test]
fn smooth_outlines_have_the_screens_resolution_on_the_overlay() {
    let mut rig = Rig::on(Policy::letterbox((12, 10)), (48, 40));
    let font =
        Font::from_ttf(&mut rig.renderer.store, &outline_font(), Raster::smooth(10.0, 4)).unwrap();
    let image =
        rig.frame(|draw| draw.overlay(|draw| draw.text(Text::new("V").font(&font), (0, 0))));
    let levels: Vec<u8> = image.rgba().iter().step_by(4).copied().collect();
    let area = levels.iter().map(|level| f64::from(*level) / 255.0).sum::<f64>();
    assert!((area - 20.0 * 28.0 / 2.0).abs() < 1.0, "{area}");
    // A slope of 28 by 20 crosses 44 pixels, and no others are blended.
    assert_eq!(levels.iter().filter(|level| (1..255).contains(*level)).count(), 44);
    assert_eq!([image.pixel(0, 31), image.pixel(0, 32)], [Color::WHITE, Color::BLACK]);
}

#[test]
fn an_otf_font_draws_and_kerns_by_pair_and_by_class() {
    let mut rig = Rig::new(1, 1);
    let font =
        Font::load_ttf(&mut rig.renderer.store, fixture("fonts/blocks.otf"), Raster::crisp(10.0))
            .unwrap();
    let inked = |x, y| (7..11).contains(&x) && (1..8).contains(&y);
    assert_pixels(&written(&mut rig, &font, " B", (12, 10)), |x, y| {
        if inked(x, y) { Color::WHITE } else { BACKGROUND }
    });
    assert_eq!(
        ["AV", "VA", "BA", "AB"].map(|pair| Text::new(pair).font(&font).measure().width),
        [10, 11, 11, 12]
    );
}

#[test]
fn a_font_can_be_narrowed_and_freed() {
    let mut store = Store::default();
    let font = Font::from_ttf(&mut store, &outline_font(), Raster::crisp(9.0).only("語?")).unwrap();
    assert_eq!(font.characters(), ['語']);
    font.free(&mut store);
    load(&mut store, &descriptors()[2]).unwrap().free(&mut store);
    assert_empty(&store);
}

#[test]
fn sizes_past_the_limits_are_refused() {
    for raster in [
        Raster::crisp(0.0),
        Raster::crisp(f32::NAN),
        Raster::smooth(9.0, 0),
        Raster::smooth(600.0, 2),
    ] {
        assert_fails(&["font size", "1024"], |store| {
            Font::from_ttf(store, &outline_font(), raster)
        });
    }
}

#[test]
fn a_pixel_font_is_loaded_at_its_native_size() {
    let mut rig = Rig::new(1, 1);
    for (pixel, offset, fat, size) in [
        (125.0, 0, 0, 8.0),
        (1000.0 / 9.0, 0, 0, 9.0),
        (62.5, 31, 5, 16.0),
        (96.0, 0, 0, 1000.0 / 96.0),
    ] {
        let file = pixel_font(pixel, offset, fat);
        let font = Font::from_ttf(&mut rig.renderer.store, &file, Raster::native()).unwrap();
        assert_eq!((font.size(), font.native_size()), (Some(size), Some(size)));
        let (left, bottom) = (u32::from(offset > 0), u32::from(font.baseline()));
        assert_pixels(&written(&mut rig, &font, "A", (8, 16)), |x, y| {
            let height = [5, 4, 2, 1].get(x.wrapping_sub(left) as usize).unwrap_or(&0);
            if (bottom - height..bottom).contains(&y) { Color::WHITE } else { BACKGROUND }
        });
        let other = Font::from_ttf(&mut rig.renderer.store, &file, Raster::crisp(30.0)).unwrap();
        assert_eq!((other.size(), other.native_size()), (Some(30.0), Some(size)));
    }
}

#[test]
fn any_other_font_has_no_native_size() {
    let file = super::shaping::DEJAVU;
    let font = Font::load_ttf(&mut Store::default(), file, Raster::native()).unwrap();
    assert_eq!((font.size(), font.native_size()), (Some(16.0), None));
}

#[test]
fn a_bitmap_strike_gives_the_size_and_the_glyph() {
    let (mut rig, file) = (Rig::new(1, 1), with_strike(&[('A', BOX), ('V', WEDGE)]));
    let font = Font::from_ttf(&mut rig.renderer.store, &file, Raster::native()).unwrap();
    assert_eq!((font.size(), Text::new("A").font(&font).measure()), (Some(10.0), Size::new(7, 10)));
    assert_pixels(&written(&mut rig, &font, "A", (7, 10)), |x, y| match (x, y) {
        (1 | 3, 6) | (2, 7) => Color::WHITE,
        _ => BACKGROUND,
    });
}

#[test]
fn kerning_holds_past_the_first_hundreds_of_characters() {
    // The pair is of the first two glyphs, which the last two characters show.
    let mut file = ttf(&('一'..).take(900).map(|character| (character, BOX)).collect::<Vec<_>>());
    for (code, id) in [(0x4e00u32 + 898, 1u32), (0x4e00 + 899, 2)] {
        let at = file.windows(8).position(|it| it == [code.to_be_bytes(); 2].concat()).unwrap();
        file[at + 8..at + 12].copy_from_slice(&id.to_be_bytes());
    }
    let font = Font::from_ttf(&mut Store::default(), &file, Raster::crisp(10.0)).unwrap();
    let pair: String = ('一'..).skip(898).take(2).collect();
    assert_eq!(Text::new(&pair).font(&font).measure().width, 10);
}

fn many_boxes(rig: &mut Rig, size: f32) -> Loaded<Font> {
    let sides = Vec::from_iter((0..3000).map(|i| 400 + i % 3 * 100));
    let boxes = Vec::from_iter(sides.iter().map(|&x| [[0, 0], [0, 700], [x, 700], [x, 0]]));
    let file = ttf(&('一'..).zip(boxes.iter().map(|it| &it[..])).collect::<Vec<_>>());
    Font::from_ttf(&mut rig.renderer.store, &file, Raster::crisp(size)).unwrap()
}

fn entries(rig: &Rig) -> usize {
    format!("{:?}", rig.renderer.store)
        .trim_matches(|it: char| !it.is_ascii_digit())
        .parse()
        .unwrap()
}

#[test]
fn only_the_glyphs_in_sight_are_rasterised_and_they_share_the_sprites_draw_call() {
    let mut rig = Rig::new(60, 100);
    let (font, dot) = (many_boxes(&mut rig, 50.0), rig.add(&Image::from_fn((1, 1), |_, _| RED)));
    let before = entries(&rig);
    rig.frame(|draw| draw.sprite(dot, (0, 0)));
    let calls = rig.view.stats().draw_calls;
    let all: String = ('一'..).take(3000).collect();
    let scene = |draw: &mut DrawList| {
        draw.sprite(dot, (0, 0));
        draw.text(Text::new(&all).font(&font).wrap(60), (0, 0));
        draw.sprite(dot, (1, 0));
    };
    rig.frame(scene);
    assert_eq!((entries(&rig), rig.view.stats().draw_calls), (before + 1, calls));
    rig.frame(scene);
    assert!(rig.view.stats().bytes_uploaded < 2000, "{:?}", rig.view.stats());
}

#[test]
fn the_glyph_cache_is_bounded_and_a_kept_list_outlives_it() {
    let mut rig = Rig::new(400, 500);
    let font = many_boxes(&mut rig, 500.0);
    let write = |draw: &mut DrawList, number: usize| {
        draw.text(Text::new(&('一'..).nth(number).unwrap().to_string()).font(&font), (0, 0))
    };
    let pinned = font.glyph('丁').unwrap().sprite.unwrap();
    let mut kept = DrawList::new(rig.layout());
    write(&mut kept, 0);
    let first = rig.frame(|draw| draw.append(&kept));
    assert_eq!([first.pixel(199, 50), first.pixel(200, 50)], [Color::WHITE, Color::BLACK]);
    // A page holds about eight of them, and the cache eight pages.
    let mut most = 0;
    for frame in 0..6 {
        rig.frame(|draw| (0..30).for_each(|i| write(draw, 2 + 30 * frame + i)));
        most = most.max(entries(&rig));
    }
    assert!((8..=12).contains(&most), "{most}");
    assert_same(&rig.frame(|draw| draw.append(&kept)), &first);
    assert_same(&rig.frame(|draw| draw.sprite(pinned.region(0, 0, 200, 350), (0, 50))), &first);
    assert_same(&rig.frame(|draw| write(draw, 0)), &first);
    font.free(&mut rig.renderer.store);
    assert_empty(&rig.renderer.store);
}

#[test]
fn a_freed_font_and_a_misused_glyph_are_mistakes() {
    let mut rig = Rig::new(8, 8);
    let store = &mut rig.renderer.store;
    let font = Font::from_ttf(store, &outline_font(), Raster::crisp(10.0)).unwrap();
    let (layout, glyph) =
        (Text::new("A").font(&font).layout(), font.glyph('A').unwrap().sprite.unwrap());
    let (same_size, sheet) =
        (Image::from_fn(glyph.size(), |_, _| RED), Sheet::new(glyph, (2, 2)).unwrap());
    for result in [
        store.update_image(glyph, &same_size),
        store.set_normal_map(glyph, &same_size),
        store.free_image(glyph),
        store.add_tile_map(&sheet, (1, 1), |_, _| None).map(drop),
    ] {
        assert_eq!(result, Err(Error::OutlineGlyphMisused));
    }
    font.free(store);
    for x in [0, 999] {
        let result = rig.try_frame(|draw| draw.text_layout(&layout, (x, 0)));
        assert!(result.clone().unwrap_err().to_string().contains("the font from the TTF"));
        assert_eq!(mistake_in(result), Error::StaleHandle);
    }
}

#[test]
fn adaptive_text_has_a_texel_for_each_pixel_at_any_multiplier() {
    let mut rig = Rig::on(Policy::fit((24, 10)), (1, 1));
    let file = outline_font();
    let font = Font::from_ttf(&mut rig.renderer.store, &file, Raster::adaptive(10.0)).unwrap();
    for multiplier in [1.0, 4.0, 2.5, 7.0] {
        rig.screen = ((24.0 * multiplier) as u32, (10.0 * multiplier) as u32).into();
        let raster = Raster::smooth(10.0 * multiplier as f32, 1);
        let exact = Font::from_ttf(&mut rig.renderer.store, &file, raster).unwrap();
        let expected =
            rig.frame(|draw| draw.screen(|draw| draw.text(Text::new("VVA").font(&exact), (0, 0))));
        let image =
            rig.frame(|draw| draw.overlay(|draw| draw.text(Text::new("VVA").font(&font), (0, 0))));
        assert_same(&image, &expected);
        assert!(image.rgba().iter().any(|level| (1..255).contains(level)));
    }
}
