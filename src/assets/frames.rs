//! What a file of frames says about them, whatever its format, and the order in which a tag plays.

use std::collections::HashMap;

use super::fault::{Budget, Fault};
use crate::Error;

/// For all frames together.
pub(super) const MAX_PIXELS: usize = 1 << 28;
const MAX_TAG_DEPTH: usize = 64;

#[derive(Default)]
pub(super) struct Listing {
    /// Each one's name, which may be empty, and its seconds.
    pub frames: Vec<(String, f64)>,
    pub clips: Vec<Clip>,
    pub slices: Vec<(String, Vec<SliceKey>)>,
    /// Whether the clips are the artist's own, and so say better than names which frame is which.
    pub is_tagged: bool,
}

/// The frames of one animation, as they are played.
pub(super) struct Clip {
    pub name: String,
    pub frames: Vec<usize>,
    pub ends: bool,
}

/// A run of frames, as Aseprite has it.
pub(super) struct Tag {
    pub name: String,
    pub first: usize,
    pub last: usize,
    pub backward: bool,
    pub ping_pong: bool,
    pub repeat: u16,
}

#[derive(Clone, Debug)]
pub(super) struct SliceKey {
    pub frame: usize,
    pub corner: [i32; 2],
    pub size: [i32; 2],
    pub centre: Option<[i32; 4]>,
    pub pivot: Option<[i32; 2]>,
}

#[cfg(feature = "atlas")]
impl SliceKey {
    /// All of a frame.
    pub fn of_pivot(frame: usize, size: crate::layout::Size, pivot: [i32; 2]) -> Self {
        let size = size.sides().map(|side| side as i32);
        Self { frame, corner: [0; 2], size, centre: None, pivot: Some(pivot) }
    }
}

/// A fault comes with the index of its tag.
pub(super) fn clips_of(tags: &[Tag], frame_count: usize) -> Result<Vec<Clip>, (usize, Fault)> {
    let mut repeating = HashMap::<_, Vec<_>>::new();
    for tag in
        tags.iter().filter(|tag| tag.repeat > 0 && (tag.first..frame_count).contains(&tag.last))
    {
        repeating.entry(tag.first).or_default().push(tag);
    }
    repeating.values_mut().for_each(|tags| tags.sort_by_key(|tag| tag.last));
    let steps = Budget::new("steps in the tags", 1 << 22);
    let mut playing = Playing { repeating, frame_count, steps };
    let clip = |(index, tag): (usize, &Tag)| {
        let frames = playing.order(tag, 0).map_err(|fault| (index, fault))?;
        Ok(Clip { name: tag.name.clone(), frames, ends: tag.repeat > 0 })
    };
    tags.iter().enumerate().map(clip).collect()
}

struct Playing<'a> {
    /// The tags that have a repeat count, by their first frame, and then from the shortest.
    repeating: HashMap<usize, Vec<&'a Tag>>,
    frame_count: usize,
    steps: Budget,
}

impl Playing<'_> {
    /// As in Aseprite, each way of a ping-pong counts as one repeat.
    fn order(&mut self, tag: &Tag, depth: usize) -> Result<Vec<usize>, Fault> {
        let mut pass = self.forward(tag, depth)?;
        if tag.backward {
            pass.reverse();
        }
        let turns = tag.ping_pong && pass.len() > 1;
        let passes = if tag.repeat > 0 { tag.repeat } else { 1 + u16::from(turns) };
        self.steps.spend(u64::from(passes) * pass.len() as u64)?;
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

    /// One pass, in which each shorter tag that has a repeat count is played out.
    fn forward(&mut self, tag: &Tag, depth: usize) -> Result<Vec<usize>, Fault> {
        Error::check_count("nested tags", depth, MAX_TAG_DEPTH)?;
        let (mut frame, last, mut pass) =
            (tag.first, tag.last.min(self.frame_count - 1), Vec::new());
        if frame > last {
            return Err(Fault::invalid(format!("the tag {:?} has no frames", tag.name)));
        }
        while frame <= last {
            let starting = self.repeating.get(&frame).map_or(&[][..], Vec::as_slice);
            let end = last + usize::from(frame > tag.first);
            match starting[..starting.partition_point(|inner| inner.last < end)].last().copied() {
                Some(inner) => {
                    pass.extend(self.order(inner, depth + 1)?);
                    frame = inner.last + 1;
                }
                None => {
                    pass.push(frame);
                    frame += 1;
                }
            }
        }
        Ok(pass)
    }
}
