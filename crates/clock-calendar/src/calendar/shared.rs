//! Lets equal calendars share one set of tables, however each was built or loaded.
//!
//! A registry points weakly at each calendar that is alive. A calendar removes its own entry when
//! it is dropped, so the registry never outgrows them. Only building and dropping take its lock,
//! and never while they compile or compare.

use alloc::sync::{Arc, Weak};

use spin::mutex::SpinMutex;

use super::compiled::Model;
use super::definition::Definition;
use crate::error::Error;
use crate::fingerprint::portable_fingerprint;
use crate::sorted_map::SortedMap;

/// By fingerprint. Of two different calendars with one fingerprint, the later is just not shared.
///
/// Dropping a `Model` takes this lock, so no `Arc` of one may be dropped while it is held.
static ALIVE: SpinMutex<SortedMap<u64, Weak<Model>>> = SpinMutex::new(SortedMap::new());

impl Model {
    /// The model of `definition`: that of an equal calendar if one is alive, or else a new one.
    #[inline]
    pub(super) fn shared(definition: Definition) -> Result<Arc<Self>, Error> {
        // A save holds the standard spelling, so it is found here without being compiled.
        let key = portable_fingerprint(&definition);
        let known = ALIVE.lock().get(&key).and_then(Weak::upgrade);
        if let Some(known) = known.filter(|known| known.has_definition(&definition)) {
            return Ok(known);
        }

        // Compiling settles the spelling, and another thread may have got there first.
        Ok(Self::build(definition)?.share())
    }

    /// This model, or an equal one if one is alive.
    #[inline]
    pub(super) fn share(self) -> Arc<Self> {
        let new = Arc::new(self);
        let known = new.register();
        known
            .filter(|known| known.has_definition(&new.definition))
            .unwrap_or(new)
    }

    /// Enters this model, unless a living one has its fingerprint, which is then returned.
    fn register(self: &Arc<Self>) -> Option<Arc<Self>> {
        let mut alive = ALIVE.lock();
        let entry = alive.get_or_insert_with(self.fingerprint, Weak::new);
        let known = entry.upgrade();
        if known.is_none() {
            *entry = Arc::downgrade(self);
        }
        known
    }
}

impl Drop for Model {
    fn drop(&mut self) {
        let mut alive = ALIVE.lock();
        // The entry may be that of another model, which lives on.
        let entry = alive.get(&self.fingerprint);
        if entry.is_some_and(|entry| entry.strong_count() == 0) {
            alive.remove(&self.fingerprint);
        }
    }
}
