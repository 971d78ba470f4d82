//! Plans the targets that have no shifts, and so are drawn into directly: offscreen canvases, and
//! an overlay that has groups.

use std::ops::Range;

use super::batches::Plane;
use super::effects::EffectInput;
use super::planner::Planner;
use super::stack::Stack;
use crate::Error;
use crate::draw::list::{Batch, Command, Destination};
use crate::layout::Rect;

const LABEL: &str = "pixelstage offscreen pass";

impl Planner<'_> {
    /// Plans the commands for offscreen canvases, and has `others` plan each run of commands
    /// between them, which must see those canvases as they then are.
    pub fn around_offscreens(
        &mut self,
        commands: Range<usize>,
        mut others: impl FnMut(&mut Self, Range<usize>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut start = commands.start;
        while start < commands.end {
            let rest = &self.frame.commands[start..commands.end];
            let (first, canvas) = (rest[0].clone(), rest[0].offscreen());
            let is_drawing =
                |command: &Command| matches!(command, Command::Draw(_) | Command::Step { .. });
            let alike = rest.iter().take_while(|it| is_drawing(it) && it.offscreen() == canvas);
            let run = start..start + alike.count().max(1);
            start = run.end;
            let Some(canvas) = canvas else {
                others(self, run)?;
                continue;
            };
            let target = self
                .store_textures
                .texture(canvas.texture)?
                .target
                .clone()
                .ok_or(Error::StaleHandle)?;
            let (size, input) = (target.size(), EffectInput::unscaled(target.size(), false));
            match first {
                Command::Draw(_) | Command::Step { .. } => {
                    // A group stays open while other targets are drawn into.
                    let stacks = &mut self.plan.offscreen_stacks;
                    let open = stacks.iter().position(|stack| stack.root.color.view == target.view);
                    let mut stack = open.map_or_else(
                        || Stack::new(target, size, false),
                        |index| stacks.swap_remove(index),
                    );
                    self.draw_directly(run, Destination::Offscreen(canvas), &mut stack, input)?;
                    self.plan.offscreen_stacks.extend((!stack.groups.is_empty()).then_some(stack));
                }
                Command::Clear { color, .. } => self.draw_into(LABEL, &target, Some(color)),
                Command::Copy { copy, .. } => {
                    let texture = self.take(size);
                    self.copy(&target, &texture, Rect::of_size(size));
                    self.plan.copies[copy as usize] = Some(texture);
                }
                Command::Effect { effect, .. } => {
                    let clip = self.frame.recording.effects[effect as usize].clip;
                    let rect = clip.map_or(Rect::of_size(size), |clip| clip.whole_pixels());
                    self.effect_in_place(&target, effect as usize, input, rect);
                }
            }
        }
        Ok(())
    }

    /// Plans those of `commands` that are for `target`.
    pub fn draw_directly(
        &mut self,
        commands: Range<usize>,
        target: Destination,
        stack: &mut Stack,
        input: EffectInput,
    ) -> Result<(), Error> {
        let mut start = commands.start;
        for end in commands.start..=commands.end {
            let step = match self.frame.commands[..commands.end].get(end) {
                Some(&Command::Step { destination, step, blend }) if destination == target => {
                    Some((step, blend))
                }
                Some(_) => continue,
                None => None,
            };
            let is_own = |_, batch: &Batch| batch.destination == target;
            if start < end {
                self.draw_into(LABEL, &stack.top().color, None);
                self.batches(start..end, Plane::Color(stack.under_top().surface.as_ref()), is_own)?;
                if let Some(surface) = &stack.top().surface {
                    self.draw_into("pixelstage surface pass", surface, None);
                    self.batches(start..end, Plane::Surface, is_own)?;
                }
            }
            if let Some((step, blend)) = step {
                self.step(stack, step, blend, step.window.whole_pixels(), input);
            }
            start = end + 1;
        }
        Ok(())
    }
}
