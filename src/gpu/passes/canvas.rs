//! The canvas's layers, and the choice of how they reach the screen.

use super::cuts::cut_batches;
use super::grid::Grid;
use super::layers::{self, Layer, LayerBlend, with_margin};
use super::subdivision::Subdivision;
use super::{lone_sprites, sheets};
use crate::content::Store;
use crate::draw::list::{Command, Destination, Resolved, Stage};
use crate::gpu::resources::render_texture::RenderTexture;
use crate::layout::Size;

/// The most textures that are kept until the present pass: of the canvas's size, and packed ones.
/// With more, each is composed and then used again, so that memory stays bounded.
const MOST_CANVAS_SHEETS: usize = 64;
const MOST_PACKED_SHEETS: usize = 8;

#[derive(Clone)]
pub(crate) struct LayerSheet {
    pub color: RenderTexture,
    /// For the layers that are [`LayerBlend::Shaded`].
    pub shade: Option<RenderTexture>,
    /// The normals and glow of those that are lit.
    pub surface: Option<RenderTexture>,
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
    pub(super) sheet_size: Size,
    pub(super) composes: bool,
    spare_commands: Vec<Command>,
    spare_layers: Vec<Layer>,
}

impl Canvas {
    pub fn group(&mut self, frame: &mut Resolved, store: &Store) {
        let destinations =
            frame.batches().filter(|batch| batch.is_on_canvas()).map(|batch| batch.destination);
        let changes =
            destinations.clone().zip(destinations.skip(1)).filter(|(a, b)| a != b).count();
        cut_batches(frame, store, changes > MOST_CANVAS_SHEETS, &mut self.spare_commands);
        layers::group(frame, store, &mut self.layers);
    }

    /// Finds each layer its place, and decides whether they are composed before they are presented.
    pub fn arrange(&mut self, frame: &mut Resolved, store: &Store, max_side: u32) {
        let has_steps = self.layers.iter().any(|layer| layer.blend == LayerBlend::Step);
        let (layout, has_effect) =
            (frame.layout, has_steps || frame.recording.has_effect(&[Stage::Canvas]));
        let is_few = self.layers.len() <= MOST_CANVAS_SHEETS;
        if !is_few && !has_effect && layout.is_pixel_perfect() {
            lone_sprites::lift(&mut self.layers, &mut self.spare_layers, frame, store);
        }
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
            self.subdivide(frame, max_side);
            self.aim_lights(frame);
        }
    }

    fn subdivide(&mut self, frame: &Resolved, max_side: u32) {
        let placements = self.layers.iter().map(|layer| layer.placement);
        let effects = frame.recording.effects.iter().filter(|call| call.stage == Stage::Canvas);
        let steps = frame.commands.iter().filter_map(|command| match command {
            Command::Step { destination: Destination::Canvas(_), step, .. } => Some(step.window),
            _ => None,
        });
        let clips = placements
            .clone()
            .map(|it| it.clip)
            .chain(effects.filter_map(|call| call.clip))
            .chain(steps);
        // Between whole zooms, edges fall on any screen pixel.
        let most = frame.layout.axes.map(|axis| axis.ratio.to_f64().ceil() as u16 - 1);
        let is_stretched = placements.clone().any(|it| it.stretch.is_some());
        let every = (0..=most[0].max(most[1]))
            .filter(|_| is_stretched)
            .map(|shift| most.map(|most| shift.min(most)));
        self.subdivision.fit(
            frame.layout.canvas(),
            placements.map(|it| it.shift).chain(every),
            clips,
            max_side,
        );
    }

    /// Tells each light where its pixels lie among the normals, which are subdivided too.
    fn aim_lights(&self, frame: &mut Resolved) {
        for layer in self.layers.iter().filter(|_| frame.has_surfaces) {
            let batches = frame.commands[layer.commands.clone()].iter().filter_map(Command::batch);
            let lights = batches.filter(|it| it.key.features.light && it.is_on_canvas());
            for quad in lights
                .flat_map(|batch| batch.instances.clone())
                .map(|index| frame.instances[index as usize])
            {
                let [across, down] = [0, 1].map(|i| {
                    let (first, step) =
                        Grid::Subdivided(&self.subdivision).pixel_at(i, 0, layer.placement);
                    // A pixel takes the normal in its first texel, which no other shift can change.
                    let corner = f64::from(i32::from(quad.corner[i]) - layer.offset[i]);
                    [(corner - first) / step + 0.25, step.recip()].map(|it| (it as f32).to_bits())
                });
                frame.extras.to_mut()[quad.source.index() + 4] =
                    [across[0], down[0], across[1], down[1]];
            }
        }
    }
}
