//! Adds passes and calls to a plan.

use wgpu::{BindGroup, RenderPipeline, TextureView};

use super::plan::{Call, Pass, Plan, Quad};
use crate::content::Color;
use crate::draw::DrawList;
use crate::gpu::TargetFormat;
use crate::gpu::resources::bindings::Bindings;
use crate::gpu::resources::pipelines::{Blending, Filter, Pipelines, Shader};
use crate::gpu::resources::render_texture::RenderTexture;
use crate::gpu::resources::store_textures::StoreTextures;
use crate::layout::Size;

pub(crate) struct Planner<'a> {
    pub bindings: &'a Bindings,
    pub pipelines: &'a mut Pipelines,
    pub store_textures: &'a StoreTextures,
    pub list: &'a DrawList,
    pub plan: &'a mut Plan,
    /// That of the current pass.
    pub format: TargetFormat,
}

impl Planner<'_> {
    /// Goes on drawing into `picture`, in a new pass if need be.
    pub fn draw_into(&mut self, picture: &RenderTexture, clear: Option<Color>) {
        let current = self.plan.passes.last().and_then(|pass| pass.view.as_ref());
        if clear.is_some() || current != Some(&picture.view) {
            self.begin(
                Some(picture.view.clone()),
                picture.as_target.clone(),
                clear,
                self.bindings.own_format.into(),
            );
        }
    }

    /// A picture from the pool, holding anything.
    pub fn take(&mut self, size: Size) -> RenderTexture {
        self.plan.pool.take(self.bindings, size, self.bindings.own_format)
    }

    /// Starts a pass into a transparent picture from the pool.
    pub fn draw_into_new(&mut self, size: Size) -> RenderTexture {
        let picture = self.take(size);
        self.draw_into(&picture, Some(Color::TRANSPARENT));
        picture
    }

    /// Starts the host's pass, which comes last.
    pub fn draw_into_screen(&mut self, size: Size, format: TargetFormat) {
        self.plan.screen.take_if(|(old, _)| *old != size);
        let bound =
            self.plan.screen.get_or_insert_with(|| (size, self.bindings.bind_size(size))).1.clone();
        self.begin(None, bound, None, format);
    }

    fn begin(
        &mut self,
        view: Option<TextureView>,
        size: BindGroup,
        clear: Option<Color>,
        format: TargetFormat,
    ) {
        let first = self.plan.calls.len();
        self.plan.passes.push(Pass { view, size, clear, calls: first..first });
        self.format = format;
    }

    pub fn pipeline(&mut self, shader: Shader, blending: Blending) -> RenderPipeline {
        self.pipelines.get(self.bindings, shader, blending, self.format)
    }

    pub fn extras(&self) -> Option<BindGroup> {
        self.plan.extras.as_ref().map(|(_, bound)| bound.clone())
    }

    pub fn bind_import(&mut self, view: &TextureView) -> BindGroup {
        self.plan.import.take_if(|(old, _)| old != view);
        self.plan
            .import
            .get_or_insert_with(|| (view.clone(), self.bindings.bind_nearest(view)))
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
        self.call(Call {
            pipeline,
            groups,
            reads_quads: true,
            viewport: None,
            range: first..self.plan.quads.len() as u32,
        });
    }

    /// Draws from `picture` with the present shader. `opaque` ignores its alpha.
    pub fn blit(
        &mut self,
        picture: &RenderTexture,
        filter: Filter,
        opaque: bool,
        blending: Blending,
        quads: impl IntoIterator<Item = Quad>,
    ) {
        let pipeline =
            self.pipeline(Shader::Present { filter, opaque, from_linear: false }, blending);
        let bound = if filter == Filter::Sharp { &picture.linear } else { &picture.nearest };
        self.quads(pipeline, [Some(bound.clone()), None, None], quads);
    }
}
