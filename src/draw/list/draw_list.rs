//! The draw list itself, and the steps that every drawing call ends in.

use std::fmt;
use std::panic::Location;

use super::assets::Caller;
use super::command::{Batch, Command, Destination};
use super::instance::Instance;
use super::lit::Caster;
use super::polygon::Polygon;
use super::recording::{Backdrop, MAX_QUADS, Recording, Slip};
use super::runs::{OpenGroup, Sorter, TargetId};
use super::stamp::Stamps;
use super::state::{State, Target};
use super::transform::Bounds;
use crate::Error;
use crate::content::{Color, Handle, Source, check_length};
use crate::draw::light::Light;
use crate::draw::{WorldPoint, WorldRect};
use crate::layout::Layout;

/// A frame's drawing, or a part of it. The frame is what painting each thing in order onto the
/// screen would give. Under the default camera 0,0 is the stage's top left corner, and y grows
/// downward.
///
/// Drawing calls do not fail. A [`Mistake`](crate::Mistake), such as a freed image, is reported
/// with the call's file and line when the frame is prepared. A position that is not finite draws
/// nothing.
///
/// ```
/// # use pixelstage::*;
/// # fn draw(draw: &mut DrawList, hero: Sprite) {
/// draw.clear(Color::hex(0x1d2b53));
/// draw.camera(Camera::at((100, 0)), |draw| {
///     draw.rect((0, 160, 640, 20), Color::hex(0x008751));
///     draw.sprite(hero.flip_x(true), (130.4, 144));
/// });
/// draw.text("Score 100", (4, 2));
/// # }
/// ```
#[derive(Clone)]
pub struct DrawList {
    pub(crate) recording: Recording,
    pub(super) layout: Layout,
    pub(super) state: State,
    /// The batch that new instances join.
    pub(super) open: Batch,
    pub(super) sorter: Sorter,
    /// The outermost is first.
    pub(super) groups: Vec<OpenGroup>,
    /// What the open lit scopes have been given.
    pub(super) lights: Vec<(Light, State, Caller)>,
    pub(super) casters: Vec<Caster>,
    pub(super) polygon: Polygon,
    pub(super) stamps: Stamps,
    /// The game's call, while a function of ours draws for it through closures.
    pub(super) caller: Option<Caller>,
    /// How many quads are added with no more ado. A traced list has 0, and so notes each one's call
    /// at no cost to any other list.
    pub(super) untraced_quads: usize,
}

impl DrawList {
    /// An empty list for frames that have `layout`. It needs no view and no GPU, so any thread can
    /// fill it, to be [appended](Self::append) to a frame.
    pub fn new(layout: Layout) -> Self {
        let state = State::new(Target::Canvas, &layout);
        let open = Batch::new(state.destination, state.key(), 0);
        Self {
            recording: Recording::default(),
            layout,
            state,
            open,
            sorter: Sorter::default(),
            groups: Vec::new(),
            lights: Vec::new(),
            casters: Vec::new(),
            polygon: Polygon::default(),
            stamps: Stamps::default(),
            caller: None,
            untraced_quads: MAX_QUADS,
        }
    }

    /// Empties the list and keeps its memory, to be filled again for `layout`.
    pub fn restart(&mut self, layout: Layout) {
        self.recording.clear();
        self.sorter.restart();
        self.groups.clear();
        self.lights.clear();
        self.casters.clear();
        (self.layout, self.state, self.caller) =
            (layout, State::new(Target::Canvas, &layout), None);
        self.open = Batch::new(self.state.destination, self.state.key(), 0);
    }

    /// The layout that this frame is drawn for.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// Fills what is being drawn into, under any camera. The canvas starts each frame black, and
    /// is always opaque. Inside a clip, material, effect, mask or lit scope, or on the overlay, this blends `color` over what is there.
    #[track_caller]
    pub fn clear(&mut self, color: Color) {
        let is_whole = !self.state.clipped && !self.is_in_group() && self.state.material.is_none();
        match self.state.target {
            Target::Canvas if is_whole => self.set_backdrop(Backdrop::Color(color)),
            Target::Offscreen { canvas, .. } if is_whole => {
                self.add_command(Command::Clear { canvas, color });
                self.sorter.clear(self.state.destination.into(), self.quad_count());
            }
            _ => self.fill_shape(self.state.clip, color, WorldRect::default()),
        }
    }

    /// Replaces the whole canvas with RGBA bytes, as an emulator would. They must be exactly
    /// [`Layout::canvas`] in size. Alpha is ignored, and later drawing goes on top.
    #[track_caller]
    pub fn pixels(&mut self, rgba: &[u8]) {
        if !self.can_replace_canvas() {
            let what =
                "`pixels` replaces the whole canvas, and cannot be clipped, shaded or go offscreen";
            return self.fail(Error::WrongScope { what, remedy: "draw an image from the store" });
        }
        if let Err(error) = check_length(self.layout.canvas(), rgba.len()) {
            return self.fail(error);
        }
        self.recording.pixels.clear();
        self.recording.pixels.extend_from_slice(rgba);
        self.set_backdrop(Backdrop::Pixels);
    }

    pub(super) fn can_replace_canvas(&self) -> bool {
        let is_scoped = self.state.clipped
            || self.state.material.is_some()
            || self.group_on(TargetId::Canvas).is_some();
        !is_scoped && !matches!(self.state.target, Target::Offscreen { .. })
    }

    /// Every command in order, without the quads that were cleared away.
    pub(crate) fn commands(&self) -> impl Iterator<Item = Command> {
        let open = Batch { instances: self.open.instances.start..self.quad_count(), ..self.open };
        let all = self.recording.commands.iter().cloned().chain([Command::Draw(open)]);
        all.filter_map(|mut command| {
            let Command::Draw(batch) = &mut command else { return Some(command) };
            if let Destination::Canvas(_) = batch.destination {
                batch.instances.start = batch.instances.start.max(self.recording.first_on_canvas);
            }
            (!batch.instances.is_empty()).then_some(command)
        })
    }

    /// The world position that something placed at `position` is drawn at.
    pub(crate) fn snap_to_grid(&self, position: WorldPoint) -> WorldPoint {
        self.state.transform.snap_to_grid(position.to_array()).into()
    }

    /// The part of the current camera's world that drawing can reach.
    pub(crate) fn visible(&self) -> WorldRect {
        let (Bounds { start, end }, transform) = (self.state.clip, self.state.transform);
        let [x, y] = [0, 1].map(|i| (start[i] + transform.origin[i]) as f64 / transform.scale[i]);
        let [width, height] = [0, 1].map(|i| (end[i] - start[i]) as f64 / transform.scale[i]);
        (x, y, width, height).into()
    }

    /// Lays any mistake in `draw` at the caller's line. `#[track_caller]` stops at a closure.
    #[track_caller]
    pub(crate) fn for_caller<R>(&mut self, draw: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.caller.replace(self.caller());
        let result = draw(self);
        self.caller = outer;
        result
    }

    #[track_caller]
    pub(super) fn caller(&self) -> Caller {
        self.caller.unwrap_or(Location::caller())
    }

    #[cold]
    #[track_caller]
    pub(crate) fn fail(&mut self, cause: Error) {
        self.recording.add_slip(Slip { caller: self.caller(), asset: None, cause });
    }

    /// Whether `count` is within `limit`. If not, that is a mistake.
    #[track_caller]
    pub(super) fn allows(&mut self, what: &'static str, count: usize, limit: usize) -> bool {
        let Err(error) = Error::check_count(what, count, limit) else { return true };
        self.fail(error);
        false
    }

    pub(super) fn quad_count(&self) -> u32 {
        self.recording.instances.len() as u32
    }

    #[track_caller]
    pub(super) fn set_backdrop(&mut self, backdrop: Backdrop) {
        self.split();
        self.recording.backdrop_caller = Some(self.caller());
        self.recording.backdrop = Some(backdrop);
        self.recording.first_on_canvas = self.sorter.clear_canvas(self.quad_count());
    }

    /// Closes the open batch and opens one for the current state.
    pub(super) fn split(&mut self) {
        let end = self.quad_count();
        let next = Batch::new(self.state.destination, self.state.key(), end);
        let closed = std::mem::replace(&mut self.open, next);
        if closed.instances.start < end {
            let closed = Batch { instances: closed.instances.start..end, ..closed };
            self.sorter.add(Command::Draw(closed), end, &mut self.recording.commands);
        }
        self.sorter.aim_at(self.state.destination.into());
    }

    /// Adds a command that draws no quads.
    #[track_caller]
    pub(super) fn add_command(&mut self, command: Command) {
        self.split();
        if self.allows("commands in one frame", self.recording.commands.len() + 1, MAX_QUADS) {
            self.sorter.add(command, self.quad_count(), &mut self.recording.commands);
        }
    }

    /// Notes that `handle` is drawn, whether or not it is in sight. The next quads show it.
    #[inline(always)]
    #[track_caller]
    pub(super) fn note(&mut self, handle: Handle) {
        if !self.recording.assets.is_current(handle) {
            self.note_another(handle);
        }
    }

    #[inline(never)]
    #[track_caller]
    fn note_another(&mut self, handle: Handle) {
        let index = self.recording.assets.index_of(handle, self.caller());
        self.recording.assets.begin_span(self.quad_count(), index);
    }

    /// Makes the open batch one that reads the image of `handle`, and says whether it may.
    #[inline(always)]
    #[track_caller]
    pub(super) fn read_from(&mut self, handle: Handle) -> bool {
        self.open.page == Some(handle.texture) || self.switch_page(handle)
    }

    #[cold]
    #[track_caller]
    fn switch_page(&mut self, handle: Handle) -> bool {
        if let Destination::Offscreen(canvas) = self.state.destination
            && canvas.texture == handle.texture
        {
            // If the handles differ, one of them is stale, and that is the mistake to report.
            if canvas == handle {
                let (caller, cause) = (self.caller(), Error::DrawnIntoItself);
                self.recording.add_slip(Slip { caller, asset: Some(handle), cause });
            }
            return false;
        }
        if self.open.page.is_some() {
            self.split();
        }
        self.open.page = Some(handle.texture);
        true
    }

    /// Adds a quad, and says whether there was room for it.
    #[inline(always)]
    #[track_caller]
    pub(super) fn push(&mut self, instance: Instance) -> bool {
        if self.recording.instances.len() >= self.untraced_quads && !self.trace_quad() {
            return false;
        }
        self.recording.instances.push(instance);
        true
    }

    #[cold]
    #[track_caller]
    fn trace_quad(&mut self) -> bool {
        let has_room = self.allows("quads in one frame", self.quad_count() as usize + 1, MAX_QUADS);
        let caller = self.caller();
        self.recording.callers.extend(has_room.then_some(caller));
        has_room
    }

    /// Fills `bounds`, which are a part of the shape whose box is `shape`.
    #[inline]
    #[track_caller]
    pub(super) fn fill_shape(&mut self, bounds: Bounds, color: Color, shape: WorldRect) {
        let visible = bounds.intersect(self.state.clip);
        if visible.is_empty() {
            return;
        }
        if self.state.material.is_some() {
            return self.fill_with_material(visible, color, shape);
        }
        let tint = color.premultiplied().to_word() & self.state.tint_mask;
        self.push(Instance::new(visible, Source::NONE, tint));
    }
}

impl fmt::Debug for DrawList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DrawList").field("quads", &self.quad_count()).finish_non_exhaustive()
    }
}
