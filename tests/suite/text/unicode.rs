//! Line breaks, combining marks and characters that take no room.

use pixelstage::*;

use crate::common::*;

fn lines(text: &str, wrap: u32) -> Vec<&str> {
    let layout = Text::new(text).wrap(wrap).layout();
    layout.lines().iter().map(|line| &text[line.range.clone()]).collect()
}

#[test]
fn lines_break_by_unicodes_rules() {
    // Each missing character advances by 6.
    for (text, wrap, expected) in [
        ("日本語の文章", 24, &["日本語の", "文章"][..]),
        ("日本語だ。次", 24, &["日本語", "だ。次"]),
        ("これは「本」", 24, &["これは", "「本」"]),
        ("a well-known", 40, &["a well-", "known"]),
        ("ah oui !", 26, &["ah ", "oui !"]),
        ("go 10\u{a0}km", 36, &["go ", "10\u{a0}km"]),
        ("ab\u{200b}cd", 16, &["ab\u{200b}", "cd"]),
        ("a\u{2028}b\rc", 99, &["a\u{2028}", "b\rc"]),
        ("e\u{301}e\u{301}", 6, &["e\u{301}", "e\u{301}"]),
    ] {
        assert_eq!(lines(text, wrap), expected);
    }
}

#[test]
fn text_as_people_save_it_is_drawn_like_clean_text() {
    let mut rig = Rig::new(60, 36);
    for (saved, clean) in [
        ("\u{feff}one\r\ntwo\r", "one\ntwo"),
        ("o\u{200d}n\u{200c}e\u{fe0f}\u{2060}\u{200e}!\u{e0100}", "one!"),
        ("Zu\u{308}rich, c\u{30c}aj, и\u{306}", "Zürich, čaj, й"),
        ("👩\u{200d}👩\u{200d}👧 🇫🇷", "語 語"),
        ("a\u{20d7}b", "ab"),
        ("un\u{ad}do", "undo"),
        ("most uncom\u{ad}monly", "most uncom-\nmonly"),
    ] {
        let [got, expected] = [saved, clean].map(|text| Text::new(text).wrap(60));
        assert_eq!(got.measure(), expected.measure(), "{clean}");
        assert_same(
            &rig.frame(|draw| draw.text(got, (0, 0))),
            &rig.frame(|draw| draw.text(expected, (0, 0))),
        );
    }
}

#[test]
fn marks_stack_on_their_base_and_take_no_room() {
    let mut rig = Rig::new(8, 18);
    // No one character is an x with a macron, a dot above and a dot below.
    let text = Text::new("x\u{323}\u{304}\u{307}");
    assert_eq!((text.measure(), text.layout().graphemes()), (Text::new("x").measure(), 1));
    let bare = rig.frame(|draw| draw.text("x", (0, 0)));
    assert_pixels(&rig.frame(|draw| draw.text(text, (0, 0))), |x, y| match (x, y) {
        (0..4, 3) | (1, 1 | 11) => Color::WHITE,
        _ => bare.pixel(x, y),
    });
    assert_eq!(Text::new("X\u{304}\u{307}").layout().ink(), Some((0, -1, 5, 11).into()));
}
