//! Which calls of a traced list touched a pixel. Boxes choose the suspects, and the renderer is
//! asked about each, since only it knows what a sprite, a tile or a shader leaves transparent.

use super::assets::Caller;
use super::command::{Batch, Command, Destination, Placement, SurfaceKind};
use super::draw_list::DrawList;
use super::fine_rect::FineRect;
use super::recording::{Backdrop, MAX_QUADS, Stage};
use super::runs::TargetId;
use super::step::{Action, Step};
use super::transform::Bounds;
use crate::Error;
use crate::content::Color;
use crate::layout::{Layout, ScreenPoint};

/// How much of a pixel some quads cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cover {
    None,
    Partly,
    Wholly,
}

/// The calls that touched the pixel in a target or a group of it, the lowest first.
#[derive(Default)]
struct Group {
    calls: Vec<Caller>,
    cover: Option<Cover>,
}

impl DrawList {
    /// Says whether the frames from now on note the call that made each quad.
    pub(crate) fn trace(&mut self, is_traced: bool) {
        self.untraced_quads = if is_traced { 0 } else { MAX_QUADS };
    }

    /// Shows a [probe](Self::calls_at) on this colour.
    pub(crate) fn probe_on(&mut self, color: Color) {
        self.recording.backdrop = Some(Backdrop::Color(color));
    }

    /// The calls that touched `pixel`, topmost first and each once. `probe` becomes a list of one
    /// suspect's quads at a time, and `cover_of` must render it.
    pub(crate) fn calls_at<P>(
        &self,
        pixel: ScreenPoint,
        probe: &mut P,
        list_of: fn(&mut P) -> &mut Self,
        mut cover_of: impl FnMut(&mut P) -> Result<Cover, Error>,
    ) -> Result<Vec<Caller>, Error> {
        *list_of(probe) = self.without_commands();
        let mut ask = |batch: Batch| {
            list_of(probe).recording.commands = vec![Command::Draw(batch)];
            cover_of(probe)
        };
        let effects = |stages: &'static [Stage]| {
            let calls = self.recording.effects.iter().filter(|it| stages.contains(&it.stage));
            let calls = calls.filter(|call| {
                let on_canvas = call.stage != Stage::Overlay;
                call.clip.is_none_or(|clip| holds(clip, on_canvas, pixel, &self.layout))
            });
            calls.map(|call| call.caller)
        };
        let mut calls = Vec::new();
        if self.layout.to_canvas(pixel).inside {
            calls.extend(self.recording.backdrop_caller);
            calls.extend(self.calls_on(TargetId::Canvas, pixel, &mut ask)?);
            calls.extend(effects(&[Stage::Canvas]));
        }
        calls.extend(self.calls_on(TargetId::Overlay, pixel, &mut ask)?);
        calls.extend(effects(&[Stage::Screen, Stage::Overlay]));
        let mut seen = std::collections::HashSet::new();
        Ok(calls.into_iter().rev().filter(|call| seen.insert(*call)).collect())
    }

    /// A copy that draws nothing, and so leaves the offscreen canvases as they are.
    fn without_commands(&self) -> Self {
        let mut bare = self.clone();
        bare.split();
        let recording = &mut bare.recording;
        recording.commands.clear();
        recording.steps.clear();
        recording.effects.iter_mut().for_each(|call| call.stage = Stage::Scope);
        recording.copies = 0;
        bare
    }

    fn calls_on(
        &self,
        target: TargetId,
        pixel: ScreenPoint,
        ask: &mut impl FnMut(Batch) -> Result<Cover, Error>,
    ) -> Result<Vec<Caller>, Error> {
        let (recording, mut groups) = (&self.recording, vec![Group::default()]);
        for command in self.commands() {
            let Command::Draw(batch) = command else { continue };
            if TargetId::from(batch.destination) != target {
                continue;
            }
            let mut start = batch.instances.start;
            let callers = &recording.callers[start as usize..batch.instances.end as usize];
            if let Some(step) = batch.step {
                let Step { action, window, .. } = recording.steps[step as usize];
                let is_inside = holds(window, batch.is_on_canvas(), pixel, &self.layout);
                take_step(&mut groups, action, callers[0], is_inside);
                continue;
            }
            let Some(group) = groups.last_mut() else { continue };
            let near = surroundings(pixel, batch.destination, &self.layout);
            for run in callers.chunk_by(|a, b| a == b) {
                let instances = start..start + run.len() as u32;
                start = instances.end;
                let quads = &recording.instances[instances.start as usize..start as usize];
                if quads.iter().all(|quad| near.intersect(quad.rect().into()).is_empty()) {
                    continue;
                }
                let mut alone = Batch { instances, copy: None, ..batch.clone() };
                alone.key.surface = SurfaceKind::Unlit;
                let cover = ask(alone)?;
                if cover > Cover::None {
                    group.calls.push(run[0]);
                    group.cover = group.cover.max(Some(cover));
                }
            }
        }
        Ok(groups.into_iter().flat_map(|group| group.calls).collect())
    }
}

fn take_step(groups: &mut Vec<Group>, action: Action, caller: Caller, is_inside: bool) {
    let mut pop = || groups.pop().unwrap_or_default();
    let mut ended = match action {
        Action::Begin
        | Action::BeginMask
        | Action::BeginMasked
        | Action::BeginLit
        | Action::BeginLights(_) => return groups.push(Group::default()),
        Action::EffectUnder(_) => Group::default(),
        Action::EndEffect(_) => pop(),
        Action::EndMask { inverse } => {
            let (things, shape) = (pop(), pop());
            let is_hidden =
                if inverse { shape.cover == Some(Cover::Wholly) } else { shape.cover.is_none() };
            if is_hidden || things.calls.is_empty() {
                return;
            }
            Group { calls: [things.calls, shape.calls].concat(), ..things }
        }
        Action::EndLit => {
            let (lights, things) = (pop(), pop());
            if things.calls.is_empty() {
                return;
            }
            Group { calls: [things.calls, lights.calls].concat(), ..things }
        }
    };
    if let (true, Some(outer)) = (is_inside, groups.last_mut()) {
        ended.calls.push(caller);
        outer.calls.append(&mut ended.calls);
        outer.cover = outer.cover.max(ended.cover);
    }
}

/// Whether a clip on the canvas, or on the overlay, reaches a screen pixel.
fn holds(clip: FineRect, on_canvas: bool, pixel: ScreenPoint, layout: &Layout) -> bool {
    if !on_canvas {
        return clip.whole_pixels().contains(pixel);
    }
    // A filter blends each screen pixel's neighbours into it.
    let slack = i64::from(!layout.is_pixel_perfect());
    (0..2).all(|i| {
        let on_screen =
            |(edge, shift): (i64, u16)| layout.axes[i].screen_pixel(edge) - i64::from(shift);
        let ([near, far], at) = (clip.edges(i, layout.canvas()), pixel.coordinates()[i]);
        near.is_none_or(|it| on_screen(it) - slack <= at)
            && far.is_none_or(|it| at < on_screen(it) + slack)
    })
}

/// The pixels of `destination` that a shift or a filter could bring to a screen pixel.
fn surroundings(pixel: ScreenPoint, destination: Destination, layout: &Layout) -> Bounds {
    let at = pixel.coordinates();
    let Destination::Canvas(Placement { stretch, .. }) = destination else {
        return Bounds { start: at, end: at.map(|it| it + 1) };
    };
    let edge = |step: i64| {
        [0, 1].map(|i| {
            let edge = layout.axes[i].canvas_pixel(at[i] + step);
            let unstretched = stretch.map(|it| (edge as f32 / it.factor + it.phase[i]) as i64);
            unstretched.unwrap_or(edge) + 2 * step
        })
    };
    Bounds { start: edge(-1), end: edge(1) }
}
