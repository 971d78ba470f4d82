//! The timed loop of one contender on one case.

use std::time::{Duration, Instant};

use crate::{Case, Scene};

/// The frame that is left in the window to be compared.
pub const CHECKED_FRAME: u32 = 7;

const WARM_UP_FRAMES: usize = 3;
const LEAST_FRAMES: usize = 5;
const LEAST_TIME: Duration = Duration::from_millis(600);

/// A contender is called as `NAME CASE [VARIANT]`. It prints its median frame time in milliseconds
/// and its peak memory in KiB, and keeps its window until its standard input closes.
pub struct Run {
    pub scene: Scene,
    pub variant: String,
    frame_times: Vec<Duration>,
    started: Option<Instant>,
    timed_since: Instant,
    checked_frames: u32,
}

impl Run {
    pub fn from_arguments() -> Self {
        let mut arguments = std::env::args().skip(1);
        let name = arguments.next().unwrap_or_default();
        let (_, case) = Case::ALL.into_iter().find(|case| case.0 == name).expect("no such case");
        let (scene, variant) = (Scene::new(case), arguments.next().unwrap_or_default());
        Self {
            scene,
            variant,
            frame_times: Vec::new(),
            started: None,
            timed_since: Instant::now(),
            checked_frames: 0,
        }
    }

    /// Ends the last frame, which must be finished on the GPU, and moves the scene, untimed.
    pub fn next_frame(&mut self) -> bool {
        self.stop_clock();
        if self.frame_times.len() == WARM_UP_FRAMES {
            self.timed_since = Instant::now();
        }
        let is_startup = self.scene.case == Case::Startup;
        let enough = self.frame_times.len() >= WARM_UP_FRAMES + LEAST_FRAMES
            && self.timed_since.elapsed() >= LEAST_TIME;
        if !is_startup && !enough {
            self.scene.set_frame(self.frame_times.len() as u32);
            self.started = Some(Instant::now());
            return true;
        }
        // A swapchain can show a frame late, so the checked one is drawn more than once.
        self.checked_frames += 1;
        self.scene.set_frame(CHECKED_FRAME);
        if self.checked_frames <= if is_startup { 1 } else { 2 } {
            return true;
        }
        self.report();
        false
    }

    /// Whether this frame is timed, and not the one that is left in the window.
    pub fn is_timed(&self) -> bool {
        self.checked_frames == 0
    }

    /// Says that the drawing calls have been made, which is all that some cases time.
    pub fn issued(&mut self) {
        if self.scene.case.is_recording() {
            self.stop_clock();
        }
    }

    fn stop_clock(&mut self) {
        self.frame_times.extend(self.started.take().map(|started| started.elapsed()));
    }

    fn report(&mut self) {
        let mut times = self.frame_times.get(WARM_UP_FRAMES..).unwrap_or_default().to_vec();
        times.sort();
        let median = times.get(times.len() / 2).copied().unwrap_or_default();
        let status =
            std::fs::read_to_string("/proc/self/status").expect("this benchmark needs Linux");
        let peak = status.split("VmHWM:").nth(1).and_then(|rest| rest.split_whitespace().next());
        println!("{} {}", median.as_secs_f64() * 1e3, peak.unwrap_or("0"));
        let _ = std::io::stdin().read_line(&mut String::new());
    }
}
