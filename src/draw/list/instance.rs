//! What the canvas shader reads. `shaders/canvas.wgsl` is the twin of these layouts.

use bytemuck::{Pod, Zeroable};

use crate::content::Source;
use crate::layout::CanvasRect;

/// One quad, already snapped and clipped to its target.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Instance {
    pub corner: [u16; 2],
    pub size: [u16; 2],
    pub source: Source,
    /// Premultiplied. With alpha 0 it adds to what is under it.
    pub tint: u32,
}

impl Instance {
    #[inline]
    pub fn rect(&self) -> CanvasRect {
        let ([x, y], [width, height]) = (self.corner.map(i32::from), self.size.map(u32::from));
        CanvasRect::new(x, y, width, height)
    }

    /// Whether it shows its texels as they are.
    pub fn is_bare(&self) -> bool {
        self.tint == u32::MAX && self.source.decode().is_some()
    }
}

/// One texel of the extras texture. An [`Affine`] takes three; a palette entry and an animated
/// tile's current frame take one each.
pub(crate) type Extra = [u32; 4];

/// The rare options of one quad.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Affine {
    /// Fixed point: how the source position changes per pixel across, and per pixel down.
    pub across: [i32; 2],
    pub down: [i32; 2],
    /// Fixed point: the source position under the first pixel's centre.
    pub start: [i32; 2],
    pub fraction_bits: u8,
    pub orientation: u8,
    pub repeats: u8,
    pub filtered: u8,
    /// Straight alpha.
    pub flash: u32,
    /// The region's first texel, or the map cell that source position 0,0 lies in.
    pub corner: [u16; 2],
    /// The region's size as shown, or a tile's.
    pub size: [u16; 2],
    /// The first extra and the length of the palette, or of the map's animation frames.
    pub table: [u32; 2],
}

/// The parts of the shader that a batch needs. A software driver runs every branch of a shader
/// for every pixel, so each part is compiled in only where it is used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ShaderFeatures {
    pub affine: bool,
    pub filter: bool,
    pub palette: bool,
    pub animation: bool,
}

impl ShaderFeatures {
    pub fn add(&mut self, other: Self) {
        self.affine |= other.affine;
        self.filter |= other.filter;
        self.palette |= other.palette;
        self.animation |= other.animation;
    }
}
