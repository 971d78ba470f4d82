//! The report of failed golden images, as a person would use it.

use pixelstage::testing::Golden;
use pixelstage::{Color, Image};
use serde_json::json;

use crate::browser::{Api, Browser};
use crate::common::{BLUE, GREEN, RED, assert_same, succeed};

const MARK: Color = Color::hex(0xff00ff);

fn text(id: &str) -> String {
    format!("document.getElementById('{id}')?.textContent")
}

/// Where the page shows `color`, and on how many pixels.
fn find(browser: &mut Browser, color: Color) -> ([f64; 2], usize) {
    let page = browser.screenshot();
    let pixels = (0..page.size().height).flat_map(|y| (0..page.size().width).map(move |x| [x, y]));
    let found = Vec::from_iter(pixels.filter(|[x, y]| page.pixel(*x, *y) == color));
    (
        [0, 1].map(|i| found.iter().map(|it| f64::from(it[i])).sum::<f64>() / found.len() as f64),
        found.len(),
    )
}

#[test]
fn the_report_opens_on_one_pixel_keeps_its_place_and_gives_a_command_that_works() {
    let project = tempfile::tempdir().unwrap();
    let (references, download) =
        (project.path().join("it's <b> $(x)"), project.path().join("from ci"));
    let golden = Golden::new(&references).failures_to(project.path().join("out")).updating(false);
    let dotted =
        |dot| Image::from_fn((3840, 2160), |x, y| if (x, y) == (3801, 2100) { dot } else { BLUE });
    golden.clone().updating(true).assert("a", &dotted(RED));
    golden.check("a", &dotted(GREEN)).unwrap_err();
    golden.check("b<script>", &Image::from_fn((4, 4), |_, _| RED)).unwrap_err();
    std::fs::rename(project.path().join("out"), &download).unwrap();

    let mut browser = Browser::launch(Api::Neither, 1.0);
    browser.resize((1100, 700), 0.0);
    browser.call(
        "Page.navigate",
        json!({ "url": format!("file://{}/report.html", download.display()) }),
    );
    browser.wait_for(&text("where"), "16x at 3801,2100");
    assert_eq!(browser.evaluate(&text("count")), "2 pictures differ");
    let (place, count) = find(&mut browser, MARK);
    assert_eq!(count, 16 * 16);
    for (key, color, count) in [
        ("f", RED, 256),
        ("f", GREEN, 256),
        ("+", GREEN, 1024),
        ("-", GREEN, 256),
        ("-", GREEN, 64),
    ] {
        browser.press(key, "", 0);
        assert_eq!(find(&mut browser, color), (place, count), "after {key}");
    }
    browser.press("d", "", 0);
    browser.press("0", "", 0);
    assert_eq!(find(&mut browser, MARK).1, 4);
    assert_eq!(
        browser.evaluate("document.getElementById('title').getBoundingClientRect().top"),
        12
    );

    let command = browser.evaluate(&text("command"));
    let function = r#"pixelstage() { "$PIXELSTAGE" "$@"; }"#;
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &format!("{function}; {}", command.as_str().unwrap())]);
    succeed(shell.env("PIXELSTAGE", env!("CARGO_BIN_EXE_pixelstage")));
    assert_same(&Image::load(references.join("a.png")).unwrap(), &dotted(GREEN));
    assert_eq!(references.read_dir().unwrap().count(), 1);

    browser.press("n", "", 0);
    browser.wait_for(&format!("{}.startsWith('2 of 2: b<script>')", text("title")), true);
    assert_eq!(find(&mut browser, RED).1, 64 * 64);
    assert_eq!(browser.errors, [""; 0]);
}
