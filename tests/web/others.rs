//! Firefox and WebKitGTK, which have WebGL only in a real window.

use std::path::Path;
use std::process::{Command, Stdio};

use pixelstage::{Image, Size};

use crate::common::{RED, screenshot};
use crate::desktop::{Desktop, Process, eventually};
use crate::server::ADDRESS;

/// It must not look for updates, or for anything else but the page.
const FIREFOX: [(&str, &str); 12] = [
    ("webgl.force-enabled", "true"),
    ("network.proxy.type", "1"),
    ("network.proxy.http", "\"127.0.0.1\""),
    ("network.proxy.http_port", "PORT"),
    ("network.proxy.ssl", "\"127.0.0.1\""),
    ("network.proxy.ssl_port", "PORT"),
    ("network.proxy.allow_bypass", "false"),
    ("network.captive-portal-service.enabled", "false"),
    ("network.connectivity-service.enabled", "false"),
    ("datareporting.policy.dataSubmissionEnabled", "false"),
    ("browser.aboutwelcome.enabled", "false"),
    ("browser.preonboarding.enabled", "false"),
];

/// Whether the screen has the native picture, from its top bar down. The browser's own controls may
/// be above that.
fn find_picture(screen: &Image, native: impl Fn(Size) -> Image) -> Option<()> {
    let Size { width, height } = screen.size();
    let is_bar = |y: &u32| (0..width).all(|x| screen.pixel(x, *y) == pixelstage::Color::BLACK);
    let top = (0..height / 4).find(is_bar)?;
    let expected = native(Size::new(width, height - top));
    (Image::from_fn(expected.size(), |x, y| screen.pixel(x, top + y)) == expected).then_some(())
}

/// `start` is given a home folder and an address, and must fill the screen.
fn shows_the_native_bytes_and_takes_the_mouse(start: impl Fn(&Path, &str) -> Command) {
    for (query, flags) in [
        ("scene=world&policy=letterbox&frame=40", Some("--scale integer --frame 40")),
        ("scene=testcard", None),
    ] {
        let (desktop, home) = (Desktop::start(), tempfile::tempdir().unwrap());
        let mut command = start(home.path(), &format!("{}/plain.html?{query}", *ADDRESS));
        desktop
            .show(&mut command)
            .env("HOME", home.path())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let _browser = Process::spawn(&mut command);
        eventually(query, || {
            if let Some(flags) = flags {
                let screen = desktop.pixels("root")?;
                return find_picture(&screen, |size| screenshot(&format!("{flags} --res {size}")));
            }
            // The card marks the pointer's pixel in red.
            desktop.run("xdotool mousemove 500 500 mousemove 501 501");
            (desktop.pixels("root")?.pixel(501, 501) == RED).then_some(())
        });
    }
}

#[test]
fn firefox_shows_the_native_bytes_and_takes_the_mouse() {
    shows_the_native_bytes_and_takes_the_mouse(|home, address| {
        let port = ADDRESS.rsplit(':').next().unwrap();
        let preferences = FIREFOX.map(|(name, value)| {
            format!("user_pref({name:?}, {});\n", value.replace("PORT", port))
        });
        std::fs::write(home.join("user.js"), preferences.concat()).unwrap();
        let mut firefox = Command::new(std::env::var_os("FIREFOX").unwrap_or("firefox-esr".into()));
        firefox.args(["--no-remote", "--kiosk", "--profile"]).arg(home).arg(address);
        firefox
    });
}

/// Safari's engine, which reports no device pixels for an element.
#[test]
fn webkit_shows_the_native_bytes_and_takes_the_mouse() {
    shows_the_native_bytes_and_takes_the_mouse(|_, address| {
        let debians =
            format!("/usr/lib/{}-linux-gnu/webkit2gtk-4.1/MiniBrowser", std::env::consts::ARCH);
        let mut webkit = Command::new(std::env::var_os("MINIBROWSER").unwrap_or(debians.into()));
        webkit.args(["--full-screen", address]);
        webkit
    });
}
