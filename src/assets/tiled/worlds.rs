//! `.world` files: maps that are listed, or found by a pattern in their names.

use std::path::{Path, PathBuf};

use regex_lite::Regex;

use super::library::Library;
use super::{map, objects};
use crate::Error;
use crate::assets::fault::{Budget, Fault};
use crate::assets::sources::beside;
use crate::assets::tree::{Node, Tree};
use crate::draw::{WorldPoint, WorldRect};
use crate::level::grid::Grid;
use crate::level::{Level, Neighbour};

const MAX_MAPS: usize = 4096;

struct Entry<'a> {
    path: PathBuf,
    /// With the size that the world claims for it.
    rect: WorldRect,
    node: Node<'a>,
}

impl Entry<'_> {
    fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into()
    }

    fn load(&self, library: &mut Library<'_, '_>) -> Result<Level, Fault> {
        let world = library.loading.path;
        let bytes =
            library.loading.read_for(&self.path, world).map_err(|it| self.node.place(it))?;
        let level =
            Tree::parse(&bytes).and_then(|tree| map::read(library, tree.root(), &self.path));
        let level = level.map_err(|fault| fault.in_file(&self.path, "Tiled"))?;
        Ok(Level { name: self.name(), position: self.rect.corner(), ..level })
    }

    /// What is known of it without reading it.
    fn outline(&self) -> Level {
        let rect = (0, 0, self.rect.width, self.rect.height).into();
        Level {
            name: self.name(),
            position: self.rect.corner(),
            ..Level::on(Grid::orthogonal((1, 1).into()), rect)
        }
    }
}

pub(super) fn is_one(root: Node<'_>) -> bool {
    root.kind() == "world" || root.child("maps").or(root.child("patterns")).is_some()
}

/// The level of this name, or else the first.
pub(super) fn one_level(
    library: &mut Library<'_, '_>,
    root: Node<'_>,
    name: Option<&str>,
) -> Result<Level, Fault> {
    let entries = entries(library, root)?;
    let index = entries.iter().position(|entry| name.is_none_or(|name| entry.name() == name));
    let index = index.ok_or_else(|| {
        Error::no_such_name("level", name.unwrap_or_default(), entries.iter().map(Entry::name))
    })?;
    let level = entries[index].load(library)?;
    let outlines = Vec::from_iter(entries.iter().map(Entry::outline));
    Ok(Level { neighbours: neighbours(&level, index, &outlines), ..level })
}

pub(super) fn every_level(
    library: &mut Library<'_, '_>,
    root: Node<'_>,
) -> Result<Vec<Level>, Fault> {
    let mut levels = entries(library, root)?
        .iter()
        .map(|entry| entry.load(library))
        .collect::<Result<Vec<_>, _>>()?;
    let mut touching = Budget::new("neighbours of all maps", 1 << 20);
    for index in 0..levels.len() {
        levels[index].neighbours = neighbours(&levels[index], index, &levels);
        touching.spend(levels[index].neighbours.len() as u64).map_err(|error| root.place(error))?;
    }
    Ok(levels)
}

fn neighbours(level: &Level, own_index: usize, all: &[Level]) -> Vec<Neighbour> {
    let others = all.iter().enumerate().filter(|(index, _)| *index != own_index);
    others
        .filter_map(|(_, other)| {
            level.side_of(other).map(|side| Neighbour { name: other.name.clone(), side })
        })
        .collect()
}

/// There is at least one.
fn entries<'a>(library: &mut Library<'_, '_>, root: Node<'a>) -> Result<Vec<Entry<'a>>, Fault> {
    let (world, zero, mut entries) = (library.loading.path, WorldPoint::default(), Vec::new());
    let mut add = |node: Node<'a>, name: &str, corner: WorldPoint, size: WorldPoint| {
        entries.push(Entry {
            path: beside(world, name),
            rect: (corner.x, corner.y, size.x, size.y).into(),
            node,
        });
        Error::check_count("maps in a world", entries.len(), MAX_MAPS).map_err(|it| node.place(it))
    };
    for node in root.list(&[], "maps") {
        add(
            node,
            &node.text("fileName"),
            objects::point(node, ["x", "y"], zero)?,
            objects::point(node, ["width", "height"], zero)?,
        )?;
    }
    let patterns = root.list(&[], "patterns");
    let names = match patterns.first() {
        Some(first) => library
            .loading
            .list(world.parent().unwrap_or(Path::new("")))
            .map_err(|it| first.place(it))?,
        None => Vec::new(),
    };
    for node in patterns {
        let pattern =
            Regex::new(&node.text("regexp")).map_err(|error| node.place(Fault::invalid(error)))?;
        let step = objects::point(node, ["multiplierX", "multiplierY"], (1, 1).into())?;
        let (offset, size) = (
            objects::point(node, ["offsetX", "offsetY"], zero)?,
            objects::point(node, ["mapWidth", "mapHeight"], step)?,
        );
        for (name, found) in names.iter().filter_map(|name| Some((name, pattern.captures(name)?))) {
            let [x, y] = [1, 2].map(|group| {
                found.get(group).and_then(|it| it.as_str().parse::<i32>().ok()).unwrap_or(0)
            });
            add(node, name, offset + (f64::from(x) * step.x, f64::from(y) * step.y), size)?;
        }
    }
    if entries.is_empty() { Err(root.invalid("the world has no maps".into())) } else { Ok(entries) }
}
