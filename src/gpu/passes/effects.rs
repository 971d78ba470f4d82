//! Plans users' effects over the canvas, an offscreen canvas or the screen.

use super::grid::Grid;
use super::planner::Planner;
use super::subdivision::Subdivision;
use crate::content::Color;
use crate::draw::Effect;
use crate::draw::list::Stage;
use crate::gpu::resources::effect_uniforms::Uniforms;
use crate::gpu::resources::pipelines::Blending;
use crate::gpu::resources::quad::Quad;
use crate::gpu::resources::render_texture::RenderTexture;
use crate::layout::{Rect, ScreenRect, Size};

const LABEL: &str = "pixelstage effect pass";

/// The picture that an effect reads.
#[derive(Clone, Copy)]
pub(crate) struct EffectInput<'a> {
    /// In the effect's pixels.
    pub size: Size,
    pub viewport: ScreenRect,
    pub scale: [f64; 2],
    pub opaque: bool,
    /// How the pixels are cut into texels, and each texel's grid if there are several.
    pub subdivision: Option<(&'a Subdivision, Option<&'a RenderTexture>)>,
}

impl EffectInput<'_> {
    fn unscaled(size: Size, opaque: bool) -> Self {
        Self { size, viewport: Rect::of_size(size), scale: [1.0; 2], opaque, subdivision: None }
    }

    fn texels(&self) -> Size {
        self.subdivision.map_or(self.size, |(subdivision, _)| subdivision.size())
    }
}

impl Planner<'_> {
    /// Runs the canvas's effects, each over the result of the one before.
    pub fn canvas_effects(
        &mut self,
        composed: RenderTexture,
        subdivision: &Subdivision,
        grids: Option<&RenderTexture>,
    ) -> RenderTexture {
        let input = EffectInput {
            subdivision: Some((subdivision, grids)),
            ..EffectInput::unscaled(subdivision.canvas, true)
        };
        let calls = self.frame.recording.effects.iter().filter(|call| call.stage == Stage::Canvas);
        let grid = Grid::Subdivided(subdivision);
        self.chain(
            composed,
            input,
            calls.map(|call| (&call.effect, call.clip.map(|clip| grid.clipped(clip)))),
        )
    }

    pub fn offscreen_effect(&mut self, canvas: &RenderTexture, index: usize) {
        let (call, size) = (&self.frame.recording.effects[index], canvas.size());
        let before = self.scratch(size);
        self.copy(canvas, &before, size);
        self.draw_into(LABEL, canvas, None);
        let rect = call.clip.map_or(Rect::of_size(size), |clip| clip.whole_pixels());
        self.effect(
            &call.effect,
            &before,
            EffectInput::unscaled(size, false),
            rect,
            Blending::Replace,
        );
    }

    /// Runs each effect over its rectangle, or over everything, and gives the result. It leaves
    /// `texture` as it is, and takes two more at most.
    pub fn chain<'e>(
        &mut self,
        mut texture: RenderTexture,
        input: EffectInput,
        effects: impl Iterator<Item = (&'e Effect, Option<ScreenRect>)>,
    ) -> RenderTexture {
        let (size, mut targets) = (input.texels(), [None, None]);
        for ((effect, rect), turn) in effects.zip([0, 1].into_iter().cycle()) {
            let target: &RenderTexture = targets[turn].get_or_insert_with(|| self.take(size));
            match rect {
                Some(_) => self.copy(&texture, target, size),
                None => self.draw_into(LABEL, target, Some(Color::TRANSPARENT)),
            }
            self.effect(
                effect,
                &texture,
                input,
                rect.unwrap_or(Rect::of_size(size)),
                Blending::Replace,
            );
            texture = target.clone();
        }
        texture
    }

    /// Draws `rect` of the effect's result in the current pass.
    pub fn effect(
        &mut self,
        effect: &Effect,
        texture: &RenderTexture,
        input: EffectInput,
        rect: ScreenRect,
        blending: Blending,
    ) {
        let (x, y, width, height) = input.viewport.to_tuple();
        let parts = input.subdivision.map_or([1; 2], |(subdivision, _)| subdivision.parts());
        let last = input.texels().sides().map(|side| side - 1);
        let uniforms = Uniforms {
            viewport: [x as f32, y as f32, width as f32, height as f32],
            size: input.size.sides().map(|side| side as f32),
            scale: input.scale.map(|scale| scale as f32),
            texels: [parts[0], parts[1], last[0], last[1]].map(|it| it as i32),
            opaque: [input.opaque.into(); 4],
            values: effect.values,
        };
        let uniforms = self.plan.effect_uniforms.add(self.bindings, uniforms);
        // With one grid the shader does not read them, but something must be bound.
        let grids = input.subdivision.and_then(|(_, grids)| grids).unwrap_or(texture);
        let pipeline = self.pipelines.effect(self.bindings, &effect.program, blending, self.format);
        let groups = [texture.nearest.clone(), uniforms, grids.nearest.clone()];
        self.quads(pipeline, groups.map(Some), [Quad::copy(rect)]);
    }
}
