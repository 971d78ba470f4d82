//! Colours: 8-bit sRGB with straight alpha.

/// An 8-bit sRGB colour with straight alpha. The same bytes reach the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct Color {
    pub r: u8,
    pub g: u8,
    pub b: u8,
    pub a: u8,
}

impl Color {
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0x000000);
    /// Opaque white, which as a tint changes nothing.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// No colour at all.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// A colour with alpha.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour written as `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgb(r, g, b)
    }

    /// The same colour with another alpha.
    pub const fn with_alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// Red, green, blue, alpha.
    pub const fn to_array(self) -> [u8; 4] {
        [self.r, self.g, self.b, self.a]
    }

    /// The four bytes as the GPU reads them.
    pub(crate) const fn to_word(self) -> u32 {
        u32::from_le_bytes(self.to_array())
    }

    #[inline]
    pub(crate) fn premultiplied(self) -> Self {
        if self.a == 255 {
            return self;
        }
        self.multiplied(Self::rgba(self.a, self.a, self.a, 255))
    }

    #[inline]
    pub(crate) fn multiplied(self, other: Self) -> Self {
        let scale = |a: u8, b: u8| ((u16::from(a) * u16::from(b) + 127) / 255) as u8;
        let Self { r, g, b, a } = self;
        Self::rgba(scale(r, other.r), scale(g, other.g), scale(b, other.b), scale(a, other.a))
    }
}

impl From<[u8; 4]> for Color {
    fn from([r, g, b, a]: [u8; 4]) -> Self {
        Self { r, g, b, a }
    }
}
