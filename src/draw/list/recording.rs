//! What a draw list holds: plain data that names the store's entries, and needs no store.

use super::assets::{Assets, Caller};
use super::command::Command;
use super::fine_rect::FineRect;
use super::instance::{Extra, Instance};
use super::lit::Shadows;
use super::step::Step;
use crate::Error;
use crate::content::font::HeldPages;
use crate::content::{Color, Handle};
use crate::draw::framebuffer::Shape;
use crate::draw::user_shader::UserShader;
use crate::layout::CanvasRect;

pub(super) const MAX_QUADS: usize = 8 << 20;

/// What the canvas holds before anything is drawn on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Backdrop {
    Color(Color),
    Pixels,
    /// An emulator's picture, whose unpadded rows are in `pixels`.
    Framebuffer(Shape),
    /// One whose rows are in the view's staging memory.
    Staged(Shape),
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
    /// A step or a batch names it: it is a scope's effect, or a material.
    Scope,
}

#[derive(Clone)]
pub(crate) struct EffectCall {
    pub shader: UserShader,
    pub stage: Stage,
    pub clip: Option<FineRect>,
    /// The rectangle that it was asked for under, unclipped.
    pub rect: Option<CanvasRect>,
    #[cfg_attr(not(feature = "testing"), allow(dead_code))]
    pub caller: Caller,
}

impl EffectCall {
    pub fn reads_last_frame(&self) -> bool {
        matches!(self.stage, Stage::Screen | Stage::Overlay) && self.shader.names_last_frame
    }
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
    /// The call that made each instance, if the list is traced.
    pub(super) callers: Vec<Caller>,
    pub(super) backdrop_caller: Option<Caller>,
    pub(super) extras: Vec<Extra>,
    pub(super) commands: Vec<Command>,
    /// Whether any quad is an [`Affine::OUTLINE`](super::Affine::OUTLINE).
    pub(super) has_outlines: bool,
    /// The quads on the canvas before this instance were cleared away.
    pub(super) first_on_canvas: u32,
    /// The number of [`Command::Copy`].
    pub copies: u32,
    pub assets: Assets,
    pub slips: Vec<Slip>,
    /// Without one the canvas starts black.
    pub backdrop: Option<Backdrop>,
    pub pixels: Vec<u8>,
    /// All 256 colours of an indexed framebuffer.
    pub palette: Vec<[u8; 4]>,
    pub effects: Vec<EffectCall>,
    pub(super) steps: Vec<Step>,
    pub(super) shadows: Shadows,
    /// The pages of outline glyphs that it shows, which their fonts may have dropped.
    pub(super) glyph_pages: HeldPages,
}

impl Recording {
    /// Empties it and keeps its memory.
    pub(super) fn clear(&mut self) {
        self.instances.clear();
        self.callers.clear();
        (self.backdrop_caller, self.has_outlines) = (None, false);
        self.assets.clear();
        self.extras.clear();
        self.commands.clear();
        self.slips.clear();
        self.effects.clear();
        self.steps.clear();
        self.shadows.clear();
        self.glyph_pages.clear();
        (self.first_on_canvas, self.copies, self.backdrop) = (0, 0, None);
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
