//! Plans the present pass: the layers, the bars and the overlay onto a target.

use super::effects::EffectInput;
use super::layers::Layer;
use super::plan::Quad;
use super::planner::Planner;
use crate::Error;
use crate::content::Color;
use crate::draw::list::{Batch, Destination};
use crate::gpu::TargetFormat;
use crate::gpu::resources::pipelines::{Blending, Filter};
use crate::gpu::resources::render_texture::RenderTexture;
use crate::layout::{Axis, CanvasRect, Layout, Rect, ScreenRect, Size};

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

/// What is to be presented.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub layers: &'a [Layer],
    pub layout: Layout,
    pub bars: Bars,
    /// Only the canvas, without layer shifts, overlay or screen effect.
    pub bare: bool,
}

/// Past this multiplier a pixel's centre is too near a texel's edge for a sampler's 8 fraction bits.
const MOST_NEAREST_SCALE: f64 = 64.0;

impl<'a> Planner<'a> {
    /// Presents `scene` in the pass that `begin` starts, which has `format`. Any passes that this
    /// needs first are planned before `begin` is called.
    pub fn present<R>(
        &mut self,
        scene: &Scene,
        format: TargetFormat,
        begin: impl FnOnce(&mut Self) -> R,
    ) -> Result<R, Error> {
        let list = self.list;
        let effect = list.screen_effect.as_ref().filter(|_| !scene.bare);
        let has_overlay = self.overlay(scene).next().is_some();
        let blends = has_overlay || scene.layers.len() > 1;
        if effect.is_none() && (!blends || format.blends_as_own()) {
            let begun = begin(self);
            self.compose(scene)?;
            return Ok(begun);
        }

        let (layout, untouched) = (&scene.layout, scene.bars == Bars::Untouched);
        let size = layout.screen().size;
        let picture = self.draw_into_new(size);
        self.compose(scene)?;
        let begun = begin(self);
        let can_blend = format.color != wgpu::TextureFormat::Rgba32Float;
        let (rect, blending) = match untouched {
            true if has_overlay && can_blend => (Rect::of_size(size), Blending::Over),
            true => (layout.shown, Blending::Replace),
            false => (Rect::of_size(size), Blending::Replace),
        };
        if let Some(effect) = effect {
            let scale = layout.axes.map(|axis| axis.ratio.to_f64());
            let input = EffectInput {
                picture: &picture,
                size,
                viewport: layout.viewport(),
                scale,
                opaque: !untouched,
            };
            self.effect(effect, input, rect, blending);
        } else {
            self.blit(&picture, Filter::Nearest, false, blending, [Quad::copy(rect)]);
        }
        Ok(begun)
    }

    /// Averages a layer down to screen pixels along each axis whose multiplier is below 1.
    pub fn shrink(&mut self, layer: &mut Layer, layout: &Layout) {
        let mut size = layout.canvas().sides().map(|side| side + 1);
        for (i, axis) in layout.axes.iter().enumerate().filter(|(_, axis)| axis.shrinks()) {
            size[i] = axis.length;
            let [width, height] = size.map(|side| (side as u32).min(self.bindings.max_side));
            let mut quad = Quad::copy(Rect::new(0, 0, width, height));
            quad.texels[2 + i] = axis.ratio.to_f64().recip() as f32;
            for picture in std::iter::once(&mut layer.color).chain(&mut layer.shade) {
                let smaller = self.draw_into_new(Size::new(width, height));
                self.blit(picture, Filter::Shrink, false, Blending::Replace, [quad]);
                *picture = smaller;
            }
        }
    }

    fn overlay(&self, scene: &Scene) -> impl Iterator<Item = &'a Batch> + use<'a> {
        let batches = if scene.bare { &[][..] } else { &self.list.batches };
        batches.iter().filter(|batch| batch.destination == Destination::Overlay)
    }

    fn compose(&mut self, scene: &Scene) -> Result<(), Error> {
        let layout = &scene.layout;
        let plain = |axis: &Axis| {
            axis.shrinks() || axis.ratio.is_whole() && axis.ratio.to_f64() <= MOST_NEAREST_SCALE
        };
        let filter = if layout.axes.iter().all(plain) { Filter::Nearest } else { Filter::Sharp };
        for (index, layer) in scene.layers.iter().enumerate() {
            let shift = if scene.bare { [0; 2] } else { layer.placing.shift.map(i64::from) };
            let Some(quad) = layer_quad(layer, shift, layout) else { continue };
            let mut blit = |picture: &RenderTexture, opaque, blending| {
                self.blit(picture, filter, opaque, blending, [quad])
            };
            match &layer.shade {
                _ if index == 0 => blit(&layer.color, true, Blending::Replace),
                None => blit(&layer.color, false, Blending::Over),
                Some(shade) => {
                    blit(shade, true, Blending::Multiply);
                    blit(&layer.color, false, Blending::Add);
                }
            }
        }
        if let (Bars::Color(color), Some(_)) = (scene.bars, layout.bars().iter().next()) {
            let bars =
                layout.bars().iter().map(|bar| Quad { color: color.to_word(), ..Quad::copy(bar) });
            self.blit(&scene.layers[0].color, Filter::Bars, true, Blending::Replace, bars);
        }
        self.overlay(scene).try_for_each(|batch| self.batch(batch, Blending::Over))
    }
}

fn layer_quad(layer: &Layer, shift: [i64; 2], layout: &Layout) -> Option<Quad> {
    let window = match layer.placing.window == CanvasRect::of_size(layout.canvas()) {
        true => layout.shown,
        false => layout.to_screen(layer.placing.window).intersect(layout.shown),
    };
    // A pixel more on each side takes in the ones that straddle an edge.
    let used = layout.to_screen(layer.used);
    let used = ScreenRect::between(
        [0, 1].map(|i| used.start()[i] - shift[i] - 1),
        [0, 1].map(|i| used.end()[i] - shift[i] + 1),
    );
    let rect = used.intersect(window);
    let step =
        layout.axes.map(|axis| if axis.shrinks() { 1.0 } else { axis.ratio.to_f64().recip() });
    let start =
        [0, 1].map(|i| (rect.start()[i] + shift[i] - layout.axes[i].offset) as f64 * step[i]);
    let texels = [start[0], start[1], step[0], step[1]].map(|value| value as f32);
    (!rect.is_empty()).then_some(Quad { texels, ..Quad::copy(rect) })
}
