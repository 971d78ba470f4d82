//! Kept layouts, spans, reveals, hooks, pages and ellipses.

use pixelstage::*;
use proptest::prelude::*;

use super::{grid_font, spelled};
use crate::common::*;
use crate::sprites::boxed;

fn rect(x: i32, y: i32, width: i32, height: i32) -> WorldRect {
    (x, y, width, height).into()
}

#[test]
fn a_layout_gives_lines_boxes_carets_and_indices() {
    let font = grid_font(&mut Rig::new(1, 1));
    let layout = Text::new("ab 語a\nb\n").font(&font).wrap(4).align(Align::Right).layout();
    let lines = Vec::from_iter(layout.lines().iter().map(|line| (line.range.clone(), line.rect)));
    assert_eq!(
        lines,
        [(0..3, rect(-4, 0, 4, 2)), (3..8, rect(-4, 2, 4, 2)), (8..10, rect(-2, 4, 2, 2))]
    );
    assert_eq!((layout.size(), layout.graphemes()), (Size::new(4, 6), 8));
    assert_eq!(
        [4, 6, 10].map(|index| layout.char_box(index)),
        [Some(rect(-4, 2, 2, 2)), Some(rect(-2, 2, 2, 2)), None]
    );
    for (index, x, y) in
        [(0, -4, 0), (2, 0, 0), (3, -4, 2), (7, 0, 2), (9, 0, 4), (10, 0, 6), (99, 0, 6)]
    {
        assert_eq!(layout.caret(index), rect(x, y, 1, 2), "{index}");
    }
    let points = [(-3.5, 3.0), (-0.1, 3.9), (-3.0, 5.0), (9.0, -9.0), (0.0, 99.0)];
    assert_eq!(points.map(|point| layout.index_at(point)), [Some(3), Some(6), None, None, None]);
    assert_eq!(points.map(|point| layout.caret_index(point)), [3, 7, 8, 2, 10]);
    assert_eq!(Text::new("").font(&font).layout().caret(0), rect(0, 0, 1, 2));
}

#[test]
fn a_reveal_counts_graphemes_and_moves_nothing() {
    let mut rig = Rig::new(12, 4);
    let font = grid_font(&mut rig);
    let text = Text::new("\u{feff}a b\u{fe0f}aab").font(&font).wrap(8).align(Align::Center);
    let mut layout = text.layout();
    for (count, rows) in [(0, &[][..]), (2, &["a"]), (3, &["a", "b"]), (5, &["a", "baa"])] {
        layout.reveal(count);
        let expected = |x: u32, y| spelled(rows)(if y < 2 { x.wrapping_sub(3) } else { x }, y);
        assert_pixels(&rig.frame(|draw| draw.text_layout(&layout, (4, 0))), expected);
        assert_pixels(&rig.frame(|draw| draw.text(text.reveal(count), (4, 0))), expected);
    }
}

#[test]
fn spans_have_their_own_colour_font_and_sprite_on_one_baseline() {
    let mut rig = Rig::new(16, 17);
    let (font, icon) = (grid_font(&mut rig), rig.add(&Image::from_fn((3, 15), noise)));
    let spans = [
        ".".into(),
        Span::new(".").color(RED),
        Span::sprite(icon.origin(Anchor::Center)),
        Span::new("b").font(&font),
    ];
    let text = Text::spans(&spans).color(BLUE);
    assert_eq!(text.measure(), Size::new(10, 15));
    assert_pixels(&rig.frame(|draw| draw.text(text, (0, 0))), |x, y| match (x, y) {
        (0, 12) => BLUE,
        (2, 12) => RED,
        (4..=6, 0..15) => noise(x - 4, y),
        (8..10, 11..13) => Color::rgb(0, 0, noise(x - 6, y - 11).b),
        _ => Color::BLACK,
    });
    let outlined = Text::spans(&spans[2..3]).outline(RED);
    let swapped =
        rig.frame(|draw| draw.palette(&[(noise(0, 0), GREEN)], |draw| draw.text(outlined, (1, 1))));
    assert_pixels(
        &swapped,
        boxed((1, 1, 3, 15), |x, y| if (x, y) == (0, 0) { GREEN } else { noise(x, y) }),
    );
}

#[test]
fn what_looks_like_markup_is_drawn_as_it_is() {
    for text in ["<b>x</b>", "[color=red]x[/color]", "{icon}\\n&amp;", "*x* %s $1"] {
        let advance =
            |character| u32::from(Font::builtin().glyph(character).unwrap().advance as u16);
        assert_eq!(
            Text::spans(&[text.into()]).measure(),
            Size::new(text.chars().map(advance).sum(), 12)
        );
    }
}

#[test]
fn a_hook_moves_and_colours_each_grapheme_once_with_its_shadow() {
    let (spans, mut seen) = ([Span::new(". "), Span::new("\u{feff}.")], Vec::new());
    let image = Rig::new(10, 14).frame(|draw| {
        draw.text_with(Text::spans(&spans).shadow(BLUE), (0, 0), |glyph| {
            seen.push((glyph.number, glyph.index, glyph.span));
            if glyph.span == 1 {
                (glyph.offset, glyph.color, glyph.backing) = ((1, -2.6).into(), RED, GREEN);
            }
        })
    });
    assert_eq!(seen, [(0, 0, 0), (1, 1, 0), (2, 5, 1)]);
    assert_pixels(&image, |x, y| match (x, y) {
        (0, 9) => Color::WHITE,
        (1, 10) => BLUE,
        (7, 6) => RED,
        (8, 7) => GREEN,
        _ => Color::BLACK,
    });
}

#[test]
fn pages_hold_whole_lines_and_start_at_the_top() {
    let mut rig = Rig::new(4, 6);
    let font = grid_font(&mut rig);
    let whole = Text::new("aa ab ba bb 語").font(&font).wrap(4).layout();
    let pages = whole.pages(5);
    assert_eq!((pages.len(), whole.pages(0).len()), (3, 5));
    for (page, rows) in pages.iter().zip([&["aa", "ab"][..], &["ba", "bb"], &["語"]]) {
        assert_pixels(&rig.frame(|draw| draw.text_layout(page, (0, 0))), spelled(rows));
    }
    assert_eq!((pages[1].graphemes(), pages[1].index_at((3, 3))), (6, Some(10)));
    assert_eq!([pages[1].char_box(5), pages[1].char_box(6)], [None, Some(rect(0, 0, 2, 2))]);
}

#[test]
fn an_ellipsis_ends_the_last_line_if_there_was_more() {
    let mut rig = Rig::new(80, 40);
    for (text, wrap, lines, shown) in [
        ("Potion of greater healing", 67, 1, "Potion of gre…"),
        ("Potion of greater healing", 48, 1, "Potion of…"),
        ("Potion of greater healing", 67, 2, "Potion of\ngreater heali…"),
        ("one\ntwo\nthree", 99, 2, "one\ntwo…"),
        ("one\n\nthree", 99, 2, "one\n…"),
        ("one\ntwo \n\n", 99, 2, "one\ntwo"),
        ("Potion", 2, 0, "…"),
    ] {
        let cut = rig.frame(|draw| draw.text(Text::new(text).wrap(wrap).ellipsis(lines), (0, 0)));
        assert_same(&cut, &rig.frame(|draw| draw.text(shown, (0, 0))));
    }
    let sheet = Sheet::new(rig.add(&Image::from_fn((4, 2), noise)), (2, 2)).unwrap();
    let font = Font::from_grid(&sheet, "a.").unwrap();
    let cut =
        rig.frame(|draw| draw.text(Text::new("aaaaaa").font(&font).wrap(10).ellipsis(1), (0, 0)));
    assert_pixels(&cut, spelled(&["aabbb"]));
}

#[test]
fn a_fallback_draws_what_the_font_lacks_on_its_baseline() {
    let mut rig = Rig::new(8, 14);
    let (mut font, mut other) = (Font::builtin().clone(), grid_font(&mut rig));
    other.set_baseline(1);
    font.add_fallback(&other);
    assert_pixels(
        &rig.frame(|draw| draw.text(Text::new(".語").font(&font), (0, 0))),
        |x, y| match (x, y) {
            (0, 9) => Color::WHITE,
            (2..4, 9..11) => noise(x + 2, y - 9),
            _ => Color::BLACK,
        },
    );
    other.add_fallback(Font::builtin());
    let lines = Text::new("a\na.\na").font(&other).layout();
    assert_eq!(Vec::from_iter(lines.lines().iter().map(|line| line.baseline)), [1.0, 12.0, 15.0]);
}

proptest! {
    #![proptest_config(crate::strategies::seeded(400))]

    #[test]
    fn any_text_is_laid_out_whole_and_within_its_width(
        text in "[ab.,!( \\-\n\r\t語。אב\u{ad}\u{301}\u{200d}\u{feff}\u{a0}😀]{0,40}",
        wrap in 0u32..60,
        lines in 1usize..60,
    ) {
        let layout = Text::new(&text).wrap(wrap).layout();
        let mut end = 0;
        for line in layout.lines() {
            prop_assert_eq!(std::mem::replace(&mut end, line.range.end), line.range.start);
            // Only one grapheme, of which a tab is the widest, can be too wide.
            prop_assert!(line.rect.width <= wrap.max(16).into());
        }
        prop_assert!(text[end..].chars().all(|it| "\r\u{ad}\u{200d}\u{feff}".contains(it)), "some is left out");
        for (index, _) in text.char_indices() {
            let found = layout.char_box(index).unwrap();
            if let Some(under) = layout.index_at(found.center()).filter(|_| found.width > 0.0) {
                prop_assert_eq!(layout.char_box(under), Some(found));
            }
            prop_assert!(text.is_char_boundary(layout.caret_index(layout.caret(index).center())));
        }
        let paged: usize = layout.pages(30).iter().map(TextLayout::graphemes).sum();
        prop_assert_eq!(paged, layout.graphemes());
        let cut = Text::new(&text).wrap(wrap).ellipsis(lines).layout();
        prop_assert!(cut.lines().len() <= lines && cut.size().width <= wrap.max(16));
    }
}
