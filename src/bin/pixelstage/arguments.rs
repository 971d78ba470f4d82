//! The commands and flags, and the policy and screen that they describe.

use std::ops::Range;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use pixelstage::{Anchor, Color, Device, Insets, Policy, Scale, Screen, Size, Small};

use crate::demo::KEYS;
use crate::look::Look;
use crate::scenes::SceneName;
use crate::values;

/// A pixel-perfect 2D renderer. With no command it opens the demo.
#[derive(Parser)]
#[command(name = "pixelstage", version, after_help = KEYS)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Subcommand)]
pub enum Command {
    /// Show a picture, animation, map or font as the stage
    View {
        /// A picture, or an Aseprite, atlas, Tiled, LDtk or font file. --canvas defaults to its size
        file: PathBuf,
        #[command(flatten)]
        view: ViewOptions,
    },
    /// Print the layout for --res or --device; with neither, a table over common displays
    Layout {
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Write one picture of a scene or file on many devices, to --screenshot or pixelstage-sheet.png
    Sheet {
        /// A file to show in place of the scene
        file: Option<PathBuf>,
    },
    /// Resize master art for each scale or device
    Tiers(crate::tiers::Arguments),
    /// Say whether a screenshot from any engine is pixel-perfect
    Check(crate::check::Arguments),
    /// Compare two pictures or two folders, and write a report to -o or pixelstage-diff.html
    Diff(crate::diff::Arguments),
    /// List and accept failed golden images, and delete stale ones
    Golden(crate::golden::Arguments),
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "The file")]
pub struct ViewOptions {
    /// The level of an LDtk project or a Tiled world. Without it, a project's first and a whole world
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,
    /// The height of an outline font's em, in place of its native size
    #[arg(long, value_name = "N", value_parser = values::font_size)]
    pub size: Option<f32>,
    /// Show only this text, in white. The screenshot is its size, at 1x
    #[arg(long, allow_hyphen_values = true)]
    pub text: Option<String>,
}

#[derive(Args)]
pub struct Options {
    /// The demo scene
    #[arg(long, global = true, value_enum, default_value_t)]
    pub scene: SceneName,
    /// No window: render one frame, write it as a PNG, and exit
    #[arg(long, short = 'o', global = true, value_name = "FILE.png")]
    pub screenshot: Option<PathBuf>,
    /// The frame to render, 0 unless given. A window holds still on it
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u64).range(..=values::LAST_FRAME))]
    pub frame: Option<u64>,
    /// No window: write frames A to B, without B, as a film to -o FILE.gif or FILE.png
    #[arg(long, global = true, value_name = "A..B", value_parser = values::frames)]
    pub frames: Option<Range<u64>>,
    /// Write what you do in the window to this file
    #[arg(long, global = true, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Play such a file, for -o. --frame is its end unless given
    #[arg(long, global = true, value_name = "FILE")]
    pub replay: Option<PathBuf>,
    /// The colour of the bars
    #[arg(long, global = true, value_name = "RRGGBB", value_parser = values::color, default_value = "000000")]
    pub bars: Color,
    /// The colour behind the file in `view`
    #[arg(long, global = true, value_name = "RRGGBB", value_parser = values::color, default_value = "000000")]
    pub background: Color,
    #[command(flatten)]
    pub look: Look,
    #[command(flatten)]
    pub screen: ScreenOptions,
    #[command(flatten)]
    pub policy: PolicyOptions,
}

#[derive(Args)]
#[command(next_help_heading = "Screen")]
pub struct ScreenOptions {
    /// The screen in physical pixels, or 720p, 1080p, 1440p or 4k
    #[arg(long, global = true, value_name = "WxH", value_parser = values::size)]
    res: Option<Size>,
    /// A named screen with its insets, such as iphone-15. `layout` lists them
    #[arg(long, global = true, value_name = "NAME", value_parser = values::device)]
    device: Option<Device>,
    /// Notches, in screen pixels
    #[arg(long, global = true, value_name = "L,T,R,B", value_parser = values::insets)]
    pub insets: Option<Insets>,
}

impl ScreenOptions {
    /// The screen that was asked for, if one was.
    pub fn screen(&self) -> Result<Option<Screen>, WrongCall> {
        // Checked here because clap does not see conflicts across a command's name.
        if self.res.is_some() && self.device.is_some() {
            return Err(WrongCall("--res and --device both name the screen: give one".into()));
        }
        let screen = self.res.map(Screen::from).or(self.device.map(Screen::from));
        Ok(screen.map(|screen| Screen { insets: self.insets.unwrap_or(screen.insets), ..screen }))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Policy")]
pub struct PolicyOptions {
    /// The design size, 320x180 unless given
    #[arg(long, global = true, value_name = "WxH", value_parser = values::size)]
    pub canvas: Option<Size>,
    /// The smallest canvas
    #[arg(long, global = true, value_name = "WxH", value_parser = values::size)]
    min: Option<Size>,
    /// The largest canvas
    #[arg(long, global = true, value_name = "WxH", value_parser = values::size)]
    max: Option<Size>,
    /// No largest canvas: more of the world in place of bars
    #[arg(long, global = true)]
    expand: bool,
    /// How the multiplier is chosen
    #[arg(long, global = true, value_parser = values::one_of(values::SCALES))]
    scale: Option<Scale>,
    /// The largest whole or half step
    #[arg(long, global = true, value_name = "N")]
    max_scale: Option<u32>,
    /// The shape of the whole picture, for non-square pixels
    #[arg(long, global = true, value_name = "A:B", value_parser = values::aspect)]
    aspect: Option<[u32; 2]>,
    /// What to do on a screen smaller than the smallest canvas
    #[arg(long, global = true, value_parser = values::one_of(values::SMALLS))]
    small: Option<Small>,
    /// Where the stage sits in the canvas
    #[arg(long, global = true, value_parser = values::one_of(values::ANCHORS))]
    anchor: Option<Anchor>,
    /// Keep the picture clear of the insets
    #[arg(long, global = true)]
    inside_insets: bool,
}

impl PolicyOptions {
    /// The policy for a scene that would choose `own`. A flag about size or multiplier starts
    /// again from a letterbox, so that the flags mean the same for every scene.
    pub fn policy(&self, own: Policy) -> anyhow::Result<Policy> {
        if self.expand && self.max.is_some() {
            return Err(WrongCall(
                "--expand means no max: give --max or --expand, not both".into(),
            )
            .into());
        }
        let sized = self.canvas.or(self.min).or(self.max).is_some() || self.expand;
        let scaled = self.scale.is_some() || self.max_scale.is_some() || self.aspect.is_some();
        let design = self.canvas.unwrap_or(own.design());
        let mut policy = match (self.expand, sized || scaled) {
            (true, _) => Policy::expand(design),
            (false, true) => Policy::letterbox(design),
            (false, false) => own,
        };
        policy = self.min.into_iter().fold(policy, Policy::with_min);
        policy = self.max.into_iter().fold(policy, Policy::with_max);
        policy = self.scale.into_iter().fold(policy, Policy::with_scale);
        policy = self.max_scale.into_iter().fold(policy, Policy::with_max_scale);
        policy = self.aspect.map_or(policy, |[across, down]| policy.with_aspect(across, down));
        policy = self.small.into_iter().fold(policy, Policy::with_small);
        policy = self.anchor.into_iter().fold(policy, Policy::with_anchor);
        policy = if self.inside_insets { policy.inside_insets() } else { policy };
        policy.check()?;
        Ok(policy)
    }
}

/// A mistake in the call, which exits with status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct WrongCall(pub String);

impl From<clap::Error> for WrongCall {
    fn from(error: clap::Error) -> Self {
        let text = error.to_string();
        let lines = text.trim_start_matches("error: ").lines().map(str::trim);
        let lines =
            lines.take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
        Self(lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ") + "; see --help")
    }
}
