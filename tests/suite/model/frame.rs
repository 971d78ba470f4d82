//! The frame rule: each thing is painted in order, on its own camera's grid. Each pixel is decided
//! by itself, by the simplest arithmetic.

use std::rc::Rc;

use pixelstage::*;

use super::calls::{Call, OFFSCREEN_SIZES, Scope, Shuffle};
use super::ink::Ink;
use super::things::{Kind, Thing};
use crate::common::{RED, noise};

pub const BACKDROP: Color = Color::hex(0x406080);

/// On the canvas, screen pixels from the viewport's corner. Elsewhere, the target's own pixels.
type Point = [f64; 2];

fn snap(x: f64) -> f64 {
    (x + 0.5).floor()
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Target {
    Canvas,
    Offscreen(usize),
    Overlay,
}

/// How a camera lays the world on a target.
#[derive(Clone, Copy, Debug)]
struct Grid {
    /// The target's pixels for each pixel of the grid.
    scale: [f64; 2],
    shift: [f64; 2],
    /// The zoomed world pixel of the grid's first.
    origin: [f64; 2],
    zoom: f64,
}

impl Grid {
    fn world(&self, point: Point) -> [f64; 2] {
        [0, 1].map(|i| {
            ((((point[i] + self.shift[i]) / self.scale[i]).floor() + self.origin[i]) / self.zoom)
                .floor()
        })
    }
}

#[derive(Clone, Debug, Default)]
struct Clips(Vec<(Grid, [f64; 4])>);

impl Clips {
    fn contain(&self, point: Point) -> bool {
        self.0.iter().all(|(grid, rect)| {
            (0..2)
                .all(|i| (0.0..snap(rect[2 + i])).contains(&(grid.world(point)[i] - snap(rect[i]))))
        })
    }
}

#[derive(Clone)]
struct State {
    target: Target,
    /// The scope that chose the target, which says where a camera puts things there.
    space: Option<Scope>,
    grid: Grid,
    clips: Clips,
    blend: Blend,
    palette: bool,
}

/// An offscreen canvas, row by row.
type Picture = Rc<Vec<Vec<Ink>>>;

/// One thing to paint. With no thing, a colour fills the clip.
#[derive(Clone)]
struct Stroke {
    state: State,
    thing: Result<Thing, Color>,
    /// The offscreen canvases as they were at the call.
    offscreens: [Picture; 2],
}

struct Sort {
    target: Target,
    /// An appended list has none: its things keep their order.
    depth: Option<i8>,
    held: Vec<(i8, Stroke)>,
}

pub struct Frame {
    layout: Layout,
    scale: [f64; 2],
    backdrop: Color,
    canvas: Vec<Stroke>,
    overlay: Vec<Stroke>,
    offscreens: [Picture; 2],
    sorts: Vec<Sort>,
    canvas_effects: Vec<(Shuffle, Clips)>,
    /// Each also says whether its clips are on the canvas.
    screen_effects: Vec<(Shuffle, Clips, bool)>,
    /// For each open offscreen scope, the effects that wait for its end.
    offscreen_effects: Vec<Vec<(Shuffle, Clips)>>,
    /// Every shift that there is on the canvas.
    shifts: Vec<[f64; 2]>,
    /// At a fractional multiplier the overlay has a rounding of its own, which other tests hold.
    is_open: bool,
}

impl Frame {
    pub fn new(layout: Layout, calls: &[Call]) -> Self {
        let blank =
            |(width, height)| Rc::new(vec![vec![Ink::default(); width as usize]; height as usize]);
        let (viewport, canvas) = (layout.viewport(), layout.canvas());
        // The scale that pixels are drawn at takes up the rounding of a viewport with bars.
        let scale = [(0, viewport.width, canvas.width), (1, viewport.height, canvas.height)].map(
            |(i, length, pixels)| {
                let drawn = f64::from(length) / f64::from(pixels);
                let last = |scale: f64| ((f64::from(pixels * 64) * scale - 0.5).ceil()) as u32;
                let far = layout.to_screen(CanvasRect::new(0, 0, pixels * 64, pixels * 64)).size();
                if [far.width, far.height][i] == last(drawn) { drawn } else { layout.scale()[i] }
            },
        );
        let mut frame = Self {
            layout,
            scale,
            backdrop: BACKDROP,
            canvas: Vec::new(),
            overlay: Vec::new(),
            offscreens: OFFSCREEN_SIZES.map(blank),
            sorts: Vec::new(),
            canvas_effects: Vec::new(),
            screen_effects: Vec::new(),
            offscreen_effects: Vec::new(),
            shifts: vec![[0.0; 2]],
            is_open: false,
        };
        frame.play(calls, &frame.start(Target::Canvas, None));
        frame
    }

    fn start(&self, target: Target, space: Option<Scope>) -> State {
        let grid = self.grid(space, [0.0; 2], 1.0, false);
        State { target, space, grid, clips: Clips::default(), blend: Blend::Normal, palette: false }
    }

    fn grid(&self, space: Option<Scope>, position: [f64; 2], zoom: f64, smooth: bool) -> Grid {
        let (stage, viewport) = (self.layout.stage(), self.layout.viewport());
        let axis = |i: usize| {
            let (scale, stage) = (self.scale[i], f64::from([stage.x, stage.y][i]));
            let is_fine = matches!(space, Some(Scope::Overlay));
            let zoomed = if smooth || is_fine { position[i] } else { snap(position[i]) } * zoom;
            let shift = snap((zoomed - zoomed.floor()) * scale);
            let (origin, shift) = if scale > 1.0 && shift < scale {
                (zoomed.floor(), shift)
            } else {
                (snap(zoomed), 0.0)
            };
            match space {
                None => (scale, shift, origin - stage),
                Some(Scope::Offscreen(_, true)) => (1.0, 0.0, origin - stage),
                Some(Scope::Overlay) => {
                    (scale, shift - f64::from([viewport.x, viewport.y][i]), origin - stage)
                }
                Some(_) => (1.0, 0.0, snap(position[i]) * zoom),
            }
        };
        let [x, y] = [0, 1].map(axis);
        Grid { scale: [x.0, y.0], shift: [x.1, y.1], origin: [x.2, y.2], zoom }
    }

    fn play(&mut self, calls: &[Call], state: &State) {
        let sort = |sorts: &[Sort]| sorts.iter().rposition(|sort| sort.target == state.target);
        for call in calls {
            let stroke =
                |thing| Stroke { state: state.clone(), thing, offscreens: self.offscreens.clone() };
            match (call, state.target) {
                (Call::Draw(thing), _) => self.add(stroke(Ok(*thing))),
                (Call::Clear(color), target)
                    if target == Target::Overlay || !state.clips.0.is_empty() =>
                {
                    self.add(stroke(Err(*color)))
                }
                (Call::Clear(color), target) => self.clear(target, *color),
                (Call::Depth(depth), _) => {
                    if let Some(Some(own)) =
                        sort(&self.sorts).map(|index| &mut self.sorts[index].depth)
                    {
                        *own = *depth;
                    }
                }
                (Call::CanvasEffect(effect), Target::Offscreen(_)) => {
                    self.offscreen_effects.last_mut().unwrap().push((*effect, state.clips.clone()))
                }
                (Call::CanvasEffect(effect), _) => {
                    self.canvas_effects.push((*effect, state.clips.clone()))
                }
                (Call::ScreenEffect(effect), target) => self.screen_effects.push((
                    *effect,
                    state.clips.clone(),
                    target == Target::Canvas,
                )),
                (Call::Scope(scope, inner), _) => self.scope(*scope, inner, state.clone()),
            }
        }
    }

    fn scope(&mut self, scope: Scope, calls: &[Call], mut state: State) {
        match scope {
            Scope::Camera(camera, zoom, smooth) => {
                state.grid = self.grid(
                    state.space,
                    [camera.position.x, camera.position.y],
                    zoom.into(),
                    smooth,
                );
                self.shifts.extend((state.target == Target::Canvas).then_some(state.grid.shift));
            }
            Scope::Clip(rect) => state.clips.0.push((state.grid, rect)),
            Scope::Blend(blend) => state.blend = blend,
            Scope::Palette => state.palette = true,
            Scope::Sorted | Scope::Appended => {
                let depth = matches!(scope, Scope::Sorted).then_some(0);
                self.sorts.push(Sort { target: state.target, depth, held: Vec::new() });
            }
            Scope::Offscreen(index, _) => {
                state = self.start(Target::Offscreen(index), Some(scope));
                self.offscreen_effects.push(Vec::new());
            }
            Scope::Overlay | Scope::Screen => {
                state = self.start(Target::Overlay, Some(scope));
                self.is_open |= matches!(scope, Scope::Overlay) && !self.layout.is_pixel_perfect();
            }
        }
        self.play(calls, &state);
        if let Scope::Sorted | Scope::Appended = scope {
            let mut held = self.sorts.pop().unwrap().held;
            held.sort_by_key(|(depth, _)| *depth);
            held.into_iter().for_each(|(_, stroke)| self.add(stroke));
        } else if let Scope::Offscreen(index, _) = scope {
            for (effect, clips) in self.offscreen_effects.pop().unwrap() {
                let (before, (width, height)) =
                    (self.offscreens[index].clone(), OFFSCREEN_SIZES[index]);
                let read = |[x, y]: Point| before[y as usize][x as usize];
                self.repaint(index, |point, ink| match clips.contain(point) {
                    true => {
                        let moved = shuffle(
                            effect,
                            point,
                            Some([0.0; 2]),
                            [1.0; 2],
                            [width, height].map(f64::from),
                            read,
                        );
                        // Straight alpha cannot say what becomes of light with no alpha.
                        if ink.glows() || moved.glows() { Ink::OPEN } else { moved }
                    }
                    false => ink,
                });
            }
        }
    }

    fn add(&mut self, stroke: Stroke) {
        match (
            self.sorts.iter_mut().rfind(|sort| sort.target == stroke.state.target),
            stroke.state.target,
        ) {
            (Some(sort), _) => sort.held.push((sort.depth.unwrap_or(0), stroke)),
            (None, Target::Canvas) => self.canvas.push(stroke),
            (None, Target::Overlay) => self.overlay.push(stroke),
            (None, Target::Offscreen(index)) => {
                self.repaint(index, |point, under| stroke.over(under, point, &stroke.offscreens))
            }
        }
    }

    fn clear(&mut self, target: Target, color: Color) {
        self.sorts
            .iter_mut()
            .filter(|sort| sort.target == target)
            .for_each(|sort| sort.held.clear());
        if let Target::Offscreen(index) = target {
            return self.repaint(index, |_, _| Ink::of(color));
        }
        self.canvas.clear();
        self.backdrop = color.with_alpha(255);
    }

    fn repaint(&mut self, index: usize, paint: impl Fn(Point, Ink) -> Ink) {
        for (row, y) in Rc::make_mut(&mut self.offscreens[index]).iter_mut().zip(0..) {
            for (ink, x) in row.iter_mut().zip(0..) {
                *ink = paint([f64::from(x) + 0.5, f64::from(y) + 0.5], *ink);
            }
        }
    }

    /// The canvas after its first `effects`.
    fn canvas_at(&self, point: Point, effects: usize) -> Ink {
        let Some((effect, clips)) = self.canvas_effects[..effects].last() else {
            return self.canvas.iter().fold(Ink::of(self.backdrop), |under, stroke| {
                stroke.over(under, point, &stroke.offscreens)
            });
        };
        let read = |point| self.canvas_at(point, effects - 1);
        if !clips.contain(point) {
            return read(point);
        }
        let canvas = self.layout.canvas();
        let size =
            [f64::from(canvas.width) * self.scale[0], f64::from(canvas.height) * self.scale[1]];
        shuffle(*effect, point, self.canvas_at(point, 0).grid, self.scale, size, read)
    }

    /// The screen after its first `effects`.
    fn screen_at(&self, point: Point, effects: usize) -> Ink {
        let viewport = self.layout.viewport();
        let on_canvas = [point[0] - f64::from(viewport.x), point[1] - f64::from(viewport.y)];
        let is_inside =
            self.layout.to_canvas(ScreenPoint::new(point[0] as i32, point[1] as i32)).inside;
        // At a fractional multiplier such a pixel is a blend, which other tests hold to its coverage.
        let straddles = self.shifts.iter().any(|shift| {
            let pixel =
                |i: usize, reach: f64| ((on_canvas[i] + reach + shift[i]) / self.scale[i]).floor();
            (0..2).any(|i| pixel(i, -0.4999) != pixel(i, 0.4999))
        });
        if let Some((effect, clips, are_on_canvas)) = self.screen_effects[..effects].last() {
            let (read, size) =
                (|point| self.screen_at(point, effects - 1), self.layout.screen().size);
            let on_overlay =
                |(grid, _): &(Grid, _)| grid.scale != [1.0; 2] || grid.shift != [0.0; 2];
            let keeps_off_bars =
                !clips.0.is_empty() && (*are_on_canvas || clips.0.iter().any(on_overlay));
            return match clips.contain(if *are_on_canvas { on_canvas } else { point }) {
                _ if !clips.0.is_empty() && (straddles || !is_inside && !keeps_off_bars) => {
                    Ink::OPEN
                }
                true if is_inside || !keeps_off_bars => shuffle(
                    *effect,
                    point,
                    Some([0.0; 2]),
                    [1.0; 2],
                    [size.width, size.height].map(f64::from),
                    read,
                ),
                _ => read(point),
            };
        }
        let under = match (is_inside, straddles) {
            (false, _) => Ink::of(Color::BLACK),
            (true, true) => Ink::OPEN,
            (true, false) => self.canvas_at(on_canvas, self.canvas_effects.len()),
        };
        let strokes = self
            .overlay
            .iter()
            .filter(|it| is_inside || matches!(it.state.space, Some(Scope::Screen)));
        strokes.fold(under, |under, stroke| stroke.over(under, point, &self.offscreens))
    }

    pub fn pixel(&self, x: u32, y: u32) -> Ink {
        if self.is_open {
            return Ink::OPEN;
        }
        self.screen_at([f64::from(x) + 0.5, f64::from(y) + 0.5], self.screen_effects.len())
    }
}

impl Stroke {
    fn over(&self, under: Ink, point: Point, offscreens: &[Picture; 2]) -> Ink {
        let State { grid, clips, blend, palette, .. } = &self.state;
        if !clips.contain(point) {
            return under;
        }
        let thing = match self.thing {
            Ok(thing) => thing,
            Err(color) => return Ink::of(color).over(under, *blend, grid.shift),
        };
        let [x, y] = [0, 1].map(|i| (grid.world(point)[i] - snap(thing.at[i])) as i64);
        let texel = match thing.kind {
            Kind::Offscreen(index) => {
                offscreens[index].get(y as usize).and_then(|row| row.get(x as usize)).copied()
            }
            _ => thing.texel(x, y).map_or(Some(Ink::OPEN), |texel| texel.map(Ink::of)),
        };
        let Some(mut texel) = texel else { return under };
        if *palette && thing.is_sprite() {
            let swapped = Ink::of(noise(1, 1).with_alpha(texel.rgba[3] as u8));
            if (0..3).all(|i| (texel.rgba[i] - swapped.rgba[i]).abs() <= texel.slack) {
                texel = if texel.slack > 0.0 {
                    Ink::OPEN
                } else {
                    Ink::of(RED.with_alpha(texel.rgba[3] as u8))
                };
            }
        }
        let tint = if thing.kind == Kind::Flashed {
            Color::WHITE.with_alpha(thing.color.a)
        } else {
            thing.color
        };
        texel.tinted(tint).over(under, *blend, grid.shift)
    }
}

/// The effect at `point` of a picture of `size`, whose pixels there lie on the grid `shift`.
fn shuffle(
    effect: Shuffle,
    point: Point,
    shift: Option<[f64; 2]>,
    scale: [f64; 2],
    size: [f64; 2],
    read: impl Fn(Point) -> Ink,
) -> Ink {
    let mut ink = read(
        [0, 1].map(|i| (point[i] + effect.step[i] as f64 * scale[i]).clamp(1e-6, size[i] - 1e-6)),
    );
    let at = shift.map(|shift| {
        (0..2).map(|i| ((point[i] + shift[i]) / scale[i]).floor() as i64).sum::<i64>()
    });
    match at {
        None if effect.chequered => return Ink::OPEN,
        Some(at) if effect.chequered && at % 2 == 1 => {}
        _ => ink.rgba[..3].rotate_left(1),
    }
    ink
}
