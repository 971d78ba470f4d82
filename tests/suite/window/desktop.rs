//! Private X and Wayland desktops, and programs running on them.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use pixelstage::{Color, Image, Size};

use crate::common::{binary, succeed};

/// Ends with the test, however that ends.
pub struct Process(pub Child);

impl Process {
    pub fn spawn(command: &mut Command) -> Self {
        let hint =
            "install xvfb xdotool x11-apps x11-utils openbox wmctrl weston, or run scripts/test";
        Self(command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}; {hint}")))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Asks until there is an answer. The limit only keeps a failure from hanging.
#[track_caller]
pub fn eventually<T>(what: &str, mut ask: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    while started.elapsed() < Duration::from_secs(90) {
        if let Some(answer) = ask() {
            return answer;
        }
        std::thread::sleep(Duration::from_millis(50));
    }
    panic!("gave up waiting for {what}");
}

pub struct Desktop {
    display: String,
    _manager: Process,
    _server: Process,
}

impl Desktop {
    pub const SIZE: Size = Size::new(1440, 900);

    pub fn start() -> Self {
        let flags = format!("-displayfd 1 -nolisten tcp -noreset -screen 0 {}x24", Self::SIZE);
        let mut server = Process::spawn(
            Command::new("Xvfb")
                .args(flags.split(' '))
                .stdout(Stdio::piped())
                .stderr(Stdio::null()),
        );
        let number =
            BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        // Openbox announces itself before it handles windows, but runs this command only after.
        let folder = tempfile::tempdir().unwrap();
        let mut openbox = Command::new("openbox");
        openbox
            .args(["--startup", "touch ready"])
            .current_dir(&folder)
            .env("HOME", folder.path())
            .env("DISPLAY", &display);
        let manager = Process::spawn(openbox.stdout(Stdio::null()).stderr(Stdio::null()));
        eventually("the window manager", || folder.path().join("ready").exists().then_some(()));
        Self { display, _manager: manager, _server: server }
    }

    pub fn show<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY")
    }

    fn command(&self, line: &str) -> Command {
        let mut words = line.split_whitespace();
        let mut command = Command::new(words.next().unwrap());
        self.show(command.args(words));
        command
    }

    #[track_caller]
    pub fn run(&self, line: &str) -> String {
        succeed(&mut self.command(line))
    }

    fn output(&self, line: &str) -> Option<Vec<u8>> {
        let output = self.command(line).output().unwrap_or_else(|error| panic!("{line}: {error}"));
        output.status.success().then_some(output.stdout)
    }

    /// The id of the one window whose title starts with `pixelstage`.
    pub fn find_window(&self) -> String {
        let found = eventually("the window", || {
            self.output("xdotool search --onlyvisible --name ^pixelstage")
        });
        String::from_utf8(found).unwrap().trim().into()
    }

    /// The X server's pixels for a window, or for `root`.
    pub fn pixels(&self, window: &str) -> Option<Image> {
        window_pixels(&self.display, window)
    }
}

pub fn window_pixels(display: &str, window: &str) -> Option<Image> {
    let which = if window == "root" { &["-root"][..] } else { &["-id", window] };
    let output = Command::new("xwd")
        .args(["-silent", "-nobdrs", "-display", display])
        .args(which)
        .output()
        .expect("xwd is in x11-apps");
    let dump = output.status.success().then_some(output.stdout)?;
    let field = |index: usize| u32::from_be_bytes(dump[4 * index..][..4].try_into().unwrap());
    let (start, stride, depth) = (field(0) + 12 * field(19), field(12), field(11) / 8);
    Some(Image::from_fn((field(4), field(5)), |x, y| {
        let at = (start + y * stride + x * depth) as usize;
        Color::rgb(dump[at + 2], dump[at + 1], dump[at])
    }))
}

/// A private Weston.
pub struct Wayland {
    _weston: Process,
    folder: tempfile::TempDir,
}

impl Wayland {
    pub fn start() -> Self {
        let (folder, mut weston) = (tempfile::tempdir().unwrap(), Command::new("weston"));
        weston.args([
            "--backend=headless-backend.so",
            "--use-pixman",
            "--socket=stage",
            "--idle-time=0",
        ]);
        let _weston = Process::spawn(
            weston
                .env("XDG_RUNTIME_DIR", folder.path())
                .stdout(Stdio::null())
                .stderr(Stdio::null()),
        );
        eventually("Weston's socket", || folder.path().join("stage").exists().then_some(()));
        Self { _weston, folder }
    }

    /// What a program says to the compositor, until it has shown so many frames.
    pub fn trace(&self, command: &mut Command, frames: usize) -> String {
        let trace = self.folder.path().join("trace");
        command
            .env("XDG_RUNTIME_DIR", self.folder.path())
            .env("WAYLAND_DISPLAY", "stage")
            .env("WAYLAND_DEBUG", "client");
        let mut program = Process::spawn(
            command.stdout(Stdio::null()).stderr(std::fs::File::create(&trace).unwrap()),
        );
        eventually("the frames", || {
            let trace = std::fs::read_to_string(&trace).unwrap();
            assert!(
                program.0.try_wait().unwrap().is_none(),
                "it ended: {:?}",
                trace.lines().last()
            );
            (trace.matches(".attach(wl_buffer").count() >= frames).then_some(trace)
        })
    }
}

/// The binary in a window.
pub struct Demo {
    pub process: Process,
    pub desktop: Desktop,
    pub window: String,
    pub folder: tempfile::TempDir,
}

impl Demo {
    pub fn start(flags: &str, environment: &[(&str, &str)]) -> Self {
        Self::start_with(Desktop::start(), |folder| {
            let mut command = binary(folder);
            command.args(flags.split(' ')).envs(environment.iter().copied());
            command
        })
    }

    /// `command` is given the folder to run in.
    pub fn start_with(desktop: Desktop, command: impl FnOnce(&Path) -> Command) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let log = std::fs::File::create(folder.path().join("log")).unwrap();
        let mut command = command(folder.path());
        command.env("RUST_LOG", "error");
        // Debian 12's validation layers reject the debug information in wgpu's shaders.
        command.env("WGPU_DEBUG", "0");
        let process =
            Process::spawn(desktop.show(&mut command).stdout(log.try_clone().unwrap()).stderr(log));
        Self { window: desktop.find_window(), process, desktop, folder }
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    /// Runs xdotool commands, in which `@` is the window.
    #[track_caller]
    pub fn xdotool(&self, commands: &str) -> String {
        self.desktop.run(&format!("xdotool {}", commands.replace('@', &self.window)))
    }

    pub fn press(&self, key: &str) {
        self.xdotool(&format!("windowactivate --sync @ key {key}"));
    }

    #[track_caller]
    pub fn wait_until_showing(&mut self, expected: &Image) {
        eventually(&format!("the window to show the headless {expected:?}"), || {
            assert!(self.process.0.try_wait().unwrap().is_none(), "the demo ended: {}", self.log());
            self.desktop.pixels(&self.window).filter(|shown| shown == expected)
        });
    }

    #[track_caller]
    pub fn wait_until_logged(&mut self, text: &str, times: usize) {
        eventually(&format!("{text:?} to be logged {times} times"), || {
            let (status, log) = (self.process.0.try_wait().unwrap(), self.log());
            let count = log.matches(text).count();
            assert!(status.is_none() && count <= times, "{status:?}: {log}");
            (count == times).then_some(())
        });
    }

    /// Quits by the key, and checks that nothing was logged as an error.
    pub fn quit(mut self) {
        self.press("Escape");
        let status = eventually("the demo to quit", || self.process.0.try_wait().unwrap());
        // X11 can resize a window between any query and the making of its swapchain. wgpu hides
        // the message about that race under its new name; these layers still use the old one.
        let log = self.log();
        let errors =
            log.lines().filter(|line| line.contains("ERROR") && !line.contains("\tobjects:"));
        let errors: Vec<_> = errors.filter(|line| !line.contains("imageExtent-01274")).collect();
        assert!(status.success() && errors.is_empty(), "{status}: {errors:?}");
    }
}
