//! Scopes that work on a picture of their own: effects and masks.

use super::command::{Blend, SurfaceKind};
use super::draw_list::DrawList;
use super::instance::Instance;
use super::recording::Stage;
use super::runs::{OpenGroup, TargetId};
use super::state::State;
use super::step::{Action, Step};
use crate::content::Source;
use crate::draw::{Effect, WorldRect};

/// Each open group is a texture or two of its target's size.
const MAX_DEPTH: usize = 32;

impl DrawList {
    /// Runs `effect` over what the closure draws, which starts out transparent, and paints the
    /// result with the current blend. The effect's pixels lie on the current camera's grid. It
    /// runs over the whole clip, so clip a small thing.
    ///
    /// Scopes nest, the innermost first. Inside [`sorted`](Self::sorted) the result is one thing.
    #[track_caller]
    pub fn effect<R>(&mut self, effect: &Effect, draw: impl FnOnce(&mut Self) -> R) -> R {
        let effect = self.has_room_for_group().then_some(effect);
        let Some(effect) = effect.and_then(|effect| self.add_shader(&effect.shader, Stage::Scope))
        else {
            return draw(self);
        };
        let result = self.group(Action::Begin, State { blend: Blend::Normal, ..self.state }, draw);
        self.step(Action::EndEffect(effect));
        result
    }

    /// Replaces `rect` by the result of `effect` over all that has been drawn so far. It can read
    /// outside the rectangle too. Later drawing goes on top, untouched.
    #[track_caller]
    pub fn effect_under(&mut self, rect: impl Into<WorldRect>, effect: &Effect) {
        let rect = rect.into();
        let whole = self.bounds_of(rect);
        if let Some(effect) = self.add_shader(&effect.shader, Stage::Scope) {
            self.recording.effects[effect as usize].rect = Some(whole.to_rect());
            self.for_caller(|draw| draw.clip(rect, |draw| draw.step(Action::EffectUnder(effect))));
        }
    }

    /// Draws only where `shape` draws, and as strongly as its alpha says. The shape itself is not
    /// shown. Any drawing can make it, under any cameras.
    ///
    /// ```
    /// # use pixelstage::*;
    /// # fn draw(draw: &mut DrawList, hero: Sprite) {
    /// draw.mask(|draw| draw.circle((40, 40), 12, Color::WHITE), |draw| draw.sprite(hero, (32, 28)));
    /// # }
    /// ```
    #[track_caller]
    pub fn mask<R>(
        &mut self,
        shape: impl FnOnce(&mut Self),
        draw: impl FnOnce(&mut Self) -> R,
    ) -> R {
        self.masked(false, shape, draw)
    }

    /// The inverse of [`mask`](Self::mask): draws only where `shape` does not.
    #[track_caller]
    pub fn mask_out<R>(
        &mut self,
        shape: impl FnOnce(&mut Self),
        draw: impl FnOnce(&mut Self) -> R,
    ) -> R {
        self.masked(true, shape, draw)
    }

    #[track_caller]
    fn masked<R>(
        &mut self,
        inverse: bool,
        shape: impl FnOnce(&mut Self),
        draw: impl FnOnce(&mut Self) -> R,
    ) -> R {
        if !self.has_room_for_group() {
            return draw(self);
        }
        let plain = State {
            blend: Blend::Normal,
            material: None,
            surface: SurfaceKind::Unlit,
            takes_lights: false,
            ..self.state
        };
        self.group(Action::BeginMask, plain, shape);
        let result = self.group(Action::BeginMasked, self.state, draw);
        self.step(Action::EndMask { inverse });
        result
    }

    #[track_caller]
    pub(super) fn has_room_for_group(&mut self) -> bool {
        self.allows("nested effects, masks and lit scopes", self.groups.len() + 1, MAX_DEPTH)
    }

    /// Whether what is drawn now goes into a group.
    pub(super) fn is_in_group(&self) -> bool {
        self.group_on(self.state.destination.into()).is_some()
    }

    /// The innermost group that is open on `target`.
    pub(super) fn group_on(&self, target: TargetId) -> Option<&OpenGroup> {
        self.groups.iter().rfind(|group| group.target == target)
    }

    /// Begins a group and fills it. The caller ends it.
    #[track_caller]
    pub(super) fn group<R>(
        &mut self,
        begin: Action,
        inner: State,
        draw: impl FnOnce(&mut Self) -> R,
    ) -> R {
        self.step(begin);
        let is_lit = inner.surface != SurfaceKind::Unlit;
        self.groups.push(OpenGroup { target: self.state.destination.into(), is_lit });
        // Sorting among the things outside would take these out of the group.
        let result = match self.sorter.is_sorting() {
            true => self.sorted(|list| list.scope(inner, draw)),
            false => self.scope(inner, draw),
        };
        self.groups.pop();
        result
    }

    /// A step is a batch of one empty quad, so that it is sorted, cleared and appended as things are.
    #[track_caller]
    pub(super) fn step(&mut self, action: Action) {
        self.split();
        if self.push(Instance { corner: [0; 2], size: [0; 2], source: Source::NONE, tint: 0 }) {
            self.open.step = Some(self.recording.steps.len() as u32);
            let (window, origin) = (self.state.window, self.state.transform.origin);
            self.recording.steps.push(Step { action, window, origin });
            self.split();
        }
    }
}
