//! What every scene has around it: the keys, the title, guides and screenshots.

use std::io::Write;
use std::path::PathBuf;
use std::thread::JoinHandle;

use pixelstage::{Capture, Context, DrawList, Error, Game, Key, Layout, Policy, Reload, Subject};

use crate::look::{EffectName, Look, Styler};
use crate::policies;
use crate::scenes::{Scene, Source, multiplier};

pub const KEYS: &str = "Keys: E letterbox or expand, P next policy, G guides, O pixelated, C effect, \
                        F fullscreen, V vsync, F9 lose the GPU device, F12 screenshot, Esc quit";

pub struct Demo {
    scene: Box<dyn Scene>,
    styler: Styler,
    holds_still: bool,
    /// The updates left before a frame is looked at.
    unseen: u64,
    has_window: bool,
    /// The policy before it is panned.
    policy: Policy,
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
            styler: Styler::new(look)?,
            holds_still: held_frame.is_some(),
            unseen: 0,
            has_window: true,
            policy: context.settings.policy,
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

    /// For no window. Draws nothing before `frame`, or the one before it that the LCD leaves a ghost of. No scene
    /// keeps a picture from one frame to the next.
    pub fn first_seen_on(mut self, frame: u64) -> Self {
        self.unseen = frame.saturating_sub((self.styler.look().effect == EffectName::Lcd).into());
        self.has_window = false;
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
        let mut look = self.styler.look();
        look.effect = if input.pressed(Key::KeyC) { look.effect.next() } else { look.effect };
        look.guides ^= input.pressed(Key::KeyG);
        look.pixelated ^= input.pressed(Key::KeyO);
        if look != self.styler.look() {
            self.styler = Styler::new(look)?;
        }
        context.settings.fullscreen ^= input.pressed(Key::KeyF) || input.pressed(Key::F11);
        context.settings.vsync ^= input.pressed(Key::KeyV);
        // A replay shows what these keys did to the picture, which is nothing.
        if input.pressed(Key::F9) && self.has_window {
            context.connection.device.destroy();
        }
        if input.pressed(Key::F12) && self.has_window && self.capture.is_none() {
            self.capture = Some(context.capture(Subject::Screen));
        }
        if input.pressed(Key::Escape) {
            context.exit();
        }
        Ok(())
    }

    fn apply(&self, context: &mut Context<'_>) {
        context.settings.policy = self.scene.panned(self.policy, &context.layout);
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
        self.styler.draw(draw, |draw| self.scene.draw(draw, between));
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
