//! Aseprite files: frames, tags and slices.

mod blend;
mod chunks;
mod compose;
mod palette;
mod reader;

use std::path::Path;

use super::Loaded;
use super::loading::{Budget, Fault, Input, Loading};
use crate::Error;
use crate::content::{Animation, NineSlice, Sprite, Store};
use crate::draw::{WorldPoint, WorldRect};
use crate::layout::{Insets, Size};
use chunks::{Document, SliceKey, Tag};

/// The frames of an Aseprite file, with its visible layers flattened, and its tags and slices.
///
/// ```no_run
/// # use pixelstage::*;
/// # fn load(store: &mut Store, draw: &mut DrawList, seconds: f64) -> Result<(), Error> {
/// let mut hero = Aseprite::load(store, "hero.aseprite")?;
/// hero.set_origin("feet")?;
/// let walk = hero.animation("walk")?;
/// draw.sprite(walk.at(seconds), (160, 120));
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
pub struct Aseprite {
    frames: Vec<Sprite>,
    timeline: Animation<usize>,
    tags: Vec<(String, Animation<usize>)>,
    slices: Vec<(String, Vec<SliceKey>)>,
}

/// A named part of one frame of an [`Aseprite`] file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slice {
    /// Where it lies on the frame, as for a hit box.
    pub bounds: WorldRect,
    /// Its pivot, from the frame's corner.
    pub pivot: Option<WorldPoint>,
    /// That part of the frame, with the pivot as its origin.
    pub sprite: Sprite,
    /// That part as a panel, if the slice has a centre.
    pub nine_slice: Option<NineSlice>,
}

impl Aseprite {
    /// Reads an `.aseprite` or `.ase` file and adds its frames to `store`.
    pub fn load(store: &mut Store, path: impl AsRef<Path>) -> Result<Loaded<Self>, Error> {
        Loading::run(store, Input::Path(path.as_ref()), "Aseprite", Self::build)
    }

    /// Like [`load`](Self::load), from the file's bytes.
    pub fn from_bytes(store: &mut Store, bytes: &[u8]) -> Result<Loaded<Self>, Error> {
        Loading::run(store, Input::Bytes(bytes, &[]), "Aseprite", Self::build)
    }

    fn build(loading: &mut Loading<'_>, bytes: &[u8]) -> Result<Self, Fault> {
        let document = Document::read(bytes)?;
        let timed = |frame: usize| (frame, document.frames[frame].seconds);
        let mut steps = Budget::new("steps in the tags", 1 << 22);
        let mut tags = Vec::new();
        for tag in &document.tags {
            let order = play_order(tag, document.frames.len(), &mut steps)?;
            let animation = Animation::new(order.into_iter().map(timed))?;
            tags.push((
                tag.name.clone(),
                if tag.repeat > 0 { animation.once() } else { animation },
            ));
        }
        let timeline = Animation::new((0..document.frames.len()).map(timed))?;
        let mut composer = compose::Composer::new(&document);
        let mut frames = Vec::new();
        for frame in 0..document.frames.len() {
            frames.push(loading.add_image(&composer.frame(frame)?)?);
        }
        Ok(Self { frames, timeline, tags, slices: document.slices })
    }

    /// The size of every frame.
    pub fn size(&self) -> Size {
        self.frames[0].size()
    }

    /// Every frame in order. There is at least one.
    pub fn frames(&self) -> &[Sprite] {
        &self.frames
    }

    /// Every frame with its duration, in a loop.
    pub fn timeline(&self) -> Animation {
        self.timeline.map(|frame| self.frames[frame])
    }

    /// The names of the tags.
    pub fn tags(&self) -> impl Iterator<Item = &str> {
        self.tags.iter().map(|(name, _)| name.as_str())
    }

    /// A tag's frames in its direction. It loops, unless the tag has a repeat count.
    pub fn animation(&self, tag: &str) -> Result<Animation, Error> {
        Ok(find("tag", &self.tags, tag)?.map(|frame| self.frames[frame]))
    }

    /// The names of the slices.
    pub fn slices(&self) -> impl Iterator<Item = &str> {
        self.slices.iter().map(|(name, _)| name.as_str())
    }

    /// A slice as it is on `frame`. Before its first key, it is as on that key.
    pub fn slice(&self, name: &str, frame: usize) -> Result<Slice, Error> {
        let key = key_at(find("slice", &self.slices, name)?, frame);
        let past_the_end = Error::OutOfRange { what: "frame", remedy: "use an earlier one" };
        let whole = self.frames.get(frame).ok_or(past_the_end)?.origin(crate::Anchor::TopLeft);
        let ([x, y], [width, height]) = (key.corner, key.size);
        let [left, top] = [x, y].map(|start| start.max(0));
        let length = |side: i32| side.max(0) as u32;
        let (across, down) = (length(x + width - left), length(y + height - top));
        let sprite = whole.region(length(left), length(top), across, down);
        let nine_slice = key.centre.map(|[from_left, from_top, inner_width, inner_height]| {
            let border = Insets::new(
                length(x + from_left - left),
                length(y + from_top - top),
                length(left + sprite.shown[0] - (x + from_left + inner_width)),
                length(top + sprite.shown[1] - (y + from_top + inner_height)),
            );
            NineSlice { sprite, border }
        });
        let pivot = key.pivot.map(|pivot| [x + pivot[0], y + pivot[1]]);
        Ok(Slice {
            bounds: (x, y, width, height).into(),
            pivot: pivot.map(Into::into),
            sprite: pivot.map_or(sprite, |[x, y]| with_origin(sprite, [x - left, y - top])),
            nine_slice,
        })
    }

    /// Makes a slice's pivot, or without one its corner, the origin of each frame. Frames and
    /// animations that are taken afterwards have it.
    pub fn set_origin(&mut self, slice: &str) -> Result<(), Error> {
        let keys = find("slice", &self.slices, slice)?;
        for (index, frame) in self.frames.iter_mut().enumerate() {
            let key = key_at(keys, index);
            let pivot = key.pivot.unwrap_or_default();
            *frame = with_origin(*frame, [0, 1].map(|i| key.corner[i] + pivot[i]));
        }
        Ok(())
    }
}

fn with_origin(sprite: Sprite, pixel: [i32; 2]) -> Sprite {
    let [x, y] = pixel.map(|at| at.clamp(i16::MIN.into(), i16::MAX.into()) as i16);
    sprite.origin_pixel(x, y)
}

fn key_at(keys: &[SliceKey], frame: usize) -> &SliceKey {
    &keys[keys.partition_point(|key| key.frame <= frame).saturating_sub(1)]
}

fn find<'a, T>(what: &'static str, all: &'a [(String, T)], name: &str) -> Result<&'a T, Error> {
    let known = || all.iter().map(|(name, _)| name.clone()).collect();
    let found = all.iter().find(|(known, _)| known == name).map(|(_, value)| value);
    found.ok_or_else(|| Error::NoSuchName { what, name: name.into(), known: known() })
}

/// The frames that a tag shows. As in Aseprite, each way of a ping-pong counts as one repeat.
fn play_order(tag: &Tag, frame_count: usize, steps: &mut Budget) -> Result<Vec<usize>, Fault> {
    let last = tag.last.min(frame_count - 1);
    if tag.first > last {
        return Err(Fault::invalid(format!("the tag {:?} has no frames", tag.name)));
    }
    let mut pass: Vec<usize> = (tag.first..=last).collect();
    if tag.backward {
        pass.reverse();
    }
    let turns = tag.ping_pong && pass.len() > 1;
    let passes = if tag.repeat > 0 { tag.repeat } else { 1 + u16::from(turns) };
    steps.spend(u64::from(passes) * pass.len() as u64)?;
    let mut order = pass.clone();
    for _ in 1..passes {
        if turns {
            pass.reverse();
        }
        order.extend(&pass[usize::from(turns)..]);
    }
    if turns && tag.repeat == 0 {
        order.pop();
    }
    Ok(order)
}
