//! The CPU's copy of one texture.

use super::dirty::DirtyRegions;
use super::halos::Halos;
use super::packer::Packer;
use crate::layout::{Region, Size};

pub(crate) enum TextureKind {
    /// Premultiplied texels of many images.
    SharedPage(Packer),
    /// Premultiplied texels of one image.
    OwnPage,
    /// Drawn on the GPU, so there is no copy here.
    Offscreen,
    /// The normals of a page: x and y from 128, and an alpha of 0 where there is none.
    Normals,
    /// A tile map's cells.
    Cells,
}

pub(crate) struct CpuTexture {
    pub kind: TextureKind,
    /// The size that it may grow to.
    pub capacity: Size,
    /// The rows in use: a shared page costs only as much as is filled.
    pub size: Size,
    pub words: Vec<u32>,
    pub dirty: DirtyRegions,
    /// Whether a texture made for an earlier texture with this index must be dropped.
    pub is_new: bool,
    /// Whether light was ever added to it, so that a texel may have more colour than alpha.
    pub holds_added_light: bool,
    /// The index of the texture that holds its normals.
    pub normals: Option<u32>,
    pub(super) halos: Halos,
}

impl CpuTexture {
    pub(super) fn new(kind: TextureKind, capacity: Size) -> Self {
        let size = match kind {
            TextureKind::SharedPage(_) | TextureKind::Normals => Size::new(capacity.width, 0),
            _ => capacity,
        };
        let words = if matches!(kind, TextureKind::Offscreen) { 0 } else { size.area() as usize };
        Self {
            kind,
            capacity,
            size,
            words: vec![0; words],
            dirty: DirtyRegions::default(),
            is_new: true,
            holds_added_light: false,
            normals: None,
            halos: Halos::default(),
        }
    }

    pub(super) fn mark_all(&mut self) {
        if !self.words.is_empty() {
            self.dirty.replace_all(Region::of_size(self.size));
        }
    }

    pub(super) fn write(&mut self, region: Region, mut fill: impl FnMut(u32, &mut [u32])) {
        if region.bottom() as u32 > self.size.height {
            self.size.height =
                (region.bottom() as u32).next_power_of_two().min(self.capacity.height);
            self.words.resize(self.size.area() as usize, 0);
            self.mark_all();
        }
        let rows = self.words.chunks_exact_mut(self.size.width as usize).skip(region.y as usize);
        for (y, row) in (0..region.height).zip(rows) {
            fill(y, &mut row[region.x as usize..region.right() as usize]);
        }
        self.dirty.add(region);
    }
}
