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
mod room;
mod slot;

use alloc::vec::Vec;

use clock_core::Timestamp;
pub(crate) use event::Event;
use heap::{Heap, Key};
use room::{SLACK, clone_with_room, make_room, release_spare, with_room};
use slot::{Fold, Slot};

use super::event::{EventId, Pending, Repeat};

/// Pending events, in the order of delivery: by time, and then by id.
///
/// A repeating event may be *folded*: queued at the last occurrence of its backlog, while it is
/// still due at the first. Folds only speed up delivery, and are no part of the state.
#[derive(Debug)]
pub(crate) struct Queue<E> {
    slots: Vec<Slot<E>>,
    /// At least one key for each event. The first is never stale. It has room for as many stale
    /// keys as are tolerated, so that moving an event allocates nothing.
    heap: Heap,
    live: usize,
    /// The events that are queued at the end of their backlog, each with the start of it.
    folded: Vec<(Timestamp, EventId)>,
    /// No backlog is folded beyond this.
    folded_until: Timestamp,
    /// How many events repeat. `folded` has room for all, so that delivering allocates nothing.
    repeating: usize,
}

/// What the scheduler asks of a queue.
impl<E> Queue<E> {
    /// `events` must be in the order of their ids.
    pub(super) fn new(events: Vec<Event<E>>) -> Self {
        let slots: Vec<Slot<E>> = events.into_iter().map(Event::into_slot).collect();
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
            folded_until: Timestamp::MIN,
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

    /// Every event, in the order of their ids.
    pub(super) fn into_events(mut self) -> impl Iterator<Item = Event<E>> {
        self.unfold_all();
        self.slots.into_iter().filter_map(Event::from_slot)
    }

    pub(super) fn get(&self, id: EventId) -> Option<Pending<'_, E>> {
        self.slots[self.find(id)?].pending()
    }

    /// The earliest occurrence not yet delivered, which a folded event may hold.
    pub(super) fn earliest(&self) -> Option<Timestamp> {
        self.folded
            .iter()
            .map(|&(start, _)| start)
            .chain(self.heap.first().map(Key::at))
            .min()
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
        if slot.repeats() {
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

    /// Takes out an event and returns its payload, if it is pending.
    pub(super) fn remove(&mut self, id: EventId) -> Option<E> {
        let payload = self.empty_slot(self.find(id)?);
        if self.has_too_many_keys() {
            self.compact();
        }
        self.drop_stale_first();
        payload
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
        // A backlog that was folded for a later `until` may begin before this one and end after
        // it, and would be overlooked.
        if !self.folded.is_empty() && until < self.folded_until {
            self.unfold_all();
        }
        let key = self.heap.first().filter(|key| key.at() <= until)?;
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
        self.queue.heap.remove_first();
        let payload = self.queue.empty_slot(self.index);
        self.queue.drop_stale_first();
        payload
    }

    /// Makes it due at `at`.
    pub(super) fn move_to(self, at: Timestamp) {
        self.queue.unfold(self.index);
        self.queue.slots[self.index].set_at(at);
        self.queue.requeue_first(self.index, at);
    }

    /// Queues it at `last`, its last occurrence up to `until`, without making it due any later. It
    /// must repeat.
    pub(super) fn fold(self, last: Timestamp, until: Timestamp) {
        let id = self.id();
        let Self { queue, index, .. } = self;
        queue.unfold(index);
        if let Some(event) = queue.slots[index].repeating() {
            let place = queue.folded.len();
            event.fold = Some(Fold { last, place });
            queue.folded.push((event.at, id));
            queue.requeue_first(index, last);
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

    /// Makes the event at `index` due at `at`.
    fn move_to(&mut self, index: usize, at: Timestamp) {
        self.unfold(index);
        self.slots[index].set_at(at);
        self.heap.push(Key::new(at, index));
        if self.has_too_many_keys() {
            self.sweep();
        }
        self.drop_stale_first();
    }

    /// Queues every folded event at the start of its backlog again.
    fn unfold_all(&mut self) {
        while let Some(&(start, id)) = self.folded.last()
            && let Some(index) = self.find(id)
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
        // The last of the list has taken that place, and its event must be told.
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
        if self.slots[index].repeats() {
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

    /// Makes the first key a true one. With no more keys than events, none is stale.
    #[inline]
    fn drop_stale_first(&mut self) {
        while self.heap.len() > self.live
            && self
                .heap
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
