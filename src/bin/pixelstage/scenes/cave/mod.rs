//! The fox carries a torch through a cave: light, shadows, normal maps, a reflection, materials and
//! a mask.

mod grotto;
mod stone;

use pixelstage::light::{Light, Lighting};
use pixelstage::{
    Anchor, Animation, Button, Camera, Color, Context, DrawList, Effect, Error, Game, Layout,
    Material, Policy, Sheet, StagePoint, WorldPoint,
};

use super::Scene;
use super::kit::{self, CREAM, GOLD, INK, STEP, art, chance, grown, wave};
use grotto::{FLOOR, Grotto, SIZE, WATERLINE};

const START: f64 = 226.0;
const EXIT: f64 = 470.0;
const ENTRANCE: f64 = 48.0;
const SLIMES: [f64; 3] = [98.0, 318.0, 424.0];
/// The ticks that the iris takes to close, and as many to open.
const IRIS: f64 = 40.0;

pub fn policy() -> Policy {
    Policy::letterbox((320, 180)).with_max((432, 240))
}

fn camera_on(x: f64, layout: &Layout) -> Camera {
    Camera::default().smooth().center_on((x, 132), layout).within((0, 0, SIZE.0, SIZE.1), layout)
}

pub struct Cave {
    camera: Camera,
    grotto: Grotto,
    idle: Animation,
    run: Animation,
    slime: Animation,
    water: Effect,
    dissolve: Material,
    /// Where the fox is, and where it was one tick ago.
    x: [f64; 2],
    faces_left: bool,
    /// How far each slime has dissolved, from 0 to 1.
    burnt: [f64; 3],
    /// The ticks since the fox reached the exit, until the iris is open again.
    leaving: Option<f64>,
    tick: u64,
    plays_itself: bool,
}

impl Cave {
    pub fn new(context: &mut Context<'_>) -> Result<Self, Error> {
        let actors =
            Sheet::new(art!(context.store, "world/actors")?.origin(Anchor::Bottom), (24, 24))?;
        Ok(Self {
            camera: camera_on(START, &context.layout),
            grotto: Grotto::new(context.store)?,
            idle: actors.animation([0, 1, 2, 2, 0, 1, 2, 3], 0.2)?,
            run: actors.animation(4..10, 0.11)?,
            slime: actors.animation(12..16, 0.16)?,
            water: Effect::reflection(Color::hex(0x123058).with_alpha(84), 1.2, 11.0)?,
            dissolve: Material::dissolve(GOLD)?,
            x: [START; 2],
            faces_left: false,
            burnt: [0.0; 3],
            leaving: None,
            tick: 0,
            plays_itself: true,
        })
    }

    fn draw_torch(&self, draw: &mut DrawList, flame: WorldPoint) {
        let side = if self.faces_left { -1.0 } else { 1.0 };
        draw.thick_line(flame + (-3.0 * side, 9), flame + (0, 2), 2, Color::hex(0x8a5a3c));
        let lick = 2.0 * chance(self.tick / 5, 1) - 1.0;
        draw.glow(|draw| {
            for (size, color) in [(3.0, Color::hex(0xf2622e)), (2.0, GOLD), (1.0, CREAM)] {
                draw.circle(flame, size, color);
                draw.triangle(
                    [
                        flame - (size - 1.0, 0),
                        flame + (size - 1.0, 0),
                        flame + (lick * size / 2.0 - side, -2.4 * size),
                    ],
                    color,
                );
            }
        });
    }

    fn draw_motes(draw: &mut DrawList, seconds: f64) {
        for mote in 0..40 {
            let [x, y, phase] = [1, 2, 3].map(|salt| chance(mote, salt));
            let at = (
                20.0 + x * 470.0 + 9.0 * wave(seconds / 9.0 + phase),
                80.0 + y * 84.0 + 6.0 * wave(seconds / 6.0 + x),
            );
            if wave(seconds / 4.0 + phase * 7.0) > -0.3 {
                draw.point(at, Color::hex(if mote % 3 == 0 { 0xc8fff0 } else { 0x58a8c0 }));
            }
        }
    }
}

impl Game for Cave {
    fn update(&mut self, context: &mut Context<'_>) -> Result<(), Error> {
        self.tick += 1;
        let pointer = context.input.pointers().iter().find(|it| it.is_down(Button::Primary));
        let toward =
            pointer.map(|it| it.world(self.camera).x - self.x[0]).filter(|gap| gap.abs() > 4.0);
        let steer = toward.map_or(kit::arrows(context.input).x, f64::signum);
        self.plays_itself &= steer == 0.0;
        let speed = if self.plays_itself { 0.55 } else { steer };
        self.faces_left = if speed == 0.0 { self.faces_left } else { speed < 0.0 };
        self.x = [(self.x[0] + speed).clamp(ENTRANCE, EXIT), self.x[0]];
        for (burnt, slime) in self.burnt.iter_mut().zip(SLIMES) {
            if *burnt > 0.0 || (slime - self.x[0]).abs() < 52.0 {
                *burnt = (*burnt + STEP / 1.2).min(1.0);
            }
        }
        self.leaving = self.leaving.map(|ticks| ticks + 1.0).or((self.x[0] == EXIT).then_some(0.0));
        if self.leaving == Some(IRIS) {
            (self.x, self.burnt) = ([ENTRANCE; 2], [0.0; 3]);
        }
        self.leaving.take_if(|ticks| *ticks >= 2.0 * IRIS);
        self.camera = camera_on(self.x[0], &context.layout);
        self.water.set_uniforms(&[[(self.tick % 120) as f32 / -120.0, 0.0, 0.0, 0.0]])
    }

    fn draw(&mut self, draw: &mut DrawList, between: f64) {
        let (layout, seconds) = (draw.layout(), (self.tick as f64 + between) * STEP);
        let feet = WorldPoint::new(self.x[1] + (self.x[0] - self.x[1]) * between, FLOOR + 1.0);
        let camera = camera_on(feet.x, &layout);
        let (seen, flame) = (
            grown(camera.visible(&layout), 2.0),
            feet + (if self.faces_left { -13 } else { 12 }, -19),
        );

        let lighting = Lighting::new(Color::hex(0x3c3468)).bands(7, 0.45);
        draw.lit(lighting, |draw| {
            draw.camera(camera, |draw| {
                self.grotto.draw(draw, seen, seconds);
                let flicker = 5.0 * chance(self.tick / 6, 2);
                draw.light(Light::point(flame, 140.0 + flicker, Color::hex(0xffa038)));
                draw.light(Light::point(flame, 60.0 + flicker, Color::hex(0xa07828)));
                draw.glow(|draw| {
                    Self::draw_motes(draw, seconds);
                    draw.material(&self.dissolve, |draw| {
                        for (x, burnt) in SLIMES.into_iter().zip(self.burnt) {
                            draw.values([burnt as f32, x as f32, 0.0, 0.0]).sprite(
                                self.slime.at(seconds).flip_x(x > feet.x),
                                (x, FLOOR + 1.0),
                            );
                        }
                    });
                });
            });
            draw.camera(camera.tracking(feet), |draw| {
                let pose = if self.x[0] == self.x[1] { &self.idle } else { &self.run };
                draw.sprite(pose.at(seconds).flip_x(self.faces_left), feet);
                self.draw_torch(draw, flame);
            });
        });
        draw.camera(camera, |draw| {
            draw.effect_under(
                (seen.x, WATERLINE, seen.width, seen.y + seen.height - WATERLINE),
                &self.water,
            );
            draw.rect((seen.x, WATERLINE, seen.width, 1), Color::hex(0x8ce0f0).with_alpha(70));
        });
        if let Some(ticks) = self.leaving {
            let open = ((ticks + between - IRIS) / IRIS).abs();
            let iris = |draw: &mut DrawList| {
                draw.circle(feet - (0, 10), open * open * seen.width, Color::WHITE)
            };
            draw.camera(camera.tracking(feet), |draw| draw.mask_out(iris, |draw| draw.clear(INK)));
        }
    }
}

impl Scene for Cave {
    fn focus(&self) -> Option<StagePoint> {
        let at = WorldPoint::new(self.x[0], FLOOR - 12.0) - self.camera.position;
        Some(StagePoint::new(at.x as i32, at.y as i32))
    }
}
