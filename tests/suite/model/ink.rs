//! A colour as the model knows it, and blending.

use pixelstage::{Blend, Color};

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
}

impl Ink {
    pub const OPEN: Self = Self { rgba: [0.0; 4], slack: f64::INFINITY, grid: None, veils: 0 };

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
    pub fn over(self, under: Self, blend: Blend, shift: [f64; 2]) -> Self {
        let alpha = self.rgba[3] / 255.0;
        if blend == Blend::Normal && alpha == 1.0 && self.slack == 0.0 {
            return Self { grid: Some(shift), veils: 0, ..self };
        }
        if self.rgba == [0.0; 4] && self.slack == 0.0 {
            return under;
        }
        let rgba = std::array::from_fn(|i| {
            let (over, under) = (self.rgba[i], under.rgba[i]);
            let mixed = match blend {
                Blend::Normal => over + under * (1.0 - alpha),
                Blend::Add | Blend::Multiply if i == 3 => under,
                Blend::Add => over + under,
                Blend::Multiply => under * (over / 255.0 + 1.0 - alpha),
            };
            mixed.round().min(255.0)
        });
        let gain = if blend == Blend::Multiply && self.glows() { 2.0 } else { 1.0 };
        // Enough translucent things together are as good as an opaque one.
        let veils = under.veils
            + u32::from(blend == Blend::Normal)
                * if alpha + self.slack / 255.0 > 0.7 { 4 } else { 1 };
        Self {
            rgba,
            slack: under.slack * gain + self.slack + 1.0,
            grid: under.grid.filter(|_| veils < 4),
            veils,
        }
    }

    pub fn allows(self, color: Color) -> bool {
        color
            .to_array()
            .into_iter()
            .zip(self.rgba)
            .all(|(got, want)| (f64::from(got) - want).abs() <= self.slack)
    }
}
