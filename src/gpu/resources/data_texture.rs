//! A table of integers that shaders read by index. WebGL2 has no storage buffers.

use wgpu::{BindGroup, CommandEncoder, TextureView};

use super::bindings::Bindings;
use super::upload::{Texels, Uploader};
use crate::Error;
use crate::draw::list::{Affine, Extra};
use crate::layout::{Region, Size};

const WIDTH: usize = Affine::EXTRAS_PER_ROW;

#[derive(Default)]
pub(crate) struct DataTexture {
    texture: Option<(TextureView, BindGroup)>,
    /// How many textures were made since this was last taken.
    pub made: u32,
}

impl DataTexture {
    /// Makes room for `count` entries, and gives the binding.
    pub fn reserve(&mut self, bindings: &Bindings, label: &str, count: usize) -> BindGroup {
        let rows = count.div_ceil(WIDTH).max(1) as u32;
        self.texture.take_if(|(view, _)| view.texture().height() < rows);
        let make = || {
            self.made += 1;
            let size = Size::new(WIDTH as u32, rows.next_power_of_two().min(bindings.max_side));
            let view = bindings.texture(label, size, wgpu::TextureFormat::Rgba32Uint);
            (view.clone(), bindings.bind_integers(label, &view))
        };
        self.texture.get_or_insert_with(make).1.clone()
    }

    /// Sends as many of `entries` as there is room for.
    pub fn upload(
        &self,
        uploader: &mut Uploader,
        encoder: &mut CommandEncoder,
        entries: &[Extra],
    ) -> Result<(), Error> {
        let Some((view, _)) = self.texture.as_ref().filter(|_| !entries.is_empty()) else {
            return Ok(());
        };
        let rows = (entries.len().div_ceil(WIDTH) as u32).min(view.texture().height());
        let region = Region::new(0, 0, entries.len().min(WIDTH) as u32, rows);
        let texels = Texels {
            data: bytemuck::cast_slice(entries),
            stride: WIDTH * 16,
            region,
            recurs: true,
        };
        uploader.texture(encoder, view.texture(), texels)
    }
}
