//! Quads that read their texels through a fixed-point inverse: scaled, rotated or repeated ones.
//! The shader needs only integers for it, so every backend picks the same texel.

use super::command::{Blend, Destination};
use super::draw_list::DrawList;
use super::instance::{Affine, Extra, Instance};
use super::transform::Bounds;
use crate::content::{Source, Sprite};
use crate::draw::sine::sin_cos;
use crate::draw::world::{round_half_up, round_to_int};

/// The source position under each pixel of a quad.
pub(super) struct Inverse {
    /// At the centre of the first pixel.
    pub start: [f64; 2],
    pub across: [f64; 2],
    pub down: [f64; 2],
}

impl Inverse {
    pub fn upright(start: [f64; 2], step: [f64; 2]) -> Self {
        Self { start, across: [step[0], 0.0], down: [0.0, step[1]] }
    }

    /// Spends as many bits on the fraction as the positions in `quad` leave.
    #[inline(always)]
    pub fn to_affine(&self, quad: Bounds) -> Option<Affine> {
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
        let fixed = |value: f64| -round_half_up(-value * one - 0.5) as i32;
        Some(Affine {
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
    #[track_caller]
    pub(super) fn affine_sprite(&mut self, sprite: &Sprite, position: [f64; 2]) {
        if let Some(turned) = sprite.as_turned() {
            return self.affine_sprite(&turned, position);
        }
        let position = self.state.transform.snap_to_grid(position);
        // The pivot of an odd-sized sprite is the middle of the pixel at its position.
        let pivot = [0, 1].map(|i| position[i] + f64::from(sprite.pivot[i] & 1) / 2.0);
        let placed = match sprite.angle == 0.0 {
            true => self.place_upright(sprite, pivot),
            false => self.place_rotated(sprite, pivot),
        };
        if let Some((visible, inverse)) = placed {
            let is_slanted = inverse.across[0] != 0.0 && inverse.across[1] != 0.0;
            self.push_affine(
                sprite,
                visible,
                &inverse,
                u16::from(sprite.clean && is_slanted) * Affine::CLEAN,
            );
        }
    }

    #[inline(always)]
    fn place_upright(&self, sprite: &Sprite, pivot: [f64; 2]) -> Option<(Bounds, Inverse)> {
        let edge = |half_pixels: [i32; 2]| {
            [0, 1].map(|i| {
                pivot[i] + f64::from(half_pixels[i] - sprite.pivot[i]) / 2.0 * sprite.scale[i]
            })
        };
        let quad =
            self.state.transform.bounds(edge([0; 2]), edge(sprite.shown.map(|side| 2 * side)));
        let step =
            [0, 1].map(|i| f64::from(sprite.shown[i]) / (quad.end[i] - quad.start[i]) as f64);
        let margin = step.map(|step| round_to_int(self.state.margin() / step));
        let grown = Bounds {
            start: [0, 1].map(|i| quad.start[i] - margin[i]),
            end: [0, 1].map(|i| quad.end[i] + margin[i]),
        };
        let visible = grown.intersect(self.state.clip);
        if quad.is_empty() || visible.is_empty() {
            return None;
        }
        let start = [0, 1].map(|i| ((visible.start[i] - quad.start[i]) as f64 + 0.5) * step[i]);
        Some((visible, Inverse::upright(start, step)))
    }

    #[inline(always)]
    fn place_rotated(&self, sprite: &Sprite, pivot: [f64; 2]) -> Option<(Bounds, Inverse)> {
        let transform = &self.state.transform;
        let [sin, cos] = sin_cos(sprite.angle);
        if !(sin + pivot[0] + pivot[1] + sprite.scale[0] + sprite.scale[1]).is_finite() {
            return None;
        }
        // Relative to the target from here on, so that the picture is the same far from the origin.
        let centre = [0, 1].map(|i| pivot[i] * transform.scale[i] - transform.origin[i] as f64);
        let origin = sprite.pivot.map(|half_pixels| f64::from(half_pixels) / 2.0);
        let near = -self.state.margin();
        // Each corner is a sum of one part for its column and one for its row, so the box around them
        // is the sum of the least parts and of the greatest.
        let parts = |i: usize, factor: f64| {
            let part = |edge: f64| (edge - origin[i]) * sprite.scale[i] * factor;
            let (a, b) = (part(near), part(f64::from(sprite.shown[i]) - near));
            [if a < b { a } else { b }, if a < b { b } else { a }]
        };
        let reach = [[parts(0, cos), parts(1, -sin)], [parts(0, sin), parts(1, cos)]];
        let edge = |i: usize, side: usize| {
            round_to_int(centre[i] + (reach[i][0][side] + reach[i][1][side]) * transform.scale[i])
        };
        let quad = Bounds {
            start: [edge(0, 0) - 1, edge(1, 0) - 1],
            end: [edge(0, 1) + 1, edge(1, 1) + 1],
        };
        let visible = quad.intersect(self.state.clip);
        if visible.is_empty() {
            return None;
        }
        let across =
            [cos / sprite.scale[0], -sin / sprite.scale[1]].map(|step| step / transform.scale[0]);
        let down =
            [sin / sprite.scale[0], cos / sprite.scale[1]].map(|step| step / transform.scale[1]);
        let [x, y] = [0, 1].map(|i| visible.start[i] as f64 + 0.5 - centre[i]);
        let start = [0, 1].map(|i| origin[i] + across[i] * x + down[i] * y);
        Some((visible, Inverse { start, across, down }))
    }

    #[track_caller]
    pub(super) fn repeated_sprite(&mut self, sprite: &Sprite, visible: Bounds, corner: [f64; 2]) {
        let (transform, first) =
            (self.state.transform, self.state.transform.world_at(visible.start));
        let start = [0, 1].map(|i| (first[i] - corner[i]).rem_euclid(sprite.shown[i].into()));
        self.push_affine(
            sprite,
            visible,
            &Inverse::upright(start, transform.scale.map(f64::recip)),
            Affine::REPEATS,
        );
    }

    #[inline(always)]
    #[track_caller]
    pub(super) fn push_affine(
        &mut self,
        sprite: &Sprite,
        visible: Bounds,
        inverse: &Inverse,
        flags: u16,
    ) {
        let Some(affine) = inverse.to_affine(visible) else { return };
        if !self.read_from(sprite.handle) {
            return;
        }
        let filter = sprite.filtered && self.state.destination == Destination::Overlay;
        let features = &mut self.open.key.features;
        features.affine = true;
        features.filter |= filter;
        features.clean |= flags & Affine::CLEAN != 0;
        features.palette |= self.state.palette[1] > 0;
        // A flash covers the tint's colour but not its alpha, so the shader needs them apart.
        let tint = match sprite.flash.a {
            0 => sprite.premultiplied_tint & self.state.tint_mask,
            _ => sprite.straight_tint().to_word(),
        };
        let affine = Affine {
            orientation: sprite.orientation.0,
            flags: flags | (u16::from(filter) * Affine::FILTERED),
            flash: sprite.flash.to_word(),
            corner: sprite.source.map(|texel| texel as u16),
            size: sprite.shown.map(|side| side as u16),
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
        affine.flags |= u16::from(self.state.blend == Blend::Add) * Affine::ADDS;
        self.recording.extras.extend_from_slice(&bytemuck::cast::<Affine, [Extra; 3]>(affine));
        if self.state.material.is_some() {
            self.push_material_extras(visible);
        }
        true
    }
}
