//! The page around the game: the browser's own keys, loading, and the demo's panel.

use serde_json::json;

use crate::browser::{Api, Browser};
use crate::common::{assert_near, screenshot};
use crate::{noted, start};

fn demo(size: (u32, u32), query: &str) -> Browser {
    let mut browser = Browser::launch(Api::WebGl, 1.0);
    browser.resize(size, 0.0);
    browser.open_page("", query);
    browser.wait_for(&noted("backend"), "gl");
    browser
}

/// As a click on one of the panel's options does.
fn choose(browser: &mut Browser, name: &str, value: &str) {
    browser.evaluate(&format!(
        "(it => {{ it.dispatchEvent(new Event('pointerdown', {{ bubbles: true }})); it.focus(); \
         it.type == 'checkbox' ? it.checked = true : it.value = '{value}'; \
         it.dispatchEvent(new Event('change', {{ bubbles: true }})) }})(document.forms[0].{name})"
    ));
}

#[test]
fn the_browser_keeps_its_keys_and_the_game_gets_its_own() {
    // The page's own listener comes last. It notes what the game did, and keeps the browser still.
    let listen = "for (const name of ['keydown', 'wheel']) addEventListener(name, \
        event => { window.prevented = event.defaultPrevented; event.preventDefault() }, { passive: false })";
    let mut browser = start(Api::WebGl, 1.0, listen);
    let browsers = [
        ("F5", "F5", 0),
        ("F11", "F11", 0),
        ("F12", "F12", 0),
        ("Tab", "Tab", 0),
        ("r", "KeyR", 2),
        ("l", "KeyL", 2),
        ("r", "KeyR", 4),
        ("+", "Equal", 2),
        ("ArrowLeft", "ArrowLeft", 1),
    ];
    let games = [
        ("ArrowDown", "ArrowDown", 0),
        (" ", "Space", 0),
        ("/", "Slash", 0),
        ("ArrowUp", "ArrowUp", 8),
    ];
    for (keys, is_prevented) in [(&browsers[..], false), (&games, true)] {
        for (key, code, modifiers) in keys {
            browser.evaluate("window.prevented = null");
            browser.press(key, code, *modifiers);
            assert_eq!(browser.evaluate("prevented"), is_prevented, "{key} with {modifiers}");
        }
    }
    browser.press("é", "Digit2", 0);
    browser.wait_for(&noted("typed"), "Char('é')");
    for (modifiers, is_prevented) in [(0, true), (2, false)] {
        let wheel = json!({ "type": "mouseWheel", "x": 9, "y": 9, "deltaX": 0, "deltaY": 100, "modifiers": modifiers });
        browser.evaluate("window.prevented = null");
        browser.call("Input.dispatchMouseEvent", wheel);
        browser.wait_for("prevented", is_prevented);
    }
}

#[test]
fn the_keyboard_works_at_once_after_back() {
    let mut browser = demo((800, 500), "scene=testcard");
    browser.evaluate("window.wasKept = true; document.forms[0].scene.focus()");
    browser.open_page("", "scene=board");
    browser.wait_for(&noted("backend"), "gl");
    browser.evaluate("history.back()");
    browser.wait_for("window.wasKept", true);
    browser.wait_for("document.activeElement.tagName", "CANVAS");
    browser.press("q", "KeyQ", 0);
    browser.wait_for(&noted("typed"), "Char('q')");
}

#[test]
fn both_pages_say_that_they_load_and_that_a_download_failed() {
    let held = "window.fetch = () => new Promise((_, fail) => window.fail = fail)";
    for page in ["", "plain.html"] {
        let mut browser = Browser::launch(Api::WebGl, 1.0);
        browser.prepare(held);
        browser.open_page(page, "scene=world");
        browser.wait_for(
            "typeof fail == 'function' && document.body.innerText.includes('Loading')",
            true,
        );
        browser.evaluate("fail(new TypeError('Failed to fetch'))");
        browser.wait_for("document.body.innerText.includes('did not load')", true);
    }
}

#[test]
fn webgl_takes_flat_varyings_from_the_first_vertex_where_that_is_offered() {
    let offer = "const ask = WebGL2RenderingContext.prototype.getExtension; \
        WebGL2RenderingContext.prototype.getExtension = function (name) { \
            return name != 'WEBGL_provoking_vertex' ? ask.call(this, name) : \
            { FIRST_VERTEX_CONVENTION_WEBGL: 0x8e4d, provokingVertexWEBGL: mode => window.mode = mode } }";
    assert_eq!(start(Api::WebGl, 1.0, offer).evaluate("mode"), 0x8e4d);
}

#[test]
fn nothing_covers_the_game_and_every_control_is_in_sight() {
    let mut browser = demo((844, 340), "scene=shmup");
    let uncovered = "(box => [...Array(441).keys()].every(i => document.elementFromPoint( \
        box.left + 1 + (box.width - 2) * (i % 21) / 20, box.top + 1 + (box.height - 2) * Math.floor(i / 21) / 20 \
        ).tagName == 'CANVAS') && box.width * box.height > innerWidth * innerHeight / 2)(document.querySelector('canvas').getBoundingClientRect())";
    let in_sight = "[...document.querySelectorAll('select, input, output')].every(it => \
        (box => document.elementFromPoint(box.left + 4, box.bottom - 2) == it)(it.getBoundingClientRect()))";
    for size in [(844, 340), (390, 664), (320, 568), (1280, 720)] {
        browser.resize(size, 0.0);
        browser.wait_for("innerWidth", size.0);
        assert_eq!(
            [browser.evaluate(uncovered), browser.evaluate(in_sight)],
            [true; 2],
            "{size:?}"
        );
    }
}

#[test]
fn the_panel_changes_the_game_and_the_address_brings_it_back() {
    let mut browser = demo((990, 500), "scene=testcard&frame=40");
    browser.wait_for("document.querySelector('output').value", "320x180 at 2x");
    for (name, value) in
        [("policy", "expand"), ("canvas", "240x160"), ("effect", "dither"), ("guides", "on")]
    {
        choose(&mut browser, name, value);
    }
    let query = "scene=testcard&frame=40&policy=expand&canvas=240x160&effect=dither&guides=on";
    let native = screenshot(
        "--scene testcard --frame 40 --res 800x500 --expand --canvas 240x160 --effect dither --guides",
    );
    for _ in 0..2 {
        browser.wait_for("document.querySelector('output')?.value", "267x167 at 3x");
        let state = "[location.search, document.forms[0].policy.value, document.forms[0].guides.checked, document.activeElement.tagName]";
        assert_eq!(browser.evaluate(state), json!([format!("?{query}"), "expand", true, "CANVAS"]));
        let page = browser.screenshot();
        assert_near(&native, 2, |x, y| page.pixel(190 + x, y));
        browser.open("scene=testcard");
        browser.open_page("", query);
    }
    browser.wait_for(&noted("backend"), "gl");
    choose(&mut browser, "scene", "board");
    browser.wait_for("document.querySelector('#how')?.textContent.includes('flower')", true);
    assert_eq!(browser.errors, [""; 0]);
}
