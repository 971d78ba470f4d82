//! Text, and how it is to look.

use crate::content::store::AROUND;
use crate::content::{Color, Font, Sprite};

/// Which part of each line is put at the drawing position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Align {
    #[default]
    Left,
    Center,
    Right,
}

/// A part of a [`Text`] with a look of its own. A plain string converts, and is never markup.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Span<'a> {
    pub(super) string: &'a str,
    pub(super) font: Option<&'a Font>,
    pub(super) color: Option<Color>,
    pub(super) sprite: Option<Sprite>,
}

impl<'a> Span<'a> {
    /// A string in the text's font and colour.
    pub fn new(string: &'a str) -> Self {
        Self { string, font: None, color: None, sprite: None }
    }

    /// A sprite that stands on the baseline, in its own colours and with no shadow or outline. In
    /// the text's indices it is the character U+FFFC, which is three bytes long.
    pub fn sprite(sprite: Sprite) -> Self {
        Self { sprite: Some(sprite), color: Some(Color::WHITE), ..Self::new("\u{fffc}") }
    }

    /// Sets the font.
    pub fn font(self, font: &'a Font) -> Self {
        Self { font: Some(font), ..self }
    }

    /// Sets the colour that its glyphs or its sprite are multiplied by.
    pub fn color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }
}

impl<'a, S: AsRef<str> + ?Sized> From<&'a S> for Span<'a> {
    fn from(string: &'a S) -> Self {
        Self::new(string.as_ref())
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Content<'a> {
    Plain(&'a str),
    Spans(&'a [Span<'a>]),
}

/// The copies that are drawn underneath.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Backing {
    pub color: Color,
    pub offsets: &'static [[i8; 2]],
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
    pub(super) content: Content<'a>,
    pub(super) font: &'a Font,
    pub(super) color: Color,
    pub(super) align: Align,
    pub(super) wrap: f64,
    pub(super) max_lines: usize,
    pub(super) revealed: usize,
    pub(super) backing: Backing,
}

impl<'a> Text<'a> {
    /// White text in the built-in font. `\n` and `\r\n` start a new line.
    pub fn new(string: &'a str) -> Self {
        Self {
            content: Content::Plain(string),
            font: Font::builtin(),
            color: Color::WHITE,
            align: Align::Left,
            wrap: f64::INFINITY,
            max_lines: usize::MAX,
            revealed: usize::MAX,
            backing: Backing::default(),
        }
    }

    /// One text of several spans. Lines break as if their strings were joined.
    pub fn spans(spans: &'a [Span<'a>]) -> Self {
        Self { content: Content::Spans(spans), ..Self::new("") }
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

    /// Breaks lines by Unicode's rules to fit `width`, and inside a word that is wider than that.
    pub fn wrap(self, width: u32) -> Self {
        Self { wrap: width.into(), ..self }
    }

    /// Keeps this many lines, and at least one. If there was more, the last ends in an ellipsis.
    pub fn ellipsis(self, lines: usize) -> Self {
        Self { max_lines: lines, ..self }
    }

    /// Draws only this many graphemes, each where it is in the whole text.
    pub fn reveal(self, graphemes: usize) -> Self {
        Self { revealed: graphemes, ..self }
    }

    /// Adds a shadow one pixel down and to the right, in place of an outline.
    pub fn shadow(self, color: Color) -> Self {
        Self { backing: Backing { color, offsets: &[[1, 1]] }, ..self }
    }

    /// Adds an outline one pixel thick, in place of a shadow. Give it an opaque colour.
    pub fn outline(self, color: Color) -> Self {
        Self { backing: Backing { color, offsets: &AROUND }, ..self }
    }
}

impl<'a, S: AsRef<str> + ?Sized> From<&'a S> for Text<'a> {
    fn from(string: &'a S) -> Self {
        Self::new(string.as_ref())
    }
}
