//! The events that come once.
//!
//! Each lies whole in a timeline, so that delivering it needs no search. A ledger leads there from
//! its id.

use alloc::vec::Vec;

use clock_core::Timestamp;

use super::entry::Entry;
use super::ledger::Ledger;
use super::timeline::Timeline;
use crate::scheduler::event::EventId;

#[derive(Clone, Debug)]
pub(super) struct OneShots<E> {
    timeline: Timeline<E>,
    ledger: Ledger,
}

impl<E> OneShots<E> {
    pub(super) const fn new() -> Self {
        Self {
            timeline: Timeline::new(),
            ledger: Ledger::new(),
        }
    }

    pub(super) const fn len(&self) -> usize {
        self.timeline.len()
    }

    #[inline]
    pub(super) fn first(&self) -> Option<&Entry<E>> {
        self.timeline.first()
    }

    /// Every event, in the order of their ids.
    pub(super) fn iter(&self) -> impl Iterator<Item = Entry<&E>> {
        let mut events: Vec<Entry<&E>> = Vec::with_capacity(self.len());
        let unordered = self.timeline.iter();
        unordered.for_each(|event| events.push(event.as_ref()));
        events.sort_unstable_by_key(|event| event.id);
        events.into_iter()
    }

    /// Every event, in the order of their ids.
    pub(super) fn into_events(self) -> impl Iterator<Item = Entry<E>> {
        let mut events = self.timeline.into_entries();
        events.sort_unstable_by_key(|event| event.id);
        events.into_iter()
    }

    pub(super) fn earliest_ids(&self, count: usize) -> impl Iterator<Item = EventId> {
        self.timeline.earliest_ids(count)
    }

    pub(super) fn get(&self, id: EventId) -> Option<Entry<&E>> {
        self.timeline
            .get(self.ledger.get(id)?, id)
            .map(Entry::as_ref)
    }

    /// Adds an event, whose id must be above all others.
    #[inline]
    pub(super) fn push(&mut self, event: Entry<E>) {
        self.fit(self.len() + 1);
        self.ledger.push(Entry::bare(event.at, event.id));
        self.timeline.insert(event);
    }

    /// Takes out the first event. It allocates nothing.
    #[inline]
    pub(super) fn pop_first(&mut self) -> Option<Entry<E>> {
        let event = self.timeline.pop_first()?;
        self.ledger.deliver(event.key(), event.id);
        self.release();
        Some(event)
    }

    pub(super) fn remove(&mut self, id: EventId) -> Option<E> {
        let event = self.timeline.remove(self.ledger.remove(id)?, id)?;
        self.release();
        self.fit(self.len());
        Some(event.value)
    }

    /// Returns whether the event is pending.
    pub(super) fn reschedule(&mut self, id: EventId, at: Timestamp) -> bool {
        let old_at = self.ledger.replace(id, at);
        let Some(event) = old_at.and_then(|old_at| self.timeline.remove(old_at, id)) else {
            return false;
        };
        self.timeline.insert(Entry { at, ..event });
        true
    }

    /// Gives back a little memory after an event has gone, without allocating.
    #[inline]
    fn release(&mut self) {
        self.ledger.tidy(self.len());
        self.timeline.release_room(self.len());
    }

    /// Makes room for `count` events, and trims what deliveries could not.
    #[inline]
    fn fit(&mut self, count: usize) {
        self.ledger.trim();
        self.timeline.make_room(count);
    }
}
