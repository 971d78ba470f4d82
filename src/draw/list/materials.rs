//! Drawing with a material. Twin of `shaders/material.wgsl`.

use super::draw_list::DrawList;
use super::instance::Affine;
use super::inverse::Inverse;
use super::recording::Stage;
use super::state::State;
use super::transform::Bounds;
use crate::content::Color;
use crate::draw::{Material, WorldRect};

/// A material is looked for among this many of the last shaders, so that scopes can share a batch.
const RECENT: usize = 16;

impl DrawList {
    /// Draws sprites, text, shapes and tile maps through `material`, in place of any outside.
    /// Scopes with the same material and uniforms share a draw call.
    #[track_caller]
    pub fn material<R>(&mut self, material: &Material, draw: impl FnOnce(&mut Self) -> R) -> R {
        let mut recent = self.recording.effects.iter().enumerate().rev().take(RECENT);
        let known = recent
            .find(|(_, call)| call.stage == Stage::Scope && call.shader.is_same(&material.shader));
        let index = match known.filter(|_| !self.reads_its_target(&material.shader)) {
            Some((index, _)) => Some(index as u32),
            None => self.add_shader(&material.shader, Stage::Scope),
        };
        self.scope(State { material: index, margin: material.margin, ..self.state }, draw)
    }

    /// Sets `pixel.values` for what a material draws next, until the current scope ends. They
    /// start at 0, and changing them starts no new draw call.
    #[inline]
    pub fn values(&mut self, values: [f32; 4]) -> &mut Self {
        self.state.values = values;
        self
    }

    /// Adds a part of a shape, whose whole box the material is told.
    #[cold]
    #[track_caller]
    pub(super) fn fill_with_material(&mut self, visible: Bounds, color: Color, shape: WorldRect) {
        let transform = self.state.transform;
        let (first, corner) = (transform.world_at(visible.start), shape.corner().to_array());
        let start = [0, 1].map(|i| (first[i] - corner[i]).clamp(-1e6, 1e6));
        if let Some(affine) =
            Inverse::upright(start, transform.scale.map(f64::recip)).to_affine(visible)
        {
            self.open.key.features.affine = true;
            let affine = Affine {
                flags: Affine::SOLID,
                size: shape.sides().map(|side| side as u16),
                ..affine
            };
            self.push_with_extra(visible, affine, color.premultiplied().to_word());
        }
    }

    /// Follows the [`Affine`] of a quad with what its material reads.
    pub(super) fn push_material_extras(&mut self, visible: Bounds) {
        let State { transform, values, .. } = self.state;
        let first = transform.world_at(visible.start);
        // The world pixel wraps around at 32 bits.
        let [x, y] = first.map(|it| it.floor() as i64 as u32);
        let within = first.map(|it| ((it - it.floor()) as f32).to_bits());
        let step = transform.scale.map(|scale| (scale.recip() as f32).to_bits());
        self.recording.extras.extend([
            values.map(f32::to_bits),
            [x, y, 0, 0],
            [within[0], within[1], step[0], step[1]],
        ]);
    }
}
