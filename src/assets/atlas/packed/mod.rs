//! Sprite atlases: a descriptor, and pages that its frames are packed on.

mod gdx;
mod json;
mod packing;
mod sparrow;

use super::assemble::Assembler;
use super::model::Atlas;
use crate::Error;
use crate::assets::fault::{Budget, Fault};
use crate::assets::frames::MAX_PIXELS;
use crate::assets::loading::Loading;
use crate::assets::sources::{beside, has_extension};
use crate::assets::text;
use crate::content::Image;
use packing::Packing;

pub(super) fn build(
    assembler: &Assembler,
    loading: &mut Loading<'_>,
    bytes: &[u8],
) -> Result<Atlas, Fault> {
    let Packing { listing, pages, cuts } = match text::opening(bytes) {
        opening if opening == Some(b'{') || has_extension(loading.path, &["json"]) => {
            json::read(bytes)?
        }
        Some(b'<') => sparrow::read(bytes)?,
        _ => gdx::read(&text::with_newlines(text::utf8(bytes)?))?,
    };
    if cuts.is_empty() {
        return Err(Fault::invalid("it has no frames").on_line(1));
    }
    let mut pixels = Budget::new("pixels in all frames", MAX_PIXELS);
    for cut in &cuts {
        let checked = Error::check_size("frame", cut.whole, Image::MAX_SIDE)
            .and_then(|()| pixels.spend(cut.whole.area()));
        checked.map_err(|error| Fault::from(error).at(cut.place.clone()))?;
    }
    // Each format lists the frames of one page together.
    let mut open = None::<(usize, Image)>;
    assembler.assemble(loading, listing, |loading, frame| {
        let (cut, page) = (&cuts[frame], &pages[cuts[frame].page]);
        let (_, image) = match &mut open {
            Some(open) if open.0 == cut.page => open,
            _ => {
                let name =
                    if page.file.is_empty() { &(loading.stem() + ".png") } else { &page.file };
                let image = loading.read_picture(&beside(loading.path, name), loading.path);
                open.insert((
                    cut.page,
                    image.map_err(|error| Fault::from(error).at(page.place.clone()))?,
                ))
            }
        };
        cut.unpack(image, page.is_premultiplied).map_err(|fault| fault.at(cut.place.clone()))
    })
}
