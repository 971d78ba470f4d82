//! Drawing in order of depth, for y-sorting.

use super::{Batch, DrawList, Instance};

#[derive(Default)]
pub(super) struct Sorting {
    pub is_active: bool,
    pub depth: f64,
    // Scratch space, kept so that a steady frame allocates nothing.
    order: Vec<(u64, u32)>,
    batches: Vec<Batch>,
    instances: Vec<Instance>,
}

impl DrawList {
    /// Draws what the closure draws in order of [`depth`](Self::depth), lowest first. Equal depths
    /// keep their order. A nested scope sorts its own contents and stays together.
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
        let outer = (self.sorting.is_active, self.sorting.depth);
        self.sorting.depth = 0.0;
        self.split();
        self.sorting.is_active = true;
        let (first_batch, first_instance) = (self.batches.len(), self.instances.len());
        let result = draw(self);
        self.sorting.depth = outer.1;
        self.split();
        self.sorting.is_active = outer.0;
        self.sort_from(first_batch, first_instance);
        result
    }

    /// Sets the depth of what is drawn next inside [`sorted`](Self::sorted). It starts at 0.
    pub fn depth(&mut self, depth: impl Into<f64>) -> &mut Self {
        if self.sorting.is_active {
            self.sorting.depth = depth.into();
            self.split();
        }
        self
    }

    fn sort_from(&mut self, first_batch: usize, first_instance: usize) {
        let Sorting { is_active, depth, order, batches, instances } = &mut self.sorting;
        batches.clear();
        batches.extend(self.batches.drain(first_batch..));
        instances.clear();
        instances.extend(self.instances.drain(first_instance..));
        order.clear();
        order.extend(
            batches.iter().zip(0..).map(|(batch, index)| (ordered_bits(batch.depth), index)),
        );
        order.sort_unstable();
        for (_, index) in order {
            let mut batch = batches[*index as usize].clone();
            let [start, end] = [batch.instances.start, batch.instances.end].map(|i| i as usize);
            batch.instances.start = self.instances.len() as u32;
            self.instances
                .extend_from_slice(&instances[start - first_instance..end - first_instance]);
            batch.instances.end = self.instances.len() as u32;
            batch.depth = *depth;
            if *is_active { self.batches.push(batch) } else { batch.append_to(&mut self.batches) }
        }
        self.open.instances.start = self.instances.len() as u32;
    }
}

/// An integer that sorts as `depth` does, with -0 equal to 0.
fn ordered_bits(depth: f64) -> u64 {
    let bits = (depth + 0.0).to_bits();
    if bits >> 63 == 0 { bits | 1 << 63 } else { !bits }
}
