//! Remembers what came from which file, for reloading.

use super::{Follower, Painted, Store};
use crate::content::{Image, Sprite};

impl Store {
    pub(crate) fn add_follower(&mut self, follower: Box<dyn Follower>) {
        // Sweeping only before the list would grow keeps the cost of each load constant.
        if self.followers.len() == self.followers.capacity() {
            let mut followers = std::mem::take(&mut self.followers);
            followers.retain(|follower| follower.is_wanted(self));
            followers.reserve(followers.len());
            self.followers = followers;
        }
        self.followers.push(follower);
    }

    #[cfg(feature = "png")]
    pub(crate) fn painted(&mut self) -> impl Iterator<Item = &mut Painted> {
        self.entries.iter_mut().flat_map(|(_, entry)| &mut entry.painted)
    }

    /// Notes that `sprite`, which must be sound, has been given `image`.
    pub(super) fn note_painted(&mut self, sprite: Sprite, image: &Image, is_normal_map: bool) {
        let Some(file) = image.saved.as_deref().cloned() else { return };
        let painted = &mut self.entries[sprite.handle.slot as usize].painted;
        painted.retain(|it| (it.sprite.source, it.is_normal_map) != (sprite.source, is_normal_map));
        painted.push(Painted { sprite, is_normal_map, file });
    }
}
