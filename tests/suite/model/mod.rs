//! A plain CPU model of the frame rule, and random draw lists to hold the renderer to it.

pub mod calls;
pub mod frame;
pub mod framebuffer;
mod grid;
pub mod ink;
pub mod lighting;
mod shapes;
pub mod stage;
mod stroke;
pub mod things;

pub use shapes::{blend, in_ellipse, in_polygon, in_triangle, on_line, on_rim};
