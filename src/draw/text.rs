//! Measuring, wrapping and drawing text.

use super::{DrawList, WorldPoint};
use crate::content::{Color, Font};
use crate::layout::Size;

/// Which part of each line is put at the drawing position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Align {
    #[default]
    Left,
    Center,
    Right,
}

/// Text and how it is to look. A plain string converts, as white in the built-in font.
///
/// ```
/// use pixelstage::{Align, Color, Text};
///
/// let sign = Text::new("Mind the gap").wrap(40).align(Align::Center).shadow(Color::BLACK);
/// assert_eq!(sign.measure().height, 24);
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Text<'a> {
    string: &'a str,
    font: &'a Font,
    color: Color,
    align: Align,
    wrap: i64,
    /// The colour and offsets of the copies drawn underneath.
    backing: (Color, &'static [[i8; 2]]),
}

impl<'a> Text<'a> {
    /// White text in the built-in font. `\n` and `\r\n` start a new line.
    pub fn new(string: &'a str) -> Self {
        let (font, backing) = (Font::builtin(), (Color::TRANSPARENT, &[][..]));
        Self { string, font, color: Color::WHITE, align: Align::Left, wrap: i64::MAX, backing }
    }

    /// Sets the font.
    pub fn font(self, font: &'a Font) -> Self {
        Self { font, ..self }
    }

    /// Sets the colour that the glyphs are multiplied by.
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Sets which part of each line is put at the drawing position.
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Breaks lines at spaces to fit `width`, and inside a word that is wider than that.
    pub fn wrap(self, width: u32) -> Self {
        Self { wrap: width.into(), ..self }
    }

    /// Adds a shadow one pixel down and to the right, in place of an outline.
    pub fn shadow(self, color: Color) -> Self {
        Self { backing: (color, &[[1, 1]]), ..self }
    }

    /// Adds an outline one pixel thick, in place of a shadow. Give it an opaque colour.
    pub fn outline(self, color: Color) -> Self {
        let around = &[[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];
        Self { backing: (color, around), ..self }
    }

    /// The advance of the widest line, and the height of all lines. Shadow and outline are extra.
    pub fn measure(&self) -> Size {
        let (mut widest, mut height) = (0, 0u32);
        for (_, width) in self.lines(true) {
            widest = widest.max(width);
            height = height.saturating_add(self.font.line_height().into());
        }
        Size::new(widest.try_into().unwrap_or(u32::MAX), height)
    }

    /// Each line and its width. Unless `measured`, a line that cannot wrap is given a width of 0.
    fn lines(&self, measured: bool) -> impl Iterator<Item = (&'a str, i64)> {
        self.string.lines().flat_map(move |paragraph| {
            let mut rest = Some(paragraph);
            std::iter::from_fn(move || {
                let paragraph = rest?;
                let (end, width) = match measured || self.wrap < i64::MAX {
                    true => self.first_break(paragraph),
                    false => (paragraph.len(), 0),
                };
                rest =
                    Some(paragraph[end..].trim_start_matches(' ')).filter(|rest| !rest.is_empty());
                Some((&paragraph[..end], width))
            })
        })
    }

    /// Where the first line of `paragraph` ends, and how wide it is.
    fn first_break(&self, paragraph: &str) -> (usize, i64) {
        let (mut width, mut word_end, mut previous) = (0, None, ' ');
        for (index, character, _, pen) in self.pen_positions(paragraph) {
            if character == ' ' && previous != ' ' {
                word_end = Some((index, width));
            }
            if pen > self.wrap && index > 0 {
                return word_end.unwrap_or((index, width));
            }
            (width, previous) = (pen, character);
        }
        (paragraph.len(), width)
    }

    /// Each character's byte index, the character, and the pen before and after it.
    fn pen_positions(&self, line: &str) -> impl Iterator<Item = (usize, char, i64, i64)> {
        let (mut pen, mut previous) = (0, '\n');
        line.char_indices().map(move |(index, character)| {
            let start = pen + self.font.kerning(previous, character);
            (pen, previous) = (start + self.advance(character), character);
            (index, character, start, pen)
        })
    }

    #[inline]
    fn advance(&self, character: char) -> i64 {
        match self.font.glyph(character) {
            Some(glyph) => glyph.advance.into(),
            None if character == '\t' => 4 * self.advance(' '),
            None => self.missing_box().0 + 1,
        }
    }

    /// The width, top and height of the box that stands for a missing character.
    fn missing_box(&self) -> (i64, i64, i64) {
        let line = i64::from(self.font.line_height());
        ((line * 5 / 12).max(3), line / 4, (line * 7 / 12).max(3))
    }
}

impl<'a, S: AsRef<str> + ?Sized> From<&'a S> for Text<'a> {
    fn from(string: &'a S) -> Self {
        Self::new(string.as_ref())
    }
}

impl DrawList {
    /// Draws text with the top of its first line at `position`.
    #[track_caller]
    pub fn text<'a>(&mut self, text: impl Into<Text<'a>>, position: impl Into<WorldPoint>) {
        let (text, position) = (text.into(), self.snap_to_grid(position.into()));
        let backing = text.backing.1.iter().map(|offset| (position + *offset, text.backing.0));
        for (position, color) in backing.chain([(position, text.color)]) {
            let boxes = self.swapped(color);
            self.ink(color, |draw, tint| draw.glyphs(&text, position, tint, boxes));
        }
    }

    /// Tints the glyphs with `tint`, and draws missing characters as boxes of `color`.
    fn glyphs(&mut self, text: &Text, position: WorldPoint, tint: Color, color: Color) {
        let line_height = i64::from(text.font.line_height());
        let lines = text.lines(text.align != Align::Left);
        for ((line, width), top) in lines.zip((0..).map(|row| row * line_height)) {
            let left = -(width * text.align as i64 / 2);
            let at = |x: i64, y: i64| position + ((left + x) as f64, (top + y) as f64);
            for (_, character, pen, _) in text.pen_positions(line) {
                match text.font.glyph(character) {
                    Some(glyph) => {
                        if let Some(sprite) = glyph.sprite {
                            let [x, y] = glyph.offset.map(i64::from);
                            self.sprite(sprite.tint(tint), at(pen + x, y));
                        }
                    }
                    None if character == '\t' || character == ' ' => {}
                    None => {
                        let (width, y, height) = text.missing_box();
                        let corner = at(pen, y);
                        self.rect_outline((corner.x, corner.y, width as f64, height as f64), color);
                    }
                }
            }
        }
    }
}
