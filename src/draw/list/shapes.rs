//! Drawing shapes. Each becomes solid quads that do not overlap, so it shares the sprites' draw
//! call, is the same on every backend, and covers no pixel twice.

use std::ops::Range;

use super::draw_list::DrawList;
use super::spans::{self, Line, NO_SPAN, Span};
use crate::content::Color;
use crate::draw::world::{round_half_up, round_to_int};
use crate::draw::{WorldPoint, WorldRect};

impl DrawList {
    /// Draws one pixel.
    #[inline]
    #[track_caller]
    pub fn point(&mut self, position: impl Into<WorldPoint>, color: Color) {
        let position = position.into();
        self.rect((position.x, position.y, 1, 1), color);
    }

    /// Fills a rectangle.
    #[inline]
    #[track_caller]
    pub fn rect(&mut self, rect: impl Into<WorldRect>, color: Color) {
        let rect = rect.into();
        self.fill_shape(self.bounds_of(rect), color, self.snapped(rect));
    }

    /// Draws the outermost pixels of a rectangle.
    #[track_caller]
    pub fn rect_outline(&mut self, rect: impl Into<WorldRect>, color: Color) {
        let rect = rect.into();
        let (transform, [width, height]) =
            (self.state.transform, self.state.transform.snap_to_grid(rect.sides()));
        let has_hole = width > 2.0 && height > 2.0;
        if !has_hole {
            return self.rect(rect, color);
        }
        let [x, y] = transform.snap_to_grid(rect.corner().to_array());
        self.rect((x, y, width, 1), color);
        self.rect((x, y + 1.0, 1, height - 2.0), color);
        self.rect((x + width - 1.0, y + 1.0, 1, height - 2.0), color);
        self.rect((x, y + height - 1.0, width, 1), color);
    }

    /// Draws a line one pixel thick, with both ends included.
    #[track_caller]
    pub fn line(&mut self, from: impl Into<WorldPoint>, to: impl Into<WorldPoint>, color: Color) {
        let from = from.into();
        if let Some([a, b]) = relative([from, to.into()]) {
            let (line, rows) = (Line::new(a, b), a[1].min(b[1])..a[1].max(b[1]) + 1);
            self.rows((from, [0; 2]), rows, color, |y| [line.row(y)]);
        }
    }

    /// Fills a circle around the pixel at `centre`, `2 × radius + 1` pixels wide.
    #[track_caller]
    pub fn circle(&mut self, centre: impl Into<WorldPoint>, radius: impl Into<f64>, color: Color) {
        self.ellipse(circle_box(self.snap_to_grid(centre.into()), radius.into()), color);
    }

    /// Draws the outermost pixels of a [`circle`](Self::circle).
    #[track_caller]
    pub fn circle_outline(
        &mut self,
        centre: impl Into<WorldPoint>,
        radius: impl Into<f64>,
        color: Color,
    ) {
        self.ellipse_outline(circle_box(self.snap_to_grid(centre.into()), radius.into()), color);
    }

    /// Fills the pixels of `rect` whose centres are in the ellipse that touches its sides.
    #[track_caller]
    pub fn ellipse(&mut self, rect: impl Into<WorldRect>, color: Color) {
        if let Some((corner, size)) = self.visible_box(rect.into()) {
            self.rows((corner, size), 0..size[1], color, |y| [spans::ellipse_row(size, y)]);
        }
    }

    /// Draws the outermost pixels of an [`ellipse`](Self::ellipse).
    #[track_caller]
    pub fn ellipse_outline(&mut self, rect: impl Into<WorldRect>, color: Color) {
        if let Some((corner, size)) = self.visible_box(rect.into()) {
            let row = |y| spans::ellipse_row(size, y);
            self.rows((corner, size), 0..size[1], color, |y| {
                spans::rim(row(y - 1), row(y), row(y + 1))
            });
        }
    }

    /// Fills a triangle, its outline included.
    #[track_caller]
    pub fn triangle<P: Into<WorldPoint>>(&mut self, corners: [P; 3], color: Color) {
        self.three_lines(corners.map(Into::into), color, true);
    }

    /// Draws the three [`line`](Self::line)s between the corners.
    #[track_caller]
    pub fn triangle_outline<P: Into<WorldPoint>>(&mut self, corners: [P; 3], color: Color) {
        self.three_lines(corners.map(Into::into), color, false);
    }

    #[track_caller]
    fn three_lines(&mut self, corners: [WorldPoint; 3], color: Color, fill: bool) {
        if let Some([a, b, c]) = relative(corners) {
            let edges = [Line::new(a, b), Line::new(b, c), Line::new(c, a)];
            let rows = a[1].min(b[1]).min(c[1])..a[1].max(b[1]).max(c[1]) + 1;
            let row = |y| spans::join(edges.each_ref().map(|edge| edge.row(y)), fill);
            self.rows((corners[0], [0; 2]), rows, color, row);
        }
    }

    /// The rows that can show, counted from the world's row `anchor`.
    pub(super) fn visible_rows(&self, anchor: f64) -> Range<i64> {
        let row_at = |pixel| round_to_int(self.state.transform.world_at(pixel)[1] - anchor);
        row_at(self.state.clip.start) - 2..row_at(self.state.clip.end) + 1
    }

    #[inline]
    fn snapped(&self, rect: WorldRect) -> WorldRect {
        let [[x, y], [width, height]] = [rect.corner().to_array(), rect.sides()]
            .map(|it| self.state.transform.snap_to_grid(it));
        WorldRect { x, y, width, height }
    }

    fn visible_box(&self, rect: WorldRect) -> Option<(WorldPoint, [i64; 2])> {
        let size = rect.sides().map(round_to_int);
        let visible = self.bounds_of(rect).intersect(self.state.clip);
        (!visible.is_empty() && size[0] > 0).then_some((rect.corner(), size))
    }

    /// Fills the spans of each visible row, counted from `anchor`. Equal spans in neighbouring
    /// rows become one quad.
    #[track_caller]
    fn rows<const N: usize>(
        &mut self,
        (anchor, size): (WorldPoint, [i64; 2]),
        rows: Range<i64>,
        color: Color,
        spans_of: impl Fn(i64) -> [Span; N],
    ) {
        let transform = self.state.transform;
        let anchor = transform.snap_to_grid(anchor.to_array());
        let visible = self.visible_rows(anchor[1]);
        let (top, bottom) = (rows.start.max(visible.start), rows.end.min(visible.end));
        let shape = (anchor[0], anchor[1], size[0] as f64, size[1] as f64).into();
        let world = |x: i64, y: i64| [anchor[0] + x as f64, anchor[1] + y as f64];
        let mut runs = [(NO_SPAN, top); N];
        for y in top..=bottom {
            let spans = if y < bottom { spans_of(y) } else { [NO_SPAN; N] };
            for (run, span) in runs.iter_mut().zip(spans) {
                if run.0 != span {
                    let ([left, right], since) = std::mem::replace(run, (span, y));
                    self.fill_shape(
                        transform.bounds(world(left, since), world(right, y)),
                        color,
                        shape,
                    );
                }
            }
        }
    }
}

fn circle_box(centre: WorldPoint, radius: f64) -> WorldRect {
    // Past this the box's corner would lose the centre to rounding. NaN stays NaN.
    let radius = round_half_up(radius.clamp(-1.0, 1e14));
    (centre.x - radius, centre.y - radius, 2.0 * radius + 1.0, 2.0 * radius + 1.0).into()
}

/// The snapped points, counted from the first, if all are finite.
fn relative<const N: usize>(points: [WorldPoint; N]) -> Option<[[i64; 2]; N]> {
    let finite = points.iter().all(|point| point.x.is_finite() && point.y.is_finite());
    let offset = |point: WorldPoint| (point.snapped() - points[0].snapped()).to_array();
    finite.then(|| points.map(|point| offset(point).map(round_to_int)))
}
