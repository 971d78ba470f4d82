//! The `tiers` command: master art resized for each scale or device.

mod target;

use std::collections::{HashMap, HashSet};
use std::io::Write;
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use pixelstage::{Device, Error, Image, Policy};

use crate::arguments::{Options, WrongCall};
use crate::output::Inputs;
use crate::values;
use target::Target;

#[derive(clap::Args)]
pub struct Arguments {
    /// The masters, as PNG files. With none, only the size table is printed
    files: Vec<PathBuf>,
    /// The scales to make, such as 1,1.5,2. Unless there are devices: each whole one up to the master's
    #[arg(long, value_name = "N,..", value_delimiter = ',', value_parser = positive)]
    scales: Vec<f64>,
    /// The devices to make them for, under the policy. `layout` lists them
    #[arg(long, value_name = "NAME,..", value_delimiter = ',', value_parser = values::device)]
    devices: Vec<Device>,
    /// The scale that the masters were drawn for: their pixels for each point of the stage
    #[arg(long, value_name = "N", default_value = "4", value_parser = positive)]
    master_scale: f64,
    /// The masters are backgrounds, placed by the anchor: cut each to what the device sees
    #[arg(long)]
    crop: bool,
    /// The folder to write NAME@2x.png and NAME@DEVICE.png to
    #[arg(long, value_name = "FOLDER", default_value = "tiers")]
    out: PathBuf,
    /// The sprite sizes in the table, in points of the stage
    #[arg(long, value_name = "N,..", value_delimiter = ',', default_value = "54", value_parser = positive)]
    points: Vec<f64>,
}

fn positive(text: &str) -> Result<f64, &'static str> {
    let number = text.trim().trim_end_matches(['x', 'X']).parse().ok();
    number.filter(|it| (0.01..=32_768.0).contains(it)).ok_or("write a number from 0.01 to 32768")
}

pub fn run(arguments: &Arguments, options: &Options) -> anyhow::Result<()> {
    if options.screenshot.is_some() {
        return Err(WrongCall("tiers writes to a folder: give --out, not -o".into()).into());
    }
    let targets = targets(arguments, options)?;
    if arguments.crop && targets.iter().any(|target| target.layout.is_none()) {
        let message = "--crop cuts to what a device sees: give --devices, and no --scales";
        return Err(WrongCall(message.into()).into());
    }
    let outputs = outputs(arguments, &targets)?;
    // The work comes first, so that a reader who stops reading does not stop it.
    let written = write_tiers(arguments, &targets, &outputs)?;
    let mut stdout = std::io::stdout().lock();
    target::print_table(&mut stdout, &targets, &arguments.points)?;
    Ok(written.iter().try_for_each(|line| writeln!(stdout, "{line}"))?)
}

fn targets(arguments: &Arguments, options: &Options) -> anyhow::Result<Vec<Target>> {
    let policy = options.policy.policy(Policy::default())?;
    let for_device = |device: &Device| Target::on(device.name.into(), policy, device.screen);
    let mut targets: Vec<_> = arguments.scales.iter().map(|scale| Target::at(*scale)).collect();
    for device in &arguments.devices {
        targets.push(for_device(device)?);
    }
    if let Some(screen) = options.screen.screen()? {
        let device = Device::ALL.iter().find(|it| it.screen == screen && it.screen.dpi.is_some());
        let name = device.map_or_else(|| screen.size.to_string(), |device| device.name.into());
        targets.push(Target::on(name, policy, screen)?);
    }
    if targets.is_empty() && (arguments.files.is_empty() || arguments.crop) {
        targets = Device::ALL.iter().map(for_device).collect::<Result<_, _>>()?;
    } else if targets.is_empty() {
        let scales = 1..=(arguments.master_scale as u32).clamp(1, 16);
        targets = scales.map(|scale| Target::at(scale.into())).collect();
    }
    let mut names = HashSet::new();
    targets.retain(|target| names.insert(target.name.clone()));
    Ok(targets)
}

/// For each master, the file of each target. None is a master, and no two are the same.
fn outputs(arguments: &Arguments, targets: &[Target]) -> Result<Vec<Vec<PathBuf>>, WrongCall> {
    let masters = Inputs::new(&arguments.files);
    let (mut stems, mut all) = (HashMap::new(), Vec::new());
    for master in &arguments.files {
        let stem = master.file_stem().unwrap_or_default();
        // Many file systems ignore case.
        if let Some(other) = stems.insert(stem.to_ascii_lowercase(), master) {
            let (a, b) = (other.display(), master.display());
            return Err(WrongCall(format!("{a} and {b} would have the same tiers: rename one")));
        }
        let mut files = Vec::new();
        for target in targets {
            let mut name = stem.to_owned();
            name.push(format!("@{}.png", target.name));
            let file = arguments.out.join(name);
            masters.check_output(&file)?;
            files.push(file);
        }
        all.push(files);
    }
    Ok(all)
}

/// Gives a line for each file that was written.
fn write_tiers(
    arguments: &Arguments,
    targets: &[Target],
    outputs: &[Vec<PathBuf>],
) -> anyhow::Result<Vec<String>> {
    let progress = ProgressBar::new((outputs.len() * targets.len()) as u64)
        .with_style(ProgressStyle::with_template("{bar:30} {pos}/{len} {eta} {wide_msg}")?)
        .with_finish(ProgressFinish::AndClear);
    let mut written = Vec::new();
    for (path, files) in arguments.files.iter().zip(outputs) {
        let master = Image::load(path)?;
        let unwritable = |error: std::io::Error| Error::Write {
            path: arguments.out.clone(),
            reason: error.into(),
        };
        std::fs::create_dir_all(&arguments.out).map_err(unwritable)?;
        for (target, file) in targets.iter().zip(files) {
            progress.set_message(file.display().to_string());
            let tier = target.resize(&master, arguments.master_scale, arguments.crop)?;
            tier.image.save(file)?;
            written.push(format!("wrote {}: {}{}", file.display(), tier.image.size(), tier.note));
            progress.inc(1);
        }
    }
    Ok(written)
}
