//! Turns a map's layers, in their groups, into a level's.

use std::path::Path;

use super::gids::{self, Gids};
use super::library::Library;
use super::{cells, objects, pictures, properties, tileset};
use crate::Error;
use crate::assets::fault::Fault;
use crate::assets::tree::Node;
use crate::content::Color;
use crate::draw::{Blend, WorldPoint};
use crate::level::grid::Grid;
use crate::level::picture::Picture;
use crate::level::{MapLayer, MapObject, ObjectShape, Projection};

const BLENDS: [(&str, Blend); 5] = [
    ("", Blend::Normal),
    ("normal", Blend::Normal),
    ("add", Blend::Add),
    ("multiply", Blend::Multiply),
    ("screen", Blend::Screen),
];

pub(super) struct Layers<'a, 'b, 'c> {
    pub library: &'a mut Library<'b, 'c>,
    pub file: &'a Path,
    pub gids: &'a Gids,
    pub grid: Grid,
    pub backward: [bool; 2],
    pub all: Vec<MapLayer>,
    /// The least and the greatest offset of a layer that is not a group.
    pub offsets: [[f64; 2]; 2],
}

/// What groups do to their members.
#[derive(Clone, Copy)]
pub(super) struct Inherited<'a> {
    group: Option<usize>,
    /// The tint as four fractions, and the opacity.
    shade: [f32; 5],
    /// A group or the layer itself, if that has a blend mode which cannot be drawn.
    wrong_blend: Option<Node<'a>>,
}

impl Inherited<'_> {
    pub const NOTHING: Self = Self { group: None, shade: [1.0; 5], wrong_blend: None };
}

pub(super) fn members(parent: Node<'_>) -> Vec<Node<'_>> {
    parent.list(&["layer", "objectgroup", "imagelayer", "group"], "layers")
}

/// Tiled ignores a tint that has no `#`.
fn tint_of(layer: Node<'_>) -> Result<Color, Fault> {
    let tint =
        if layer.text("tintcolor").starts_with('#') { layer.color("tintcolor")? } else { None };
    Ok(tint.unwrap_or(Color::WHITE))
}

pub(super) fn has_tints(parent: Node<'_>) -> bool {
    members(parent)
        .into_iter()
        .any(|it| tint_of(it).is_ok_and(|tint| tint != Color::WHITE) || has_tints(it))
}

impl Layers<'_, '_, '_> {
    pub fn add<'n>(&mut self, node: Node<'n>, mut inherited: Inherited<'n>) -> Result<(), Fault> {
        self.library.limits.layers.spend(1).map_err(|error| node.place(error))?;
        let mut layer = self.settings(node, &mut inherited)?;
        let (mut shows_something, mut fault) = (false, None);
        match &*node.kind() {
            "group" => {
                inherited.group = Some(self.all.len());
                self.all.push(layer);
                return members(node)
                    .into_iter()
                    .try_for_each(|member| self.add(member, inherited));
            }
            "layer" | "tilelayer" => fault = self.add_cells(node, &mut layer)?,
            "objectgroup" => fault = self.add_objects(node, &mut layer)?,
            "imagelayer" => match pictures::of(self.library, node, self.file)? {
                Some(Ok((plain, for_tints))) => {
                    let sprite = for_tints.filter(|_| layer.cells.is_tinted).unwrap_or(plain);
                    let repeat = [node.flag("repeatx", false)?, node.flag("repeaty", false)?];
                    layer.picture = Some(Picture {
                        image: Some((sprite, WorldPoint::default(), repeat)),
                        frame: None,
                    });
                    shows_something = true;
                }
                lost => fault = lost.and_then(Result::err).map(Fault::from),
            },
            other => return Err(node.invalid(format!("a layer is of the type {other:?}"))),
        }
        shows_something |= layer.cells.kinds().next().is_some();
        shows_something |=
            layer.objects.iter().any(|it| it.visible && matches!(it.shape, ObjectShape::Tile(_)));
        let wrong_blend = inherited.wrong_blend.filter(|_| shows_something).map(|node| {
            let remedy = "use normal, or add, multiply or screen on a layer that is not a group";
            node.place(Fault::Unsupported(
                format!("the blend mode {:?}", node.text("mode")),
                remedy,
            ))
        });
        match fault.or(wrong_blend) {
            Some(fault) if layer.visible && layer.tint.a > 0 => return Err(fault),
            fault => layer.fault = fault.map(|fault| fault.in_file(self.file, "Tiled")),
        }
        let ([least, most], offset) = (self.offsets, layer.offset.to_array());
        self.offsets =
            [[0, 1].map(|i| least[i].min(offset[i])), [0, 1].map(|i| most[i].max(offset[i]))];
        self.all.push(layer);
        Ok(())
    }

    /// An empty layer with what every kind has. Its own part is added to `inherited`.
    fn settings<'n>(
        &self,
        node: Node<'n>,
        inherited: &mut Inherited<'n>,
    ) -> Result<MapLayer, Fault> {
        let (tint, opacity) = (tint_of(node)?.to_array(), node.number_or("opacity", 1.0)?);
        for (i, share) in inherited.shade.iter_mut().enumerate() {
            *share *= tint.get(i).map_or(opacity, |value| f32::from(*value) / 255.0);
        }
        let [r, g, b, a, opacity] = inherited.shade;
        // Tiled rounds an opacity down twice: to 256ths, and then to 255ths.
        let opacity = ((opacity * 256.0).floor() * 255.0 / 256.0).floor() / 255.0;
        let blend = node.choice("mode", &BLENDS).ok().map(Option::unwrap_or_default);
        let blend = blend.filter(|blend| *blend == Blend::Normal || node.kind() != "group");
        inherited.wrong_blend = inherited.wrong_blend.or(blend.is_none().then_some(node));
        // Old versions wrote an image's offset under the shorter names.
        let is_old = node.kind() == "imagelayer" && node.get("offsetx").is_none();
        let old = if is_old {
            objects::point(node, ["x", "y"], WorldPoint::default())?
        } else {
            WorldPoint::default()
        };
        let offset = objects::point(node, ["offsetx", "offsety"], old)?;
        let speed = objects::point(node, ["parallaxx", "parallaxy"], (1, 1).into())?;
        let parent = inherited.group.map(|group| &self.all[group]);
        let parallax = parent.map_or((1, 1).into(), |parent| parent.parallax);
        let mut layer = MapLayer::new(node.text("name").into(), self.grid);
        layer.class = node.text("class").into();
        layer.group = inherited.group;
        layer.visible = node.flag("visible", true)? && parent.is_none_or(|parent| parent.visible);
        layer.offset = parent.map_or(WorldPoint::default(), |parent| parent.offset) + offset;
        layer.parallax = (parallax.x * speed.x, parallax.y * speed.y).into();
        layer.tint = [r, g, b, a * opacity].map(|share| (share * 255.0).round() as u8).into();
        layer.blend = blend.unwrap_or_default();
        layer.properties = properties::of(node)?;
        (layer.cells.backward, layer.cells.is_tinted) = (self.backward, [r, g, b, a] != [1.0; 4]);
        Ok(layer)
    }

    /// Gives the first reason why a cell cannot be drawn.
    fn add_cells(&mut self, node: Node<'_>, layer: &mut MapLayer) -> Result<Option<Fault>, Fault> {
        let (limits, is_hexagon) =
            (&mut self.library.limits, matches!(self.grid.projection, Projection::Hexagonal(..)));
        let (mut kinds, mut fault) = (foldhash::HashMap::default(), None);
        for part in cells::parts(node) {
            let (rect, mut gids) = part.read(&layer.name, &mut limits.cells)?;
            for (index, gid) in (0..).zip(&mut gids) {
                *gid = match kinds.get(gid) {
                    _ if *gid & gids::NUMBER == 0 => 0,
                    Some(kind) => *kind,
                    None => {
                        let cell = self.gids.cell(*gid, is_hexagon);
                        limits.spend_on_tile(&cell.tile).map_err(|error| part.data.place(error))?;
                        let number = layer.cells.number_of(cell);
                        if let (None, Err(error)) = (&fault, &layer.cells.kind(number).stamp) {
                            let (x, y) = (
                                rect.x + index % rect.width as i32,
                                rect.y + index / rect.width as i32,
                            );
                            let user = format!("cell {x},{y} of the layer {:?}", layer.name);
                            fault = Some(place(
                                part.data,
                                gids::explain(
                                    error.clone(),
                                    *gid,
                                    &layer.cells.kind(number).cell.tile,
                                    &user,
                                ),
                            ));
                        }
                        *kinds.entry(*gid).or_insert(number)
                    }
                };
            }
            let before = layer.cells.base.capacity() + gids.len();
            layer.cells.paste(rect, &gids);
            let spare = layer.cells.base.capacity().saturating_sub(before);
            limits.cells.spend(spare as u64).map_err(|error| part.data.place(error))?;
        }
        Ok(fault)
    }

    /// Gives the first reason why an object cannot be drawn.
    fn add_objects(
        &mut self,
        node: Node<'_>,
        layer: &mut MapLayer,
    ) -> Result<Option<Fault>, Fault> {
        layer.sorts_objects = node.text("draworder") != "index";
        let mut fault = None;
        for node in node.list(&["object"], "objects") {
            let objects::Object { plain: mut object, gid, gid_from, lost } =
                objects::read(self.library, node, self.file)?;
            fault = fault.or_else(|| lost.map(|error| node.place(error)));
            if let Some(gid) = gid {
                let own = gid_from
                    .map(|(path, tree)| self.gids_of_template(tree.root(), &path))
                    .transpose()?;
                let cell = own.as_ref().unwrap_or(self.gids).cell(gid, false);
                self.library.limits.spend_on_tile(&cell.tile).map_err(|error| node.place(error))?;
                if let (None, true, Err(error)) =
                    (&fault, object.visible, cell.tile.art.0.frames(cell.tile.id, false))
                {
                    let user = format!("object {} of the layer {:?}", object.id, layer.name);
                    fault = Some(place(node, gids::explain(error, gid, &cell.tile, &user)));
                }
                (object.shape, object.orientation) =
                    (ObjectShape::Tile(cell.tile), cell.orientation);
                object.inherit_from_tile();
            }
            layer.objects.push(self.in_world(object));
        }
        Ok(fault)
    }

    fn gids_of_template(&mut self, template: Node<'_>, file: &Path) -> Result<Gids, Error> {
        let Some(node) = template.child("tileset") else { return Ok(Gids(Vec::new())) };
        let first = node.number_or("firstgid", 1).map_err(|fault| fault.in_file(file, "Tiled"))?;
        Ok(Gids(vec![(first, tileset::of(self.library, node, file))]))
    }

    /// On an isometric map a shape lies on the ground, so a rectangle becomes a diamond.
    fn in_world(&self, mut object: MapObject) -> MapObject {
        if self.grid.projection != Projection::Isometric {
            return object;
        }
        object.position = self.grid.project(object.position);
        if object.shape == ObjectShape::Rectangle {
            let WorldPoint { x, y } = std::mem::take(&mut object.size);
            object.shape = ObjectShape::Polygon(
                [[0.0, 0.0], [x, 0.0], [x, y], [0.0, y]].map(WorldPoint::from).into(),
            );
        }
        if let ObjectShape::Polygon(points) | ObjectShape::Polyline(points) = &mut object.shape {
            points.iter_mut().for_each(|it| {
                *it = self.grid.project(*it) - self.grid.project(WorldPoint::default())
            });
        }
        object
    }
}

/// A lost tileset or picture has a place of its own already.
fn place(node: Node<'_>, fault: Fault) -> Fault {
    if matches!(fault, Fault::Other(_)) { fault } else { node.place(fault) }
}
