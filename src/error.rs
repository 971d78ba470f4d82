//! The crate's error type.

use std::path::PathBuf;

use crate::layout::{LayoutError, Size};

/// Anything that can go wrong. Each message is one line that names the cause and the remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    #[error(transparent)]
    Layout(#[from] LayoutError),

    #[error("the {what} is {size}, past the limit of {limit} a side: use a smaller one")]
    TooLarge { what: &'static str, size: Size, limit: u32 },
    #[error("the {what} is {size}: give it at least one pixel")]
    Empty { what: &'static str, size: Size },
    #[error("{got} bytes were given for {size} pixels: give {} (RGBA, no row padding)", size.area() * 4)]
    WrongLength { size: Size, got: usize },
    #[error("the {what} is {got} where {expected} is needed: make the sizes equal")]
    WrongSize { what: &'static str, got: Size, expected: Size },
    #[error("{count} {what} are past the limit of {limit}: use fewer")]
    TooMany { what: &'static str, count: usize, limit: usize },
    #[error("the store is full at {limit_mib} MiB: free images and maps that are no longer drawn")]
    StoreFull { limit_mib: u64 },
    #[error("an image or map was freed, or belongs to another renderer: add it again")]
    StaleHandle,
    #[error("an offscreen canvas was drawn into itself: draw it into a second one")]
    DrawnIntoItself,
    #[error("an offscreen canvas cannot be updated from an image: draw the image into it")]
    OffscreenUpdated,
    #[error("a {0} tile cannot lie on its side: use square tiles, or draw it as a sprite")]
    OblongTileTurned(Size),
    #[error("the animation has no frames: give it at least one")]
    NoFrames,
    #[error("there is no tile {index} in a sheet of {count}: use a smaller index")]
    NoSuchTile { index: u32, count: u32 },
    #[error("cell {x},{y} is outside the {size} map: use a larger map")]
    OutsideMap { x: u32, y: u32, size: Size },
    #[error("the effect does not compile{}: {message}", line.map_or(String::new(), |line| format!(" at line {line}")))]
    Shader { line: Option<u32>, message: String },
    #[error("cannot use a {format} texture here: {remedy}")]
    Format { format: String, remedy: &'static str },

    #[error("cannot read {}: {reason}; check the path and its permissions", one_line(path.display()))]
    Read { path: PathBuf, reason: String },
    #[error("cannot write {}: {reason}; choose a file in a folder that you can write to", one_line(path.display()))]
    Write { path: PathBuf, reason: String },
    #[error(
        "{} is not a valid {format} file: {}; export it again",
        one_line(name),
        one_line(reason)
    )]
    Decode { name: String, format: &'static str, reason: String },
    #[error("cannot read {}, which {} needs: {reason}; put it there, or correct the path", one_line(path.display()), one_line(wanted_by))]
    Missing { path: PathBuf, wanted_by: String, reason: String },
    #[error("{} uses {}, which is not supported: {remedy}", one_line(name), one_line(feature))]
    Unsupported { name: String, feature: String, remedy: &'static str },
    #[error("there is no {what} named {name:?}: use one of {known:?}")]
    NoSuchName { what: &'static str, name: String, known: Vec<String> },
    #[error("the {what} is out of range: {remedy}")]
    OutOfRange { what: &'static str, remedy: &'static str },

    #[error(
        "no graphics adapter ({0}): install a GPU driver or a software one (Debian: \
         mesa-vulkan-drivers libvulkan1 libegl1 libgl1-mesa-dri), and check WGPU_BACKEND"
    )]
    NoAdapter(String),
    #[error("the GPU failed: {0}; update its driver, or try another WGPU_BACKEND")]
    Gpu(String),
    #[error("cannot open a window: {0}; set DISPLAY or WAYLAND_DISPLAY, or render without one")]
    NoWindow(String),
}

/// Names and quotes come from files, and may hold line breaks or a terminal's escapes.
fn one_line(text: impl std::fmt::Display) -> String {
    text.to_string().replace(char::is_control, " ")
}

impl Error {
    pub(crate) fn gpu(cause: impl ToString) -> Self {
        Self::Gpu(cause.to_string())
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
