//! A colour as the model knows it, and blending.

use pixelstage::{Blend, Color};

use super::things::Undecided;

/// Premultiplied bytes, and how far a renderer may be from them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ink {
    pub rgba: [f64; 4],
    /// One for each blend that went into it. It is infinite where the rule leaves the pixel open.
    pub slack: f64,
    /// The shift of the topmost opaque thing, if that is certain.
    pub grid: Option<[f64; 2]>,
    /// How many translucent things lie over that one.
    pub veils: u32,
    pub surface: Surface,
}

/// What the things in a lit scope are to its light.
#[derive(Clone, Copy, Debug, Default)]
pub struct Surface {
    alpha: f64,
    /// None where it is a mixture, which is only rounded.
    normal: Option<[i64; 2]>,
    pub glow: f64,
    pub slack: f64,
}

impl Surface {
    pub fn of(ink: Ink, blend: Blend, normal: Result<[i64; 2], Undecided>, glows: bool) -> Self {
        let [r, g, b, alpha] = ink.rgba.map(|channel| channel / 255.0);
        let alpha = if blend == Blend::Add { 0.0 } else { alpha };
        let (is_exact, glow) = (alpha == 1.0 && ink.slack == 0.0, alpha.max(r).max(g).max(b));
        let slack = ink.slack + f64::from(!is_exact && glow > 0.0);
        Self {
            alpha,
            normal: normal.ok().filter(|_| is_exact),
            glow: glow * f64::from(glows),
            slack,
        }
    }

    pub fn over(self, under: Self) -> Self {
        match (self.alpha, self.slack) {
            (1.0, 0.0) => self,
            (0.0, 0.0) if self.glow == 0.0 => under,
            _ => {
                let glow = (self.glow + under.glow * (1.0 - self.alpha)).min(1.0);
                let alpha = self.alpha + under.alpha * (1.0 - self.alpha);
                Self { alpha, normal: None, glow, slack: self.slack + under.slack + 1.0 }
            }
        }
    }

    pub fn normal(self) -> Result<[i64; 2], Undecided> {
        self.normal.or((self.alpha == 0.0 && self.slack == 0.0).then_some([0; 2])).ok_or(Undecided)
    }
}

impl Ink {
    pub const OPEN: Self = Self {
        rgba: [0.0; 4],
        slack: f64::INFINITY,
        grid: None,
        veils: 0,
        surface: Surface { alpha: 0.0, normal: None, glow: 0.0, slack: f64::INFINITY },
    };

    pub fn of(color: Color) -> Self {
        let [r, g, b, a] = color.to_array().map(f64::from);
        let [r, g, b] = [r, g, b].map(|channel| (channel * a / 255.0).round());
        Self { rgba: [r, g, b, a], ..Self::default() }
    }

    pub fn tinted(self, tint: Color) -> Self {
        let tint = Self::of(tint).rgba;
        Self { rgba: std::array::from_fn(|i| (self.rgba[i] * tint[i] / 255.0).round()), ..self }
    }

    /// Whether it has more colour than alpha, as added light on a transparent canvas does.
    pub fn glows(self) -> bool {
        self.rgba[..3].iter().any(|channel| channel + self.slack > self.rgba[3])
            && self.rgba[3] < 255.0
    }

    /// Paints this, which lies on the grid that is moved by `shift`, over `under`.
    pub fn over(self, under: Self, blend: Blend, shift: Option<[f64; 2]>) -> Self {
        let alpha = self.rgba[3] / 255.0;
        if blend == Blend::Normal && alpha == 1.0 && self.slack == 0.0 {
            return Self { grid: shift, veils: 0, ..self };
        }
        if blend == Blend::Replace {
            return Self { grid: None, ..self };
        }
        if self.rgba == [0.0; 4] && self.slack == 0.0 {
            return under;
        }
        let rgba = std::array::from_fn(|i| {
            let (over, under) = (self.rgba[i], under.rgba[i]);
            let mixed = match blend {
                Blend::Normal => over + under * (1.0 - alpha),
                Blend::Add | Blend::Multiply | Blend::Subtract if i == 3 => under,
                Blend::Screen => over + under * (1.0 - over / 255.0),
                Blend::Subtract => under - over,
                Blend::Add => over + under,
                Blend::Multiply => under * (over / 255.0 + 1.0 - alpha),
                _ => under * (1.0 - alpha),
            };
            mixed.round().clamp(0.0, 255.0)
        });
        let gain = if blend == Blend::Multiply && self.glows() { 2.0 } else { 1.0 };
        // Enough translucent things together are as good as an opaque one.
        let veils = under.veils
            + u32::from(blend == Blend::Normal)
                * if alpha + self.slack / 255.0 > 0.7 { 4 } else { 1 };
        Self {
            rgba,
            slack: under.slack * gain + self.slack + 1.0,
            grid: under
                .grid
                .filter(|_| veils < 4 && !matches!(blend, Blend::Screen | Blend::Erase)),
            veils,
            ..under
        }
    }

    /// This share of it, and the rest of `other`. The share may be off by `slack` bytes.
    pub fn mixed(self, other: Self, share: f64, slack: f64) -> Self {
        let rgba = std::array::from_fn(|i| self.rgba[i] * share + other.rgba[i] * (1.0 - share));
        Self { rgba, slack: self.slack.max(other.slack) + slack + 1.5, ..Self::OPEN }
    }

    pub fn allows(self, color: Color) -> bool {
        color
            .to_array()
            .into_iter()
            .zip(self.rgba)
            .all(|(got, want)| (f64::from(got) - want).abs() <= self.slack)
    }
}
