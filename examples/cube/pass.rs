//! The host's own 3D pass. All it takes from the renderer is the canvas.

use pixelstage::{CanvasTexture, Size};

const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

pub struct CubePass {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipeline: wgpu::RenderPipeline,
    turn: wgpu::Buffer,
    bindings: wgpu::BindGroup,
    depth: Option<(Size, wgpu::TextureView)>,
}

impl CubePass {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let module = &device.create_shader_module(wgpu::include_wgsl!("cube.wgsl"));
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("cube"),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: Default::default(),
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Less),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(CanvasTexture::FORMAT.into())],
            }),
            multiview_mask: None,
            cache: None,
        });
        let turn = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("turn"),
            size: 16,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("turn"),
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: turn.as_entire_binding() }],
        });
        Self { device: device.clone(), queue: queue.clone(), pipeline, turn, bindings, depth: None }
    }

    pub fn record(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        canvas: &CanvasTexture,
        angle: f32,
    ) {
        // The depth buffer follows the texture, and the viewport the canvas in its corner.
        self.depth.take_if(|(size, _)| *size != canvas.texture_size);
        let (_, depth) = self.depth.get_or_insert_with(|| {
            let texture = self.device.create_texture(&wgpu::TextureDescriptor {
                label: Some("depth"),
                size: canvas.view.texture().size(),
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: DEPTH,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
                view_formats: &[],
            });
            (canvas.texture_size, texture.create_view(&Default::default()))
        });
        let (width, height) = (canvas.canvas.width as f32, canvas.canvas.height as f32);
        self.queue.write_buffer(&self.turn, 0, bytemuck::bytes_of(&[angle, height / width]));

        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &canvas.view,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color { r: 0.0, g: 0.0, b: 0.2, a: 1.0 }),
                    store: wgpu::StoreOp::Store,
                },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: depth,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(1.0),
                    store: wgpu::StoreOp::Discard,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_viewport(0.0, 0.0, width, height, 0.0, 1.0);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.draw(0..36, 0..1);
    }
}
