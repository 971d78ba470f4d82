//! What all stages on egui's device share: the renderer, and the formats of egui's pass.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use egui_wgpu::RendererOptions;
use pixelstage::{Renderer, Store, TargetFormat, wgpu};

/// A renderer on egui's device. Clones share it.
#[derive(Clone)]
pub struct Host {
    renderer: Arc<Mutex<Renderer>>,
    format: TargetFormat,
}

impl Host {
    /// For an `egui_wgpu::Renderer` that was made with the same device, format and options.
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        color: wgpu::TextureFormat,
        options: RendererOptions,
    ) -> Self {
        let (depth, samples) = (options.depth_stencil_format, options.msaa_samples.max(1));
        let renderer = Arc::new(Mutex::new(Renderer::new(device, queue)));
        Self { renderer, format: TargetFormat { color, depth, samples } }
    }

    /// For an eframe app that was started with `options`. eframe does not say what depth buffer and
    /// MSAA it has, so they are read from those.
    #[cfg(all(feature = "eframe", not(target_family = "wasm")))]
    pub fn from_eframe(
        context: &eframe::CreationContext<'_>,
        options: &eframe::NativeOptions,
    ) -> Result<Self, pixelstage::Error> {
        let gpu = context.wgpu_render_state.as_ref().ok_or_else(|| {
            pixelstage::Error::Gpu("eframe is not using wgpu: choose `Renderer::Wgpu`".into())
        })?;
        let (depth, stencil) = (options.depth_buffer, options.stencil_buffer);
        let options = RendererOptions {
            msaa_samples: options.multisampling.into(),
            depth_stencil_format: egui_wgpu::depth_format_from_bits(depth, stencil),
            ..Default::default()
        };
        Ok(Self::new(&gpu.device, &gpu.queue, gpu.target_format, options))
    }

    /// The attachments of egui's render pass.
    pub fn format(&self) -> TargetFormat {
        self.format
    }

    /// Lends the images, fonts and tile maps that every stage can draw. Do not call it inside itself.
    pub fn store<R>(&self, change: impl FnOnce(&mut Store) -> R) -> R {
        change(&mut self.renderer().store)
    }

    pub(crate) fn renderer(&self) -> MutexGuard<'_, Renderer> {
        self.renderer.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Host").field("format", &self.format).finish_non_exhaustive()
    }
}
