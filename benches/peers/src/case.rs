//! The cases, and the sizes that each is drawn at.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Case {
    Record,
    RecordRotated,
    Present1080p,
    Present4k,
    Framebuffer,
    Game,
    Particles,
    Smooth,
    Gliding,
    Lit,
    Text,
    Crowd,
    CrowdSpread,
    Startup,
}

impl Case {
    /// A name that starts with this is run on a driver that draws nothing.
    pub const CPU_ONLY: &str = "cpu-";

    pub const ALL: [(&str, Case); 17] = [
        ("record", Self::Record),
        ("record-rotated", Self::RecordRotated),
        ("cpu-game", Self::Game),
        ("cpu-particles", Self::Particles),
        ("cpu-framebuffer", Self::Framebuffer),
        ("present-1080p", Self::Present1080p),
        ("present-4k", Self::Present4k),
        ("framebuffer", Self::Framebuffer),
        ("game", Self::Game),
        ("particles", Self::Particles),
        ("smooth", Self::Smooth),
        ("gliding", Self::Gliding),
        ("lit", Self::Lit),
        ("text", Self::Text),
        ("crowd", Self::Crowd),
        ("crowd-spread", Self::CrowdSpread),
        ("startup", Self::Startup),
    ];

    pub fn canvas(self) -> [u32; 2] {
        match self {
            Self::Present1080p | Self::Startup => [320, 180],
            Self::Present4k | Self::Framebuffer | Self::Text => [960, 540],
            _ => [640, 360],
        }
    }

    pub fn screen(self) -> [u32; 2] {
        if self == Self::Present4k { [3840, 2160] } else { [1920, 1080] }
    }

    /// The peers' pixels for one of the canvas's. Where things move in screen pixels, they draw
    /// straight onto the screen.
    pub fn zoom(self) -> u32 {
        if matches!(self, Self::Smooth | Self::Gliding) {
            self.screen()[0] / self.canvas()[0]
        } else {
            1
        }
    }

    /// The size that the peers draw at.
    pub fn target(self) -> [u32; 2] {
        self.canvas().map(|side| side * self.zoom())
    }

    pub fn is_final_pass(self) -> bool {
        matches!(self, Self::Present1080p | Self::Present4k)
    }

    /// Whether only the drawing calls are timed.
    pub fn is_recording(self) -> bool {
        matches!(self, Self::Record | Self::RecordRotated)
    }

    /// Otherwise each renderer rounds its blends and rotations in its own way.
    pub fn is_exact(self) -> bool {
        !matches!(self, Self::RecordRotated | Self::Particles | Self::Lit)
    }

    /// How far its picture may be out, as the mean over its channels.
    pub fn most_mean_error(self) -> f64 {
        if self.is_exact() { 0.0 } else { 2.0 }
    }

    /// The mean error of a screen of BGRX rows, against `wanted` at the size that the peers draw at.
    pub fn mean_error(self, screen: &[u8], stride: usize, wanted: &[[u8; 3]]) -> f64 {
        let [width, height] = self.screen().map(|side| side as usize);
        let columns = self.target()[0] as usize;
        let scale = width / columns;
        let errors =
            (0..width * height).map(|index| (index % width, index / width)).flat_map(|(x, y)| {
                let (shown, wanted) =
                    (&screen[y * stride + x * 4..], wanted[y / scale * columns + x / scale]);
                [0, 1, 2].map(|i| u64::from(shown[2 - i].abs_diff(wanted[i])))
            });
        errors.sum::<u64>() as f64 / (3 * width * height) as f64
    }
}
