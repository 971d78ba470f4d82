//! Quads that read their texels through a fixed-point inverse: scaled, rotated or repeated ones.
//! The shader needs only integers for it, so every backend picks the same texel.

use super::lens::Bounds;
use super::{Destination, DrawList, Extra, Needs, Source, Warp};
use crate::draw::world::{snap, whole};
use crate::draw::{Color, Sprite};

/// The source position under each pixel of a quad.
pub(super) struct Inverse {
    /// At the centre of the first pixel.
    start: [f64; 2],
    across: [f64; 2],
    down: [f64; 2],
}

impl Inverse {
    pub fn upright(start: [f64; 2], step: [f64; 2]) -> Self {
        Self { start, across: [step[0], 0.0], down: [0.0, step[1]] }
    }

    /// Spends as many bits on the fraction as the positions in `quad` leave.
    #[inline]
    pub fn to_warp(&self, quad: Bounds) -> Option<Warp> {
        let [width, height] = [0, 1].map(|i| (quad.end[i] - quad.start[i] - 1) as f64);
        let reach = |i: usize| {
            self.start[i].abs() + self.across[i].abs() * width + self.down[i].abs() * height
        };
        let total = reach(0) + reach(1);
        if total.is_nan() || total >= f64::from(1 << 29) {
            return None;
        }
        let fraction_bits = (reach(0).max(reach(1)) as u32 + 1).leading_zeros() - 2;
        // Rounding up sends a centre that lies exactly between two texels to the later one.
        let one = f64::from(1 << fraction_bits);
        let fixed = |value: f64| -whole(-value * one - 0.5) as i32;
        Some(Warp {
            across: self.across.map(fixed),
            down: self.down.map(fixed),
            start: self.start.map(fixed),
            fraction_bits: fraction_bits as u8,
            ..bytemuck::Zeroable::zeroed()
        })
    }
}

impl DrawList {
    #[inline(never)]
    pub(super) fn warped_sprite(&mut self, sprite: &Sprite, position: [f64; 2]) {
        let position = self.state.lens.settle(position);
        // The pivot of an odd-sized sprite is the middle of the pixel at its position.
        let pivot = [0, 1].map(|i| position[i] + f64::from(sprite.pivot[i] & 1) / 2.0);
        let placed = match sprite.angle == 0.0 {
            true => self.place_upright(sprite, pivot),
            false => self.place_rotated(sprite, pivot),
        };
        if let Some((visible, inverse)) = placed {
            self.push_warped(sprite, visible, &inverse, false);
        }
    }

    fn place_upright(&self, sprite: &Sprite, pivot: [f64; 2]) -> Option<(Bounds, Inverse)> {
        let edge = |half_pixels: [i32; 2]| {
            [0, 1].map(|i| {
                pivot[i] + f64::from(half_pixels[i] - sprite.pivot[i]) / 2.0 * sprite.scale[i]
            })
        };
        let quad = self.state.lens.bounds(edge([0; 2]), edge(sprite.shown.map(|side| 2 * side)));
        let visible = quad.intersect(self.state.clip);
        if visible.is_empty() {
            return None;
        }
        let step =
            [0, 1].map(|i| f64::from(sprite.shown[i]) / (quad.end[i] - quad.start[i]) as f64);
        let start = [0, 1].map(|i| ((visible.start[i] - quad.start[i]) as f64 + 0.5) * step[i]);
        Some((visible, Inverse::upright(start, step)))
    }

    fn place_rotated(&self, sprite: &Sprite, pivot: [f64; 2]) -> Option<(Bounds, Inverse)> {
        let lens = &self.state.lens;
        // Coarse sines make quarter turns exact, and hide differences between maths libraries.
        let (sin, cos) = f64::from(sprite.angle).sin_cos();
        let [sin, cos] = [sin, cos].map(|value| whole(value * 65536.0) / 65536.0);
        if !(sin + pivot[0] + pivot[1] + sprite.scale[0] + sprite.scale[1]).is_finite() {
            return None;
        }
        // Relative to the target from here on, so that the picture is the same far from the origin.
        let centre = [0, 1].map(|i| pivot[i] * lens.scale[i] - lens.origin[i] as f64);
        let origin = sprite.pivot.map(|half_pixels| f64::from(half_pixels) / 2.0);
        let [width, height] = sprite.shown.map(f64::from);
        let corners = [[0.0, 0.0], [width, 0.0], [0.0, height], [width, height]].map(|corner| {
            let [x, y] = [0, 1].map(|i| (corner[i] - origin[i]) * sprite.scale[i]);
            let turned = [x * cos - y * sin, x * sin + y * cos];
            [0, 1].map(|i| snap(centre[i] + turned[i] * lens.scale[i]))
        });
        let quad = Bounds {
            start: [0, 1].map(|i| corners.iter().fold(i64::MAX, |low, at| low.min(at[i])) - 1),
            end: [0, 1].map(|i| {
                corners.iter().fold(i64::MIN, |high, at| high.max(at[i])).saturating_add(1)
            }),
        };
        let visible = quad.intersect(self.state.clip);
        if visible.is_empty() {
            return None;
        }
        let across =
            [cos / sprite.scale[0], -sin / sprite.scale[1]].map(|step| step / lens.scale[0]);
        let down = [sin / sprite.scale[0], cos / sprite.scale[1]].map(|step| step / lens.scale[1]);
        let [x, y] = [0, 1].map(|i| visible.start[i] as f64 + 0.5 - centre[i]);
        let start = [0, 1].map(|i| origin[i] + across[i] * x + down[i] * y);
        Some((visible, Inverse { start, across, down }))
    }

    pub(super) fn repeated_sprite(&mut self, sprite: &Sprite, visible: Bounds, corner: [f64; 2]) {
        let (lens, first) = (self.state.lens, self.state.lens.world_at(visible.start));
        let start = [0, 1].map(|i| (first[i] - corner[i]).rem_euclid(sprite.shown[i].into()));
        self.push_warped(
            sprite,
            visible,
            &Inverse::upright(start, lens.scale.map(f64::recip)),
            true,
        );
    }

    fn push_warped(&mut self, sprite: &Sprite, visible: Bounds, inverse: &Inverse, repeats: bool) {
        let Some(warp) = inverse.to_warp(visible) else { return };
        let filter = sprite.filtered && self.state.destination == Destination::Overlay;
        self.use_image(sprite.handle);
        let palette = self.state.palette[1] > 0;
        self.open.needs.add(Needs { warp: true, filter, palette, animation: false });
        let warp = Warp {
            orientation: sprite.orientation.0,
            repeats: repeats.into(),
            filtered: filter.into(),
            flash: sprite.flash.to_word(),
            corner: sprite.source.map(|texel| texel as u16),
            size: sprite.shown.map(|side| side as u16),
            table: self.state.palette,
            ..warp
        };
        self.push_with_extra(visible, warp, sprite.tint);
    }

    pub(super) fn push_with_extra(&mut self, visible: Bounds, warp: Warp, tint: Color) {
        self.push(visible, Source::extra(self.extras.len()), tint);
        self.extras.extend(bytemuck::cast::<Warp, [Extra; 3]>(warp));
    }
}
