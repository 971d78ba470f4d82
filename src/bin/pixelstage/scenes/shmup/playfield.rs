//! Draws the battle. Nothing here depends on the screen.

use pixelstage::{Anchor, Animation, Blend, Camera, Color, DrawList, Error, Sheet, Sprite, Store};

use super::battle::{BLAST_TICKS, Battle};
use super::foes::Kind;
use super::space::{HEIGHT, STAGE, WIDTH};
use crate::scenes::kit::{self, CREAM, INK, STEP, art, grown};

const PLASMA: Color = Color::hex(0x3d8fc0);
const FLAME: Color = Color::hex(0xfba03f);
const DANGER: Color = Color::hex(0xf57a92);

/// Every second round, the pink foes come in gold.
const VETERANS: [(Color, Color); 5] = [
    (Color::hex(0x4a2050), Color::hex(0x6e2545)),
    (Color::hex(0x86306a), Color::hex(0xb33c3f)),
    (Color::hex(0xc9467a), Color::hex(0xe8692f)),
    (Color::hex(0xf57a92), Color::hex(0xfba03f)),
    (Color::hex(0xffb5ae), Color::hex(0xffd866)),
];

pub struct Playfield {
    nebula: Sprite,
    planet: Sprite,
    stars: Sprite,
    glow: Sprite,
    ship: Sprite,
    banking: Sprite,
    bolt: Sprite,
    pub life: Sprite,
    exhaust: Animation,
    shot: Animation,
    gift: Animation,
    blast: Animation,
    /// In the order of [`Kind`].
    foes: [Animation; 4],
}

impl Playfield {
    pub fn new(store: &mut Store) -> Result<Self, Error> {
        let sheet = Sheet::new(art!(store, "shmup/actors")?.origin(Anchor::Center), (24, 24))?;
        let boss = Sheet::new(art!(store, "shmup/boss")?.origin(Anchor::Center), (64, 48))?;
        let pair = |first: u32, seconds| sheet.animation([first, first + 1], seconds);
        Ok(Self {
            nebula: art!(store, "shmup/nebula")?,
            planet: art!(store, "shmup/planet")?,
            stars: art!(store, "shmup/stars")?,
            glow: art!(store, "shmup/glow")?.origin(Anchor::Center),
            ship: sheet.cell(0)?,
            banking: sheet.cell(1)?,
            bolt: sheet.cell(14)?,
            life: sheet.cell(15)?,
            exhaust: pair(2, 0.05)?,
            shot: pair(10, 0.1)?,
            gift: pair(12, 0.15)?,
            blast: sheet.animation(16..22, BLAST_TICKS as f64 * STEP / 6.0)?.once(),
            foes: [pair(4, 0.15)?, pair(6, 0.1)?, pair(8, 0.3)?, boss.animation([0, 1], 0.2)?],
        })
    }

    pub fn draw_space(&self, draw: &mut DrawList, ticks: f64) {
        draw.clip(STAGE, |draw| {
            let seen = grown(STAGE, 1.0);
            draw.repeat_from(self.nebula, seen, (0.0, ticks * 0.125));
            draw.repeat_from(self.stars, seen, (0.0, ticks * 0.25));
            draw.sprite(self.planet, (62.0, (ticks * 0.375 + 60.0) % 720.0 - 72.0));
        });
    }

    pub fn draw_battle(&self, draw: &mut DrawList, battle: &Battle, between: f64) {
        let seconds = (battle.tick as f64 + between) * STEP;
        let camera = Camera::default().shake(f64::from(battle.tremor) / 6.0, battle.tick);
        draw.clip(STAGE, |draw| {
            draw.camera(camera, |draw| {
                draw.blend(Blend::Add, |draw| self.draw_glows(draw, battle, between));
                self.draw_foes(draw, battle, between, seconds);
                self.draw_ship(draw, battle, between, seconds);
                for &(at, start) in battle.blasts.iter().filter(|(_, start)| *start <= battle.tick)
                {
                    draw.sprite(self.blast.at((battle.tick - start) as f64 * STEP), at);
                }
                let (gift, shot) = (self.gift.at(seconds), self.shot.at(seconds));
                let flying =
                    [(self.bolt, &battle.bolts), (gift, &battle.gifts), (shot, &battle.shots)];
                for (sprite, movers) in flying {
                    movers.iter().for_each(|mover| draw.sprite(sprite, mover.position(between)));
                }
            });
            draw_notices(draw, battle);
        });
    }

    fn draw_glows(&self, draw: &mut DrawList, battle: &Battle, between: f64) {
        for (movers, color) in [(&battle.gifts, PLASMA), (&battle.shots, DANGER)] {
            movers.iter().for_each(|it| draw.sprite(self.glow.tint(color), it.position(between)));
        }
        for &(at, start) in battle.blasts.iter().filter(|(_, start)| *start <= battle.tick) {
            let left = (start + BLAST_TICKS - battle.tick) as f64;
            draw.circle(at, 17, FLAME.with_alpha((left * 2.0) as u8));
        }
    }

    /// Small foes fly over large ones, whichever came first.
    fn draw_foes(&self, draw: &mut DrawList, battle: &Battle, between: f64, seconds: f64) {
        let swaps: &[_] = if battle.round % 2 == 1 { &VETERANS } else { &[] };
        draw.palette(swaps, |draw| {
            draw.sorted(|draw| {
                for foe in &battle.foes {
                    let strength = if foe.kind == Kind::Boss { 25 } else { 80 };
                    let flash = CREAM.with_alpha(foe.flash as u8 * strength);
                    let sprite = self.foes[foe.kind as usize].at(seconds).flash(flash);
                    draw.depth(-foe.kind.radius()).sprite(sprite, foe.position(between));
                }
            });
        });
    }

    fn draw_ship(&self, draw: &mut DrawList, battle: &Battle, between: f64, seconds: f64) {
        if battle.lives == 0 {
            return;
        }
        let (at, sideways) = (battle.ship.position(between), battle.ship.velocity.x);
        let hull =
            if sideways.abs() > 1.0 { self.banking.flip_x(sideways < 0.0) } else { self.ship };
        draw.blend(Blend::Add, |draw| draw.sprite(self.glow.tint(PLASMA), at + (0, 9)));
        draw.sprite(self.exhaust.at(seconds), at + (0, 11));
        draw.sprite(hull, at);
        if battle.shield % 8 >= 3 {
            draw.circle_outline(at, 13, PLASMA);
        }
    }
}

fn draw_notices(draw: &mut DrawList, battle: &Battle) {
    if let Some(boss) = battle.foes.iter().find(|foe| foe.kind == Kind::Boss) {
        let share = f64::from(boss.health) / f64::from(Kind::Boss.health());
        draw.rect((19, 3, WIDTH - 38.0, 5), INK);
        draw.rect((20, 4, (WIDTH - 40.0) * share, 3), DANGER);
    }
    if battle.lives == 0 {
        draw.text(kit::label("GAME OVER"), (WIDTH / 2.0, HEIGHT / 2.0 - 6.0));
    }
}
