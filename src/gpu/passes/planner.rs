//! Adds passes and calls to a plan.

use wgpu::{BindGroup, RenderPipeline, TextureView};

use super::plan::{Call, Pass, Plan};
use crate::content::Color;
use crate::draw::list::Resolved;
use crate::gpu::TargetFormat;
use crate::gpu::resources::bindings::Bindings;
use crate::gpu::resources::blending::Blending;
use crate::gpu::resources::pipelines::Pipelines;
use crate::gpu::resources::quad::Quad;
use crate::gpu::resources::render_texture::RenderTexture;
use crate::gpu::resources::shaders::{Filter, Shader};
use crate::gpu::resources::store_textures::StoreTextures;
use crate::layout::{ScreenRect, Size};

pub(crate) struct Planner<'a> {
    pub bindings: &'a Bindings,
    pub pipelines: &'a mut Pipelines,
    pub store_textures: &'a StoreTextures,
    pub frame: Resolved<'a>,
    pub plan: &'a mut Plan,
    /// That of the current pass.
    pub format: TargetFormat,
}

impl Planner<'_> {
    /// Goes on drawing into `texture`, in a new pass if need be.
    pub fn draw_into(
        &mut self,
        label: &'static str,
        texture: &RenderTexture,
        clear: Option<Color>,
    ) {
        let current = self.plan.passes.last().and_then(|pass| pass.view.as_ref());
        if clear.is_some() || current != Some(&texture.view) {
            self.begin(label, Some(texture.view.clone()), texture.as_target.clone(), clear);
            self.format = self.bindings.own_format.into();
        }
    }

    /// A texture from the pool for the rest of the frame, holding anything.
    pub fn take(&mut self, size: Size) -> RenderTexture {
        self.plan.pool.take(
            self.bindings,
            "pixelstage layer or screen texture",
            size,
            self.bindings.own_format,
        )
    }

    /// Like [`take`](Self::take), but it may be given back for others to use.
    pub fn borrow(&mut self, size: Size) -> RenderTexture {
        let spare = self.plan.spare.iter().position(|texture| {
            size.fits_in(texture.size()) && texture.size().area() <= 8 * size.area() + (1 << 16)
        });
        spare.map(|index| self.plan.spare.swap_remove(index)).unwrap_or_else(|| self.take(size))
    }

    /// Borrows a texture of `size`, and copies `rect` of `texture` to it.
    pub fn borrow_copy(
        &mut self,
        texture: &RenderTexture,
        size: Size,
        rect: ScreenRect,
    ) -> RenderTexture {
        let copy = self.borrow(size);
        self.copy(texture, &copy, rect);
        copy
    }

    pub fn give_back(&mut self, texture: RenderTexture) {
        self.plan.spare.push(texture);
    }

    /// Starts a pass into a transparent texture from the pool.
    pub fn draw_into_new(&mut self, label: &'static str, size: Size) -> RenderTexture {
        let texture = self.take(size);
        self.draw_into(label, &texture, Some(Color::TRANSPARENT));
        texture
    }

    /// Starts a pass into `to`, and copies `rect` of `from` there.
    pub fn copy(&mut self, from: &RenderTexture, to: &RenderTexture, rect: ScreenRect) {
        self.draw_into("pixelstage copy pass", to, Some(Color::TRANSPARENT));
        self.blit(from, Filter::Nearest, false, Blending::Replace, [Quad::copy(rect)]);
    }

    /// Starts the host's pass, which comes last.
    pub fn draw_into_screen(&mut self, size: Size, format: TargetFormat) {
        self.plan.screen.take_if(|(old, _)| *old != size);
        let make = || (size, self.bindings.bind_size("pixelstage screen size", size));
        let bound = self.plan.screen.get_or_insert_with(make).1.clone();
        self.begin("pixelstage present pass", None, bound, None);
        self.format = format;
    }

    fn begin(
        &mut self,
        label: &'static str,
        view: Option<TextureView>,
        size: BindGroup,
        clear: Option<Color>,
    ) {
        let first = self.plan.calls.len();
        self.plan.passes.push(Pass { label, view, size, clear, calls: first..first });
    }

    pub fn pipeline(&mut self, shader: Shader, blending: Blending) -> RenderPipeline {
        self.pipelines.get(self.bindings, shader, blending, self.format)
    }

    pub fn bind_import(&mut self, view: &TextureView) -> BindGroup {
        self.plan.import.take_if(|(old, _)| old != view);
        self.plan
            .import
            .get_or_insert_with(|| {
                (view.clone(), self.bindings.bind_nearest("pixelstage host texture", view))
            })
            .1
            .clone()
    }

    pub fn call(&mut self, call: Call) {
        self.plan.calls.push(call);
        if let Some(pass) = self.plan.passes.last_mut() {
            pass.calls.end += 1;
        }
    }

    pub fn quads(
        &mut self,
        pipeline: RenderPipeline,
        groups: [Option<BindGroup>; 3],
        quads: impl IntoIterator<Item = Quad>,
    ) {
        let first = self.plan.quads.len() as u32;
        self.plan.quads.extend(quads);
        let range = first..self.plan.quads.len() as u32;
        if !range.is_empty() {
            self.call(Call { pipeline, groups, reads_quads: true, viewport: None, range });
        }
    }

    /// Draws from `texture` with the present shader. `opaque` ignores its alpha.
    pub fn blit(
        &mut self,
        texture: &RenderTexture,
        filter: Filter,
        opaque: bool,
        blending: Blending,
        quads: impl IntoIterator<Item = Quad>,
    ) {
        self.blit_bound(texture.bound_for(filter), filter, opaque, blending, quads);
    }

    /// Like [`blit`](Self::blit), from any texture that is bound with the sampler for `filter`.
    pub fn blit_bound(
        &mut self,
        bound: &BindGroup,
        filter: Filter,
        opaque: bool,
        blending: Blending,
        quads: impl IntoIterator<Item = Quad>,
    ) {
        let mut quads = quads.into_iter().peekable();
        if quads.peek().is_none() {
            return;
        }
        let pipeline =
            self.pipeline(Shader::Present { filter, opaque, from_linear: false }, blending);
        self.quads(pipeline, [Some(bound.clone()), None, None], quads);
    }
}
