//! The sprites of whatever moves, and which one shows when.

use pixelstage::{Anchor, Animation, DrawList, Error, Sheet, Sprite, Store};

use super::hero::Hero;
use super::level::pixels;
use super::things::{Kind, Thing};
use crate::scenes::kit::art;

pub struct Cast {
    pub coin: Animation,
    idle: Animation,
    run: Animation,
    rise: Sprite,
    fall: Sprite,
    slime: Animation,
    mushroom: [Sprite; 2],
}

impl Cast {
    pub fn new(store: &mut Store) -> Result<Self, Error> {
        let sheet = Sheet::new(art!(store, "world/actors")?.origin(Anchor::Bottom), (24, 24))?;
        Ok(Self {
            idle: sheet.animation([0, 1, 2, 2, 0, 1, 2, 3], 0.2)?,
            run: sheet.animation(4..10, 0.07)?,
            rise: sheet.cell(10)?,
            fall: sheet.cell(11)?,
            slime: sheet.animation(12..16, 0.16)?,
            coin: sheet.animation([16, 16, 17, 18, 19], 0.11)?,
            mushroom: [sheet.cell(20)?, sheet.cell(21)?],
        })
    }

    pub fn hero(&self, hero: &Hero, seconds: f64) -> Sprite {
        let sprite = match hero.ticks_in_air {
            0 if hero.velocity.x == 0.0 => self.idle.at(seconds),
            0 => self.run.at(seconds),
            _ if hero.velocity.y < 0.0 => self.rise,
            _ => self.fall,
        };
        sprite.flip_x(hero.faces_left)
    }

    pub fn draw_thing(&self, draw: &mut DrawList, thing: &Thing, seconds: f64) {
        let (foot, faces_left) = thing.pose(seconds);
        let sprite = match (thing.kind, thing.resting > 0) {
            (Kind::Mushroom, squashed) => self.mushroom[usize::from(squashed)],
            (_, true) => return,
            (Kind::Coin, _) => self.coin.at(seconds + foot.x * 0.11),
            (Kind::Slime, _) => self.slime.at(seconds),
        };
        draw.sprite(sprite.flip_x(faces_left), pixels(foot));
    }
}
