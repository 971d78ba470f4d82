//! The pass that copies a layer's texture into its offscreen canvas. See transfer.wgsl.

use bevy::platform::collections::HashMap;
use bevy::utils::default;
use pixelstage::wgpu;

pub(crate) struct Transfer {
    device: wgpu::Device,
    shader: wgpu::ShaderModule,
    pipelines: HashMap<(wgpu::TextureFormat, bool), wgpu::RenderPipeline>,
}

impl Transfer {
    pub fn new(device: &wgpu::Device) -> Self {
        let shader = device.create_shader_module(wgpu::include_wgsl!("transfer.wgsl"));
        Self { device: device.clone(), shader, pipelines: default() }
    }

    /// `blended_encoded` says whether Bevy blended on encoded values, not in linear light.
    pub fn record(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        source: &wgpu::TextureView,
        target: &wgpu::TextureView,
        blended_encoded: bool,
    ) {
        let (label, format) = (Some("pixelstage transfer pass"), target.texture().format());
        let pipeline = self.pipelines.entry((format, blended_encoded)).or_insert_with(|| {
            self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label,
                layout: None,
                vertex: wgpu::VertexState {
                    module: &self.shader,
                    entry_point: Some("cover"),
                    compilation_options: default(),
                    buffers: &[],
                },
                fragment: Some(wgpu::FragmentState {
                    module: &self.shader,
                    entry_point: Some(if blended_encoded { "from_encoded" } else { "from_linear" }),
                    compilation_options: default(),
                    targets: &[Some(format.into())],
                }),
                primitive: default(),
                depth_stencil: None,
                multisample: default(),
                multiview_mask: None,
                cache: None,
            })
        });
        let resource = wgpu::BindingResource::TextureView(source);
        let bound = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry { binding: 0, resource }],
        });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label,
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target,
                depth_slice: None,
                resolve_target: None,
                ops: default(),
            })],
            ..default()
        });
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &bound, &[]);
        pass.draw(0..3, 0..1);
    }
}
