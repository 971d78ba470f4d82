//! What all views on one device share.

use std::fmt;
use std::sync::Arc;

use super::old_gl;
use super::resources::bindings::Bindings;
use super::resources::pipelines::Pipelines;
use super::resources::store_textures::StoreTextures;
use super::resources::upload::Uploader;
use crate::Error;
use crate::content::{Offscreen, Store};

/// Holds what the [`View`](super::View)s on one device share: images, maps and pipelines. It only
/// borrows the device, and never submits, polls or installs a handler on it.
pub struct Renderer {
    /// The images, offscreen canvases and tile maps that can be drawn. It can be swapped for another
    /// store and back. One that comes from another renderer has transparent offscreen canvases.
    pub store: Store,
    pub(super) on_device: OnDevice,
}

/// All that is lost with a device.
pub(super) struct OnDevice {
    /// Tells a view whether its own textures were made for this.
    pub identity: Arc<()>,
    /// The error for every frame, if the device would draw wrong pictures.
    pub usable: Result<(), Error>,
    pub bindings: Bindings,
    pub pipelines: Pipelines,
    pub uploader: Uploader,
    pub store_textures: StoreTextures,
}

impl Renderer {
    /// A renderer on the host's device, which needs no features and only WebGL2's limits. If it
    /// is an old OpenGL device on which wgpu binds the wrong textures, every `prepare` says so.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let on_device = OnDevice::new(device, queue);
        Self { store: Store::new(on_device.bindings.max_side), on_device }
    }

    /// Carries on with a new device after the old one was lost. Every handle and view stays
    /// valid. Offscreen canvases come back transparent.
    pub fn move_to(&mut self, device: &wgpu::Device, queue: &wgpu::Queue) {
        self.on_device = OnDevice::new(device, queue);
    }

    /// Lends an offscreen canvas to a pass of the host's, to be recorded into `encoder` before a
    /// view is prepared. It holds premultiplied, encoded sRGB. Ask its texture for the format,
    /// which depends on the device, and ask for it again each frame.
    pub fn offscreen_texture(
        &mut self,
        canvas: Offscreen,
        encoder: &mut wgpu::CommandEncoder,
    ) -> Result<wgpu::TextureView, Error> {
        let OnDevice { bindings, uploader, store_textures, .. } = &mut self.on_device;
        let handle = canvas.sprite().handle;
        self.store.check(handle)?;
        Error::check_size("offscreen canvas", canvas.sprite().size(), bindings.max_side)?;
        let synced = store_textures.sync(&mut self.store, bindings, uploader, encoder);
        uploader.finish(encoder);
        synced?;
        Ok(store_textures.texture(handle.texture)?.view.clone())
    }
}

impl OnDevice {
    fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self {
            identity: Arc::new(()),
            usable: old_gl::check_device(device),
            bindings: Bindings::new(device, queue),
            pipelines: Pipelines::default(),
            uploader: Uploader::new(device),
            store_textures: StoreTextures::default(),
        }
    }
}

impl fmt::Debug for Renderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Renderer").field("store", &self.store).finish_non_exhaustive()
    }
}
