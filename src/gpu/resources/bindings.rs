//! The bind group layouts that all shaders share, and bind groups for them.

use wgpu::{
    BindGroup, BindGroupLayout, BindingResource, BindingType, Device, Queue, TextureFormat,
    TextureView,
};

use crate::gpu::device;
use crate::gpu::software::Shortcuts;
use crate::layout::Size;

/// The device, with everything needed to bind a resource on it.
pub(crate) struct Bindings {
    pub device: Device,
    queue: Queue,
    pub max_side: u32,
    pub shortcuts: Shortcuts,
    /// Whether it may render in tiles, as phones and Apple's GPUs do.
    pub may_be_tiled: bool,
    pub own_format: TextureFormat,
    pub uniform: BindGroupLayout,
    pub sampled: BindGroupLayout,
    /// A sampled texture, and a second one that is only loaded from.
    pub pair: BindGroupLayout,
    pub integers: BindGroupLayout,
    /// A tile map's cells, and a user's uniforms and images.
    pub user: BindGroupLayout,
    nearest: wgpu::Sampler,
    linear: wgpu::Sampler,
}

impl Bindings {
    pub fn new(device: &Device, queue: &Queue) -> Self {
        let layout = |label, types: &[BindingType]| {
            let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
            let entry = |(&ty, binding)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility,
                ty,
                count: None,
            };
            let entries: Vec<_> = types.iter().zip(0..).map(entry).collect();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: Some(label),
                entries: &entries,
            })
        };
        let texture = |sample_type| BindingType::Texture {
            sample_type,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let sampler = |label, filter| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                label: Some(label),
                mag_filter: filter,
                min_filter: filter,
                lod_max_clamp: 0.0,
                ..Default::default()
            })
        };
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let colors = texture(wgpu::TextureSampleType::Float { filterable: true });
        let integers = texture(wgpu::TextureSampleType::Uint);
        let filtering = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let adapter = device.adapter_info();
        let shortcuts = Shortcuts::of(&adapter);
        Self {
            device: device.clone(),
            queue: queue.clone(),
            max_side: device::max_side(device),
            shortcuts,
            may_be_tiled: !shortcuts.any && adapter.device_type != wgpu::DeviceType::DiscreteGpu,
            own_format: shortcuts.format(),
            uniform: layout("pixelstage uniform layout", &[uniform]),
            sampled: layout("pixelstage sampled texture layout", &[colors, filtering]),
            pair: layout("pixelstage texture pair layout", &[colors, filtering, colors]),
            integers: layout("pixelstage integer texture layout", &[integers]),
            user: layout(
                "pixelstage shader inputs layout",
                &[integers, uniform, colors, colors, colors, colors],
            ),
            nearest: sampler("pixelstage nearest sampler", wgpu::FilterMode::Nearest),
            linear: sampler("pixelstage linear sampler", wgpu::FilterMode::Linear),
        }
    }

    pub fn buffer(&self, label: &str, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    /// A texture that is only written and sampled.
    pub fn texture(&self, label: &str, size: Size, format: TextureFormat) -> TextureView {
        device::view_of(
            label,
            &device::texture(&self.device, label, size, format, wgpu::TextureUsages::empty()),
        )
    }

    /// Tells a shader the size of what it draws into. It never changes, so a queue write serves.
    pub fn bind_size(&self, label: &str, size: Size) -> BindGroup {
        let buffer = self.buffer(label, 16, wgpu::BufferUsages::UNIFORM);
        let value = [size.width as f32, size.height as f32, 0.0, 0.0];
        self.queue.write_buffer(&buffer, 0, bytemuck::bytes_of(&value));
        self.bind_uniform(label, &buffer)
    }

    fn bind_uniform(&self, label: &str, buffer: &wgpu::Buffer) -> BindGroup {
        self.bind(label, &self.uniform, [buffer.as_entire_binding()])
    }

    pub fn bind_nearest(&self, label: &str, view: &TextureView) -> BindGroup {
        self.bind(
            label,
            &self.sampled,
            [BindingResource::TextureView(view), BindingResource::Sampler(&self.nearest)],
        )
    }

    pub fn bind_linear(&self, label: &str, view: &TextureView) -> BindGroup {
        self.bind(
            label,
            &self.sampled,
            [BindingResource::TextureView(view), BindingResource::Sampler(&self.linear)],
        )
    }

    pub fn bind_integers(&self, label: &str, view: &TextureView) -> BindGroup {
        self.bind(label, &self.integers, [BindingResource::TextureView(view)])
    }

    pub fn bind_pair(&self, label: &str, first: &TextureView, second: &TextureView) -> BindGroup {
        let [first, second] = [first, second].map(BindingResource::TextureView);
        self.bind(label, &self.pair, [first, BindingResource::Sampler(&self.nearest), second])
    }

    pub fn bind<const N: usize>(
        &self,
        label: &str,
        layout: &BindGroupLayout,
        resources: [BindingResource; N],
    ) -> BindGroup {
        let entry = |(resource, binding)| wgpu::BindGroupEntry { binding, resource };
        let entries: Vec<_> = resources.into_iter().zip(0..).map(entry).collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some(label),
            layout,
            entries: &entries,
        })
    }
}
