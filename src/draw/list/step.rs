//! The steps that begin and end groups: pictures of their own inside a target, which an effect, a
//! mask or light then works on.

use super::fine_rect::FineRect;
use crate::content::Color;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Action {
    /// Begins a transparent group, for an effect.
    Begin,
    /// Paints the group through the effect of this index.
    EndEffect(u32),
    /// Runs the effect of this index over what is there, and is no group.
    EffectUnder(u32),
    /// Begins a transparent group, for a mask's shape.
    BeginMask,
    /// Begins a group over that one, as a copy of what is under both.
    BeginMasked,
    /// Takes the copy back where the shape is, or where it is not.
    EndMask { inverse: bool },
    /// Begins a transparent group, for the things that are lit.
    BeginLit,
    /// Begins a group over that one, for the lights to be added to the ambient colour.
    BeginLights(Color),
    /// Paints the things, multiplied by the light.
    EndLit,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub action: Action,
    /// The part of the target that it changes.
    pub window: FineRect,
    /// The zoomed world pixel at the target's corner, under the camera that it was given under.
    pub origin: [i64; 2],
}

impl Step {
    pub fn effect(&mut self) -> Option<&mut u32> {
        match &mut self.action {
            Action::EndEffect(effect) | Action::EffectUnder(effect) => Some(effect),
            _ => None,
        }
    }
}
