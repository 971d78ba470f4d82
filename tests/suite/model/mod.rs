//! A plain CPU model of the frame rule, and random draw lists to hold the renderer to it.

pub mod calls;
pub mod frame;
pub mod ink;
mod shapes;
pub mod stage;
pub mod things;

pub use shapes::{blend, in_ellipse, in_triangle, on_line, on_rim};
