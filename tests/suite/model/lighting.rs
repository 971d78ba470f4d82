//! Light and shadow for one world pixel, in integers.

use pixelstage::Color;
use pixelstage::light::{Light, Lighting};

pub type Pixel = [i64; 2];

#[derive(Clone, Copy, Debug)]
pub struct Lamp {
    pub at: Pixel,
    pub radius: i64,
    pub color: Color,
    /// The direction and the spread.
    pub cone: Option<([f64; 2], f64)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Ambience {
    pub ambient: Color,
    pub bands: u8,
    pub dither: u8,
}

impl From<Lamp> for Light {
    fn from(lamp: Lamp) -> Self {
        let light = Light::point(lamp.at.map(|it| it as f64), lamp.radius as f64, lamp.color);
        lamp.cone.map_or(light, |(direction, spread)| light.cone(direction, spread))
    }
}

impl From<Ambience> for Lighting {
    fn from(it: Ambience) -> Self {
        Lighting::new(it.ambient).bands(it.bands, f32::from(it.dither) / 255.0)
    }
}

/// The sides of a polygon whose corners go clockwise.
pub fn sides(corners: &[Pixel]) -> Vec<[Pixel; 2]> {
    (0..corners.len()).map(|i| [corners[i], corners[(i + 1) % corners.len()]]).collect()
}

/// The sides of each solid cell that face an empty one.
pub fn sides_of_cells(
    corner: Pixel,
    side: i64,
    cells: Pixel,
    is_solid: impl Fn(i64, i64) -> bool,
) -> Vec<[Pixel; 2]> {
    let is_solid =
        |x, y| (0..cells[0]).contains(&x) && (0..cells[1]).contains(&y) && is_solid(x, y);
    let mut found = Vec::new();
    for (x, y) in (0..cells[0])
        .flat_map(|x| (0..cells[1]).map(move |y| (x, y)))
        .filter(|(x, y)| is_solid(*x, *y))
    {
        let corners = [[0, 0], [1, 0], [1, 1], [0, 1]]
            .map(|[dx, dy]| [corner[0] + (x + dx) * side, corner[1] + (y + dy) * side]);
        let neighbours = [[0, -1], [1, 0], [0, 1], [-1, 0]];
        found.extend(
            sides(&corners)
                .into_iter()
                .zip(neighbours)
                .filter(|(_, [dx, dy])| !is_solid(x + dx, y + dy))
                .map(|it| it.0),
        );
    }
    found
}

impl Lamp {
    /// Whether the way from its centre to the pixel's crosses a side from the inside out.
    fn is_hidden_from(&self, pixel: Pixel, sides: &[[Pixel; 2]]) -> bool {
        let [from, to] = [self.at, pixel].map(|it| it.map(|it| 2 * it + 1));
        let turn = |a: Pixel, b: Pixel, c: Pixel| {
            ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])).signum()
        };
        sides.iter().map(|side| side.map(|end| end.map(|it| 2 * it))).any(|[a, b]| {
            turn(a, b, from) > 0 && turn(a, b, to) < 0 && turn(from, to, a) * turn(from, to, b) <= 0
        })
    }

    /// What it adds to each channel at `pixel`, whose `normal` is in 128ths.
    pub fn shine(
        &self,
        pixel: Pixel,
        normal: Pixel,
        ambience: Ambience,
        sides: &[[Pixel; 2]],
    ) -> [f64; 3] {
        const BAYER: [[i64; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
        let [x, y] = [0, 1].map(|i| pixel[i] - self.at[i]);
        let (square, reach) = (x * x + y * y, self.radius.pow(2));
        if square >= reach || self.is_hidden_from(pixel, sides) {
            return [0.0; 3];
        }
        let mut level = ((reach - square) * 255 / reach).pow(2) / 255;
        let eighths = (64 * square).isqrt().max(1);
        if let Some((direction, spread)) = self.cone.filter(|_| square > 0) {
            let fixed = |value: f64| (value * 4096.0 + 0.5).floor() as i64;
            let ([across, down], edge) = (
                direction.map(|it| fixed(it / direction[0].hypot(direction[1]))),
                fixed((spread / 2.0).cos()),
            );
            let cosine = (8 * (x * across + y * down)).div_euclid(eighths);
            level = level * ((cosine - edge).max(0) * 255 / ((4096 - edge) / 4 + 1)).min(255) / 255;
        }
        level =
            level * (128 + (-8 * (normal[0] * x + normal[1] * y)).div_euclid(eighths)).max(0) / 128;
        let (bands, dither) = (i64::from(ambience.bands), i64::from(ambience.dither));
        if bands > 0 {
            let rank = BAYER[pixel[1].rem_euclid(4) as usize][pixel[0].rem_euclid(4) as usize];
            level = (level * bands * 256 / 255 + 128 - 120 * dither / 255
                + rank * 16 * dither / 255)
                / 256
                * 255
                / bands;
        }
        [self.color.r, self.color.g, self.color.b]
            .map(|channel| (i64::from(channel) * level / 255).min(255) as f64)
    }
}
