//! Which part of the world the stage shows.

use super::world::{WORLD_LIMIT, round_half_up, round_to_int};
use super::{WorldPoint, WorldRect};
use crate::layout::{Area, Axis, Layout, ScreenPoint};

/// Which part of the world the stage shows. The default puts world 0,0 at the stage's corner.
/// Every method returns a new camera, so they chain.
///
/// ```
/// # use pixelstage::*;
/// # fn draw(draw: &mut DrawList, hills: TileMap, ground: TileMap, hero: Sprite, at: WorldPoint) {
/// let layout = draw.layout();
/// let camera = Camera::default().smooth().center_on(at, &layout).within((0, 0, 4096, 512), &layout);
/// draw.camera(camera.parallax((0.5, 0.5)), |draw| draw.tiles(hills, (0, 0)));
/// draw.camera(camera, |draw| draw.tiles(ground, (0, 0)));
/// draw.camera(camera.tracking(at), |draw| draw.sprite(hero, at));
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Camera {
    /// The world position at the stage's top left corner.
    pub position: WorldPoint,
    pub(crate) zoom: f64,
    pub(crate) smooth: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self::at((0, 0))
    }
}

impl Camera {
    /// A camera with `position` at the stage's top left corner.
    pub fn at(position: impl Into<WorldPoint>) -> Self {
        Self { position: position.into(), zoom: 1.0, smooth: false }
    }

    /// Makes each world pixel `zoom` canvas pixels wide, from 1 to 1024.
    pub fn with_zoom(self, zoom: u32) -> Self {
        self.with_fine_zoom(zoom)
    }

    /// Like [`with_zoom`](Self::with_zoom), but also between whole steps, for transitions. There
    /// each world pixel stays flat, and only the screen pixels that straddle an edge are blended. At
    /// a whole step it is `with_zoom` again. An offscreen canvas and the overlay blend nothing.
    pub fn with_fine_zoom(self, zoom: impl Into<f64>) -> Self {
        let zoom = zoom.into();
        Self { zoom: if zoom > 1.0 { zoom.min(1024.0) } else { 1.0 }, ..self }
    }

    /// Scrolls in screen pixels, not canvas pixels. What it sees is still made of whole canvas
    /// pixels, and is moved by the remainder. That changes no colour, size or order.
    pub fn smooth(self) -> Self {
        Self { smooth: true, ..self }
    }

    /// Puts `target` in the middle of the stage.
    pub fn center_on(self, target: impl Into<WorldPoint>, layout: &Layout) -> Self {
        let (target, half_stage) = (target.into().to_array(), self.half_stage(layout));
        self.moved_to([0, 1].map(|i| offset(target[i], -half_stage[i])))
    }

    /// Moves as little as keeps `target` in a box of size `dead_zone` in the middle of the stage.
    pub fn follow(
        self,
        target: impl Into<WorldPoint>,
        dead_zone: impl Into<WorldPoint>,
        layout: &Layout,
    ) -> Self {
        let centred = self.center_on(target, layout).position.to_array();
        let (slack, now) = ((dead_zone.into() * 0.5).to_array(), self.position.to_array());
        self.moved_to(
            [0, 1].map(|i| {
                now[i].max(offset(centred[i], -slack[i])).min(offset(centred[i], slack[i]))
            }),
        )
    }

    /// Keeps the whole canvas, however far it has expanded, inside `bounds`. A world smaller than
    /// the canvas is centred.
    pub fn within(self, bounds: impl Into<WorldRect>, layout: &Layout) -> Self {
        let (bounds, seen) = (bounds.into(), self.moved_to((0, 0)).visible(layout));
        self.moved_to([0, 1].map(|i| {
            let first = bounds.corner().to_array()[i] - seen.corner().to_array()[i];
            let spare = bounds.sides()[i] - seen.sides()[i];
            let (first, last) = (first, first + spare);
            if spare < 0.0 {
                round_half_up((first + last) / 2.0)
            } else if self.smooth || self.is_between_steps() {
                self.position.to_array()[i].max(first).min(last)
            } else {
                // Under zoom the limits can fall between world pixels, and snapping would cross them.
                self.position.to_array()[i].max(first.ceil()).min(last.floor())
            }
        }))
    }

    /// The camera for a layer that scrolls `factor` times as fast on each axis.
    pub fn parallax(self, factor: impl Into<WorldPoint>) -> Self {
        let factor = factor.into();
        self.moved_to((self.position.x * factor.x, self.position.y * factor.y))
    }

    /// The camera for one sprite at `position`. Under a smooth camera that sprite glides too,
    /// so the one that the camera follows does not wobble.
    pub fn tracking(self, position: impl Into<WorldPoint>) -> Self {
        let position = position.into();
        // Rounding noise in a constant distance must not tip the shift back and forth.
        let distance = ((position - self.position) * 4096.0).snapped() * (1.0 / 4096.0);
        self.moved_to(position.snapped() - distance)
    }

    /// Moves up to `amplitude` pixels on each axis, in a direction that depends only on `tick`.
    pub fn shake(self, amplitude: f64, tick: u64) -> Self {
        let noise = |axis: u64| {
            let mixed = (tick.wrapping_mul(2) + axis).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let mixed = (mixed ^ (mixed >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            f64::from((mixed >> 32) as i32) / f64::from(i32::MAX) * amplitude
        };
        self.moved_to(self.position + [0, 1].map(noise))
    }

    /// The camera a share `t` of the way to `next`, for drawing between two updates.
    pub fn lerp(self, next: Self, t: f64) -> Self {
        next.moved_to(self.position.lerp(next.position, t))
    }

    /// The part of the world that the canvas shows.
    pub fn visible(self, layout: &Layout) -> WorldRect {
        let (canvas, per_pixel) = (layout.area(Area::Canvas), 1.0 / self.zoom);
        let corner = self.position + WorldPoint::from(canvas.corner()) * per_pixel;
        let size = WorldPoint::from((canvas.width, canvas.height)) * per_pixel;
        (corner.x, corner.y, size.x, size.y).into()
    }

    /// The world pixel that is drawn at a screen pixel.
    pub fn to_world(self, point: ScreenPoint, layout: &Layout) -> WorldPoint {
        let world = [0, 1].map(|i| {
            if self.is_between_steps() {
                let Axis { offset, ratio, .. } = layout.axes[i];
                let canvas = ((point.coordinates()[i] - offset) as f64 + 0.5) / ratio.to_f64();
                return ((canvas - layout.stage().start()[i] as f64) / self.zoom
                    + self.finite_position()[i])
                    .floor();
            }
            let (origin, shift) = self.split(i, layout);
            let canvas = layout.axes[i].canvas_pixel(point.coordinates()[i] + shift);
            (canvas + origin).div_euclid(self.zoom as i64) as f64
        });
        world.into()
    }

    /// On one axis: the zoomed world pixel at the canvas's corner, and the screen pixels by which
    /// things are then shifted back. The shift is less than one canvas pixel.
    pub(crate) fn split(self, axis: usize, layout: &Layout) -> (i64, i64) {
        let (position, zoom) = (self.finite_position()[axis], self.zoom);
        let scale = layout.axes[axis].ratio.to_f64();
        let zoomed =
            if self.smooth || self.is_between_steps() { position } else { round_half_up(position) }
                * zoom;
        let shift = round_half_up((zoomed - zoomed.floor()) * scale);
        let (origin, shift) = match scale <= 1.0 || shift >= scale || self.is_between_steps() {
            true => (zoomed, 0.0),
            false => (zoomed.floor(), shift),
        };
        (round_to_int(origin) - layout.stage().start()[axis], round_to_int(shift))
    }

    pub(crate) fn finite_position(self) -> [f64; 2] {
        let finite =
            |x: f64| if x.is_nan() { WORLD_LIMIT } else { x.clamp(-WORLD_LIMIT, WORLD_LIMIT) };
        self.position.to_array().map(finite)
    }

    fn moved_to(self, position: impl Into<WorldPoint>) -> Self {
        Self { position: position.into(), ..self }
    }

    pub(crate) fn is_between_steps(self) -> bool {
        self.zoom != self.zoom as u32 as f64
    }

    /// Whole pixels at a whole zoom, so that camera and target snap on the same frames. Between
    /// two, the middle moves evenly from one's to the other's.
    pub(crate) fn half_stage(self, layout: &Layout) -> [f64; 2] {
        let step = self.zoom as i64;
        layout.stage().size().sides().map(|side| {
            let [below, above] = [step, step + 1].map(|step| (side / (2 * step) * step) as f64);
            (below + (above - below) * (self.zoom - step as f64)) / self.zoom
        })
    }
}

/// `x + distance`. A whole distance keeps the snapped positions exactly that far apart, which the
/// sum's own rounding could undo within a hair of half a pixel.
fn offset(x: f64, distance: f64) -> f64 {
    let (sum, pixel) = (x + distance, round_half_up(x) + distance);
    if distance.fract() != 0.0 || round_half_up(sum) == pixel || !sum.is_finite() {
        return sum;
    }
    pixel + (x - round_half_up(x)).clamp(-0.499_999, 0.499_999)
}
