//! Plans the canvas pass: every batch into its layer or offscreen canvas.

use wgpu::TextureView;

use super::effects::EffectInput;
use super::layers::{Grouping, Layer, with_margin};
use super::plan::{Call, Quad};
use super::planner::Planner;
use crate::Error;
use crate::content::Color;
use crate::draw::Effect;
use crate::draw::list::{Backdrop, Batch, Destination, Instance};
use crate::gpu::format::holds_linear_light;
use crate::gpu::resources::pipelines::{Blending, Filter, Shader};
use crate::gpu::resources::render_texture::RenderTexture;
use crate::layout::Rect;

impl Planner<'_> {
    /// Starts the bottom layer with the backdrop.
    pub fn backdrop(
        &mut self,
        base: &RenderTexture,
        import: Option<&TextureView>,
    ) -> Result<(), Error> {
        match (self.list.backdrop, import) {
            (Backdrop::Color(color), _) => self.draw_into(base, Some(color.with_alpha(255))),
            (Backdrop::Imported, Some(view)) => {
                let from_linear = holds_linear_light(view.texture().format())?;
                self.draw_into(base, Some(Color::BLACK));
                let shader = Shader::Present { filter: Filter::Nearest, opaque: true, from_linear };
                let (pipeline, bound) =
                    (self.pipeline(shader, Blending::Replace), self.bind_import(view));
                let quad = Quad::copy(Rect::of_size(self.list.layout().canvas()));
                self.quads(pipeline, [Some(bound), None, None], [quad]);
            }
            _ => {}
        }
        Ok(())
    }

    /// Draws one layer: into `base` if it is the bottom one.
    pub fn layer(
        &mut self,
        grouping: &Grouping,
        base: Option<&RenderTexture>,
    ) -> Result<Layer, Error> {
        let size = with_margin(self.list.layout().canvas(), self.bindings.max_side);
        let shade = (grouping.multiplies && base.is_none()).then(|| {
            let shade = self.take(size);
            self.draw_into(&shade, Some(Color::WHITE));
            shade
        });
        let color = base.cloned().unwrap_or_else(|| self.draw_into_new(size));
        let batches = &self.list.batches[grouping.batches.clone()];
        for run in batches.chunk_by(|a, b| a.is_on_canvas() && b.is_on_canvas()) {
            match run[0].destination {
                Destination::Layer(_) => {
                    self.batches_into(&color, run, Blending::Over)?;
                    shade
                        .iter()
                        .try_for_each(|shade| self.batches_into(shade, run, Blending::Cover))?;
                }
                Destination::Offscreen { texture } => {
                    let canvas = self
                        .store_textures
                        .texture(texture)?
                        .target
                        .as_ref()
                        .ok_or(Error::StaleHandle)?;
                    self.draw_into(canvas, run[0].clear);
                    self.batch(&run[0], Blending::Over)?;
                }
                Destination::Overlay => {}
            }
        }
        let mut layer =
            Layer { placing: grouping.placing, color, shade, used: Rect::of_size(size) };
        if let Some(effect) = &self.list.canvas_effect {
            layer.color = self.canvas_effect(effect, &layer, base.is_some());
        } else if base.is_none() {
            let on_layer = batches.iter().filter(|batch| batch.is_on_canvas());
            let quads = on_layer.flat_map(|batch| self.list.instances_of(batch));
            layer.used = quads.map(Instance::rect).reduce(Rect::span).unwrap_or_default();
        }
        Ok(layer)
    }

    fn canvas_effect(&mut self, effect: &Effect, layer: &Layer, opaque: bool) -> RenderTexture {
        let canvas = self.list.layout().canvas();
        let size = with_margin(canvas, self.bindings.max_side);
        let result = self.draw_into_new(size);
        let [width, height] = [0, 1].map(|i| match layer.placing.shift[i] {
            0 => canvas.sides()[i] as u32,
            _ => size.sides()[i] as u32,
        });
        let input = EffectInput {
            picture: &layer.color,
            size: (width, height).into(),
            viewport: Rect::of_size(canvas),
            scale: [1.0; 2],
            opaque,
        };
        self.effect(effect, input, Rect::of_size(size), Blending::Replace);
        result
    }

    fn batches_into(
        &mut self,
        picture: &RenderTexture,
        batches: &[Batch],
        normal: Blending,
    ) -> Result<(), Error> {
        self.draw_into(picture, None);
        batches.iter().try_for_each(|batch| self.batch(batch, normal))
    }

    /// Draws a batch in the current pass, with `normal` blending unless it multiplies.
    pub fn batch(&mut self, batch: &Batch, normal: Blending) -> Result<(), Error> {
        let blending = if batch.multiply { Blending::Multiply } else { normal };
        if !batch.instances.is_empty() && !self.kept_map(batch, blending) {
            let call = self.call_for(batch, blending)?;
            self.call(call);
        }
        Ok(())
    }

    pub fn call_for(&mut self, batch: &Batch, blending: Blending) -> Result<Call, Error> {
        let bound = |texture: u32| self.store_textures.texture(texture).map(|it| it.bound.clone());
        let page = bound(batch.page.unwrap_or_default())?;
        let cells = batch.map.map(|map| bound(map.texture)).transpose()?;
        let is_bare = || self.list.instances_of(batch).iter().all(Instance::is_bare);
        let shader = match cells {
            Some(_) => Shader::Tiles(batch.features),
            None if self.bindings.is_software && is_bare() => Shader::BareSprites,
            None => Shader::Sprites(batch.features),
        };
        let extras = batch.features.affine.then(|| self.extras()).flatten();
        Ok(Call {
            pipeline: self.pipeline(shader, blending),
            groups: [Some(page), extras, cells],
            reads_quads: false,
            range: batch.instances.clone(),
            viewport: None,
        })
    }
}
