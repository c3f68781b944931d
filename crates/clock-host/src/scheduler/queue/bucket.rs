//! Unsorted entries, kept in small blocks that come from a pool.
//!
//! A bucket wastes less than one block however full it is. So a pool that is little larger than the
//! entries is enough for any way of sharing them among buckets, and moving one never allocates.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::{iter, mem};

use super::entry::{Entry, Key};
use crate::scheduler::event::EventId;

/// How many entries a block holds.
pub(super) const BLOCK: usize = 16;
/// The most entries in a bucket.
pub(super) const FULL: usize = 16 * BLOCK;

#[derive(Clone, Debug)]
struct Block<T> {
    below: Option<Box<Block<T>>>,
    entries: [Option<Entry<T>>; BLOCK],
}

impl<T> Block<T> {
    #[cold]
    fn new() -> Box<Self> {
        Box::new(Self {
            below: None,
            entries: [const { None }; BLOCK],
        })
    }
}

/// The blocks that are not in use.
#[derive(Debug)]
pub(super) struct Pool<T> {
    spare: Vec<Box<Block<T>>>,
    /// How many blocks there are, here and in buckets.
    owned: usize,
}

impl<T> Pool<T> {
    /// An empty pool, of which `owned` blocks are in buckets.
    pub(super) const fn new(owned: usize) -> Self {
        Self {
            spare: Vec::new(),
            owned,
        }
    }

    /// Allocates blocks until there are `count` in all, and room for all of them to come back.
    pub(super) fn fill(&mut self, count: usize) {
        let most = count.max(self.owned);
        if !(most..=4 * most).contains(&self.spare.capacity()) {
            // Growing the list in place might copy its unused part too, which is most of it.
            let mut spare = Vec::with_capacity(most + most / 2);
            spare.append(&mut self.spare);
            self.spare = spare;
        }
        self.spare.extend((self.owned..count).map(|_| Block::new()));
        self.owned = most;
    }

    /// Frees spare blocks until there are only `count` in all.
    pub(super) fn drain(&mut self, count: usize) {
        while self.owned > count && self.spare.pop().is_some() {
            self.owned -= 1;
        }
    }
}

/// The entries of one stretch of time, in no order.
#[derive(Clone, Debug)]
pub(super) struct Bucket<T> {
    /// No key here is less than this, and every key of an earlier bucket is.
    pub(super) floor: Key,
    len: usize,
    /// Only this block may be partly filled, and it is never empty.
    top: Option<Box<Block<T>>>,
}

impl<T> Bucket<T> {
    pub(super) const fn new(floor: Key) -> Self {
        Self {
            floor,
            len: 0,
            top: None,
        }
    }

    #[inline]
    pub(super) const fn len(&self) -> usize {
        self.len
    }

    pub(super) const fn block_count(&self) -> usize {
        self.len.div_ceil(BLOCK)
    }

    /// The entries, the last to be pushed first.
    pub(super) fn iter(&self) -> impl Iterator<Item = &Entry<T>> {
        let blocks = iter::successors(self.top.as_deref(), |block| block.below.as_deref());
        blocks.flat_map(|block| block.entries.iter().rev().flatten())
    }

    #[inline(always)]
    pub(super) fn push(&mut self, entry: Entry<T>, pool: &mut Pool<T>) {
        let index = self.len % BLOCK;
        if index == 0 {
            self.add_block(pool);
        }
        if let Some(top) = &mut self.top {
            top.entries[index] = Some(entry);
        }
        self.len += 1;
    }

    fn add_block(&mut self, pool: &mut Pool<T>) {
        debug_assert!(!pool.spare.is_empty(), "room is made beforehand");
        let mut block = pool.spare.pop().unwrap_or_else(Block::new);
        block.below = self.top.take();
        self.top = Some(block);
    }

    /// Takes out the last entry to be pushed.
    #[inline]
    pub(super) fn pop(&mut self, pool: &mut Pool<T>) -> Option<Entry<T>> {
        let top = self.top.as_mut()?;
        self.len -= 1;
        let entry = top.entries[self.len % BLOCK].take();
        if self.len.is_multiple_of(BLOCK) {
            let below = top.below.take();
            pool.spare.extend(mem::replace(&mut self.top, below));
        }
        entry
    }

    /// Takes out the entry with this id, which must be here, and puts the last one in its place.
    pub(super) fn remove(&mut self, id: EventId, pool: &mut Pool<T>) -> Option<Entry<T>> {
        let last = self.pop(pool)?;
        if last.id == id {
            return Some(last);
        }
        let found = self.iter_mut().find(|entry| entry.id == id)?;
        Some(mem::replace(found, last))
    }

    /// Takes out the later half of a full bucket.
    pub(super) fn split(&mut self) -> Self {
        let mut keys = [Key::default(); FULL];
        let entries = self.iter().enumerate();
        entries.for_each(|(index, entry)| keys[index] = entry.key());
        let median = median(&mut keys);

        // The chain is cut in the middle, and then the entries on the wrong sides change places.
        let mut later = Self {
            floor: median,
            len: FULL / 2,
            top: self.top.take(),
        };
        let mut link = &mut later.top;
        for _ in 0..FULL / 2 / BLOCK {
            if let Some(block) = link {
                link = &mut block.below;
            }
        }
        (self.len, self.top) = (FULL / 2, link.take());
        let too_late = self.iter_mut().filter(|entry| entry.key() >= median);
        let too_early = later.iter_mut().filter(|entry| entry.key() < median);
        iter::zip(too_late, too_early).for_each(|(one, other)| mem::swap(one, other));
        later
    }

    fn iter_mut(&mut self) -> impl Iterator<Item = &mut Entry<T>> {
        let mut next = self.top.as_deref_mut();
        let blocks = iter::from_fn(move || {
            let block = next.take()?;
            next = block.below.as_deref_mut();
            Some(&mut block.entries)
        });
        blocks.flatten().flatten()
    }
}

/// It stands apart so that every kind of bucket shares one copy of the selection.
#[inline(never)]
fn median(keys: &mut [Key; FULL]) -> Key {
    *keys.select_nth_unstable(FULL / 2).1
}
