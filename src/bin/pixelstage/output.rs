//! Checks the files that a command is asked to write, before it writes any.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

use crate::arguments::WrongCall;

/// The files that a command reads, which none of its pictures may replace.
pub struct Inputs {
    /// Two names of one file have the same length, so only those are opened and compared.
    by_length: HashMap<u64, Vec<PathBuf>>,
}

impl Inputs {
    pub fn new(files: impl IntoIterator<Item: AsRef<Path>>) -> Self {
        let mut by_length = HashMap::<_, Vec<_>>::new();
        for file in files {
            if let Some(length) = length_of(file.as_ref()) {
                by_length.entry(length).or_default().push(file.as_ref().into());
            }
        }
        Self { by_length }
    }

    /// Refuses an `output` that is an input by any path or link, or that is named for another
    /// format than PNG. A name with no extension, such as a pipe's, claims no format.
    pub fn check_output(&self, output: &Path) -> Result<(), WrongCall> {
        self.check_output_as(output, "png")
    }

    /// The same for the format that has this `extension`.
    pub fn check_output_as(&self, output: &Path, extension: &str) -> Result<(), WrongCall> {
        let (name, real) = (output.display(), resolved(output));
        let mut alike =
            length_of(&real).and_then(|it| self.by_length.get(&it)).into_iter().flatten();
        if let Some(input) = alike.find(|it| same_file::is_same_file(it, &real).unwrap_or(false)) {
            let input = input.display();
            return Err(WrongCall(format!(
                "{name} would replace {input}, which is read: write to another file"
            )));
        }
        let is_other_format =
            |path: &&Path| path.extension().is_some_and(|it| !it.eq_ignore_ascii_case(extension));
        // A link is also judged by the file that it leads to.
        match [output].into_iter().chain(real.is_file().then_some(&*real)).find(is_other_format) {
            Some(path) => Err(WrongCall(format!(
                "{} would get a {}'s bytes: name a .{extension} file",
                path.display(),
                extension.to_uppercase()
            ))),
            None => Ok(()),
        }
    }
}

/// Pipes and devices have none: writing to them replaces nothing.
fn length_of(path: &Path) -> Option<u64> {
    path.metadata().ok().filter(|it| it.is_file()).map(|it| it.len())
}

/// Where `path` leads once its missing folders are made.
fn resolved(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.into());
    absolute.components().fold(PathBuf::new(), |mut so_far, part| {
        match part {
            Component::ParentDir => drop(so_far.pop()),
            _ => so_far.push(part),
        }
        so_far.canonicalize().unwrap_or(so_far)
    })
}
