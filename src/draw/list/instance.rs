//! What the canvas shader reads. `shaders/canvas.wgsl` is the twin of these layouts.

use bytemuck::{Pod, Zeroable};

use crate::draw::Orientation;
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

/// Where a quad or a map's cell gets its texels: 14 bits of x, 14 of y and 3 of orientation.
/// With the top bit set, the low 28 bits are an index into the extras instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Source(pub u32);

impl Source {
    /// A solid quad, or an empty cell.
    pub const NONE: Self = Self(u32::MAX);
    /// What one row further down adds.
    pub const ROW: i32 = 1 << 14;
    const ORIENTATION: u32 = 7 << 28;

    #[inline(always)]
    pub fn texel([x, y]: [i32; 2]) -> Self {
        Self((x | y << 14) as u32)
    }

    pub fn extra(index: usize) -> Self {
        Self(1 << 31 | index as u32)
    }

    /// The extra that it names.
    pub fn index(self) -> usize {
        self.0 as usize & 0x0fff_ffff
    }

    #[inline(always)]
    pub fn oriented(self, orientation: Orientation) -> Self {
        Self(self.0 | u32::from(orientation.0) << 28)
    }

    /// The first texel and the orientation, unless it names an extra or nothing.
    pub fn decode(self) -> Option<([i32; 2], Orientation)> {
        let texel = [self.0, self.0 >> 14].map(|bits| bits as i32 & 0x3fff);
        (self.0 >> 31 == 0).then_some((texel, Orientation((self.0 >> 28) as u8)))
    }

    /// Exchanges `old` for `new` and keeps the orientation.
    pub fn replace(self, old: Self, new: Self) -> Self {
        if self.0 & !Self::ORIENTATION == old.0 {
            Self(new.0 | self.0 & Self::ORIENTATION)
        } else {
            self
        }
    }
}

/// One texel of the extras texture. A [`Warp`] takes three; a palette entry and an animated
/// tile's current frame take one each.
pub(crate) type Extra = [u32; 4];

/// The rare options of one quad.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Warp {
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
pub(crate) struct Needs {
    pub warp: bool,
    pub filter: bool,
    pub palette: bool,
    pub animation: bool,
}

impl Needs {
    pub fn add(&mut self, other: Self) {
        self.warp |= other.warp;
        self.filter |= other.filter;
        self.palette |= other.palette;
        self.animation |= other.animation;
    }
}
