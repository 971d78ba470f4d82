//! Reads Tiled's maps and worlds, in XML and in JSON.

mod cells;
mod gids;
mod layers;
mod library;
mod map;
mod objects;
mod pictures;
mod properties;
mod tileset;
mod worlds;

use super::fault::Fault;
use super::loading::Loading;
use super::tree::Tree;
use crate::Error;
use crate::level::{Level, MapWorld};
use library::Library;

pub(super) fn level(
    loading: &mut Loading<'_>,
    bytes: &[u8],
    name: Option<&str>,
) -> Result<Level, Fault> {
    let (tree, path) = (Tree::parse(bytes)?, loading.path);
    if worlds::is_one(tree.root()) {
        return worlds::one_level(&mut Library::new(loading), tree.root(), name);
    }
    let own_name = loading.stem();
    if let Some(other) = name.filter(|name| *name != own_name) {
        return Err(Error::no_such_name("level", other, [own_name]).into());
    }
    Ok(Level { name: own_name, ..map::read(&mut Library::new(loading), tree.root(), path)? })
}

pub(super) fn world(
    loading: &mut Loading<'_>,
    bytes: &[u8],
    name: Option<&str>,
) -> Result<MapWorld, Fault> {
    let (tree, own_name) = (Tree::parse(bytes)?, loading.stem());
    if let Some(other) = name.filter(|name| *name != own_name) {
        return Err(Error::no_such_name("world", other, [own_name]).into());
    }
    if !worlds::is_one(tree.root()) {
        return Err(tree.root().invalid("it is not a world".into()));
    }
    let levels = worlds::every_level(&mut Library::new(loading), tree.root())?;
    Ok(MapWorld { worlds: vec![own_name.clone()], name: own_name, levels })
}
