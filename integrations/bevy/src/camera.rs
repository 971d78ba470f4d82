//! The component that gives a camera a canvas, and the render settings that suit one.

use bevy::camera::Hdr;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use pixelstage::{Bars, Insets, Policy};

use crate::canvas::Canvas;

/// Makes a `Camera2d` or `Camera3d` render to a low-resolution canvas. The projection describes
/// the stage, and a canvas that has expanded shows more around it. Any field can change at any time.
///
/// Adding it turns off Bevy's default MSAA, dithering and, without `Hdr`, tone mapping. To have
/// one of those defaults, insert it afterwards.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Camera, Canvas, Msaa::Off, Tonemapping::None, DebandDither::Disabled)]
#[non_exhaustive]
pub struct PixelCamera {
    /// How the canvas meets the window.
    pub policy: Policy,
    /// What the window shows around the canvas.
    pub bars: Bars,
    /// Physical pixels along each edge that a notch may hide.
    pub insets: Insets,
    /// Whether an orthographic camera scrolls in screen pixels, not in canvas pixels.
    pub smooth: bool,
}

impl PixelCamera {
    /// A camera with black bars and no insets, which scrolls in canvas pixels.
    pub fn new(policy: Policy) -> Self {
        Self { policy, bars: Bars::default(), insets: Insets::default(), smooth: false }
    }

    /// Scrolls in screen pixels. The scene is still made of whole canvas pixels, and is moved by
    /// the camera's remainder.
    #[must_use]
    pub fn smooth(self) -> Self {
        Self { smooth: true, ..self }
    }

    /// Sets what the window shows around the canvas.
    #[must_use]
    pub fn with_bars(self, bars: Bars) -> Self {
        Self { bars, ..self }
    }

    /// Sets the physical pixels along each edge that a notch may hide.
    #[must_use]
    pub fn with_insets(self, insets: Insets) -> Self {
        Self { insets, ..self }
    }
}

/// Required components are not enough: those of `Camera3d` win if it comes first in the bundle.
pub(crate) fn replace_defaults(
    added: On<Add<PixelCamera>>,
    mut cameras: Query<(&mut Msaa, &mut DebandDither, &mut Tonemapping, Has<Hdr>)>,
) {
    let Ok((mut msaa, mut dither, mut tonemapping, is_hdr)) = cameras.get_mut(added.entity) else {
        return;
    };
    if *msaa == Msaa::default() {
        *msaa = Msaa::Off;
    }
    *dither = DebandDither::Disabled;
    if *tonemapping == Tonemapping::default() && !is_hdr {
        *tonemapping = Tonemapping::None;
    }
}
