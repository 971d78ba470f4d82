//! The real window, under Xvfb and Weston.

mod desktop;
mod failing_driver;
mod surface;

use std::process::Stdio;
use std::time::Duration;

use desktop::{Demo, Desktop, Process, Wayland, eventually};
use failing_driver::FailingDriver;
use pixelstage::*;

use crate::common::*;

const CARD: &str = "--scene testcard --frame 30 --bars 55a09e";

fn card(flags: &str) -> Image {
    screenshot(&format!("{CARD} {flags}"))
}

#[test]
fn the_window_shows_the_headless_frame_through_resizes_and_keys() {
    // At this DPI factor the size and the multiplier must still be whole physical pixels.
    let mut demo =
        Demo::start(&format!("{CARD} --res 1366x768"), &[("WINIT_X11_SCALE_FACTOR", "1.25")]);
    demo.wait_until_showing(&card("--res 1366x768"));
    eventually("the title", || {
        demo.xdotool("getwindowname @").contains("320x180 at 4x, letterbox").then_some(())
    });
    demo.xdotool("windowsize @ 801 501");
    demo.wait_until_showing(&card("--res 801x501"));
    demo.press("e");
    let expanded = card("--res 801x501 --expand");
    demo.wait_until_showing(&expanded);
    demo.press("F12");
    assert_same(
        &eventually("the screenshot", || {
            Image::load(demo.folder.path().join("pixelstage-1.png")).ok()
        }),
        &expanded,
    );
    demo.press("f");
    demo.wait_until_showing(&card(&format!("--res {} --expand", Desktop::SIZE)));
    demo.press("f");
    demo.wait_until_showing(&expanded);
    demo.press("v");
    for name in [
        "bounded",
        "fill",
        "board",
        "reflow",
        "fit",
        "auto",
        "stretch",
        "aspect",
        "crop",
        "letterbox",
    ] {
        demo.press("p");
        eventually(name, || demo.xdotool("getwindowname @").contains(name).then_some(()));
    }
    demo.press("g");
    demo.press("o");
    demo.wait_until_showing(&card("--res 801x501 --guides --pixelated"));
    demo.quit();
}

#[test]
fn the_mouse_lands_on_the_pixel_under_it() {
    let demo =
        Demo::start("--scene testcard --res 700x400", &[("WINIT_X11_SCALE_FACTOR", "1.666667")]);
    demo.xdotool("mousemove --window @ 131 221");
    // The card marks the pointer's pixel in red. At 2x from 30,20, that one covers 130..132, 220..222.
    eventually("the mark", || {
        let shown = demo.desktop.pixels(&demo.window)?;
        ([129, 130, 131, 132].map(|x| shown.pixel(x, x + 90) == RED) == [false, true, true, false])
            .then_some(())
    });
    demo.quit();
}

#[test]
fn a_thousand_resizes_with_minimising_and_fullscreen_end_on_the_right_frame() {
    let mut demo = Demo::start(&format!("{CARD} --expand --res 400x300"), &[]);
    demo.wait_until_showing(&card("--expand --res 400x300"));
    for round in 0..20 {
        let sizes = (0..50).map(|step| noise(round, step));
        let resizes = sizes.map(|it| {
            format!("windowsize @ {} {} sleep 0.005 ", 1 + 2 * u32::from(it.r), 1 + u32::from(it.g))
        });
        demo.xdotool(&resizes.collect::<String>());
        if round % 2 == 0 {
            demo.xdotool("windowminimize --sync @ windowactivate --sync @");
        } else {
            for change in ["add", "remove"] {
                demo.desktop.run(&format!("wmctrl -i -r {} -b {change},fullscreen", demo.window));
                std::thread::sleep(Duration::from_millis(50));
            }
        }
    }
    demo.xdotool("windowmove @ 10 30 windowsize @ 733 411");
    demo.wait_until_showing(&card("--expand --res 733x411"));
    demo.quit();
}

#[test]
fn a_minimised_window_sleeps_and_wakes() {
    let mut demo = Demo::start(&format!("{CARD} --res 640x360"), &[]);
    let expected = card("--res 640x360");
    demo.wait_until_showing(&expected);
    demo.xdotool("windowminimize --sync @");
    let path = format!("/proc/{}/stat", demo.process.0.id());
    let cpu_ticks = || {
        std::fs::read_to_string(&path)
            .unwrap()
            .split(' ')
            .skip(13)
            .take(2)
            .map(|it| it.parse::<u64>().unwrap())
            .sum::<u64>()
    };
    eventually("a second in which the demo uses no CPU tick", || {
        let before = cpu_ticks();
        std::thread::sleep(Duration::from_secs(1));
        (cpu_ticks() == before).then_some(())
    });
    demo.xdotool("windowactivate --sync @");
    demo.wait_until_showing(&expected);
    demo.quit();
}

#[test]
fn the_game_carries_on_after_losing_its_device() {
    let flags = "--frame 90 --effect dither";
    let mut demo = Demo::start(&format!("{flags} --res 640x360"), &[]);
    demo.wait_until_showing(&screenshot(&format!("{flags} --res 640x360")));
    for (losses, size) in [(1, "700x400"), (2, "640x360")] {
        demo.press("F9");
        demo.wait_until_logged("was replaced", losses);
        // The X server keeps the old picture, so only a new size proves that frames are drawn.
        demo.xdotool(&format!("windowsize @ {}", size.replace('x', " ")));
        demo.wait_until_showing(&screenshot(&format!("{flags} --res {size}")));
    }
    demo.quit();
}

#[test]
fn the_game_carries_on_when_the_driver_loses_the_device_in_any_call() {
    let driver = FailingDriver::build();
    let sizes =
        ["700x400", "640x360"].map(|size| (size.replace('x', " "), card(&format!("--res {size}"))));
    let common = ["vkQueueSubmit", "vkWaitSemaphores", "vkGetSemaphoreCounterValue"];
    for (shortcuts, calls) in [
        ("1", &[][..]),
        (
            "0",
            &[
                "vkQueuePresentKHR",
                "vkAcquireNextImageKHR",
                "vkDeviceWaitIdle",
                "vkCreateSwapchainKHR",
            ],
        ),
    ] {
        let environment = driver.environment(shortcuts);
        let mut demo = Demo::start(&format!("{CARD} --res 640x360"), &environment);
        demo.wait_until_showing(&sizes[1].1);
        for (index, call) in common.iter().chain(calls).enumerate() {
            let (size, expected) = &sizes[index % 2];
            std::fs::write(demo.folder.path().join(call), "").unwrap();
            demo.xdotool(&format!("windowsize @ {size}"));
            println!("losing the device in {call}");
            demo.wait_until_logged("was replaced", index + 1);
            demo.wait_until_showing(expected);
        }
        // Only a wait that is itself the first to hear of the loss may have had to catch wgpu's panic.
        assert!(shortcuts == "1" || !demo.log().contains("panicked"), "{}", demo.log());
    }
}

#[test]
fn a_gpu_that_has_only_gl_wins_over_software_vulkan() {
    // Mesa's software GL passes for a GPU under another name.
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    let (mut demo, log) = (binary(folder.path()), folder.path().join("log"));
    demo.env_remove("WGPU_BACKEND")
        .env_remove("WGPU_ADAPTER_NAME")
        .env("RUST_LOG", "pixelstage=info")
        .env("force_gl_renderer", "Some GPU");
    let _demo = Process::spawn(
        desktop.show(&mut demo).stdout(Stdio::null()).stderr(std::fs::File::create(&log).unwrap()),
    );
    let said = eventually("the adapter", || {
        std::fs::read_to_string(&log)
            .ok()
            .filter(|it| it.contains("rendering with") && it.ends_with('\n'))
    });
    assert!(!said.contains("llvmpipe"), "{said}");
}

#[test]
fn the_demo_presents_frames_under_wayland() {
    let folder = tempfile::tempdir().unwrap();
    let trace = Wayland::start().trace(binary(folder.path()).args(["--res", "640x360"]), 30);
    assert!(trace.contains("640, 360") && trace.matches(".frame(new id").count() >= 29);
}
