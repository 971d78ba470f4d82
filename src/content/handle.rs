//! The name of one entry of one store.

/// Names one entry of one store.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Handle {
    /// Never used twice, so a reused slot cannot answer to an old handle.
    pub serial: u64,
    pub slot: u32,
    /// The texture that holds its texels or cells.
    pub texture: u32,
}

impl Handle {
    /// Every store starts with the built-in font, in the same place.
    pub const BUILTIN_FONT: Self = Self { serial: 1, slot: 0, texture: 0 };
    /// From here on, `texture` is the id of a page of an outline font's glyphs.
    pub const FIRST_GLYPH_PAGE: u32 = 1 << 31;

    pub fn is_of_glyphs(self) -> bool {
        self.texture >= Self::FIRST_GLYPH_PAGE
    }
}
