//! Plans the draw list's commands: its batches, and its work on offscreen canvases.

use std::ops::Range;

use super::plan::Call;
use super::planner::Planner;
use crate::Error;
use crate::content::Handle;
use crate::draw::Blend;
use crate::draw::list::{Batch, Command};
use crate::gpu::resources::pipelines::{Blending, Shader};
use crate::gpu::resources::render_texture::RenderTexture;

impl Planner<'_> {
    /// Draws the `wanted` batches of `commands` in the current pass, in as few calls as they allow.
    /// `wanted` is given each one's index too. They are blended as `normal` unless they multiply.
    pub fn batches(
        &mut self,
        commands: Range<usize>,
        normal: Blending,
        wanted: impl Fn(usize, &Batch) -> bool,
    ) -> Result<(), Error> {
        let mut open: Option<Batch> = None;
        for index in commands {
            let Some(batch) = self.frame.commands[index].batch() else { continue };
            if !wanted(index, batch) || open.as_mut().is_some_and(|open| open.absorb(batch)) {
                continue;
            }
            open.replace(batch.clone()).map_or(Ok(()), |full| self.batch(&full, normal))?;
        }
        open.map_or(Ok(()), |last| self.batch(&last, normal))
    }

    fn batch(&mut self, batch: &Batch, normal: Blending) -> Result<(), Error> {
        if !batch.instances.is_empty() {
            let blending =
                if batch.key.blend == Blend::Multiply { Blending::Multiply } else { normal };
            let call = self.call_for(batch, blending)?;
            self.call(call);
        }
        Ok(())
    }

    pub fn call_for(&mut self, batch: &Batch, blending: Blending) -> Result<Call, Error> {
        let bound = |texture: u32| self.store_textures.texture(texture).map(|it| it.bound.clone());
        let page = match batch.copy.and_then(|copy| self.plan.copies[copy as usize].as_ref()) {
            Some(copy) => copy.nearest.clone(),
            None => bound(batch.page.unwrap_or_default())?,
        };
        let cells = batch.map.map(|(map, _)| bound(map.texture)).transpose()?;
        let shader = match self.bindings.shortcuts.draws_bare(self.frame.instances_of(batch)) {
            true => Shader::BareSprites,
            false => Shader::Quads(batch.key.features),
        };
        let extras = (batch.key.features.affine && shader != Shader::BareSprites).then(|| {
            self.plan.extras.reserve(self.bindings, "pixelstage extras", self.frame.extras.len())
        });
        Ok(Call {
            pipeline: self.pipeline(shader, blending),
            groups: [Some(page), extras, cells],
            reads_quads: false,
            range: batch.instances.clone(),
            viewport: None,
        })
    }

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
            let alike =
                rest.iter().take_while(|it| it.batch().is_some() && it.offscreen() == canvas);
            let run = start..start + alike.count().max(1);
            start = run.end;
            let Some(canvas) = canvas else {
                others(self, run)?;
                continue;
            };
            let (target, label) = (self.offscreen(canvas)?, "pixelstage offscreen pass");
            match first {
                Command::Draw(_) => {
                    self.draw_into(label, &target, None);
                    self.batches(run, Blending::Over, |_, _| true)?;
                }
                Command::Clear { color, .. } => self.draw_into(label, &target, Some(color)),
                Command::Copy { copy, .. } => {
                    let texture = self.take(target.size());
                    self.copy(&target, &texture, target.size());
                    self.plan.copies[copy as usize] = Some(texture);
                }
                Command::Effect { effect, .. } => self.offscreen_effect(&target, effect as usize),
            }
        }
        Ok(())
    }

    fn offscreen(&self, canvas: Handle) -> Result<RenderTexture, Error> {
        self.store_textures.texture(canvas.texture)?.target.clone().ok_or(Error::StaleHandle)
    }
}
