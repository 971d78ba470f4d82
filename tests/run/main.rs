//! Games under `run`, in real windows. Each is this program again, since `run` needs the main thread.

#[path = "../suite/common.rs"]
#[allow(dead_code, reason = "the suite uses the rest")]
mod common;
#[path = "../suite/window/desktop.rs"]
#[allow(dead_code, reason = "the suite uses the rest")]
mod desktop;
mod mistakes;
mod options;
mod recording;

use std::process::Command;

const TESTS: [(&str, fn()); 5] = [
    ("recorded_play_gives_the_same_frames_and_the_same_crash", recording::check),
    ("mistakes_are_left_out_and_reported_once", mistakes::check),
    ("text_repeats_and_the_wheel_reach_the_game", options::check_input),
    ("the_window_follows_its_settings_and_a_close_can_be_declined", options::check_window),
    ("without_vsync_wayland_is_not_waited_for", options::check_wayland),
];

fn again_as(game: &str) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.env("PIXELSTAGE_TEST_ROLE", game);
    command
}

fn main() {
    match common::role().as_deref() {
        Some("clumsy") => return mistakes::play(),
        Some("sketchpad") => return recording::play(),
        Some(role) => return options::play(role != "uncapped"),
        None => {}
    }
    let has = |flag: &str| std::env::args().any(|argument| argument == flag);
    let filters =
        Vec::from_iter(std::env::args().skip(1).filter(|it| !it.starts_with('-') && it != "terse"));
    for (name, test) in TESTS {
        if has("--ignored") || !(filters.is_empty() || filters.iter().any(|it| name.contains(it))) {
            continue;
        }
        if has("--list") {
            println!("{name}: test");
        } else {
            test();
            println!("test {name} ... ok");
        }
    }
}
