//! Packs the upper layers side by side into sheets, so that any number of small ones take one
//! pass to draw and one call to paint.

use super::layers::{Layer, with_margin};
use crate::draw::list::{Command, Resolved};
use crate::layout::Size;

/// Empty texels around each layer. The filter for fractional multipliers reaches this far.
const GUTTER: u32 = 2;
/// Sheets grow up to here, which every backend allows.
const SIDE: u32 = 2048;

/// Gives each upper layer a sheet of its own, in which it lies as on the canvas. Gives their size.
pub(crate) fn one_for_each(layers: &mut [Layer], canvas: Size, max_side: u32) -> Size {
    layers.iter_mut().zip(0..).for_each(|(layer, sheet)| layer.sheet = sheet);
    with_margin(canvas, max_side)
}

/// Packs the upper layers in their order, moves their quads there, and gives the sheets' size.
pub(crate) fn pack(layers: &mut [Layer], frame: &mut Resolved, max_side: u32) -> Size {
    let canvas = frame.layout.canvas();
    let mut size = Size::new(canvas.width + 1 + 2 * GUTTER, canvas.height + 1 + 2 * GUTTER);
    // A lone upper layer has a sheet to itself anyway.
    if layers.len() <= 2 || size.longest_side() > max_side {
        return one_for_each(layers, canvas, max_side);
    }
    // Doubling keeps to a few sizes, so that a steady game finds its sheet in the pool.
    let fewest = 1 + layers[1..].iter().skip(1).filter(|layer| layer.starts_sheet).count();
    while shelve(&mut layers[1..], size) > fewest {
        let shorter = if size.width < size.height { &mut size.width } else { &mut size.height };
        if *shorter >= SIDE {
            break;
        }
        *shorter = (2 * *shorter).min(SIDE);
    }
    let instances = frame.instances.to_mut();
    for layer in &layers[1..] {
        let batches = frame.commands[layer.commands.clone()].iter().filter_map(Command::batch);
        for batch in batches.filter(|batch| batch.is_on_canvas()) {
            for quad in &mut instances[batch.instances.start as usize..batch.instances.end as usize]
            {
                quad.corner = [0, 1].map(|i| (i32::from(quad.corner[i]) + layer.offset[i]) as u16);
            }
        }
    }
    size
}

/// Lays the layers out in rows, and gives the number of sheets that takes.
fn shelve(layers: &mut [Layer], size: Size) -> usize {
    let (mut sheet, mut x, mut y, mut next_row) = (1, GUTTER, GUTTER, GUTTER);
    for (index, layer) in layers.iter_mut().enumerate() {
        if layer.lone.is_some() {
            layer.sheet = sheet;
            continue;
        }
        let (width, height) = (layer.used.width + GUTTER, layer.used.height + GUTTER);
        if x + width > size.width {
            (x, y) = (GUTTER, next_row);
        }
        if y + height > size.height || layer.starts_sheet && index > 0 {
            (sheet, x, y, next_row) = (sheet + 1, GUTTER, GUTTER, GUTTER);
        }
        (layer.sheet, layer.offset) = (sheet, [x as i32 - layer.used.x, y as i32 - layer.used.y]);
        (x, next_row) = (x + width, next_row.max(y + height));
    }
    sheet
}
