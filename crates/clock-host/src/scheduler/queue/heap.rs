//! A min-heap with four children to a node: half as deep as a binary one, with each family side by
//! side in memory.

use alloc::vec::Vec;

use clock_core::Timestamp;

use super::room;

const CHILDREN: usize = 4;

/// A time, then a slot, in one integer, so that comparing two takes no branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key(i128);

impl Key {
    #[inline]
    pub(super) fn new(at: Timestamp, slot: usize) -> Self {
        Self((i128::from(at.as_micros()) << 64) + slot as i128)
    }

    #[inline]
    pub(super) fn at(self) -> Timestamp {
        Timestamp::from_micros((self.0 >> 64) as i64)
    }

    #[inline]
    pub(super) fn slot(self) -> usize {
        self.0 as usize
    }
}

#[derive(Debug, Default)]
pub(super) struct Heap {
    keys: Vec<Key>,
}

// By hand, so that the frames after a rollback allocate nothing either.
impl Clone for Heap {
    fn clone(&self) -> Self {
        Self {
            keys: room::clone_with_room(&self.keys),
        }
    }
}

impl Heap {
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.keys.len()
    }

    #[inline]
    pub(super) fn first(&self) -> Option<Key> {
        self.keys.first().copied()
    }

    #[inline]
    pub(super) fn make_room(&mut self, count: usize) {
        room::make_room(&mut self.keys, count);
    }

    pub(super) fn release_spare(&mut self, needed: usize) {
        room::release_spare(&mut self.keys, needed);
    }

    #[inline]
    pub(super) fn push(&mut self, key: Key) {
        let mut hole = self.keys.len();
        self.keys.push(key);
        while hole > 0 && key < self.keys[(hole - 1) / CHILDREN] {
            self.keys[hole] = self.keys[(hole - 1) / CHILDREN];
            hole = (hole - 1) / CHILDREN;
        }
        self.keys[hole] = key;
    }

    #[inline]
    pub(super) fn remove_first(&mut self) {
        if let Some(last) = self.keys.pop().filter(|_| !self.keys.is_empty()) {
            self.sink(0, last);
        }
    }

    /// The heap must not be empty.
    #[inline]
    pub(super) fn replace_first(&mut self, key: Key) {
        self.sink(0, key);
    }

    /// Keeps one of each key that `is_true`. It allocates nothing.
    #[cold]
    pub(super) fn purge(&mut self, is_true: impl Fn(Key) -> bool) {
        self.keys.retain(|&key| is_true(key));
        // A sorted list is a heap.
        self.keys.sort_unstable();
        self.keys.dedup();
    }

    /// Starts again with `keys`.
    pub(super) fn rebuild(&mut self, keys: impl Iterator<Item = Key>) {
        self.keys.clear();
        self.keys.extend(keys);
        for parent in (0..self.keys.len().div_ceil(CHILDREN)).rev() {
            self.sink(parent, self.keys[parent]);
        }
    }

    /// Puts `key` at `hole` or below it, moving smaller keys up.
    #[inline]
    fn sink(&mut self, mut hole: usize, key: Key) {
        let keys = self.keys.as_mut_slice();
        while let Some(child) = smallest_child(keys, hole).filter(|&child| keys[child] < key) {
            keys[hole] = keys[child];
            hole = child;
        }
        keys[hole] = key;
    }
}

#[inline]
fn smallest_child(keys: &[Key], parent: usize) -> Option<usize> {
    let first = parent * CHILDREN + 1;
    let Some(family) = keys.get(first..)?.first_chunk::<CHILDREN>() else {
        return (first..keys.len()).min_by_key(|&child| keys[child]);
    };
    let left = usize::from(family[1] < family[0]);
    let right = 2 + usize::from(family[3] < family[2]);
    Some(first + core::hint::select_unpredictable(family[right] < family[left], right, left))
}
