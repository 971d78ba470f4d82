//! The stage, and straight flight across it.

use pixelstage::{WorldPoint, WorldRect};

pub const WIDTH: f64 = 160.0;
pub const HEIGHT: f64 = 180.0;
pub const STAGE: WorldRect = WorldRect { x: 0.0, y: 0.0, width: WIDTH, height: HEIGHT };

/// Something that flies in a straight line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mover {
    pub at: WorldPoint,
    pub velocity: WorldPoint,
}

impl Mover {
    pub fn position(&self, between: f64) -> WorldPoint {
        self.at - self.velocity * (1.0 - between)
    }
}
