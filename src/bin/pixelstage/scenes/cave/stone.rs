//! Paints the cave's stone, with its normal map, from a pattern of boulders.

use pixelstage::{Color, Error, Image, Sprite, Store, WorldPoint};

use crate::scenes::kit::{INK, chance};

/// One pixel's place among the boulders.
pub struct Boulder {
    /// The middle of the one that it belongs to.
    pub centre: WorldPoint,
    /// From 0 to 1, the same all over that one.
    pub luck: f64,
    /// Pixels to the nearest crack.
    pub depth: f64,
    /// Which way its surface leans, up to about 1.
    pub lean: WorldPoint,
}

/// Boulders of about `size`, in a pattern that repeats after `period` of them.
pub fn boulder(x: u32, y: u32, size: [u32; 2], period: i32) -> Boulder {
    let (pixel, [width, height]) = (WorldPoint::from((x, y)), size.map(f64::from));
    let seed = |index: i32| {
        let (column, row) =
            ((x / size[0]) as i32 + index % 3 - 1, (y / size[1]) as i32 + index / 3 - 1);
        let name = (column.rem_euclid(period) + 1000 * row.rem_euclid(period)) as u64;
        let [across, down] = [1, 2].map(|salt| 0.1 + 0.8 * chance(name, salt));
        let centre =
            WorldPoint::new((f64::from(column) + across) * width, (f64::from(row) + down) * height);
        // Squashed, so that boulders lie flat.
        let offset = pixel - centre;
        (WorldPoint::new(offset.x * height / width, offset.y).length(), centre, chance(name, 3))
    };
    let mut seeds: [_; 9] = std::array::from_fn(|index| seed(index as i32));
    seeds.sort_by(|a, b| a.0.total_cmp(&b.0));
    let [(nearest, centre, luck), (next, neighbour, _), ..] = seeds;
    let (depth, outward, offset) = ((next - nearest) / 2.0, neighbour - centre, pixel - centre);
    let bevel =
        outward * (outward.length().recip() * (1.0 - depth / (height / 5.0)).max(0.0) * 0.8);
    let dome = WorldPoint::new(offset.x / width, offset.y / height) * 0.55;
    Boulder { centre, luck, depth, lean: bevel + dome }
}

/// Adds an outlined image whose pixels `paint` gives, each with its colour and the way that it leans.
pub fn add_carved(
    store: &mut Store,
    size: (u32, u32),
    paint: impl Fn(u32, u32) -> (Color, WorldPoint),
) -> Result<Sprite, Error> {
    let pixels: Vec<_> =
        (0..size.0 * size.1).map(|index| paint(index % size.0, index / size.0)).collect();
    let at = |x: u32, y: u32| pixels[(y * size.0 + x) as usize];
    let plain = Image::from_fn(size, |x, y| at(x, y).0);
    let outlined = Image::from_fn(size, |x, y| {
        let beside = [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
        let is_line =
            plain.pixel(x, y).a == 0 && beside.iter().any(|(x, y)| plain.pixel(*x, *y).a > 0);
        if is_line { INK } else { plain.pixel(x, y) }
    });
    let sprite = store.add_image(&outlined)?;
    // A few facets read better than a smooth slope.
    let byte = |lean: f64| (128.0 + (lean.clamp(-1.0, 1.0) * 3.0).round() * 42.0) as u8;
    let normals =
        Image::from_fn(size, |x, y| Color::rgb(byte(at(x, y).1.x), byte(-at(x, y).1.y), 255));
    store.set_normal_map(sprite, &normals).map(|()| sprite)
}

/// The colour of `ramp` at `share` of the way along it.
pub fn shade(ramp: &[u32], share: f64) -> Color {
    Color::hex(ramp[((share * ramp.len() as f64) as usize).min(ramp.len() - 1)])
}
