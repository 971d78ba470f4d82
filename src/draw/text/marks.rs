//! Characters that take no room, and where a combining mark goes on its base.

use unicode_normalization::char::{canonical_combining_class, compose};

use crate::content::Font;
use crate::content::font::InkBox;

const ATTACHED_BELOW: u8 = 202;
const BELOW: u8 = 220;
const ABOVE: u8 = 230;

/// `\r`, a byte-order mark, joiners, marks of direction, variation selectors and tags.
pub(super) fn is_invisible(character: char) -> bool {
    matches!(u32::from(character),
        0x0d | 0x034f | 0x061c | 0x180b..=0x180f | 0x200b..=0x200f | 0x202a..=0x202e
        | 0x2060..=0x206f | 0xfe00..=0xfe0f | 0xfeff | 0xe0000..=0xe0fff)
}

/// The first visible character of `grapheme`, with as many of the next as `font` has one glyph
/// for, and those that are left.
pub(super) fn composed<'a>(
    grapheme: &'a str,
    font: &Font,
) -> Option<(char, impl Iterator<Item = char> + Clone + use<'a>)> {
    let mut rest = grapheme.chars().filter(|character| !is_invisible(*character));
    let mut whole = rest.next()?;
    let mut best = (whole, rest.clone());
    while let Some(next) = rest.next().and_then(|mark| compose(whole, mark)) {
        whole = next;
        if font.has(whole) {
            best = (whole, rest.clone());
        }
    }
    let is_covered = best.1.clone().any(|mark| canonical_combining_class(mark) == ABOVE);
    if best.0 == 'i' && is_covered && font.has('ı') {
        best.0 = 'ı';
    }
    Some(best)
}

pub(super) fn is_spacing(character: char) -> bool {
    canonical_combining_class(character) == 0
}

/// A base and the marks that it has so far.
pub(super) struct Stack {
    base: InkBox,
    all: InkBox,
    /// A box that is this tall is a whole cell, and does not say where its ink is.
    cell: f32,
}

impl Stack {
    pub fn new(base: InkBox, font: &Font) -> Self {
        Self { base, all: base, cell: font.line_height().into() }
    }

    /// Where the pen goes for a mark that belongs above or below.
    pub fn place(&mut self, mark: char, ink: InkBox) -> Option<[f32; 2]> {
        let down = match canonical_combining_class(mark) {
            ABOVE => self.all.start[1] - 1.0 - ink.end[1],
            BELOW | ATTACHED_BELOW => (self.all.end[1] - ink.start[1]).max(0.0),
            _ => return None,
        };
        let middles = [self.base, ink].map(|it| it.start[0] + it.end[0]);
        let is_cell = self.base.height().max(ink.height()) >= self.cell;
        let pen = [((middles[0] - middles[1]) / 2.0).floor(), if is_cell { 0.0 } else { down }];
        self.all = self.all.union(ink.moved(pen));
        Some(pen)
    }
}
