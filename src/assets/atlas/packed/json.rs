//! The JSON of TexturePacker, with its Phaser and Pixi variants, and of Aseprite's sheets.

use std::collections::{BTreeMap, HashMap};
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};

use super::packing::{Cut, Packing, Page, USUAL_SECONDS, numbered_clips};
use crate::assets::fault::{Fault, Place};
use crate::assets::frames::{Clip, SliceKey, Tag, clips_of};
use crate::assets::text;
use crate::layout::Size;

#[derive(Default, Deserialize)]
#[serde(default)]
struct File {
    frames: Frames,
    textures: Vec<Texture>,
    animations: BTreeMap<String, Vec<String>>,
    meta: Meta,
}

#[derive(Deserialize)]
struct Texture {
    image: String,
    frames: Frames,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    image: String,
    frame_tags: Vec<FrameTag>,
    slices: Vec<Slice>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    #[serde(default)]
    filename: String,
    frame: Rect,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Rect>,
    source_size: Option<Rect>,
    duration: Option<f64>,
    #[serde(alias = "anchor")]
    pivot: Option<Rect>,
    scale9_borders: Option<Rect>,
}

/// Also a point or a size.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Rect {
    x: f64,
    y: f64,
    w: f64,
    h: f64,
}

impl Rect {
    fn whole(self) -> [i32; 4] {
        [self.x, self.y, self.w, self.h].map(|it| it.round().clamp(-1e7, 1e7) as i32)
    }

    fn corner(self) -> [i32; 2] {
        let [x, y, ..] = self.whole();
        [x, y]
    }

    fn size(self) -> Size {
        let [.., width, height] = self.whole().map(|side| side.max(0) as u32);
        Size::new(width, height)
    }
}

#[derive(Deserialize)]
struct FrameTag {
    name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: String,
    /// Aseprite writes it as a string.
    #[serde(default)]
    repeat: serde_json::Value,
}

#[derive(Deserialize)]
struct Slice {
    name: String,
    keys: Vec<Key>,
}

#[derive(Deserialize)]
struct Key {
    frame: usize,
    bounds: Rect,
    center: Option<Rect>,
    pivot: Option<Rect>,
}

/// An array or a hash, in the file's order, which is what tags count by. Each has its key.
#[derive(Default)]
struct Frames(Vec<(String, Frame)>);

impl<'de> Deserialize<'de> for Frames {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Frames {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array or a hash of frames")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(frame) = items.next_element()? {
            self.0.push((format!("[{}]", self.0.len()), frame));
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut members: A) -> Result<Self, A::Error> {
        while let Some((filename, frame)) = members.next_entry::<String, Frame>()? {
            self.0.push((format!("[{filename:?}]"), Frame { filename, ..frame }));
        }
        Ok(self)
    }
}

pub(super) fn read(bytes: &[u8]) -> Result<Packing, Fault> {
    let File { frames, textures, animations, meta } = text::json(bytes)?;
    let (mut packing, mut pivots) = (Packing::default(), Vec::new());
    let single = (meta.image, frames, "meta.".into(), String::new());
    let several = (0..).zip(textures).map(|(index, it)| {
        let keys = format!("textures[{index}].");
        (it.image, it.frames, keys.clone(), keys)
    });
    for (file, frames, image_keys, frame_keys) in [single].into_iter().chain(several) {
        for (key, frame) in frames.0 {
            add_frame(
                &mut packing,
                &mut pivots,
                frame,
                Place::Keys(format!("{frame_keys}frames{key}")),
            );
        }
        packing.pages.push(Page {
            file,
            is_premultiplied: false,
            place: Place::Keys(image_keys + "image"),
        });
    }
    let listing = &mut packing.listing;
    listing.is_tagged = !meta.frame_tags.is_empty() && !listing.frames.is_empty();
    listing.clips = match (listing.is_tagged, animations.is_empty()) {
        (true, _) => {
            clips_of(&Vec::from_iter(meta.frame_tags.into_iter().map(tag)), listing.frames.len())
                .map_err(|(index, fault)| fault.at_keys(format!("meta.frameTags[{index}]")))?
        }
        (_, false) => listed_clips(animations, &listing.frames)?,
        _ => numbered_clips(&listing.frames),
    };
    listing.slices.extend(meta.slices.into_iter().filter(|it| !it.keys.is_empty()).map(slice));
    listing.slices.extend((!pivots.is_empty()).then(|| ("pivot".into(), pivots)));
    Ok(packing)
}

/// Its page is the one that is added next.
fn add_frame(packing: &mut Packing, pivots: &mut Vec<SliceKey>, frame: Frame, place: Place) {
    let (index, size) = (packing.cuts.len(), frame.frame.size());
    let whole = frame.source_size.map_or(size, Rect::size);
    packing.cuts.push(Cut {
        page: packing.pages.len(),
        corner: frame.frame.corner().map(|at| at as u32),
        size,
        turns: frame.rotated.into(),
        offset: frame.sprite_source_size.unwrap_or_default().corner(),
        whole,
        place,
    });
    pivots.extend(frame.pivot.map(|Rect { x, y, .. }| {
        let (x, y) = ((x * f64::from(whole.width)).floor(), (y * f64::from(whole.height)).floor());
        SliceKey::of_pivot(index, whole, Rect { x, y, ..Rect::default() }.corner())
    }));
    if let Some(centre) = frame.scale9_borders.map(Rect::whole) {
        let key = SliceKey {
            centre: Some(centre),
            pivot: None,
            ..SliceKey::of_pivot(index, whole, [0; 2])
        };
        packing.listing.slices.push((frame.filename.clone(), vec![key]));
    }
    packing
        .listing
        .frames
        .push((frame.filename, frame.duration.map_or(USUAL_SECONDS, |it| it / 1e3)));
}

fn tag(FrameTag { name, from, to, direction, repeat }: FrameTag) -> Tag {
    Tag {
        name,
        first: from,
        last: to,
        backward: direction.ends_with("reverse"),
        ping_pong: direction.starts_with("pingpong"),
        repeat: repeat.to_string().trim_matches('"').parse().unwrap_or(0),
    }
}

fn slice(Slice { name, mut keys }: Slice) -> (String, Vec<SliceKey>) {
    keys.sort_by_key(|key| key.frame);
    let key = |Key { frame, bounds, center, pivot }| {
        let [x, y, width, height] = bounds.whole();
        SliceKey {
            frame,
            corner: [x, y],
            size: [width, height],
            centre: center.map(Rect::whole),
            pivot: pivot.map(Rect::corner),
        }
    };
    (name, keys.into_iter().map(key).collect())
}

fn listed_clips(
    animations: BTreeMap<String, Vec<String>>,
    frames: &[(String, f64)],
) -> Result<Vec<Clip>, Fault> {
    let indices: HashMap<_, _> = frames.iter().map(|it| &it.0).zip(0..).collect();
    let clip = |(name, frames): (String, Vec<String>)| {
        let unknown = |frame| {
            Fault::invalid(format!("there is no frame {frame:?}"))
                .at_keys(format!("animations.{name}"))
        };
        let frames = frames
            .iter()
            .map(|it| indices.get(it).copied().ok_or_else(|| unknown(it)))
            .collect::<Result<_, _>>()?;
        Ok(Clip { name, frames, ends: false })
    };
    animations.into_iter().filter(|it| !it.1.is_empty()).map(clip).collect()
}
