//! The Windows binary that `scripts/check-windows` builds, under Wine, against the native one.
#![cfg(unix)]

#[path = "../suite/common.rs"]
#[allow(dead_code, reason = "the suite uses the rest")]
mod common;
#[path = "../suite/window/desktop.rs"]
#[allow(dead_code, reason = "the suite uses the rest")]
mod desktop;

use std::path::Path;
use std::process::{Command, Stdio};

use common::{RED, assert_same, screenshot, succeed};
use desktop::{Demo, Desktop, eventually};
use pixelstage::Image;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// A Windows of its own, since its server belongs to one display.
struct Wine {
    backend: &'static str,
    prefix: tempfile::TempDir,
}

impl Wine {
    fn command(&self, folder: &Path) -> Command {
        let mut command = Command::new("wine");
        command
            .arg(format!("{ROOT}/target/x86_64-pc-windows-gnu/quick/pixelstage.exe"))
            .current_dir(folder);
        command
            .env("WINEPREFIX", self.prefix.path())
            .env("WINEDEBUG", "-all")
            .env("LC_ALL", "C.UTF-8");
        // Without these it would offer to download Mono and Gecko.
        command
            .env("WINEDLLOVERRIDES", "mscoree,mshtml=")
            .env("WGPU_BACKEND", self.backend)
            .env("WGPU_VALIDATION", "0");
        command
    }

    /// Wine's server would keep a pipe open, so the output goes to a file.
    #[track_caller]
    fn run(&self, desktop: &Desktop, folder: &Path, arguments: &[&str]) {
        let (mut command, log) = (self.command(folder), folder.join("log"));
        desktop
            .show(command.args(arguments))
            .stdout(Stdio::null())
            .stderr(std::fs::File::create(&log).unwrap());
        assert!(
            command.status().unwrap().success(),
            "{arguments:?}: {:?}",
            std::fs::read_to_string(log)
        );
    }
}

impl Drop for Wine {
    fn drop(&mut self) {
        let _ = Command::new("wineserver").arg("-k").env("WINEPREFIX", self.prefix.path()).status();
    }
}

fn check(backend: &'static str) {
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    let (wine, folder) = (Wine { backend, prefix: tempfile::tempdir().unwrap() }, folder.path());
    for (name, flags) in [
        ("world-gliding", "--scene world --res 640x360 --frame 335"),
        ("cave-torch", "--scene cave --res 640x360 --frame 100"),
        ("talk-price", "--scene talk --res 320x180"),
        ("shmup-wide", "--scene shmup --res 320x180"),
        ("board-wide", "--scene board --res 320x180"),
    ] {
        wine.run(&desktop, folder, &Vec::from_iter(flags.split(' ').chain(["-o", "out.png"])));
        let golden = Image::load(format!("{ROOT}/tests/golden/demos/{name}.png")).unwrap();
        assert_same(&Image::load(folder.join("out.png")).unwrap(), &golden);
    }

    let maps = "Mes cartes d'été";
    succeed(
        Command::new("cp")
            .arg("-r")
            .arg(format!("{ROOT}/tests/fixtures/maps"))
            .arg(folder.join(maps)),
    );
    wine.run(
        &desktop,
        folder,
        &["view", &format!("{maps}\\objects.tmx"), "-o", &format!("{maps}\\vue générale.png")],
    );
    let native = screenshot(&format!("view {ROOT}/tests/fixtures/maps/objects.tmx"));
    assert_same(&Image::load(folder.join(maps).join("vue générale.png")).unwrap(), &native);

    let card = |flags: &str| screenshot(&format!("--scene testcard --frame 30 {flags}"));
    let mut demo = Demo::start_with(desktop, |folder| {
        let mut command = wine.command(folder);
        command.args("--scene testcard --frame 30 --res 700x400".split(' '));
        command
    });
    demo.wait_until_showing(&card("--res 700x400"));
    demo.xdotool("windowsize @ 801 501");
    demo.wait_until_showing(&card("--res 801x501"));
    demo.press("e");
    demo.wait_until_showing(&card("--res 801x501 --expand"));
    demo.press("Escape");
    assert!(
        eventually("the end", || demo.process.0.try_wait().unwrap()).success(),
        "{}",
        demo.log()
    );

    let demo = Demo::start_with(demo.desktop, |folder| {
        let mut command = wine.command(folder);
        command.args("--scene testcard --res 700x400".split(' '));
        command
    });
    // The card marks the pointer's pixel in red. At 2x from 30,20, that one covers 130..132, 220..222.
    eventually("the mark", || {
        demo.xdotool("mousemove --window @ 130 220 mousemove --window @ 131 221");
        let shown = demo.desktop.pixels(&demo.window)?;
        ([129, 130, 131, 132].map(|x| shown.pixel(x, x + 90) == RED) == [false, true, true, false])
            .then_some(())
    });
}

#[test]
fn goldens_paths_a_window_and_its_input_work_on_vulkan() {
    check("vulkan");
}

#[test]
fn goldens_paths_a_window_and_its_input_work_on_gl() {
    check("gl");
}
