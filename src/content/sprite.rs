//! Sprites: a region of a stored image, and how it is to look.

use std::f64::consts::TAU;

use super::{Color, Handle, Orientation, Source};
use crate::layout::{Anchor, Insets, Size};

/// A region of an image in a [`Store`](super::Store), and how it is to look. It is a small value:
/// each builder returns a changed copy, as in `draw.sprite(hero.flip_x(true).alpha(128), at)`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Sprite {
    pub(crate) handle: Handle,
    /// The region's first texel on its page.
    pub(crate) source: [i32; 2],
    /// The region's size as shown, after the orientation.
    pub(crate) shown: [i32; 2],
    /// The point that is put at the drawing position, in half pixels of the shown region.
    pub(crate) pivot: [i32; 2],
    /// Keeps the pivot in place through flips. Without one, the pivot is a pixel and flips too.
    anchor: Option<Anchor>,
    pub(crate) orientation: Orientation,
    /// The texel at the top left as shown, with the orientation, ready for an instance.
    pub(crate) first: Source,
    /// What a pixel across and a pixel down add to `first`.
    pub(crate) steps: [i32; 2],
    tint: Color,
    /// Stands in for the tint's alpha.
    alpha: Option<u8>,
    pub(crate) premultiplied_tint: u32,
    pub(crate) flash: Color,
    pub(crate) scale: [f64; 2],
    pub(crate) angle: f32,
    pub(crate) filtered: bool,
    pub(crate) clean: bool,
    /// Whether it needs more than the common instance holds.
    pub(crate) rare: bool,
}

impl Sprite {
    pub(crate) fn new(handle: Handle, source: [i32; 2], size: Size) -> Self {
        Self {
            handle,
            source,
            shown: size.sides().map(|side| side as i32),
            pivot: [0; 2],
            anchor: Some(Anchor::TopLeft),
            orientation: Orientation::UPRIGHT,
            first: Source::texel(source),
            steps: [1, Source::ROW],
            tint: Color::WHITE,
            alpha: None,
            premultiplied_tint: u32::MAX,
            flash: Color::TRANSPARENT,
            scale: [1.0; 2],
            angle: 0.0,
            filtered: false,
            clean: false,
            rare: false,
        }
    }

    /// Its size after flips and quarter turns, before scale and free rotation.
    pub fn size(&self) -> Size {
        Size::new(self.shown[0] as u32, self.shown[1] as u32)
    }

    /// A part of this sprite. What would lie outside it is left off.
    #[inline]
    pub fn region(self, x: u32, y: u32, width: u32, height: u32) -> Self {
        let cut = |edge: [u32; 2]| [0, 1].map(|i| edge[i].min(self.shown[i] as u32) as i32);
        let (start, end) = (cut([x, y]), cut([x.saturating_add(width), y.saturating_add(height)]));
        let [a, b] = [start, end].map(|edge| self.orientation.mirror(edge, self.shown));
        let corner = self.orientation.swap([a[0].min(b[0]), a[1].min(b[1])]);
        let source = [0, 1].map(|i| self.source[i] + corner[i]);
        Self { source, shown: [0, 1].map(|i| end[i] - start[i]), ..self }.recomputed()
    }

    /// Puts this point of its box at the drawing position, and scales and rotates about it.
    /// The default is the top left corner.
    pub fn origin(self, anchor: Anchor) -> Self {
        Self { anchor: Some(anchor), ..self }.recomputed()
    }

    /// Puts this pixel at the drawing position. It stays there through later flips and turns.
    pub fn origin_pixel(self, x: i16, y: i16) -> Self {
        Self { anchor: None, pivot: [x, y].map(|pixel| 2 * i32::from(pixel) + 1), ..self }
    }

    /// Mirrors it left to right, if `flip`.
    #[inline]
    pub fn flip_x(self, flip: bool) -> Self {
        self.orient(Orientation::new(false, flip, false))
    }

    /// Mirrors it top to bottom, if `flip`.
    #[inline]
    pub fn flip_y(self, flip: bool) -> Self {
        self.orient(Orientation::new(false, false, flip))
    }

    /// Turns it clockwise by this many quarters.
    #[inline]
    pub fn turn(self, quarters: i32) -> Self {
        self.orient(Orientation::turns(quarters))
    }

    /// Applies any of the eight orientations, on top of the one that it has.
    #[inline]
    pub fn orient(self, change: Orientation) -> Self {
        let shown = change.swap(self.shown);
        let pivot = change.mirror(change.swap(self.pivot), [2 * shown[0], 2 * shown[1]]);
        Self { shown, pivot, orientation: self.orientation.then(change), ..self }.recomputed()
    }

    /// Sets the colour that its colours and alpha are multiplied by.
    #[inline]
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }.retinted()
    }

    /// Sets how opaque it is, in place of the tint's own alpha.
    #[inline]
    pub fn alpha(self, alpha: u8) -> Self {
        Self { alpha: Some(alpha), ..self }.retinted()
    }

    /// Paints over it, tint and all, with `color` and keeps its shape. The colour's alpha says how
    /// strongly.
    pub fn flash(self, color: Color) -> Self {
        Self { flash: color, rare: self.rare || color.a != 0, ..self }
    }

    /// Multiplies its size, resolved on the canvas grid. A negative factor also mirrors it.
    #[inline(always)]
    pub fn scale(self, x: impl Into<f64>, y: impl Into<f64>) -> Self {
        let (x, y) = (x.into(), y.into());
        let scale = [self.scale[0] * x.abs(), self.scale[1] * y.abs()];
        let rare = self.rare || scale != [1.0; 2];
        let flips = x < 0.0 || y < 0.0;
        Self {
            scale,
            rare,
            ..if flips { self.orient(Orientation::new(false, x < 0.0, y < 0.0)) } else { self }
        }
    }

    /// Rotates it clockwise about its origin, resolved on the canvas grid.
    #[inline(always)]
    pub fn rotate(self, radians: impl Into<f64>) -> Self {
        let angle = f64::from(self.angle) + radians.into();
        // A remainder is a slow call, and most angles need none.
        let angle = if angle.abs() < TAU { angle } else { angle % TAU } as f32;
        Self { angle, rare: self.rare || angle != 0.0, ..self }
    }

    /// Rotates it in the manner of RotSprite, which keeps outlines and diagonals whole and makes no
    /// new colour. At 0° it is the plain sprite, and at a quarter turn its pixels are those of
    /// [`turn`](Self::turn).
    pub fn clean_rotation(self) -> Self {
        Self { clean: true, ..self }
    }

    /// The same picture with no free rotation, if a clean one is by whole quarters, about a point
    /// that `turn` keeps in place.
    #[inline]
    pub(crate) fn as_turned(&self) -> Option<Self> {
        if !self.clean || self.angle == 0.0 || !matches!(self.anchor, None | Some(Anchor::Center)) {
            return None;
        }
        let quarters = self.angle / std::f32::consts::FRAC_PI_2;
        let change = Orientation::turns(quarters.round() as i32);
        let turned = Self { angle: 0.0, scale: change.swap(self.scale), ..self.orient(change) };
        ((quarters - quarters.round()).abs() < 1e-5).then_some(turned)
    }

    /// Blends between its pixels when it is scaled or rotated on the overlay, for high-resolution
    /// art. A canvas never filters.
    pub fn filtered(self) -> Self {
        Self { filtered: true, ..self }
    }

    /// The same sprite for drawing. Changing a field makes the compiler copy it only in the branch
    /// that calls this, and not ahead of the common case.
    #[inline(always)]
    pub(crate) fn copied_late(self) -> Self {
        Self { rare: true, ..self }
    }

    #[inline]
    pub(crate) fn straight_tint(&self) -> Color {
        self.tint.with_alpha(self.alpha.unwrap_or(self.tint.a))
    }

    #[inline]
    fn retinted(self) -> Self {
        Self { premultiplied_tint: self.straight_tint().premultiplied().to_word(), ..self }
    }

    /// Works out again what follows from the region and orientation.
    #[inline]
    fn recomputed(mut self) -> Self {
        let [x, y] = self.orientation.source_of([0; 2], self.shown);
        self.first =
            Source::texel([self.source[0] + x, self.source[1] + y]).oriented(self.orientation);
        self.steps = self.orientation.steps(Source::ROW);
        if let Some(anchor) = self.anchor {
            let [x, y] =
                anchor.offset([2 * i64::from(self.shown[0]), 2 * i64::from(self.shown[1])]);
            self.pivot = [x as i32, y as i32];
        }
        self
    }
}

/// A panel of any size: the corners stay as they are, and the edges and middle repeat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NineSlice {
    /// The whole picture.
    pub sprite: Sprite,
    /// How far the border reaches in from each side.
    pub border: Insets,
}

/// A canvas to draw into with [`DrawList::offscreen`](crate::DrawList::offscreen) and then use as
/// a sprite. It starts transparent and keeps its picture from frame to frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Offscreen {
    pub(crate) sprite: Sprite,
    pub(crate) as_canvas: bool,
}

impl Offscreen {
    /// Its picture. Freeing this sprite frees the canvas.
    pub fn sprite(&self) -> Sprite {
        self.sprite
    }

    /// The same canvas, to be drawn into with the real canvas's coordinates: each thing lands on
    /// the pixel that it would there, however far the canvas has expanded.
    /// [`DrawList::paste`](crate::DrawList::paste) puts it back. Make it one pixel wider and taller
    /// than the canvas if a smooth camera is to show its far edges.
    #[must_use]
    pub fn as_canvas(self) -> Self {
        Self { as_canvas: true, ..self }
    }
}
