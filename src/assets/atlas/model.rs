//! Frames, animations and slices as a game holds them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::named::Named;
use crate::Error;
use crate::assets::frames::SliceKey;
use crate::assets::loaded::lock;
use crate::assets::loader::Asset;
use crate::content::{Animation, NineSlice, Sprite};
use crate::draw::{WorldPoint, WorldRect};
use crate::layout::{Insets, Size};

/// The frames of an Aseprite file, a sprite atlas or an animated picture, with their names, tags
/// and slices. Each frame is as the artist drew it, however it was trimmed and turned for packing.
///
/// ```no_run
/// # use pixelstage::*;
/// # fn load(store: &mut Store, draw: &mut DrawList, seconds: f64) -> Result<(), Error> {
/// let mut hero = Atlas::load(store, "hero.aseprite")?;
/// hero.set_origin("feet")?;
/// let walk = hero.animation("walk")?;
/// draw.sprite(walk.at(seconds), (160, 120));
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
pub struct Atlas {
    pub(super) frames: Vec<Sprite>,
    pub(super) names: Named<usize>,
    pub(super) timeline: Animation<usize>,
    pub(super) tags: Named<Animation<usize>>,
    pub(super) slices: Named<Vec<SliceKey>>,
    /// The slice that `set_origin` was given.
    pub(super) origin: Option<String>,
    pub(super) handed_out: Arc<HandedOut>,
}

/// An [`Atlas`] that is read from an Aseprite file.
pub type Aseprite = Atlas;

/// The animations that the game may hold, by their tag and origin. All versions of a file share it.
pub(super) type HandedOut = Mutex<HashMap<[Option<String>; 2], Animation>>;

/// A named part of one frame of an [`Atlas`].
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

impl Atlas {
    /// The size that holds any frame. In an Aseprite file each one has it.
    pub fn size(&self) -> Size {
        let longest = |i: usize| self.frames.iter().map(|it| it.shown[i] as u32).max().unwrap_or(0);
        Size::new(longest(0), longest(1))
    }

    /// Every frame in order. There is at least one.
    pub fn frames(&self) -> &[Sprite] {
        &self.frames
    }

    /// The names of the frames that have one.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.names()
    }

    /// A frame by its name in the atlas.
    pub fn frame(&self, name: &str) -> Result<Sprite, Error> {
        Ok(self.frames[*self.names.find("frame", name)?])
    }

    /// Every frame with its duration, in a loop.
    pub fn timeline(&self) -> Animation {
        self.hand_out(None, &self.timeline)
    }

    /// The names of the tags. The second tag that is called `fall` is `fall#2`.
    pub fn tags(&self) -> impl Iterator<Item = &str> {
        self.tags.names()
    }

    /// A tag's frames in its direction. It loops, unless the tag has a repeat count.
    pub fn animation(&self, tag: &str) -> Result<Animation, Error> {
        Ok(self.hand_out(Some(tag), self.tags.find("tag", tag)?))
    }

    /// A frame as a panel, with the borders of the slice that has its name: libGDX's nine-patch, or
    /// TexturePacker's nine-scale.
    pub fn nine_slice(&self, frame: &str) -> Result<NineSlice, Error> {
        let panel = self.slice(frame, *self.names.find("frame", frame)?)?.nine_slice;
        panel.ok_or(Error::OutOfRange { what: "slice", remedy: "give it a centre" })
    }

    /// The names of the slices.
    pub fn slices(&self) -> impl Iterator<Item = &str> {
        self.slices.names()
    }

    /// A slice as it is on `frame`. Before its first key, it is as on that key.
    pub fn slice(&self, name: &str, frame: usize) -> Result<Slice, Error> {
        let key = key_at(self.slices.find("slice", name)?, frame);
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
        let keys = self.slices.find("slice", slice)?;
        for (index, frame) in self.frames.iter_mut().enumerate() {
            *frame = on_pivot(*frame, key_at(keys, index));
        }
        self.origin = Some(slice.into());
        Ok(())
    }

    fn hand_out(&self, tag: Option<&str>, order: &Animation<usize>) -> Animation {
        let key = [tag.map(String::from), self.origin.clone()];
        lock(&self.handed_out)
            .entry(key)
            .or_insert_with(|| order.map(|frame| self.frames[frame]))
            .clone()
    }

    /// Has the animations of earlier versions play this one's frames. One whose tag is gone stays.
    pub(super) fn renew_animations(&self) {
        for ([tag, origin], animation) in lock(&self.handed_out).iter_mut() {
            let Some(order) = tag.as_ref().map_or(Some(&self.timeline), |tag| self.tags.get(tag))
            else {
                continue;
            };
            let keys = origin.as_ref().and_then(|slice| self.slices.get(slice));
            let frame = |index| {
                keys.into_iter()
                    .fold(self.frames[index], |frame, keys| on_pivot(frame, key_at(keys, index)))
            };
            animation.replace_everywhere(order.map(frame));
        }
    }
}

impl Asset for Atlas {
    fn inherit(&mut self, older: &Self) {
        // If the slice is gone, the origin comes back with it.
        self.origin.clone_from(&older.origin);
        older.origin.iter().for_each(|slice| drop(self.set_origin(slice)));
    }
}

fn on_pivot(frame: Sprite, key: &SliceKey) -> Sprite {
    with_origin(frame, [0, 1].map(|i| key.corner[i] + key.pivot.unwrap_or_default()[i]))
}

fn with_origin(sprite: Sprite, pixel: [i32; 2]) -> Sprite {
    let [x, y] = pixel.map(|at| at.clamp(i16::MIN.into(), i16::MAX.into()) as i16);
    sprite.origin_pixel(x, y)
}

fn key_at(keys: &[SliceKey], frame: usize) -> &SliceKey {
    &keys[keys.partition_point(|key| key.frame <= frame).saturating_sub(1)]
}
