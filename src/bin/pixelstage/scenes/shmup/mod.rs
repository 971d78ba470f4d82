//! A shooter on a fixed stage. The screen decides only the scenery and where the controls go.

mod battle;
mod foes;
mod hud;
mod playfield;
mod space;
#[cfg(test)]
mod tests;
mod walls;

use pixelstage::{Anchor, Context, DrawList, Error, Game, Policy, StagePoint};

use super::Scene;
use battle::{Battle, Orders};
use hud::Hud;
use playfield::Playfield;
use space::{HEIGHT, WIDTH};
use walls::Walls;

/// The ticks played before the first frame, so that it opens on a fight.
const HEAD_START: u32 = 172;

pub fn policy() -> Policy {
    Policy::expand((WIDTH as u32, HEIGHT as u32)).with_anchor(Anchor::Top)
}

pub struct Shmup {
    battle: Battle,
    playfield: Playfield,
    walls: Walls,
    hud: Hud,
    orders: Orders,
    plays_itself: bool,
}

impl Shmup {
    pub fn new(context: &mut Context<'_>) -> Result<Self, Error> {
        let mut battle = Battle::new();
        for _ in 0..HEAD_START {
            battle.update(battle.autopilot());
        }
        Ok(Self {
            battle,
            playfield: Playfield::new(context.store)?,
            walls: Walls::new(context.store)?,
            hud: Hud::new(context.store)?,
            orders: Orders::default(),
            plays_itself: true,
        })
    }
}

impl Game for Shmup {
    fn update(&mut self, context: &mut Context<'_>) -> Result<(), Error> {
        let given = self.hud.orders(context.input, &context.layout, self.battle.ship.at);
        if self.plays_itself && given.is_some() {
            (self.plays_itself, self.battle.is_triggered) = (false, false);
        }
        self.orders =
            if self.plays_itself { self.battle.autopilot() } else { given.unwrap_or_default() };
        self.battle.update(self.orders);
        Ok(())
    }

    fn draw(&mut self, draw: &mut DrawList, between: f64) {
        let ticks = self.battle.tick as f64 + between;
        self.playfield.draw_space(draw, ticks);
        self.playfield.draw_battle(draw, &self.battle, between);
        self.walls.draw(draw, ticks);
        self.hud.draw(draw, &self.battle, self.orders, self.playfield.life);
    }
}

impl Scene for Shmup {
    fn focus(&self) -> Option<StagePoint> {
        Some(StagePoint::new(self.battle.ship.at.x as i32, self.battle.ship.at.y as i32))
    }
}
