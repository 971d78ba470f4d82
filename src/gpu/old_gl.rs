//! Refuses the OpenGL contexts on which wgpu binds the wrong textures. wgpu 30 takes compute
//! shaders to mean that GLSL can number its bindings, which needs GL 4.2. On an older context that
//! has them, such as NVIDIA's, every texture lands on unit 0.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use crate::Error;

pub(super) fn check_adapter(adapter: &wgpu::Adapter) -> Result<(), Error> {
    let flags = adapter.get_downlevel_capabilities().flags;
    check(&adapter.get_info(), || flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS))
}

/// For a device that a host lends without its adapter.
pub(super) fn check_device(device: &wgpu::Device) -> Result<(), Error> {
    check(&device.adapter_info(), || has_compute_shaders(device))
}

fn check(
    info: &wgpu::AdapterInfo,
    has_compute_shaders: impl FnOnce() -> bool,
) -> Result<(), Error> {
    let is_native_gl = cfg!(not(target_family = "wasm")) && info.backend == wgpu::Backend::Gl;
    // An ES context's version starts with words.
    let is_old = ["3.", "4.0", "4.1"].iter().any(|version| info.driver_info.starts_with(version));
    if is_native_gl && is_old && has_compute_shaders() {
        return Err(Error::Gpu(format!(
            "wgpu draws wrong pictures on OpenGL {}; set WGPU_BACKEND=vulkan",
            info.driver_info
        )));
    }
    Ok(())
}

/// A device does not give its downlevel flags, and its limits are only those that were asked for.
/// So this asks for a pipeline with no entry point. wgpu refuses it before the driver sees it, and
/// names the flag if that is missing. The error scope keeps the refusal from the host's handler.
fn has_compute_shaders(device: &wgpu::Device) -> bool {
    let (scope, label) =
        (device.push_error_scope(wgpu::ErrorFilter::Validation), Some("pixelstage probe"));
    let source = wgpu::ShaderSource::Wgsl("".into());
    drop(device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label,
        layout: None,
        module: &device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source }),
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    }));
    // Outside a browser the answer is ready at once.
    let refusal = pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop()));
    matches!(refusal, Poll::Ready(Some(error)) if !error.to_string().contains("COMPUTE_SHADERS"))
}
