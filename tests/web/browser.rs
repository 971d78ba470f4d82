//! Headless Chromium, driven by its DevTools protocol over a pipe.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use pixelstage::Image;
use serde_json::{Value, json};

const PATIENCE: Duration = Duration::from_secs(90);
const FLAGS: &str = "--headless --remote-debugging-pipe --no-first-run --disable-quic \
    --disable-background-networking --disable-component-update --disable-sync \
    --force-color-profile=srgb --enable-unsafe-swiftshader --use-angle=swiftshader";

/// The best that the browser offers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Api {
    WebGpu,
    /// `navigator.gpu` is there, but has no adapter.
    WebGl,
    Neither,
}

impl Api {
    fn flags(self) -> &'static str {
        match self {
            Self::WebGpu => {
                "--enable-unsafe-webgpu --enable-features=Vulkan --use-vulkan=swiftshader \
                 --use-webgpu-adapter=swiftshader"
            }
            Self::WebGl => "",
            Self::Neither => "--disable-3d-apis",
        }
    }
}

pub struct Browser {
    /// Exceptions, and errors on the console.
    pub errors: Vec<String>,
    child: Child,
    messages: Receiver<Value>,
    session: Value,
    calls: u64,
    _profile: tempfile::TempDir,
}

impl Browser {
    /// `CHROMIUM` names the program, if it is not `chromium` on the path.
    pub fn launch(api: Api, ratio: f64) -> Self {
        let profile = tempfile::tempdir().unwrap();
        let is_root = profile.path().metadata().unwrap().uid() == 0;
        // Chromium reads descriptor 3 and writes descriptor 4.
        let mut child = Command::new("sh")
            .args(["-c", r#"exec "${CHROMIUM:-chromium}" "$@" 3<&0 4>&1 >/dev/null 2>&1"#, "sh"])
            .args(FLAGS.split_whitespace().chain(api.flags().split_whitespace()))
            .args(is_root.then_some("--no-sandbox"))
            .arg(format!("--force-device-scale-factor={ratio}"))
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .arg("about:blank")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let ((sender, messages), output) = (channel(), child.stdout.take().unwrap());
        std::thread::spawn(move || {
            let mut messages = BufReader::new(output).split(0).map_while(Result::ok);
            messages.try_for_each(|bytes| sender.send(serde_json::from_slice(&bytes).unwrap()))
        });
        let (errors, session) = (Vec::new(), Value::Null);
        let mut browser = Self { errors, child, messages, session, calls: 0, _profile: profile };
        let page = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let page = json!({ "targetId": page["targetId"], "flatten": true });
        browser.session = browser.call("Target.attachToTarget", page)["sessionId"].take();
        for domain in ["Runtime", "Page", "Log"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser
    }

    #[track_caller]
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut call = json!({ "id": self.calls, "method": method, "params": params });
        if !self.session.is_null() {
            call["sessionId"] = self.session.clone();
        }
        let _ = write!(self.child.stdin.as_ref().unwrap(), "{call}\0");
        loop {
            let mut message = self.messages.recv_timeout(PATIENCE).unwrap_or_else(|error| {
                panic!("{method}: {error}; install chromium, or set CHROMIUM: {:?}", self.errors)
            });
            let params = &message["params"];
            if message["id"] == self.calls {
                assert!(message["error"].is_null(), "{method}: {}", message["error"]);
                return message["result"].take();
            } else if message["method"] == "Runtime.exceptionThrown"
                || params["type"] == "error"
                || params["entry"]["level"] == "error"
            {
                self.errors.push(params.to_string());
            }
        }
    }

    /// The value of a JavaScript expression, once it has one.
    #[track_caller]
    pub fn evaluate(&mut self, expression: &str) -> Value {
        let params =
            json!({ "expression": expression, "returnByValue": true, "awaitPromise": true });
        let mut answer = self.call("Runtime.evaluate", params);
        assert!(answer["exceptionDetails"].is_null(), "{expression}: {answer}");
        answer["result"]["value"].take()
    }

    #[track_caller]
    pub fn wait_for(&mut self, expression: &str, expected: impl Into<Value>) {
        let (expected, started) = (expected.into(), Instant::now());
        loop {
            let got = self.evaluate(expression);
            if got == expected {
                return;
            }
            let waiting = started.elapsed() < PATIENCE && self.errors.is_empty();
            assert!(waiting, "{expression} is {got}, not {expected}: {:?}", self.errors);
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    /// Runs `source` at the start of each page from now on.
    pub fn prepare(&mut self, source: &str) {
        self.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": source }));
    }

    /// Opens the page that has only the game.
    pub fn open(&mut self, query: &str) {
        self.open_page("plain.html", query);
    }

    pub fn open_page(&mut self, page: &str, query: &str) {
        self.call(
            "Page.navigate",
            json!({ "url": format!("{}/{page}?{query}", *crate::server::ADDRESS) }),
        );
        self.wait_for("location.pathname + location.search", format!("/{page}?{query}"));
    }

    /// Presses a key and lets go. Alt is 1, Control 2, Meta 4 and Shift 8.
    pub fn press(&mut self, key: &str, code: &str, modifiers: u32) {
        for kind in ["keyDown", "keyUp"] {
            self.call(
                "Input.dispatchKeyEvent",
                json!({ "type": kind, "key": key, "code": code, "modifiers": modifiers }),
            );
        }
    }

    /// Sets the viewport in CSS pixels. A ratio of 0 is the one that the browser really has.
    pub fn resize(&mut self, (width, height): (u32, u32), emulated_ratio: f64) {
        let metrics = json!({
            "width": width, "height": height, "deviceScaleFactor": emulated_ratio, "mobile": false,
        });
        self.call("Emulation.setDeviceMetricsOverride", metrics);
    }

    /// A finger goes down at the first of these CSS positions, and lifts at the last.
    pub fn touch(&mut self, path: &[[f64; 2]]) {
        for (index, [x, y]) in path.iter().enumerate() {
            let kind = if index == 0 { "touchStart" } else { "touchMove" };
            let event = json!({ "type": kind, "touchPoints": [{ "x": x, "y": y }] });
            self.call("Input.dispatchTouchEvent", event);
        }
        self.call("Input.dispatchTouchEvent", json!({ "type": "touchEnd", "touchPoints": [] }));
    }

    /// What the compositor shows two frames from now.
    pub fn screenshot(&mut self) -> Image {
        self.evaluate("new Promise(go => requestAnimationFrame(() => requestAnimationFrame(go)))");
        let shot = self.call("Page.captureScreenshot", json!({ "optimizeForSpeed": true }));
        Image::from_png(&BASE64_STANDARD.decode(shot["data"].as_str().unwrap()).unwrap()).unwrap()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let closing = json!({ "id": 0, "method": "Browser.close" });
        let _ = write!(self.child.stdin.as_ref().unwrap(), "{closing}\0");
        // The pipe closes when the browser has gone.
        while self.messages.recv_timeout(Duration::from_secs(10)).is_ok() {}
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
