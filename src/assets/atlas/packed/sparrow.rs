//! Sparrow's and Starling's XML.

use super::packing::{Cut, Packing, Page, USUAL_SECONDS, numbered_clips};
use crate::assets::fault::{Fault, Place};
use crate::assets::frames::SliceKey;
use crate::assets::text;
use crate::assets::tree::Node;
use crate::assets::xml::Element;
use crate::layout::Size;

pub(super) fn read(bytes: &[u8]) -> Result<Packing, Fault> {
    let root = Element::parse(text::utf8(bytes)?)?;
    let (mut packing, mut pivots) = (Packing::default(), Vec::new());
    let file = Node::Xml(&root).text("imagePath").into();
    packing.pages.push(Page { file, is_premultiplied: false, place: Place::Line(root.line) });
    for (frame, element) in root.children.iter().filter(|it| it.name == "SubTexture").enumerate() {
        let node = Node::Xml(element);
        // Animate writes fractions.
        let round = |number: f32| number.round().clamp(-1e7, 1e7) as i32;
        let needed = |key| node.number(key).map(|number| round(number).max(0) as u32);
        let pair = |[x, y]: [&str; 2]| {
            Ok::<_, Fault>([node.number_or(x, 0.0)?, node.number_or(y, 0.0)?].map(round))
        };
        let (is_turned, [width, height]) =
            (node.flag("rotated", false)?, [needed("width")?, needed("height")?]);
        // Unlike the other formats, it gives the size as packed.
        let size = if is_turned { Size::new(height, width) } else { Size::new(width, height) };
        let [whole_width, whole_height] =
            pair(["frameWidth", "frameHeight"])?.map(|side| side.max(0) as u32);
        let whole = Some(Size::new(whole_width, whole_height)).filter(|it| !it.is_empty());
        packing.cuts.push(Cut {
            page: 0,
            corner: [needed("x")?, needed("y")?],
            size,
            turns: is_turned.into(),
            offset: pair(["frameX", "frameY"])?.map(|it| -it),
            whole: whole.unwrap_or(Size::new(size.width.max(1), size.height.max(1))),
            place: Place::Line(element.line),
        });
        if node.get("pivotX").is_some() {
            pivots.push(SliceKey::of_pivot(
                frame,
                whole.unwrap_or(size),
                pair(["pivotX", "pivotY"])?,
            ));
        }
        packing.listing.frames.push((node.text("name").into(), USUAL_SECONDS));
    }
    packing.listing.clips = numbered_clips(&packing.listing.frames);
    packing.listing.slices.extend((!pivots.is_empty()).then(|| ("pivot".into(), pivots)));
    Ok(packing)
}
