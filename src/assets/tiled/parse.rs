//! Hands the `tiled` crate its files, and names the right one when something fails.

use std::cell::RefCell;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::preprocess::preprocess;
use crate::Error;
use crate::assets::loading::{Fault, Loading};

/// A longer chain of files that name each other can only be a loop.
const MAX_CHAIN: usize = 8;

#[derive(Default)]
struct Chain {
    /// The files being parsed, each wanted by the one before.
    open: Vec<PathBuf>,
    /// The file that was read from last.
    latest: PathBuf,
}

struct Files<'a, 'b> {
    loading: &'a mut Loading<'b>,
    map: Option<Vec<u8>>,
    chain: Rc<RefCell<Chain>>,
}

struct OpenFile {
    path: PathBuf,
    xml: Cursor<Vec<u8>>,
    chain: Rc<RefCell<Chain>>,
}

impl Read for OpenFile {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.chain.borrow_mut().latest.clone_from(&self.path);
        // One tag at a time, so that `latest` is the file that the parser is really in.
        let rest = &self.xml.get_ref()[self.xml.position() as usize..];
        let tag = rest.iter().take(buffer.len()).position(|byte| *byte == b'>');
        let length = tag.map_or(buffer.len(), |end| end + 1);
        self.xml.read(&mut buffer[..length])
    }
}

impl Drop for OpenFile {
    fn drop(&mut self) {
        self.chain.borrow_mut().open.pop();
    }
}

impl tiled::ResourceReader for Files<'_, '_> {
    type Resource = OpenFile;
    type Error = Error;

    fn read_from(&mut self, path: &Path) -> Result<OpenFile, Error> {
        let mut chain = self.chain.borrow_mut();
        let xml = match (self.map.take(), chain.open.last()) {
            (None, Some(wanted_by)) if chain.open.len() < MAX_CHAIN => {
                preprocess(&self.loading.read(path, wanted_by)?)
                    .map(|preprocessed| preprocessed.xml)
            }
            (map, _) => map.ok_or_else(|| Fault::invalid("it leads back to itself")),
        };
        let xml = Cursor::new(xml.map_err(|fault| fault.in_file(path, "Tiled"))?);
        chain.open.push(path.into());
        Ok(OpenFile { path: path.into(), xml, chain: self.chain.clone() })
    }
}

pub(super) fn parse(loading: &mut Loading<'_>, xml: Vec<u8>) -> Result<tiled::Map, Error> {
    let (path, chain) = (loading.path, Rc::<RefCell<Chain>>::default());
    let files = Files { loading, map: Some(xml), chain: chain.clone() };
    tiled::Loader::with_reader(files).load_tmx_map(path).map_err(|error| {
        let ours = match &error {
            tiled::Error::ResourceLoadingError { err, .. } => err.downcast_ref().cloned(),
            _ => None,
        };
        ours.unwrap_or_else(|| Fault::invalid(error).in_file(&chain.borrow().latest, "Tiled"))
    })
}
