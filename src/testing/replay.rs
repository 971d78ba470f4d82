//! Reads a recording of input as a script.

use std::path::Path;

use super::Script;
use crate::Error;
use crate::assets::fault::{Fault, NO_FILE};
use crate::assets::{sources, text};
use crate::content::FileState;
use crate::game::recording::format::{self, OPENING, VERSION};

const FORMAT: &str = "recorded input";

impl Script {
    /// Reads what [`Settings::record_input`](crate::Settings::record_input) wrote. More can be added to it.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let bytes = FileState::read(&sources::disk(), path.as_ref()).1?;
        read(&bytes).map_err(|fault| fault.in_file(path.as_ref(), FORMAT))
    }

    /// Like [`load`](Self::load), from the file's bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        read(bytes).map_err(|fault| fault.in_file(Path::new(NO_FILE), FORMAT))
    }
}

fn read(bytes: &[u8]) -> Result<Script, Fault> {
    let text = text::lossy(bytes);
    let lines = text.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
    let mut lines = lines.zip(1..).filter(|(line, _)| !line.is_empty());
    let version =
        lines.next().and_then(|(line, _)| line.strip_prefix(OPENING)?.trim().parse::<u32>().ok());
    match version {
        Some(VERSION) => {}
        Some(other) => {
            return Err(Fault::Unsupported(
                format!("version {other} of the format"),
                "update pixelstage",
            ));
        }
        None => return Err(Fault::invalid(format!("it does not start with `{OPENING}{VERSION}`"))),
    }
    let (mut script, mut end) = (Script::new(), None);
    for (line, number) in lines {
        let words = Vec::from_iter(line.split_whitespace());
        let invalid = |what| Fault::invalid(format!("`{line:.60}` {what}")).on_line(number);
        let frame =
            words[0].parse().map_err(|_| invalid("does not start with a frame's number"))?;
        match &words[1..] {
            ["end"] => end = Some(frame),
            words => {
                script = script
                    .step(frame, format::action(words).ok_or_else(|| invalid("is no known input"))?)
            }
        }
    }
    // A game that was killed wrote no end.
    script.recorded = Some(end.unwrap_or(script.length()));
    Ok(script)
}
