//! Opens a device, for programs that do not have one.

use super::old_gl;
use crate::Error;

/// An adapter with an open device. Hosts that have their own device do not need this.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Connection {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

impl Connection {
    /// Starts wgpu for a device of our own. A browser can have WebGPU's API and no adapter for it,
    /// and then gets WebGL2.
    #[cfg(feature = "window-core")]
    pub(crate) async fn instance(mut descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
        // We make no indirect calls, and GL 3.3 loses the device over the shaders that check them.
        descriptor.flags.remove(wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL);
        wgpu::util::new_instance_with_webgpu_detection(descriptor).await
    }

    /// Opens the best adapter of `instance`, one that can present to `surface` if that is given.
    /// `WGPU_ADAPTER_NAME` and `WGPU_POWER_PREF` are honoured.
    pub async fn open(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Self, Error> {
        // wgpu's own reader of this variable panics when nothing matches.
        if let Ok(name) = std::env::var("WGPU_ADAPTER_NAME") {
            let named = instance.enumerate_adapters(wgpu::Backends::all()).await.into_iter().find(
                |adapter| {
                    adapter.get_info().name.to_lowercase().contains(&name.to_lowercase())
                        && surface.is_none_or(|surface| adapter.is_surface_supported(surface))
                },
            );
            let missing = || Error::NoAdapter(format!("none matches WGPU_ADAPTER_NAME={name:?}"));
            return Self::on_adapter(named.ok_or_else(missing)?).await;
        }
        let request = |power_preference| {
            instance.request_adapter(&wgpu::RequestAdapterOptions {
                power_preference,
                compatible_surface: surface,
                ..Default::default()
            })
        };
        let first = request(wgpu::PowerPreference::from_env().unwrap_or_default()).await;
        let first = first.map_err(|_| Error::NoAdapter("none was found".into()))?;
        // With no preference wgpu takes the system's first, which is right among GPUs. But it may be a
        // software driver, where the GPU has only GL. A preference has wgpu sort those last.
        if first.get_info().device_type == wgpu::DeviceType::Cpu
            && let Ok(better) = request(wgpu::PowerPreference::LowPower).await
            && better.get_info().device_type != wgpu::DeviceType::Cpu
            && let Ok(connection) = Self::on_adapter(better).await
        {
            return Ok(connection);
        }
        Self::on_adapter(first).await
    }

    /// Opens a device with WebGL2's limits, but with textures and buffers as large as `adapter`
    /// allows, since the default 2048 would cap the window.
    pub async fn on_adapter(adapter: wgpu::Adapter) -> Result<Self, Error> {
        old_gl::check_adapter(&adapter)?;
        let descriptor = wgpu::DeviceDescriptor {
            required_limits: wgpu::Limits {
                max_buffer_size: adapter.limits().max_buffer_size,
                ..wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits())
            },
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let opened = adapter.request_device(&descriptor).await;
        let (device, queue) = opened.map_err(Error::gpu)?;
        log::info!("rendering with {} on {}", adapter.get_info().name, adapter.get_info().backend);
        Ok(Self { adapter, device, queue })
    }
}
