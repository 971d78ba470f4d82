//! Loads levels and worlds from whichever editor made them.

use std::path::Path;

use super::fault::Fault;
#[cfg(feature = "ldtk")]
use super::ldtk;
use super::loaded::Loaded;
use super::loader::{Asset, Input, load};
use super::loading::Loading;
use super::sources::has_extension;
#[cfg(feature = "tiled")]
use super::tiled;
use crate::Error;
use crate::content::Store;
use crate::level::{Level, MapWorld};

impl Asset for Level {}
impl Asset for MapWorld {}

impl Level {
    /// Reads a Tiled map in XML or JSON, or the first level of an LDtk project or a Tiled world, with
    /// the tilesets, templates and pictures that it names.
    pub fn load(store: &mut Store, path: impl AsRef<Path>) -> Result<Loaded<Self>, Error> {
        load_with(store, Input::Path(path.as_ref()), None, level)
    }

    /// Reads one level of an LDtk project or a Tiled world. In LDtk `name` can also be its `iid`, or
    /// have its world before it, as in `Caves/Entrance`.
    pub fn load_named(
        store: &mut Store,
        path: impl AsRef<Path>,
        name: &str,
    ) -> Result<Loaded<Self>, Error> {
        load_with(store, Input::Path(path.as_ref()), Some(name), level)
    }

    /// Like [`load`](Self::load), from the file's bytes. `files` holds the others, each under its
    /// path from this one's folder.
    pub fn from_bytes(
        store: &mut Store,
        map: &[u8],
        files: &[(&str, &[u8])],
    ) -> Result<Loaded<Self>, Error> {
        load_with(store, Input::Bytes(map, files), None, level)
    }
}

impl MapWorld {
    /// Reads every level of a Tiled `.world`, or of the first world of an LDtk project. They share
    /// their tilesets.
    pub fn load(store: &mut Store, path: impl AsRef<Path>) -> Result<Loaded<Self>, Error> {
        load_with(store, Input::Path(path.as_ref()), None, world)
    }

    /// Like [`load`](Self::load), for one of the [`worlds`](Self::worlds) of an LDtk project.
    pub fn load_named(
        store: &mut Store,
        path: impl AsRef<Path>,
        name: &str,
    ) -> Result<Loaded<Self>, Error> {
        load_with(store, Input::Path(path.as_ref()), Some(name), world)
    }
}

type Read<T> = fn(&mut Loading<'_>, &[u8], Option<&str>) -> Result<T, Fault>;

fn load_with<T: Asset>(
    store: &mut Store,
    input: Input<'_>,
    name: Option<&str>,
    read: Read<T>,
) -> Result<Loaded<T>, Error> {
    let name = name.map(str::to_owned);
    load(store, input, TILED.name, move |loading, bytes| read(loading, bytes, name.as_deref()))
}

struct Editor {
    name: &'static str,
    /// There are none without the editor's feature.
    readers: Option<(Read<Level>, Read<MapWorld>)>,
}

const TILED: Editor = Editor {
    name: "Tiled",
    #[cfg(feature = "tiled")]
    readers: Some((tiled::level, tiled::world)),
    #[cfg(not(feature = "tiled"))]
    readers: None,
};

const LDTK: Editor = Editor {
    name: "LDtk",
    #[cfg(feature = "ldtk")]
    readers: Some((ldtk::level, ldtk::world)),
    #[cfg(not(feature = "ldtk"))]
    readers: None,
};

/// Has `read` use the readers of the editor that made the file.
fn by_editor<T>(
    path: &Path,
    bytes: &[u8],
    read: impl FnOnce((Read<Level>, Read<MapWorld>)) -> Result<T, Fault>,
) -> Result<T, Fault> {
    // Both editors can save as `.json`, and LDtk says its version near the start.
    let has_version = bytes.windows(14).take(4096).any(|text| text == br#""jsonVersion":"#);
    let editor = if has_version || has_extension(path, &["ldtk", "ldtkl"]) { LDTK } else { TILED };
    let lacking = || Fault::Unsupported(format!("{}'s format", editor.name), "turn on its feature");
    Ok(editor
        .readers
        .ok_or_else(lacking)
        .and_then(read)
        .map_err(|fault| fault.in_file(path, editor.name))?)
}

fn level(loading: &mut Loading<'_>, bytes: &[u8], name: Option<&str>) -> Result<Level, Fault> {
    let mut level = by_editor(loading.path, bytes, |(read, _)| read(loading, bytes, name))?;
    loading.bake(&mut level);
    Ok(level)
}

fn world(loading: &mut Loading<'_>, bytes: &[u8], name: Option<&str>) -> Result<MapWorld, Fault> {
    let mut world = by_editor(loading.path, bytes, |(_, read)| read(loading, bytes, name))?;
    world.levels.iter_mut().for_each(|level| loading.bake(level));
    Ok(world)
}
