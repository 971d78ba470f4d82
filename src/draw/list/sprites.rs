//! Drawing sprites: the common case, repeats and nine-slices.

use super::DrawList;
use super::lens::Bounds;
use crate::draw::world::{snap, whole};
use crate::draw::{NineSlice, Sprite, WorldPoint, WorldRect};

impl DrawList {
    /// Draws `sprite` with its origin at `position`.
    #[inline(always)]
    pub fn sprite(&mut self, sprite: Sprite, position: impl Into<WorldPoint>) {
        let WorldPoint { x, y } = position.into();
        if sprite.rare || !self.state.plain {
            return self.warped_sprite(&sprite.copied_late(), [x, y]);
        }
        // Wrapping is safe: a position that wraps is far from the clip on either side.
        let (origin, clip) = (self.state.lens.origin, self.state.clip);
        let left = snap(x).wrapping_sub(origin[0] + i64::from(sprite.pivot[0] >> 1));
        let top = snap(y).wrapping_sub(origin[1] + i64::from(sprite.pivot[1] >> 1));
        let [width, height] = [i64::from(sprite.shown[0]), i64::from(sprite.shown[1])];
        let quad = Bounds {
            start: [left, top],
            end: [left.wrapping_add(width), top.wrapping_add(height)],
        };
        // It is wholly inside if none of these is negative, so one sign tests them all.
        let fits = |axis: usize, at: i64, length: i64| {
            let (offset, room) =
                (at.wrapping_sub(clip.start[axis]), clip.end[axis] - clip.start[axis] - length);
            offset | room | room.wrapping_sub(offset) | (length - 1)
        };
        if fits(0, left, width) | fits(1, top, height) >= 0 {
            self.use_image(sprite.handle);
            self.push(quad, sprite.first, sprite.tint);
        } else if quad.may_touch(clip) {
            self.cut_sprite(&sprite.copied_late(), quad);
        }
    }

    #[inline(never)]
    fn cut_sprite(&mut self, sprite: &Sprite, quad: Bounds) {
        let visible = quad.intersect(self.state.clip);
        if !visible.is_empty() {
            let hidden = [0, 1].map(|i| (visible.start[i] - quad.start[i]) as i32);
            self.use_image(sprite.handle);
            self.push(visible, sprite.source_after(hidden), sprite.tint);
        }
    }

    /// Fills `rect` with copies of `sprite`, starting at the top left corner, as one quad. The
    /// sprite's origin, scale and free rotation play no part.
    pub fn repeat(&mut self, sprite: Sprite, rect: impl Into<WorldRect>) {
        let rect = rect.into();
        let visible = self.bounds_of(rect).intersect(self.state.clip);
        if !visible.is_empty() && !sprite.size().is_empty() {
            self.repeated_sprite(
                &sprite,
                visible,
                self.state.lens.settle(rect.corner().to_array()),
            );
        }
    }

    /// Fills `rect` with a panel. One smaller than its borders loses their inner pixels.
    pub fn nine_slice(&mut self, panel: NineSlice, rect: impl Into<WorldRect>) {
        let (rect, border, size) = (rect.into(), panel.border, panel.sprite.size());
        let corner = self.state.lens.settle(rect.corner().to_array());
        let columns = slices(corner[0], rect.width, size.width, [border.left, border.right]);
        let rows = slices(corner[1], rect.height, size.height, [border.top, border.bottom]);
        for row in rows {
            for column in &columns {
                let part =
                    panel.sprite.region(column.source, row.source, column.period, row.period);
                self.repeat(part, (column.start, row.start, column.length, row.length));
            }
        }
    }

    #[inline]
    pub(super) fn bounds_of(&self, rect: WorldRect) -> Bounds {
        let lens = &self.state.lens;
        let (start, size) = (lens.settle(rect.corner().to_array()), lens.settle(rect.sides()));
        lens.bounds(start, [start[0] + size[0], start[1] + size[1]])
    }
}

struct Slice {
    source: u32,
    period: u32,
    start: f64,
    length: f64,
}

fn slices(start: f64, length: f64, side: u32, [near, far]: [u32; 2]) -> [Slice; 3] {
    let near = near.min(side);
    let far = far.min(side - near);
    let length = whole(length);
    let borders = (length as u32).min(near + far);
    let shown_near = borders * near / (near + far).max(1);
    let shown_far = borders - shown_near;
    let slice = |source, period, offset: f64, length| Slice {
        source,
        period,
        start: start + offset,
        length,
    };
    [
        slice(0, shown_near, 0.0, shown_near.into()),
        slice(near, side - near - far, shown_near.into(), length - f64::from(borders)),
        slice(side - shown_far, shown_far, length - f64::from(shown_far), shown_far.into()),
    ]
}
