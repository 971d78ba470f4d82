//! What is painted onto a target, and the colour that it leaves at any point.

use std::rc::Rc;

use pixelstage::*;

use super::calls::{Scope, Shuffle};
use super::grid::{Clips, Grid, Point, snap};
use super::ink::{Ink, Surface};
use super::lighting::{Ambience, Lamp, Pixel};
use super::things::{Kind, Thing, Undecided};
use crate::common::{RED, noise};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Canvas,
    Offscreen(usize),
    Overlay,
}

#[derive(Clone)]
pub struct State {
    pub target: Target,
    /// The scope that chose the target, which says where a camera puts things there.
    pub space: Option<Scope>,
    pub grid: Grid,
    pub clips: Clips,
    pub blend: Blend,
    pub palette: bool,
    /// The first of the material's values, if there is one.
    pub material: Option<i64>,
    pub glows: bool,
}

type Region<'a> = &'a dyn Fn(Point) -> bool;

/// An offscreen canvas, row by row.
pub type Picture = Rc<Vec<Vec<Ink>>>;

#[derive(Clone)]
pub enum Paint {
    Thing(Thing),
    Fill(Color),
    Under(Shuffle),
    Effect(Shuffle, Vec<Stroke>),
    /// The shape, what is drawn through it, and whether it is the inverse.
    Mask(Vec<Stroke>, Vec<Stroke>, bool),
    Lit(Ambience, Vec<Stroke>, Vec<(Lamp, State)>, Vec<[Pixel; 2]>),
}

#[derive(Clone)]
pub struct Stroke {
    pub state: State,
    pub paint: Paint,
    /// The offscreen canvases as they were at the call.
    pub offscreens: [Picture; 2],
}

/// The target that strokes are painted onto.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    /// In the units of points, and those for each of an effect's pixels.
    pub size: [f64; 2],
    pub scale: [f64; 2],
    pub is_opaque: bool,
    pub under: &'a dyn Fn(Point) -> Ink,
    /// For the overlay: the offscreen canvases as the frame leaves them, and whether a point is
    /// off the bars.
    pub overlay: Option<(&'a [Picture; 2], Region<'a>)>,
}

impl Ground<'_> {
    pub fn painted(self, strokes: &[Stroke], point: Point) -> Ink {
        let Some((last, earlier)) = strokes.split_last() else { return (self.under)(point) };
        let under = |point| self.painted(earlier, point);
        last.over(Ground { under: &under, ..self }, point).unwrap_or(Ink::OPEN)
    }

    /// `strokes` in a picture of their own.
    fn alone(self, strokes: &[Stroke], point: Point) -> Ink {
        Ground { under: &|_| Ink::default(), is_opaque: false, ..self }.painted(strokes, point)
    }

    /// The effect over `read` at `point`, where its pixels lie on the grid that is moved by `shift`.
    pub fn shuffled(
        self,
        effect: Shuffle,
        point: Point,
        shift: Option<[f64; 2]>,
        read: impl Fn(Point) -> Ink,
    ) -> Ink {
        let mut ink = read([0, 1].map(|i| {
            (point[i] + effect.step[i] as f64 * self.scale[i]).clamp(1e-6, self.size[i] - 1e-6)
        }));
        let at = shift.map(|shift| {
            (0..2).map(|i| ((point[i] + shift[i]) / self.scale[i]).floor() as i64).sum::<i64>()
        });
        match at {
            None if effect.chequered => return Ink::OPEN,
            Some(at) if effect.chequered && at % 2 == 1 => {}
            _ => ink.rgba[..3].rotate_left(1),
        }
        // Straight alpha cannot say what becomes of light with no alpha.
        if !self.is_opaque && (ink.glows() || read(point).glows()) { Ink::OPEN } else { ink }
    }
}

impl State {
    fn reaches(&self, ground: Ground, point: Point) -> Result<bool, Undecided> {
        let is_on_bars = matches!(self.space, Some(Scope::Overlay))
            && ground.overlay.is_some_and(|it| !it.1(point));
        Ok(!is_on_bars && self.clips.contain(point)?)
    }
}

impl Stroke {
    fn over(&self, ground: Ground, point: Point) -> Result<Ink, Undecided> {
        let (State { grid, blend, target, .. }, under) = (&self.state, || (ground.under)(point));
        if !self.state.reaches(ground, point)? {
            return Ok(under());
        }
        let shift = if *target == Target::Canvas { grid.shift } else { [0.0; 2] };
        let group = |ink: Ink| Ink {
            surface: ink.surface.over(under().surface),
            ..ink.over(under(), *blend, None)
        };
        let ink = match &self.paint {
            Paint::Fill(color) => return self.put(Ink::of(*color), Ok([0; 2]), under(), point),
            Paint::Thing(thing) => return self.thing(thing, ground, point),
            Paint::Under(effect) => Ink {
                surface: under().surface,
                ..ground.shuffled(*effect, point, Some(shift), ground.under)
            },
            Paint::Effect(effect, strokes) => {
                let read = |point| ground.alone(strokes, point);
                group(Ink {
                    surface: read(point).surface,
                    ..Ground { is_opaque: false, ..ground }.shuffled(
                        *effect,
                        point,
                        Some(shift),
                        read,
                    )
                })
            }
            Paint::Mask(shape, strokes, inverse) => {
                let shape = ground.alone(shape, point);
                let share = if *inverse { 255.0 - shape.rgba[3] } else { shape.rgba[3] } / 255.0;
                match (share, shape.slack) {
                    (0.0, 0.0) => under(),
                    (1.0, 0.0) => ground.painted(strokes, point),
                    _ => ground.painted(strokes, point).mixed(under(), share, shape.slack),
                }
            }
            Paint::Lit(ambience, strokes, lamps, sides) => {
                let (things, mut light) = (ground.alone(strokes, point), Ink::of(ambience.ambient));
                for (lamp, state) in lamps {
                    let pixel = state.grid.world(point)?.map(|it| it as i64);
                    if !state.reaches(ground, point)?
                        || (0..2).any(|i| (pixel[i] - lamp.at[i]).abs() >= lamp.radius)
                    {
                        continue;
                    }
                    // A light's pixel on the canvas takes the normal that its top left corner has.
                    let Grid { scale, shift, .. } = state.grid;
                    let corner = [0, 1].map(|i| {
                        (((point[i] + shift[i]) / scale[i]).floor() * scale[i] - shift[i]).max(0.0)
                            + 1e-3
                    });
                    let normal = match state.target {
                        Target::Canvas if state.grid.is_between_steps() => Err(Undecided),
                        Target::Canvas => ground.alone(strokes, corner).surface.normal(),
                        _ => things.surface.normal(),
                    };
                    let added = lamp.shine(pixel, normal?, *ambience, sides);
                    (0..3).for_each(|i| light.rgba[i] = (light.rgba[i] + added[i]).min(255.0));
                }
                let glow = things.surface.glow;
                (0..3).for_each(|i| light.rgba[i] += (255.0 - light.rgba[i]) * glow);
                light.slack = things.surface.slack;
                group(Ink { surface: things.surface, ..light.over(things, Blend::Multiply, None) })
            }
        };
        Ok(Ink { grid: None, ..ink })
    }

    fn thing(&self, thing: &Thing, ground: Ground, point: Point) -> Result<Ink, Undecided> {
        let (under, world) = ((ground.under)(point), self.state.grid.world(point)?);
        let [x, y] = [0, 1].map(|i| (world[i] - snap(thing.at[i])) as i64);
        let texel = match thing.kind {
            Kind::Offscreen(index) => {
                let rows = &ground.overlay.map_or(&self.offscreens, |it| it.0)[index];
                rows.get(y as usize).and_then(|row| row.get(x as usize)).copied()
            }
            _ => thing.texel(x, y)?.map(Ink::of),
        };
        let Some(mut texel) = texel else { return Ok(under) };
        if self.state.palette && thing.is_sprite() {
            let swapped = Ink::of(noise(1, 1).with_alpha(texel.rgba[3] as u8));
            if (0..3).all(|i| (texel.rgba[i] - swapped.rgba[i]).abs() <= texel.slack) {
                texel = if texel.slack > 0.0 {
                    Ink::OPEN
                } else {
                    Ink::of(RED.with_alpha(texel.rgba[3] as u8))
                };
            }
        }
        let texel = match thing.kind {
            Kind::Flashed => Ink::of(Color::WHITE.with_alpha(texel.rgba[3] as u8))
                .tinted(Color::WHITE.with_alpha(thing.color.a)),
            _ => texel.tinted(thing.color),
        };
        self.put(texel, thing.normal(x, y), under, point)
    }

    fn put(
        &self,
        mut ink: Ink,
        normal: Result<Pixel, Undecided>,
        under: Ink,
        point: Point,
    ) -> Result<Ink, Undecided> {
        let State { grid, blend, material, glows, .. } = &self.state;
        let world = grid.world(point)?;
        if material.is_some_and(|value| (world[0] as i64 + world[1] as i64 + value) & 1 == 0) {
            ink.rgba[..3].rotate_left(1);
        }
        let surface = match blend {
            Blend::Normal | Blend::Add => {
                Surface::of(ink, *blend, normal, *glows).over(under.surface)
            }
            _ => under.surface,
        };
        Ok(Ink {
            surface,
            ..ink.over(under, *blend, (!grid.is_between_steps()).then_some(grid.shift))
        })
    }
}
