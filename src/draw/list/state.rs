//! What the scopes have set, and what follows from it for each drawing call.

use super::command::{
    Blend, Destination, PipelineKey, Placement, ShaderFeatures, Stretch, SurfaceKind,
};
use super::fine_rect::FineRect;
use super::transform::{Bounds, Transform};
use crate::content::Handle;
use crate::draw::Camera;
use crate::draw::world::round_to_int;
use crate::layout::{Axis, Layout, Size};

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
    /// Its index among the frame's effects.
    pub material: Option<u32>,
    pub margin: u8,
    pub values: [f32; 4],
    pub surface: SurfaceKind,
    /// Whether a light given now belongs to the innermost lit scope.
    pub takes_lights: bool,

    // `derive` sets the rest.
    pub destination: Destination,
    pub transform: Transform,
    /// The pixels under the camera that show in the window.
    pub clip: Bounds,
    /// Drops a tint's alpha for additive blending.
    pub tint_mask: u32,
    pub floats: Floats,
    /// Whether a world pixel is a target pixel and nothing else changes a colour.
    pub is_plain: bool,
}

/// The transform's origin and the clip, as sprites need them. Floats hold these whole numbers
/// exactly, and clip with no branch to mispredict.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Floats {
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
            material: None,
            margin: 0,
            values: [0.0; 4],
            surface: SurfaceKind::Unlit,
            takes_lights: false,
            destination: Destination::Overlay,
            transform: Transform { scale: [1.0; 2], origin: [0; 2], fine: false },
            clip: Bounds::EMPTY,
            tint_mask: u32::MAX,
            floats: Floats::default(),
            is_plain: false,
        };
        state.derive(layout);
        state
    }

    /// The camera's remainder in screen pixels. Only things on the canvas are moved by one.
    pub fn shift(&self) -> [u16; 2] {
        if let Destination::Canvas(placement) = self.destination { placement.shift } else { [0; 2] }
    }

    pub fn key(&self) -> PipelineKey {
        let features =
            ShaderFeatures { discard: self.blend == Blend::Replace, ..Default::default() };
        PipelineKey {
            blend: self.blend,
            features,
            material: self.material,
            surface: self.surface,
            is_gathered: false,
        }
    }

    /// How many pixels around a sprite are drawn too.
    pub fn margin(&self) -> f64 {
        self.material.map_or(0.0, |_| self.margin.into())
    }

    /// The part of the window that lies in `bounds`, which are pixels under the current camera.
    pub fn window_within(&self, bounds: Bounds, layout: &Layout) -> FineRect {
        match self.destination {
            Destination::Canvas(Placement { stretch: Some(Stretch { factor, phase }), .. }) => {
                let position = |pixels: [i64; 2]| {
                    [0, 1].map(|i| (pixels[i] as f64 - f64::from(phase[i])) * f64::from(factor))
                };
                self.window.cut_between(position(bounds.start), position(bounds.end), layout)
            }
            _ => self.window.cut_to(bounds, self.shift()),
        }
    }

    pub fn derive(&mut self, layout: &Layout) {
        let (zoom, position) = (self.camera.zoom, self.camera.finite_position());
        let transform = |scale: [f64; 2], corner: [i64; 2], fine: bool| {
            let mut transform = Transform { scale, origin: [0; 2], fine };
            let position = if self.camera.is_between_steps() {
                position
            } else {
                transform.snap_to_grid(position)
            };
            transform.origin = [0, 1].map(|i| round_to_int(position[i] * scale[i]) - corner[i]);
            transform
        };
        let on_canvas = || {
            let split = [0, 1].map(|axis| self.camera.split(axis, layout));
            let origin = split.map(|(origin, _)| origin);
            (Transform { scale: [zoom; 2], origin, fine: false }, split.map(|it| it.1 as u16))
        };
        (self.destination, self.transform) = match self.target {
            Target::Canvas
                if self.camera.is_between_steps() && !layout.axes.iter().any(Axis::shrinks) =>
            {
                self.stretched(layout)
            }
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
        if let Destination::Canvas(Placement { stretch: Some(Stretch { factor, phase }), .. }) =
            self.destination
            && !self.clip.is_empty()
        {
            let pixel =
                |position: i64, i: usize| position as f64 / f64::from(factor) + f64::from(phase[i]);
            let Bounds { start, end } = self.clip;
            self.clip = Bounds {
                start: [0, 1].map(|i| pixel(start[i], i) as i64),
                end: [0, 1].map(|i| pixel(end[i], i).ceil() as i64),
            };
        }
        // A material needs the alpha, and its shader drops that afterwards.
        self.tint_mask = if self.blend == Blend::Add && self.material.is_none() {
            0x00ff_ffff
        } else {
            u32::MAX
        };
        let [origin, start, end] = [self.transform.origin, self.clip.start, self.clip.end]
            .map(|pair| pair.map(|it| it as f64));
        self.floats = Floats { origin, start, end };
        self.is_plain =
            self.transform.scale == [1.0; 2] && self.palette[1] == 0 && self.material.is_none();
    }

    fn placement(&self, shift: [u16; 2], canvas: Size) -> Placement {
        let clip = match self.destination {
            // Any clip since the outer scope was given under this shift too.
            Destination::Canvas(outer) if (outer.shift, outer.stretch) == (shift, None) => {
                outer.clip
            }
            _ if self.window.lies_on(shift, canvas) => FineRect::of_size(canvas),
            _ => self.window,
        };
        Placement { shift, clip, stretch: None }
    }

    fn stretched(&self, layout: &Layout) -> (Destination, Transform) {
        let (step, position) = (self.camera.zoom.floor(), self.camera.finite_position());
        let factor = self.camera.zoom / step;
        let corner = [0, 1].map(|i| position[i] * step - layout.stage().start()[i] as f64 / factor);
        let stretch = Some(Stretch {
            factor: factor as f32,
            phase: corner.map(|it| (it - it.floor()) as f32),
        });
        let transform = Transform {
            scale: [step; 2],
            origin: corner.map(|it| round_to_int(it.floor())),
            fine: false,
        };
        (Destination::Canvas(Placement { shift: [0; 2], clip: self.window, stretch }), transform)
    }
}
