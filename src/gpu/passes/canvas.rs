//! Plans the canvas: its layers, and their composition if an effect is to see it.

use wgpu::TextureView;

use super::cuts::cut_batches;
use super::grid::Grid;
use super::layers::{self, Layer, LayerBlend, with_margin};
use super::planner::Planner;
use super::sheets;
use super::subdivision::Subdivision;
use crate::Error;
use crate::content::{Color, Store};
use crate::draw::list::{Backdrop, Batch, Command, Destination, Resolved, Stage};
use crate::gpu::format::holds_linear_light;
use crate::gpu::resources::pipelines::{Blending, Filter, Shader};
use crate::gpu::resources::quad::Quad;
use crate::gpu::resources::render_texture::RenderTexture;
use crate::layout::{Rect, Size};

/// The most textures that are kept until the present pass: of the canvas's size, and packed ones.
/// With more, each is composed and then used again, so that memory stays bounded.
const MOST_CANVAS_SHEETS: usize = 64;
const MOST_PACKED_SHEETS: usize = 8;

#[derive(Clone)]
pub(crate) struct LayerSheet {
    pub color: RenderTexture,
    /// For the layers that are [`LayerBlend::Shaded`].
    pub shade: Option<RenderTexture>,
}

/// The drawn canvas, ready to be presented: as `composed` if that is there, and else as layers.
#[derive(Default)]
pub(crate) struct Canvas {
    pub layers: Vec<Layer>,
    pub sheets: Vec<LayerSheet>,
    pub composed: Option<RenderTexture>,
    pub subdivision: Subdivision,
    /// The bottom layer's texture, which the game's own pixels are uploaded to.
    pub bottom: Option<RenderTexture>,
    sheet_size: Size,
    composes: bool,
    spare_commands: Vec<Command>,
}

/// A texture that all layers are painted onto.
struct Composite<'a> {
    subdivision: &'a Subdivision,
    color: RenderTexture,
    /// For each texel, the grid of the topmost opaque thing. An effect's pixels lie on that.
    grids: Option<RenderTexture>,
}

impl Canvas {
    pub fn group(&mut self, frame: &mut Resolved, store: &Store) {
        let destinations = frame
            .batches()
            .map(|batch| batch.destination)
            .filter(|it| matches!(it, Destination::Canvas(_)));
        let changes =
            destinations.clone().zip(destinations.skip(1)).filter(|(a, b)| a != b).count();
        cut_batches(frame, store, changes > MOST_CANVAS_SHEETS, &mut self.spare_commands);
        layers::group(frame, store, &mut self.layers);
    }

    /// Finds each layer its place, and decides whether they are composed before they are presented.
    pub fn arrange(&mut self, frame: &mut Resolved, max_side: u32) {
        let (layout, has_effect) = (frame.layout, frame.recording.has_effect(&[Stage::Canvas]));
        let is_few = self.layers.len() <= MOST_CANVAS_SHEETS;
        // Shrinking needs whole layers, and a sampler's rounding depends on where a layer lies.
        self.sheet_size = if is_few && !has_effect && !layout.is_pixel_perfect() {
            sheets::one_for_each(&mut self.layers, layout.canvas(), max_side)
        } else {
            sheets::pack(&mut self.layers, frame, max_side)
        };
        let sheets = self.layers.last().map_or(0, |layer| layer.sheet);
        let is_packed = self.sheet_size != with_margin(layout.canvas(), max_side);
        let shrinks = layout.axes.iter().any(|axis| axis.shrinks());
        self.composes =
            has_effect || if is_packed { sheets > MOST_PACKED_SHEETS || shrinks } else { !is_few };
        if self.composes {
            let placements = self.layers.iter().map(|layer| layer.placement);
            let effects = frame.recording.effects.iter().filter(|call| call.stage == Stage::Canvas);
            let clips =
                placements.clone().map(|it| it.clip).chain(effects.filter_map(|call| call.clip));
            self.subdivision.fit(layout.canvas(), placements.map(|it| it.shift), clips, max_side);
        }
    }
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
        let composites =
            [composes.then_some(&*subdivision), unshifted.as_ref()].map(|subdivision| {
                let subdivision = subdivision?;
                let is_cut = subdivision.parts() != [1; 2];
                let color =
                    if is_lone && !is_cut { base.clone() } else { self.take(subdivision.size()) };
                let has_grids = is_cut && self.frame.recording.has_effect(&[Stage::Canvas]);
                Some(Composite {
                    subdivision,
                    color,
                    grids: has_grids.then(|| self.take(subdivision.size())),
                })
            });

        sheets.clear();
        let mut spare_shade = None;
        for on_sheet in layers.chunk_by(|a, b| a.sheet == b.sheet) {
            let reused = sheets.get(1).filter(|_| *composes).map(|sheet| sheet.color.clone());
            let color = match on_sheet[0].blend {
                LayerBlend::Opaque => base.clone(),
                _ => reused.unwrap_or_else(|| self.take(*sheet_size)),
            };
            let shade = on_sheet.iter().any(|layer| layer.blend == LayerBlend::Shaded).then(|| {
                spare_shade.take_if(|_| !*composes);
                spare_shade.get_or_insert_with(|| self.take(*sheet_size)).clone()
            });
            let sheet = LayerSheet { color, shade };
            self.draw_sheet(on_sheet, &sheet, import)?;
            for composite in composites.iter().flatten().filter(|it| it.color.view != base.view) {
                self.add_to(composite, on_sheet, &sheet);
            }
            sheets.push(sheet);
        }

        let [shifted, unshifted] = composites.map(|composite| {
            let Composite { subdivision, color, grids } = composite?;
            Some(self.canvas_effects(color, subdivision, grids.as_ref()))
        });
        *composed = shifted;
        // Uncut, it is just one more layer, which the plain blit presents.
        if let Some(color) = composed.take_if(|_| subdivision.parts() == [1; 2]) {
            layers.splice(.., [Layer::bottom(size, subdivision.least_shift())]);
            sheets.splice(.., [LayerSheet { color, shade: None }]);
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
        for layers in layers.chunk_by(|a, b| a.blend == b.blend && a.blend != LayerBlend::Shaded) {
            let mut blit = |texture: &RenderTexture, opaque, blending| {
                let quads =
                    layers.iter().filter_map(|it| grid.quad(it.placement, it.used, it.offset));
                self.blit(texture, grid.filter(), opaque, blending, quads);
            };
            match (layers[0].blend, &sheet.shade) {
                (LayerBlend::Opaque, _) => blit(&sheet.color, true, Blending::Replace),
                (LayerBlend::Multiply, _) => blit(&sheet.color, false, Blending::Multiply),
                (LayerBlend::Shaded, Some(shade)) => {
                    blit(shade, true, Blending::Multiply);
                    blit(&sheet.color, false, Blending::Add);
                }
                _ => blit(&sheet.color, false, Blending::Over),
            }
        }
    }

    fn add_to(&mut self, composite: &Composite, layers: &[Layer], sheet: &LayerSheet) {
        let (grid, is_bottom) =
            (Grid::Subdivided(composite.subdivision), layers[0].blend == LayerBlend::Opaque);
        let clear = is_bottom.then_some(Color::BLACK);
        self.draw_into("pixelstage compose pass", &composite.color, clear);
        self.paint(layers, sheet, grid);
        if let Some(grids) = &composite.grids {
            self.draw_into("pixelstage grids pass", grids, clear);
            let quads = layers
                .iter()
                .filter(|layer| layer.blend != LayerBlend::Multiply)
                .filter_map(|layer| {
                    let [x, y] = [0, 1].map(|i| {
                        composite.subdivision.index_of(i, layer.placement.shift[i]) as u32
                    });
                    Some(Quad {
                        color: x | y << 16,
                        ..grid.quad(layer.placement, layer.used, layer.offset)?
                    })
                });
            self.blit(&sheet.color, Filter::Stencil, is_bottom, Blending::Replace, quads);
        }
    }

    fn draw_sheet(
        &mut self,
        layers: &[Layer],
        sheet: &LayerSheet,
        import: Option<&TextureView>,
    ) -> Result<(), Error> {
        let (label, shade_label) = ("pixelstage canvas pass", "pixelstage shade pass");
        sheet.shade.iter().for_each(|shade| self.draw_into(shade_label, shade, Some(Color::WHITE)));
        match (layers[0].blend, self.frame.recording.backdrop, import) {
            (LayerBlend::Opaque, Some(Backdrop::Pixels), _) => {}
            (LayerBlend::Opaque, Some(Backdrop::Color(color)), _) => {
                self.draw_into(label, &sheet.color, Some(color.with_alpha(255)));
            }
            (LayerBlend::Opaque, backdrop, import) => {
                self.draw_into(label, &sheet.color, Some(Color::BLACK));
                import.filter(|_| backdrop.is_some()).map_or(Ok(()), |view| self.import(view))?;
            }
            _ => self.draw_into(label, &sheet.color, Some(Color::TRANSPARENT)),
        }
        let commands = layers[0].commands.start..layers[layers.len() - 1].commands.end;
        let on_canvas = |batch: &Batch| matches!(batch.destination, Destination::Canvas(_));
        let is_shaded = |command: usize| {
            layers[layers.partition_point(|layer| layer.commands.end <= command)].blend
                == LayerBlend::Shaded
        };
        self.around_offscreens(commands, |planner, run| {
            planner.draw_into(label, &sheet.color, None);
            planner.batches(run.clone(), Blending::Over, |_, batch| on_canvas(batch))?;
            sheet.shade.iter().try_for_each(|shade| {
                planner.draw_into(shade_label, shade, None);
                planner.batches(run.clone(), Blending::Cover, |index, batch| {
                    on_canvas(batch) && is_shaded(index)
                })
            })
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
