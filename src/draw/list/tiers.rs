//! Drawing art that has a version for each of several scales.

use super::draw_list::DrawList;
use crate::content::{Sprite, Tiers};
use crate::draw::WorldPoint;

impl DrawList {
    /// Draws the version of `tiers` that suits this frame's layout.
    #[track_caller]
    pub fn tiered(&mut self, tiers: &Tiers, position: impl Into<WorldPoint>) {
        self.tiered_with(tiers, position, |sprite| sprite);
    }

    /// Like [`tiered`](Self::tiered), after `look` has set an origin, flip, tint or the like.
    #[track_caller]
    pub fn tiered_with(
        &mut self,
        tiers: &Tiers,
        position: impl Into<WorldPoint>,
        look: impl FnOnce(Sprite) -> Sprite,
    ) {
        let sprite = look(tiers.pick(&self.layout()));
        // A sprite of odd size is centred on a stage pixel. Versions must agree, odd or even.
        let shift = sprite.pivot.map(|half_pixels| f64::from(half_pixels & 1) / 2.0);
        self.sprite(sprite, position.into() - shift);
    }
}
