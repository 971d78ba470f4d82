//! What the demo asks of a scene.

use pixelstage::{Context, Game, Layout, Policy, StagePoint};

/// A game that the demo can show.
pub trait Scene: Game {
    /// What to keep in sight on a screen that crops the stage.
    fn focus(&self) -> Option<StagePoint> {
        None
    }

    /// `policy`, moved to the focus if `layout` crops the stage.
    fn panned(&self, policy: Policy, layout: &Layout) -> Policy {
        let is_cropped = layout.viewport_fractions()[2..].iter().any(|share| *share > 1.0);
        self.focus().filter(|_| is_cropped).map_or(policy, |focus| policy.pan_to(focus))
    }

    /// Runs on every update, even while the scene holds still. A policy replaces the current one.
    fn refresh(&mut self, _context: &mut Context<'_>) -> Option<Policy> {
        None
    }
}
