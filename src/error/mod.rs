//! The crate's error type.

mod cause;
mod remedy;

use std::error::Error as StdError;
use std::fmt;
use std::panic::Location;
use std::path::PathBuf;

pub use cause::Cause;

use crate::layout::{LayoutError, Size};

/// Anything that can go wrong. Each message is one line that names the cause, and the remedy where
/// one is known. `Debug` prints the message too, so `main` can return this.
///
/// Any other error converts with `?`, and is kept as the [`source`](StdError::source):
///
/// ```
/// fn high_score(text: &str) -> Result<u32, pixelstage::Error> {
///     Ok(text.parse()?)
/// }
/// assert_eq!(format!("{:?}", high_score("x").unwrap_err()), "invalid digit found in string");
/// ```
///
/// An error type that itself holds this one needs `impl Unpin for YourError {}` for that.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    #[error(transparent)]
    Layout(LayoutError),
    /// A game's own error.
    #[error("{0}")]
    Other(#[source] Cause),
    /// A drawing call that could not be drawn, or a policy that was refused while a game ran.
    #[error(transparent)]
    Mistake(Box<Mistake>),

    #[error("the {what} is {size}, past the limit of {limit} a side: use a smaller one")]
    TooLarge { what: &'static str, size: Size, limit: u32 },
    #[error("the {what} is {size}: give it at least one pixel")]
    Empty { what: &'static str, size: Size },
    #[error("{got} bytes were given for {size} pixels: give {} (RGBA, no row padding)", size.area() * 4)]
    WrongLength { size: Size, got: usize },
    #[error(
        "{got} bytes were given for a framebuffer of {size} with a stride of {stride}: give at least {needed}"
    )]
    ShortFramebuffer { size: Size, stride: usize, needed: usize, got: usize },
    #[error(
        "a stride of {stride} bytes is less than a row of {row}: give the stride in bytes, not pixels"
    )]
    ShortStride { stride: usize, row: usize },
    #[error(
        "a framebuffer of {size} would lose pixels on a stage of {stage}: give the policy its size with `with_resolution`"
    )]
    FramebufferPastStage { size: Size, stage: Size },
    #[error("the {what} is {got} where {expected} is needed: make the sizes equal")]
    WrongSize { what: &'static str, got: Size, expected: Size },
    #[error("{count} {what} are past the limit of {limit}: use fewer")]
    TooMany { what: &'static str, count: usize, limit: usize },
    #[error("the store is full at {limit_mib} MiB: free images and maps that are no longer drawn")]
    StoreFull { limit_mib: u64 },
    #[error("an image or map was freed, or belongs to another renderer: add it again")]
    StaleHandle,
    #[error("the built-in font cannot be freed: every store keeps it")]
    BuiltinFreed,
    #[error("{what}: {remedy}")]
    WrongScope { what: &'static str, remedy: &'static str },
    #[error("an offscreen canvas was drawn into itself: draw it into a second one")]
    DrawnIntoItself,
    #[error("an offscreen canvas cannot be updated from an image: draw the image into it")]
    OffscreenUpdated,
    #[error("the glyph of an outline font can only be drawn: use a sprite of an image here")]
    OutlineGlyphMisused,
    #[error("a {0} tile cannot lie on its side: use square tiles, or draw it as a sprite")]
    OblongTileTurned(Size),
    #[error("the animation has no frames: give it at least one")]
    NoFrames,
    #[error("there is no tile {index} in a sheet of {count}: use a smaller index")]
    NoSuchTile { index: u32, count: u32 },
    #[error("cell {x},{y} is outside the {size} map: use a larger map")]
    OutsideMap { x: u32, y: u32, size: Size },
    #[error("the shader does not compile{}: {message}", line.map_or(String::new(), |line| format!(" at line {line}")))]
    Shader { line: Option<u32>, message: String },
    #[error("cannot use a {format} texture here: {remedy}")]
    Format { format: String, remedy: &'static str },

    #[error("cannot read {}: {reason}{}", one_line(path.display()), remedy::for_reading(reason))]
    Read {
        path: PathBuf,
        #[source]
        reason: Cause,
    },
    #[error("cannot write {}: {}", one_line(path.display()), remedy::for_writing(reason))]
    Write {
        path: PathBuf,
        #[source]
        reason: Cause,
    },
    // Parsers quote the damaged text, which can be long.
    #[error("{} is not a valid {format} file: {:.200}", one_line(name), one_line(reason))]
    Decode {
        name: String,
        format: &'static str,
        #[source]
        reason: Cause,
    },
    #[error("cannot read {}, which {} needs: {reason}{}", one_line(path.display()), one_line(wanted_by), remedy::for_reading(reason))]
    Missing {
        path: PathBuf,
        wanted_by: String,
        #[source]
        reason: Cause,
    },
    /// Any other error that came of a file's contents, such as a limit that it passes.
    #[error("{}: {reason}", one_line(name))]
    InFile {
        name: String,
        #[source]
        reason: Cause,
    },
    #[error("{} uses {}, which is not supported: {remedy}", one_line(name), one_line(feature))]
    Unsupported { name: String, feature: String, remedy: &'static str },
    #[error("there is no {what} named {name:?}: {}", remedy::for_names(known))]
    NoSuchName { what: &'static str, name: String, known: Vec<String> },
    #[error("the property {name:?} is {got:.80}, where {expected} is needed")]
    WrongType { name: String, got: String, expected: &'static str },
    #[error("the {what} is out of range: {remedy}")]
    OutOfRange { what: &'static str, remedy: &'static str },

    #[error("no graphics adapter ({0}): {advice}", advice = remedy::for_no_adapter())]
    NoAdapter(String),
    #[error("the GPU failed: {0}")]
    Gpu(String),
    #[error("cannot open a window: {0}")]
    NoWindow(String),
}

/// A drawing call that was left out of a frame, or a policy that was refused.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// The game's file and line: of the drawing call, or of the last call that built the policy.
    pub location: &'static Location<'static>,
    /// The image, offscreen canvas or map that it is about: by its file, or by where it was added.
    pub asset: Option<String>,
    /// What was wrong.
    pub cause: Error,
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.location)?;
        self.asset.iter().try_for_each(|asset| write!(f, "{}: ", one_line(asset)))?;
        write!(f, "{}", self.cause)
    }
}

impl fmt::Debug for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl StdError for Mistake {
    fn source(&self) -> Option<&(dyn StdError + 'static)> {
        Some(&self.cause)
    }
}

/// The message, and each deeper cause that it does not hold already.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = self.to_string();
        let own = if let Self::Other(own) = self { own.source() } else { None };
        for cause in std::iter::successors(own, |&cause| cause.source()).map(one_line) {
            if !text.contains(&cause) {
                text = format!("{text}: {cause}");
            }
        }
        f.write_str(&text)
    }
}

/// The compiler allows a conversion from every error only if it can tell that ours is not among
/// them. So the conversion asks for `Unpin`, which every other error has, and this takes it from ours.
impl Unpin for Error where for<'a> &'a Self: sealed::Unimplemented {}

mod sealed {
    pub trait Unimplemented {}
}

impl<E: Into<Box<dyn StdError + Send + Sync>> + Unpin> From<E> for Error {
    fn from(error: E) -> Self {
        let error = error.into();
        let layout = error.downcast_ref().copied().map(Self::Layout);
        let ours = layout.or_else(|| error.downcast_ref().cloned());
        ours.unwrap_or_else(|| Self::Other(error.into()))
    }
}

/// For an error that ends something on the side, while the game goes on.
#[cfg(feature = "window-core")]
pub(crate) fn log_or_print(error: impl fmt::Display) {
    log::error!("{error}");
    print_unless_logged(error);
}

#[cfg(feature = "window-core")]
pub(crate) fn print_unless_logged(message: impl fmt::Display) {
    use std::io::Write;
    if !log::log_enabled!(log::Level::Error) {
        let _ = writeln!(std::io::stderr(), "pixelstage: {message}");
    }
}

/// Names and quotes come from files, and may hold line breaks or a terminal's escapes.
fn one_line(text: impl fmt::Display) -> String {
    text.to_string().replace(char::is_control, " ")
}

impl Error {
    pub(crate) fn gpu(cause: impl ToString) -> Self {
        Self::Gpu(cause.to_string())
    }

    /// Gives the error the name of the file that it came of, unless it names one already.
    pub(crate) fn in_file(self, name: Option<&str>) -> Self {
        use Error::{Decode, InFile, Missing, Read, Unsupported};
        match (&self, name) {
            (
                Read { .. } | Missing { .. } | Decode { .. } | Unsupported { .. } | InFile { .. },
                _,
            )
            | (_, None) => self,
            (_, Some(name)) => InFile { name: name.into(), reason: Cause::from(self) },
        }
    }

    pub(crate) fn no_such_name(
        what: &'static str,
        name: &str,
        known: impl IntoIterator<Item: AsRef<str>>,
    ) -> Self {
        let known = known.into_iter().map(|name| name.as_ref().into()).collect();
        Self::NoSuchName { what, name: name.into(), known }
    }

    /// Refuses a size with a zero side or one past `limit`.
    pub(crate) fn check_size(what: &'static str, size: Size, limit: u32) -> Result<(), Self> {
        if size.is_empty() {
            Err(Self::Empty { what, size })
        } else if size.longest_side() > limit {
            Err(Self::TooLarge { what, size, limit })
        } else {
            Ok(())
        }
    }

    pub(crate) fn check_count(what: &'static str, count: usize, limit: usize) -> Result<(), Self> {
        if count > limit { Err(Self::TooMany { what, count, limit }) } else { Ok(()) }
    }
}
