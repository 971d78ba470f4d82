//! Asking for effects over the finished canvas, screen or offscreen canvas.

use super::command::{Command, Destination};
use super::draw_list::DrawList;
use super::recording::{EffectCall, Stage};
use super::state::Target;
use crate::Error;
use crate::content::Handle;
use crate::draw::Effect;
use crate::draw::user_shader::UserShader;

/// Each is a pass or a draw call, with uniforms of its own.
pub(super) const MAX_EFFECTS: usize = 4096;

impl DrawList {
    /// Runs `effect` over this frame's finished canvas, after any that were asked for before it.
    /// It sees the composed picture, whatever cameras and blends made it.
    ///
    /// Inside a clip it changes only that part. Inside [`offscreen`](Self::offscreen) it runs over
    /// that canvas when the scope ends.
    #[track_caller]
    pub fn canvas_effect(&mut self, effect: &Effect) {
        match self.state.target {
            Target::Offscreen { canvas, .. } => {
                self.add_effect(effect, Stage::Offscreen(Some(canvas)))
            }
            Target::Overlay | Target::Screen if self.state.clipped => {
                self.fail(Error::WrongScope {
                    what: "a canvas effect cannot be clipped on the overlay",
                    remedy: "clip it on the canvas, or use `screen_effect`",
                })
            }
            _ => self.add_effect(effect, Stage::Canvas),
        }
    }

    /// Runs `effect` over this frame's finished screen, once for each screen pixel, after any that
    /// were asked for before it. Inside a clip it changes only that part.
    #[track_caller]
    pub fn screen_effect(&mut self, effect: &Effect) {
        match self.state.target {
            Target::Canvas => self.add_effect(effect, Stage::Screen),
            Target::Overlay | Target::Screen => self.add_effect(effect, Stage::Overlay),
            Target::Offscreen { .. } => self.fail(Error::WrongScope {
                what: "an offscreen canvas has no screen pixels for `screen_effect`",
                remedy: "use `canvas_effect`",
            }),
        }
    }

    #[track_caller]
    fn add_effect(&mut self, effect: &Effect, stage: Stage) {
        if self.is_in_group() {
            let what =
                "an effect on the finished picture cannot be inside an effect, mask or lit scope";
            return self.fail(Error::WrongScope { what, remedy: "use `effect` or `effect_under`" });
        }
        self.add_shader(&effect.shader, stage);
    }

    /// Keeps `shader` as it is now, and gives its index.
    #[track_caller]
    pub(super) fn add_shader(&mut self, shader: &UserShader, stage: Stage) -> Option<u32> {
        let index = self.recording.effects.len();
        if !self.allows("effects and materials in one frame", index + 1, MAX_EFFECTS) {
            return None;
        }
        if self.reads_its_target(shader) {
            self.fail(Error::DrawnIntoItself);
            return None;
        }
        if shader.images.iter().flatten().any(|image| image.handle.is_of_glyphs()) {
            self.fail(Error::OutlineGlyphMisused);
            return None;
        }
        for image in shader.images.iter().flatten() {
            self.note(image.handle);
        }
        let clip = self.state.clipped.then_some(self.state.window);
        let (shader, caller) = (shader.clone(), self.caller());
        self.recording.effects.push(EffectCall { shader, stage, clip, rect: None, caller });
        Some(index as u32)
    }

    pub(super) fn reads_its_target(&self, shader: &UserShader) -> bool {
        shader
            .images
            .iter()
            .flatten()
            .any(|image| self.state.destination == Destination::Offscreen(image.handle))
    }

    /// Runs the effects that were asked for on `canvas` since the one of index `first`.
    #[track_caller]
    pub(super) fn run_offscreen_effects(&mut self, canvas: Handle, first: usize) {
        for index in first..self.recording.effects.len() {
            if let Stage::Offscreen(waiting) = &mut self.recording.effects[index].stage
                && waiting.take_if(|waiting| *waiting == canvas).is_some()
            {
                self.add_command(Command::Effect { canvas, effect: index as u32 });
            }
        }
    }
}
