//! Shows a scene or a file: in a window, as a screenshot, or on a sheet of devices.

use std::io::Write;
use std::path::Path;

use pixelstage::testing::{Playback, SHEET_DEVICES, Script, contact_sheet};
use pixelstage::{Bars, Device, Layout, Screen, Settings};

use crate::arguments::{Options, WrongCall};
use crate::demo::{Demo, KEYS};
use crate::output::Inputs;
use crate::scenes::Source;
use crate::values::LAST_FRAME;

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
        let screen = screen.unwrap_or(Screen::from(source.screen));
        return render(&source, settings, screen, options, path);
    }
    if options.frames.is_some() || options.replay.is_some() {
        return Err(
            WrongCall("--frames and --replay open no window: name a file with -o".into()).into()
        );
    }
    if options.record.is_some() && options.frame.is_some() {
        return Err(WrongCall(
            "a window that holds still on --frame has nothing to --record".into(),
        )
        .into());
    }
    settings.record_input = options.record.clone();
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

/// Writes a screenshot or a film.
fn render(
    source: &Source,
    settings: Settings,
    screen: Screen,
    options: &Options,
    path: &Path,
) -> anyhow::Result<()> {
    let Options { frame, frames, record, replay, .. } = options;
    let is_named =
        |extension| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
    let refusal = match (frame, frames) {
        _ if record.is_some() => Some("--record needs a window: remove -o"),
        (Some(_), Some(_)) => Some("give --frame or --frames, not both"),
        (_, Some(_)) if !is_named("gif") && !is_named("png") => {
            Some("a film is a .gif or a .png file")
        }
        _ => None,
    };
    if let Some(refusal) = refusal {
        return Err(WrongCall(refusal.into()).into());
    }
    let extension = if frames.is_some() && is_named("gif") { "gif" } else { "png" };
    Inputs::new(source.files.iter().chain(replay)).check_output_as(path, extension)?;
    let script = replay.as_ref().map_or(Ok(Script::new()), Script::load)?;
    let first = frame.or(frames.as_ref().map(|it| it.start)).unwrap_or(script.length());
    anyhow::ensure!(
        first <= LAST_FRAME,
        "the recording ends past frame {LAST_FRAME}: give a --frame"
    );
    let mut playback = Playback::new(settings, screen, |context| {
        Ok(Demo::new(source, options.look, None, context)?.first_seen_on(first))
    })?;
    Ok(match frames {
        Some(frames) => playback.film(&script, frames.clone(), path),
        None => playback.play(&script, first)?.screenshot()?.save(path),
    }?)
}

pub fn sheet(source: Source, options: &Options) -> anyhow::Result<()> {
    if options.screen.screen()?.is_some() {
        return Err(
            WrongCall("a sheet has its own screens: remove --res and --device".into()).into()
        );
    }
    if options.frames.is_some() || options.record.is_some() || options.replay.is_some() {
        return Err(WrongCall(
            "a sheet is one still picture: remove --frames, --record and --replay".into(),
        )
        .into());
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
