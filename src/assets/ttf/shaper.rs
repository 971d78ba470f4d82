//! Shapes runs of text with HarfRust.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use harfrust::{
    Buffer, BufferFlags, Direction, Feature, Script, ShapeOptions, ShapePlan, ShaperFont, Tag,
};

use crate::content::font::{Memo, Run, Shaped};

/// The features that a script can do without.
const LIGATURES: [&[u8; 4]; 3] = [b"liga", b"clig", b"calt"];

pub(super) struct Shaper {
    pub has_ligatures: bool,
    font: AssertUnwindSafe<Option<harfrust::Font>>,
    /// By script, and whether it runs from right to left.
    plans: Memo<(Script, bool), Arc<ShapePlan>>,
}

impl Shaper {
    pub fn new(bytes: Arc<dyn AsRef<[u8]> + Send + Sync>, has_ligatures: bool) -> Self {
        let font = harfrust::Font::new(harfrust::font::Blob::from(bytes), 0);
        Self { has_ligatures, font: AssertUnwindSafe(font), plans: Memo::default() }
    }

    /// Gives no glyphs if the font cannot shape the run. `pixels` converts from the font's units.
    pub fn shape(&self, run: Run<'_>, pixels: impl Fn(i32) -> f32, glyphs: &mut Vec<Shaped>) {
        glyphs.clear();
        let Some(font) = &*self.font else { return };
        let direction =
            if run.is_right_to_left { Direction::RightToLeft } else { Direction::LeftToRight };
        let off = LIGATURES.map(|tag| Feature::new(Tag::new(tag), 0, ..));
        let features = if run.is_simple && !self.has_ligatures { &off[..] } else { &[] };
        let plan = self.plans.get((run.script, run.is_right_to_left), || {
            Arc::new(ShapePlan::new(font, direction, Some(run.script), None, features))
        });
        let (font, mut buffer) = (ShaperFont::new(font), Buffer::new());
        run.characters
            .iter()
            .for_each(|(character, grapheme)| buffer.push((*character).into(), *grapheme));
        buffer.set_direction(direction);
        buffer.set_script(Some(run.script));
        buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
        let options = ShapeOptions::new().plan(Some(&plan)).features(features);
        if harfrust::shape(&font, &mut buffer, options).is_err() {
            return;
        }
        glyphs.extend(buffer.glyph_infos().iter().zip(buffer.glyph_positions()).map(
            |(glyph, place)| {
                let own = font.glyph_h_advance(glyph.glyph_id.into());
                Shaped {
                    id: glyph.glyph_id,
                    grapheme: glyph.cluster,
                    offset: [pixels(place.x_offset), -pixels(place.y_offset)],
                    adjustment: (place.x_advance != 0)
                        .then(|| pixels(place.x_advance.saturating_sub(own))),
                }
            },
        ));
    }
}
