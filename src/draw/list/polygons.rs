//! Drawing polygons, thick lines and textured triangles.

use super::draw_list::DrawList;
use super::instance::Affine;
use super::inverse::Inverse;
use super::polygon::STEPS;
use super::spans::Span;
use super::transform::Bounds;
use crate::content::{Color, Sprite};
use crate::draw::WorldPoint;
use crate::draw::pair::Pair;
use crate::draw::world::{round_half_up, round_to_int};

impl DrawList {
    /// Fills a polygon, which may be concave or cross itself. Its points are the corners of pixels,
    /// as a rectangle's are, so polygons that share an edge neither overlap nor leave a gap.
    #[track_caller]
    pub fn polygon<P: Into<WorldPoint>>(
        &mut self,
        corners: impl IntoIterator<Item = P>,
        color: Color,
    ) {
        let mut corners = corners.into_iter().map(Into::into).peekable();
        if let Some(&anchor) = corners.peek() {
            let from_anchor = corners.map(|corner| corner.snapped() - anchor.snapped());
            self.fill_polygon(anchor, from_anchor, color);
        }
    }

    /// Draws a line `width` pixels thick, with square ends that take in both points.
    #[track_caller]
    pub fn thick_line(
        &mut self,
        from: impl Into<WorldPoint>,
        to: impl Into<WorldPoint>,
        width: impl Into<f64>,
        color: Color,
    ) {
        let (from, to, width) = (from.into(), to.into(), round_half_up(width.into()));
        if width == 1.0 {
            self.line(from, to, color);
        } else if width > 1.0 {
            let way = to.snapped() - from.snapped();
            let along = if way.length() == 0.0 {
                WorldPoint::new(1.0, 0.0)
            } else {
                way * way.length().recip()
            };
            let aside = WorldPoint::new(-along.y, along.x) * (width / 2.0);
            let (start, end) = (along * -0.5 + (0.5, 0.5), way + along * 0.5 + (0.5, 0.5));
            self.fill_polygon(
                from,
                [start - aside, end - aside, end + aside, start + aside],
                color,
            );
        }
    }

    /// Fills the pixels of a three-cornered [`polygon`](Self::polygon) from `sprite`. Each corner
    /// is a world position and the point of the sprite that is pinned there, in pixels from its top
    /// left corner. The sprite's origin, scale and free rotation play no part.
    #[track_caller]
    pub fn textured_triangle<P: Into<WorldPoint>, T: Into<WorldPoint>>(
        &mut self,
        sprite: Sprite,
        corners: [(P, T); 3],
    ) {
        self.note(sprite.handle);
        let [a, b, c] = corners.map(|(position, texel)| (position.into(), texel.into()));
        let [ab, ac] = [b, c].map(|corner| corner.0.snapped() - a.0.snapped());
        let (texels_ab, texels_ac, area) = (b.1 - a.1, c.1 - a.1, ab.x * ac.y - ab.y * ac.x);
        let per_pixel = |of_ab: f64, of_ac: f64| {
            Pair::from((texels_ab * of_ab + texels_ac * of_ac).to_array()) / area
        };
        let (across, down) = (per_pixel(ac.y, -ab.y), per_pixel(-ac.x, ab.x));
        if sprite.size().is_empty() {
            return;
        }
        let (transform, anchor) = (self.state.transform, self.snap_to_grid(a.0).to_array());
        self.for_each_span(a.0, [WorldPoint::default(), ab, ac], |draw, bounds| {
            let visible = bounds.intersect(draw.state.clip);
            let [x, y] = [0, 1].map(|i| transform.world_at(visible.start)[i] - anchor[i]);
            let inverse = Inverse {
                start: Pair::from(a.1.to_array()) + across * x + down * y,
                across: across / transform.scale[0],
                down: down / transform.scale[1],
            };
            if !visible.is_empty()
                && let Some(affine) = inverse.to_affine(visible)
            {
                draw.push_affine(&sprite, visible, Affine { flags: Affine::CLAMPED, ..affine });
            }
        });
    }

    #[track_caller]
    fn fill_polygon(
        &mut self,
        anchor: WorldPoint,
        corners: impl IntoIterator<Item = WorldPoint>,
        color: Color,
    ) {
        let corner = self.snap_to_grid(anchor);
        self.for_each_span(anchor, corners, |draw, bounds| {
            draw.fill_shape(bounds, color, (corner.x, corner.y, 0, 0).into())
        });
    }

    /// Gives `draw` the target pixels of each visible span. `corners` count from `anchor`.
    #[track_caller]
    fn for_each_span(
        &mut self,
        anchor: WorldPoint,
        corners: impl IntoIterator<Item = WorldPoint>,
        mut draw: impl FnMut(&mut Self, Bounds),
    ) {
        let (mut polygon, mut is_finite) = (std::mem::take(&mut self.polygon), true);
        polygon.corners.clear();
        polygon.corners.extend(corners.into_iter().map(|corner| {
            is_finite &= (corner.x + corner.y).is_finite();
            (corner * STEPS as f64).to_array().map(round_to_int)
        }));
        let (transform, anchor) = (self.state.transform, self.snap_to_grid(anchor).to_array());
        if is_finite && (anchor[0] + anchor[1]).is_finite() {
            let world = |x: i64, y: i64| [anchor[0] + x as f64, anchor[1] + y as f64];
            let bounds =
                |y, [left, right]: Span| transform.bounds(world(left, y), world(right, y + 1));
            let spans = polygon.spans(self.visible_rows(anchor[1]));
            self.for_caller(|list| spans.for_each(|(y, span)| draw(list, bounds(y, span))));
        }
        self.polygon = polygon;
    }
}
