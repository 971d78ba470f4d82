//! What the scopes have set, and what follows from it for each drawing call.

use super::command::{Blend, Destination, Placement};
use super::fine_rect::FineRect;
use super::transform::{Bounds, Transform};
use crate::content::Handle;
use crate::draw::Camera;
use crate::draw::world::round_to_int;
use crate::layout::{Layout, Size};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Target {
    Canvas,
    Offscreen {
        canvas: Handle,
        size: Size,
        as_canvas: bool,
    },
    /// The overlay, in the stage's coordinates.
    Overlay,
    /// The overlay, in screen pixels.
    Screen,
}

/// The first extra and the length of a list of colour swaps.
pub(super) type Swaps = [u32; 2];

#[derive(Clone, Copy, Debug)]
pub(super) struct State {
    pub target: Target,
    pub camera: Camera,
    pub blend: Blend,
    /// What the clip scopes leave of the target.
    pub window: FineRect,
    pub clipped: bool,
    pub palette: Swaps,
    /// The palette without its swaps of white, for glyphs whose white stands for the text's colour.
    pub ink_palette: Swaps,

    // `derive` sets the rest.
    pub destination: Destination,
    pub transform: Transform,
    /// The pixels under the camera that show in the window.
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
        let screen = FineRect::of_size(layout.screen().size);
        let window = match target {
            Target::Canvas => FineRect::of_size(layout.canvas()),
            Target::Offscreen { size, .. } => FineRect::of_size(size),
            Target::Overlay => screen.cut_to(layout.shown.into(), [0; 2]),
            Target::Screen => screen,
        };
        let mut state = Self {
            target,
            camera: Camera::default(),
            blend: Blend::Normal,
            window,
            clipped: false,
            palette: [0; 2],
            ink_palette: [0; 2],
            destination: Destination::Overlay,
            transform: Transform { scale: [1.0; 2], origin: [0; 2], fine: false },
            clip: Bounds::EMPTY,
            tint_mask: u32::MAX,
            plain: None,
        };
        state.derive(layout);
        state
    }

    /// The camera's remainder in screen pixels. Only things on the canvas are moved by one.
    pub fn shift(&self) -> [u16; 2] {
        if let Destination::Canvas(placement) = self.destination { placement.shift } else { [0; 2] }
    }

    pub fn derive(&mut self, layout: &Layout) {
        let (zoom, position) = (f64::from(self.camera.zoom), self.camera.finite_position());
        let transform = |scale: [f64; 2], corner: [i64; 2], fine: bool| {
            let mut transform = Transform { scale, origin: [0; 2], fine };
            let position = transform.snap_to_grid(position);
            transform.origin = [0, 1].map(|i| round_to_int(position[i] * scale[i]) - corner[i]);
            transform
        };
        let on_canvas = || {
            let split = [0, 1].map(|axis| self.camera.split(axis, layout));
            let origin = split.map(|(origin, _)| origin);
            (Transform { scale: [zoom; 2], origin, fine: false }, split.map(|it| it.1 as u16))
        };
        (self.destination, self.transform) = match self.target {
            Target::Canvas => {
                let (transform, shift) = on_canvas();
                (Destination::Canvas(self.placement(shift, layout.canvas())), transform)
            }
            Target::Offscreen { canvas, as_canvas, .. } => {
                let own = || transform([zoom; 2], [0; 2], false);
                (Destination::Offscreen(canvas), if as_canvas { on_canvas().0 } else { own() })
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
        self.clip = self.window.pixels(self.shift());
        self.tint_mask = if self.blend == Blend::Add { 0x00ff_ffff } else { u32::MAX };
        let [origin, start, end] = [self.transform.origin, self.clip.start, self.clip.end]
            .map(|pair| pair.map(|it| it as f64));
        let is_plain = self.transform.scale == [1.0; 2] && self.palette[1] == 0;
        self.plain = is_plain.then_some(Plain { origin, start, end });
    }

    fn placement(&self, shift: [u16; 2], canvas: Size) -> Placement {
        match self.destination {
            // Any clip since the outer scope was given under this shift too.
            Destination::Canvas(outer) if outer.shift == shift => outer,
            _ if self.window.lies_on(shift, canvas) => {
                Placement { shift, clip: FineRect::of_size(canvas) }
            }
            _ => Placement { shift, clip: self.window },
        }
    }
}
