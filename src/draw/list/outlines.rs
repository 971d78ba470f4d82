//! A text's outline as one quad for each glyph. Only the store knows whether a glyph's halo looks
//! as its eight copies would, so the quads become one or the other when the frame is resolved.

use super::command::{Blend, Command, SurfaceKind};
use super::draw_list::DrawList;
use super::instance::{Affine, Extra, Instance};
use super::resolved::Resolved;
use super::transform::Bounds;
use crate::content::store::AROUND;
use crate::content::{Color, Orientation, Source, Sprite, Store};
use crate::draw::WorldPoint;
use crate::draw::world::round_to_int;

/// Half of what the least device has room for, which leaves the rest to quads that need extras.
const MOST_EXTRAS: usize = 1 << 20;

impl DrawList {
    /// Says whether the `glyphs` could be outlined so. If not, nothing was drawn.
    #[track_caller]
    pub(super) fn outline_glyphs<'a>(
        &mut self,
        glyphs: impl Iterator<Item = (&'a Sprite, WorldPoint)> + Clone,
        color: Color,
    ) -> bool {
        let Some((first, _)) = glyphs.clone().next() else { return true };
        let state = &self.state;
        let is_plain = |glyph: &Sprite| {
            !glyph.rare
                && glyph.orientation == Orientation::UPRIGHT
                && glyph.handle.texture == first.handle.texture
                && glyph.tint(color).straight_tint().a == 255
                && !glyph.size().is_empty()
        };
        let count = glyphs.clone().try_fold(0, |count, it| is_plain(it.0).then_some(count + 1));
        if !state.is_plain
            || (state.blend, state.surface, color.a) != (Blend::Normal, SurfaceKind::Unlit, 255)
            || count.is_none_or(|count| self.recording.extras.len() + 3 * count > MOST_EXTRAS)
        {
            return false;
        }
        let (origin, mut flags) = (state.transform.origin, Affine::OUTLINE | Affine::STARTS_TEXT);
        for (glyph, at) in glyphs {
            self.note(glyph.handle);
            let start = [0, 1].map(|i| {
                round_to_int(at.to_array()[i]) - origin[i] - i64::from(glyph.pivot[i] >> 1) - 1
            });
            let end = [0, 1].map(|i| start[i] + i64::from(glyph.shown[i]) + 2);
            let visible = Bounds { start, end }.intersect(self.state.clip);
            if !visible.is_empty() && self.read_from(glyph.handle) {
                let affine = Affine {
                    start: [0, 1].map(|i| (visible.start[i] - start[i]) as i32),
                    flags: std::mem::replace(&mut flags, Affine::OUTLINE),
                    corner: glyph.source.map(|texel| texel as u16),
                    size: glyph.shown.map(|side| side as u16),
                    ..bytemuck::Zeroable::zeroed()
                };
                self.recording.has_outlines |=
                    self.push_with_extra(visible, affine, color.to_word());
            }
        }
        true
    }
}

impl Resolved<'_> {
    /// `unfolded` is memory to work in.
    pub(super) fn unfold_outlines(&mut self, store: &mut Store, unfolded: &mut Vec<Instance>) {
        if !self.recording.has_outlines {
            return;
        }
        let extras = &*self.extras;
        let flags = |quad: &Instance| quad.extra().map_or(0, |it| Affine::at(extras, it).flags);
        let is_alike = |a: &Instance, b: &Instance| {
            flags(a) & Affine::OUTLINE == flags(b) & (Affine::OUTLINE | Affine::STARTS_TEXT)
        };
        unfolded.clear();
        for command in self.commands.iter_mut() {
            let Command::Draw(batch) = command else { continue };
            let quads =
                &self.instances[batch.instances.start as usize..batch.instances.end as usize];
            let first = unfolded.len() as u32;
            for run in quads.chunk_by(is_alike) {
                match batch.page.filter(|_| flags(&run[0]) & Affine::OUTLINE != 0) {
                    Some(page) => unfold(run, extras, page, store, unfolded),
                    None => unfolded.extend_from_slice(run),
                }
            }
            batch.instances = first..unfolded.len() as u32;
        }
        self.instances.swap(unfolded);
    }
}

/// Adds the halos of one text, or its copies unless every glyph has a halo.
fn unfold(
    text: &[Instance],
    extras: &[Extra],
    page: u32,
    store: &mut Store,
    to: &mut Vec<Instance>,
) {
    let glyphs = text.iter().map(|quad| (quad, Affine::at(extras, quad.source.index())));
    let first = to.len();
    to.extend(glyphs.clone().map_while(|(quad, glyph)| {
        let is_black = quad.tint == Color::BLACK.to_word();
        let halo = store.halo(page, glyph.corner, glyph.size)?;
        let source = Source::texel([0, 1].map(|i| halo.corner[i] + glyph.start[i]));
        (is_black || halo.is_one_color).then_some(Instance { source, ..*quad })
    }));
    if to.len() - first == text.len() {
        return;
    }
    to.truncate(first);
    for offset in AROUND {
        to.extend(glyphs.clone().filter_map(|(quad, glyph)| {
            let whole = Bounds::from(quad.rect());
            let start = [0, 1]
                .map(|i| whole.start[i] - i64::from(glyph.start[i]) + 1 + i64::from(offset[i]));
            let end = [0, 1].map(|i| start[i] + i64::from(glyph.size[i]));
            let visible = Bounds { start, end }.intersect(whole);
            let texel =
                [0, 1].map(|i| i32::from(glyph.corner[i]) + (visible.start[i] - start[i]) as i32);
            (!visible.is_empty()).then(|| Instance::new(visible, Source::texel(texel), quad.tint))
        }));
    }
}
