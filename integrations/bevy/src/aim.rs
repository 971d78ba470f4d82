//! The arithmetic that fits a camera's projection to the canvas, and snaps it to whole pixels.
//! Positions here are canvas pixels, with y growing downward.

use bevy::camera::{ComputedCameraValues, RenderTargetInfo};
use bevy::math::DVec2;
use bevy::prelude::*;
use pixelstage::{Area, CanvasRect, Layout, ScreenPoint, Size};

use crate::place::Place;

/// How far the scene is moved right and down. A sprite of odd size at a whole position has its
/// edges on pixel centres, where the rasteriser and the sampler would each break the tie.
const TIE_BREAK: f64 = 1.0 / 32.0;

/// The size that Bevy renders at: the canvas, and the pixel more that smooth scrolling shows.
pub(crate) fn scene_size(layout: &Layout) -> Size {
    Size::new(layout.canvas().width + 1, layout.canvas().height + 1)
}

/// A camera's projection, applied to the stage.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Framing {
    clip_from_view: Mat4,
    /// What an orthographic stage shows, in view space. Other projections have no pixel grid.
    area: Option<Rect>,
}

impl Framing {
    /// Also widens the projection's derived fields to the scene, for Bevy's shadow cascades.
    pub fn fit(projection: &mut Projection, layout: &Layout) -> Self {
        let (stage, scene) = (sides(layout.stage().size()), sides(scene_size(layout)));
        projection.update(stage.x as f32, stage.y as f32);
        let mut framing = Self { clip_from_view: projection.get_clip_from_view(), area: None };
        match projection {
            Projection::Orthographic(OrthographicProjection { area, .. }) => {
                framing.area = Some(*area);
                let unit = area.size() / stage.as_vec2() * Vec2::new(1.0, -1.0);
                let corner =
                    Vec2::new(area.min.x, area.max.y) + canvas_corner(layout).as_vec2() * unit;
                *area = Rect::from_corners(corner, corner + scene.as_vec2() * unit);
            }
            Projection::Perspective(it) => it.aspect_ratio = (scene.x / stage.y) as f32,
            Projection::Custom(_) => {}
        }
        framing
    }
}

/// One frame's view of the world.
#[derive(Clone, Debug)]
pub(crate) struct Aim {
    pub layout: Layout,
    pub place: Place,
    /// `clip_from_view` for the scene's texture.
    pub scene: Mat4,
    /// `clip_from_view` for the whole screen, bars included.
    pub screen: Mat4,
    /// Sees what Bevy's camera sees, with y negated.
    pub camera: pixelstage::Camera,
    /// Has the same remainder, whatever the zoom.
    pub remainder: pixelstage::Camera,
    /// The screen pixels by which the scene is moved back.
    shift: IVec2,
}

impl Aim {
    pub fn new(
        framing: Framing,
        transform: &GlobalTransform,
        smooth: bool,
        layout: Layout,
        place: Place,
    ) -> Self {
        let (stage, scale) = (sides(layout.stage().size()), drawn_scale(&layout));
        let (mut whole, mut shift, mut snap, mut zoom) =
            (DVec2::ZERO, DVec2::ZERO, DVec2::ZERO, 1.0);
        if let Some(area) = framing.area {
            let down = DVec2::new(1.0, -1.0) * stage / area.size().as_dvec2();
            let position = -transform.affine().inverse().translation.truncate().as_dvec2() * down;
            let to_corner = Vec2::new(area.min.x, area.max.y).as_dvec2() * down;
            // Half of an odd stage is rounded, so that a camera at rest has no remainder.
            let corner = position + (to_corner - 0.001).ceil();
            for i in 0..2 {
                (whole[i], shift[i]) = split(corner[i], if smooth { scale[i] } else { 1.0 });
            }
            snap = whole - (position + to_corner);
            zoom = down.x / f64::from(transform.scale().x);
        }
        let corner = snap + canvas_corner(&layout);
        let viewport = DVec2::new(layout.viewport().x.into(), layout.viewport().y.into());
        // A cursor's position is its pixel's corner. A quarter keeps it inside that pixel.
        let screen_corner = corner + (shift - viewport + 0.25) / scale;
        let showing = |corner, size| crop(stage, corner, size) * framing.clip_from_view;
        let remainder = pixelstage::Camera::at((shift / scale).to_array()).smooth();
        Self {
            scene: showing(corner - TIE_BREAK, sides(scene_size(&layout))),
            screen: showing(screen_corner, sides(layout.screen().size) / scale),
            camera: zoomed(whole + shift / scale, zoom),
            remainder,
            shift: shift.as_ivec2(),
            layout,
            place,
        }
    }

    /// The ray that coloured a screen pixel, unless the pixel is in the bars.
    pub fn ray(&self, transform: &GlobalTransform, pixel: ScreenPoint) -> Option<Ray3d> {
        self.layout.to_canvas(pixel).inside.then_some(())?;
        let shifted = ScreenPoint::new(pixel.x + self.shift.x, pixel.y + self.shift.y);
        let texel = self.layout.to_canvas(shifted).canvas;
        let physical_size = sides(scene_size(&self.layout)).as_uvec2();
        let computed = ComputedCameraValues {
            clip_from_view: self.scene,
            target_info: Some(RenderTargetInfo { physical_size, scale_factor: 1.0 }),
            ..default()
        };
        let centre = IVec2::new(texel.x, texel.y).as_vec2() + 0.5;
        Camera { computed, ..default() }.viewport_to_world(transform, centre).ok()
    }
}

/// A position as whole canvas pixels, and screen pixels that make less than one more.
fn split(position: f64, scale: f64) -> (f64, f64) {
    let shift = ((position - position.floor()) * scale + 0.5).floor();
    if scale <= 1.0 || shift >= scale {
        ((position + 0.5).floor(), 0.0)
    } else {
        (position.floor(), shift)
    }
}

/// The camera whose stage starts at `corner`, which is in zoomed pixels.
fn zoomed(corner: DVec2, zoom: f64) -> pixelstage::Camera {
    // A scale such as a third is not exact in Bevy's floats.
    let zoom = if (zoom - zoom.round()).abs() < 1e-4 { zoom.round() } else { zoom }.max(1.0);
    pixelstage::Camera::at((corner / zoom).to_array()).with_fine_zoom(zoom).smooth()
}

/// Maps the stage's clip space to that of a rectangle, given from the stage's corner.
fn crop(stage: DVec2, corner: DVec2, size: DVec2) -> Mat4 {
    let offset = (stage - 2.0 * corner - size) / size * DVec2::new(1.0, -1.0);
    Mat4::from_translation(offset.as_vec2().extend(0.0))
        * Mat4::from_scale((stage / size).as_vec2().extend(1.0))
}

/// Screen pixels per canvas pixel as drawn. At a fractional multiplier that differs a little from
/// `Layout::scale`, because the viewport is rounded to whole pixels.
fn drawn_scale(layout: &Layout) -> DVec2 {
    const SPAN: u32 = 1 << 16;
    sides(layout.to_screen(CanvasRect::new(0, 0, SPAN, SPAN)).size()) / f64::from(SPAN)
}

/// Counted from the stage's corner.
fn canvas_corner(layout: &Layout) -> DVec2 {
    let canvas = layout.area(Area::Canvas);
    DVec2::new(canvas.x.into(), canvas.y.into())
}

fn sides(size: Size) -> DVec2 {
    DVec2::new(size.width.into(), size.height.into())
}
