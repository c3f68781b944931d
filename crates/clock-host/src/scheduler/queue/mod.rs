//! Events by id and by time.
//!
//! Callers speak only of ids, times and events. Slots, their indexes and the heap's keys stay in
//! this folder, so that it can be replaced whole.
//!
//! Slots are in the order of their ids, so a slot's index also settles ties in time. Taking an
//! event out leaves a gap, and moving one leaves a stale key in the heap. Both are swept away once
//! they are a fair share of the whole, which keeps memory in proportion at a constant average cost.

mod event;
mod heap;
mod latest;
mod room;
mod slot;

use alloc::vec::Vec;

use clock_core::Timestamp;
pub(crate) use event::Event;
use heap::{Heap, Key};
use latest::Latest;
use room::{SLACK, make_room, release_spare, with_room};
use slot::Slot;

use super::event::{EventId, Pending, Repeat};

/// Pending events, in the order of delivery: by time, and then by id.
///
/// A `Latest` event may be *folded*: queued at the last occurrence of its backlog, while it is
/// still due at the first. Folds only speed up delivery, and are no part of the state.
#[derive(Clone, Debug)]
pub(crate) struct Queue<E> {
    slots: Vec<Slot<E>>,
    /// At least one key for each event that is not `Latest`. The first is never stale. It has room
    /// for as many stale keys as are tolerated, so that moving an event allocates nothing.
    heap: Heap,
    latest: Latest,
    /// How many events there are, of both kinds.
    live: usize,
    /// No backlog is folded beyond this.
    folded_until: Timestamp,
}

/// What the scheduler asks of a queue.
impl<E> Queue<E> {
    /// `events` must be in the order of their ids.
    pub(super) fn new(events: Vec<Event<E>>) -> Self {
        let slots: Vec<Slot<E>> = events.into_iter().map(Event::into_slot).collect();
        let mut queue = Self {
            slots,
            heap: Heap::default(),
            latest: Latest::default(),
            live: 0,
            folded_until: Timestamp::MIN,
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

    /// Every event, in the order of their ids.
    pub(super) fn into_events(mut self) -> impl Iterator<Item = Event<E>> {
        self.unfold_all();
        self.slots.into_iter().filter_map(Event::from_slot)
    }

    pub(super) fn get(&self, id: EventId) -> Option<Pending<'_, E>> {
        self.slots[self.find(id)?].pending()
    }

    /// The earliest occurrence not yet delivered, which a folded event may hold.
    #[inline]
    pub(super) fn earliest(&self) -> Option<Timestamp> {
        let earlier = |one: Option<Timestamp>, other: Option<Key>| match (one, other.map(Key::at)) {
            (Some(one), Some(other)) => Some(one.min(other)),
            (one, other) => one.or(other),
        };
        let queued = earlier(self.earliest_stop(), self.latest.first());
        earlier(queued, self.latest.first_backlog())
    }

    /// When the earliest event that is not `Latest` is due.
    #[inline]
    pub(super) fn earliest_stop(&self) -> Option<Timestamp> {
        self.heap.first().map(Key::at)
    }

    /// Adds an event, whose id must be above all others.
    #[inline]
    pub(super) fn push(&mut self, id: EventId, at: Timestamp, repeat: Option<Repeat>, payload: E) {
        let slot = Event::new(id, at, repeat, payload).into_slot();
        let gaps = self.slots.len() - self.live;
        // A full list would have to grow, so there fewer gaps are worth closing.
        let is_full = self.slots.len() == self.slots.capacity();
        let most_gaps = if is_full {
            self.live / 4
        } else {
            self.live * 2 + SLACK
        };
        if gaps > most_gaps {
            self.compact();
        }
        let is_latest = slot.is_latest();
        let index = self.slots.len();
        self.live += 1;
        make_room(&mut self.slots, index + 1);
        self.slots.push(slot);
        self.heap.make_room(with_room(self.live));
        if is_latest {
            self.latest.add(&self.slots, index);
        } else {
            self.heap.push(Key::new(at, index));
        }
    }

    /// Takes out an event and returns its payload, if it is pending.
    pub(super) fn remove(&mut self, id: EventId) -> Option<E> {
        let payload = self.empty_slot(self.find(id)?);
        // A `Latest` event's key may go at once, so that only its gap shows the waste.
        if self.has_too_many_keys() || self.slots.len() > self.live * 3 + SLACK {
            self.compact();
        }
        self.drop_stale_first();
        payload
    }

    /// Takes out every event for which `keep` gives `false`.
    pub(super) fn retain(&mut self, mut keep: impl FnMut(Pending<'_, E>) -> bool) {
        /// Mends the heaps and counts afterwards, even if `keep` panics.
        struct Thinning<'a, E> {
            queue: &'a mut Queue<E>,
            has_new_gaps: bool,
        }
        impl<E> Drop for Thinning<'_, E> {
            fn drop(&mut self) {
                if self.has_new_gaps {
                    self.queue.compact();
                }
            }
        }

        let mut thinning = Thinning {
            queue: self,
            has_new_gaps: false,
        };
        for slot in &mut thinning.queue.slots {
            if slot.pending().is_some_and(|event| !keep(event)) {
                thinning.has_new_gaps = true;
                slot.take();
            }
        }
    }

    /// Makes an event due at `at`, and lets `amend` change how it repeats, if it does. Returns
    /// whether the event is pending.
    pub(super) fn reschedule(
        &mut self,
        id: EventId,
        at: Timestamp,
        amend: impl FnOnce(&mut Repeat),
    ) -> bool {
        let Some(index) = self.find(id) else {
            return false;
        };
        if let Some(event) = self.slots[index].repeating() {
            amend(&mut event.repeat);
        }
        self.move_to(index, at);
        true
    }

    /// The event that is first in the order of delivery, if it is queued at or before `until`.
    #[inline]
    pub(super) fn first_due(&mut self, until: Timestamp) -> Option<First<'_, E>> {
        let first = if self.latest.count() == 0 {
            self.heap.first()
        } else {
            self.first_of_either_kind(until)
        };
        let key = first.filter(|key| key.at() <= until)?;
        Some(First {
            queue: self,
            index: key.slot(),
            queued_at: key.at(),
        })
    }
}

/// The event that is first in a queue, which can be changed without a search.
pub(super) struct First<'a, E> {
    queue: &'a mut Queue<E>,
    index: usize,
    queued_at: Timestamp,
}

impl<E> First<'_, E> {
    #[inline]
    pub(super) fn id(&self) -> EventId {
        self.queue.slots[self.index].id()
    }

    /// When it is due, or if it is folded, the last occurrence of its backlog.
    #[inline]
    pub(super) const fn queued_at(&self) -> Timestamp {
        self.queued_at
    }

    #[inline]
    pub(super) fn repeats(&self) -> bool {
        self.queue.slots[self.index].repeats()
    }

    /// The event, which is due at its first occurrence not yet delivered.
    #[inline]
    pub(super) fn pending(&self) -> Option<Pending<'_, E>> {
        self.queue.slots[self.index].pending()
    }

    /// Takes it out, and returns its payload.
    #[inline]
    pub(super) fn remove(self) -> Option<E> {
        if self.queue.slots[self.index].is_latest() {
            return self.queue.empty_slot(self.index);
        }
        self.queue.heap.remove_first();
        let payload = self.queue.empty_slot(self.index);
        self.queue.drop_stale_first();
        payload
    }

    /// Makes it due at `at`.
    pub(super) fn move_to(self, at: Timestamp) {
        let Self { queue, index, .. } = self;
        queue.slots[index].set_at(at);
        if queue.slots[index].is_latest() {
            queue.latest.requeue(&queue.slots, index);
        } else {
            queue.heap.replace_first(Key::new(at, index));
            queue.drop_stale_first();
        }
    }

    /// Queues it at `last`, its last occurrence up to `until`, without making it due any later. It
    /// must be `Latest`.
    pub(super) fn fold(self, last: Timestamp, until: Timestamp) {
        let Self { queue, index, .. } = self;
        if let Some(event) = queue.slots[index].repeating() {
            event.fold = Some(last);
            queue.latest.requeue(&queue.slots, index);
        }
        queue.folded_until = until;
    }
}

/// Slots and keys.
impl<E> Queue<E> {
    /// The index of a pending event's slot.
    fn find(&self, id: EventId) -> Option<usize> {
        let index = self.slots.binary_search_by_key(&id, Slot::id).ok()?;
        self.slots[index].queued_at().map(|_| index)
    }

    /// The first key in the order of delivery, for a poll up to `until`.
    #[inline]
    fn first_of_either_kind(&mut self, until: Timestamp) -> Option<Key> {
        // A backlog that was folded for a later `until` may begin before this one and end after
        // it, and would be overlooked.
        if until < self.folded_until {
            self.unfold_all();
        }
        self.heap
            .first()
            .into_iter()
            .chain(self.latest.first())
            .min()
    }

    /// Makes the event at `index` due at `at`.
    fn move_to(&mut self, index: usize, at: Timestamp) {
        self.slots[index].set_at(at);
        if self.slots[index].is_latest() {
            self.latest.requeue(&self.slots, index);
            return;
        }
        self.heap.push(Key::new(at, index));
        if self.has_too_many_keys() {
            self.sweep();
        }
        self.drop_stale_first();
    }

    /// Queues every folded event at the start of its backlog again.
    fn unfold_all(&mut self) {
        while let Some(start) = self.latest.first_backlog() {
            self.move_to(start.slot(), start.at());
        }
    }

    #[inline]
    fn empty_slot(&mut self, index: usize) -> Option<E> {
        let was_latest = self.slots[index].is_latest();
        let payload = self.slots[index].take();
        self.live -= 1;
        if was_latest {
            self.latest.remove(&self.slots);
        }
        payload
    }

    fn has_too_many_keys(&self) -> bool {
        self.heap.len() + self.latest.key_count() >= with_room(self.live)
    }

    /// Makes the first key a true one. With no more keys than events, none is stale.
    #[inline]
    fn drop_stale_first(&mut self) {
        while self.heap.len() + self.latest.count() > self.live
            && self
                .heap
                .first()
                .is_some_and(|key| self.slots[key.slot()].queued_at() != Some(key.at()))
        {
            self.heap.remove_first();
        }
    }

    /// Closes the gaps, and makes the heaps anew. It allocates nothing.
    #[cold]
    fn sweep(&mut self) {
        self.slots.retain(|slot| slot.queued_at().is_some());
        self.live = self.slots.len();
        let keys = self
            .slots
            .iter()
            .enumerate()
            .filter(|(_, slot)| !slot.is_latest())
            .filter_map(|(index, slot)| Some(Key::new(slot.queued_at()?, index)));
        self.heap.rebuild(keys);
        self.latest.rebuild(&self.slots);
    }

    /// Sweeps, and gives back memory that is mostly unused.
    #[cold]
    fn compact(&mut self) {
        self.sweep();
        release_spare(&mut self.slots, self.live);
        self.heap.release_spare(self.live);
        self.latest.release_spare();
    }
}
