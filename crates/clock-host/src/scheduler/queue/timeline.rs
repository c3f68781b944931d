//! Entries in the order of delivery, sorted only as they come to the front.
//!
//! Time is cut into buckets of a bounded size. Adding an entry finds its bucket and appends it
//! there. A full bucket splits at its median, and a thin one is shared out among the others. So no
//! call handles more than a few hundred entries, however many there are.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::{hint, iter};

use clock_core::Timestamp;

use super::bucket::{BLOCK, Bucket, FULL, Pool};
use super::entry::{Entry, Key};
use crate::scheduler::event::EventId;

/// The fewest entries in a bucket. It bounds their number, and so the room that they can waste.
const THIN: usize = 96;
/// Room is made and given back for this many entries at a time, which bounds the work of one call.
const ROOM_STEP: usize = 32;

#[derive(Debug)]
pub(super) struct Timeline<T = ()> {
    /// The earliest entries, sorted with the first at the end. It is empty only if all is.
    front: Vec<Entry<T>>,
    /// The rest, the earliest first.
    buckets: VecDeque<Bucket<T>>,
    pool: Pool<T>,
    len: usize,
    /// No key here is greater than this.
    greatest: Key,
    /// Up to this many entries can be added and removed in any order without allocating.
    room: usize,
    /// Whether the lists may be much longer than `room` needs.
    has_shrunk: bool,
}

// By hand, so that the frames after a rollback allocate nothing either.
impl<T: Clone> Clone for Timeline<T> {
    fn clone(&self) -> Self {
        let mut front = Vec::with_capacity(self.room.min(FULL));
        front.extend_from_slice(&self.front);
        let mut copy = Self {
            front,
            buckets: self.buckets.clone(),
            pool: Pool::new(self.buckets.iter().map(Bucket::block_count).sum()),
            ..*self
        };
        copy.fit_to_room();
        copy
    }
}

impl<T> Timeline<T> {
    pub(super) const fn new() -> Self {
        Self {
            front: Vec::new(),
            buckets: VecDeque::new(),
            pool: Pool::new(0),
            len: 0,
            greatest: Key::START,
            room: 0,
            has_shrunk: false,
        }
    }

    #[inline]
    pub(super) const fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(super) fn first(&self) -> Option<&Entry<T>> {
        self.front.last()
    }

    /// Every entry, in no order.
    pub(super) fn iter(&self) -> impl Iterator<Item = &Entry<T>> {
        let rest = self.buckets.iter().flat_map(Bucket::iter);
        self.front.iter().chain(rest)
    }

    /// The ids of the first `count` entries, in order.
    pub(super) fn earliest_ids(&self, count: usize) -> impl Iterator<Item = EventId> + use<T> {
        // Only the order within a bucket is unknown, so one more bucket's worth holds them all.
        let near = self.iter().take(count.saturating_add(FULL));
        let mut near: Vec<_> = near.map(|entry| (entry.at, entry.id)).collect();
        near.sort_unstable();
        near.into_iter().take(count).map(|(_, id)| id)
    }

    /// Every entry, in no order.
    pub(super) fn into_entries(mut self) -> Vec<Entry<T>> {
        let mut entries = self.front;
        entries.reserve_exact(self.len - entries.len());
        for mut bucket in self.buckets {
            entries.extend(iter::from_fn(|| bucket.pop(&mut self.pool)));
        }
        entries
    }

    /// The entry with this time and id, which must be here.
    pub(super) fn get(&self, at: Timestamp, id: EventId) -> Option<&Entry<T>> {
        let key = Key::new(at, id);
        match self.bucket_of(key) {
            None => self.front.get(self.index_in_front(key)),
            Some(index) => self.buckets[index].iter().find(|entry| entry.id == id),
        }
    }

    /// Adds an entry whose id is not here yet. There must be room for it.
    #[inline]
    pub(super) fn insert(&mut self, entry: Entry<T>) {
        self.len += 1;
        self.greatest = self.greatest.max(entry.key());
        self.place(entry);
    }

    #[inline]
    pub(super) fn pop_first(&mut self) -> Option<Entry<T>> {
        let first = self.front.pop()?;
        self.len -= 1;
        if self.front.is_empty() {
            self.refill_front();
        }
        Some(first)
    }

    /// Takes out the entry with this time and id, which must be here.
    #[inline]
    pub(super) fn remove(&mut self, at: Timestamp, id: EventId) -> Option<Entry<T>> {
        if self.first()?.id == id {
            self.pop_first()
        } else {
            self.remove_later(at, id)
        }
    }

    fn remove_later(&mut self, at: Timestamp, id: EventId) -> Option<Entry<T>> {
        let key = Key::new(at, id);
        self.len -= 1;
        let Some(index) = self.bucket_of(key) else {
            return Some(self.front.remove(self.index_in_front(key)));
        };
        let entry = self.buckets[index].remove(id, &mut self.pool);
        if self.buckets[index].len() < THIN {
            self.share_out(index);
        }
        entry
    }

    /// The index of the bucket that `key` belongs in, unless it belongs at the front.
    #[inline]
    fn bucket_of(&self, key: Key) -> Option<usize> {
        if self.buckets.front()?.floor > key {
            return None;
        }
        // Events are often scheduled in the order in which they come due.
        if key >= self.greatest {
            return Some(self.buckets.len() - 1);
        }
        // The search goes by quarters, since three floors are read in little more time than one.
        let has_begun = |index: usize| usize::from(self.buckets[index].floor <= key);
        let (mut first, mut count) = (0, self.buckets.len());
        while count >= 4 {
            let step = count / 4;
            let begun: usize = (1..4)
                .map(|quarter| has_begun(first + quarter * step))
                .sum();
            first += begun * step;
            count -= 3 * step;
        }
        Some(first + (first + 1..first + count).map(has_begun).sum::<usize>())
    }

    #[inline]
    fn index_in_front(&self, key: Key) -> usize {
        self.front.partition_point(|entry| entry.key() > key)
    }

    #[inline]
    fn place(&mut self, entry: Entry<T>) {
        let key = entry.key();
        loop {
            match self.bucket_of(key) {
                None if self.front.len() == FULL => self.split_front(),
                None => return self.front.insert(self.index_in_front(key), entry),
                Some(index) if self.buckets[index].len() == FULL => self.split(index),
                Some(index) => return self.buckets[index].push(entry, &mut self.pool),
            }
        }
    }

    /// Makes a bucket of the front's later half.
    #[cold]
    #[inline(never)]
    fn split_front(&mut self) {
        let mut bucket = Bucket::new(self.front[FULL / 2 - 1].key());
        for entry in self.front.drain(..FULL / 2).rev() {
            bucket.push(entry, &mut self.pool);
        }
        self.buckets.push_front(bucket);
    }

    #[cold]
    #[inline(never)]
    fn split(&mut self, index: usize) {
        let later = self.buckets[index].split();
        self.buckets.insert(index + 1, later);
    }

    /// Does away with a thin bucket. Its stretch of time joins the one before.
    #[cold]
    #[inline(never)]
    fn share_out(&mut self, index: usize) {
        if let Some(mut thin) = self.buckets.remove(index) {
            while let Some(entry) = thin.pop(&mut self.pool) {
                self.place(entry);
            }
        }
    }

    /// Sorts the earliest bucket into the empty front.
    #[inline(never)]
    fn refill_front(&mut self) {
        if let Some(mut bucket) = self.buckets.pop_front() {
            self.front
                .extend(iter::from_fn(|| bucket.pop(&mut self.pool)));
            self.front
                .sort_unstable_by_key(|entry| Reverse(entry.key()));
        }
    }
}

/// Memory.
impl<T> Timeline<T> {
    /// Makes room for `count` entries in all, and trims lists that have become far too long. Only
    /// this allocates.
    #[inline]
    pub(super) fn make_room(&mut self, count: usize) {
        if count > self.room {
            self.room = (count * 2).min(count + ROOM_STEP);
            self.fit_to_room();
        } else if self.has_shrunk {
            let_the_allocator_tidy();
            self.fit_to_room();
        }
    }

    /// Frees a few blocks, if there is much more room than `count` entries need. The margin keeps a
    /// count that goes up and down from freeing and allocating by turns.
    #[inline]
    pub(super) fn release_room(&mut self, count: usize) {
        if self.room > count + count / 8 + 2 * ROOM_STEP {
            self.room -= ROOM_STEP;
            self.pool.drain(self.most_blocks());
            self.has_shrunk = true;
        }
    }

    #[cold]
    #[inline(never)]
    fn fit_to_room(&mut self) {
        self.pool.fill(self.most_blocks());
        self.has_shrunk = false;

        let most_in_front = self.room.min(FULL);
        self.front.reserve_exact(most_in_front - self.front.len());
        self.front.shrink_to(2 * most_in_front);

        let most_buckets = self.room / THIN;
        self.buckets.reserve(most_buckets - self.buckets.len());
        if self.buckets.capacity() > 4 * most_buckets + 4 {
            self.buckets.shrink_to(2 * most_buckets);
        }
    }

    /// Enough blocks for all the entries, and for the part of one that each bucket may waste.
    const fn most_blocks(&self) -> usize {
        match self.room / THIN {
            0 => 0,
            most_buckets => self.room / BLOCK + most_buckets + 1,
        }
    }
}

/// An allocator may put off the work of many small frees until its next large request. With glibc,
/// after a fifth of a million events were cancelled, that one took 1 to 25 ms. Asking for a little now
/// has it do that work in step with ours.
#[cold]
pub(super) fn let_the_allocator_tidy() {
    drop(hint::black_box(Vec::<u8>::with_capacity(2_048)));
}
