//! Reads LDtk's projects into levels and worlds.

mod entities;
mod layers;
mod schema;
mod tilesets;

use std::collections::HashMap;
use std::path::Path;

use super::fault::Fault;
use super::loading::Loading;
use super::sources::{beside, has_extension, tidied};
use super::text;
use crate::Error;
use crate::draw::WorldPoint;
use crate::level::grid::Grid;
use crate::level::{Level, MapWorld, Neighbour, Side};
use layers::Library;
use schema::Project;

const SIDES: [(&str, Side); 11] = [
    ("n", Side::North),
    ("ne", Side::NorthEast),
    ("e", Side::East),
    ("se", Side::SouthEast),
    ("s", Side::South),
    ("sw", Side::SouthWest),
    ("w", Side::West),
    ("nw", Side::NorthWest),
    (">", Side::Above),
    ("<", Side::Below),
    ("o", Side::Overlapping),
];

/// A level as its project lists it.
struct Entry<'a> {
    world: &'a str,
    level: &'a schema::Level,
    position: WorldPoint,
    /// They lead to it, and end in a dot.
    keys: String,
}

impl Entry<'_> {
    fn is_called(&self, name: &str) -> bool {
        let in_its_world = name
            .split_once('/')
            .filter(|(world, _)| *world == self.world)
            .map_or(name, |(_, level)| level);
        self.level.identifier == in_its_world || self.level.iid == name
    }
}

pub(super) fn level(
    loading: &mut Loading<'_>,
    bytes: &[u8],
    name: Option<&str>,
) -> Result<Level, Fault> {
    if has_extension(loading.path, &["ldtkl"]) {
        return level_file(loading, bytes);
    }
    let project = text::json(bytes)?;
    let entries = entries(&project)?;
    let entry = entries.iter().find(|entry| name.is_none_or(|name| entry.is_called(name)));
    let names = entries.iter().map(|entry| &entry.level.identifier);
    let entry =
        entry.ok_or_else(|| Error::no_such_name("level", name.unwrap_or_default(), names))?;
    let path = loading.path;
    Reader::new(loading, &project, path, &entries).read(entry)
}

/// A level's own file lies in a folder that has its project's name.
fn level_file(loading: &mut Loading<'_>, bytes: &[u8]) -> Result<Level, Fault> {
    let (own, file) = (text::json::<schema::Level>(bytes)?, loading.path);
    let folder = Some(tidied(&beside(file, ""))).filter(|folder| folder.file_name().is_some());
    let no_folder = || {
        Fault::Unsupported(
            "a level with no project".into(),
            "open the project, or give a path that has the level's folder",
        )
    };
    let mut path = folder.ok_or_else(no_folder)?.into_os_string();
    path.push(".ldtk");
    let path = Path::new(&path);
    let project =
        text::json(&loading.read_for(path, file)?).map_err(|fault| fault.in_file(path, "LDtk"))?;
    let entries = entries(&project).map_err(|fault| fault.in_file(path, "LDtk"))?;
    let position =
        entries.iter().find(|entry| entry.level.uid == own.uid).map(|entry| entry.position);
    let level = Reader::new(loading, &project, path, &entries).build(&own, file, "")?;
    Ok(Level { position: position.unwrap_or_default(), ..level })
}

pub(super) fn world(
    loading: &mut Loading<'_>,
    bytes: &[u8],
    name: Option<&str>,
) -> Result<MapWorld, Fault> {
    let project = text::json(bytes)?;
    let entries = entries(&project)?;
    let mut worlds = Vec::from_iter(entries.iter().map(|entry| entry.world.to_owned()));
    worlds.dedup();
    let name = name.unwrap_or(entries[0].world);
    if !worlds.iter().any(|world| world == name) {
        return Err(Error::no_such_name("world", name, worlds).into());
    }
    let path = loading.path;
    let mut reader = Reader::new(loading, &project, path, &entries);
    let levels = entries.iter().filter(|entry| entry.world == name).map(|entry| reader.read(entry));
    Ok(MapWorld { name: name.into(), levels: levels.collect::<Result<_, _>>()?, worlds })
}

/// There is at least one.
fn entries(project: &Project) -> Result<Vec<Entry<'_>>, Fault> {
    let only = ("World", &project.world_layout, &project.levels, String::new());
    let several = (0..).zip(&project.worlds).map(|(index, it)| {
        (&*it.identifier, &it.world_layout, &it.levels, format!("worlds[{index}]."))
    });
    let mut entries = Vec::new();
    for (world, layout, levels, keys) in [only].into_iter().chain(several) {
        // A linear layout gives no positions, so its levels are put end to end.
        let mut end = WorldPoint::default();
        for (index, level) in levels.iter().enumerate() {
            let (position, length) = match layout.as_deref() {
                Some("LinearHorizontal") => (end, [level.px_wid, 0]),
                Some("LinearVertical") => (end, [0, level.px_hei]),
                _ => ((level.world_x, level.world_y).into(), [0; 2]),
            };
            end += length;
            entries.push(Entry { world, level, position, keys: format!("{keys}levels[{index}].") });
        }
    }
    if entries.is_empty() {
        Err(Fault::invalid("there are none").at_keys("levels"))
    } else {
        Ok(entries)
    }
}

struct Reader<'a, 'b> {
    loading: &'a mut Loading<'b>,
    library: Library<'a>,
    grid: Grid,
    /// By `iid`, and for old files by `uid`.
    names: HashMap<String, &'a String>,
}

impl<'a, 'b> Reader<'a, 'b> {
    fn new(
        loading: &'a mut Loading<'b>,
        project: &'a Project,
        path: &'a Path,
        entries: &[Entry<'a>],
    ) -> Self {
        let side = project.default_grid_size.unwrap_or(16).clamp(1, Level::MAX_SIDE);
        let names = entries.iter().flat_map(|Entry { level, .. }| {
            [level.iid.clone(), level.uid.to_string()].map(|key| (key, &level.identifier))
        });
        Self {
            library: Library::new(loading, &project.defs, path),
            loading,
            grid: Grid::orthogonal((side, side).into()),
            names: names.collect(),
        }
    }

    fn read(&mut self, Entry { level, position, keys, .. }: &Entry<'_>) -> Result<Level, Fault> {
        let project = self.library.project;
        let level = match (&level.layer_instances, &level.external_rel_path) {
            (None, Some(name)) => {
                let file = beside(project, name);
                let bytes = self.loading.read_for(&file, project).map_err(|error| {
                    Fault::from(error).at_keys(format!("{keys}externalRelPath"))
                })?;
                text::json(&bytes)
                    .and_then(|own| self.build(&own, &file, ""))
                    .map_err(|fault| fault.in_file(&file, "LDtk"))?
            }
            _ => self.build(level, project, keys)?,
        };
        Ok(Level { position: *position, ..level })
    }

    /// `keys` lead to `source` in `file`.
    fn build(&mut self, source: &schema::Level, file: &Path, keys: &str) -> Result<Level, Fault> {
        let mut level = Level::on(self.grid, (0, 0, source.px_wid, source.px_hei).into());
        (level.name, level.iid, level.depth) =
            (source.identifier.clone(), source.iid.clone(), source.world_depth);
        level.parallax_origin = level.rect.center();
        level.background = source.color.as_deref().and_then(text::color);
        level.properties =
            entities::fields(&source.field_instances, &self.library.tilesets, || keys.into())?;
        level.tilesets =
            self.library.tilesets.all.iter().map(|entry| entry.tileset.clone()).collect();
        level.neighbours = source.neighbours.iter().filter_map(|it| self.neighbour(it)).collect();
        let backdrop = self.library.backdrop(self.loading, source, &level);
        level.layers.push(
            backdrop.map_err(|error| Fault::from(error).at_keys(format!("{keys}bgRelPath")))?,
        );
        for (index, layer) in
            source.layer_instances.as_deref().unwrap_or_default().iter().enumerate().rev()
        {
            let keys = format!("{keys}layerInstances[{index}]");
            level
                .layers
                .push(self.library.layer(layer, file, &keys).map_err(|fault| fault.at_keys(keys))?);
        }
        // A layer of the project's own with that name is the one that the game asks for.
        if level.layers[1..].iter().any(|layer| layer.name == level.layers[0].name) {
            level.layers[0].name.insert_str(0, "level ");
        }
        level.objects_mut().zip(1..).for_each(|(object, id)| object.id = id);
        level.last_id = level.objects().count() as u32;
        Ok(level)
    }

    fn neighbour(&self, source: &schema::Neighbour) -> Option<Neighbour> {
        let key = source.level_iid.clone().or(source.level_uid.map(|uid| uid.to_string()))?;
        let (_, side) = SIDES.into_iter().find(|(dir, _)| *dir == source.dir)?;
        Some(Neighbour { name: (*self.names.get(&key)?).clone(), side })
    }
}
