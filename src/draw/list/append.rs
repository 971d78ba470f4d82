//! Adding one draw list to another.

use super::command::{Blend, Command};
use super::draw_list::DrawList;
use super::effects::MAX_EFFECTS;
use super::instance::Affine;
use super::recording::{Backdrop, MAX_QUADS};
use super::state::Target;
use super::step::Step;
use crate::Error;
use crate::content::Source;
use crate::draw::Camera;

impl DrawList {
    /// Draws all of `other` here, as if its calls were made now. It can be appended again, on
    /// this frame or a later one with the same layout.
    ///
    /// Its things are already placed and clipped, so the only scope that can be around this call
    /// is [`sorted`](Self::sorted), where they stay together. Put any other inside `other`.
    ///
    /// ```
    /// # use pixelstage::*;
    /// # fn draw(draw: &mut DrawList, camera: Camera, spark: Sprite, sparks: &[WorldPoint]) {
    /// let mut part = DrawList::new(draw.layout());
    /// std::thread::scope(|threads| {
    ///     threads.spawn(|| part.camera(camera, |part| sparks.iter().for_each(|at| part.sprite(spark, *at))));
    ///     draw.clear(Color::BLACK);
    /// });
    /// draw.append(&part);
    /// # }
    /// ```
    #[track_caller]
    pub fn append(&mut self, other: &Self) {
        if !self.can_append(other) {
            return;
        }
        let theirs = &other.recording;
        let is_in_list = |it: &Backdrop| !matches!(it, Backdrop::Imported | Backdrop::Staged(_));
        if let Some(backdrop) = theirs.backdrop.filter(is_in_list) {
            self.set_backdrop(backdrop);
            if matches!(backdrop, Backdrop::Pixels | Backdrop::Framebuffer(_)) {
                self.recording.pixels.clone_from(&theirs.pixels);
                self.recording.palette.clone_from(&theirs.palette);
            }
        }
        self.split();
        let ours = &mut self.recording;
        let (first_extra, first_effect, first_copy) =
            (ours.extras.len(), ours.effects.len() as u32, ours.copies);
        ours.extras.extend_from_slice(&theirs.extras);
        ours.effects.extend_from_slice(&theirs.effects);
        ours.copies += theirs.copies;
        ours.has_outlines |= theirs.has_outlines;
        ours.glyph_pages.extend(theirs.glyph_pages.iter().map(|(id, page)| (*id, page.clone())));
        ours.shadows.append(&theirs.shadows, first_extra);
        let first_step = ours.steps.len();
        ours.steps.extend_from_slice(&theirs.steps);
        ours.steps[first_step..]
            .iter_mut()
            .filter_map(Step::effect)
            .for_each(|effect| *effect += first_effect);
        theirs.slips.iter().for_each(|slip| ours.add_slip(slip.clone()));
        for &(handle, caller) in &theirs.assets.used {
            ours.assets.index_of(handle, caller);
        }

        for mut command in other.commands() {
            let start = ours.instances.len() as u32;
            match &mut command {
                Command::Draw(batch) => {
                    for index in batch.instances.clone() {
                        let mut quad = theirs.instances[index as usize];
                        if let Some(owner) = theirs.assets.owner_of(index) {
                            let (handle, caller) = theirs.assets.used[owner as usize];
                            let owner = ours.assets.index_of(handle, caller);
                            ours.assets.begin_span(ours.instances.len() as u32, owner);
                        }
                        if let Some(extra) = quad.extra() {
                            quad.source = Source::extra(first_extra + extra);
                            Affine::at_mut(&mut ours.extras, first_extra + extra).table[0] +=
                                first_extra as u32;
                        }
                        ours.instances.push(quad);
                    }
                    batch.instances = start..ours.instances.len() as u32;
                    batch.copy = batch.copy.map(|copy| first_copy + copy);
                    batch.step = batch.step.map(|step| first_step as u32 + step);
                    batch.key.material = batch.key.material.map(|material| first_effect + material);
                }
                Command::Effect { effect, .. } => *effect += first_effect,
                Command::Copy { copy, .. } => *copy += first_copy,
                Command::Clear { .. } | Command::Step { .. } => {}
            }
            self.sorter.add(command, ours.instances.len() as u32, &mut ours.commands);
        }
        self.open.instances.start = self.quad_count();
        if self.untraced_quads == 0 {
            let (count, caller) = (self.quad_count() as usize, self.caller());
            self.recording.callers.resize(count, caller);
        }
    }

    #[track_caller]
    fn can_append(&mut self, other: &Self) -> bool {
        let (state, ours, theirs) = (&self.state, &self.recording, &other.recording);
        let is_bare = (state.target, state.camera, state.blend)
            == (Target::Canvas, Camera::default(), Blend::Normal);
        let counts = [
            ("quads in one frame", ours.instances.len() + theirs.instances.len(), MAX_QUADS),
            ("commands in one frame", ours.commands.len() + theirs.commands.len(), MAX_QUADS),
            ("palette swaps in one frame", ours.extras.len() + theirs.extras.len(), 4 * MAX_QUADS),
            (
                "effects and materials in one frame",
                ours.effects.len() + theirs.effects.len(),
                MAX_EFFECTS,
            ),
        ];
        let refusal = if !is_bare
            || state.clipped
            || state.palette[1] > 0
            || state.material.is_some()
            || self.is_in_group()
        {
            let what = "a list cannot be appended inside any scope but `sorted`";
            Err(Error::WrongScope { what, remedy: "put the scope inside that list" })
        } else if other.layout != self.layout {
            let what = "the appended list was made for another layout";
            Err(Error::WrongScope { what, remedy: "fill it again when the layout changes" })
        } else {
            counts
                .into_iter()
                .try_for_each(|(what, count, limit)| Error::check_count(what, count, limit))
        };
        let Err(error) = refusal else { return true };
        self.fail(error);
        false
    }
}
