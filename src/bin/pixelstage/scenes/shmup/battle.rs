//! The rules. They know the stage and nothing of the screen, so every device plays the same game.

use pixelstage::WorldPoint;

use super::foes::{Foe, Kind};
use super::space::{HEIGHT, Mover, STAGE, WIDTH};
use crate::scenes::kit::{chance, grown};

pub const LIVES: u32 = 3;
pub const BLAST_TICKS: u64 = 24;

const SHIP_SPEED: f64 = 1.6;
const MOST_GUNS: u32 = 3;

/// What the player asks of the ship for one tick.
#[derive(Clone, Copy, Default)]
pub struct Orders {
    /// Anything longer than 1 is full speed.
    pub steer: WorldPoint,
    pub fire: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Battle {
    pub tick: u64,
    pub round: u64,
    pub score: u32,
    pub lives: u32,
    pub guns: u32,
    pub ship: Mover,
    /// The ticks left in which nothing can hit the ship. With no lives, until the next game.
    pub shield: u32,
    pub tremor: u32,
    pub foes: Vec<Foe>,
    pub bolts: Vec<Mover>,
    pub shots: Vec<Mover>,
    pub gifts: Vec<Mover>,
    /// Where each explosion is, and the tick on which it starts.
    pub blasts: Vec<(WorldPoint, u64)>,
    /// Whether fire was asked for since the guns were last ready, so that a quick tap is not lost.
    pub is_triggered: bool,
    /// The ticks since the round began.
    clock: u64,
}

impl Battle {
    pub fn new() -> Self {
        let ship = Mover { at: (WIDTH / 2.0, HEIGHT - 30.0).into(), ..Mover::default() };
        Self { lives: LIVES, guns: 1, ship, ..Self::default() }
    }

    pub fn update(&mut self, orders: Orders) {
        if self.lives == 0 && self.shield == 0 {
            *self = Self { tick: self.tick, ..Self::new() };
        }
        self.tick += 1;
        self.shield = self.shield.saturating_sub(1);
        self.tremor = self.tremor.saturating_sub(1);
        self.blasts.retain(|(_, start)| self.tick < start + BLAST_TICKS);
        self.foes.extend(Foe::arriving(self.clock, self.round));
        self.clock += 1;
        self.foes.retain_mut(|foe| foe.update(self.ship.at, self.round, &mut self.shots));
        if self.lives > 0 {
            self.fly(orders);
            self.collide();
        }
        for movers in [&mut self.bolts, &mut self.shots, &mut self.gifts] {
            movers.retain_mut(|mover| {
                mover.at += mover.velocity;
                grown(STAGE, 6.0).contains(mover.at)
            });
        }
        self.strike_foes();
    }

    /// Makes for a gift or the space below a foe, and shies from whatever is about to come close.
    pub fn autopilot(&self) -> Orders {
        let ship = self.ship.at;
        let foes = || self.foes.iter().map(|foe| foe.position(12.0));
        let prey = foes().find(|at| at.y < ship.y - 30.0).map_or(WIDTH / 2.0, |at| at.x);
        let gift = self.gifts.iter().map(|gift| gift.at).find(|at| at.y > HEIGHT / 2.0);
        let pull = (gift.unwrap_or((prey, HEIGHT - 30.0).into()) - ship) * 0.08;
        let threats = self.shots.iter().map(|shot| shot.position(6.0)).chain(foes());
        let steer = threats.fold(pull * (1.0 / pull.length().max(1.0)), |steer, threat| {
            let distance = (ship - threat).length().max(1.0);
            steer + (ship - threat) * ((22.0 - distance).max(0.0) * 0.25 / distance)
        });
        Orders { steer: (self.ship.velocity * (1.0 / SHIP_SPEED)).lerp(steer, 0.3), fire: true }
    }

    fn fly(&mut self, Orders { steer, fire }: Orders) {
        let to = self.ship.at + steer * (SHIP_SPEED / steer.length().max(1.0));
        let at = WorldPoint::new(to.x.clamp(9.0, WIDTH - 9.0), to.y.clamp(20.0, HEIGHT - 12.0));
        self.ship = Mover { at, velocity: at - self.ship.at };
        self.is_triggered |= fire;
        if self.tick.is_multiple_of(9) && std::mem::take(&mut self.is_triggered) {
            self.bolts.extend((0..self.guns).map(|gun| {
                let side = f64::from(gun) - f64::from(self.guns - 1) / 2.0;
                Mover { at: at + (side * 7.0, -6), velocity: (side * 0.5, -4).into() }
            }));
        }
    }

    fn collide(&mut self) {
        let near = |at: WorldPoint, reach: f64| (at - self.ship.at).length() < reach;
        for _ in self.gifts.extract_if(.., |gift| near(gift.at, 14.0)) {
            self.guns = (self.guns + 1).min(MOST_GUNS);
            self.score = self.score.saturating_add(200);
        }
        let struck = self.shots.iter().any(|shot| near(shot.at, 4.0))
            || self.foes.iter().any(|foe| near(foe.position(1.0), foe.kind.radius() + 1.0));
        if struck && self.shield == 0 {
            (self.lives, self.guns) = (self.lives - 1, (self.guns - 1).max(1));
            (self.shield, self.tremor) = (150, 20);
            self.explode(self.ship.at, 10.0);
        }
    }

    fn strike_foes(&mut self) {
        self.bolts.retain(|bolt| {
            let mut foes = self.foes.iter_mut().filter(|foe| foe.health > 0);
            let hit = foes.find(|foe| (foe.position(1.0) - bolt.at).length() < foe.kind.radius());
            let Some(foe) = hit else { return true };
            (foe.health, foe.flash) = (foe.health - 1, 3);
            false
        });
        while let Some(index) = self.foes.iter().position(|foe| foe.health == 0) {
            let foe = self.foes.remove(index);
            let at = foe.position(1.0);
            self.score = self.score.saturating_add(foe.kind.score());
            self.explode(at, foe.kind.radius());
            match foe.kind {
                Kind::Gunship => {
                    self.gifts.push(Mover { at, velocity: (0.0, 0.7).into() });
                    self.tremor = 8;
                }
                Kind::Boss => {
                    (self.round, self.clock, self.tremor) = (self.round + 1, 0, 30);
                    self.shots.clear();
                }
                Kind::Drone | Kind::Dart => {}
            }
        }
    }

    /// A larger thing goes up in a longer chain of blasts.
    fn explode(&mut self, at: WorldPoint, radius: f64) {
        self.blasts.push((at, self.tick));
        for start in (self.tick..).step_by(3).take((radius as usize).saturating_sub(7)) {
            let [x, y] = [0, 1].map(|axis| chance(start, axis) * 2.0 - 1.0);
            self.blasts.push((at + (x * radius, y * radius), start));
        }
    }
}
