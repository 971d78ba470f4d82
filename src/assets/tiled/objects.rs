//! Objects, with their templates.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::library::Library;
use super::properties;
use crate::Error;
use crate::assets::fault::Fault;
use crate::assets::sources::beside;
use crate::assets::tree::{Node, Tree};
use crate::draw::WorldPoint;
use crate::level::{MapObject, ObjectShape};

pub(super) struct Object {
    /// It has no tile yet.
    pub plain: MapObject,
    pub gid: Option<u32>,
    /// The template whose tileset the gid counts in, if it does not count in the map's.
    pub gid_from: Option<(PathBuf, Rc<Tree>)>,
    /// Why its template could not be read.
    pub lost: Option<Error>,
}

pub(super) fn read(
    library: &mut Library<'_, '_>,
    node: Node<'_>,
    file: &Path,
) -> Result<Object, Fault> {
    let plain = MapObject::new(ObjectShape::Rectangle, (0, 0));
    let mut object = Object { plain, gid: None, gid_from: None, lost: None };
    if let Some(name) = node.get("template").filter(|name| !name.is_empty()) {
        let path = beside(file, &name);
        let applied = library.tree(&path, file).and_then(|tree| {
            let root = tree.root();
            let model =
                root.child("object").ok_or_else(|| root.invalid("there is no object".into()));
            model.and_then(|model| object.apply(model)).map_err(|it| it.in_file(&path, "Tiled"))?;
            Ok(object.gid.is_some().then_some((path, tree)))
        });
        match applied {
            Ok(gid_from) => object.gid_from = gid_from,
            Err(error) => object.lost = Some(error),
        }
    }
    object.apply(node)?;
    library.limits.spend_on_properties(&object.plain.properties).map_err(|it| node.place(it))?;
    Ok(object)
}

impl Object {
    /// Takes over what `node` says, and keeps the rest.
    fn apply(&mut self, node: Node<'_>) -> Result<(), Fault> {
        let object = &mut self.plain;
        object.id = node.number_or("id", 0)?;
        object.name = node.get("name").map_or(std::mem::take(&mut object.name), String::from);
        object.class = properties::class_of(node).unwrap_or(std::mem::take(&mut object.class));
        object.position = point(node, ["x", "y"], WorldPoint::default())?;
        object.size = point(node, ["width", "height"], object.size)?;
        object.rotation = node.number_or("rotation", object.rotation as f32)?.into();
        object.opacity = node.number_or("opacity", object.opacity)?;
        object.visible = node.flag("visible", object.visible)?;
        object.properties.extend(properties::of(node)?);
        if let Some(shape) = shape(node)? {
            object.shape = shape;
        }
        if matches!(
            object.shape,
            ObjectShape::Point | ObjectShape::Polygon(_) | ObjectShape::Polyline(_)
        ) {
            object.size = WorldPoint::default();
        }
        if let Some(gid) = node.optional("gid")?.filter(|gid| *gid != 0) {
            (self.gid, self.gid_from) = (Some(gid), None);
        }
        Ok(())
    }
}

/// Places are read as `f32`, which is part of where a picture lands.
pub(super) fn point(
    node: Node<'_>,
    keys: [&str; 2],
    default: WorldPoint,
) -> Result<WorldPoint, Fault> {
    let [x, y] = keys.map(|key| node.parsed(key, finite));
    Ok(WorldPoint::new(x?.map_or(default.x, f64::from), y?.map_or(default.y, f64::from)))
}

fn finite(text: &str) -> Option<f32> {
    text.trim().parse().ok().filter(|number: &f32| number.is_finite())
}

fn shape(node: Node<'_>) -> Result<Option<ObjectShape>, Fault> {
    let has = |key| node.child(key).is_some() && node.get(key).is_none_or(|flag| flag == "true");
    let plain = [
        ("ellipse", ObjectShape::Ellipse),
        ("capsule", ObjectShape::Capsule),
        ("point", ObjectShape::Point),
    ];
    Ok(match ["polygon", "polyline", "text"].map(|key| node.child(key)) {
        [Some(path), ..] => Some(ObjectShape::Polygon(points(path)?)),
        [_, Some(path), _] => Some(ObjectShape::Polyline(points(path)?)),
        [.., Some(Node::Xml(text))] => Some(ObjectShape::Text(text.text.clone())),
        [.., Some(text)] => Some(ObjectShape::Text(text.text("text").into())),
        _ => plain.into_iter().find(|(key, _)| has(key)).map(|(_, shape)| shape),
    })
}

fn points(path: Node<'_>) -> Result<Vec<WorldPoint>, Fault> {
    let pair = |text: &str| {
        text.split_once(',').and_then(|(x, y)| finite(x).zip(finite(y))).map(WorldPoint::from)
    };
    match path.parsed("points", |text| text.split_whitespace().map(pair).collect())? {
        Some(points) => Ok(points),
        None => path
            .items()
            .into_iter()
            .map(|it| point(it, ["x", "y"], WorldPoint::default()))
            .collect(),
    }
}
