//! What the present and effect shaders draw.

use bytemuck::{Pod, Zeroable};

use crate::layout::ScreenRect;

/// A rectangle of a texture, scaled. Twin of `Quad` in `shaders/present.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Quad {
    pub rect: [f32; 4],
    /// The texel position at the corner, and texels per target pixel.
    pub texels: [f32; 4],
    pub color: u32,
}

impl Quad {
    /// Copies `rect` from the same place in the texture.
    pub fn copy(rect: ScreenRect) -> Self {
        let rect = [rect.x as f32, rect.y as f32, rect.width as f32, rect.height as f32];
        Self { rect, texels: [rect[0], rect[1], 1.0, 1.0], color: 0 }
    }
}
