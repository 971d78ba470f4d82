//! The draw list: one frame's drawing, recorded as instances and batches.

mod affine;
mod batch;
mod instance;
mod occlusion;
mod scopes;
mod shapes;
mod sorting;
mod spans;
mod sprites;
mod state;
mod tiers;
mod tiles;
mod transform;

use std::fmt;

pub(crate) use batch::{Batch, Destination, Placing};
pub(crate) use instance::{Extra, Instance, ShaderFeatures};
pub use state::Blend;

use super::{Effect, WorldPoint};
use crate::Error;
use crate::content::{Color, Handle, Source, Store, check_length};
use crate::layout::Layout;
use state::{State, Target};
use transform::Bounds;

/// What the canvas holds before anything is drawn on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Backdrop {
    Color(Color),
    Pixels,
    /// A copy of a texture that the host has filled.
    Imported,
}

/// One frame's drawing. Things appear in the order given, snapped to whole pixels. Under the
/// default camera 0,0 is the stage's top left corner and y grows downward.
///
/// Drawing calls do not fail. A mistake such as a freed image is returned when the frame is
/// prepared, and a position that is not finite draws nothing.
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
pub struct DrawList {
    layout: Layout,
    state: State,
    /// The batch that new instances join.
    open: Batch,
    pub(crate) instances: Vec<Instance>,
    pub(crate) batches: Vec<Batch>,
    pub(crate) extras: Vec<Extra>,
    pub(crate) backdrop: Backdrop,
    pub(crate) pixels: Vec<u8>,
    pub(crate) canvas_effect: Option<Effect>,
    pub(crate) screen_effect: Option<Effect>,
    /// The handles that were used, to be checked against the store.
    handles: Vec<Handle>,
    /// By slot, the serial last added to `handles`.
    serials: Vec<u64>,
    map_draws: Vec<tiles::MapDraw>,
    sorting: sorting::Sorting,
    cover: occlusion::Cover,
    fault: Option<Error>,
}

impl DrawList {
    pub(crate) fn new(layout: Layout) -> Self {
        let state = State::new(Target::Canvas, &layout);
        Self {
            layout,
            state,
            open: Batch::new(state.destination, false, 0),
            instances: Vec::new(),
            batches: Vec::new(),
            extras: Vec::new(),
            backdrop: Backdrop::Color(Color::BLACK),
            pixels: Vec::new(),
            canvas_effect: None,
            screen_effect: None,
            handles: Vec::new(),
            serials: Vec::new(),
            map_draws: Vec::new(),
            sorting: sorting::Sorting::default(),
            cover: occlusion::Cover::default(),
            fault: None,
        }
    }

    /// Starts a new frame in the memory of the last.
    pub(crate) fn restart(&mut self, layout: Layout) {
        self.layout = layout;
        self.state = State::new(Target::Canvas, &layout);
        self.open = Batch::new(self.state.destination, false, 0);
        self.instances.clear();
        self.batches.clear();
        self.extras.clear();
        self.map_draws.clear();
        self.sorting.restart();
        self.backdrop = Backdrop::Color(Color::BLACK);
        (self.canvas_effect, self.screen_effect, self.fault) = (None, None, None);
        for handle in self.handles.drain(..) {
            self.serials[handle.slot as usize] = 0;
        }
    }

    /// Closes the last batch, and checks the frame against the store that it will be drawn from.
    pub(crate) fn finish(&mut self, store: &Store) -> Result<(), Error> {
        self.split();
        self.fault.clone().map_or(Ok(()), Err)?;
        self.handles.iter().try_for_each(|handle| store.check(*handle))?;
        self.play_tile_animations(store)
    }

    pub(crate) fn instances_of(&self, batch: &Batch) -> &[Instance] {
        &self.instances[batch.instances.start as usize..batch.instances.end as usize]
    }

    /// The layout that this frame is drawn for.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// Fills what is being drawn into, under any camera. The canvas starts each frame black, and
    /// is always opaque. Inside a clip or on the overlay, this blends `color` over what is there.
    pub fn clear(&mut self, color: Color) {
        match self.state.target {
            Target::Canvas if !self.state.clipped => self.set_backdrop(Backdrop::Color(color)),
            Target::Offscreen(..) if !self.state.clipped => {
                self.split();
                self.open.clear = Some(color);
            }
            _ => self.fill(self.state.clip, color),
        }
    }

    /// Replaces the whole canvas with RGBA bytes, as an emulator would. They must be exactly
    /// [`Layout::canvas`] in size. Alpha is ignored, and later drawing goes on top.
    pub fn pixels(&mut self, rgba: &[u8]) {
        if let Err(error) = check_length(self.layout.canvas(), rgba.len()) {
            return self.fail(error);
        }
        self.pixels.clear();
        self.pixels.extend_from_slice(rgba);
        self.set_backdrop(Backdrop::Pixels);
    }

    /// Runs `effect` over this frame's finished canvas, once for each canvas pixel of each layer.
    pub fn canvas_effect(&mut self, effect: &Effect) {
        self.canvas_effect = Some(effect.clone());
    }

    /// Runs `effect` over this frame's finished screen, once for each screen pixel.
    pub fn screen_effect(&mut self, effect: &Effect) {
        self.screen_effect = Some(effect.clone());
    }

    /// The world position that something placed at `position` is drawn at.
    pub(super) fn snap_to_grid(&self, position: WorldPoint) -> WorldPoint {
        self.state.transform.snap_to_grid(position.to_array()).into()
    }

    fn set_backdrop(&mut self, backdrop: Backdrop) {
        self.split();
        self.backdrop = backdrop;
        for batch in self.batches.iter_mut().filter(|batch| batch.is_on_canvas()) {
            batch.instances.end = batch.instances.start;
        }
    }

    fn fail(&mut self, error: Error) {
        self.fault.get_or_insert(error);
    }

    /// Closes the open batch and opens one for the current state.
    fn split(&mut self) {
        if self.sorting.is_active {
            self.end_run();
        }
        let end = self.instances.len() as u32;
        let multiply = self.state.blend == Blend::Multiply;
        let next = Batch::new(self.state.destination, multiply, end);
        let mut closed = std::mem::replace(&mut self.open, next);
        closed.instances.end = end;
        if closed.is_idle() {
            return;
        }
        if self.sorting.is_active {
            self.batches.push(closed);
        } else {
            closed.append_to(&mut self.batches);
        }
    }

    /// Makes the open batch one that can draw from the image of `handle`.
    #[inline(always)]
    fn use_image(&mut self, handle: Handle) {
        let known = self.serials.get(handle.slot as usize) == Some(&handle.serial);
        if !known || self.open.page != Some(handle.texture) {
            self.switch_image(handle);
        }
    }

    #[cold]
    fn switch_image(&mut self, handle: Handle) {
        self.note(handle);
        if self.state.destination == (Destination::Offscreen { texture: handle.texture }) {
            self.fail(Error::DrawnIntoItself);
        }
        if self.open.page.is_some_and(|page| page != handle.texture) {
            self.split();
        }
        self.open.page = Some(handle.texture);
    }

    fn note(&mut self, handle: Handle) {
        let slot = handle.slot as usize;
        if slot >= self.serials.len() {
            self.serials.resize(slot + 1, 0);
        }
        if std::mem::replace(&mut self.serials[slot], handle.serial) != handle.serial {
            self.handles.push(handle);
        }
    }

    /// Adds a quad that is already clipped and not empty.
    #[inline(always)]
    fn push(&mut self, Bounds { start, end }: Bounds, source: Source, tint: Color) {
        self.instances.push(Instance {
            corner: [start[0] as u16, start[1] as u16],
            size: [(end[0] - start[0]) as u16, (end[1] - start[1]) as u16],
            source,
            tint: tint.premultiplied().to_word() & self.state.tint_mask,
        });
    }

    #[inline]
    fn fill(&mut self, bounds: Bounds, color: Color) {
        let visible = bounds.intersect(self.state.clip);
        if !visible.is_empty() {
            self.push(visible, Source::NONE, color);
        }
    }
}

impl fmt::Debug for DrawList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DrawList").field("instances", &self.instances.len()).finish_non_exhaustive()
    }
}
