//! The CPU's copy of one texture, and the parts of it that the GPU has not been sent.

use crate::layout::{Rect, Size};

/// A rectangle of a plane.
pub(crate) type Region = Rect<()>;

pub(crate) enum PlaneKind {
    /// Premultiplied texels of many images.
    SharedPage(super::atlas::Packer),
    /// Premultiplied texels of one image.
    OwnPage,
    /// Drawn on the GPU, so there is no copy here.
    Offscreen,
    /// A tile map's cells.
    Cells,
}

pub(crate) struct Plane {
    pub kind: PlaneKind,
    /// The size that it may grow to.
    pub capacity: Size,
    /// The rows in use: a shared page costs only as much as is filled.
    pub size: Size,
    pub words: Vec<u32>,
    pub unsent: Vec<Region>,
    /// Whether a texture made for an earlier plane with this index must be dropped.
    pub is_new: bool,
}

impl Plane {
    /// Past this many separate uploads, one that spans them all is cheaper.
    const MOST_REGIONS: usize = 1024;

    pub(super) fn new(kind: PlaneKind, capacity: Size) -> Self {
        let size = match kind {
            PlaneKind::SharedPage(_) => Size::new(capacity.width, 0),
            _ => capacity,
        };
        let words = if matches!(kind, PlaneKind::Offscreen) { 0 } else { size.area() as usize };
        Self { kind, capacity, size, words: vec![0; words], unsent: Vec::new(), is_new: true }
    }

    pub fn is_sent(&self) -> bool {
        self.unsent.is_empty()
    }

    pub(super) fn mark_all(&mut self) {
        self.unsent.clear();
        if !self.words.is_empty() {
            self.unsent.push(Region::of_size(self.size));
        }
    }

    pub(super) fn write(&mut self, region: Region, mut fill: impl FnMut(u32, &mut [u32])) {
        if region.bottom() as u32 > self.size.height {
            self.size.height = (region.bottom() as u32).next_power_of_two();
            self.words.resize(self.size.area() as usize, 0);
            self.mark_all();
        }
        let rows = self.words.chunks_exact_mut(self.size.width as usize).skip(region.y as usize);
        for (y, row) in (0..region.height).zip(rows) {
            fill(y, &mut row[region.x as usize..region.right() as usize]);
        }
        self.mark(region);
    }

    fn mark(&mut self, region: Region) {
        let covers =
            |marked: Option<&Region>| marked.is_some_and(|it| it.intersect(region) == region);
        if covers(self.unsent.first()) || covers(self.unsent.last()) {
            return;
        }
        self.unsent.push(region);
        if self.unsent.len() > Self::MOST_REGIONS {
            let span = self.unsent.drain(..).fold(region, Region::span);
            self.unsent.push(span);
        }
    }
}
