//! Answers that never change and are slow to find, kept for all threads.

use std::borrow::Borrow;
use std::hash::Hash;
use std::sync::Mutex;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::values::locked;

/// A script may bring a new key to each call, so a memo starts again at this many.
const MOST_KEPT: usize = 1024;

pub(crate) struct Memo<K, V>(Mutex<FxHashMap<K, V>>);

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    pub(crate) const fn new() -> Self {
        Self(Mutex::new(FxHashMap::with_hasher(FxBuildHasher)))
    }

    /// `find` runs under the lock, so it must not call a script.
    pub(crate) fn get<Q>(&self, key: &Q, find: impl FnOnce() -> V) -> V
    where
        Q: ToOwned<Owned = K> + Eq + Hash + ?Sized,
        K: Borrow<Q>,
    {
        let mut kept = locked(&self.0);
        if let Some(known) = kept.get(key) {
            return known.clone();
        }
        if kept.len() >= MOST_KEPT {
            kept.clear();
        }
        kept.entry(key.to_owned()).or_insert_with(find).clone()
    }

    /// One that holds Godot's values must let go of them before the engine stops.
    pub(crate) fn clear(&self) {
        *locked(&self.0) = FxHashMap::default();
    }
}
