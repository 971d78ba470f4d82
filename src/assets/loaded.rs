//! What a load gives the game: the newest version of a thing, and a way to free it.

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::held::Held;
use crate::content::{FileState, Store};

/// Something that was loaded, with the images and maps that it put in the [`Store`]. It derefs to
/// the thing itself, and after a [reload](Store::reload) to its newest version. Dropping it leaves
/// those in the store; [`free`](Self::free) removes them.
pub struct Loaded<T> {
    oldest: Version<T>,
    pub(super) inbox: Arc<Inbox<T>>,
    /// Empty once it is freed.
    pub(super) held: Arc<Mutex<Option<Held>>>,
    /// Gives a new version what the game has set on the one before.
    inherit: fn(&mut T, &T),
}

/// A shared borrow of one version can outlive a reload, so a newer one is linked to it. The next
/// mutable borrow drops all but the newest.
pub(super) struct Version<T> {
    value: T,
    files: Vec<PathBuf>,
    newer: OnceLock<Box<Self>>,
}

impl<T> Version<T> {
    pub fn new(value: T, read: &[FileState]) -> Self {
        Self {
            value,
            files: read.iter().map(|file| file.path.clone()).collect(),
            newer: OnceLock::new(),
        }
    }
}

/// Where the store leaves a new version.
pub(super) struct Inbox<T> {
    is_full: AtomicBool,
    version: Mutex<Option<Version<T>>>,
}

impl<T> Inbox<T> {
    pub fn put(&self, version: Version<T>) {
        let mut waiting = lock(&self.version);
        *waiting = Some(version);
        self.is_full.store(true, Ordering::Release);
    }
}

/// Nothing here is left half changed by a panic.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<T> Loaded<T> {
    pub(super) fn new(first: Version<T>, held: Held, inherit: fn(&mut T, &T)) -> Self {
        let inbox = Inbox { is_full: AtomicBool::new(false), version: Mutex::new(None) };
        Self { oldest: first, inbox: inbox.into(), held: Mutex::new(Some(held)).into(), inherit }
    }

    /// Every file that it was made from, or that it names and could do without. One that was loaded
    /// from bytes has none.
    pub fn files(&self) -> &[PathBuf] {
        &self.newest().files
    }

    /// Removes all of it from `store`. Drawing its sprites afterwards is an error.
    pub fn free(self, store: &mut Store) {
        lock(&self.held).take().unwrap_or_default().free(store);
    }

    #[inline]
    fn newest(&self) -> &Version<T> {
        if self.inbox.is_full.load(Ordering::Acquire) {
            self.empty_inbox();
        }
        self.last_linked()
    }

    #[inline]
    fn last_linked(&self) -> &Version<T> {
        let mut version = &self.oldest;
        while let Some(newer) = version.newer.get() {
            version = newer;
        }
        version
    }

    #[cold]
    fn empty_inbox(&self) {
        let mut waiting = lock(&self.inbox.version);
        if let Some(mut version) = waiting.take() {
            let last = self.last_linked();
            (self.inherit)(&mut version.value, &last.value);
            last.newer.get_or_init(|| version.into());
        }
        self.inbox.is_full.store(false, Ordering::Release);
    }
}

impl<T> Deref for Loaded<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.newest().value
    }
}

impl<T> DerefMut for Loaded<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.newest();
        while let Some(newer) = self.oldest.newer.take() {
            self.oldest = *newer;
        }
        &mut self.oldest.value
    }
}

impl<T: fmt::Debug> fmt::Debug for Loaded<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loaded").field("value", &**self).field("files", &self.files()).finish()
    }
}
