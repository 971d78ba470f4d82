//! What the test modules share.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Output};

use pixelstage::testing::{Golden, Headless};
use pixelstage::*;

pub const RED: Color = Color::hex(0xff0000);
pub const GREEN: Color = Color::hex(0x00ff00);
pub const BLUE: Color = Color::hex(0x0000ff);

/// The Vulkan validation layers report only through the log, and wgpu swallows a panic there.
struct StopOnError;

impl log::Log for StopOnError {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        if record.target().starts_with("wgpu_hal::vulkan") {
            let _ = writeln!(
                std::io::stderr(),
                "{:?}: {}",
                std::thread::current().name(),
                record.args()
            );
            std::process::exit(101);
        }
    }

    fn flush(&self) {}
}

/// Without an adapter this fails, and the message says what to install.
pub fn headless() -> &'static Headless {
    if std::env::var_os("WGPU_VALIDATION").is_some() && log::set_logger(&StopOnError).is_ok() {
        log::set_max_level(log::LevelFilter::Error);
    }
    Headless::shared().unwrap_or_else(|error| panic!("{error}"))
}

/// Whether the device is a software one, and is not told to go the way of a real GPU.
pub fn takes_shortcuts() -> bool {
    headless().is_software() && std::env::var("PIXELSTAGE_SHORTCUTS").as_deref() != Ok("0")
}

/// The references in `tests/golden`, compared exactly.
pub fn golden() -> Golden {
    Golden::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden"))
}

/// A renderer with one view.
pub struct Rig {
    pub renderer: Renderer,
    pub view: View,
    pub screen: Screen,
}

impl Rig {
    /// A canvas at 1x.
    pub fn new(width: u32, height: u32) -> Self {
        Self::on(Policy::letterbox((width, height)), (width, height))
    }

    pub fn on(policy: Policy, screen: impl Into<Screen>) -> Self {
        let view = View::new(policy, Headless::FORMAT);
        Self { renderer: headless().renderer(), view, screen: screen.into() }
    }

    pub fn add(&mut self, image: &Image) -> Sprite {
        self.renderer.store.add_image(image).unwrap()
    }

    pub fn layout(&self) -> Layout {
        Layout::new(self.view.policy, self.screen).unwrap()
    }

    pub fn try_frame(&mut self, draw: impl FnOnce(&mut DrawList)) -> Result<Image, Error> {
        draw(self.view.begin(self.screen)?);
        headless().render(&mut self.view, &mut self.renderer)
    }

    #[track_caller]
    pub fn frame(&mut self, draw: impl FnOnce(&mut DrawList)) -> Image {
        self.try_frame(draw).unwrap()
    }
}

/// What was wrong with the call that a frame was refused for.
#[track_caller]
pub fn mistake_in<T>(result: Result<T, Error>) -> Error {
    match result.map(drop) {
        Err(Error::Mistake(mistake)) => mistake.cause,
        other => panic!("{other:?} is no mistake"),
    }
}

/// An opaque colour that differs from its neighbours' in every channel.
pub fn noise(x: u32, y: u32) -> Color {
    let mixed =
        (x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca6b)).wrapping_add(0x1234_5678);
    Color::hex((mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 8)
}

/// Checks each pixel, letting each channel differ by `tolerance`.
#[track_caller]
pub fn assert_near(image: &Image, tolerance: u8, mut expected: impl FnMut(u32, u32) -> Color) {
    for y in 0..image.size().height {
        for x in 0..image.size().width {
            let (got, want) = (image.pixel(x, y), expected(x, y));
            let near = || {
                got.to_array().iter().zip(want.to_array()).all(|(a, b)| a.abs_diff(b) <= tolerance)
            };
            assert!(
                got == want || near(),
                "pixel {x},{y} of {} is {got:?}, not {want:?}",
                image.size()
            );
        }
    }
}

#[track_caller]
pub fn assert_pixels(image: &Image, expected: impl FnMut(u32, u32) -> Color) {
    assert_near(image, 0, expected);
}

#[track_caller]
pub fn assert_same(image: &Image, expected: &Image) {
    assert_eq!(image.size(), expected.size());
    assert_pixels(image, |x, y| expected.pixel(x, y));
}

/// The binary, with no display, to be run in `folder`.
pub fn binary(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pixelstage"));
    command
        .current_dir(folder)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("RUST_LOG");
    command
}

/// The output of a call that must succeed.
#[track_caller]
pub fn succeed(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    assert!(status.success(), "{command:?}: {}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

/// Checks that a call exits with `code` and one line on stderr that holds each of `words`.
#[track_caller]
pub fn assert_refused(command: &mut Command, code: i32, words: &[&str]) {
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(
        (output.status.code(), message.lines().count()),
        (Some(code), 1),
        "{command:?}: {message}"
    );
    assert!(words.iter().all(|word| message.contains(word)), "{command:?}: {message}");
}

/// The binary's screenshot for these flags, which are split at spaces.
#[track_caller]
pub fn screenshot(flags: &str) -> Image {
    let folder = tempfile::tempdir().unwrap();
    succeed(binary(folder.path()).args(flags.split_whitespace()).args(["--screenshot", "out.png"]));
    Image::load(folder.path().join("out.png")).unwrap()
}

/// Runs the current test again in a process of its own, where [`role`] gives `role`.
pub fn again_as(role: &str) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--exact", std::thread::current().name().unwrap()]);
    command.env("PIXELSTAGE_TEST_ROLE", role).env_remove("PIXELSTAGE_UPDATE");
    command
}

pub fn role() -> Option<String> {
    std::env::var("PIXELSTAGE_TEST_ROLE").ok()
}
