//! What effects and materials read: uniforms and images. Twin of `shaders/user.wgsl`.

use std::collections::HashMap;

use bytemuck::{Pod, Zeroable};
use wgpu::{BindGroup, BindingResource, Buffer, TextureView};

use super::bindings::Bindings;
use super::upload::Uploader;
use crate::Error;
use crate::draw::user_shader::{MAX_IMAGES, MAX_UNIFORMS};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Uniforms {
    pub viewport: [f32; 4],
    pub rect: [f32; 4],
    pub size: [f32; 2],
    pub scale: [f32; 2],
    pub origin: [i32; 2],
    pub grid: [i32; 2],
    pub texels: [i32; 4],
    pub opaque: [f32; 4],
    pub images: [[i32; 8]; MAX_IMAGES],
    pub values: [[f32; 4]; MAX_UNIFORMS],
}

#[derive(PartialEq, Eq, Hash)]
#[allow(clippy::large_enum_variant, reason = "a box would allocate for each lookup")]
enum Key {
    /// The uniforms, a tile map's cells, and the images.
    User(Buffer, Option<TextureView>, [TextureView; MAX_IMAGES]),
    Pair([TextureView; 2]),
}

/// A buffer for each use of a shader in a frame, and the bind groups that frames keep needing.
#[derive(Default)]
pub(crate) struct UserBindings {
    values: Vec<Uniforms>,
    buffers: Vec<Buffer>,
    /// Each with the frames since it was last used.
    groups: HashMap<Key, (BindGroup, u32)>,
    /// Bound in place of a tile map's cells.
    no_cells: Option<TextureView>,
}

impl UserBindings {
    /// A bind group keeps its textures alive, so one that is not needed goes soon.
    const IDLE_FRAMES: u32 = 60;

    pub fn clear(&mut self) {
        self.values.clear();
    }

    pub fn end_frame(&mut self) {
        self.groups.retain(|_, (_, idle)| {
            *idle += 1;
            *idle <= Self::IDLE_FRAMES
        });
    }

    pub fn add(&mut self, bindings: &Bindings, uniforms: Uniforms) -> Buffer {
        if self.buffers.len() == self.values.len() {
            let size = size_of::<Uniforms>() as u64;
            self.buffers.push(bindings.buffer(
                "pixelstage shader uniforms",
                size,
                wgpu::BufferUsages::UNIFORM,
            ));
        }
        self.values.push(uniforms);
        self.buffers[self.values.len() - 1].clone()
    }

    pub fn bind(
        &mut self,
        bindings: &Bindings,
        uniforms: Buffer,
        cells: Option<TextureView>,
        images: [TextureView; MAX_IMAGES],
    ) -> BindGroup {
        self.group(bindings, Key::User(uniforms, cells, images))
    }

    /// Two textures in one group, the first with a sampler.
    pub fn bind_pair(&mut self, bindings: &Bindings, pair: [&TextureView; 2]) -> BindGroup {
        self.group(bindings, Key::Pair(pair.map(Clone::clone)))
    }

    fn group(&mut self, bindings: &Bindings, key: Key) -> BindGroup {
        let mut make = |key: &Key| match key {
            Key::Pair([first, second]) => {
                bindings.bind_pair("pixelstage texture pair", first, second)
            }
            Key::User(uniforms, cells, images) => {
                let make = || {
                    bindings.texture(
                        "pixelstage unused cells",
                        (1, 1).into(),
                        wgpu::TextureFormat::R32Uint,
                    )
                };
                let cells = BindingResource::TextureView(
                    cells.as_ref().unwrap_or_else(|| self.no_cells.get_or_insert_with(make)),
                );
                let [a, b, c, d] = images.each_ref().map(BindingResource::TextureView);
                bindings.bind(
                    "pixelstage shader inputs",
                    &bindings.user,
                    [cells, uniforms.as_entire_binding(), a, b, c, d],
                )
            }
        };
        let (group, idle) = self.groups.entry(key).or_insert_with_key(|key| (make(key), 0));
        *idle = 0;
        group.clone()
    }

    pub fn upload(
        &self,
        uploader: &mut Uploader,
        encoder: &mut wgpu::CommandEncoder,
    ) -> Result<(), Error> {
        let mut uses = self.values.iter().zip(&self.buffers);
        uses.try_for_each(|(value, buffer)| {
            uploader.buffer(encoder, buffer, &[bytemuck::bytes_of(value)])
        })
    }
}
