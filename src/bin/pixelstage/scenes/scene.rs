//! What the demo asks of a scene.

use pixelstage::{Context, Game, Policy, StagePoint};

/// A game that the demo can show.
pub trait Scene: Game {
    /// What to keep in sight on a screen that crops the stage.
    fn focus(&self) -> Option<StagePoint> {
        None
    }

    /// Runs on every update, even while the scene holds still. A policy replaces the current one.
    fn refresh(&mut self, _context: &mut Context<'_>) -> Option<Policy> {
        None
    }
}
