//! Cuts batches where a layer must be able to end, or would be wasteful if it did not.

use crate::content::{Source, Store};
use crate::draw::list::{Batch, Command, Instance, Resolved};
use crate::layout::CanvasRect;

/// Things that each glide are a few quads apiece, and only so few are searched for gaps.
const MOST_QUADS_SEARCHED: usize = 16;

/// With `at_gaps`, far-apart things that happen to share a shift are parted too, so that their
/// layer does not span the room between them. `spare` is memory to work in.
pub(crate) fn cut_batches(
    frame: &mut Resolved,
    store: &Store,
    at_gaps: bool,
    spare: &mut Vec<Command>,
) {
    let on_canvas = |batch: &&Batch| batch.is_on_canvas();
    let glows = |batch: &Batch| store.holds_added_light(batch.page);
    if !at_gaps && !frame.batches().filter(on_canvas).any(glows) {
        return;
    }
    std::mem::swap(frame.commands, spare);
    frame.commands.clear();
    for command in spare.drain(..) {
        let Some(batch) = command.batch().filter(on_canvas) else {
            frame.commands.push(command);
            continue;
        };
        let (first, glows) = (batch.instances.start, glows(batch));
        let quads = &frame.instances[first as usize..batch.instances.end as usize];
        let (mut start, mut stands_apart) = (0, false);
        for end in 1..=quads.len() {
            let (before, after) = quads.split_at(end);
            let is_gap = at_gaps && quads.len() <= MOST_QUADS_SEARCHED && !touch(before, after);
            // A quad that shows added light gets a batch of its own.
            let borders_light = glows
                && before
                    .last()
                    .into_iter()
                    .chain(after.first())
                    .any(|quad| quad.source != Source::NONE);
            if after.is_empty() || is_gap || borders_light {
                let is_solid = glows && quads[start].source == Source::NONE;
                let (page, copy) = if is_solid { (None, None) } else { (batch.page, batch.copy) };
                let instances = first + start as u32..first + end as u32;
                frame.commands.push(Command::Draw(Batch {
                    instances,
                    page,
                    copy,
                    stands_apart,
                    ..*batch
                }));
                (start, stands_apart) = (end, is_gap);
            }
        }
    }
}

/// Whether one screen pixel could show some of each.
fn touch(some: &[Instance], others: &[Instance]) -> bool {
    some.iter().map(Instance::rect).any(|rect| {
        let near = CanvasRect::new(rect.x - 1, rect.y - 1, rect.width + 2, rect.height + 2);
        others.iter().any(|other| !other.rect().intersect(near).is_empty())
    })
}
