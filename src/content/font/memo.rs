//! Answers that are worked out once, for any thread.

use std::hash::Hash;
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;

/// It starts again when it has this many answers.
const CAPACITY: usize = 1 << 16;

pub(crate) struct Memo<K, V>(Mutex<HashMap<K, V>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    #[inline]
    pub fn get(&self, key: K, work_out: impl FnOnce() -> V) -> V {
        let mut answers = lock(&self.0);
        if answers.len() >= CAPACITY {
            answers.clear();
        }
        answers.entry(key).or_insert_with(work_out).clone()
    }
}

/// A cache is still sound after a panic.
#[inline]
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
