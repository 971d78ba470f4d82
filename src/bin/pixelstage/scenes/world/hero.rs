//! The fox: how it runs, jumps and swims, in metres and seconds, and how it steers itself.

use pixelstage::WorldPoint;

use super::level::{LAKE_ROW, Level};
use crate::scenes::kit::STEP;

const RUN_SPEED: f64 = 6.0;
const JUMP_SPEED: f64 = 18.0;
const GRAVITY: f64 = 48.0;
const HALF_WIDTH: f64 = 0.3;
const HEIGHT: f64 = 0.95;
/// Where its feet hang while it swims.
const SWIM_DEPTH: f64 = LAKE_ROW as f64 + 0.8;
/// A jump still counts this many ticks after running off a ledge.
const GRACE: u32 = 6;

#[derive(Clone, Copy, Default)]
pub struct Controls {
    /// From -1, left, to 1.
    pub run: f64,
    pub jump: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hero {
    pub feet: WorldPoint,
    pub velocity: WorldPoint,
    pub faces_left: bool,
    pub ticks_in_air: u32,
    /// Whether letting go of the button cuts the rise short.
    jumping: bool,
}

impl Hero {
    pub fn new(feet: WorldPoint) -> Self {
        Self { feet, ..Self::default() }
    }

    pub fn swims(&self) -> bool {
        self.feet.y >= SWIM_DEPTH
    }

    pub fn launch(&mut self, speed: f64) {
        (self.velocity.y, self.ticks_in_air, self.jumping) = (-speed, GRACE, false);
    }

    pub fn update(&mut self, controls: Controls, level: &Level) {
        let top_speed = if self.swims() { RUN_SPEED / 2.0 } else { RUN_SPEED };
        self.velocity.x += (controls.run * top_speed - self.velocity.x).clamp(-0.7, 0.7);
        if controls.run != 0.0 {
            self.faces_left = controls.run < 0.0;
        }
        if controls.jump && self.ticks_in_air < GRACE {
            self.launch(JUMP_SPEED);
            self.jumping = true;
        }
        let cut_short = self.jumping && !controls.jump && self.velocity.y < 0.0;
        let gravity = if cut_short { 3.0 * GRAVITY } else { GRAVITY };
        self.velocity.y = (self.velocity.y + gravity * STEP).min(JUMP_SPEED);
        self.move_across(level);
        self.move_down(level);
    }

    /// Runs from end to end, jumping at walls, gaps and whatever `wants_jump` sees ahead.
    pub fn autopilot(&self, level: &Level, wants_jump: impl Fn(WorldPoint) -> bool) -> Controls {
        let WorldPoint { x, y } = self.feet;
        let turns_back = x > f64::from(level.size().width) - 2.0;
        let run = if turns_back || (self.faces_left && x > 2.0) { -1.0 } else { 1.0 };
        let wall = self.nears_wall(run, level);
        let gap = (0..3).all(|down| !b"#=".contains(&level.at(x + run * 0.2, y + f64::from(down))));
        let rising = self.velocity.y < 0.0;
        Controls { run, jump: wall || gap || rising || wants_jump(self.feet + (run * 2.5, 0)) }
    }

    pub fn nears_wall(&self, run: f64, level: &Level) -> bool {
        level.at(self.feet.x + run * 1.3, self.feet.y - 0.5) == b'#'
    }

    fn move_across(&mut self, level: &Level) {
        let x = self.feet.x + self.velocity.x * STEP;
        let nose = x + HALF_WIDTH.copysign(self.velocity.x);
        if [0.01, HEIGHT].iter().any(|up| level.at(nose, self.feet.y - up) == b'#') {
            self.velocity.x = 0.0;
        } else {
            self.feet.x = x;
        }
    }

    fn move_down(&mut self, level: &Level) {
        let (x, y) = (self.feet.x, self.feet.y + self.velocity.y * STEP);
        let meets = |y: f64, cells: &[u8]| {
            [-HALF_WIDTH, HALF_WIDTH].iter().any(|side| cells.contains(&level.at(x + side, y)))
        };
        let lands = self.feet.y <= y.floor() && meets(y, b"#=");
        self.ticks_in_air += 1;
        if lands || y >= SWIM_DEPTH {
            self.feet.y = if lands { y.floor() } else { SWIM_DEPTH };
            (self.velocity.y, self.ticks_in_air) = (0.0, 0);
        } else if meets(y - HEIGHT, b"#") {
            self.velocity.y = 0.0;
        } else {
            self.feet.y = y;
        }
    }
}
