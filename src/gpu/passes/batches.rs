//! Plans the draw calls of batches.

use std::ops::Range;

use super::plan::Call;
use super::planner::Planner;
use crate::Error;
use crate::draw::Blend;
use crate::draw::list::{Batch, ShaderFeatures, SurfaceKind};
use crate::gpu::resources::blending::Blending;
use crate::gpu::resources::render_texture::RenderTexture;
use crate::gpu::resources::shaders::Shader;

/// What batches are drawn for.
#[derive(Clone, Copy)]
pub(crate) enum Plane<'a> {
    /// Their colours, and the normals that any lights among them shine on.
    Color(Option<&'a RenderTexture>),
    /// How much of each channel they leave of what is under them.
    Shade,
    /// Their normals and glow.
    Surface,
}

impl Planner<'_> {
    /// Draws the `wanted` batches of `commands` in the current pass, in as few calls as they allow.
    /// `wanted` is given each one's index too.
    pub fn batches(
        &mut self,
        commands: Range<usize>,
        plane: Plane,
        wanted: impl Fn(usize, &Batch) -> bool,
    ) -> Result<(), Error> {
        let mut open: Option<Batch> = None;
        for index in commands {
            let Some(batch) = self.frame.commands[index].batch() else { continue };
            if !wanted(index, batch) || open.as_mut().is_some_and(|open| open.absorb(batch)) {
                continue;
            }
            open.replace(batch.clone()).map_or(Ok(()), |full| self.batch(full, plane))?;
        }
        open.map_or(Ok(()), |last| self.batch(last, plane))
    }

    fn batch(&mut self, mut batch: Batch, plane: Plane) -> Result<(), Error> {
        let (key, mut normals) = (&mut batch.key, None);
        let mut blending = match key.blend {
            // The quads' tints have no alpha, so that adding can share a call with normal drawing.
            Blend::Add => Blending::Over,
            Blend::Subtract if key.is_gathered => Blending::Add,
            blend => blend.into(),
        };
        match plane {
            Plane::Color(surface) => normals = surface.filter(|_| key.features.light),
            Plane::Shade => blending = blending.remainder(),
            Plane::Surface if key.surface == SurfaceKind::Unlit || blending != Blending::Over => {
                return Ok(());
            }
            Plane::Surface => {
                let glow = key.surface == SurfaceKind::Glowing;
                key.features = ShaderFeatures { affine: true, surface: true, glow, ..key.features };
            }
        }
        if !batch.instances.is_empty() {
            let call = self.call_for(&batch, blending, normals)?;
            self.call(call);
        }
        Ok(())
    }

    /// `surface` holds the normals for a batch of lights.
    pub fn call_for(
        &mut self,
        batch: &Batch,
        blending: Blending,
        surface: Option<&RenderTexture>,
    ) -> Result<Call, Error> {
        let (stored, mut features) = (self.store_textures, batch.key.features);
        let own = stored.texture(batch.page.unwrap_or_default())?;
        let copy = batch.copy.and_then(|copy| self.plan.copies[copy as usize].as_ref());
        let (view, bound) =
            surface.or(copy).map_or((&own.view, &own.bound), |it| (&it.view, &it.nearest));
        let normals = own.normals.filter(|_| features.surface && batch.page.is_some());
        features.normals = surface.is_some() || normals.is_some();
        features.multisampled = features.affine && self.format.samples > 1;
        let page = match features.surface {
            true => self.plan.user.bind_pair(
                self.bindings,
                [view, normals.map_or(Ok(view), |it| stored.texture(it).map(|it| &it.view))?],
            ),
            false => bound.clone(),
        };
        let cells = batch.map.map(|(map, _)| stored.texture(map.texture)).transpose()?;
        let is_bare =
            !features.surface && self.bindings.shortcuts.draws_bare(self.frame.instances_of(batch));
        let extras = (features.affine && !is_bare).then(|| {
            self.plan.extras.reserve(self.bindings, "pixelstage extras", self.frame.extras.len())
        });
        let (pipeline, last_group) = match batch.key.material {
            Some(material) => {
                let code = &self.frame.recording.effects[material as usize].shader.code;
                let pipeline =
                    self.pipelines.user(self.bindings, code, Some(features), blending, self.format);
                (
                    pipeline,
                    Some(self.bind_material(material as usize, cells.map(|it| it.view.clone()))),
                )
            }
            None => {
                let shader = if is_bare { Shader::BareSprites } else { Shader::Quads(features) };
                (self.pipeline(shader, blending), cells.map(|it| it.bound.clone()))
            }
        };
        Ok(Call {
            pipeline,
            groups: [Some(page), extras, last_group],
            reads_quads: false,
            range: batch.instances.clone(),
            viewport: None,
        })
    }
}
