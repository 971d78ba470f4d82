//! From text to glyphs in their places: graphemes, then shaping, then lines. It draws nothing.

mod arrange;
mod cluster;
mod graphemes;
mod layout;
mod lines;
mod marks;
#[cfg(feature = "shaping")]
mod shaping;
mod style;

pub use layout::{TextLayout, TextLine};
pub use style::{Align, Span, Text};

pub(crate) use cluster::{Picture, Piece, missing_box};
