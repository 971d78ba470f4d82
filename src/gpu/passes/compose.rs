//! Plans the canvas: draws its sheets, and composes their layers if an effect, a mask or light is to
//! see the whole.

use wgpu::TextureView;

use super::batches::Plane;
use super::canvas::{Canvas, LayerSheet};
use super::effects::{EffectInput, PixelGrid};
use super::grid::Grid;
use super::layers::{Layer, LayerBlend, with_margin};
use super::planner::Planner;
use super::stack::Stack;
use super::subdivision::Subdivision;
use crate::Error;
use crate::content::Color;
use crate::draw::list::{Backdrop, Command, Stage, SurfaceKind};
use crate::gpu::format::holds_linear_light;
use crate::gpu::resources::blending::Blending;
use crate::gpu::resources::quad::Quad;
use crate::gpu::resources::render_texture::RenderTexture;
use crate::gpu::resources::shaders::{Filter, Shader};
use crate::layout::Rect;

/// The pictures that all layers are painted onto.
struct Composite<'a> {
    subdivision: &'a Subdivision,
    stack: Stack,
    /// For each texel, the grid of the topmost opaque thing. A canvas effect's pixels lie on that.
    grids: Option<RenderTexture>,
}

impl Planner<'_> {
    /// Plans every command but the overlay's. With `unshifted` it also gives the canvas at its own
    /// size, without the cameras' remainders.
    pub fn canvas(
        &mut self,
        canvas: &mut Canvas,
        import: Option<&TextureView>,
        unshifted: bool,
    ) -> Result<Option<RenderTexture>, Error> {
        let Canvas { layers, sheets, composed, subdivision, bottom, sheet_size, composes, .. } =
            canvas;
        let size = self.frame.layout.canvas();
        let base = self.take(with_margin(size, self.bindings.max_side));
        *bottom = Some(base.clone());
        let (unshifted, is_lone) =
            (unshifted.then(|| Subdivision::unshifted(size)), layers.len() == 1);
        let mut composites =
            [composes.then_some(&*subdivision), unshifted.as_ref()].map(|subdivision| {
                let subdivision = subdivision?;
                let (is_cut, size) = (subdivision.parts() != [1; 2], subdivision.size());
                let color = if is_lone && !is_cut { base.clone() } else { self.take(size) };
                let grids = (is_cut && self.frame.recording.has_effect(&[Stage::Canvas]))
                    .then(|| self.take(size));
                Some(Composite { subdivision, stack: Stack::new(color, size, true), grids })
            });

        sheets.clear();
        for on_sheet in layers.chunk_by(|a, b| a.sheet == b.sheet) {
            // Steps that come first are taken first, so that the sheet can read what they leave.
            let steps =
                on_sheet.iter().take(1).filter(|layer| layer.blend == LayerBlend::Step).count();
            for composite in composites.iter_mut().flatten() {
                on_sheet[..steps].iter().for_each(|layer| self.take_step(composite, layer));
            }
            let batches =
                self.frame.commands[commands_of(on_sheet)].iter().filter_map(Command::batch);
            let is_lit = self.frame.has_surfaces
                && batches.clone().any(|batch| batch.key.surface != SurfaceKind::Unlit);
            let is_bottom = on_sheet[0].blend == LayerBlend::Opaque;
            let sheet = LayerSheet {
                color: if is_bottom { base.clone() } else { self.borrow(*sheet_size) },
                shade: on_sheet
                    .iter()
                    .any(|layer| layer.blend == LayerBlend::Shaded)
                    .then(|| self.borrow(*sheet_size)),
                surface: (is_lit && !is_bottom).then(|| self.borrow(*sheet_size)),
            };
            let normals =
                composites[0].as_ref().and_then(|it| it.stack.under_top().surface.as_ref());
            self.draw_sheet(on_sheet, &sheet, import, normals)?;
            for composite in
                composites.iter_mut().flatten().filter(|it| it.stack.root.color.view != base.view)
            {
                self.add_to(composite, &on_sheet[steps..], &sheet);
            }
            if *composes && !is_bottom {
                let LayerSheet { color, shade, surface } = sheet;
                [color]
                    .into_iter()
                    .chain(shade)
                    .chain(surface)
                    .for_each(|texture| self.give_back(texture));
            } else {
                sheets.push(sheet);
            }
        }

        let [shifted, unshifted] =
            composites.map(|composite| Some(self.canvas_effects(composite?)));
        *composed = shifted;
        // Uncut, it is just one more layer, which the plain blit presents.
        if let Some(color) = composed.take_if(|_| subdivision.parts() == [1; 2]) {
            layers.splice(.., [Layer::bottom(size, subdivision.least_shift())]);
            sheets.splice(.., [LayerSheet { color, shade: None, surface: None }]);
        }
        Ok(unshifted.map(|texture| {
            let opaque = self.draw_into_new("pixelstage canvas capture pass", size);
            self.blit(
                &texture,
                Filter::Nearest,
                true,
                Blending::Replace,
                [Quad::copy(Rect::of_size(size))],
            );
            opaque
        }))
    }

    /// Paints `layers`, which are all on `sheet`, in the current pass.
    pub fn paint(&mut self, layers: &[Layer], sheet: &LayerSheet, grid: Grid) {
        let is_alike = |a: &Layer, b: &Layer| {
            (a.blend, a.page(), grid.filter(a.placement))
                == (b.blend, b.page(), grid.filter(b.placement))
                && a.blend != LayerBlend::Shaded
        };
        for layers in layers.chunk_by(is_alike) {
            let mut blit = |texture, opaque, blending| {
                self.blit_layers(layers, texture, grid, opaque, blending)
            };
            match (layers[0].blend, &sheet.shade, grid) {
                (LayerBlend::Opaque, ..) => blit(&sheet.color, true, Blending::Replace),
                (LayerBlend::Multiply, ..) => blit(&sheet.color, false, Blending::Multiply),
                (LayerBlend::Subtract, ..) => blit(&sheet.color, false, Blending::Subtract),
                // The screen keeps its alpha, and a group's follows the layer.
                (LayerBlend::Shaded, Some(shade), Grid::Screen(_)) => {
                    blit(shade, true, Blending::Multiply);
                    blit(&sheet.color, false, Blending::Add);
                }
                (LayerBlend::Shaded, Some(shade), Grid::Subdivided(_)) => {
                    blit(shade, false, Blending::Modulate);
                    blit(&sheet.color, false, Blending::Sum);
                }
                _ => blit(&sheet.color, false, Blending::Over),
            }
        }
    }

    fn blit_layers(
        &mut self,
        layers: &[Layer],
        texture: &RenderTexture,
        grid: Grid,
        opaque: bool,
        blending: Blending,
    ) {
        let (filter, stored) = (grid.filter(layers[0].placement), self.store_textures);
        let page = layers[0].page().map(|page| &stored.or_first(Some(page)).bound);
        let quads = layers.iter().filter_map(|layer| grid.quad(layer));
        self.blit_bound(page.unwrap_or(texture.bound_for(filter)), filter, opaque, blending, quads);
    }

    fn take_step(&mut self, composite: &mut Composite, layer: &Layer) {
        if let Command::Step { step, blend, .. } = self.frame.commands[layer.commands.start] {
            let input = EffectInput::on_canvas(
                composite.subdivision,
                PixelGrid::Shifted(layer.placement.shift),
            );
            let rect = Grid::Subdivided(composite.subdivision).clipped(step.window);
            self.step(&mut composite.stack, step, blend, rect, input);
        }
    }

    fn add_to(&mut self, composite: &mut Composite, layers: &[Layer], sheet: &LayerSheet) {
        let grid = Grid::Subdivided(composite.subdivision);
        for layers in
            layers.chunk_by(|a, b| a.blend != LayerBlend::Step && b.blend != LayerBlend::Step)
        {
            if layers[0].blend == LayerBlend::Step {
                self.take_step(composite, &layers[0]);
                continue;
            }
            let (top, is_bottom) = (composite.stack.top(), layers[0].blend == LayerBlend::Opaque);
            let clear = is_bottom.then_some(Color::BLACK);
            self.draw_into("pixelstage compose pass", &top.color, clear);
            self.paint(layers, sheet, grid);
            if let (Some(target), Some(surface)) = (&top.surface, &sheet.surface) {
                self.draw_into("pixelstage surface pass", target, None);
                for layers in
                    layers.chunk_by(|a, b| grid.filter(a.placement) == grid.filter(b.placement))
                {
                    self.blit_layers(layers, surface, grid, false, Blending::Over);
                }
            }
            if let Some(grids) = composite.grids.as_ref().filter(|_| !top.is_unseen) {
                self.draw_into("pixelstage grids pass", grids, clear);
                let covering = layers
                    .iter()
                    .filter(|it| !matches!(it.blend, LayerBlend::Multiply | LayerBlend::Subtract));
                let quads = covering.filter_map(|layer| {
                    let [x, y] = [0, 1].map(|i| {
                        composite.subdivision.index_of(i, layer.placement.shift[i]) as u32
                    });
                    Some(Quad { color: x | y << 16, ..grid.quad(layer)? })
                });
                self.blit(&sheet.color, Filter::Stencil, is_bottom, Blending::Replace, quads);
            }
        }
    }

    /// Runs the canvas's effects, each over the result of the one before.
    fn canvas_effects(
        &mut self,
        Composite { subdivision, stack, grids }: Composite,
    ) -> RenderTexture {
        let grid = grids
            .as_ref()
            .map_or(PixelGrid::Shifted(subdivision.least_shift()), PixelGrid::OfEachTexel);
        let calls = self
            .frame
            .recording
            .effects
            .iter()
            .enumerate()
            .filter(|(_, call)| call.stage == Stage::Canvas);
        let calls = calls.map(|(index, call)| {
            (index, call.clip.map(|clip| Grid::Subdivided(subdivision).clipped(clip)))
        });
        self.chain(stack.root.color, EffectInput::on_canvas(subdivision, grid), calls)
    }

    /// `normals` are for any lights that it starts with.
    fn draw_sheet(
        &mut self,
        layers: &[Layer],
        sheet: &LayerSheet,
        import: Option<&TextureView>,
        normals: Option<&RenderTexture>,
    ) -> Result<(), Error> {
        let (label, shade_label, surface_label) =
            ("pixelstage canvas pass", "pixelstage shade pass", "pixelstage surface pass");
        sheet.shade.iter().for_each(|shade| self.draw_into(shade_label, shade, Some(Color::WHITE)));
        sheet
            .surface
            .iter()
            .for_each(|it| self.draw_into(surface_label, it, Some(Color::TRANSPARENT)));
        match (layers[0].blend, self.frame.recording.backdrop, import) {
            (LayerBlend::Opaque, Some(Backdrop::Pixels), _) => {}
            (
                LayerBlend::Opaque,
                Some(Backdrop::Framebuffer(shape) | Backdrop::Staged(shape)),
                _,
            ) => {
                self.draw_into(label, &sheet.color, Some(Color::BLACK));
                self.framebuffer(shape)?;
            }
            (LayerBlend::Opaque, Some(Backdrop::Color(color)), _) => {
                self.draw_into(label, &sheet.color, Some(color.with_alpha(255)));
            }
            (LayerBlend::Opaque, backdrop, import) => {
                self.draw_into(label, &sheet.color, Some(Color::BLACK));
                import.filter(|_| backdrop.is_some()).map_or(Ok(()), |view| self.import(view))?;
            }
            _ => self.draw_into(label, &sheet.color, Some(Color::TRANSPARENT)),
        }

        let blend_of = |command: usize| {
            layers[layers.partition_point(|layer| layer.commands.end <= command)].blend
        };
        self.around_offscreens(commands_of(layers), |planner, run| {
            planner.draw_into(label, &sheet.color, None);
            planner.batches(run.clone(), Plane::Color(normals), |_, batch| batch.is_on_canvas())?;
            if let Some(shade) = &sheet.shade {
                planner.draw_into(shade_label, shade, None);
                planner.batches(run.clone(), Plane::Shade, |index, batch| {
                    batch.is_on_canvas() && blend_of(index) == LayerBlend::Shaded
                })?;
            }
            if let Some(surface) = &sheet.surface {
                planner.draw_into(surface_label, surface, None);
                planner.batches(run, Plane::Surface, |index, batch| {
                    batch.is_on_canvas() && blend_of(index) != LayerBlend::Multiply
                })?;
            }
            Ok(())
        })
    }

    fn import(&mut self, view: &TextureView) -> Result<(), Error> {
        let from_linear = holds_linear_light(view.texture().format())?;
        let shader = Shader::Present { filter: Filter::Nearest, opaque: true, from_linear };
        let (pipeline, bound) = (self.pipeline(shader, Blending::Replace), self.bind_import(view));
        let quad = Quad::copy(Rect::of_size(self.frame.layout.canvas()));
        self.quads(pipeline, [Some(bound), None, None], [quad]);
        Ok(())
    }
}

fn commands_of(layers: &[Layer]) -> std::ops::Range<usize> {
    layers[0].commands.start..layers[layers.len() - 1].commands.end
}
