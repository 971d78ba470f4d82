//! Every shortcut for software drivers. They change no picture, a real GPU takes none of them, and
//! `PIXELSTAGE_SHORTCUTS=0` turns them all off. The rest of the crate sees only the three types here.

mod occlusion;
mod shortcuts;
mod tile_cache;
mod view_state;

#[cfg(all(feature = "window-core", target_os = "linux"))]
mod shared_memory;
#[cfg(all(feature = "window-core", target_os = "linux"))]
mod upscale;

#[cfg(all(feature = "window-core", target_os = "linux"))]
pub(crate) use shared_memory::SharedMemory;
pub(crate) use shortcuts::Shortcuts;
pub(crate) use view_state::ShortcutState;
