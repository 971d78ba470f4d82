//! The images of tilesets, tiles and image layers.

use std::path::Path;

use super::cells::base64;
use super::library::{Library, Picture};
use crate::assets::fault::Fault;
use crate::assets::loading::key_of;
use crate::assets::picture::decode::decode;
use crate::assets::sources::{beside, tidied};
use crate::assets::tree::Node;
use crate::content::{Color, Image};

/// The image of `owner`, which is in `file`. Tiled writes an empty name for one that was taken away.
pub(super) fn of(
    library: &mut Library<'_, '_>,
    owner: Node<'_>,
    file: &Path,
) -> Result<Option<Picture>, Fault> {
    let (node, [name, clear]) = match (owner, owner.child("image")) {
        (Node::Xml(_), Some(element)) => (element, ["source", "trans"]),
        _ => (owner, ["image", "transparentcolor"]),
    };
    let (name, clear) = (node.text(name), node.color(clear)?);
    let (path, embedded) = match node.child("data") {
        _ if !name.is_empty() => (beside(file, &name), None),
        Some(Node::Xml(data)) => {
            (file.with_extension(&*node.text("format").replace(['/', '\\'], "")), Some(&data.text))
        }
        _ => return Ok(None),
    };
    let key = (key_of((tidied(&path), embedded, clear)), library.has_tints);
    if let Some(known) = library.pictures.get(&key) {
        return Ok(Some(known.clone()));
    }
    let image = match embedded {
        Some(text) => base64(text).and_then(|bytes| Ok(decode(&bytes, &path)?)),
        None => library.loading.read_picture(&path, file).map_err(Fault::from),
    };
    let stored = image.and_then(|image| Ok(store(library, &key.0, image, clear)?));
    let picture = stored.map_err(|fault| node.place(fault).in_file(file, "Tiled"));
    Ok(Some(library.pictures.entry(key).or_insert(picture).clone()))
}

fn store(
    library: &mut Library<'_, '_>,
    key: &str,
    mut image: Image,
    clear: Option<Color>,
) -> Picture {
    if let Some(clear) = clear {
        image = recoloured(&image, |color| if color == clear { Color::TRANSPARENT } else { color });
    }
    let plain = library.loading.add_image(key.into(), &image)?;
    if !library.has_tints || image.pixels().iter().all(|pixel| matches!(pixel[3], 0 | 255)) {
        return Ok((plain, None));
    }
    Ok((
        plain,
        Some(
            library
                .loading
                .add_image(format!("{key} for tints"), &recoloured(&image, over_white))?,
        ),
    ))
}

fn recoloured(image: &Image, change: impl Fn(Color) -> Color) -> Image {
    Image::from_fn(image.size(), |x, y| change(image.pixel(x, y))).named(image.file.as_deref())
}

/// Tiled tints a translucent pixel as if it lay on white, and then gives it its alpha back.
fn over_white(color: Color) -> Color {
    let Color { r, g, b, a } = color.premultiplied();
    Color::rgba(r + (255 - a), g + (255 - a), b + (255 - a), a)
}
