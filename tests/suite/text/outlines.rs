//! An outline is eight copies of its text, however it is made.

use pixelstage::*;

use crate::common::*;
use crate::model::things::AROUND;

const WORDS: &str = "abc\ncab";
const GLYPHS: u32 = 6;

fn crisp(x: u32, y: u32) -> Color {
    if noise(x, y).r > 140 { Color::WHITE } else { Color::TRANSPARENT }
}

fn colored(x: u32, y: u32) -> Color {
    noise(y, x).with_alpha(crisp(x, y).a)
}

fn soft(x: u32, y: u32) -> Color {
    crisp(x, y).with_alpha(if x == 14 { 90 } else { crisp(x, y).a })
}

fn add_font(rig: &mut Rig, texel: fn(u32, u32) -> Color) -> (Sprite, Font) {
    let image = rig.add(&Image::from_fn((15, 6), texel));
    (image, Font::from_grid(&Sheet::new(image, (5, 6)).unwrap(), "abc").unwrap())
}

/// Checks two texts that overlap, whole and cut by each edge, and gives the quads of a whole glyph.
#[track_caller]
fn check(rig: &mut Rig, font: &Font, outline: Color) -> u32 {
    let text = Text::new(WORDS).font(font).color(GREEN);
    for (x, y) in [(-3, -5), (14, 13), (-6, 12), (2, 1)] {
        let mut frame = |outlined: &dyn Fn(&mut DrawList, WorldPoint)| {
            rig.frame(|draw| {
                draw.clear(BLUE);
                [(x, y), (x + 2, y + 1)].into_iter().for_each(|at| outlined(draw, at.into()));
            })
        };
        let expected = frame(&|draw, at| {
            AROUND.into_iter().for_each(|offset| draw.text(text.color(outline), at + offset));
            draw.text(text, at);
        });
        assert_same(&frame(&|draw, at| draw.text(text.outline(outline), at)), &expected);
    }
    assert_eq!(rig.view.stats().draw_calls, 2);
    rig.view.stats().instances / (2 * GLYPHS)
}

#[test]
fn it_is_one_quad_for_each_glyph_wherever_that_looks_the_same() {
    let mut rig = Rig::new(24, 20);
    let [crisp, colored, soft] = [crisp, colored, soft].map(|texel| add_font(&mut rig, texel).1);
    for (font, outline, quads) in [
        (&crisp, RED, 2),
        (&colored, Color::BLACK, 2),
        (&colored, RED, 9),
        (&soft, Color::BLACK, 9),
        (&crisp, RED.with_alpha(100), 9),
    ] {
        assert_eq!(check(&mut rig, font, outline), quads, "{outline:?}");
    }
}

#[test]
fn it_follows_a_font_that_is_painted_over_or_replaced() {
    let mut rig = Rig::new(24, 20);
    let (image, font) = add_font(&mut rig, crisp);
    assert_eq!(check(&mut rig, &font, RED), 2);
    rig.renderer.store.update_image(image, &Image::from_fn((15, 6), soft)).unwrap();
    assert_eq!(check(&mut rig, &font, RED), 9);
    rig.renderer.store.update_image(image, &Image::from_fn((15, 6), |x, y| crisp(y, x))).unwrap();
    assert_eq!(check(&mut rig, &font, RED), 2);
    rig.renderer.store.free_image(image).unwrap();
    let (_, heir) = add_font(&mut rig, crisp);
    assert_eq!(check(&mut rig, &heir, RED), 2);
}

#[test]
fn it_is_right_on_a_page_with_no_room() {
    let mut rig = Rig::new(24, 20);
    for (height, quads) in [(2048, 9), (1800, 2)] {
        let page = rig.add(&Image::from_fn((2048, height), crisp));
        let font = Font::from_grid(&Sheet::new(page, (5, 6)).unwrap(), "abc").unwrap();
        assert_eq!(check(&mut rig, &font, RED), quads);
        rig.renderer.store.free_image(page).unwrap();
    }
}
