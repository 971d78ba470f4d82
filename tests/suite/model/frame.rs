//! The frame rule: each thing is painted in order, on its own camera's grid. Each pixel is decided
//! by itself, by the simplest arithmetic.

use std::rc::Rc;

use pixelstage::*;

use super::calls::{Call, OFFSCREEN_SIZES, Scope, Shuffle};
use super::framebuffer::Video;
use super::grid::{Clips, Grid, Point, snap};
use super::ink::Ink;
use super::lighting::{Lamp, Pixel, sides, sides_of_cells};
use super::stroke::{Ground, Paint, Picture, State, Stroke, Target};
use super::things::{AROUND, Kind, Thing};

pub const BACKDROP: Color = Color::hex(0x406080);

/// Strokes that are held back: to be sorted, or for a group.
struct Held {
    target: Target,
    /// Without one they keep their order.
    depth: Option<i8>,
    is_group: bool,
    strokes: Vec<(i8, Stroke)>,
}

#[derive(Default)]
struct Lit {
    lamps: Vec<(Lamp, State)>,
    sides: Vec<[Pixel; 2]>,
}

pub struct Frame {
    layout: Layout,
    scale: [f64; 2],
    backdrop: Color,
    /// If it is there, it stands in for the backdrop.
    video: Option<Video>,
    canvas: Vec<Stroke>,
    overlay: Vec<Stroke>,
    offscreens: [Picture; 2],
    held: Vec<Held>,
    lit: Vec<Lit>,
    canvas_effects: Vec<(Shuffle, Clips)>,
    /// Each also says whether its clips are on the canvas.
    screen_effects: Vec<(Shuffle, Clips, bool)>,
    /// For each open offscreen scope, the effects that wait for its end.
    offscreen_effects: Vec<Vec<(Shuffle, Clips)>>,
    /// Every shift that there is on the canvas.
    shifts: Vec<[f64; 2]>,
    /// At a fractional multiplier the overlay and zooms between steps round in their own ways.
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
            video: None,
            canvas: Vec::new(),
            overlay: Vec::new(),
            offscreens: OFFSCREEN_SIZES.map(blank),
            held: Vec::new(),
            lit: Vec::new(),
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
        State {
            target,
            space,
            grid,
            clips: Clips::default(),
            blend: Blend::Normal,
            palette: false,
            material: None,
            glows: false,
        }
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
                None if zoom.fract() != 0.0 => (scale, 0.0, position[i] * zoom - stage),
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
        for call in calls {
            let is_grouped =
                self.held.iter().any(|held| held.is_group && held.target == state.target);
            let fills = is_grouped
                || state.target == Target::Overlay
                || !state.clips.0.is_empty()
                || state.material.is_some();
            match (call, state.target) {
                (Call::Draw(thing), _) => self.paint(state, Paint::Thing(*thing)),
                (Call::Outlined(text, outline), _) => {
                    for offset in AROUND {
                        let at = [0, 1].map(|i| text.at[i] + f64::from(offset[i]));
                        self.paint(state, Paint::Thing(Thing { at, color: *outline, ..*text }));
                    }
                    self.paint(state, Paint::Thing(*text));
                }
                (Call::Clear(color), _) if fills => self.paint(state, Paint::Fill(*color)),
                (Call::Clear(color), target) => self.clear(target, *color),
                (Call::Framebuffer(video), _) => {
                    self.clear(Target::Canvas, Color::BLACK);
                    self.video = Some(*video);
                }
                (Call::Depth(depth), target) => {
                    if let Some(Held { depth: Some(own), .. }) = self.innermost(target) {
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
                (Call::EffectUnder(rect, effect), _) => {
                    let mut state = state.clone();
                    state.clips.0.push((state.grid, *rect));
                    self.paint(&state, Paint::Under(*effect));
                }
                (Call::Mask(shape, inner, inverse), _) => {
                    let shape = self.group(
                        shape,
                        &State { blend: Blend::Normal, material: None, ..state.clone() },
                    );
                    let inner = self.group(inner, state);
                    self.paint(state, Paint::Mask(shape, inner, *inverse));
                }
                (Call::Light(lamp), _) => {
                    self.lit.last_mut().unwrap().lamps.push((*lamp, state.clone()))
                }
                (Call::Shadow(thing), _) => {
                    self.lit.last_mut().unwrap().sides.extend(sides_of(thing))
                }
                (Call::Scope(scope, inner), _) => self.scope(*scope, inner, state.clone()),
            }
        }
    }

    fn scope(&mut self, scope: Scope, calls: &[Call], mut state: State) {
        let isolated = State { blend: Blend::Normal, ..state.clone() };
        match scope {
            Scope::Camera(camera, zoom, smooth) => {
                state.grid =
                    self.grid(state.space, [camera.position.x, camera.position.y], zoom, smooth);
                self.shifts.extend((state.target == Target::Canvas).then_some(state.grid.shift));
                self.is_open |= state.grid.is_between_steps() && !self.layout.is_pixel_perfect();
            }
            Scope::Clip(rect) => state.clips.0.push((state.grid, rect)),
            Scope::Blend(blend) => state.blend = blend,
            Scope::Palette => state.palette = true,
            Scope::Material(value) => state.material = Some(value.into()),
            Scope::Glow => state.glows = true,
            Scope::Sorted | Scope::Appended => {
                let strokes = self.hold(calls, &state, matches!(scope, Scope::Sorted), false);
                return strokes.into_iter().for_each(|stroke| self.add(stroke));
            }
            Scope::Effect(effect) => {
                let strokes = self.group(calls, &isolated);
                return self.paint(&state, Paint::Effect(effect, strokes));
            }
            Scope::Lit(ambience) => {
                self.lit.push(Lit::default());
                let strokes = self.group(calls, &State { glows: false, ..isolated });
                let Lit { lamps, sides } = self.lit.pop().unwrap();
                return self.paint(&state, Paint::Lit(ambience, strokes, lamps, sides));
            }
            Scope::Offscreen(index, _) => {
                self.offscreen_effects.push(Vec::new());
                self.play(calls, &self.start(Target::Offscreen(index), Some(scope)));
                for (effect, clips) in self.offscreen_effects.pop().unwrap() {
                    let state =
                        State { clips, ..self.start(Target::Offscreen(index), Some(scope)) };
                    self.repaint(
                        index,
                        &Stroke {
                            state,
                            paint: Paint::Under(effect),
                            offscreens: self.offscreens.clone(),
                        },
                    );
                }
                return;
            }
            Scope::Overlay | Scope::Screen => {
                state = self.start(Target::Overlay, Some(scope));
                self.is_open |= matches!(scope, Scope::Overlay) && !self.layout.is_pixel_perfect();
            }
        }
        self.play(calls, &state);
    }

    fn innermost(&mut self, target: Target) -> Option<&mut Held> {
        self.held.iter_mut().rfind(|held| held.target == target)
    }

    fn hold(&mut self, calls: &[Call], state: &State, sorts: bool, is_group: bool) -> Vec<Stroke> {
        self.held.push(Held {
            target: state.target,
            depth: sorts.then_some(0),
            is_group,
            strokes: Vec::new(),
        });
        self.play(calls, state);
        let mut strokes = self.held.pop().unwrap().strokes;
        strokes.sort_by_key(|(depth, _)| *depth);
        strokes.into_iter().map(|(_, stroke)| stroke).collect()
    }

    /// A group inside `sorted` sorts its own things.
    fn group(&mut self, calls: &[Call], state: &State) -> Vec<Stroke> {
        let sorts = self.innermost(state.target).is_some_and(|held| held.depth.is_some());
        self.hold(calls, state, sorts, true)
    }

    fn paint(&mut self, state: &State, paint: Paint) {
        self.add(Stroke { state: state.clone(), paint, offscreens: self.offscreens.clone() });
    }

    fn add(&mut self, stroke: Stroke) {
        match (self.innermost(stroke.state.target), stroke.state.target) {
            (Some(held), _) => held.strokes.push((held.depth.unwrap_or(0), stroke)),
            (None, Target::Canvas) => self.canvas.push(stroke),
            (None, Target::Overlay) => self.overlay.push(stroke),
            (None, Target::Offscreen(index)) => self.repaint(index, &stroke),
        }
    }

    fn clear(&mut self, target: Target, color: Color) {
        self.held
            .iter_mut()
            .filter(|held| held.target == target)
            .for_each(|held| held.strokes.clear());
        if let Target::Offscreen(index) = target {
            return Rc::make_mut(&mut self.offscreens[index])
                .iter_mut()
                .for_each(|row| row.fill(Ink::of(color)));
        }
        self.canvas.clear();
        (self.backdrop, self.video) = (color.with_alpha(255), None);
    }

    fn backdrop_at(&self, point: Point) -> Ink {
        let Some(video) = self.video else { return Ink::of(self.backdrop) };
        let pixel = [0, 1].map(|i| (point[i] / self.scale[i]).floor() as i64);
        Ink { grid: Some([0.0; 2]), ..Ink::of(video.color_at(&self.layout, pixel)) }
    }

    fn repaint(&mut self, index: usize, stroke: &Stroke) {
        let (before, (width, height)) = (self.offscreens[index].clone(), OFFSCREEN_SIZES[index]);
        let under = &|[x, y]: Point| before[y as usize][x as usize];
        let ground = Ground {
            size: [width, height].map(f64::from),
            scale: [1.0; 2],
            is_opaque: false,
            under,
            overlay: None,
        };
        let pixel = |x: u32, y: u32| {
            ground.painted(std::slice::from_ref(stroke), [x, y].map(|it| f64::from(it) + 0.5))
        };
        self.offscreens[index] =
            Rc::new((0..height).map(|y| (0..width).map(|x| pixel(x, y)).collect()).collect());
    }

    /// The canvas after its first `effects`.
    fn canvas_at(&self, point: Point, effects: usize) -> Ink {
        let canvas = self.layout.canvas();
        let size =
            [f64::from(canvas.width) * self.scale[0], f64::from(canvas.height) * self.scale[1]];
        let ground = Ground {
            size,
            scale: self.scale,
            is_opaque: true,
            under: &|point| self.backdrop_at(point),
            overlay: None,
        };
        let Some((effect, clips)) = self.canvas_effects[..effects].last() else {
            return ground.painted(&self.canvas, point);
        };
        let read = |point| self.canvas_at(point, effects - 1);
        match clips.contain(point) {
            Ok(true) => ground.shuffled(*effect, point, self.canvas_at(point, 0).grid, read),
            Ok(false) => read(point),
            Err(_) => Ink::OPEN,
        }
    }

    fn is_inside(&self, point: Point) -> bool {
        self.layout.to_canvas(ScreenPoint::new(point[0] as i32, point[1] as i32)).inside
    }

    fn on_canvas(&self, point: Point) -> Point {
        [
            point[0] - f64::from(self.layout.viewport().x),
            point[1] - f64::from(self.layout.viewport().y),
        ]
    }

    /// At a fractional multiplier such a pixel is a blend, which other tests hold to its coverage.
    fn straddles(&self, point: Point) -> bool {
        self.shifts.iter().any(|shift| {
            let pixel = |i: usize, reach: f64| {
                ((self.on_canvas(point.map(|it| it.floor() + 0.5))[i] + reach + shift[i])
                    / self.scale[i])
                    .floor()
            };
            (0..2).any(|i| pixel(i, -0.4999) != pixel(i, 0.4999))
        })
    }

    /// The screen after its first `effects`.
    fn screen_at(&self, point: Point, effects: usize) -> Ink {
        let under = &|point: Point| match (self.is_inside(point), self.straddles(point)) {
            (false, _) => Ink::of(Color::BLACK),
            (true, true) => Ink::OPEN,
            (true, false) => self.canvas_at(
                self.on_canvas(point.map(|it| it.floor() + 0.5)),
                self.canvas_effects.len(),
            ),
        };
        let (size, is_inside) = (self.layout.screen().size, &|point| self.is_inside(point));
        let size = [size.width, size.height].map(f64::from);
        let ground = Ground {
            size,
            scale: [1.0; 2],
            is_opaque: true,
            under,
            overlay: Some((&self.offscreens, is_inside)),
        };
        let Some((effect, clips, are_on_canvas)) = self.screen_effects[..effects].last() else {
            return ground.painted(&self.overlay, point);
        };
        let read = |point| self.screen_at(point, effects - 1);
        let is_doubtful = !clips.0.is_empty()
            && (self.straddles(point) || !self.is_inside(point) && !are_on_canvas);
        match clips.contain(if *are_on_canvas { self.on_canvas(point) } else { point }) {
            Ok(true) if !is_doubtful && (clips.0.is_empty() || self.is_inside(point)) => {
                ground.shuffled(*effect, point, Some([0.0; 2]), read)
            }
            Ok(_) if !is_doubtful => read(point),
            _ => Ink::OPEN,
        }
    }

    pub fn pixel(&self, x: u32, y: u32) -> Ink {
        let point = [f64::from(x) + 0.5, f64::from(y) + 0.5];
        let mut ink =
            if self.is_open { Ink::OPEN } else { self.screen_at(point, self.screen_effects.len()) };
        ink.rgba[3] = 255.0;
        ink
    }
}

fn sides_of(thing: &Thing) -> Vec<[Pixel; 2]> {
    let ([x, y], [w, h]) = (thing.at.map(|it| snap(it) as i64), thing.size.map(|side| side / 3));
    match thing.kind {
        Kind::Tiles | Kind::Text | Kind::Offscreen(1) => {
            sides_of_cells([x, y], 4, [4, 3], |x, y| (x * y + x) % 3 != 0)
        }
        Kind::Polygon | Kind::Triangle | Kind::Offscreen(0) => {
            sides(&thing.corners().map(|corner| [x + corner[0], y + corner[1]]))
        }
        _ => sides(&[[x, y], [x + w, y], [x + w, y + h], [x, y + h]]),
    }
}
