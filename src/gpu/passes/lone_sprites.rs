//! Finds the layers that are a plain sprite or two, as things that glide are. Each such sprite becomes
//! a layer that is painted straight from its page, and needs no sheet.

use super::grid::Grid;
use super::layers::{Layer, LayerBlend, LoneSprite};
use crate::content::store::TextureKind;
use crate::content::{Orientation, Store};
use crate::draw::Blend;
use crate::draw::list::{Batch, Command, Instance, Resolved};
use crate::gpu::resources::shaders::Filter;

/// Each change between a page and a sheet is a draw call, which must serve this many layers.
const LEAST_LAYERS_FOR_CALL: usize = 16;
/// More sprites than this may overlap so much that they are cheaper on a sheet.
const MOST_IN_LAYER: usize = 8;

/// Splits those layers, and takes their quads out of their batches. `spare` is memory to work in.
pub(crate) fn lift(
    layers: &mut Vec<Layer>,
    spare: &mut Vec<Layer>,
    frame: &mut Resolved,
    store: &Store,
) {
    spare.clear();
    for layer in layers.iter() {
        let first = spare.len();
        if split(layer, frame, store, spare).is_none() {
            spare.truncate(first);
            spare.push(layer.clone());
        }
    }
    let calls = spare.chunk_by(|a, b| a.page() == b.page()).count();
    if calls * LEAST_LAYERS_FOR_CALL > layers.len() {
        return;
    }
    std::mem::swap(layers, spare);
    for layer in layers.iter().filter(|layer| layer.lone.is_some()) {
        for command in &mut frame.commands[layer.commands.clone()] {
            if let Command::Draw(batch) = command {
                batch.instances.end = batch.instances.start;
            }
        }
    }
}

/// Adds a layer for each of its sprites, and stops at anything that needs a sheet.
fn split(layer: &Layer, frame: &Resolved, store: &Store, to: &mut Vec<Layer>) -> Option<()> {
    let filter = Grid::Screen(&frame.layout).filter(layer.placement);
    if (layer.blend, filter) != (LayerBlend::Over, Filter::Nearest) {
        return None;
    }
    let first = to.len();
    for command in &frame.commands[layer.commands.clone()] {
        let batch = command.batch().filter(|batch| batch.is_on_canvas())?;
        for quad in frame.instances_of(batch) {
            let lone =
                lone_sprite(quad, batch, store).filter(|_| to.len() - first < MOST_IN_LAYER)?;
            to.push(Layer { used: quad.rect(), lone: Some(lone), ..layer.clone() });
        }
    }
    (to.len() > first).then_some(())
}

fn lone_sprite(quad: &Instance, batch: &Batch, store: &Store) -> Option<LoneSprite> {
    let (page, (first, orientation)) = (batch.page?, quad.source.decode()?);
    let mirrored = [[false; 2], [true, false], [false, true], [true; 2]]
        .into_iter()
        .find(|[x, y]| Orientation::new(false, *x, *y) == orientation)?;
    // An offscreen canvas may have changed by the time that layers are painted.
    let is_plain = (batch.key.blend, quad.tint) == (Blend::Normal, u32::MAX)
        && !matches!(store.textures[page as usize].kind, TextureKind::Offscreen);
    is_plain.then_some(LoneSprite { page, first, mirrored })
}
