//! The one call that brings a store up to date with its files.

use crate::content::{Reload, Store};

impl Store {
    /// Loads again whatever came from a file that has been saved since: pictures, Aseprite files,
    /// atlases, levels, fonts and shaders. Sprites and animations stay valid and show the new art,
    /// and each [`Loaded`](crate::Loaded) derefs to its new version. A file that does not load
    /// changes nothing, and is reported once for each save.
    ///
    /// It asks for the time of every file, so call it a few times a second at most. Under
    /// [`run`](crate::run), [`Settings::follow_files`](crate::Settings::follow_files) does that.
    pub fn reload(&mut self) -> Vec<Reload> {
        let mut followers = std::mem::take(&mut self.followers);
        followers.retain(|follower| follower.is_wanted(self));
        let mut reloads = Vec::new();
        reloads.extend(followers.iter_mut().filter_map(|it| it.reload_if_changed(self)));
        self.followers = followers;
        #[cfg(feature = "png")]
        reloads.extend(self.repaint_pictures());
        reloads
    }
}
