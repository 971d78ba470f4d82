//! Aseprite's 19 blend modes. The formulas are those of the W3C's Compositing and Blending, and
//! the rounding is Aseprite's, so that a frame has the bytes of its export.

use crate::content::Color;

/// Numbered as in the file.
#[derive(Clone, Copy)]
pub(super) enum Mode {
    Normal,
    /// Of the backdrop's channel and the source's.
    Separable(fn(i32, i32) -> i32),
    /// Of the backdrop's colour and the source's.
    NonSeparable(fn(Rgb, Rgb) -> Rgb),
}

type Rgb = [f64; 3];

impl Mode {
    pub fn from_number(number: u16) -> Option<Self> {
        use Mode::{NonSeparable, Normal, Separable};
        Some(match number {
            0 => Normal,
            1 => Separable(product),
            2 => Separable(screen),
            3 => Separable(|under, top| hard_light(top, under)),
            4 => Separable(i32::min),
            5 => Separable(i32::max),
            6 => Separable(|under, top| quotient(under, 255 - top)),
            7 => Separable(|under, top| 255 - quotient(255 - under, top)),
            8 => Separable(hard_light),
            9 => Separable(soft_light),
            10 => Separable(|under, top| (under - top).abs()),
            11 => Separable(|under, top| under + top - 2 * product(under, top)),
            12 => NonSeparable(|under, top| lit_as(saturated_as(top, under), under)),
            13 => NonSeparable(|under, top| lit_as(saturated_as(under, top), under)),
            14 => NonSeparable(|under, top| lit_as(top, under)),
            15 => NonSeparable(lit_as),
            16 => Separable(|under, top| (under + top).min(255)),
            17 => Separable(|under, top| (under - top).max(0)),
            18 => Separable(quotient),
            _ => return None,
        })
    }

    #[inline]
    pub fn blend(self, under: Color, top: Color, opacity: u8) -> Color {
        let top = top.with_alpha(product(top.a.into(), opacity.into()) as u8);
        let mixed = match self {
            _ if under.a == 0 => return top,
            _ if top.a == 0 => return under,
            Self::Normal => return over(under, top),
            Self::Separable(mix) => each_channel(under, top, mix),
            Self::NonSeparable(mix) => {
                let fractions = |it: Color| [it.r, it.g, it.b].map(|it| f64::from(it) / 255.0);
                let [r, g, b] = mix(fractions(under), fractions(top)).map(|it| (it * 255.0) as u8);
                Color::rgb(r, g, b)
            }
        };
        // The mode counts for less over a translucent backdrop, and Aseprite fades it in twice.
        let full = over(under, mixed.with_alpha(top.a));
        let shares = [under.a.into(), product(under.a.into(), top.a.into())];
        shares.into_iter().fold(over(under, top), |so_far, share| {
            each_channel(so_far, full, |from, to| from + product(to - from, share))
        })
    }
}

/// It has the alpha of `first`.
#[inline]
fn each_channel(first: Color, second: Color, mix: impl Fn(i32, i32) -> i32) -> Color {
    let mix = |a: u8, b: u8| mix(a.into(), b.into()) as u8;
    Color::rgba(mix(first.r, second.r), mix(first.g, second.g), mix(first.b, second.b), first.a)
}

#[inline]
fn over(under: Color, top: Color) -> Color {
    if top.a == 255 {
        return top;
    }
    let (cover, alpha) = (i32::from(top.a), screen(under.a.into(), top.a.into()));
    each_channel(under, top, |from, to| from + (to - from) * cover / alpha).with_alpha(alpha as u8)
}

/// `a * b / 255` by shifts, which round a negative product in their own way.
#[inline]
pub(super) fn product(a: i32, b: i32) -> i32 {
    let raised = a * b + 128;
    (raised + (raised >> 8)) >> 8
}

fn quotient(a: i32, b: i32) -> i32 {
    match a {
        0 => 0,
        _ if a >= b => 255,
        _ => (a * 255 + b / 2) / b,
    }
}

fn screen(under: i32, top: i32) -> i32 {
    under + top - product(under, top)
}

fn hard_light(under: i32, top: i32) -> i32 {
    if top < 128 { product(under, 2 * top) } else { screen(under, 2 * top - 255) }
}

fn soft_light(under: i32, top: i32) -> i32 {
    let [under, top] = [under, top].map(|channel| f64::from(channel) / 255.0);
    let change = match (top <= 0.5, under <= 0.25) {
        (true, _) => (2.0 * top - 1.0) * under * (1.0 - under),
        (_, true) => (2.0 * top - 1.0) * (((16.0 * under - 12.0) * under + 4.0) * under - under),
        (_, false) => (2.0 * top - 1.0) * (under.sqrt() - under),
    };
    ((under + change) * 255.0 + 0.5) as i32
}

fn extremes([r, g, b]: Rgb) -> [f64; 2] {
    [r.min(g).min(b), r.max(g).max(b)]
}

fn luminosity([r, g, b]: Rgb) -> f64 {
    0.3 * r + 0.59 * g + 0.11 * b
}

/// `color` with the luminosity of `model`.
fn lit_as(color: Rgb, model: Rgb) -> Rgb {
    let lift = luminosity(model) - luminosity(color);
    let mut color = color.map(|channel| channel + lift);
    let (grey, [least, most]) = (luminosity(color), extremes(color));
    for (spills, room, reach) in
        [(least < 0.0, grey, grey - least), (most > 1.0, 1.0 - grey, most - grey)]
    {
        if spills {
            color = color.map(|channel| grey + (channel - grey) * room / reach);
        }
    }
    color
}

/// `color` with the saturation of `model`.
fn saturated_as(color: Rgb, model: Rgb) -> Rgb {
    let ([least, most], [low, high]) = (extremes(color), extremes(model));
    let brightest = color.iter().rposition(|channel| *channel == most);
    // Aseprite's exports leave the first of two neighbouring darkest channels as it was.
    let skipped = color.windows(2).position(|pair| pair == [least; 2]);
    std::array::from_fn(|i| match color[i] {
        channel if skipped == Some(i) => channel,
        channel if channel == least => 0.0,
        _ if brightest == Some(i) => high - low,
        channel => (channel - least) * (high - low) / (most - least),
    })
}
