//! Events by id and by time.
//!
//! Slots are in the order of their ids, so a slot's index also settles ties in time. Taking an
//! event out leaves a gap, and moving one leaves a stale key in the heap. Both are swept away once
//! they are a fair share of the whole, which keeps memory in proportion at a constant average cost.

use alloc::vec::Vec;

use clock_core::Timestamp;

use super::EventId;
use super::event::{Fold, Pending, Slot};
use super::heap::{Heap, Key};
use super::room::{SLACK, clone_with_room, make_room, release_spare, with_room};

#[derive(Debug)]
pub(crate) struct Queue<E> {
    slots: Vec<Slot<E>>,
    /// At least one key for each event. The first is never stale. It has room for as many stale
    /// keys as are tolerated, so that moving an event allocates nothing.
    heap: Heap,
    live: usize,
    /// The events that are queued at the end of their backlog, each with the start of it.
    folded: Vec<(Timestamp, EventId)>,
    /// How many events repeat. `folded` has room for all, so that delivering allocates nothing.
    repeating: usize,
}

impl<E> Queue<E> {
    /// `slots` must be in the order of their ids.
    pub(crate) fn new(slots: Vec<Slot<E>>) -> Self {
        let repeating = slots
            .iter()
            .filter_map(Slot::pending)
            .filter(|event| event.repeat.is_some())
            .count();
        let mut queue = Self {
            slots,
            heap: Heap::default(),
            live: 0,
            folded: Vec::with_capacity(repeating),
            repeating,
        };
        queue.heap.make_room(with_room(queue.slots.len()));
        queue.compact();
        queue
    }

    pub(super) const fn len(&self) -> usize {
        self.live
    }

    /// Every event, in the order of their ids.
    pub(crate) fn iter(&self) -> impl Iterator<Item = Pending<'_, E>> {
        self.slots.iter().filter_map(Slot::pending)
    }

    pub(super) fn into_slots(mut self) -> impl Iterator<Item = Slot<E>> {
        self.unfold_all();
        self.slots
            .into_iter()
            .filter(|slot| slot.queued_at().is_some())
    }

    /// The index of a pending event's slot.
    pub(super) fn find(&self, id: EventId) -> Option<usize> {
        self.slots
            .binary_search_by_key(&id, Slot::id)
            .ok()
            .filter(|&index| self.slots[index].queued_at().is_some())
    }

    pub(super) fn get(&self, index: usize) -> Option<Pending<'_, E>> {
        self.slots[index].pending()
    }

    #[inline]
    pub(super) fn slot(&mut self, index: usize) -> &mut Slot<E> {
        &mut self.slots[index]
    }

    /// The key of the event that is first in the order of delivery.
    #[inline]
    pub(super) fn first(&self) -> Option<Key> {
        self.heap.first()
    }

    /// The earliest occurrence not yet delivered, which a folded event may hold.
    pub(super) fn earliest(&self) -> Option<Timestamp> {
        self.folded
            .iter()
            .map(|&(start, _)| start)
            .chain(self.first().map(Key::at))
            .min()
    }

    /// Adds an event, whose id must be above all others.
    #[inline]
    pub(super) fn push(&mut self, at: Timestamp, mut slot: Slot<E>) {
        let gaps = self.slots.len() - self.live;
        let is_full = self.slots.len() == self.slots.capacity();
        if gaps
            > if is_full {
                self.live / 4
            } else {
                self.live * 2 + SLACK
            }
        {
            self.compact();
        }
        if slot.repeating().is_some() {
            self.repeating += 1;
            self.folded.reserve(self.repeating - self.folded.len());
        }
        let index = self.slots.len();
        self.live += 1;
        make_room(&mut self.slots, index + 1);
        self.slots.push(slot);
        self.heap.make_room(with_room(self.live));
        self.heap.push(Key::new(at, index));
    }

    /// Takes out the first event, which is at `index`.
    #[inline]
    pub(super) fn remove_first(&mut self, index: usize) -> Option<E> {
        self.heap.remove_first();
        let payload = self.empty_slot(index);
        self.drop_stale_first();
        payload
    }

    /// Takes out the event at `index`.
    pub(super) fn remove(&mut self, index: usize) -> Option<E> {
        let payload = self.empty_slot(index);
        if self.has_too_many_keys() {
            self.compact();
        }
        self.drop_stale_first();
        payload
    }

    /// Makes the first event, which is at `index`, due at `at`.
    pub(super) fn move_first(&mut self, index: usize, at: Timestamp) {
        self.unfold(index);
        self.slots[index].set_at(at);
        self.requeue_first(index, at);
    }

    /// Makes the event at `index` due at `at`.
    pub(super) fn move_to(&mut self, index: usize, at: Timestamp) {
        self.unfold(index);
        self.slots[index].set_at(at);
        self.heap.push(Key::new(at, index));
        if self.has_too_many_keys() {
            self.sweep();
        }
        self.drop_stale_first();
    }

    /// Queues the first event, which is at `index` and repeats, at `last` without making it due any
    /// later.
    pub(super) fn fold_first(&mut self, index: usize, last: Timestamp) {
        self.unfold(index);
        let id = self.slots[index].id();
        if let Some(event) = self.slots[index].repeating() {
            event.fold = Some(Fold {
                last,
                place: self.folded.len(),
            });
            self.folded.push((event.at, id));
            self.requeue_first(index, last);
        }
    }

    #[inline]
    pub(super) fn has_folds(&self) -> bool {
        !self.folded.is_empty()
    }

    /// Queues every folded event at the start of its backlog again.
    pub(super) fn unfold_all(&mut self) {
        while let Some((start, index)) = self
            .folded
            .last()
            .and_then(|&(start, id)| Some((start, self.find(id)?)))
        {
            self.move_to(index, start);
        }
    }

    /// Forgets that the event at `index` is folded. The caller gives it a new key.
    fn unfold(&mut self, index: usize) {
        let Some(Fold { place, .. }) = self.slots[index]
            .repeating()
            .and_then(|event| event.fold.take())
        else {
            return;
        };
        self.folded.swap_remove(place);
        if let Some(moved) = self.folded.get(place).and_then(|&(_, id)| self.find(id))
            && let Some(fold) = self.slots[moved]
                .repeating()
                .and_then(|event| event.fold.as_mut())
        {
            fold.place = place;
        }
    }

    #[inline]
    fn empty_slot(&mut self, index: usize) -> Option<E> {
        if self.slots[index].repeating().is_some() {
            self.unfold(index);
            self.repeating -= 1;
        }
        self.live -= 1;
        self.slots[index].take()
    }

    fn requeue_first(&mut self, index: usize, at: Timestamp) {
        self.heap.replace_first(Key::new(at, index));
        self.drop_stale_first();
    }

    fn has_too_many_keys(&self) -> bool {
        self.heap.len() >= with_room(self.live)
    }

    #[inline]
    fn drop_stale_first(&mut self) {
        while self.heap.len() > self.live
            && self
                .first()
                .is_some_and(|key| self.slots[key.slot()].queued_at() != Some(key.at()))
        {
            self.heap.remove_first();
        }
    }

    /// Closes the gaps, and makes the heap anew. It allocates nothing.
    #[cold]
    fn sweep(&mut self) {
        self.slots.retain(|slot| slot.queued_at().is_some());
        self.live = self.slots.len();
        let keys = self
            .slots
            .iter()
            .enumerate()
            .filter_map(|(index, slot)| Some(Key::new(slot.queued_at()?, index)));
        self.heap.rebuild(keys);
    }

    /// Sweeps, and gives back memory that is mostly unused.
    #[cold]
    fn compact(&mut self) {
        self.sweep();
        release_spare(&mut self.slots);
        self.heap.release_spare();
    }
}

// By hand, so that the frames after a rollback allocate nothing either.
impl<E: Clone> Clone for Queue<E> {
    fn clone(&self) -> Self {
        Self {
            slots: self.slots.clone(),
            heap: self.heap.clone(),
            folded: clone_with_room(&self.folded),
            ..*self
        }
    }
}
