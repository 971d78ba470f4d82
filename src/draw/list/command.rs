//! The steps of a frame: batches of quads, and what else is done to offscreen canvases.

use std::ops::Range;

use super::fine_rect::FineRect;
use super::step::Step;
use crate::content::{Color, Handle};

/// How drawing combines with what is under it. All work on the encoded sRGB values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// Covers it, by alpha.
    #[default]
    Normal,
    /// Brightens it. Shares a draw call with `Normal`.
    Add,
    /// Darkens it by multiplying. This and the ones below start a new draw call.
    Multiply,
    /// Brightens it, but less the brighter it is.
    Screen,
    /// Takes the colour away from it.
    Subtract,
    /// Makes it transparent, by alpha. The canvas is opaque, and turns black.
    Erase,
    /// Takes its place, alpha and all, so a sprite's transparent pixels erase.
    Replace,
}

/// Where things on the canvas lie on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placement {
    /// The camera's remainder: screen pixels to the left and up.
    pub shift: [u16; 2],
    /// A clip that was given under another shift, and so cuts through their pixels. Any other clip
    /// is applied to the quads as they are recorded, and leaves this the whole canvas.
    pub clip: FineRect,
    pub stretch: Option<Stretch>,
}

/// For a zoom between whole steps. Things are drawn at the step below, and their pixel p is then
/// shown at canvas position (p − phase) × factor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stretch {
    pub factor: f32,
    pub phase: [f32; 2],
}

/// What a thing is to the light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SurfaceKind {
    Unlit,
    Lit,
    Glowing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Destination {
    Canvas(Placement),
    Offscreen(Handle),
    Overlay,
}

/// The optional parts of the shader. A software driver runs every branch of a shader for every
/// pixel, so each part is compiled in only where it is used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ShaderFeatures {
    pub affine: bool,
    /// Flashes and repeats. For lights: cones, bands and shadows.
    pub elaborate: bool,
    /// Whether the target is, and so would soften a slanted edge.
    pub multisampled: bool,
    pub filter: bool,
    pub palette: bool,
    pub tiles: bool,
    pub animation: bool,
    /// Clean rotation.
    pub clean: bool,
    /// Leaves the pixels outside a sprite alone, for a blend that transparent ones would change.
    pub discard: bool,
    pub light: bool,
    /// Draws normals and glow in place of colours.
    pub surface: bool,
    pub glow: bool,
    /// Reads normals: a page's for a surface, or the scope's for a light.
    pub normals: bool,
}

/// All that chooses a batch's pipeline, besides the format of what it is drawn into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PipelineKey {
    pub blend: Blend,
    pub features: ShaderFeatures,
    /// The index of its shader among the frame's effects.
    pub material: Option<u32>,
    pub surface: SurfaceKind,
    /// Whether what it subtracts is summed in a layer, to be subtracted when that is painted.
    pub is_gathered: bool,
}

impl PipelineKey {
    /// A key whose pipeline draws the quads of both, if there is one.
    fn union(self, other: Self) -> Option<Self> {
        let (a, b) = (self.features, other.features);
        // Adding is normal blending with no alpha, which the quads' tints see to.
        let state = |key: Self| {
            let blend = if key.blend == Blend::Add { Blend::Normal } else { key.blend };
            (blend, key.material, key.surface, key.features.light, key.is_gathered)
        };
        let features = ShaderFeatures {
            affine: a.affine | b.affine,
            elaborate: a.elaborate | b.elaborate,
            filter: a.filter | b.filter,
            palette: a.palette | b.palette,
            clean: a.clean | b.clean,
            ..a
        };
        (state(self) == state(other) && !a.tiles && !b.tiles).then_some(Self { features, ..self })
    }
}

/// Quads that one draw call can draw.
#[derive(Clone, Debug)]
pub(crate) struct Batch {
    pub destination: Destination,
    pub key: PipelineKey,
    /// The store's texture that it reads. A batch of solid quads alone has none, and can join any.
    pub page: Option<u32>,
    /// One of the frame's own textures, to be read in place of the page.
    pub copy: Option<u32>,
    /// The tile map that its one quad shows, and the time of the animated tiles in seconds.
    pub map: Option<(Handle, f64)>,
    /// The index of the step that it stands for, in place of drawing.
    pub step: Option<u32>,
    /// Whether it starts a layer even if the batch before it lies on the same grid.
    pub stands_apart: bool,
    pub instances: Range<u32>,
}

impl Batch {
    pub(super) fn new(destination: Destination, key: PipelineKey, start: u32) -> Self {
        Self {
            destination,
            key,
            page: None,
            copy: None,
            map: None,
            step: None,
            stands_apart: false,
            instances: start..start,
        }
    }

    pub fn is_on_canvas(&self) -> bool {
        matches!(self.destination, Destination::Canvas(_))
    }

    /// Takes `next` into this batch if one draw call can draw both into one texture.
    pub fn absorb(&mut self, next: &Self) -> bool {
        let reads_alike = self.page.is_none() || next.page.is_none() || self.page == next.page;
        let follows = self.instances.end == next.instances.start && self.copy == next.copy;
        let Some(key) = self
            .key
            .union(next.key)
            .filter(|_| follows && reads_alike && self.step.or(next.step).is_none())
        else {
            return false;
        };
        (self.key, self.page, self.instances.end) =
            (key, self.page.or(next.page), next.instances.end);
        true
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Command {
    Draw(Batch),
    /// What the batch of a step becomes when the frame is resolved.
    Step {
        destination: Destination,
        step: Step,
        blend: Blend,
    },
    Clear {
        canvas: Handle,
        color: Color,
    },
    /// Runs the effect of this index over an offscreen canvas.
    Effect {
        canvas: Handle,
        effect: u32,
    },
    /// Copies an offscreen canvas to the frame's texture of this index, for sorted things that are
    /// drawn after it has changed again.
    Copy {
        canvas: Handle,
        copy: u32,
    },
}

impl Command {
    pub fn batch(&self) -> Option<&Batch> {
        if let Self::Draw(batch) = self { Some(batch) } else { None }
    }

    pub fn is_on_overlay(&self) -> bool {
        matches!(
            self,
            Self::Draw(Batch { destination: Destination::Overlay, .. })
                | Self::Step { destination: Destination::Overlay, .. }
        )
    }

    /// The offscreen canvas that it is about.
    pub fn offscreen(&self) -> Option<Handle> {
        match *self {
            Self::Draw(Batch { destination: Destination::Offscreen(canvas), .. })
            | Self::Step { destination: Destination::Offscreen(canvas), .. }
            | Self::Clear { canvas, .. }
            | Self::Effect { canvas, .. }
            | Self::Copy { canvas, .. } => Some(canvas),
            Self::Draw(_) | Self::Step { .. } => None,
        }
    }

    /// Adds this to `commands`, as a part of the last one if it can be.
    pub(super) fn append_to(self, commands: &mut Vec<Self>) {
        if !commands.last_mut().is_some_and(|last| last.absorb(&self)) {
            commands.push(self);
        }
    }

    /// Takes `next` into this command if both are one draw call, however the frame is layered.
    pub(super) fn absorb(&mut self, next: &Self) -> bool {
        let (Self::Draw(last), Self::Draw(next)) = (self, next) else { return false };
        (last.destination, last.key.blend) == (next.destination, next.key.blend)
            && last.absorb(next)
    }
}
