//! BMFont and BDF fonts.

use pixelstage::*;

use super::make::fonts::bmfont;
use super::{BACKGROUND, assert_fails, over, render};
use crate::common::{Rig, assert_near, assert_pixels, noise};

pub fn descriptors() -> [Vec<u8>; 3] {
    bmfont(&[('A', [0, 0, 2, 3, 0, 1, 4, 0]), ('😀', [3, 2, 2, 2, 1, 0, 4, 1])])
}

fn load_with(store: &mut Store, descriptor: &[u8], page: &Image) -> Result<Loaded<Font>, Error> {
    let second = Image::from_fn((8, 8), |x, y| noise(x + 50, y)).to_png()?;
    Font::from_bmfont(store, descriptor, &[("page0.png", &page.to_png()?), ("page1.png", &second)])
}

pub fn load(store: &mut Store, descriptor: &[u8]) -> Result<Loaded<Font>, Error> {
    load_with(store, descriptor, &Image::from_fn((8, 8), noise))
}

fn as_text(change: impl FnOnce(String) -> String) -> Vec<u8> {
    change(String::from_utf8(descriptors()[0].clone()).unwrap()).into()
}

pub fn written(rig: &mut Rig, font: &Font, text: &str, size: (u32, u32)) -> Image {
    render(rig, size, |draw| draw.text(Text::new(text).font(font), (0, 0)))
}

#[test]
fn each_descriptor_form_draws_from_two_pages_with_kerning() {
    let windows = as_text(|text| format!("\u{feff}{}", text.replace('\n', "\r\n")));
    let other_exporter = as_text(|text| {
        let text = text.replace("chnl=15", r#"letter=""" chnl=15"#).replace("count=2", "count=1");
        text.replace("size=6", "spacing=-2,-2")
            + "char id=-1 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1\n"
    });
    let mut rig = Rig::new(1, 1);
    for descriptor in descriptors().into_iter().chain([
        windows,
        as_text(|text| text.replace('\n', "\r")),
        other_exporter,
        as_text(|text| text.replace("unicode=1", "charset= unicode=")),
        as_text(|text| {
            text.replace("xadvance=4", "xadvance=3.7").replace("amount=-1", "amount=-0.5")
        }),
    ]) {
        let font = load(&mut rig.renderer.store, &descriptor).unwrap();
        assert_eq!(Text::new("A😀").font(&font).measure(), Size::new(7, 6));
        assert_pixels(&written(&mut rig, &font, "A😀", (7, 6)), |x, y| match (x, y) {
            (0..2, 1..4) => noise(x, y - 1),
            (4..6, 0..2) => noise(50 + x - 1, y + 2),
            _ => BACKGROUND,
        });
    }
}

#[test]
fn a_grey_page_or_a_packed_channel_is_coverage() {
    let level = |x: u32, y: u32| (x * 130 + y * 40) as u8;
    let packed = as_text(|text| text.replace("packed=0", "packed=1").replace("chnl=15", "chnl=2"));
    let grey = Image::from_fn((8, 8), |x, y| Color::hex(0x010101 * u32::from(level(x, y))));
    let green = Image::from_fn((8, 8), |x, y| Color::rgba(9, level(x, y), 200, 0));
    for (descriptor, page) in [(&descriptors()[0], grey), (&packed, green)] {
        let mut rig = Rig::new(1, 1);
        let font = load_with(&mut rig.renderer.store, descriptor, &page).unwrap();
        assert_near(&written(&mut rig, &font, "A", (2, 4)), 1, |x, y| match y {
            0 => BACKGROUND,
            _ => over(Color::WHITE.with_alpha(level(x, y - 1)), BACKGROUND),
        });
    }
}

#[test]
fn faults_in_a_descriptor_are_named() {
    for (from, to, words) in [
        ("page1.png", "gone.png", "gone.png"),
        ("count=2", "count=4000000000", "cut short"),
        ("page=1", "page=7", "no page 7"),
        ("x=3", "x=300", "outside its page"),
        ("unicode=1", "unicode=0 charset=SHIFTJIS", "SHIFTJIS"),
        ("chars", "distanceField", "distance field"),
    ] {
        assert_fails(&[words], |store| load(store, &as_text(|text| text.replace(from, to))));
    }
}

#[test]
fn a_typo_is_reported_on_its_own_line() {
    let [text, xml, _] =
        descriptors().map(|bytes| String::from_utf8_lossy(&bytes).replace("xadvance", "xadvanec"));
    for (descriptor, line) in [(text, 6), (xml, 8)] {
        for end in ["\n", "\r\n", "\r"] {
            let spaced = format!("\n\n{descriptor}").replace('\n', end);
            assert_fails(&[&format!("line {},", line + 2), "no xadvance"], |store| {
                load(store, spaced.as_bytes())
            });
        }
    }
}

#[test]
fn a_page_can_be_a_tga_file() {
    let descriptor = as_text(|text| text.replace("page0.png", "page0.TGA"));
    let mut tga = vec![0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 3, 0, 32, 8];
    tga.extend((0..6).map(|i| noise(i % 2, 2 - i / 2)).flat_map(|it| [it.b, it.g, it.r, it.a]));
    let (mut rig, second) = (Rig::new(1, 1), Image::from_fn((8, 8), noise).to_png().unwrap());
    let load = |store: &mut Store, tga: &[u8]| {
        Font::from_bmfont(store, &descriptor, &[("page0.TGA", tga), ("page1.png", &second)])
    };
    let font = load(&mut rig.renderer.store, &tga).unwrap();
    assert_pixels(&written(&mut rig, &font, "A", (2, 4)), |x, y| {
        if y == 0 { BACKGROUND } else { noise(x, y - 1) }
    });
    assert_fails(&["page0.TGA"], |store| load(store, &tga[..30]));
}

#[test]
fn font_builders_xml_takes_the_page_of_its_own_name() {
    let xml = r#"<Font height="12"><Char width="5" offset="-1 2" rect="4 1 3 6" code="&quot;">
        <Kerning id=" " advance="-2"/></Char><Char width="3" offset="0 0" rect="0 0 0 0" code=" "/></Font>"#;
    let (mut rig, folder) = (Rig::new(1, 1), tempfile::tempdir().unwrap());
    std::fs::write(folder.path().join("small.v2.xml"), xml).unwrap();
    Image::from_fn((8, 8), noise).save(folder.path().join("small.v2.png")).unwrap();
    let store = &mut rig.renderer.store;
    for font in
        [Font::load_bmfont(store, folder.path().join("small.v2.xml")), load(store, xml.as_bytes())]
            .map(Result::unwrap)
    {
        assert_eq!(Text::new("\" \"").font(&font).measure(), Size::new(11, 12));
        assert_pixels(&written(&mut rig, &font, " \"", (8, 12)), |x, y| match (x, y) {
            (2..5, 2..8) => noise(x + 2, y - 1),
            _ => BACKGROUND,
        });
    }
}

pub const BDF: &str = "STARTFONT 2.1\nCOMMENT CHARS\nFONTBOUNDINGBOX 9 5 0 -1\nSTARTPROPERTIES 1\n\
    CHARSET_REGISTRY \"ISO10646\"\nENDPROPERTIES\nCHARS 3\n\
    STARTCHAR wide\nENCODING 35486\nDWIDTH 10 0\nBBX 9 2 1 -1\nBITMAP\nA080\n7f00\nENDCHAR\n\
    STARTCHAR unused\nENCODING -1\nDWIDTH 1 0\nBBX 1 1 0 0\nBITMAP\n80\nENDCHAR\n\
    STARTCHAR space\nENCODING 32\nDWIDTH 2 0\nBBX 0 0 0 0\nBITMAP\nENDCHAR\nENDFONT";

#[test]
fn a_bdf_glyph_stands_on_the_baseline() {
    let mut rig = Rig::new(1, 1);
    for file in [BDF.into(), format!("\u{feff}{}\r\n", BDF.replace('\n', " \r\n\r\n"))] {
        let font = Font::from_bdf(&mut rig.renderer.store, file.as_bytes()).unwrap();
        assert_eq!(font.characters(), [' ', '語']);
        assert_eq!(Text::new("語 語").font(&font).measure(), Size::new(22, 5));
        assert_pixels(&written(&mut rig, &font, " 語", (13, 6)), |x, y| match (x, y) {
            (3 | 5 | 11, 3) | (4..11, 4) => Color::WHITE,
            _ => BACKGROUND,
        });
    }
}

#[test]
fn faults_in_a_bdf_file_are_named() {
    for (from, to, words) in [
        ("7f00", "7g00", "line 14,"),
        ("7f00\n", "", "do not match"),
        ("BBX 9 2", "BBX 9 x", "line 11,"),
        ("BBX 9 2", "BBX 9 2000", "1024"),
        ("ISO10646", "KOI8", "KOI8"),
        ("ENDFONT", "", "cut short"),
    ] {
        assert_fails(&[words], |store| Font::from_bdf(store, BDF.replace(from, to).as_bytes()));
    }
}
