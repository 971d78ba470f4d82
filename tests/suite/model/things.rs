//! The things that random draw lists draw, and the texel that each has at each of its pixels.

use pixelstage::*;

use super::shapes::{in_ellipse, in_polygon, in_triangle, on_line, on_rim};
use crate::common::noise;
use crate::sprites::tiled_source;

/// Where the copies of a text's outline lie, in their order.
pub const AROUND: [[i32; 2]; 8] =
    [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];

/// An 8x8 picture with holes. It is also four 4x4 tiles and the glyphs `abcd`, and its colours are
/// its own normal map.
pub fn art(x: i64, y: i64) -> Option<Color> {
    let color = noise(x as u32, y as u32);
    Some(if color.r > 40 { color } else { Color::TRANSPARENT })
}

fn quarter(index: i64, x: i64, y: i64) -> Option<Color> {
    art(index % 2 * 4 + x, index / 2 * 4 + y)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Oriented,
    Flashed,
    Repeated,
    NineSlice,
    Tiles,
    Text,
    OutlineText,
    Rect,
    RectOutline,
    Ellipse,
    EllipseOutline,
    Line,
    Triangle,
    Polygon,
    Rotated,
    Scaled,
    Offscreen(usize),
}

/// One drawing call.
#[derive(Clone, Copy, Debug)]
pub struct Thing {
    pub kind: Kind,
    pub at: [f64; 2],
    pub size: [i64; 2],
    pub flags: u32,
    pub color: Color,
}

/// A pixel for which the rule allows more than one answer.
#[derive(Clone, Copy, Debug)]
pub struct Undecided;

impl Thing {
    /// Whether a palette swaps its colours.
    pub fn is_sprite(&self) -> bool {
        use Kind::*;
        matches!(
            self.kind,
            Oriented | Repeated | NineSlice | Text | OutlineText | Rotated | Scaled | Offscreen(_)
        )
    }

    /// Those of a concave polygon, clockwise from its position.
    pub fn corners(&self) -> [[i64; 2]; 4] {
        let [w, h] = self.size;
        [[0, 0], [w, 3], [2, 3], [-4, h]]
    }

    /// In 128ths, to the right and down.
    pub fn normal(&self, x: i64, y: i64) -> Result<[i64; 2], Undecided> {
        let flags = match self.kind {
            Kind::Oriented => self.flags,
            Kind::Tiles => (x.rem_euclid(16) / 4 + 4 * (y / 4 % 2)) as u32,
            Kind::Flashed | Kind::Repeated | Kind::NineSlice | Kind::Text | Kind::Scaled => 0,
            Kind::Rotated => return Err(Undecided),
            _ => return Ok([0; 2]),
        };
        let Color { r, g, .. } = self.texel(x, y)?.unwrap_or_default();
        let stored = [i64::from(r) - 128, 128 - i64::from(g)].map(|it| it.clamp(-127, 127));
        let [origin, right, below] =
            [(0, 0), (1, 0), (0, 1)].map(|at| tiled_source(flags, at, (2, 2)));
        let along = |(u, v): (u32, u32)| {
            (i64::from(u) - i64::from(origin.0)) * stored[0]
                + (i64::from(v) - i64::from(origin.1)) * stored[1]
        };
        Ok([along(right), along(below)])
    }

    /// The untinted colour at `x`, `y` from its position. An offscreen canvas has none here.
    pub fn texel(&self, x: i64, y: i64) -> Result<Option<Color>, Undecided> {
        let Self { kind, size: [w, h], flags, .. } = *self;
        let within =
            |w: i64, h: i64| move |[x, y]: [i64; 2]| (0..w).contains(&x) && (0..h).contains(&y);
        let laid = |flags: u32, x: i64, y: i64, side: u32| {
            let (x, y) = tiled_source(flags, (x as u32 % side, y as u32 % side), (side, side));
            (i64::from(x), i64::from(y))
        };
        let sliced = |at: i64, length: i64| {
            if at >= length - 2 { 8 - (length - at) } else { at.min(2 + (at - 2).rem_euclid(4)) }
        };
        let (pixel, solid) = ([x, y], |covered: bool| covered.then_some(Color::WHITE));
        let column = if flags & 1 != 0 { x.rem_euclid(16) } else { x };
        let [a, b, c] = [[0, 0], [w, 3], [-4, h]];
        Ok(match kind {
            Kind::Oriented if within(8, 8)(pixel) => {
                Some(laid(flags, x, y, 8)).and_then(|(x, y)| art(x, y))
            }
            Kind::Flashed if within(8, 8)(pixel) => art(x, y),
            Kind::Repeated if within(w, h)(pixel) => art(x % 8, y % 8),
            Kind::NineSlice if within(w, h)(pixel) => art(sliced(x, w), sliced(y, h)),
            Kind::Tiles if within(16, 12)([column, y]) => {
                let (u, v) = laid((column / 4 + 4 * (y / 4 % 2)) as u32, column, y, 4);
                quarter((column / 4 + y / 4) % 4, u, v)
            }
            Kind::Text if within(16, 4)(pixel) => quarter(3 - x / 4, x % 4, y),
            Kind::OutlineText if within(12, 7)([x, y - 1]) && x % 6 < 4 => {
                Some(if x % 6 == 0 || y > 5 { Color::WHITE } else { Color::TRANSPARENT })
            }
            Kind::Rect => solid(within(w, h)(pixel)),
            Kind::RectOutline => solid(on_rim(within(w, h), pixel)),
            Kind::Ellipse => solid(in_ellipse([w, h], pixel)),
            Kind::EllipseOutline => solid(on_rim(|pixel| in_ellipse([w, h], pixel), pixel)),
            Kind::Line => solid(on_line(a, [w - 15, h], pixel)),
            Kind::Triangle => solid(
                in_triangle([a, b, c], pixel)
                    || [(a, b), (b, c), (c, a)].iter().any(|(a, b)| on_line(*a, *b, pixel)),
            ),
            Kind::Polygon => solid(in_polygon(&self.corners(), pixel)),
            Kind::Rotated => {
                let ((sin, cos), x, y) = ((w as f64).sin_cos(), x as f64 + 0.5, y as f64 + 0.5);
                let texel = [x * cos + y * sin, y * cos - x * sin];
                if texel.iter().any(|it| (it - it.round()).abs() < 1e-3) {
                    return Err(Undecided);
                }
                Some(texel.map(|it| it.floor() as i64))
                    .filter(|texel| within(8, 8)(*texel))
                    .and_then(|[u, v]| art(u, v))
            }
            Kind::Scaled if within(w, h)(pixel) => art((2 * x + 1) * 4 / w, (2 * y + 1) * 4 / h),
            _ => None,
        })
    }
}
