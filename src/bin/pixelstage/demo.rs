//! What every scene has around it: the keys, the title, guides and screenshots.

use std::io::Write;
use std::path::PathBuf;
use std::thread::JoinHandle;

use clap::{Args, ValueEnum};
use pixelstage::{
    Capture, Color, Context, CrtMask, Device, DrawList, Effect, Error, Game, Guides, Key, Layout,
    Policy, Reload, Subject,
};

use crate::policies;
use crate::scenes::{Scene, Source, multiplier};

pub const KEYS: &str = "Keys: E letterbox or expand, P next policy, G guides, O pixelated, C effect, \
                        F fullscreen, V vsync, F9 lose the GPU device, F12 screenshot, Esc quit";

/// What the keys can also switch.
#[derive(Args, Clone, Copy, Default)]
pub struct Look {
    /// Draw the stage, min, max, safe area, pixel grid and what some devices would see
    #[arg(long, global = true)]
    guides: bool,
    /// Draw the scene at the screen's resolution, so that art can lie between its pixels
    #[arg(long, global = true)]
    pixelated: bool,
    /// An effect over the canvas or the screen
    #[arg(long, global = true, value_enum, default_value_t)]
    effect: EffectName,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum EffectName {
    #[default]
    None,
    Dither,
    Scanlines,
    Crt,
    Lcd,
}

impl EffectName {
    fn next(self) -> Self {
        Self::value_variants().get(self as usize + 1).copied().unwrap_or_default()
    }

    fn build(self) -> Result<Option<Effect>, Error> {
        Ok(match self {
            Self::None => None,
            Self::Dither => {
                Some(Effect::dither(&[0x14201c, 0x35594a, 0x86a65c, 0xe3efb5].map(Color::hex), 56)?)
            }
            Self::Scanlines => Some(Effect::scanlines(0.4)?),
            Self::Crt => Some(Effect::crt(CrtMask::Aperture)?),
            Self::Lcd => Some(Effect::lcd(0.35)?),
        })
    }
}

pub struct Demo {
    scene: Box<dyn Scene>,
    look: Look,
    effect: Option<Effect>,
    holds_still: bool,
    /// The updates left before a frame is looked at.
    unseen: u64,
    /// The policy before it is panned.
    policy: Policy,
    guide_devices: Vec<Device>,
    capture: Option<Capture>,
    saving: Option<JoinHandle<()>>,
}

impl Demo {
    /// With a `held_frame`, the scene plays up to it at once and then holds still.
    pub fn new(
        source: &Source,
        look: Look,
        held_frame: Option<u64>,
        context: &mut Context<'_>,
    ) -> Result<Self, Error> {
        let mut demo = Self {
            scene: (source.make)(context)?,
            look,
            effect: look.effect.build()?,
            holds_still: held_frame.is_some(),
            unseen: 0,
            policy: context.settings.policy,
            guide_devices: ["ipad", "iphone-15", "ultrawide"]
                .into_iter()
                .filter_map(Device::named)
                .collect(),
            capture: None,
            saving: None,
        };
        for tick in 0..held_frame.unwrap_or(0) {
            context.tick = tick;
            demo.scene.update(context)?;
        }
        demo.apply(context);
        Ok(demo)
    }

    /// Draws nothing before `frame`, or the one before it that the LCD leaves a ghost of. No scene
    /// keeps a picture from one frame to the next.
    pub fn first_seen_on(mut self, frame: u64) -> Self {
        self.unseen = frame.saturating_sub((self.look.effect == EffectName::Lcd).into());
        self
    }

    fn press_keys(&mut self, context: &mut Context<'_>) -> Result<(), Error> {
        let (input, design) = (context.input, self.policy.design());
        if input.pressed(Key::KeyE) {
            let expands = self.policy.max() != Some(design);
            self.policy = if expands { Policy::letterbox(design) } else { Policy::expand(design) };
        }
        if input.pressed(Key::KeyP) {
            let all = policies::all(design);
            let next = all
                .iter()
                .position(|(_, policy)| *policy == self.policy)
                .map_or(0, |index| index + 1);
            self.policy = all[next % all.len()].1;
        }
        if input.pressed(Key::KeyC) {
            self.look.effect = self.look.effect.next();
            self.effect = self.look.effect.build()?;
        }
        self.look.guides ^= input.pressed(Key::KeyG);
        self.look.pixelated ^= input.pressed(Key::KeyO);
        context.settings.fullscreen ^= input.pressed(Key::KeyF) || input.pressed(Key::F11);
        context.settings.vsync ^= input.pressed(Key::KeyV);
        if input.pressed(Key::F9) {
            context.connection.device.destroy();
        }
        if input.pressed(Key::F12) && self.capture.is_none() {
            self.capture = Some(context.capture(Subject::Screen));
        }
        if input.pressed(Key::Escape) {
            context.exit();
        }
        Ok(())
    }

    fn apply(&self, context: &mut Context<'_>) {
        let cropped = context.layout.viewport_fractions()[2..].iter().any(|share| *share > 1.0);
        let focus = self.scene.focus().filter(|_| cropped);
        context.settings.policy = focus.map_or(self.policy, |focus| self.policy.pan_to(focus));
        let named = policies::all(self.policy.design())
            .into_iter()
            .find(|(_, policy)| *policy == self.policy);
        context.settings.title = format!(
            "pixelstage: {} at {}, {}, {:.0} fps",
            context.layout.canvas(),
            multiplier(&context.layout),
            named.map_or("custom", |(name, _)| name),
            context.frame_rate,
        );
    }

    /// Encodes on another thread, so that no frame is dropped.
    fn save_when_ready(&mut self) {
        let Some(capture) = self.capture.take_if(|capture| capture.is_ready()) else { return };
        let previous = self.saving.take();
        self.saving = Some(std::thread::spawn(move || {
            let _ = previous.map(JoinHandle::join);
            let mut names =
                (1u32..).map(|number| PathBuf::from(format!("pixelstage-{number}.png")));
            let (Some(path), Some(image)) = (names.find(|path| !path.exists()), capture.image())
            else {
                return;
            };
            let _ = match image.and_then(|image| image.save(&path)) {
                Ok(()) => writeln!(std::io::stdout(), "wrote {}", path.display()),
                Err(error) => writeln!(std::io::stderr(), "pixelstage: {error}"),
            };
        }));
    }
}

impl Game for Demo {
    fn update(&mut self, context: &mut Context<'_>) -> Result<(), Error> {
        self.unseen = self.unseen.saturating_sub(1);
        self.press_keys(context)?;
        self.policy = self.scene.refresh(context).unwrap_or(self.policy);
        if !self.holds_still {
            self.scene.update(context)?;
        }
        self.apply(context);
        self.save_when_ready();
        Ok(())
    }

    fn draw(&mut self, draw: &mut DrawList, between: f64) {
        if self.unseen > 0 {
            return;
        }
        let between = if self.holds_still { 1.0 } else { between };
        if self.look.pixelated {
            draw.overlay(|draw| self.scene.draw(draw, between));
        } else {
            self.scene.draw(draw, between);
        }
        match &self.effect {
            // The pixelated style has no canvas to run an effect over.
            Some(effect) if self.look.effect == EffectName::Dither && !self.look.pixelated => {
                draw.canvas_effect(effect)
            }
            Some(effect) => draw.screen_effect(effect),
            None => {}
        }
        if self.look.guides {
            draw.guides(Guides { grid: true, devices: &self.guide_devices });
        }
    }

    fn layout_changed(&mut self, layout: &Layout) {
        self.scene.layout_changed(layout);
    }

    fn reloaded(&mut self, reload: &Reload) {
        self.scene.reloaded(reload);
    }

    fn device_replaced(&mut self) {
        let _ = writeln!(std::io::stdout(), "the lost device was replaced");
        self.scene.device_replaced();
    }
}

impl Drop for Demo {
    fn drop(&mut self) {
        let _ = self.saving.take().map(JoinHandle::join);
    }
}
