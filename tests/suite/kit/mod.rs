//! The testing kit, used as a game's tests would use it.

mod changes;
mod check_command;
mod crisp_reasons;
mod crispness;
mod diff_command;
mod films;
mod hang;
mod references;
mod replay;
mod report;
mod review;
mod scenarios;
mod who_drew;

use std::path::PathBuf;

use pixelstage::testing::Golden;
use pixelstage::{DrawList, Game, Image};

use crate::common::noise;

/// A user's project, with no references yet.
struct Project(tempfile::TempDir);

impl Project {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    fn golden(&self) -> Golden {
        Golden::new(self.path("golden")).failures_to(self.path("out")).updating(false)
    }

    fn store(&self, name: &str, image: &Image) {
        self.golden().updating(true).assert(name, image);
    }

    /// Every file below `folder`, in order.
    fn files(&self, folder: &str) -> Vec<String> {
        let (root, mut files) = (self.path(folder), Vec::new());
        let mut open = vec![root.clone()];
        while let Some(path) = open.pop() {
            match path.read_dir() {
                Ok(entries) => open.extend(entries.map(|entry| entry.unwrap().path())),
                Err(_) => files.push(path.strip_prefix(&root).unwrap().display().to_string()),
            }
        }
        files.sort();
        files
    }

    /// The binary, in the project's folder, with these arguments.
    fn command(&self, arguments: &str) -> std::process::Command {
        let mut command = crate::common::binary(self.0.path());
        command.args(arguments.split_whitespace());
        command
    }

    fn report(&self) -> String {
        std::fs::read_to_string(self.path("out/report.html")).unwrap()
    }
}

fn picture(seed: u32) -> Image {
    Image::from_fn((12, 8), |x, y| noise(x + 100 * seed, y))
}

/// A game that only draws.
struct Still<F>(F);

impl<F: FnMut(&mut DrawList)> Game for Still<F> {
    fn draw(&mut self, draw: &mut DrawList, _: f64) {
        self.0(draw)
    }
}
