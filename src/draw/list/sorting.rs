//! Drawing in order of depth, for y-sorting.

use super::draw_list::DrawList;

impl DrawList {
    /// Draws what the closure draws in order of [`depth`](Self::depth), lowest first. Equal depths
    /// keep their order. A nested scope sorts its own contents and stays together.
    ///
    /// Only what is being drawn into is sorted. Drawing into an offscreen canvas or the overlay
    /// inside it keeps its order, and a sprite of an offscreen canvas shows that as it was at the
    /// call. A `clear` drops what was drawn before it, at any depth.
    ///
    /// ```
    /// # use pixelstage::*;
    /// # fn draw(draw: &mut DrawList, things: &[(Sprite, WorldPoint)]) {
    /// draw.sorted(|draw| {
    ///     for &(sprite, feet) in things {
    ///         draw.depth(feet.y).sprite(sprite, feet);
    ///     }
    /// });
    /// # }
    /// ```
    pub fn sorted<R>(&mut self, draw: impl FnOnce(&mut Self) -> R) -> R {
        self.split();
        self.sorter.open(self.state.destination.into(), &self.recording);
        let result = draw(self);
        self.split();
        self.sorter.close(&mut self.recording);
        self.open.instances.start = self.quad_count();
        result
    }

    /// Sets the depth of what is drawn next inside [`sorted`](Self::sorted). It starts at 0.
    #[inline]
    pub fn depth(&mut self, depth: impl Into<f64>) -> &mut Self {
        self.sorter.set_depth(depth.into(), self.recording.commands.len(), self.quad_count());
        self
    }
}
