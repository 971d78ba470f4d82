//! What can be drawn around any scene: guides, the pixelated style and an effect.

use clap::{Args, ValueEnum};
use pixelstage::{Color, CrtMask, Device, DrawList, Effect, Error, Guides};

/// What the keys can also switch.
#[derive(Args, Clone, Copy, Default, PartialEq)]
pub struct Look {
    /// Draw the stage, min, max, safe area, pixel grid and what some devices would see
    #[arg(long, global = true)]
    pub guides: bool,
    /// Draw the scene at the screen's resolution, so that art can lie between its pixels
    #[arg(long, global = true)]
    pub pixelated: bool,
    /// An effect over the canvas or the screen
    #[arg(long, global = true, value_enum, default_value_t)]
    pub effect: EffectName,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum EffectName {
    #[default]
    None,
    Dither,
    Scanlines,
    Crt,
    Lcd,
}

impl EffectName {
    pub fn next(self) -> Self {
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

/// A look, ready to draw.
pub struct Styler {
    look: Look,
    effect: Option<Effect>,
    guide_devices: Vec<Device>,
}

impl Styler {
    pub fn new(look: Look) -> Result<Self, Error> {
        let guide_devices =
            ["ipad", "iphone-15", "ultrawide"].into_iter().filter_map(Device::named);
        Ok(Self { look, effect: look.effect.build()?, guide_devices: guide_devices.collect() })
    }

    pub fn look(&self) -> Look {
        self.look
    }

    pub fn draw(&self, draw: &mut DrawList, scene: impl FnOnce(&mut DrawList)) {
        if self.look.pixelated {
            draw.overlay(scene)
        } else {
            scene(draw)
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
}
