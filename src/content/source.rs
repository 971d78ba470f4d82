//! The address of a texel, as quads and the cells of tile maps hold it.

use bytemuck::{Pod, Zeroable};

use super::Orientation;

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
