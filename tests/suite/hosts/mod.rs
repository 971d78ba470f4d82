//! The renderer inside a host's own textures and passes.

mod canvas;
#[path = "../../../examples/cube/pass.rs"]
mod cube;
mod emulators;
#[cfg(target_os = "linux")]
mod old_gl;
mod passes;
