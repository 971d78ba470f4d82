//! Shows a scene or a file: in a window, as a screenshot, or on a sheet of devices.

use std::io::Write;
use std::path::Path;

use pixelstage::testing::{Playback, SHEET_DEVICES, contact_sheet};
use pixelstage::{Bars, Device, Layout, Screen, Settings};

use crate::arguments::{Options, WrongCall};
use crate::demo::{Demo, KEYS};
use crate::output::Inputs;
use crate::scenes::Source;

fn settings(source: &Source, options: &Options) -> anyhow::Result<Settings> {
    let mut settings = Settings::new("pixelstage", options.policy.policy(source.policy)?);
    settings.bars = Bars::Color(options.bars);
    settings.insets = options.screen.insets;
    Ok(settings)
}

pub fn play(source: Source, options: &Options) -> anyhow::Result<()> {
    let (mut settings, screen, look) =
        (settings(&source, options)?, options.screen.screen()?, options.look);
    if let Some(path) = &options.screenshot {
        Inputs::new(&source.files).check_output(path)?;
        let screen = screen.unwrap_or(Screen::from(source.screen));
        let frame = options.frame.unwrap_or(0);
        let mut playback = Playback::new(settings, screen, |context| {
            Ok(Demo::new(&source, look, None, context)?.first_seen_on(frame))
        })?;
        return Ok(playback.advance(frame)?.screenshot()?.save(path)?);
    }
    if let Some(screen) = screen {
        Layout::new(settings.policy, screen)?;
        (settings.size, settings.insets, settings.dpi) =
            (Some(screen.size), Some(screen.insets), screen.dpi);
    }
    let held_frame = options.frame;
    Ok(pixelstage::run(settings, move |context| {
        let _ = writeln!(std::io::stdout(), "{KEYS}");
        Demo::new(&source, look, held_frame, context)
    })?)
}

pub fn sheet(source: Source, options: &Options) -> anyhow::Result<()> {
    if options.screen.screen()?.is_some() {
        return Err(
            WrongCall("a sheet has its own screens: remove --res and --device".into()).into()
        );
    }
    let path = options.screenshot.as_deref().unwrap_or(Path::new("pixelstage-sheet.png"));
    Inputs::new(&source.files).check_output(path)?;
    let (devices, frame) =
        (SHEET_DEVICES.into_iter().filter_map(Device::named), options.frame.unwrap_or(0));
    let sheet = contact_sheet(settings(&source, options)?, devices, frame, |context| {
        Ok(Demo::new(&source, options.look, None, context)?.first_seen_on(frame))
    })?;
    sheet.save(path)?;
    Ok(writeln!(std::io::stdout(), "wrote {}", path.display())?)
}
