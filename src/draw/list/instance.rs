//! What the canvas shader reads. `shaders/canvas.wgsl` is the twin of these layouts.

use bytemuck::{Pod, Zeroable};

use super::transform::Bounds;
use crate::content::Source;
use crate::layout::CanvasRect;

/// One quad, already snapped and clipped to its target.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Instance {
    pub corner: [u16; 2],
    pub size: [u16; 2],
    pub source: Source,
    /// Premultiplied. With alpha 0 it adds to what is under it. A flashed quad's is straight.
    pub tint: u32,
}

impl Instance {
    /// For `bounds` that are already clipped and not empty.
    #[inline(always)]
    pub(super) fn new(Bounds { start, end }: Bounds, source: Source, tint: u32) -> Self {
        let size = [(end[0] - start[0]) as u16, (end[1] - start[1]) as u16];
        Self { corner: [start[0] as u16, start[1] as u16], size, source, tint }
    }

    /// The index of its [`Affine`], if it has one.
    pub fn extra(&self) -> Option<usize> {
        (self.source != Source::NONE && self.source.decode().is_none()).then(|| self.source.index())
    }

    #[inline]
    pub fn rect(&self) -> CanvasRect {
        let ([x, y], [width, height]) = (self.corner.map(i32::from), self.size.map(u32::from));
        CanvasRect::new(x, y, width, height)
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
    pub flags: u8,
    /// How many pixels around the region a material draws.
    pub margin: u8,
    /// Straight alpha. For a light, its bands and their dither.
    pub flash: u32,
    /// The region's first texel, or the map cell that source position 0,0 lies in.
    pub corner: [u16; 2],
    /// The region's size as shown, a tile's, or a light's radius.
    pub size: [u16; 2],
    /// The first extra and the length of the palette, or of the map's animation frames.
    pub table: [u32; 2],
}

impl Affine {
    /// The width of the extras texture.
    pub const EXTRAS_PER_ROW: usize = 1024;
    // The flags.
    /// Blends between texels.
    pub const FILTERED: u8 = 1;
    /// The shader drops the alpha, which a flash or a material needs until then.
    pub const ADDS: u8 = 2;
    pub const REPEATS: u8 = 4;
    /// Outside the region it shows the nearest texel, and not nothing.
    pub const CLAMPED: u8 = 8;
    /// Reads the region as Scale2x would enlarge it eight times.
    pub const CLEAN: u8 = 16;
    /// A part of a shape, for a material.
    pub const SOLID: u8 = 32;
    /// Stands for a glyph's outline, and is unfolded before any shader sees it.
    pub const OUTLINE: u8 = 64;
    /// The first such quad of its text.
    pub const STARTS_TEXT: u8 = 128;

    /// The one that starts at this extra.
    pub fn at(extras: &[Extra], index: usize) -> &Self {
        &bytemuck::cast_slice(&extras[index..][..3])[0]
    }

    pub fn at_mut(extras: &mut [Extra], index: usize) -> &mut Self {
        &mut bytemuck::cast_slice_mut(&mut extras[index..][..3])[0]
    }

    /// How many extras must be there for the one at `index`, with its table, and with the three
    /// that may follow it for a material, or two for a light.
    pub fn last_extra(extras: &[Extra], index: usize) -> usize {
        (index + 6)
            .min(extras.len())
            .max(Self::at(extras, index).table.iter().sum::<u32>() as usize)
    }
}
