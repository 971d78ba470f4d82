//! Plans the present pass: the canvas, the bars, the overlay and the screen's effects onto a target.

use super::batches::Plane;
use super::canvas::Canvas;
use super::effects::EffectInput;
use super::grid::Grid;
use super::layers::with_margin;
use super::planner::Planner;
use super::stack::Stack;
use super::subdivision::Subdivision;
use crate::Error;
use crate::content::Color;
use crate::draw::Blend;
use crate::draw::list::{Destination, Stage};
use crate::gpu::TargetFormat;
use crate::gpu::resources::blending::Blending;
use crate::gpu::resources::quad::Quad;
use crate::gpu::resources::render_texture::RenderTexture;
use crate::gpu::resources::shaders::{Filter, Shader};
use crate::layout::{Rect, Size};

/// What the screen shows outside the viewport.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bars {
    /// One colour, always opaque.
    Color(Color),
    /// Whatever the host has drawn there.
    Untouched,
}

impl Default for Bars {
    fn default() -> Self {
        Self::Color(Color::BLACK)
    }
}

impl Planner<'_> {
    /// Presents `canvas` in the pass that `begin` starts, which has `format`. Any passes that this
    /// needs first are planned before `begin` is called.
    pub fn present<R>(
        &mut self,
        canvas: &Canvas,
        bars: Bars,
        format: TargetFormat,
        begin: impl FnOnce(&mut Self) -> R,
    ) -> Result<R, Error> {
        let (layout, recording) = (self.frame.layout, self.frame.recording);
        let effects =
            recording.effects.iter().enumerate().filter_map(|(index, call)| match call.stage {
                Stage::Screen => {
                    Some((index, call.clip.map(|clip| Grid::Screen(&layout).clipped(clip))))
                }
                Stage::Overlay => Some((index, call.clip.map(|clip| clip.whole_pixels()))),
                Stage::Canvas | Stage::Offscreen(_) | Stage::Scope => None,
            });
        let mut on_overlay = self.frame.commands.iter().filter(|command| command.is_on_overlay());
        let has_overlay = on_overlay.clone().next().is_some();
        // Groups need a texture to read, and the host's target must keep its alpha.
        let needs_texture = on_overlay.any(|it| {
            it.batch().is_none_or(|it| matches!(it.key.blend, Blend::Erase | Blend::Replace))
        });
        let blends = has_overlay || canvas.composed.is_none() && canvas.layers.len() > 1;
        let (mut effects_before, commands) = (effects.clone(), 0..self.frame.commands.len());
        let last_effect = effects_before.next_back();
        if last_effect.is_none() && !needs_texture && (!blends || format.blends_as_own()) {
            let begun = begin(self);
            self.paint_canvas(canvas, bars);
            self.batches(commands, Plane::Color(None), |_, batch| {
                batch.destination == Destination::Overlay
            })?;
            return Ok(begun);
        }

        let (size, untouched) = (layout.screen().size, bars == Bars::Untouched);
        let screen = self.draw_into_new("pixelstage screen pass", size);
        self.paint_canvas(canvas, bars);
        let scale = layout.axes.map(|axis| axis.ratio.to_f64());
        let input = EffectInput {
            viewport: layout.viewport(),
            scale,
            ..EffectInput::unscaled(size, !untouched)
        };
        self.draw_directly(
            commands,
            Destination::Overlay,
            &mut Stack::new(screen.clone(), size, !untouched),
            input,
        )?;
        // A last effect that covers everything can draw straight into the target.
        let last_effect = last_effect.and_then(|(index, clip)| clip.is_none().then_some(index));
        let screen =
            self.chain(screen, input, if last_effect.is_some() { effects_before } else { effects });
        let last_frame = last_effect.and_then(|index| self.remember(index, &screen, size));
        let begun = begin(self);
        let can_blend = format.color != wgpu::TextureFormat::Rgba32Float;
        let (rect, blending) = match untouched {
            true if has_overlay && can_blend => (Rect::of_size(size), Blending::Over),
            true => (layout.shown, Blending::Replace),
            false => (Rect::of_size(size), Blending::Replace),
        };
        match last_effect {
            Some(index) => self.effect(
                index,
                &screen,
                EffectInput { last_frame: last_frame.as_ref(), ..input },
                rect,
                blending,
            ),
            None => self.blit(&screen, Filter::Nearest, !untouched, blending, [Quad::copy(rect)]),
        }
        Ok(begun)
    }

    /// Averages the canvas down to screen pixels along each axis whose multiplier is below 1.
    pub fn shrink(&mut self, canvas: &mut Canvas) {
        let Some(composed) = &mut canvas.composed else {
            let size = with_margin(self.frame.layout.canvas(), self.bindings.max_side);
            let sheets = canvas.sheets.iter_mut();
            let textures =
                sheets.flat_map(|sheet| std::iter::once(&mut sheet.color).chain(&mut sheet.shade));
            return textures.for_each(|texture| self.shrink_texture(texture, size));
        };
        self.shrink_texture(composed, canvas.subdivision.size());
    }

    fn shrink_texture(&mut self, texture: &mut RenderTexture, size: Size) {
        let mut size = [size.width, size.height];
        for (i, axis) in
            self.frame.layout.axes.into_iter().enumerate().filter(|(_, axis)| axis.shrinks())
        {
            size[i] = axis.length as u32;
            let mut quad = Quad::copy(Rect::new(0, 0, size[0], size[1]));
            quad.texels[2 + i] = axis.ratio.to_f64().recip() as f32;
            let smaller = self.draw_into_new("pixelstage shrink pass", Size::new(size[0], size[1]));
            self.blit(texture, Filter::Shrink, false, Blending::Replace, [quad]);
            *texture = smaller;
        }
    }

    fn paint_canvas(&mut self, canvas: &Canvas, bars: Bars) {
        let layout = self.frame.layout;
        match &canvas.composed {
            Some(composed) => self.paint_subdivided(composed, &canvas.subdivision),
            None => {
                for layers in canvas.layers.chunk_by(|a, b| a.sheet == b.sheet) {
                    self.paint(layers, &canvas.sheets[layers[0].sheet], Grid::Screen(&layout));
                }
            }
        }
        if let Bars::Color(color) = bars {
            let bars =
                layout.bars().iter().map(|bar| Quad { color: color.to_word(), ..Quad::copy(bar) });
            self.blit(&canvas.sheets[0].color, Filter::Bars, true, Blending::Replace, bars);
        }
    }

    /// The parts of a pixel differ in width, so a table gives each column and row its texels.
    fn paint_subdivided(&mut self, composed: &RenderTexture, subdivision: &Subdivision) {
        let (layout, table) = (self.frame.layout, &mut self.plan.coverage);
        let (start, end) = (layout.shown.start(), layout.shown.end());
        table.clear();
        for i in 0..2 {
            table.extend(subdivision.coverage(i, layout.axes[i], start[i]..end[i]));
        }
        let table = self.plan.coverage_texture.reserve(
            self.bindings,
            "pixelstage coverage table",
            table.len(),
        );
        let filter = Filter::Subdivided { blends: !layout.is_pixel_perfect() };
        let pipeline = self.pipeline(
            Shader::Present { filter, opaque: true, from_linear: false },
            Blending::Replace,
        );
        let quad =
            Quad { texels: [0.0, layout.shown.width as f32, 1.0, 1.0], ..Quad::copy(layout.shown) };
        self.quads(pipeline, [Some(composed.nearest.clone()), Some(table), None], [quad]);
    }
}
