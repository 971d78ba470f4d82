//! Takes what cannot be drawn out of a frame, and nothing else.

use super::command::Command;
use super::instance::Affine;
use super::resolved::Resolved;
use crate::Error;
use crate::content::{Handle, Source, Store};

/// The most texels in the copies of offscreen canvases that sorted things show.
const MAX_COPIED_TEXELS: u64 = 1 << 28;

/// The copies of offscreen canvases that are not made.
struct LostCopies {
    sorted: Vec<u32>,
    texels_wanted: u64,
}

fn check(store: &Store, handle: Handle, max_side: u32) -> Result<(), Error> {
    Error::check_size("image or map", store.size_of(handle)?, max_side)
}

impl Resolved<'_> {
    pub(super) fn leave_out_mistakes(&mut self, store: &mut Store, max_side: u32) {
        self.find_unsound(store, max_side);
        let extras_room = Affine::EXTRAS_PER_ROW * max_side as usize;
        let is_whole = self.mistakes.is_empty() && self.extras.len() <= extras_room;
        if is_whole && self.recording.copies == 0 {
            return;
        }
        let lost_copies = self.leave_out_commands(store, max_side);
        if !(is_whole && lost_copies.sorted.is_empty()) {
            self.leave_out_quads(store, extras_room, &lost_copies);
        }
    }

    fn find_unsound(&mut self, store: &mut Store, max_side: u32) {
        for &(handle, caller) in &self.recording.assets.used {
            let checked = match handle.is_of_glyphs() {
                true => store.place_glyphs(handle),
                false => check(store, handle, max_side),
            };
            if let Err(cause) = checked {
                self.report(caller, store.describe(handle), cause);
                self.unsound.insert(handle.serial);
            }
        }
    }

    fn leave_out_commands(&mut self, store: &Store, max_side: u32) -> LostCopies {
        let mut lost = LostCopies { sorted: Vec::new(), texels_wanted: 0 };
        self.commands.retain(|command| {
            let map = command.batch().and_then(|batch| batch.map).map(|(map, _)| map);
            let mut needed = command.offscreen().into_iter().chain(map);
            let is_sound = needed.all(|it| check(store, it, max_side).is_ok());
            let Command::Copy { canvas, copy } = *command else { return is_sound };
            // A texture costs about this much however small it is.
            lost.texels_wanted += store.size_of(canvas).map_or(0, |size| size.area().max(4096));
            let is_kept = is_sound && lost.texels_wanted <= MAX_COPIED_TEXELS;
            lost.sorted.extend((!is_kept).then_some(copy));
            is_kept
        });
        lost.sorted.sort_unstable();
        lost
    }

    fn leave_out_quads(&mut self, store: &Store, extras_room: usize, lost_copies: &LostCopies) {
        let assets = &self.recording.assets;
        let too_many_extras = Error::TooMany {
            what: "scaled, rotated or repeated quads in one frame",
            count: self.extras.len().div_ceil(3),
            limit: extras_room / 3,
        };
        let too_many_copies = Error::TooMany {
            what: "pixels in the states of offscreen canvases that sorted things show",
            count: lost_copies.texels_wanted.try_into().unwrap_or(usize::MAX),
            limit: MAX_COPIED_TEXELS as usize,
        };
        let (instances, mut first_refused) = (self.instances.to_mut(), None);
        self.commands.retain_mut(|command| {
            let Command::Draw(batch) = command else { return true };
            let lost_its_copy =
                batch.copy.is_some_and(|copy| lost_copies.sorted.binary_search(&copy).is_ok());
            let (mut end, mut reads) = (batch.instances.start, false);
            for index in batch.instances.clone() {
                let quad = instances[index as usize];
                let is_solid = |extra| Affine::at(&self.extras, extra).flags & Affine::SOLID != 0;
                let is_textured = quad.source != Source::NONE
                    && !batch.key.features.light
                    && !quad.extra().is_some_and(is_solid);
                if let Some(owner) = assets.owner_of(index).filter(|_| is_textured) {
                    let fits = |extra| Affine::last_extra(&self.extras, extra) <= extras_room;
                    let refusal = match quad.extra() {
                        _ if self.unsound.contains(&assets.used[owner as usize].0.serial) => {
                            continue;
                        }
                        Some(extra) if !fits(extra) => Some(&too_many_extras),
                        _ => lost_its_copy.then_some(&too_many_copies),
                    };
                    if let Some(cause) = refusal {
                        first_refused.get_or_insert((owner, cause));
                        continue;
                    }
                    reads = true;
                }
                instances[end as usize] = quad;
                end += 1;
            }
            if !reads {
                (batch.page, batch.copy) = (None, None);
            }
            batch.instances.end = end;
            !batch.instances.is_empty()
        });
        if let Some((owner, cause)) = first_refused {
            let (handle, caller) = assets.used[owner as usize];
            self.report(caller, store.describe(handle), cause.clone());
        }
        if self.extras.len() > extras_room {
            self.extras.to_mut().truncate(extras_room);
        }
    }
}
