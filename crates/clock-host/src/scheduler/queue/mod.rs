//! Events by id and by time.
//!
//! Callers speak only of ids, times and events. How those are stored stays in this folder, so that
//! it can be replaced whole. Every part of it does its upkeep a little at a time. Only folding
//! and unfolding `Latest` backlogs can take one call through many events.

mod bucket;
mod entry;
mod event;
mod keys;
mod ledger;
mod one_shots;
mod repeating;
mod timeline;

use alloc::vec::Vec;
use core::iter;

use clock_calendar::GameCalendar;
use clock_core::Timestamp;
use entry::Entry;
pub(crate) use entry::earlier;
pub(super) use event::Event;
pub(crate) use keys::Keys;
use one_shots::OneShots;
use repeating::Repeating;

use super::event::{Due, EventId, Pending, Repeat};

/// Pending events, in the order of delivery: by time, and then by id.
#[derive(Clone, Debug)]
pub(crate) struct Queue<E> {
    once: OneShots<E>,
    repeating: Repeating<E>,
}

impl<E> Queue<E> {
    pub(crate) fn new() -> Self {
        Self {
            once: OneShots::new(),
            repeating: Repeating::new(),
        }
    }

    pub(super) const fn len(&self) -> usize {
        self.once.len() + self.repeating.len()
    }

    /// Every event, in the order of their ids. It sorts the one-shots.
    pub(crate) fn iter(&self) -> impl Iterator<Item = Pending<'_, E>> {
        let once = self.once.iter().map(one_shot);
        merge_by_id(once, self.repeating.iter(), Pending::id)
    }

    /// Every event, in the order of their ids.
    pub(super) fn into_events(self) -> impl Iterator<Item = Event<E>> {
        let once = self.once.into_events().map(|event| Event {
            id: event.id,
            at: event.at,
            repeat: None,
            payload: event.value,
        });
        merge_by_id(once, self.repeating.into_events(), |event| event.id)
    }

    /// Some ids, in no order and perhaps repeated, among which are those of the `count` events that
    /// are due first.
    pub(crate) fn earliest_ids(&self, count: usize) -> impl Iterator<Item = EventId> {
        (self.once.earliest_ids(count)).chain(self.repeating.earliest_ids(count))
    }

    pub(super) fn get(&self, id: EventId) -> Option<Pending<'_, E>> {
        let once = self.once.get(id).map(one_shot);
        once.or_else(|| self.repeating.get(id))
    }

    /// The earliest occurrence not yet delivered.
    #[inline]
    pub(super) fn earliest(&self) -> Option<Timestamp> {
        earlier(self.earliest_stop(), self.repeating.earliest_latest())
    }

    /// When the earliest event that is not `Latest` is due.
    #[inline]
    pub(super) fn earliest_stop(&self) -> Option<Timestamp> {
        let once = self.once.first().map(|first| first.at);
        earlier(once, self.repeating.earliest_each())
    }

    /// The earliest occurrence of a `Latest` event that has not been delivered.
    #[inline]
    pub(crate) fn earliest_latest(&self) -> Option<Timestamp> {
        self.repeating.earliest_latest()
    }

    /// When the first `Latest` event would be delivered by a poll up to `until`, if one would.
    pub(crate) fn first_folded(
        &mut self,
        calendar: &GameCalendar,
        until: Timestamp,
    ) -> Option<Timestamp> {
        self.repeating.first_folded(calendar, until)
    }

    /// Delivers the first one-shot, if it comes before the event `id` at `at`.
    pub(crate) fn pop_one_shot_before(&mut self, at: Timestamp, id: EventId) -> Option<Due<E>> {
        self.once
            .first()
            .filter(|first| (first.at, first.id) < (at, id))?;
        self.pop_one_shot()
    }

    #[inline]
    fn pop_one_shot(&mut self) -> Option<Due<E>> {
        self.once.pop_first().map(|event| Due {
            at: event.at,
            id: event.id,
            missed: 0,
            payload: event.value,
        })
    }

    /// Adds an event, whose id must be above all others.
    #[inline]
    pub(crate) fn push(&mut self, id: EventId, at: Timestamp, repeat: Option<Repeat>, payload: E) {
        match repeat {
            None => self.once.push(Entry {
                id,
                at,
                value: payload,
            }),
            Some(repeat) => self.repeating.insert(id, at, repeat, payload),
        }
    }

    /// Takes out an event and returns its payload, if it is pending.
    pub(super) fn remove(&mut self, id: EventId) -> Option<E> {
        self.once.remove(id).or_else(|| self.repeating.remove(id))
    }

    /// Takes out every event for which `keep` gives `false`.
    pub(super) fn retain(&mut self, mut keep: impl FnMut(Pending<'_, E>) -> bool) {
        /// Takes out the unwanted events afterwards, even if `keep` panics.
        struct Thinning<'a, E> {
            queue: &'a mut Queue<E>,
            unwanted: Vec<EventId>,
        }
        impl<E> Drop for Thinning<'_, E> {
            fn drop(&mut self) {
                for &id in &self.unwanted {
                    self.queue.remove(id);
                }
            }
        }

        let mut thinning = Thinning {
            queue: self,
            unwanted: Vec::new(),
        };
        for event in thinning.queue.iter() {
            if !keep(event) {
                thinning.unwanted.push(event.id());
            }
        }
    }

    /// Makes an event due at `at`, from where it goes on by its rule if it has one. Returns whether
    /// the event is pending.
    pub(super) fn reschedule(&mut self, id: EventId, at: Timestamp) -> bool {
        self.once.reschedule(id, at) || self.repeating.reschedule(id, at)
    }
}

impl<E: Clone> Queue<E> {
    /// Delivers the earliest event due at or before `until`. It allocates nothing.
    #[inline]
    pub(super) fn pop_due(&mut self, calendar: &GameCalendar, until: Timestamp) -> Option<Due<E>> {
        while let Some(first) = self.repeating.first(until)
            && first.at <= until
            && self
                .once
                .first()
                .is_none_or(|once| first.key() < once.key())
        {
            if let Some(due) = self.repeating.deliver_or_fold(first.id, calendar, until) {
                return Some(due);
            }
        }
        if self.once.first()?.at > until {
            return None;
        }
        self.pop_one_shot()
    }
}

fn one_shot<E>(event: Entry<&E>) -> Pending<'_, E> {
    Pending {
        id: event.id,
        at: event.at,
        repeat: None,
        payload: event.value,
    }
}

/// Merges two lists that are each in the order of their ids.
fn merge_by_id<T>(
    one: impl Iterator<Item = T>,
    other: impl Iterator<Item = T>,
    id_of: impl Fn(&T) -> EventId,
) -> impl Iterator<Item = T> {
    let (mut one, mut other) = (one.peekable(), other.peekable());
    iter::from_fn(move || match other.peek().map(&id_of) {
        Some(id) => one
            .next_if(|item| id_of(item) < id)
            .or_else(|| other.next()),
        None => one.next(),
    })
}
