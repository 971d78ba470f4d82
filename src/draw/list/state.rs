//! What the scopes have set, and what follows from it for each drawing call.

use super::batch::{Destination, Placing};
use super::transform::{Bounds, Transform};
use crate::draw::Camera;
use crate::draw::world::round_to_int;
use crate::layout::{CanvasRect, Layout, Rect, Size};

/// How drawing combines with what is under it. All three work on the encoded sRGB values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Blend {
    /// Covers it, by alpha.
    #[default]
    Normal,
    /// Brightens it. Shares a draw call with `Normal`.
    Add,
    /// Darkens it. Starts a new draw call.
    Multiply,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Target {
    Canvas,
    Offscreen(u32, Size),
    /// The overlay, in the stage's coordinates.
    Overlay,
    /// The overlay, in screen pixels.
    Screen,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct State {
    pub target: Target,
    pub camera: Camera,
    pub blend: Blend,
    /// What the clip scopes leave of the target.
    pub window: Bounds,
    pub clipped: bool,
    /// The first extra and the length of the palette swap.
    pub palette: [u32; 2],

    // `derive` sets the rest.
    pub destination: Destination,
    pub transform: Transform,
    /// The window, and the pixel more that a shifted layer shows.
    pub clip: Bounds,
    /// Drops a tint's alpha for additive blending.
    pub tint_mask: u32,
    /// There if a world pixel is a target pixel and no colour is swapped.
    pub plain: Option<Plain>,
}

/// The transform's origin and the clip, as the common sprite needs them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plain {
    pub origin: [f64; 2],
    pub start: [f64; 2],
    pub end: [f64; 2],
}

impl State {
    pub fn new(target: Target, layout: &Layout) -> Self {
        let window = match target {
            Target::Canvas => CanvasRect::of_size(layout.canvas()).into(),
            Target::Offscreen(_, size) => CanvasRect::of_size(size).into(),
            Target::Overlay => layout.shown.into(),
            Target::Screen => CanvasRect::of_size(layout.screen().size).into(),
        };
        let mut state = Self {
            target,
            camera: Camera::default(),
            blend: Blend::Normal,
            window,
            clipped: false,
            palette: [0; 2],
            destination: Destination::Overlay,
            transform: Transform { scale: [1.0; 2], origin: [0; 2], fine: false },
            clip: window,
            tint_mask: u32::MAX,
            plain: None,
        };
        state.derive(layout);
        state
    }

    pub fn derive(&mut self, layout: &Layout) {
        let (zoom, position) = (f64::from(self.camera.zoom), self.camera.finite_position());
        let transform = |scale: [f64; 2], corner: [i64; 2], fine: bool| {
            let mut transform = Transform { scale, origin: [0; 2], fine };
            let position = transform.snap_to_grid(position);
            transform.origin = [0, 1].map(|i| round_to_int(position[i] * scale[i]) - corner[i]);
            transform
        };
        self.clip = self.window;
        (self.destination, self.transform) = match self.target {
            Target::Canvas => self.as_layer(layout),
            Target::Offscreen(texture, _) => {
                (Destination::Offscreen { texture }, transform([zoom; 2], [0; 2], false))
            }
            Target::Overlay => {
                let scale = layout.axes.map(|axis| axis.ratio.to_f64() * zoom);
                (
                    Destination::Overlay,
                    transform(scale, layout.to_screen(layout.stage()).start(), true),
                )
            }
            Target::Screen => (Destination::Overlay, transform([zoom; 2], [0; 2], false)),
        };
        self.tint_mask = if self.blend == Blend::Add { 0x00ff_ffff } else { u32::MAX };
        let [origin, start, end] = [self.transform.origin, self.clip.start, self.clip.end]
            .map(|pair| pair.map(|it| it as f64));
        let is_plain = self.transform.scale == [1.0; 2] && self.palette[1] == 0;
        self.plain = is_plain.then_some(Plain { origin, start, end });
    }

    fn as_layer(&mut self, layout: &Layout) -> (Destination, Transform) {
        let split = [0, 1].map(|axis| self.camera.split(axis, layout));
        let shift = split.map(|(_, shift)| shift as u16);
        let mut window = CanvasRect::of_size(layout.canvas());
        if shift != [0; 2] && !self.window.is_empty() {
            window = Rect::between(self.window.start, self.window.end);
            self.clip.end = [0, 1].map(|i| self.window.end[i] + i64::from(shift[i] != 0));
        }
        let scale = [f64::from(self.camera.zoom); 2];
        let transform = Transform { scale, origin: split.map(|(origin, _)| origin), fine: false };
        let smooth = self.camera.smooth.then(|| self.camera.finite_position().map(f64::to_bits));
        (Destination::Layer(Placing { shift, window, smooth }), transform)
    }
}
