//! The `diff` command: are these pictures, or these folders of them, the same?

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use crate::arguments::WrongCall;

#[derive(clap::Args)]
#[group(id = "diff")]
pub struct Arguments {
    /// The expected picture, or a folder of them
    old: PathBuf,
    /// The actual one
    new: PathBuf,
    /// How much each channel may differ by
    #[arg(long, value_name = "N", default_value_t = 0)]
    tolerance: u8,
    /// The global -o, which here names the report.
    #[arg(from_global)]
    screenshot: Option<PathBuf>,
}

pub fn run(Arguments { old, new, tolerance, screenshot }: &Arguments) -> anyhow::Result<()> {
    let report = screenshot.as_deref().unwrap_or(Path::new("pixelstage-diff.html"));
    if report.extension().is_some_and(|it| !it.eq_ignore_ascii_case("html")) {
        return Err(WrongCall(format!(
            "{} would get a web page: name a .html file",
            report.display()
        ))
        .into());
    }
    // Status 1 means only that they differ.
    let unequal = pixelstage::testing::diff(old, new, *tolerance, report)
        .map_err(|error| WrongCall(error.to_string()))?;
    for picture in &unequal {
        let changes = picture.changes.iter().map(|change| format!("  {change}"));
        let heading =
            format!("{}: {}", picture.name, picture.summary).replace(char::is_control, " ");
        let _ =
            [heading].into_iter().chain(changes).try_for_each(|line| writeln!(stdout(), "{line}"));
    }
    match unequal.len() {
        0 => Ok(writeln!(stdout(), "equal")?),
        1 => anyhow::bail!("1 picture differs: look at {}", report.display()),
        count => anyhow::bail!("{count} pictures differ: look at {}", report.display()),
    }
}
