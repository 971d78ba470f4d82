//! A private X desktop.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use pixelstage::{Color, Image};

/// The limit only keeps a failure from hanging.
const PATIENCE: Duration = Duration::from_secs(120);

/// Ends with the test, however that ends.
pub struct Process {
    child: Child,
    lines: Receiver<String>,
}

impl Process {
    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap_or_else(|error| {
            panic!("{command:?}: {error}; scripts/check-bevy installs what the tests need")
        });
        let (output, (sender, lines)) = (child.stdout.take().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            BufReader::new(output).lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
        });
        Self { child, lines }
    }

    /// The rest of the next line of output that holds `marker`.
    #[track_caller]
    pub fn next_after(&self, marker: &str) -> String {
        loop {
            let line = self.lines.recv_timeout(PATIENCE).expect(marker);
            if let Some((_, rest)) = line.split_once(marker) {
                return rest.into();
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[track_caller]
pub fn eventually<T>(what: &str, mut ask: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    while started.elapsed() < PATIENCE {
        if let Some(answer) = ask() {
            return answer;
        }
        std::thread::sleep(Duration::from_millis(100));
    }
    panic!("gave up waiting for {what}");
}

pub struct Desktop {
    display: String,
    _manager: Process,
    _server: Process,
}

impl Desktop {
    pub fn start() -> Self {
        let flags = "-displayfd 1 -nolisten tcp -noreset -screen 0 800x600x24";
        let server =
            Process::spawn(Command::new("Xvfb").args(flags.split(' ')).stderr(Stdio::null()));
        let display = format!(":{}", server.next_after(""));
        // Openbox announces itself before it handles windows, but runs this command only after.
        let manager = Process::spawn(
            Command::new("openbox")
                .args(["--startup", "echo ready"])
                .env("HOME", env!("CARGO_TARGET_TMPDIR"))
                .env("DISPLAY", &display)
                .stderr(Stdio::null()),
        );
        manager.next_after("ready");
        Self { display, _manager: manager, _server: server }
    }

    pub fn show<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY")
    }

    /// What a command printed, if it succeeded.
    pub fn run(&self, line: &str) -> Option<Vec<u8>> {
        let mut words = line.split_whitespace();
        let output = self.show(Command::new(words.next()?).args(words)).output();
        let output = output.unwrap_or_else(|error| panic!("{line}: {error}"));
        output.status.success().then_some(output.stdout)
    }

    /// The X server's pixels for a window.
    pub fn pixels(&self, window: &str) -> Option<Image> {
        let dump = self.run(&format!("xwd -silent -nobdrs -id {window}"))?;
        let field = |index: usize| u32::from_be_bytes(dump[4 * index..][..4].try_into().unwrap());
        let (start, stride, depth) = (field(0) + 12 * field(19), field(12), field(11) / 8);
        Some(Image::from_fn((field(4), field(5)), |x, y| {
            let at = (start + y * stride + x * depth) as usize;
            Color::rgb(dump[at + 2], dump[at + 1], dump[at])
        }))
    }
}
