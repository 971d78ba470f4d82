//! The one switch: which shortcuts a device takes.

use wgpu::{AdapterInfo, Backend, DeviceType, TextureFormat};

use crate::draw::list::Instance;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shortcuts {
    /// Whether the device is treated as a software driver.
    pub any: bool,
    /// Whether plain textured rectangles take Mesa's fast path, which its Vulkan has.
    pub(super) fast_copies: bool,
}

impl Shortcuts {
    pub fn of(adapter: &AdapterInfo) -> Self {
        let is_off = std::env::var_os("PIXELSTAGE_SHORTCUTS").is_some_and(|value| value == "0");
        let any = adapter.device_type == DeviceType::Cpu && !is_off;
        Self { any, fast_copies: any && adapter.backend == Backend::Vulkan }
    }

    /// The format of pages and of every texture that we draw into. The fast path is BGRA only.
    pub fn format(self) -> TextureFormat {
        if self.fast_copies { TextureFormat::Bgra8Unorm } else { TextureFormat::Rgba8Unorm }
    }

    /// Whether an emulator's picture stays in the draw list, where a window can read it without
    /// the driver.
    pub fn reads_framebuffers(self) -> bool {
        self.fast_copies
    }

    /// Whether `quads` go through the shader that shows texels as they are, which is half the work.
    pub fn draws_bare(self, quads: &[Instance]) -> bool {
        self.any && quads.iter().all(|quad| quad.tint == u32::MAX && quad.source.decode().is_some())
    }
}
