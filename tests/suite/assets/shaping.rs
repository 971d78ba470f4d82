//! Shaped text, against `hb-shape`. The fonts are those that `scripts/test` installs.

use std::process::Command;

use pixelstage::*;
use skrifa::MetadataProvider;
use skrifa::instance::{LocationRef, Size as FontSize};
use skrifa::outline::{DrawSettings, pen::PathElement};

use super::{BACKGROUND, over, render};
use crate::common::{Rig, assert_near, assert_same, succeed};

pub const DEJAVU: &str = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
const LOHIT: &str = "/usr/share/fonts/truetype/lohit-devanagari/Lohit-Devanagari.ttf";
const SIZE: f32 = 32.0;
const PICTURE: (u32, u32) = (420, 60);

/// The coverage of the glyphs that `hb-shape` names, each on the pixel nearest to its place. Also
/// the advance.
fn by_harfbuzz(path: &str, text: &str, features: &str, baseline: u16) -> (Vec<Vec<u8>>, f32) {
    let flags =
        ["--no-glyph-names", "--output-format=json", "--font-size=2048", "--features", features];
    let output =
        succeed(Command::new("hb-shape").env("LC_ALL", "C.UTF-8").args(flags).args([path, text]));
    let bytes = std::fs::read(path).unwrap();
    let outlines = skrifa::FontRef::new(&bytes).unwrap().outline_glyphs();
    let (mut pen, mut layers) = (0.0, Vec::new());
    for glyph in serde_json::from_str::<Vec<serde_json::Value>>(&output).unwrap() {
        let [id, dx, dy, advance] =
            ["g", "dx", "dy", "ax"].map(|key| glyph[key].as_f64().unwrap() as f32);
        let origin =
            [pen + dx / 64.0, f32::from(baseline) - dy / 64.0].map(|at| (at + 0.5).floor());
        let (mut path, settings) =
            (Vec::new(), DrawSettings::unhinted(FontSize::new(SIZE), LocationRef::default()));
        outlines.get((id as u32).into()).unwrap().draw(settings, &mut path).unwrap();
        let at = |x: f32, y: f32| zeno::Point::new(origin[0] + x, origin[1] - y);
        let commands = Vec::from_iter(path.into_iter().map(|element| match element {
            PathElement::MoveTo { x, y } => zeno::Command::MoveTo(at(x, y)),
            PathElement::LineTo { x, y } => zeno::Command::LineTo(at(x, y)),
            PathElement::QuadTo { cx0, cy0, x, y } => zeno::Command::QuadTo(at(cx0, cy0), at(x, y)),
            _ => zeno::Command::Close,
        }));
        layers.push(zeno::Mask::new(&commands[..]).size(PICTURE.0, PICTURE.1).render().0);
        pen += advance / 64.0;
    }
    (layers, pen)
}

#[test]
fn each_script_is_drawn_as_harfbuzz_shapes_it() {
    let mut rig = Rig::new(1, 1);
    for (path, text, ligatures) in [
        (DEJAVU, "Office AVATAR, flat To.", true),
        (DEJAVU, "Office AVATAR, flat To.", false),
        (DEJAVU, "fix\u{323}\u{301} Ve\u{301}", false),
        (DEJAVU, "مَرْحَبًا بِالْعَالَمِ، لا شكر", false),
        (DEJAVU, "שָׁלוֹם (עולם) יפה", false),
        (LOHIT, "नमस्ते क्षत्रिय हिन्दी कर्म", false),
    ] {
        let raster =
            if ligatures { Raster::adaptive(SIZE).ligatures() } else { Raster::adaptive(SIZE) };
        let font = Font::load_ttf(&mut rig.renderer.store, path, raster).unwrap();
        let features =
            if ligatures || !text.starts_with(|it: char| it.is_ascii()) { "" } else { "-liga" };
        let (layers, advance) = by_harfbuzz(path, text, features, font.baseline());
        let layout = Text::new(text).font(&font).layout();
        assert_eq!(layout.lines()[0].rect.width, f64::from(advance), "{text}");
        // Overlapping glyphs are blended in the text's order here, and from the left there.
        assert_near(
            &render(&mut rig, PICTURE, |draw| draw.text_layout(&layout, (0, 0))),
            2,
            |x, y| {
                let levels = layers.iter().map(|layer| layer[(y * PICTURE.0 + x) as usize]);
                levels.fold(BACKGROUND, |under, level| over(Color::WHITE.with_alpha(level), under))
            },
        );
    }
}

#[test]
fn a_colour_does_not_break_a_join_and_a_ligature_has_a_caret_for_each_letter() {
    let mut rig = Rig::new(1, 1);
    let font =
        Font::load_ttf(&mut rig.renderer.store, DEJAVU, Raster::crisp(SIZE).ligatures()).unwrap();
    let spans = ["مر".into(), Span::new("حبا").color(Color::WHITE)];
    let [whole, parts] = [Text::new("مرحبا"), Text::spans(&spans)]
        .map(|text| render(&mut rig, PICTURE, |draw| draw.text(text.font(&font), (0, 0))));
    assert_same(&parts, &whole);

    let ligature = Text::new("ffi").font(&font).wrap(5).layout();
    let carets = [0, 1, 2, 3].map(|index| ligature.caret(index).x);
    assert!(carets.is_sorted_by(|a, b| b - a >= 10.0), "{carets:?}");
    assert_eq!((ligature.lines().len(), ligature.graphemes()), (1, 3));
}

#[test]
fn each_line_of_mixed_directions_is_ordered_by_itself() {
    let font = Font::load_ttf(&mut Store::default(), DEJAVU, Raster::crisp(10.0)).unwrap();
    let seen = |text: &str, wrap| {
        let layout = Text::new(text).font(&font).wrap(wrap).layout();
        let line = |line: &TextLine| {
            let mut all = Vec::from_iter(
                text.char_indices().filter(|(index, it)| line.range.contains(index) && *it != ' '),
            );
            all.sort_by_key(|(index, _)| layout.char_box(*index).unwrap().x as i32);
            all.into_iter().map(|(_, character)| character).collect::<String>()
        };
        layout.lines().iter().map(line).collect::<Vec<_>>()
    };
    assert_eq!(seen("ab אב 12 גד cd", 999), ["abדג12באcd"]);
    assert_eq!(seen("אב ab גד!", 999), ["!דגabבא"]);
    assert_eq!(seen("ab אב גד cd", 32), ["abבא", "דגcd"]);

    let hebrew = Text::new("אב").font(&font).layout();
    assert_eq!([hebrew.caret(0).x, hebrew.caret(4).x], [hebrew.size().width.into(), 0.0]);
    assert_eq!(hebrew.caret_index((999, 0)), 0);
}
