//! A target's open groups: the pictures of effects, masks and lit scopes, each over its parent.

use crate::gpu::resources::render_texture::RenderTexture;
use crate::layout::Size;

#[derive(Clone)]
pub(crate) struct Level {
    pub color: RenderTexture,
    /// Normals and glow, inside a lit scope of a frame that has any.
    pub surface: Option<RenderTexture>,
    /// Whether its alpha means nothing, as the canvas's does.
    pub is_opaque: bool,
    /// Whether it is a mask's shape or inside one, and so is never shown.
    pub is_unseen: bool,
}

#[derive(Clone)]
pub(crate) struct Stack {
    pub root: Level,
    pub groups: Vec<Level>,
    /// In texels.
    pub size: Size,
}

impl Stack {
    pub fn new(color: RenderTexture, size: Size, is_opaque: bool) -> Self {
        Self {
            root: Level { color, surface: None, is_opaque, is_unseen: false },
            groups: Vec::new(),
            size,
        }
    }

    /// What is drawn into now.
    pub fn top(&self) -> &Level {
        self.groups.last().unwrap_or(&self.root)
    }

    /// What is under that: the things that lights are for, or what a mask's shape is over.
    pub fn under_top(&self) -> &Level {
        self.groups.iter().nth_back(1).unwrap_or(&self.root)
    }
}
