//! The page that `scripts/web` builds, in browsers, against the native binary's screenshots.
#![cfg(unix)]

mod browser;
#[path = "../suite/common.rs"]
#[allow(dead_code, reason = "the suite uses the rest")]
mod common;
#[path = "../suite/window/desktop.rs"]
#[allow(dead_code, reason = "the suite uses the rest")]
mod desktop;
mod others;
mod page;
mod report;
#[path = "../../examples/web/src/sampler.rs"]
mod sampler;
mod server;

use browser::{Api, Browser};
use common::{assert_near, assert_pixels, assert_same, screenshot};
use pixelstage::testing::Playback;
use pixelstage::{Color, Insets, Layout, Policy, Screen, Size};
use serde_json::json;

const TESTCARD: &str = "scene=testcard&frame=40";
/// At 1.5 and 2.625 these are not whole numbers of device pixels.
const PORTRAIT: (u32, u32) = (411, 731);
const LANDSCAPE: (u32, u32) = (731, 411);

/// What the page has noted on its root element.
fn noted(name: &str) -> String {
    format!("document.documentElement?.dataset.{name}")
}

fn start(api: Api, ratio: f64, prepared: &str) -> Browser {
    let mut browser = Browser::launch(api, ratio);
    browser.prepare(prepared);
    browser.call("Emulation.setTouchEmulationEnabled", json!({ "enabled": true }));
    browser.resize(LANDSCAPE, 0.0);
    browser.open(TESTCARD);
    browser.wait_for(&noted("backend"), if api == Api::WebGpu { "webgpu" } else { "gl" });
    browser
}

/// Checks that the page is the native frame for these flags, and gives its size.
#[track_caller]
fn assert_native(browser: &mut Browser, css: (u32, u32), ratio: f64, flags: &str) -> Size {
    let [width, height] = [css.0, css.1].map(|side| (f64::from(side) * ratio).round() as u32);
    let size = Size::new(width, height);
    println!("{size} at {ratio}: {flags}");
    browser.wait_for(&noted("screen"), size.to_string());
    assert_same(&browser.screenshot(), &screenshot(&format!("--frame 40 --res {size} {flags}")));
    assert_eq!(browser.errors, [""; 0]);
    size
}

fn matches_native_and_takes_taps(api: Api) {
    for ratio in [1.0, 1.5, 2.0, 2.625] {
        let mut browser = start(api, ratio, "");
        for css in [LANDSCAPE, PORTRAIT] {
            browser.resize(css, 0.0);
            let size = assert_native(&mut browser, css, ratio, "--scene testcard");
            let scale = (size.width / 320).min(size.height / 180);
            let corner = [(size.width - 320 * scale) / 2, (size.height - 180 * scale) / 2];
            // The first screen pixel of one canvas pixel, and the last of others.
            for (pixel, within) in [([0, 0], 0), ([319, 179], scale - 1), ([201, 67], scale - 1)] {
                let screen = [0, 1].map(|i| corner[i] + pixel[i] * scale + within);
                browser.touch(&[screen.map(|it| (f64::from(it) + 0.5) / ratio)]);
                browser.wait_for(&noted("tap"), format!("{},{}", pixel[0], pixel[1]));
            }
        }
        browser.open("scene=world&frame=40");
        assert_native(&mut browser, PORTRAIT, ratio, "--scene world");
    }
}

#[test]
fn webgpu_equals_native_at_each_ratio_and_rotation() {
    matches_native_and_takes_taps(Api::WebGpu);
}

#[test]
fn webgl_equals_native_at_each_ratio_and_rotation() {
    matches_native_and_takes_taps(Api::WebGl);
}

#[test]
fn the_scenes_that_blend_are_near_native_on_both_apis() {
    for api in [Api::WebGpu, Api::WebGl] {
        let mut browser = start(api, 1.0, "");
        for scene in ["cave", "talk", "shmup", "board"] {
            browser.open(&format!("scene={scene}&frame=200"));
            browser.wait_for(&noted("screen"), "731x411");
            let native = screenshot(&format!("--scene {scene} --frame 200 --res 731x411"));
            assert_near(&browser.screenshot(), 1, |x, y| native.pixel(x, y));
            assert_eq!(browser.errors, [""; 0]);
        }
    }
}

#[test]
fn filters_effects_and_fractional_scales_work_on_both_apis() {
    for api in [Api::WebGpu, Api::WebGl] {
        let mut browser = start(api, 1.0, "");
        browser.open("sampler");
        for size in [(731, 411), (251, 160)] {
            browser.resize(size, 0.0);
            browser.wait_for("document.querySelector('canvas')?.width", size.0);
            let mut native = Playback::new(sampler::policy(), size, sampler::Sampler::new).unwrap();
            let (page, native) = (browser.screenshot(), native.screenshot().unwrap());
            assert_eq!((page.size(), &browser.errors), (native.size(), &Vec::new()));
            // Scaling or filtering may round either way, and so may the effect after it.
            assert_near(&page, 2, |x, y| native.pixel(x, y));
        }
    }
}

#[test]
fn an_emulated_ratio_is_followed() {
    let mut browser = start(Api::WebGl, 1.0, "");
    browser.resize((400, 240), 3.0);
    assert_native(&mut browser, (400, 240), 3.0, "--scene testcard");
}

#[test]
fn safe_area_insets_reach_the_layout() {
    let mut browser = start(Api::WebGl, 2.0, "");
    browser.open("scene=testcard&policy=expand");
    // The second is the phone turned over, which resizes nothing.
    for [left, top, right, bottom] in [[59, 0, 0, 21], [0, 3, 59, 21]] {
        let insets = json!({ "left": left, "top": top, "right": right, "bottom": bottom });
        browser.call("Emulation.setSafeAreaInsetsOverride", json!({ "insets": insets }));
        let insets = Insets::new(left * 2, top * 2, right * 2, bottom * 2);
        let screen = Screen { insets, ..(1462, 822).into() };
        let safe = Layout::new(Policy::expand((320, 180)), screen).unwrap().safe();
        browser.wait_for(&noted("safe"), format!("{:?}", safe.to_tuple()));
    }
}

#[test]
fn touch_does_not_scroll_zoom_or_select() {
    let mut browser = start(Api::WebGl, 1.0, "");
    browser.evaluate("document.body.append('Text '.repeat(9000)); window.menus = 0");
    browser.evaluate("addEventListener('contextmenu', event => menus += !event.defaultPrevented)");
    browser.touch(&[[100.0, 300.0], [100.0, 200.0], [100.0, 50.0]]);
    for (taps, duration) in [(2, 20), (1, 1200)] {
        let tap = json!({
            "x": 20, "y": 10, "tapCount": taps, "duration": duration, "gestureSourceType": "touch",
        });
        browser.call("Input.synthesizeTapGesture", tap);
    }
    let pinch = json!({ "x": 300, "y": 200, "scaleFactor": 2, "gestureSourceType": "touch" });
    browser.call("Input.synthesizePinchGesture", pinch);
    let state = "[scrollY, visualViewport.scale, getSelection().toString(), menus]";
    assert_eq!(browser.evaluate(state), json!([0, 1, "", 0]));
}

#[test]
fn a_canvas_in_an_element_keeps_its_size_through_resizes() {
    let container = "addEventListener('readystatechange', () => document.body.insertAdjacentHTML( \
        'afterbegin', '<div id=pixelstage style=width:300px;height:150px></div>'), { once: true })";
    let mut browser = start(Api::WebGl, 2.0, &format!("document.{container}"));
    for step in 0..10 {
        browser.resize((400 + 13 * step, 300 - 7 * step), 0.0);
        let page = browser.screenshot();
        let size = "(it => [it.width, it.height])(document.querySelector('canvas'))";
        assert_eq!(browser.evaluate(size), json!([600, 300]));
        if step == 9 {
            let native = screenshot("--scene testcard --frame 40 --res 600x300");
            assert_pixels(&page, |x, y| match (x, y) {
                (0..600, 0..300) => native.pixel(x, y),
                _ => Color::BLACK,
            });
        }
    }
}

#[test]
fn a_lost_device_or_context_is_replaced() {
    // The news comes late, so that frames fail before it does.
    let keep_device = "const request = GPUAdapter.prototype.requestDevice; \
        GPUAdapter.prototype.requestDevice = async function (options) { \
            window.device = await request.call(this, options); \
            const value = device.lost.then(why => new Promise(go => setTimeout(go, 500, why))); \
            return Object.defineProperty(device, 'lost', { value }) }";
    let lose_context = "const canvas = document.querySelector('canvas'); \
        const context = canvas.getContext('webgl2').getExtension('WEBGL_lose_context'); \
        canvas.addEventListener('webglcontextlost', \
            () => setTimeout(() => context.restoreContext(), 300)); \
        context.loseContext()";
    for (api, loss) in [(Api::WebGpu, "device.destroy()"), (Api::WebGl, lose_context)] {
        let mut browser = start(api, 1.0, keep_device);
        assert_native(&mut browser, LANDSCAPE, 1.0, "--scene testcard");
        browser.evaluate(loss);
        browser.wait_for(&noted("device"), "replaced");
        browser.resize(PORTRAIT, 0.0);
        assert_native(&mut browser, PORTRAIT, 1.0, "--scene testcard");
    }
}

#[test]
fn with_neither_api_the_page_says_so() {
    let mut browser = Browser::launch(Api::Neither, 1.0);
    browser.open(TESTCARD);
    browser.wait_for("document.body?.innerText.includes('neither WebGPU nor WebGL2')", true);
    assert_eq!(browser.evaluate("document.querySelectorAll('canvas').length"), 0);
}
