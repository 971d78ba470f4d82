//! A plain CPU model of drawing: each pixel is decided by itself, by the simplest arithmetic.

use pixelstage::{Blend, Color};

type Pixel = [i64; 2];

/// `over`, with straight alpha, blended onto an opaque colour.
pub fn blend(mode: Blend, over: Color, under: Color) -> Color {
    let alpha = f64::from(over.a) / 255.0;
    let channel = |over: u8, under: u8| {
        let (over, under) = (f64::from(over), f64::from(under));
        let mixed = match mode {
            Blend::Normal => over * alpha + under * (1.0 - alpha),
            Blend::Add => over * alpha + under,
            Blend::Multiply => over * under / 255.0 * alpha + under * (1.0 - alpha),
            Blend::Screen => over * alpha + under * (1.0 - over * alpha / 255.0),
            Blend::Subtract => under - over * alpha,
            Blend::Erase => under * (1.0 - alpha),
            _ => over * alpha,
        };
        mixed.round() as u8
    };
    Color::rgb(channel(over.r, under.r), channel(over.g, under.g), channel(over.b, under.b))
}

/// One pixel for each step along the longer axis, rounded half away from the upper end.
pub fn on_line(a: Pixel, b: Pixel, pixel: Pixel) -> bool {
    let (a, b) = if (a[1], a[0]) <= (b[1], b[0]) { (a, b) } else { (b, a) };
    let steps = (b[0] - a[0]).abs().max(b[1] - a[1]);
    let along = |axis: usize, step: i64| {
        let length = b[axis] - a[axis];
        a[axis] + length.signum() * ((2 * step * length.abs() + steps) / (2 * steps).max(1))
    };
    (0..=steps).any(|step| [along(0, step), along(1, step)] == pixel)
}

pub fn in_triangle([a, b, c]: [Pixel; 3], p: Pixel) -> bool {
    let side = |a: Pixel, b: Pixel| {
        ((b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])).signum()
    };
    (side(a, b) + side(b, c) + side(c, a)).abs() == 3
}

/// The middle column or two are always in, so that a thin ellipse is as tall as its box.
pub fn in_ellipse([w, h]: Pixel, [x, y]: Pixel) -> bool {
    let (dx, dy) = (2 * x + 1 - w, 2 * y + 1 - h);
    let in_box = (0..w).contains(&x) && (0..h).contains(&y);
    in_box && (dx.abs() <= 1 || (dx * h).pow(2) + (dy * w).pow(2) <= (w * h).pow(2))
}

pub fn on_rim(inside: impl Fn(Pixel) -> bool, [x, y]: Pixel) -> bool {
    inside([x, y]) && ![[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]].into_iter().all(inside)
}

/// Whether the outline winds around the pixel's centre. One on an edge counts as just to the right of it.
pub fn in_polygon(corners: &[Pixel], [x, y]: Pixel) -> bool {
    let crossings = (0..corners.len()).map(|i| {
        let (a, b) = (corners[i], corners[(i + 1) % corners.len()]);
        let (top, bottom) = if a[1] < b[1] { (a, b) } else { (b, a) };
        let is_left = (2 * (x - top[0]) + 1) * (bottom[1] - top[1])
            >= (2 * (y - top[1]) + 1) * (bottom[0] - top[0]);
        (b[1] - a[1]).signum() * i64::from((top[1]..bottom[1]).contains(&y) && is_left)
    });
    crossings.sum::<i64>() != 0
}
