//! Drawing sprites: the common case, repeats and nine-slices.

use super::draw_list::DrawList;
use super::instance::Instance;
use super::state::Floats;
use super::transform::Bounds;
use crate::content::{NineSlice, Source, Sprite};
use crate::draw::world::{exact_int, greater, lesser, round_half_up};
use crate::draw::{WorldPoint, WorldRect};

impl DrawList {
    /// Draws `sprite` with its origin at `position`.
    #[inline(always)]
    #[track_caller]
    pub fn sprite(&mut self, sprite: Sprite, position: impl Into<WorldPoint>) {
        let WorldPoint { x, y } = position.into();
        self.note(sprite.handle);
        if sprite.rare || !self.state.is_plain {
            return self.affine_sprite(&sprite.copied_late(), [x, y]);
        }
        let Floats { origin, start, end } = self.state.floats;
        // Each comparison lets NaN through to the one test.
        let cut = |i: usize, at: f64| {
            let near = round_half_up(at) - (origin[i] + f64::from(sprite.pivot[i] >> 1));
            let far = near + f64::from(sprite.shown[i]);
            let first = greater(start[i], near);
            (first, lesser(end[i], far) - first, first - near)
        };
        let ((left, width, hidden_x), (top, height, hidden_y)) = (cut(0, x), cut(1, y));
        if greater(width, 0.0) * height > 0.0 && self.read_from(sprite.handle) {
            let skipped = exact_int(hidden_x) as i32 * sprite.steps[0]
                + exact_int(hidden_y) as i32 * sprite.steps[1];
            let quad = Instance {
                corner: [exact_int(left) as u16, exact_int(top) as u16],
                size: [exact_int(width) as u16, exact_int(height) as u16],
                source: Source(sprite.first.0.wrapping_add_signed(skipped)),
                tint: sprite.premultiplied_tint & self.state.tint_mask,
            };
            self.push(quad);
        }
    }

    /// Fills `rect` with copies of `sprite`, starting at the top left corner, as one quad. The
    /// sprite's origin, scale and free rotation play no part.
    #[track_caller]
    pub fn repeat(&mut self, sprite: Sprite, rect: impl Into<WorldRect>) {
        let rect = rect.into();
        self.repeat_from(sprite, rect, rect.corner());
    }

    /// Like [`repeat`](Self::repeat), with the copies lined up on one whose corner is at `origin`.
    /// Rectangles with one origin continue each other's pattern, and moving it scrolls the pattern.
    #[track_caller]
    pub fn repeat_from(
        &mut self,
        sprite: Sprite,
        rect: impl Into<WorldRect>,
        origin: impl Into<WorldPoint>,
    ) {
        self.note(sprite.handle);
        let visible = self.bounds_of(rect.into()).intersect(self.state.clip);
        if !visible.is_empty() && !sprite.size().is_empty() {
            self.repeated_sprite(&sprite, visible, self.snap_to_grid(origin.into()).to_array());
        }
    }

    /// Fills `rect` with a panel. One smaller than its borders loses their inner pixels.
    #[track_caller]
    pub fn nine_slice(&mut self, panel: NineSlice, rect: impl Into<WorldRect>) {
        let (rect, border, size) = (rect.into(), panel.border, panel.sprite.size());
        let corner = self.state.transform.snap_to_grid(rect.corner().to_array());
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
        let transform = &self.state.transform;
        let (start, size) = (
            transform.snap_to_grid(rect.corner().to_array()),
            transform.snap_to_grid(rect.sides()),
        );
        transform.bounds(start, [start[0] + size[0], start[1] + size[1]])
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
    let length = round_half_up(length);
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
