//! Stores a file's frames, and works out which frame is which after a reload.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use super::model::{Atlas, HandedOut};
use super::named::Named;
use crate::Error;
use crate::assets::fault::{Budget, Fault};
use crate::assets::frames::{Listing, MAX_PIXELS};
use crate::assets::loaded::lock;
use crate::assets::loading::Loading;
use crate::content::{Animation, Image};

const MAX_FRAMES: usize = 1 << 20;

/// What lasts from one version of a file to the next.
#[derive(Default)]
pub(super) struct Assembler {
    handed_out: Arc<HandedOut>,
    identities: Mutex<Identities>,
}

/// Which image each frame has. A sprite that the game holds must go on showing the same drawing
/// when a frame is put in before it.
#[derive(Clone, Default)]
struct Identities {
    by_label: HashMap<Label, usize>,
    by_index: Vec<usize>,
    count: usize,
}

/// A tag and the place in it, or a frame's own name.
type Label = (String, Option<usize>);

impl Assembler {
    /// `picture` is asked for each frame in order.
    pub fn assemble(
        &self,
        loading: &mut Loading<'_>,
        listing: Listing,
        mut picture: impl FnMut(&mut Loading<'_>, usize) -> Result<Image, Fault>,
    ) -> Result<Atlas, Fault> {
        let Listing { frames: entries, clips, slices, is_tagged } = listing;
        Error::check_count("frames", entries.len(), MAX_FRAMES)?;
        let timed = |frame: usize| (frame, entries[frame].1);
        let timeline = Animation::new((0..entries.len()).map(timed))?;
        let animations = clips.into_iter().map(|clip| {
            Ok((clip.name, Animation::timed(clip.frames.into_iter().map(timed), clip.ends)?))
        });
        let tags: Named<_> = animations.collect::<Result<_, Error>>()?;
        let names: Named<_> =
            entries.iter().map(|it| it.0.clone()).zip(0..).filter(|it| !it.0.is_empty()).collect();

        let mut labels = vec![None; entries.len()];
        for (tag, order) in tags.iter().filter(|_| is_tagged) {
            let first = order.frames().min().unwrap_or(0);
            order.frames().for_each(|frame| {
                _ = labels[frame].get_or_insert_with(|| (tag.clone(), Some(frame - first)))
            });
        }
        names.iter().for_each(|(name, frame)| {
            _ = labels[*frame].get_or_insert_with(|| (name.clone(), None))
        });
        let identities = lock(&self.identities).renewed(labels);

        let (mut frames, mut pixels) =
            (Vec::new(), Budget::new("pixels in all frames", MAX_PIXELS));
        for (index, identity) in identities.by_index.iter().enumerate() {
            let image = picture(loading, index)?;
            pixels.spend(image.size().area())?;
            frames.push(loading.add_image(identity.to_string(), &image)?);
        }
        *lock(&self.identities) = identities;
        let (slices, handed_out) = (slices.into_iter().collect(), self.handed_out.clone());
        let atlas = Atlas { frames, names, timeline, tags, slices, origin: None, handed_out };
        atlas.renew_animations();
        Ok(atlas)
    }
}

impl Identities {
    /// A frame is the one that had its label. Failing that, one with no name of its own is the one
    /// that had its index, if no other frame is.
    fn renewed(&self, labels: Vec<Option<Label>>) -> Self {
        let mut taken = HashSet::new();
        let known = Vec::from_iter(labels.iter().map(|label| {
            self.by_label.get(label.as_ref()?).copied().filter(|it| taken.insert(*it))
        }));
        let mut next = Self { by_index: Vec::new(), ..self.clone() };
        for (index, (label, known)) in labels.into_iter().zip(known).enumerate() {
            let in_its_place =
                self.by_index.get(index).filter(|_| !matches!(label, Some((_, None))));
            let identity = known.or_else(|| in_its_place.copied().filter(|it| taken.insert(*it)));
            next.by_index.push(identity.unwrap_or(next.count));
            next.count += usize::from(identity.is_none());
            next.by_label.extend(label.map(|label| (label, next.by_index[index])));
        }
        next
    }
}
