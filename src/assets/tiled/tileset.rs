//! Tilesets. One that cannot be had is kept with the reason, which counts only if it is drawn.

use std::collections::BTreeMap;
use std::path::Path;

use super::library::{Library, Picture};
use super::{objects, pictures, properties};
use crate::Error;
use crate::assets::fault::Fault;
use crate::assets::sources::{beside, tidied};
use crate::assets::tree::Node;
use crate::content::{Animation, Sheet, Sprite};
use crate::draw::WorldPoint;
use crate::level::art::{Fit, Pictures, TileArt};
use crate::level::{MapTile, Tileset};

/// Seconds enough to stand for ever.
const FOR_EVER: f64 = 1e9;

const PIVOTS: [(&str, Option<[f64; 2]>); 10] = [
    ("unspecified", None),
    ("topleft", Some([0.0, 0.0])),
    ("top", Some([0.5, 0.0])),
    ("topright", Some([1.0, 0.0])),
    ("left", Some([0.0, 0.5])),
    ("center", Some([0.5, 0.5])),
    ("right", Some([1.0, 0.5])),
    ("bottomleft", Some([0.0, 1.0])),
    ("bottom", Some([0.5, 1.0])),
    ("bottomright", Some([1.0, 1.0])),
];

/// The tileset that `node` is or names. `node` is in `file`.
pub(super) fn of(library: &mut Library<'_, '_>, node: Node<'_>, file: &Path) -> Tileset {
    let lost = |name: &str, error| {
        Tileset::of_art(
            name.into(),
            TileArt { pictures: Pictures::Lost(error), ..TileArt::default() },
        )
    };
    let Some(source) = node.get("source").filter(|source| !source.is_empty()) else {
        return read(library, node, file)
            .unwrap_or_else(|fault| lost(&node.text("name"), fault.in_file(file, "Tiled")));
    };
    let path = beside(file, &source);
    let key = (tidied(&path), library.has_tints, library.is_isometric);
    if let Some(known) = library.tilesets.get(&key) {
        return known.clone();
    }
    let tree = library.tree(&path, file).map_err(|error| node.place(error).in_file(file, "Tiled"));
    let tileset = tree.and_then(|tree| {
        read(library, tree.root(), &path).map_err(|fault| fault.in_file(&path, "Tiled"))
    });
    let tileset = tileset.unwrap_or_else(|error| {
        lost(&path.file_stem().unwrap_or_default().to_string_lossy(), error)
    });
    library.tilesets.entry(key).or_insert(tileset).clone()
}

fn read(library: &mut Library<'_, '_>, node: Node<'_>, file: &Path) -> Result<Tileset, Fault> {
    let (name, zero) = (node.text("name"), WorldPoint::default());
    let offset =
        node.child("tileoffset").map_or(Ok(zero), |it| objects::point(it, ["x", "y"], zero))?;
    let usual_pivot = [if library.is_isometric { 0.5 } else { 0.0 }, 1.0];
    let mut art = TileArt {
        offset: offset.to_array(),
        fit: if node.text("fillmode") == "preserve-aspect-fit" {
            Fit::Centred
        } else {
            Fit::Stretch
        },
        fills_cells: node.text("tilerendersize") == "grid",
        pivot: node.choice("objectalignment", &PIVOTS)?.flatten().unwrap_or(usual_pivot).into(),
        ..TileArt::default()
    };
    let (cell, whole) =
        (node.size(["tilewidth", "tileheight"])?, pictures::of(library, node, file)?);
    let (mut described, mut collection) = (BTreeMap::new(), BTreeMap::new());
    for (id, tile) in tiles(node)? {
        described.extend(describe(library, tile, file)?.map(|it| (id, it)));
        art.animations.extend(animation(tile)?.map(|it| (id, it)));
        if whole.is_none()
            && let Some(picture) = pictures::of(library, tile, file)?
        {
            collection.insert(id, part_of(picture, tile, file)?);
        }
    }
    // Before Tiled 1.2, JSON had these apart.
    for (id, members) in node.child("tileproperties").into_iter().flat_map(Node::members) {
        id.parse().into_iter().for_each(|id| {
            described.entry(id).or_default().properties = properties::members(members)
        });
    }
    let (margin, spacing) = (node.number_or("margin", 0)?, node.number_or("spacing", 0)?);
    let sheet = |whole| match Sheet::with_gaps(whole, cell, margin, spacing) {
        Ok(sheet) => Pictures::Sheet(sheet),
        Err(_) => Pictures::Lost(
            node.invalid(format!("the image of the tileset {name:?} holds no whole tile"))
                .in_file(file, "Tiled"),
        ),
    };
    let each = |pick: fn((Sprite, Option<Sprite>)) -> Sprite| {
        Pictures::Each(collection.iter().map(|(id, it)| (*id, it.clone().map(pick))).collect())
    };
    (art.pictures, art.for_tints) = match whole {
        Some(Ok((plain, for_tints))) => (sheet(plain), for_tints.map(sheet)),
        Some(Err(error)) => (Pictures::Lost(error), None),
        None => (each(|it| it.0), library.has_tints.then(|| each(|it| it.1.unwrap_or(it.0)))),
    };
    Ok(Tileset {
        properties: properties::of(node)?,
        described: described.into(),
        ..Tileset::of_art(name.into(), art)
    })
}

fn tiles(tileset: Node<'_>) -> Result<Vec<(u32, Node<'_>)>, Fault> {
    let listed =
        tileset.list(&["tile"], "tiles").into_iter().map(|tile| Ok((tile.number("id")?, tile)));
    // Before Tiled 1.2, JSON had them by their ids.
    let keyed = tileset.child("tiles").into_iter().flat_map(Node::members);
    listed.chain(keyed.filter_map(|(id, tile)| Some(Ok((id.parse().ok()?, tile))))).collect()
}

/// There is none for a tile that has only pictures.
fn describe(
    library: &mut Library<'_, '_>,
    tile: Node<'_>,
    file: &Path,
) -> Result<Option<MapTile>, Fault> {
    let mut shapes = Vec::new();
    for node in tile.child("objectgroup").into_iter().flat_map(|it| it.list(&["object"], "objects"))
    {
        let object = objects::read(library, node, file)?;
        shapes.push(object.lost.map_or(Ok(object.plain), |error| Err(node.place(error)))?);
    }
    let (class, properties) =
        (properties::class_of(tile).unwrap_or_default(), properties::of(tile)?);
    let is_plain = class.is_empty() && properties.is_empty() && shapes.is_empty();
    Ok((!is_plain).then(|| MapTile { class, properties, shapes, ..MapTile::default() }))
}

fn animation(tile: Node<'_>) -> Result<Option<Animation<u32>>, Fault> {
    let mut frames = Vec::new();
    for frame in tile.child("animation").into_iter().flat_map(Node::items) {
        let (id, milliseconds) = (frame.number("tileid")?, frame.number::<u32>("duration")?);
        // Tiled stops on a frame that has no duration.
        frames.push((id, if milliseconds == 0 { FOR_EVER } else { f64::from(milliseconds) / 1e3 }));
        if milliseconds == 0 {
            break;
        }
    }
    Ok(Animation::new(frames).ok())
}

/// The part of its image that a tile of a collection shows.
fn part_of(picture: Picture, tile: Node<'_>, file: &Path) -> Result<Picture, Fault> {
    let [x, y] = [tile.number_or("x", 0)?, tile.number_or("y", 0)?];
    let [width, height] = [tile.number_or("width", u32::MAX)?, tile.number_or("height", u32::MAX)?];
    let cut = |whole: Sprite| whole.region(x, y, width, height);
    let outside = || tile.invalid("a tile lies outside its image".into()).in_file(file, "Tiled");
    Ok(picture.and_then(|(plain, for_tints)| match cut(plain) {
        part if part.size().is_empty() => Err::<_, Error>(outside()),
        part => Ok((part, for_tints.map(cut))),
    }))
}
