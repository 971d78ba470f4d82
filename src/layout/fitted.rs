//! A policy fitted to one screen, and what a game can ask of it.

use super::multiplier::{self, Ratio};
use super::policy::check_range;
use super::{
    Anchor, Axis, CanvasPoint, CanvasRect, LayoutError, Policy, Rect, Screen, ScreenPoint,
    ScreenRect, Size, StagePoint, StageRect,
};

/// A part of the canvas to place things in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Area {
    /// The pixels that are wholly visible and clear of notches.
    Safe,
    /// The rectangle of the design size.
    Stage,
    /// Everything.
    Canvas,
}

/// Four strips around a rectangle, any of which may be empty. They never overlap: `top` and
/// `bottom` take the corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Margins<R> {
    pub left: R,
    pub top: R,
    pub right: R,
    pub bottom: R,
}

impl<S: Copy + Default> Margins<Rect<S>> {
    pub(crate) fn around(inner: Rect<S>, outer: Rect<S>) -> Self {
        let ([left, top], [right, bottom]) = (outer.start(), outer.end());
        let clamp = |[x, y]: [i64; 2]| [x.clamp(left, right), y.clamp(top, bottom)];
        let ([x0, y0], [x1, y1]) = (clamp(inner.start()), clamp(inner.end()));
        Self {
            left: Rect::between([left, y0], [x0, y1]),
            top: Rect::between([left, top], [right, y0]),
            right: Rect::between([x1, y0], [right, y1]),
            bottom: Rect::between([left, y1], [right, bottom]),
        }
    }

    /// The strips that are not empty.
    pub fn iter(self) -> impl Iterator<Item = Rect<S>> {
        [self.left, self.top, self.right, self.bottom].into_iter().filter(|strip| !strip.is_empty())
    }
}

/// The canvas pixel under a screen pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    /// Counted from the canvas's corner. Outside the picture it is negative or past the far edge.
    pub canvas: CanvasPoint,
    /// The same pixel counted from the stage's corner.
    pub stage: StagePoint,
    /// Whether the screen pixel shows the canvas.
    pub inside: bool,
}

/// What a [`Policy`] gets on one [`Screen`]. Making one takes constant time and allocates nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    policy: Policy,
    screen: Screen,
    multiplier: [Ratio; 2],
    pub(crate) axes: [Axis; 2],
    stage: CanvasRect,
    safe: CanvasRect,
    /// The part of the viewport that is drawn.
    pub(crate) shown: ScreenRect,
}

impl Layout {
    /// Fits `policy` to `screen`. A screen with a zero side has no layout.
    pub fn new(policy: Policy, screen: impl Into<Screen>) -> Result<Self, LayoutError> {
        let screen @ Screen { size, insets, .. } = screen.into();
        policy.check()?;
        check_range("screen", size)?;
        let [width, height] = size.sides();
        let clear_start = [insets.left, insets.top].map(i64::from);
        let clear_end = [width - i64::from(insets.right), height - i64::from(insets.bottom)];
        let room = match policy.inside_insets {
            true => ScreenRect::between(clear_start, clear_end),
            false => ScreenRect::of_size(size),
        };
        if room.is_empty() {
            return Err(LayoutError::InsetsCoverScreen { screen: size, insets });
        }

        let (design, lengths) = (policy.design.sides(), room.size().sides());
        let mut multiplier = multiplier::choose(&policy, lengths);
        let max = policy.max.map_or([i64::MAX; 2], Size::sides);
        let mut axes = [0, 1].map(|i| {
            // Without this cap, a sliver of a window would ask for a huge canvas.
            let max = max[i].min(lengths[i].max(2 * design[i]));
            Axis::fit(lengths[i], multiplier[i], policy.min.sides()[i], max)
        });
        let stage = policy.anchor.offset([0, 1].map(|i| axes[i].whole - design[i]));
        for (i, axis) in axes.iter_mut().enumerate() {
            if let Some(focus) = policy.pan {
                axis.pan(lengths[i], stage[i] + focus.coordinates()[i]);
            }
            axis.offset += room.start()[i];
            if let Some(resolution) = policy.resolution {
                *axis = axis.divided_into(resolution.sides()[i]);
                multiplier[i] = axis.ratio;
            }
        }
        let stage_size = policy.resolution.unwrap_or(policy.design).sides();
        let [across, down] = [0, 1].map(|i| axes[i].wholly_within(clear_start[i], clear_end[i]));
        Ok(Self {
            policy,
            screen,
            multiplier,
            axes,
            stage: Rect::between(stage, [0, 1].map(|i| stage[i] + stage_size[i])),
            safe: Rect::between([across[0], down[0]], [across[1], down[1]]),
            shown: viewport(axes).intersect(room),
        })
    }

    /// The default policy at 1x, for things that exist before their first screen.
    pub(crate) fn placeholder() -> Self {
        let policy = Policy::default();
        Self::new(policy, policy.design).expect("the default policy is valid")
    }

    /// The policy that was fitted.
    pub fn policy(&self) -> Policy {
        self.policy
    }

    /// The screen that it was fitted to.
    pub fn screen(&self) -> Screen {
        self.screen
    }

    /// Screen pixels per canvas pixel, across and down.
    pub fn scale(&self) -> [f64; 2] {
        self.multiplier.map(Ratio::to_f64)
    }

    /// Whether both multipliers are whole, so that no screen pixel is blended.
    pub fn is_pixel_perfect(&self) -> bool {
        self.axes.iter().all(|axis| axis.ratio.is_whole())
    }

    /// The size of the canvas.
    pub fn canvas(&self) -> Size {
        Size::new(self.axes[0].canvas as u32, self.axes[1].canvas as u32)
    }

    /// The part of the screen that the canvas covers. A cropped one reaches past the screen.
    pub fn viewport(&self) -> ScreenRect {
        viewport(self.axes)
    }

    /// The viewport's x, y, width and height as fractions of the screen's size.
    pub fn viewport_fractions(&self) -> [f64; 4] {
        let [width, height] = self.screen.size.sides().map(|side| side as f64);
        let (x, y, w, h) = self.viewport().to_tuple();
        [f64::from(x) / width, f64::from(y) / height, f64::from(w) / width, f64::from(h) / height]
    }

    /// The rest of the screen.
    pub fn bars(&self) -> Margins<ScreenRect> {
        Margins::around(self.shown, Rect::of_size(self.screen.size))
    }

    /// The rectangle of the design size or resolution. It reaches past a canvas smaller than the design.
    pub fn stage(&self) -> CanvasRect {
        self.stage
    }

    /// The canvas pixels that are wholly on the screen and clear of the insets.
    pub fn safe(&self) -> CanvasRect {
        self.safe
    }

    /// An area in the coordinates that drawing uses under the default camera.
    pub fn area(&self, area: Area) -> StageRect {
        let rect = match area {
            Area::Safe => self.safe,
            Area::Stage => self.stage,
            Area::Canvas => Rect::of_size(self.canvas()),
        };
        Rect::new(rect.x - self.stage.x, rect.y - self.stage.y, rect.width, rect.height)
    }

    /// The parts of the safe area around the stage: room for touch controls.
    pub fn margins(&self) -> Margins<StageRect> {
        Margins::around(self.area(Area::Stage), self.area(Area::Safe))
    }

    /// Places a HUD box of `size` in `area`, `margin` pixels in from the edges it is anchored to.
    pub fn place(
        &self,
        area: Area,
        anchor: Anchor,
        size: impl Into<Size>,
        margin: i32,
    ) -> StageRect {
        self.area(area).place(anchor, size, margin)
    }

    /// Whether the safe area is no wider than the stage, which leaves no room beside it.
    pub fn is_compact_width(&self) -> bool {
        self.safe.width <= self.stage.width
    }

    /// Whether the safe area is no taller than the stage.
    pub fn is_compact_height(&self) -> bool {
        self.safe.height <= self.stage.height
    }

    /// From 1 to 5, stepping above 120, 240, 480 and 640 dpi, for sizing touch targets.
    pub fn density_class(&self) -> Option<u32> {
        let steps = |dpi| [120, 240, 480, 640].into_iter().filter(|step| dpi > *step).count();
        self.screen.dpi.map(|dpi| 1 + steps(dpi) as u32)
    }

    /// The canvas pixel under the centre of a screen pixel.
    pub fn to_canvas(&self, point: ScreenPoint) -> Hit {
        let canvas = [0, 1].map(|i| self.axes[i].canvas_pixel(point.coordinates()[i]));
        Hit {
            canvas: CanvasPoint::saturating(canvas),
            stage: StagePoint::saturating([0, 1].map(|i| canvas[i] - self.stage.start()[i])),
            inside: self.shown.contains(point),
        }
    }

    /// The screen pixels that map to a rectangle of the canvas.
    pub fn to_screen(&self, rect: CanvasRect) -> ScreenRect {
        let map = |edge: [i64; 2]| [0, 1].map(|i| self.axes[i].screen_pixel(edge[i]));
        Rect::between(map(rect.start()), map(rect.end()))
    }
}

fn viewport(axes: [Axis; 2]) -> ScreenRect {
    Rect::between(axes.map(|axis| axis.offset), axes.map(|axis| axis.offset + axis.length))
}
