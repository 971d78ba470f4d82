//! What a draw list holds: plain data that names the store's entries, and needs no store.

use std::panic::Location;

use super::command::Command;
use super::fine_rect::FineRect;
use super::instance::{Extra, Instance};
use crate::Error;
use crate::content::{Color, Handle};
use crate::draw::Effect;

pub(super) type Caller = &'static Location<'static>;

pub(super) const MAX_QUADS: usize = 8 << 20;

/// The owner of a quad that shows no image.
pub(super) const NO_ASSET: u32 = u32::MAX;

/// What the canvas holds before anything is drawn on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Backdrop {
    Color(Color),
    Pixels,
    /// A copy of a texture that the host has filled.
    Imported,
}

/// The picture that an effect runs over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    Canvas,
    /// The screen, with a clip on the canvas.
    Screen,
    /// The screen, with a clip in its own pixels.
    Overlay,
    /// An offscreen canvas, which is named until the effect has its command.
    Offscreen(Option<Handle>),
}

#[derive(Clone)]
pub(crate) struct EffectCall {
    pub effect: Effect,
    pub stage: Stage,
    pub clip: Option<FineRect>,
}

/// A mistake that could be seen without the store.
#[derive(Clone)]
pub(crate) struct Slip {
    pub caller: Caller,
    pub asset: Option<Handle>,
    pub cause: Error,
}

#[derive(Clone, Default)]
pub(crate) struct Recording {
    pub(super) instances: Vec<Instance>,
    /// For each instance, the index in `assets` of the image that it shows.
    pub(super) owners: Vec<u32>,
    pub(super) extras: Vec<Extra>,
    pub(super) commands: Vec<Command>,
    /// The quads on the canvas before this instance were cleared away.
    pub(super) first_on_canvas: u32,
    /// The number of [`Command::Copy`].
    pub copies: u32,
    /// Each entry of the store that was drawn, in sight or not, and the first call that drew it.
    pub assets: Vec<(Handle, Caller)>,
    /// By slot, the serial that was last added to `assets`, and its index there.
    by_slot: Vec<(u64, u32)>,
    pub slips: Vec<Slip>,
    /// Without one the canvas starts black.
    pub backdrop: Option<Backdrop>,
    pub pixels: Vec<u8>,
    pub effects: Vec<EffectCall>,
}

impl Recording {
    /// Empties it and keeps its memory.
    pub(super) fn clear(&mut self) {
        self.instances.clear();
        self.owners.clear();
        self.extras.clear();
        self.commands.clear();
        self.slips.clear();
        self.effects.clear();
        (self.first_on_canvas, self.copies, self.backdrop) = (0, 0, None);
        for (handle, _) in self.assets.drain(..) {
            self.by_slot[handle.slot as usize].0 = 0;
        }
    }

    /// The index of `handle` in `assets`, if it is there.
    #[inline(always)]
    pub(super) fn find_asset(&self, handle: Handle) -> Option<u32> {
        self.by_slot.get(handle.slot as usize).filter(|it| it.0 == handle.serial).map(|it| it.1)
    }

    pub(super) fn add_asset(&mut self, handle: Handle, caller: Caller) -> u32 {
        let slot = handle.slot as usize;
        // Only a stale handle and its heir share a slot, and they must not add an entry each turn.
        let is_contested = self.by_slot.get(slot).is_some_and(|it| it.0 != 0);
        let known =
            is_contested.then(|| self.assets.iter().rposition(|it| it.0 == handle)).flatten();
        let index = known.unwrap_or(self.assets.len()) as u32;
        self.assets.extend(known.is_none().then_some((handle, caller)));
        self.by_slot.resize(self.by_slot.len().max(slot + 1), (0, 0));
        self.by_slot[slot] = (handle.serial, index);
        index
    }

    /// Keeps one of each kind for each call.
    pub(super) fn add_slip(&mut self, slip: Slip) {
        let kind = |it: &Slip| (it.caller, std::mem::discriminant(&it.cause));
        if !self.slips.iter().any(|known| kind(known) == kind(&slip)) {
            self.slips.push(slip);
        }
    }

    pub fn has_effect(&self, stages: &[Stage]) -> bool {
        self.effects.iter().any(|call| stages.contains(&call.stage))
    }
}
