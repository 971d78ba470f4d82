//! The outcome of showing a frame.

/// What became of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presented {
    /// It is on its way to the screen.
    Shown,
    /// The window is empty, hidden or busy. Wait a little before the next.
    Skipped,
    /// The device was lost. Call [`Surface::replace_device`](crate::Surface::replace_device) before the next.
    DeviceLost,
}
