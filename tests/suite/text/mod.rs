//! Fonts and text.

mod layout;
mod outlines;
mod unicode;

use std::collections::HashSet;

use pixelstage::*;

use crate::common::*;
use crate::sprites::boxed;

/// Glyphs `a`, `b` and `語`, each a 2x2 cell of noise.
fn grid_font(rig: &mut Rig) -> Font {
    let sheet = Sheet::new(rig.add(&Image::from_fn((6, 2), noise)), (2, 2)).unwrap();
    Font::from_grid(&sheet, "ab語").unwrap()
}

/// The picture of `rows` in the grid font, where `.` is blank.
fn spelled(rows: &[&str]) -> impl Fn(u32, u32) -> Color {
    move |x, y| {
        let character = rows.get(y as usize / 2).and_then(|row| row.chars().nth(x as usize / 2));
        let cell = character.and_then(|character| "ab語".chars().position(|it| it == character));
        cell.map_or(Color::BLACK, |cell| noise(2 * cell as u32 + x % 2, y % 2))
    }
}

#[test]
fn lines_break_align_and_measure_alike() {
    let mut rig = Rig::new(12, 10);
    let font = grid_font(&mut rig);
    let text = |string| Text::new(string).font(&font);
    for (text, x, rows, size) in [
        (text("ab\r\n\n語"), 0, &["ab", "", "語"][..], (4, 6)),
        (text("ab ba  語 a").wrap(10), 0, &["ab.ba", "語.a"], (10, 4)),
        (text("ababa b").wrap(4), 0, &["ab", "ab", "a", "b"], (4, 8)),
        (text("ab").wrap(0), 0, &["a", "b"], (2, 4)),
        (text("abab\nba").align(Align::Center), 6, &[".abab", "..ba"], (8, 4)),
        (text("abab\nb").align(Align::Right), 12, &["..abab", ".....b"], (8, 4)),
        (text(""), 0, &[], (0, 0)),
    ] {
        assert_pixels(&rig.frame(|draw| draw.text(text, (x, 0))), spelled(rows));
        assert_eq!(text.measure(), size.into(), "{rows:?}");
    }
}

#[test]
fn kerning_moves_the_second_glyph() {
    let mut rig = Rig::new(8, 2);
    let mut font = grid_font(&mut rig);
    font.kern('a', 'b', 2);
    assert_pixels(
        &rig.frame(|draw| draw.text(Text::new("aba").font(&font), (0, 0))),
        spelled(&["a.ba"]),
    );
}

#[test]
fn colour_shadow_and_outline_surround_the_glyph() {
    let mut rig = Rig::new(8, 14);
    // A full stop is one pixel, in row 9.
    let dot = Text::new(".").color(RED);
    let outlined = rig.frame(|draw| draw.text(dot.outline(BLUE), (3, 0)));
    assert_pixels(&outlined, boxed((2, 8, 3, 3), |x, y| if (x, y) == (1, 1) { RED } else { BLUE }));
    let shadowed = rig.frame(|draw| draw.text(dot.shadow(BLUE), (3, 0)));
    assert_pixels(
        &shadowed,
        boxed((3, 9, 2, 2), |x, y| if x != y { Color::BLACK } else { [RED, BLUE][x as usize] }),
    );
}

#[test]
fn a_missing_character_is_a_visible_box() {
    let image = Rig::new(8, 12).frame(|draw| draw.text("語", (0, 0)));
    assert_pixels(
        &image,
        boxed(
            (0, 3, 5, 7),
            |x, y| if x % 4 == 0 || y % 6 == 0 { Color::WHITE } else { Color::BLACK },
        ),
    );
}

#[test]
fn the_builtin_font_has_its_own_glyph_for_all_of_ascii_and_latin_1() {
    let characters: Vec<char> = ('!'..='~').chain('¡'..='ÿ').filter(|it| *it != '\u{ad}').collect();
    let image = Rig::new(160, 144).frame(|draw| {
        for (character, index) in characters.iter().zip(0..) {
            assert!(Font::builtin().glyph(*character).is_some(), "{character}");
            draw.text(&character.to_string(), (index % 16 * 10, index / 16 * 12));
        }
    });
    let cell = |index: u32| {
        Image::from_fn((10, 12), |x, y| image.pixel(index % 16 * 10 + x, index / 16 * 12 + y))
            .rgba()
            .to_vec()
    };
    assert_eq!(
        (0..characters.len() as u32).map(cell).collect::<HashSet<_>>().len(),
        characters.len()
    );
    golden().assert("font", &image);
}

#[test]
fn the_builtin_font_has_punctuation_arrows_and_the_alphabets_of_europe() {
    let greek = ('Ά'..='ώ').filter(|it| !matches!(it, '\u{38b}' | '\u{38d}' | '\u{3a2}'));
    let signs = "‘’‚“”„–—…•‹›†‡‰€№™←↑→↓↔↕ȘșȚțҐґ".chars();
    let all: String = signs.chain('Ā'..='ſ').chain(greek).chain('Ѐ'..='џ').collect();
    assert_eq!(all.chars().find(|it| !Font::builtin().has(*it)), None);
    let image = Rig::new(240, 132).frame(|draw| draw.text(Text::new(&all).wrap(240), (0, 0)));
    golden().assert("font-extended", &image);
}
