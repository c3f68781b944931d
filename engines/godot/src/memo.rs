//! Answers that never change and are slow to find, kept for all threads.

use std::borrow::Borrow;
use std::collections::BTreeMap;
use std::sync::Mutex;

use godot::builtin::StringName;

use crate::values::locked;

/// A script may bring a new key to each call, so a memo starts again at this many.
const MOST_KEPT: usize = 1024;

static NAMES: Memo<String, StringName> = Memo::new();

pub(crate) struct Memo<K, V>(Mutex<BTreeMap<K, V>>);

impl<K: Ord, V: Clone> Memo<K, V> {
    pub(crate) const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    /// `find` runs under the lock, so it must not call a script.
    pub(crate) fn get<Q>(&self, key: &Q, find: impl FnOnce() -> V) -> V
    where
        Q: ToOwned<Owned = K> + Ord + ?Sized,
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
        locked(&self.0).clear();
    }
}

/// Making a `StringName` costs more than most calls that need one.
pub(crate) fn name(text: &str) -> StringName {
    NAMES.get(text, || text.into())
}

pub(crate) fn clear() {
    NAMES.clear();
}
