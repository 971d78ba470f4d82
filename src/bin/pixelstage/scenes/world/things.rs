//! Coins, slimes and mushrooms, and what happens when the fox meets one.

use pixelstage::WorldPoint;

use super::hero::Hero;
use super::level::Level;
use crate::scenes::kit::{STEP, wave};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Coin,
    Slime,
    Mushroom,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Collected,
    Squashed,
    Bounced,
    Hurt,
}

pub struct Thing {
    pub kind: Kind,
    home: WorldPoint,
    /// The ticks until the fox can meet it again.
    pub resting: u32,
}

impl Thing {
    pub fn all(level: &Level) -> Vec<Self> {
        let kinds = [(b'o', Kind::Coin), (b's', Kind::Slime), (b'm', Kind::Mushroom)];
        let things = kinds.into_iter().flat_map(|(letter, kind)| {
            level.find(letter).map(move |home| Self { kind, home, resting: 0 })
        });
        things.collect()
    }

    /// Its foot in metres, and whether it faces left.
    pub fn pose(&self, seconds: f64) -> (WorldPoint, bool) {
        let turns = seconds / 5.0 + self.home.x / 7.0;
        match self.kind {
            Kind::Coin => (self.home + (0, wave(turns * 3.0) * 0.08), false),
            Kind::Slime => (self.home + (wave(turns) * 0.7 - 0.7, 0), wave(turns + 0.25) < 0.0),
            Kind::Mushroom => (self.home, false),
        }
    }

    pub fn update(&mut self, hero: &mut Hero, tick: u64, can_hurt: bool) -> Option<Outcome> {
        self.resting = self.resting.saturating_sub(1);
        let offset = hero.feet - self.pose(tick as f64 * STEP).0;
        let reach = if self.kind == Kind::Coin { 1.0 } else { 0.75 };
        if self.resting > 0 || offset.length() > reach {
            return None;
        }
        let outcome = match (self.kind, hero.velocity.y > 0.0) {
            (Kind::Coin, _) => Outcome::Collected,
            (Kind::Mushroom, true) => Outcome::Bounced,
            (Kind::Slime, true) if can_hurt || offset.y < -0.5 => Outcome::Squashed,
            (Kind::Slime, _) if can_hurt => Outcome::Hurt,
            _ => return None,
        };
        match outcome {
            Outcome::Collected => self.resting = 900,
            Outcome::Squashed => {
                self.resting = 600;
                hero.launch(14.0);
            }
            Outcome::Bounced => {
                self.resting = 12;
                hero.launch(26.0);
            }
            Outcome::Hurt => {
                hero.launch(9.0);
                hero.velocity.x = 11f64.copysign(offset.x);
            }
        }
        Some(outcome)
    }
}
