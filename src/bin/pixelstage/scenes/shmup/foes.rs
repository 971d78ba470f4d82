//! The enemies: when they come, how they fly and what they fire.

use pixelstage::WorldPoint;

use super::space::{HEIGHT, Mover, WIDTH};
use crate::scenes::kit::{chance, heading, wave};

/// The ticks from one round's first wave to its boss.
const ROUND: u64 = 1500;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Drone,
    Dart,
    Gunship,
    Boss,
}

impl Kind {
    pub fn health(self) -> u32 {
        [1, 2, 14, 220][self as usize]
    }

    pub fn radius(self) -> f64 {
        [7.0, 6.0, 10.0, 21.0][self as usize]
    }

    pub fn score(self) -> u32 {
        [50, 80, 400, 5000][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Foe {
    pub kind: Kind,
    pub health: u32,
    /// The ticks left of flashing after a hit.
    pub flash: u32,
    lane: f64,
    age: u32,
}

impl Foe {
    /// Whatever enters at this tick of a round.
    pub fn arriving(clock: u64, round: u64) -> Option<Self> {
        let lane = |wave: u64| 36.0 + chance(wave, round) * (WIDTH - 72.0);
        let (kind, lane) = match clock {
            ROUND => (Kind::Boss, WIDTH / 2.0),
            _ if clock > ROUND - 150 => return None,
            _ if clock % 260 == 41 => (Kind::Gunship, lane(clock)),
            _ if clock % 130 < 70 && clock.is_multiple_of(13) => (Kind::Drone, lane(clock / 130)),
            _ if clock % 50 == 27 => (Kind::Dart, chance(clock, round) * WIDTH),
            _ => return None,
        };
        Some(Self { kind, health: kind.health(), flash: 0, lane, age: 0 })
    }

    /// Where it is, a share `between` of the way from the last tick to this one.
    pub fn position(&self, between: f64) -> WorldPoint {
        let age = f64::from(self.age) - 1.0 + between;
        let (across, down) = match self.kind {
            Kind::Drone => (wave(age / 130.0) * 28.0, age * 0.9 - 10.0),
            Kind::Dart => ((WIDTH / 2.0 - self.lane) * age / 110.0, age * 1.7 - 10.0),
            Kind::Gunship => (wave(age / 300.0) * 18.0, (age * 0.6).min(40.0 + age * 0.1) - 12.0),
            Kind::Boss => (wave(age / 420.0) * 42.0, (age * 0.5).min(66.0) - 26.0),
        };
        WorldPoint::new(self.lane + across, down)
    }

    /// Returns whether it is still on the stage.
    pub fn update(&mut self, ship: WorldPoint, round: u64, shots: &mut Vec<Mover>) -> bool {
        self.age += 1;
        self.flash = self.flash.saturating_sub(1);
        let at = self.position(1.0);
        let pace = 0.9 + round.min(6) as f64 * 0.15;
        let aimed = (ship - at) * (pace / (ship - at).length().max(1.0));
        let mut fire = |velocity| shots.push(Mover { at, velocity });
        match self.kind {
            Kind::Gunship if self.age % 70 == 45 => {
                let aside = WorldPoint::new(-aimed.y, aimed.x) * 0.35;
                [aimed - aside, aimed, aimed + aside].into_iter().for_each(fire);
            }
            Kind::Boss if self.age > 80 && self.age.is_multiple_of(48) => {
                let twist = f64::from(self.age) / 1100.0;
                (0..16).for_each(|ray| fire(heading(twist + f64::from(ray) / 16.0) * (pace * 0.8)));
            }
            Kind::Boss if self.age % 160 > 135 && self.age.is_multiple_of(6) => fire(aimed * 1.6),
            _ => {}
        }
        at.y < HEIGHT + 12.0
    }
}
