//! Quads that read their texels through an inverse: scaled, rotated or repeated ones.

use super::command::{Blend, Destination};
use super::draw_list::DrawList;
use super::instance::{Affine, Extra, Instance};
use super::inverse::Inverse;
use super::state::{Floats, State};
use super::transform::Bounds;
use crate::content::{Source, Sprite};
use crate::draw::pair::Pair;
use crate::draw::sine::{ROUGHNESS, SINE_BITS, rough_sin_cos, sin_cos};
use crate::draw::world::{exact_int, nearest_multiple, round_half_up, round_within_world};

/// The fraction of a sine times half a pixel, which is all that an unscaled sprite needs.
const EXACT_BITS: u8 = SINE_BITS + 1;
/// While it reaches no further from its pivot, across plus down, its positions leave room for that.
const MOST_EXACT_REACH: f64 = 512.0;

impl Floats {
    /// The corner and size of what the clip leaves from `start` to `end`. NaN leaves nothing.
    #[inline(always)]
    fn clip(&self, start: Pair, end: Pair) -> Option<(Pair, Pair)> {
        let corner = Pair::from(self.start).greater(start);
        let size = Pair::from(self.end).lesser(end) - corner;
        size.is_positive().then_some((corner, size))
    }
}

#[inline(always)]
fn bounds(corner: Pair, size: Pair) -> Bounds {
    let (start, size) = (corner.to_array(exact_int), size.to_array(exact_int));
    Bounds { start, end: [start[0] + size[0], start[1] + size[1]] }
}

/// The box around the rectangle from `near` to `far`, once that is rotated about 0,0.
#[inline(always)]
fn box_around(near: Pair, far: Pair, [sin, cos]: [f64; 2]) -> (Pair, Pair) {
    // Each corner is a sum of one part for its column and one for its row, so the box around them
    // is the sum of the least parts and of the greatest.
    let (left, right) = (Pair(cos, sin) * near.0, Pair(cos, sin) * far.0);
    let (top, bottom) = (Pair(-sin, cos) * near.1, Pair(-sin, cos) * far.1);
    (left.lesser(right) + top.lesser(bottom), left.greater(right) + top.greater(bottom))
}

impl DrawList {
    #[inline(never)]
    #[track_caller]
    pub(super) fn affine_sprite(&mut self, sprite: &Sprite, position: [f64; 2]) {
        if let Some(turned) = sprite.as_turned() {
            return self.affine_sprite(&turned, position);
        }
        // The pivot of an odd-sized sprite is the middle of the pixel at its position.
        let middle = Pair::from([sprite.pivot[0] & 1, sprite.pivot[1] & 1]) / 2.0;
        let pivot = middle + self.state.transform.snap_to_grid(position);
        let placed = match sprite.angle == 0.0 {
            true => self.place_upright(sprite, pivot),
            false => self.place_rotated(sprite, pivot),
        };
        if let Some((visible, affine)) = placed {
            self.push_affine(sprite, visible, affine);
        }
    }

    #[inline(always)]
    fn place_upright(&self, sprite: &Sprite, pivot: Pair) -> Option<(Bounds, Affine)> {
        let State { transform, floats, .. } = &self.state;
        let (origin, shown) = (Pair::from(sprite.pivot) / 2.0, Pair::from(sprite.shown));
        let (near, far) = (pivot - origin * sprite.scale, pivot + (shown - origin) * sprite.scale);
        let start = (near * transform.scale).each(round_within_world) - floats.origin;
        let end = (far * transform.scale).each(round_within_world) - floats.origin;
        if !((far - near).is_positive() && (end - start).is_positive()) {
            return None;
        }
        let step = shown / (end - start);
        let margin = match self.state.margin() {
            0.0 => Pair::default(),
            margin => (Pair::from(margin) / step).each(round_within_world),
        };
        let (corner, size) = floats.clip(start - margin, end + margin)?;
        let affine = Inverse::upright((corner - start + 0.5) * step, step).over(size)?;
        Some((bounds(corner, size), affine))
    }

    #[inline(always)]
    fn place_rotated(&self, sprite: &Sprite, pivot: Pair) -> Option<(Bounds, Affine)> {
        let State { transform, floats, is_plain, .. } = &self.state;
        let ([sin, cos], scale) = (sin_cos(sprite.angle), Pair::from(sprite.scale));
        let (origin, shown) = (Pair::from(sprite.pivot) / 2.0, Pair::from(sprite.shown));
        let (across, down) = (Pair(cos, -sin), Pair(sin, cos));
        let inverse = |Pair(x, y), across, down| Inverse {
            start: origin + across * x + down * y,
            across,
            down,
        };
        let flags = if sprite.clean && sin * cos != 0.0 { Affine::CLEAN } else { 0 };

        let reach = origin.greater(shown - origin);
        let is_exact = reach.0 + reach.1 <= MOST_EXACT_REACH && !sprite.angle.is_nan();
        if *is_plain && !transform.fine && scale == Pair(1.0, 1.0) && is_exact {
            // Nothing is rounded, so any box gives the same picture. This one need not wait for the sine.
            let (centre, spare) = (pivot - floats.origin, (reach.0 + reach.1) * ROUGHNESS + 1.0);
            let (start, end) =
                box_around(origin * -1.0, shown - origin, rough_sin_cos(sprite.angle));
            let whole = |edge: Pair| edge.each(|it| nearest_multiple(it, 1.0));
            let (corner, size) =
                floats.clip(whole(centre - spare + start), whole(centre + spare + end))?;
            let affine = inverse(corner - (centre - 0.5), across, down)
                .fixed(EXACT_BITS, |whole| exact_int(whole) as i32);
            return Some((bounds(corner, size), Affine { flags, ..affine }));
        }

        // Relative to the target from here on, so that the picture is the same far from the origin.
        let (centre, margin) = (pivot * transform.scale - floats.origin, self.state.margin());
        let (near, far) = (Pair::from(-margin) - origin, shown + margin - origin);
        let (start, end) = box_around(near * scale, far * scale, [sin, cos]);
        let whole = |edge: Pair| (centre + edge * transform.scale).each(round_half_up);
        let (corner, size) = floats.clip(whole(start) - 1.0, whole(end) + 1.0)?;
        let (across, down) = match is_plain {
            _ if scale.0 + scale.1 == f64::INFINITY => return None,
            true => (across / scale, down / scale),
            false => (across / scale / transform.scale[0], down / scale / transform.scale[1]),
        };
        let affine = inverse(corner + 0.5 - centre, across, down).over(size)?;
        Some((bounds(corner, size), Affine { flags, ..affine }))
    }

    #[track_caller]
    pub(super) fn repeated_sprite(&mut self, sprite: &Sprite, visible: Bounds, corner: [f64; 2]) {
        let (transform, first) =
            (self.state.transform, self.state.transform.world_at(visible.start));
        let start = [0, 1].map(|i| (first[i] - corner[i]).rem_euclid(sprite.shown[i].into()));
        let inverse = Inverse::upright(start, transform.scale.map(f64::recip));
        if let Some(affine) = inverse.to_affine(visible) {
            self.push_affine(sprite, visible, Affine { flags: Affine::REPEATS, ..affine });
        }
    }

    /// Fills in the sprite's part of `affine`.
    #[inline(always)]
    #[track_caller]
    pub(super) fn push_affine(&mut self, sprite: &Sprite, visible: Bounds, mut affine: Affine) {
        if !self.read_from(sprite.handle) {
            return;
        }
        let (features, mut tint) =
            (&mut self.open.key.features, sprite.premultiplied_tint & self.state.tint_mask);
        features.affine = true;
        if affine.flags != 0 || sprite.filtered || sprite.flash.a > 0 || !self.state.is_plain {
            let filter = sprite.filtered && self.state.destination == Destination::Overlay;
            features.elaborate |=
                affine.flags & (Affine::REPEATS | Affine::CLAMPED) != 0 || sprite.flash.a > 0;
            features.filter |= filter;
            features.clean |= affine.flags & Affine::CLEAN != 0;
            features.palette |= self.state.palette[1] > 0;
            affine.flags |= u8::from(filter) * Affine::FILTERED;
            // A flash covers the tint's colour but not its alpha, so the shader needs them apart.
            if sprite.flash.a > 0 {
                tint = sprite.straight_tint().to_word();
            }
        }
        let affine = Affine {
            orientation: sprite.orientation.0,
            flash: sprite.flash.to_word(),
            corner: [sprite.source[0] as u16, sprite.source[1] as u16],
            size: [sprite.shown[0] as u16, sprite.shown[1] as u16],
            table: self.state.palette,
            ..affine
        };
        self.push_with_extra(visible, affine, tint);
    }

    /// Says whether there was room for the quad.
    #[inline(always)]
    #[track_caller]
    pub(super) fn push_with_extra(
        &mut self,
        visible: Bounds,
        mut affine: Affine,
        tint: u32,
    ) -> bool {
        if !self.push(Instance::new(visible, Source::extra(self.recording.extras.len()), tint)) {
            return false;
        }
        affine.flags |= u8::from(self.state.blend == Blend::Add) * Affine::ADDS;
        affine.margin = self.state.margin;
        self.recording.extras.extend_from_slice(&bytemuck::cast::<Affine, [Extra; 3]>(affine));
        if self.state.material.is_some() {
            self.push_material_extras(visible);
        }
        true
    }
}
