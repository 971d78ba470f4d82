//! A draw list checked against the store that it is drawn from. The list itself is not changed.

use super::assets::Caller;
use super::command::{Batch, Blend, Command, Destination, SurfaceKind};
use super::draw_list::DrawList;
use super::instance::{Affine, Extra, Instance};
use super::recording::Recording;
use super::shadow_edges;
use super::step::Action;
use crate::content::Store;
use crate::layout::Layout;
use crate::{Error, Mistake};
use std::ops::Deref;

/// Each is tested for each pixel of the light. Past these, a light casts no shadows.
const MAX_EDGES: usize = 4096;
const MAX_EDGES_IN_FRAME: usize = 1 << 20;

/// A list's own slice until it is changed, and then a copy in memory that is kept between frames.
pub(crate) struct CopyOnWrite<'a, T> {
    original: Option<&'a [T]>,
    copy: &'a mut Vec<T>,
}

impl<T: Copy> CopyOnWrite<'_, T> {
    pub fn to_mut(&mut self) -> &mut Vec<T> {
        if let Some(original) = self.original.take() {
            self.copy.clear();
            self.copy.extend_from_slice(original);
        }
        self.copy
    }

    /// Takes the items of `other`, and leaves it some spare memory.
    pub fn swap(&mut self, other: &mut Vec<T>) {
        self.original = None;
        std::mem::swap(self.copy, other);
    }
}

impl<T> Deref for CopyOnWrite<'_, T> {
    type Target = [T];
    fn deref(&self) -> &[T] {
        self.original.unwrap_or(self.copy)
    }
}

/// The memory of a [`Resolved`], kept so that a steady frame allocates nothing.
#[derive(Default)]
pub(crate) struct ResolvedScratch {
    commands: Vec<Command>,
    instances: Vec<Instance>,
    unfolded: Vec<Instance>,
    extras: Vec<Extra>,
}

/// What is to be drawn: the list without its mistakes, and with the store's part filled in.
pub(crate) struct Resolved<'a> {
    pub layout: Layout,
    pub recording: &'a Recording,
    pub commands: &'a mut Vec<Command>,
    pub instances: CopyOnWrite<'a, Instance>,
    pub extras: CopyOnWrite<'a, Extra>,
    pub mistakes: Vec<Mistake>,
    /// The serials of the entries that cannot be drawn.
    pub unsound: foldhash::HashSet<u64>,
    /// Whether anything that is lit glows or has normals.
    pub has_surfaces: bool,
    /// Whether there is an `effect_under`, which can read outside its clip.
    pub reads_under: bool,
}

impl<'a> Resolved<'a> {
    /// `max_side` is the longest side of the device's textures.
    pub fn new(
        list: &'a DrawList,
        store: &mut Store,
        max_side: u32,
        scratch: &'a mut ResolvedScratch,
    ) -> Self {
        let (recording, ResolvedScratch { commands, instances, unfolded, extras }) =
            (&list.recording, scratch);
        commands.clear();
        commands.extend(list.commands());
        let mut resolved = Self {
            layout: list.layout,
            recording,
            commands,
            instances: CopyOnWrite { original: Some(&recording.instances), copy: instances },
            extras: CopyOnWrite { original: Some(&recording.extras), copy: extras },
            mistakes: Vec::new(),
            unsound: Default::default(),
            has_surfaces: false,
            reads_under: recording
                .steps
                .iter()
                .any(|step| matches!(step.action, Action::EffectUnder(_))),
        };
        for slip in &recording.slips {
            resolved.report(
                slip.caller,
                slip.asset.and_then(|it| store.describe(it)),
                slip.cause.clone(),
            );
        }
        resolved.play_tile_animations(store);
        resolved.find_shadows(store);
        resolved.leave_out_mistakes(store, max_side);
        resolved.relocate_glyphs(store);
        resolved.note_added_light(store);
        resolved.unpack_steps(store);
        resolved.drop_what_is_cleared();
        resolved.unfold_outlines(store, unfolded);
        resolved
    }

    pub fn instances_of(&self, batch: &Batch) -> &[Instance] {
        &self.instances[batch.instances.start as usize..batch.instances.end as usize]
    }

    pub fn batches(&self) -> impl Iterator<Item = &Batch> + Clone {
        self.commands.iter().filter_map(Command::batch)
    }

    pub(super) fn report(&mut self, location: Caller, asset: Option<String>, cause: Error) {
        self.mistakes.push(Mistake { location, asset, cause });
    }

    fn play_tile_animations(&mut self, store: &Store) {
        for command in self.commands.iter_mut() {
            let Command::Draw(batch) = command else { continue };
            let Some((map, seconds)) = batch.map else { continue };
            let animations = store.tile_animations(map).unwrap_or_default();
            if !animations.is_empty() {
                let (quad, extras) =
                    (self.instances[batch.instances.start as usize], self.extras.to_mut());
                let table = [extras.len() as u32, animations.len() as u32];
                Affine::at_mut(extras, quad.source.index()).table = table;
                extras
                    .extend(animations.iter().map(|animation| [animation.at(seconds).0, 0, 0, 0]));
                batch.key.features.animation = true;
            }
        }
    }

    fn find_shadows(&mut self, store: &Store) {
        let shadows = &self.recording.shadows;
        for light in &shadows.lights {
            let extras = self.extras.to_mut();
            let first = extras.len();
            shadow_edges::find(light, shadows, store, extras);
            let counted =
                Error::check_count("edges that shade one light", extras.len() - first, MAX_EDGES)
                    .and(Error::check_count(
                        "edges that shade lights in one frame",
                        extras.len() - self.recording.extras.len(),
                        MAX_EDGES_IN_FRAME,
                    ));
            if let Err(cause) = counted {
                extras.truncate(first);
                self.report(light.caller, None, cause);
                continue;
            }
            Affine::at_mut(extras, light.extra).table =
                [first as u32, (extras.len() - first) as u32];
        }
    }

    fn unpack_steps(&mut self, store: &Store) {
        if self.recording.steps.is_empty() {
            return;
        }
        for command in self.commands.iter_mut() {
            let Command::Draw(Batch { destination, key, page, step, .. }) = *command else {
                continue;
            };
            self.has_surfaces |= key.surface == SurfaceKind::Glowing
                || key.surface == SurfaceKind::Lit && store.normals_of(page).is_some();
            if let Some(step) = step {
                *command = Command::Step {
                    destination,
                    step: self.recording.steps[step as usize],
                    blend: key.blend,
                };
            }
        }
    }

    /// Each clear of an offscreen canvas is a pass, and what comes just before one is never seen.
    fn drop_what_is_cleared(&mut self) {
        let mut cleared = None;
        self.commands.reverse();
        self.commands.retain(|command| {
            let is_drawing = matches!(command, Command::Draw(_) | Command::Clear { .. });
            let is_lost = is_drawing && cleared.is_some() && command.offscreen() == cleared;
            if !is_lost {
                cleared =
                    if let Command::Clear { canvas, .. } = command { Some(*canvas) } else { None };
            }
            !is_lost
        });
        self.commands.reverse();
    }

    /// Marks the offscreen canvases that light is added to, directly or from another.
    fn note_added_light(&self, store: &mut Store) {
        for batch in self.commands.iter().filter_map(Command::batch) {
            if let Destination::Offscreen(canvas) = batch.destination
                && (batch.key.blend == Blend::Add && !batch.key.features.light
                    || store.holds_added_light(batch.page))
            {
                store.textures[canvas.texture as usize].holds_added_light = true;
            }
        }
    }
}
