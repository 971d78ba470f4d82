//! Compares two pictures, or two folders of them, from anywhere.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::changes::{self, Change};
use super::difference::{Difference, Leeway};
use super::entry::{Entry, HEAD};
use super::records;
use crate::Error;
use crate::assets::saving::{self, cannot_write};
use crate::content::{Color, Image};

const EXTENSIONS: [&str; 8] = ["png", "gif", "jpg", "jpeg", "bmp", "tga", "webp", "qoi"];

/// A picture that is not the same on both sides.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unequal {
    /// Its path below the folders, or the second picture's path.
    pub name: String,
    /// How it differs, in a few words.
    pub summary: String,
    /// The largest regions that differ.
    pub changes: Vec<Change>,
}

/// Compares the picture `old` with `new`, or each picture below two folders with its namesake, as
/// `pixelstage diff` does. If any differ by more than `tolerance` in a channel, it writes the
/// `report` page. If none do, it removes an earlier one. It replaces no other kind of file.
pub fn diff(old: &Path, new: &Path, tolerance: u8, report: &Path) -> Result<Vec<Unequal>, Error> {
    // As far as the first sentence of its opening comment.
    let has_report = saving::may_replace(report, &HEAD.as_bytes()[..56], "a report")?;
    let pairs = pairs(old, new)?;
    let entries = pairs.iter().filter_map(|(name, files)| match compare(name, files, tolerance) {
        // One damaged file must not hide the rest of its folder.
        Err(error) if old.is_dir() => {
            Some(Ok(Entry { title: name.into(), summary: error.to_string(), ..Entry::default() }))
        }
        compared => compared.transpose(),
    });
    let mut entries = entries.peekable();
    let mut unequal = Vec::new();
    if entries.peek().is_some() {
        saving::write_with(report, |page| {
            page.write_all(HEAD.as_bytes()).map_err(cannot_write(report))?;
            entries.try_for_each(|entry| {
                let entry = entry?;
                page.write_all(entry.html().as_bytes()).map_err(cannot_write(report))?;
                unequal.push(Unequal {
                    name: entry.title,
                    summary: entry.summary,
                    changes: entry.changes,
                });
                Ok(())
            })
        })?;
    } else if has_report {
        std::fs::remove_file(report).map_err(cannot_write(report))?;
    }
    Ok(unequal)
}

fn pairs(old: &Path, new: &Path) -> Result<Vec<(String, [PathBuf; 2])>, Error> {
    for path in [old, new] {
        path.metadata().map_err(|it| Error::Read { path: path.into(), reason: it.into() })?;
    }
    let refuse = |what, remedy| Err(Error::WrongScope { what, remedy });
    match (old.is_dir(), new.is_dir()) {
        (false, false) => {
            return Ok(vec![(new.display().to_string(), [old, new].map(PathBuf::from))]);
        }
        (true, true) => {}
        _ => return refuse("a picture cannot be compared with a folder", "give two of a kind"),
    }
    let mut names = BTreeSet::new();
    for folder in [old, new] {
        let is_picture = |file: &&PathBuf| {
            file.extension()
                .is_some_and(|own| EXTENSIONS.iter().any(|it| own.eq_ignore_ascii_case(it)))
        };
        let files = records::files_below(folder)?;
        let below =
            files.iter().filter(is_picture).filter_map(|file| file.strip_prefix(folder).ok());
        names.extend(below.map(PathBuf::from));
    }
    if names.is_empty() {
        return refuse("neither folder has a picture", "check their names");
    }
    Ok(names
        .iter()
        .map(|name| (records::with_slashes(name), [old.join(name), new.join(name)]))
        .collect())
}

fn compare(name: &str, files: &[PathBuf; 2], tolerance: u8) -> Result<Option<Entry>, Error> {
    let [old, new] =
        files.each_ref().map(|file| file.exists().then(|| Image::load_frames(file)).transpose());
    let [mut old, mut new] = [old?, new?].map(|frames| frames.into_iter().flatten());
    let leeway = Leeway { tolerance, ..Leeway::default() };
    for frame in 0.. {
        let [old, new] = [old.next().transpose()?, new.next().transpose()?]
            .map(|it| it.map(without_hidden_colors));
        if old.is_none() && new.is_none() {
            break;
        }
        let difference =
            old.as_ref().zip(new.as_ref()).map(|(old, new)| Difference::between(old, new, &leeway));
        if matches!(difference, Some(None)) {
            continue;
        }
        let difference = difference.flatten();
        let mut entry = Entry::new(name, old.as_ref(), new.as_ref(), difference.as_ref())?;
        if let (Some(old), Some(new), Some(difference)) = (&old, &new, &difference)
            && old.size() == new.size()
        {
            (entry.changes, entry.other_regions) =
                changes::explain(old, new, difference, &mut |_| Vec::new());
        }
        if frame > 0 {
            entry.summary = format!("frame {frame}: {}", entry.summary);
        }
        return Ok(Some(entry));
    }
    Ok(None)
}

/// Editors and optimisers leave any colour in a transparent pixel.
fn without_hidden_colors(image: Image) -> Image {
    if image.pixels().iter().all(|pixel| pixel[3] != 0) {
        return image;
    }
    Image::from_fn(image.size(), |x, y| {
        Some(image.pixel(x, y)).filter(|it| it.a != 0).unwrap_or(Color::TRANSPARENT)
    })
}
