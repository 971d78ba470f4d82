//! The `check` command: is this screenshot pixel-perfect?

use std::io::Write;
use std::path::PathBuf;

use pixelstage::testing::{Crispness, Verdict};
use pixelstage::{Image, Insets};
use serde_json::{Value, json};

use crate::output::Inputs;

#[derive(clap::Args)]
#[group(id = "check")]
pub struct Arguments {
    /// A screenshot: a PNG, or a JPEG to find only its grid
    file: PathBuf,
    /// Print one JSON object, whether or not the picture is crisp
    #[arg(long)]
    json: bool,
    /// Write a copy with the flaws marked
    #[arg(long, value_name = "FILE.png")]
    mark: Option<PathBuf>,
    /// For smooth scrolling: how many offsets of the grid the picture may use
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    layers: u32,
    /// The global -o, which here is the same as --mark.
    #[arg(from_global)]
    screenshot: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let Arguments { file, json, mark, layers, screenshot } = arguments;
    let mark = mark.as_ref().or(screenshot.as_ref());
    let image = Image::load(file)?;
    if let Some(mark) = mark {
        Inputs::new([file]).check_output(mark)?;
    }
    let found = Crispness::of_layers(&image, *layers);
    if let Some(mark) = mark {
        found.marked(&image).save(mark)?;
    }
    let printed = match (json, found.is_crisp()) {
        (true, _) => writeln!(std::io::stdout(), "{}", numbers(&found)),
        (false, true) => writeln!(std::io::stdout(), "{found}"),
        (false, false) => Ok(()),
    };
    // The verdict comes first, since a closed pipe counts as success.
    anyhow::ensure!(found.is_crisp(), "{} is not crisp: {found}", file.display());
    Ok(printed?)
}

fn numbers(found: &Crispness) -> Value {
    let Insets { left, top, right, bottom } = found.bars;
    let number = |value: f64| if value.fract() == 0.0 { json!(value as u32) } else { json!(value) };
    json!({
        "crisp": found.is_crisp(),
        "verdict": match found.verdict {
            Verdict::Crisp => "crisp",
            Verdict::Uneven => "uneven",
            Verdict::Blurred => "blurred",
            Verdict::OffGrid => "off-grid",
            Verdict::Compressed => "compressed",
            Verdict::Flat => "flat",
            _ => "no-grid",
        },
        "scale": found.scale.map(number),
        "offset": found.offset,
        "bars": [left, top, right, bottom],
        "layers": found.layers,
        "places": found.places.iter().map(|place| place.to_tuple()).collect::<Vec<_>>(),
        "message": found.to_string(),
    })
}
