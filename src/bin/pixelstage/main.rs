//! The command line and the demo, built on the library's public API alone.

mod arguments;
mod check;
mod demo;
mod diff;
mod golden;
mod look;
mod output;
mod play;
mod policies;
mod report;
mod scenes;
mod tiers;
mod values;
mod viewer;

use std::io::Write;
use std::process::ExitCode;

use arguments::{Arguments, Command, WrongCall};
use clap::Parser;
use pixelstage::{Error, LayoutError};

fn main() -> ExitCode {
    #[cfg(target_os = "linux")]
    quieten_mesa();
    // Drivers log what they probe and fail to find, which would bury the one line that matters.
    env_logger::Builder::from_env(env_logger::Env::new().default_filter_or("off")).init();
    let result = match Arguments::try_parse() {
        Ok(arguments) => dispatch(arguments),
        Err(help) if !help.use_stderr() => help.exit(),
        Err(error) => Err(WrongCall::from(error).into()),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    if error
        .downcast_ref()
        .is_some_and(|it: &std::io::Error| it.kind() == std::io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    let _ = writeln!(
        std::io::stderr(),
        "pixelstage: {}",
        error.to_string().replace(char::is_control, " ")
    );
    let wrong_call = error.is::<WrongCall>()
        || error.is::<LayoutError>()
        || matches!(error.downcast_ref(), Some(Error::Layout(_)));
    ExitCode::from(if wrong_call { 2 } else { 1 })
}

fn dispatch(Arguments { command, options }: Arguments) -> anyhow::Result<()> {
    match command {
        None => play::play(options.scene.source(), &options),
        Some(Command::View { file, view }) => {
            play::play(viewer::open(&file, view, &options)?, &options)
        }
        Some(Command::Tiers(arguments)) => tiers::run(&arguments, &options),
        Some(Command::Check(arguments)) => check::run(&arguments),
        Some(Command::Diff(arguments)) => diff::run(&arguments),
        Some(Command::Golden(arguments)) => golden::run(&arguments),
        Some(Command::Layout { json }) => report::print(&options, json),
        Some(Command::Sheet { file: None }) => play::sheet(options.scene.source(), &options),
        Some(Command::Sheet { file: Some(file) }) => {
            play::sheet(viewer::open(&file, Default::default(), &options)?, &options)
        }
    }
}

/// Outside a desktop session, Mesa's device-select layer prints errors about Wayland on stderr.
/// Only the environment turns it off, and starting again is the safe way to change that.
#[cfg(target_os = "linux")]
fn quieten_mesa() {
    use std::os::unix::process::CommandExt;
    let asked_for = ["XDG_RUNTIME_DIR", "NODEVICE_SELECT", "MESA_VK_DEVICE_SELECT", "DRI_PRIME"];
    if let (false, Ok(program)) =
        (asked_for.iter().any(|name| std::env::var_os(name).is_some()), std::env::current_exe())
    {
        let _ = std::process::Command::new(program)
            .args(std::env::args_os().skip(1))
            .env("NODEVICE_SELECT", "1")
            .exec();
    }
}
