//! Lets all that use equal values, such as rules or lists of stages, share one.

use alloc::collections::BTreeMap;
use alloc::collections::btree_map::Entry;
use alloc::sync::Arc;
use core::hash::Hash;

use clock_calendar::__private::rules::fingerprint;

/// The fingerprint of a value that may have a name in the settings, which is quicker to go by.
pub(crate) fn fingerprint_of(name: Option<&str>, value: &impl Hash) -> u64 {
    name.map_or_else(|| fingerprint(value), |name| fingerprint(&name))
}

#[derive(Debug)]
struct Shared<T> {
    value: Arc<T>,
    /// The `Arc`'s own count would include the users in clones.
    users: usize,
}

// Derived ones would ask the same of `T`.
impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self {
            value: Arc::clone(&self.value),
            users: self.users,
        }
    }
}

impl<T> Clone for Sharing<T> {
    fn clone(&self) -> Self {
        Self {
            shared: self.shared.clone(),
            idle: self.idle,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Sharing<T> {
    /// By fingerprint. Of two different values with one fingerprint, the later is just not shared.
    shared: BTreeMap<u64, Shared<T>>,
    /// The last value to lose its users. It stays, since games often cancel only to schedule again.
    idle: Option<u64>,
}

impl<T> Sharing<T> {
    pub(crate) const fn new() -> Self {
        Self {
            shared: BTreeMap::new(),
            idle: None,
        }
    }

    /// The value with this fingerprint for one more user, if there is one that `is_wanted`.
    pub(crate) fn reuse(
        &mut self,
        fingerprint: u64,
        is_wanted: impl FnOnce(&T) -> bool,
    ) -> Option<Arc<T>> {
        let shared = self.shared.get_mut(&fingerprint)?;
        is_wanted(&shared.value).then(|| {
            shared.users += 1;
            Arc::clone(&shared.value)
        })
    }

    /// Enters a value that could not be reused, for its first user.
    pub(crate) fn add(&mut self, fingerprint: u64, value: T) -> Arc<T> {
        let value = Arc::new(value);
        self.shared.entry(fingerprint).or_insert_with(|| Shared {
            value: Arc::clone(&value),
            users: 1,
        });
        value
    }

    /// Notes that a user of `value` has gone. It allocates nothing.
    pub(crate) fn release(&mut self, fingerprint: u64, value: &Arc<T>) {
        let shared = self.shared.get_mut(&fingerprint);
        let Some(shared) = shared.filter(|shared| Arc::ptr_eq(&shared.value, value)) else {
            return;
        };
        shared.users -= 1;
        if shared.users == 0
            && let Some(older) = self.idle.replace(fingerprint)
            && older != fingerprint
            && let Entry::Occupied(older) = self.shared.entry(older)
            && older.get().users == 0
        {
            older.remove();
        }
    }
}
