//! Groups the things on the canvas into layers: neighbours that lie on one grid are drawn at the
//! canvas's resolution, and then painted onto the screen together.

use std::ops::Range;

use crate::content::Store;
use crate::draw::Blend;
use crate::draw::list::{
    Backdrop, Batch, Command, Destination, FineRect, Instance, Placement, Resolved,
};
use crate::layout::{CanvasRect, Size};

/// How a layer is painted over those below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LayerBlend {
    /// The bottom layer, which holds the backdrop.
    Opaque,
    Over,
    /// It has a second texture, for how much of each channel shows through. Alpha alone cannot say
    /// that once something in it has multiplied.
    Shaded,
    /// One quad that multiplies, and may do so by more than 1.
    Multiply,
}

#[derive(Clone)]
pub(crate) struct Layer {
    pub placement: Placement,
    pub blend: LayerBlend,
    /// Its batches, with any commands for other targets that come between them.
    pub commands: Range<usize>,
    /// All that was drawn on, so that a small layer is cheap to keep and to paint.
    pub used: CanvasRect,
    /// The texture that it is drawn in, and where its pixel 0,0 lies there.
    pub sheet: usize,
    pub offset: [i32; 2],
}

/// The canvas and the pixel more that a shifted layer shows.
pub(crate) fn with_margin(canvas: Size, max_side: u32) -> Size {
    Size::new((canvas.width + 1).min(max_side), (canvas.height + 1).min(max_side))
}

impl Layer {
    pub fn bottom(canvas: Size, shift: [u16; 2]) -> Self {
        Self {
            placement: Placement { shift, clip: FineRect::of_size(canvas) },
            blend: LayerBlend::Opaque,
            commands: 0..0,
            used: CanvasRect::of_size(with_margin(canvas, u32::MAX)),
            sheet: 0,
            offset: [0; 2],
        }
    }
}

/// Fills `layers`, from the bottom up. There is always one.
pub(crate) fn group(frame: &mut Resolved, store: &Store, layers: &mut Vec<Layer>) {
    let mut layer = Layer::bottom(frame.layout.canvas(), [0; 2]);
    // A flat colour looks the same under any shift, so the first things can bring their own.
    let mut is_blank = matches!(frame.recording.backdrop, None | Some(Backdrop::Color(_)));
    // Where the layer holds added light. That is cut off at white only when it meets the layers
    // below, so whatever covers it must come after that, in another layer.
    let mut added: Option<CanvasRect> = None;
    layers.clear();
    for index in 0..frame.commands.len() {
        let Command::Draw(batch @ Batch { destination: Destination::Canvas(placement), .. }) =
            &frame.commands[index]
        else {
            continue;
        };
        if std::mem::take(&mut is_blank) && placement.clip == layer.placement.clip {
            layer.placement = *placement;
        }
        if (layer.blend, layer.placement) == (LayerBlend::Opaque, *placement) {
            continue;
        }
        let quads = frame.instances_of(batch).iter().map(Instance::rect);
        let used = quads.reduce(CanvasRect::span).unwrap_or_default();
        let (blend, glows) = (batch.key.blend, store.holds_added_light(batch.page));
        let stands_alone = glows && blend == Blend::Multiply;
        let covers_light =
            blend != Blend::Add && added.is_some_and(|it| !it.intersect(used).is_empty());
        let is_new = layer.placement != *placement || batch.stands_apart;
        if is_new || covers_light || stands_alone || layer.blend == LayerBlend::Multiply {
            let next = Layer {
                placement: *placement,
                blend: LayerBlend::Over,
                commands: index..index,
                used,
                ..layer
            };
            layer.commands.end = index;
            layers.push(std::mem::replace(&mut layer, next));
            added = None;
        }
        layer.used = layer.used.span(used);
        if blend == Blend::Add || glows {
            added = Some(added.unwrap_or(used).span(used));
        }
        if let (true, Command::Draw(batch)) = (stands_alone, &mut frame.commands[index]) {
            (layer.blend, batch.key.blend) = (LayerBlend::Multiply, Blend::Normal);
        } else if blend == Blend::Multiply {
            layer.blend = LayerBlend::Shaded;
        }
    }
    layer.commands.end = frame.commands.len();
    layers.push(layer);
}
