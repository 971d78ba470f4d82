//! A fox runs through a tile world at dusk, under a smooth camera. It is all opaque, so every GPU
//! must give the same bytes.

mod cast;
mod hero;
mod level;
mod scenery;
#[cfg(test)]
mod tests;
mod things;

use pixelstage::{
    Align, Anchor, Area, Button, Camera, Color, Context, DrawList, Error, Game, Input, Layout,
    NineSlice, Policy, StagePoint, WorldPoint,
};

use super::Scene;
use super::kit::{self, CREAM, GOLD, STEP, Sparks};
use cast::Cast;
use hero::{Controls, Hero};
use level::{LAKE_ROW, Level, METRES, pixels};
use scenery::Scenery;
use things::{Kind, Outcome, Thing};

const SPRAY: Color = Color::hex(0xc4f5ec);
const DEAD_ZONE: (u32, u32) = (24, 56);

/// Twenty metres across, and up to twenty-seven where the screen has room.
pub fn policy() -> Policy {
    Policy::letterbox(METRES.size(20.0, 11.25)).with_max(METRES.size(27.0, 22.0))
}

pub struct World {
    level: Level,
    scenery: Scenery,
    cast: Cast,
    panel: NineSlice,
    hero: Hero,
    things: Vec<Thing>,
    sparks: Sparks,
    camera: Camera,
    /// Where the camera started.
    home: Camera,
    /// The fox's feet and the camera one tick ago.
    previous: (WorldPoint, Camera),
    coins: u32,
    /// The ticks left of blinking after a slime's touch.
    hurt: u32,
    tick: u64,
    plays_itself: bool,
}

impl World {
    pub fn new(context: &mut Context<'_>) -> Result<Self, Error> {
        let level = Level::new();
        let hero = Hero::new(level.find(b'@').next().unwrap_or_default());
        let camera = Camera::default().smooth().center_on(eyeline(&hero), &context.layout);
        Ok(Self {
            scenery: Scenery::new(context.store, &level)?,
            cast: Cast::new(context.store)?,
            panel: kit::panel(context.store)?,
            things: Thing::all(&level),
            sparks: Sparks::default(),
            previous: (hero.feet, camera),
            level,
            hero,
            camera,
            home: camera,
            coins: 0,
            hurt: 0,
            tick: 0,
            plays_itself: true,
        })
    }

    /// A pointer that is down leads the fox, over any step in the way. Holding it well above the
    /// fox, or a second finger, makes it jump.
    fn controls(&mut self, input: &Input) -> Controls {
        let arrows = kit::arrows(input);
        let mut controls = Controls { run: arrows.x, jump: arrows.y < 0.0 || kit::action(input) };
        let mut down = input.pointers().iter().filter(|it| it.is_down(Button::Primary));
        if let Some(pointer) = down.next() {
            let offset =
                WorldPoint::from(METRES.measure(pointer.world(self.camera))) - self.hero.feet;
            controls.run = if offset.x.abs() < 0.5 { 0.0 } else { offset.x.signum() };
            controls.jump |= offset.y < -2.5 || down.next().is_some();
            controls.jump |= self.hero.nears_wall(controls.run, &self.level);
        }
        self.plays_itself &= controls.run == 0.0 && !controls.jump && input.taps().next().is_none();
        if !self.plays_itself {
            return controls;
        }
        self.hero.autopilot(&self.level, |ahead| {
            self.things.iter().filter(|thing| thing.resting == 0).any(|thing| {
                let offset = thing.pose(self.tick as f64 * STEP).0 - ahead;
                let above = if thing.kind == Kind::Coin { -3.5..-0.5 } else { -0.5..0.5 };
                offset.x.abs() < 0.3 && above.contains(&offset.y)
            })
        })
    }

    fn meet_things(&mut self) {
        for thing in &mut self.things {
            let Some(outcome) = thing.update(&mut self.hero, self.tick, self.hurt == 0) else {
                continue;
            };
            let middle = pixels(thing.pose(self.tick as f64 * STEP).0) - (0, 8);
            self.sparks.burst(middle, if outcome == Outcome::Collected { GOLD } else { SPRAY });
            match outcome {
                Outcome::Collected | Outcome::Squashed => self.coins += 1,
                Outcome::Hurt => (self.hurt, self.coins) = (60, self.coins.saturating_sub(3)),
                Outcome::Bounced => {}
            }
        }
    }

    fn bounded(&self, camera: Camera, layout: &Layout) -> Camera {
        let (size, headroom) = (self.level.size(), 4.0);
        let (width, height) = (size.width.into(), f64::from(size.height) + headroom);
        camera.within(METRES.rect(0.0, -headroom, width, height), layout)
    }

    fn draw_hero(&self, draw: &mut DrawList, feet: WorldPoint, seconds: f64) {
        let mut sprite = self.cast.hero(&self.hero, seconds);
        if self.hurt % 10 >= 5 {
            sprite = sprite.flash(CREAM);
        }
        // Whatever is below the waterline is cut off.
        let (corner, waterline) = (feet - (16, 32), METRES.point(0.0, f64::from(LAKE_ROW) + 0.3).y);
        let dry = (corner.x, corner.y, 32, waterline - corner.y);
        draw.clip(dry, |draw| draw.sprite(sprite, feet + (0, 1)));
    }

    fn draw_hud(&self, draw: &mut DrawList) {
        let purse = draw.layout().place(Area::Safe, Anchor::TopLeft, (42, 18), 4);
        let corner = WorldPoint::from(purse.corner());
        draw.nine_slice(self.panel, purse);
        draw.sprite(self.cast.coin.at(0.0), corner + (10, 17));
        let count = format!("{:03}", self.coins.min(999));
        draw.text(kit::label(&count).align(Align::Left), corner + (19, 3));
        if self.plays_itself && self.tick % 600 >= 300 {
            kit::hint(draw, "Arrows run, Space jumps, or hold the pointer");
        }
    }
}

/// What the camera looks at: above the fox, since the sky is worth more than the soil.
fn eyeline(hero: &Hero) -> WorldPoint {
    pixels(hero.feet - (0.0, 3.0))
}

impl Game for World {
    fn update(&mut self, context: &mut Context<'_>) -> Result<(), Error> {
        self.previous = (self.hero.feet, self.camera);
        self.tick += 1;
        self.hurt = self.hurt.saturating_sub(1);
        self.sparks.update();
        let (controls, swam) = (self.controls(context.input), self.hero.swims());
        self.hero.update(controls, &self.level);
        if self.hero.swims() && !swam {
            self.sparks.burst(pixels(self.hero.feet) - (0, 8), SPRAY);
        }
        self.meet_things();

        // The camera rises only for a high jump, and settles once the fox has landed.
        let layout = &context.layout;
        let (target, landed) = (eyeline(&self.hero), self.hero.ticks_in_air == 0);
        let slack = (DEAD_ZONE.0, if landed { 0 } else { DEAD_ZONE.1 });
        let eased = self.camera.lerp(self.camera.follow(target, slack, layout), 0.1);
        self.camera = self.bounded(eased, layout);
        Ok(())
    }

    fn draw(&mut self, draw: &mut DrawList, between: f64) {
        let seconds = (self.tick as f64 + between) * STEP;
        let feet = pixels(self.previous.0.lerp(self.hero.feet, between));
        let tremor = f64::from(self.hurt.saturating_sub(45)) / 6.0;
        let camera = self.previous.1.lerp(self.camera, between).shake(tremor, self.tick);
        let camera = self.bounded(camera, &draw.layout());

        self.scenery.draw_distance(draw, camera, self.bounded(self.home, &draw.layout()));
        draw.camera(camera, |draw| {
            self.scenery.draw_level(draw, camera, seconds);
            for thing in &self.things {
                self.cast.draw_thing(draw, thing, seconds);
            }
            self.sparks.draw(draw, between);
        });
        draw.camera(camera.tracking(feet), |draw| self.draw_hero(draw, feet, seconds));
        self.draw_hud(draw);
    }
}

impl Scene for World {
    fn focus(&self) -> Option<StagePoint> {
        let at = pixels(self.hero.feet - (0.0, 0.5)) - self.camera.position;
        Some(StagePoint::new(at.x as i32, at.y as i32))
    }
}
