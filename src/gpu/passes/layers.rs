//! Sorts a frame's batches into layers. Neighbours that are presented alike share one.

use std::ops::Range;

use crate::Error;
use crate::draw::DrawList;
use crate::draw::list::{Backdrop, Destination, Placing};
use crate::gpu::resources::render_texture::RenderTexture;
use crate::layout::{CanvasRect, Size};

const MOST_LAYERS: usize = 64;

/// The batches of one layer, with any for other destinations that come between them.
pub(crate) struct Grouping {
    pub placing: Placing,
    pub batches: Range<usize>,
    pub multiplies: bool,
}

/// A drawn layer.
#[derive(Clone)]
pub(crate) struct Layer {
    pub placing: Placing,
    pub color: RenderTexture,
    /// How much of each channel of the layers below shows through. Alpha alone cannot say that
    /// once an upper layer has multiplied.
    pub shade: Option<RenderTexture>,
    /// All that was drawn on, so that a small layer is cheap to present.
    pub used: CanvasRect,
}

/// The canvas and the pixel more that a shifted layer shows.
pub(crate) fn with_margin(canvas: Size, max_side: u32) -> Size {
    Size::new((canvas.width + 1).min(max_side), (canvas.height + 1).min(max_side))
}

pub(crate) fn group(list: &DrawList, groupings: &mut Vec<Grouping>) -> Result<(), Error> {
    let whole = CanvasRect::of_size(list.layout().canvas());
    let still = Placing { shift: [0; 2], window: whole, smooth: None };
    // An effect sees each layer by itself, so layers must not merge only on some frames.
    let merges = |a: Placing, b: Placing| match list.canvas_effect {
        Some(_) => a == b,
        None => (a.shift, a.window) == (b.shift, b.window),
    };
    groupings.clear();
    let mut current = Grouping { placing: still, batches: 0..0, multiplies: false };
    // A flat colour looks the same under any shift, so the first layer can bring its own.
    let mut is_blank = matches!(list.backdrop, Backdrop::Color(_));
    for (index, batch) in list.batches.iter().enumerate().filter(|(_, it)| !it.instances.is_empty())
    {
        let Destination::Layer(placing) = batch.destination else { continue };
        if std::mem::take(&mut is_blank) && placing.window == whole {
            current.placing = placing;
        } else if !merges(current.placing, placing) {
            let next = Grouping { placing, batches: index..index, multiplies: false };
            current.batches.end = index;
            groupings.push(std::mem::replace(&mut current, next));
        }
        current.multiplies |= batch.multiply;
    }
    current.batches.end = list.batches.len();
    groupings.push(current);
    Error::check_count(
        "layers (changes of smooth camera) in one frame",
        groupings.len(),
        MOST_LAYERS,
    )
}
