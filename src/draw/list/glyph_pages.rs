//! Points the quads of outline glyphs at the places that the store has given their pages.

use super::command::Command;
use super::instance::Affine;
use super::resolved::Resolved;
use crate::content::{Handle, Source, Store};

impl Resolved<'_> {
    pub(super) fn relocate_glyphs(&mut self, store: &Store) {
        let mut has_glyphs = false;
        for command in self.commands.iter_mut() {
            let Command::Draw(batch) = command else { continue };
            let Some(id) = batch.page.filter(|page| *page >= Handle::FIRST_GLYPH_PAGE) else {
                continue;
            };
            let image = store.glyph_page(id);
            (batch.page, has_glyphs) = (image.map(|image| image.handle.texture), true);
            let [x, y] = image.map_or([0; 2], |image| image.source);
            let quads = batch.instances.start as usize..batch.instances.end as usize;
            for quad in &mut self.instances.to_mut()[quads] {
                match quad.extra() {
                    Some(extra) => {
                        let corner = &mut Affine::at_mut(self.extras.to_mut(), extra).corner;
                        *corner = [corner[0] + x as u16, corner[1] + y as u16];
                    }
                    None if quad.source == Source::NONE => {}
                    None => quad.source.0 += Source::texel([x, y]).0,
                }
            }
        }
        if has_glyphs {
            self.commands.dedup_by(|next, last| last.absorb(next));
        }
    }
}
