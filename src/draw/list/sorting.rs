//! Drawing in order of depth, for y-sorting.

use super::DrawList;
use super::batch::Batch;
use super::instance::Instance;

#[derive(Default)]
pub(super) struct Sorting {
    pub is_active: bool,
    /// The depth and the first instance of the run that is being drawn.
    open: (u64, u32),
    runs: Vec<Run>,
    // Scratch space, kept so that a steady frame allocates nothing.
    batches: Vec<Batch>,
    instances: Vec<Instance>,
}

impl Sorting {
    /// A panic that the game caught may have left a scope open.
    pub fn restart(&mut self) {
        self.is_active = false;
        self.runs.clear();
    }
}

/// Instances of one batch at one depth. It is small because there may be one for every sprite.
#[derive(Clone, Copy)]
struct Run {
    depth: u64,
    /// Decides between equal depths.
    order: u32,
    batch: u32,
    start: u32,
    end: u32,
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
        self.split();
        let (first_batch, first_instance) = (self.batches.len(), self.instances.len());
        let (is_nested, outer_depth) = (self.sorting.is_active, self.sorting.open.0);
        let first_run = self.sorting.runs.len();
        self.sorting.is_active = true;
        self.sorting.open = (ordered_bits(0.0), first_instance as u32);
        let result = draw(self);
        self.split();
        (self.sorting.is_active, self.sorting.open.0) = (is_nested, outer_depth);

        let runs = &mut self.sorting.runs[first_run..];
        runs.sort_unstable_by_key(|run| u128::from(run.depth) << 32 | u128::from(run.order));
        if is_nested {
            for (run, order) in runs.iter_mut().zip(first_run as u32..) {
                (run.depth, run.order) = (outer_depth, order);
            }
        } else {
            self.rearrange(first_batch, first_instance);
        }
        result
    }

    /// Sets the depth of what is drawn next inside [`sorted`](Self::sorted). It starts at 0.
    #[inline]
    pub fn depth(&mut self, depth: impl Into<f64>) -> &mut Self {
        if self.sorting.is_active {
            // A batch that clears must be one run, or it would clear for each.
            if self.open.clear.is_some() {
                self.split()
            } else {
                self.end_run()
            }
            self.sorting.open.0 = ordered_bits(depth.into());
        }
        self
    }

    #[inline]
    pub(super) fn end_run(&mut self) {
        let Sorting { open, runs, .. } = &mut self.sorting;
        let (batch, end) = (self.batches.len() as u32, self.instances.len() as u32);
        let start = std::mem::replace(&mut open.1, end);
        if start < end || self.open.clear.is_some() {
            runs.push(Run { depth: open.0, order: runs.len() as u32, batch, start, end });
        }
    }

    /// Puts the scope's instances and batches in the order of its runs.
    fn rearrange(&mut self, first_batch: usize, first_instance: usize) {
        let Sorting { runs, batches, instances, .. } = &mut self.sorting;
        batches.clear();
        batches.extend(self.batches.drain(first_batch..));
        instances.clear();
        instances.extend(self.instances.drain(first_instance..));
        for runs in runs.chunk_by(|a, b| a.batch == b.batch) {
            let batch = &batches[runs[0].batch as usize - first_batch];
            // Clearing the canvas empties the batches before it.
            if batch.is_idle() {
                continue;
            }
            let start = self.instances.len() as u32;
            for run in runs {
                let [start, end] = [run.start, run.end].map(|it| it as usize - first_instance);
                self.instances.extend(instances[start..end].iter().copied());
            }
            Batch { instances: start..self.instances.len() as u32, ..*batch }
                .append_to(&mut self.batches);
        }
        runs.clear();
        self.open.instances.start = self.instances.len() as u32;
    }
}

/// An integer that sorts as `depth` does, with -0 equal to 0.
#[inline]
fn ordered_bits(depth: f64) -> u64 {
    let bits = (depth + 0.0).to_bits();
    if bits >> 63 == 0 { bits | 1 << 63 } else { !bits }
}
