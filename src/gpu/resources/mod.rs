//! The GPU objects that passes use, and moving bytes to and from them.

pub(crate) mod bindings;
pub(crate) mod blending;
pub(crate) mod data_texture;
pub(crate) mod framebuffer;
pub(crate) mod history;
pub(crate) mod pipelines;
pub(crate) mod quad;
pub(crate) mod readback;
pub(crate) mod render_texture;
pub(crate) mod shaders;
pub(crate) mod store_textures;
pub(crate) mod submit_guard;
pub(crate) mod upload;
pub(crate) mod user_bindings;
