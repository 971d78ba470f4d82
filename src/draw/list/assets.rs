//! Which entries of the store a list draws, and which quads show each, so that a mistake can name
//! its call and leave out only its own quads.

use std::panic::Location;

use crate::content::Handle;

pub(super) type Caller = &'static Location<'static>;

#[derive(Clone, Default)]
pub(crate) struct Assets {
    /// Each entry that was drawn, in sight or not, and the first call that drew it.
    pub used: Vec<(Handle, Caller)>,
    /// By slot, the serial that was last added to `used`, and its index there.
    by_slot: Vec<(u64, u32)>,
    /// The first instance of each stretch whose textured quads show one entry, and its index.
    spans: Vec<(u32, u32)>,
    /// The serial of the last span's entry, or 0. Comparing it is all that most quads pay.
    current: u64,
}

impl Assets {
    pub(super) fn clear(&mut self) {
        for (handle, _) in self.used.drain(..) {
            self.by_slot[handle.slot as usize].0 = 0;
        }
        self.spans.clear();
        self.current = 0;
    }

    #[inline(always)]
    pub(super) fn is_current(&self, handle: Handle) -> bool {
        self.current == handle.serial
    }

    /// The index of `handle` in `used`, where it is added if need be.
    #[inline]
    pub(super) fn index_of(&mut self, handle: Handle, caller: Caller) -> u32 {
        match self.by_slot.get(handle.slot as usize) {
            Some(&(serial, index)) if serial == handle.serial => index,
            _ => self.add(handle, caller),
        }
    }

    /// Says that the quads from `instance` on show the entry of this `index`.
    #[inline]
    pub(super) fn begin_span(&mut self, instance: u32, index: u32) {
        self.current = self.used[index as usize].0.serial;
        match self.spans.last_mut() {
            Some(last) if last.0 == instance => last.1 = index,
            Some(last) if last.1 == index => {}
            _ => self.spans.push((instance, index)),
        }
    }

    /// The index of the entry that a textured quad shows.
    pub(super) fn owner_of(&self, instance: u32) -> Option<u32> {
        self.spans[..self.spans.partition_point(|span| span.0 <= instance)]
            .last()
            .map(|span| span.1)
    }

    /// Forgets the owners of `instances`, which are the last, and adds each one's to `owners`.
    pub(super) fn take_owners(
        &mut self,
        instances: std::ops::Range<u32>,
        owners: &mut Vec<Option<u32>>,
    ) {
        let (first, mut owner) = (instances.start, self.owner_of(instances.start));
        for (start, next) in self.spans.drain(self.spans.partition_point(|span| span.0 <= first)..)
        {
            owners.resize((start - first) as usize, owner);
            owner = Some(next);
        }
        owners.resize(instances.len(), owner);
        self.current = 0;
    }

    #[cold]
    fn add(&mut self, handle: Handle, caller: Caller) -> u32 {
        let slot = handle.slot as usize;
        // Only a stale handle and its heir share a slot, and they must not add an entry each turn.
        let is_contested = self.by_slot.get(slot).is_some_and(|it| it.0 != 0);
        let known = is_contested.then(|| self.used.iter().rposition(|it| it.0 == handle)).flatten();
        let index = known.unwrap_or(self.used.len()) as u32;
        self.used.extend(known.is_none().then_some((handle, caller)));
        self.by_slot.resize(self.by_slot.len().max(slot + 1), (0, 0));
        self.by_slot[slot] = (handle.serial, index);
        index
    }
}
