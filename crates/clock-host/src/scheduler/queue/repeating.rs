//! The events that repeat.
//!
//! They lie by id, and only their keys move through time. Moving one never allocates, although
//! giving it a mark may.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use core::panic::UnwindSafe;

use clock_calendar::__private::rules::{Budget, Next, fingerprint, stretch_of};
use clock_calendar::{GameCalendar, Recurrence};
use clock_core::Timestamp;

use super::entry::{Entry, earlier};
use super::event::Event;
use super::timeline::{Timeline, let_the_allocator_tidy};
use crate::scheduler::event::{
    CatchUp, Due, EventId, Mark, Pending, Repeat, Rule, just_before, times_for,
};
use crate::scheduler::resumption::paid_start;
use crate::sharing::Sharing;

#[derive(Clone, Debug)]
struct Stored<E> {
    rule: Arc<Rule>,
    starts_after: Timestamp,
    /// Its first occurrence not yet delivered.
    at: Timestamp,
    /// Its place in the order of delivery. That is `at`, unless it is folded.
    queued_at: Timestamp,
    payload: E,
}

impl<E> Stored<E> {
    /// The moment after which the rule gives the occurrence that follows the one at `at`.
    fn goes_on_after(&self, at: Timestamp, mark: Option<Mark>) -> Timestamp {
        if mark == Some(Mark::Kept) {
            at.max(self.starts_after)
        } else {
            at
        }
    }

    /// Its last occurrence up to `until`, if that is later than where it is queued.
    fn end_of_backlog(
        &self,
        calendar: &GameCalendar,
        until: Timestamp,
        mark: Option<Mark>,
    ) -> Option<Timestamp> {
        let bound = &self.rule.bound;
        let until = bound.countable(calendar, self.at, until);
        bound.last(calendar, self.goes_on_after(self.queued_at, mark), until)
    }

    fn pending(&self, id: EventId, mark: Option<Mark>) -> Pending<'_, E> {
        Pending {
            id,
            at: self.at,
            repeat: Some(Repeat {
                rule: &self.rule,
                starts_after: self.starts_after,
                mark,
            }),
            payload: &self.payload,
        }
    }
}

/// Few events have a mark, so the others spend no memory on one.
#[derive(Clone, Debug, Default)]
struct Marks(BTreeMap<EventId, Mark>);

impl Marks {
    #[inline]
    fn of(&self, id: EventId) -> Option<Mark> {
        self.0.get(&id).copied()
    }

    fn set(&mut self, id: EventId, mark: Option<Mark>) {
        match mark {
            Some(mark) => self.0.insert(id, mark),
            None => self.0.remove(&id),
        };
    }
}

/// A `Latest` event may be *folded*: queued at the last occurrence of its backlog, while it is
/// still due at the first. Folds only speed up delivery, and are no part of the state.
#[derive(Clone, Debug)]
pub(super) struct Repeating<E> {
    /// Boxed, since the map's nodes are often half empty.
    events: BTreeMap<EventId, Box<Stored<E>>>,
    marks: Marks,
    /// They are all bound to one calendar.
    rules: Sharing<Rule>,
    order: Order,
    /// No backlog is folded beyond this.
    folded_until: Timestamp,
}

// The map would ask for `RefUnwindSafe`, although it owns its values.
impl<E: UnwindSafe> UnwindSafe for Repeating<E> {}

impl<E> Repeating<E> {
    pub(super) fn new() -> Self {
        Self {
            events: BTreeMap::new(),
            marks: Marks::default(),
            rules: Sharing::new(),
            order: Order {
                each: Timeline::new(),
                latest: Timeline::new(),
                backlogs: Timeline::new(),
            },
            folded_until: Timestamp::MIN,
        }
    }

    #[inline]
    pub(super) const fn len(&self) -> usize {
        self.order.each.len() + self.order.latest.len()
    }

    /// Every event, in the order of their ids.
    pub(super) fn iter(&self) -> impl Iterator<Item = Pending<'_, E>> {
        self.events
            .iter()
            .map(|(&id, event)| event.pending(id, self.marks.of(id)))
    }

    /// Every event, in the order of their ids.
    pub(super) fn into_events(self) -> impl Iterator<Item = Event<E>> {
        let marks = self.marks;
        self.events.into_iter().map(move |(id, event)| Event {
            id,
            at: event.at,
            repeat: Some((event.rule, event.starts_after, marks.of(id))),
            payload: event.payload,
        })
    }

    /// Some ids, among which are those of the `count` events that are due first.
    pub(super) fn earliest_ids(&self, count: usize) -> impl Iterator<Item = EventId> {
        let timelines = [&self.order.each, &self.order.latest, &self.order.backlogs];
        (timelines.into_iter()).flat_map(move |timeline| timeline.earliest_ids(count))
    }

    pub(super) fn get(&self, id: EventId) -> Option<Pending<'_, E>> {
        Some(self.events.get(&id)?.pending(id, self.marks.of(id)))
    }

    /// The earliest event that is not `Latest`.
    #[inline]
    pub(super) fn earliest_each(&self) -> Option<Timestamp> {
        self.order.each.first().map(|first| first.at)
    }

    /// The earliest occurrence of a `Latest` event that has not been delivered.
    #[inline]
    pub(super) fn earliest_latest(&self) -> Option<Timestamp> {
        let at = |timeline: &Timeline| timeline.first().map(|first| first.at);
        earlier(at(&self.order.latest), at(&self.order.backlogs))
    }

    pub(super) fn insert(&mut self, id: EventId, at: Timestamp, repeat: Repeat, payload: E) {
        let source = source_of(repeat.rule);
        let key = fingerprint(&source);
        let known = self.rules.reuse(key, |known| source_of(known) == source);
        let event = Box::new(Stored {
            rule: known.unwrap_or_else(|| self.rules.add(key, repeat.rule.clone())),
            starts_after: repeat.starts_after,
            at,
            queued_at: at,
            payload,
        });
        self.order.make_room(repeat.rule.catch_up, 1);
        self.order.of(&event).insert(Entry::bare(at, id));
        self.events.insert(id, event);
        self.marks.set(id, repeat.mark);
    }

    pub(super) fn remove(&mut self, id: EventId) -> Option<E> {
        let event = self.take(id)?;
        self.order.make_room(event.rule.catch_up, 0);
        // Each event is an allocation of its own.
        if self.len() % 256 == 255 {
            let_the_allocator_tidy();
        }
        Some(event.payload)
    }

    /// Makes an event due at `at`, and go on by its rule from there. Returns whether it is pending.
    pub(super) fn reschedule(&mut self, id: EventId, at: Timestamp) -> bool {
        let Some(event) = self.events.get_mut(&id) else {
            return false;
        };
        event.starts_after = just_before(at);
        self.marks.set(id, Some(Mark::Rescheduled));
        self.order.move_to(id, event, at);
        true
    }

    /// The first in the order of delivery, for a poll up to `until`.
    #[inline]
    pub(super) fn first(&mut self, until: Timestamp) -> Option<Entry> {
        if self.order.latest.len() == 0 {
            return self.order.each.first().copied();
        }
        // A backlog that was folded for a later `until` may begin before this one and end after
        // it, and would be overlooked.
        if until < self.folded_until {
            self.unfold_all();
        }
        let firsts = [self.order.each.first(), self.order.latest.first()];
        firsts.into_iter().flatten().copied().min_by_key(Entry::key)
    }

    /// Queues every folded event at the start of its backlog again.
    fn unfold_all(&mut self) {
        while let Some(&start) = self.order.backlogs.first()
            && let Some(event) = self.events.get_mut(&start.id)
        {
            self.order.move_to(start.id, event, start.at);
        }
    }

    /// Goes on with the search for an event's next occurrence, from where it gave up.
    #[cold]
    fn search_on(&mut self, id: EventId, calendar: &GameCalendar) -> Option<()> {
        let event = self.events.get_mut(&id)?;
        let next = (event.rule.bound).next(calendar, event.at, &Budget::default());
        let Some((at, starts_after, mark)) = times_for(next, event.at, None) else {
            return self.take(id).map(drop);
        };
        event.starts_after = starts_after;
        self.marks.set(id, mark);
        self.order.move_to(id, event, at);
        Some(())
    }

    /// Takes out an event, without allocating.
    fn take(&mut self, id: EventId) -> Option<Box<Stored<E>>> {
        let event = self.events.remove(&id)?;
        self.marks.set(id, None);
        self.order.remove(id, &event);
        self.order.release_room();
        (self.rules).release(fingerprint(&source_of(&event.rule)), &event.rule);
        Some(event)
    }
}

impl<E> Repeating<E> {
    /// When the first `Latest` event would be delivered by a poll up to `until`, if one would.
    pub(super) fn first_folded(
        &mut self,
        calendar: &GameCalendar,
        until: Timestamp,
    ) -> Option<Timestamp> {
        self.first(until)?;
        loop {
            let first = *self
                .order
                .latest
                .first()
                .filter(|first| first.at <= until)?;
            let event = self.events.get_mut(&first.id)?;
            let mark = self.marks.of(first.id);
            if mark == Some(Mark::Searching) {
                self.search_on(first.id, calendar)?;
                continue;
            }
            let Some(last) = event.end_of_backlog(calendar, until, mark) else {
                return Some(first.at);
            };
            self.order.fold(first.id, event, last);
            self.folded_until = until;
        }
    }
}

impl<E: Clone> Repeating<E> {
    /// Delivers the event with this id, which is first. If it has a backlog to fold, it goes back
    /// in the queue instead, since other events may come before the last of it. So does one whose
    /// search is unfinished.
    pub(super) fn deliver_or_fold(
        &mut self,
        id: EventId,
        calendar: &GameCalendar,
        until: Timestamp,
    ) -> Option<Due<E>> {
        let event = self.events.get_mut(&id)?;
        let mark = self.marks.of(id);
        if mark == Some(Mark::Searching) {
            self.search_on(id, calendar);
            return None;
        }
        let (at, rule) = (event.queued_at, &event.rule);
        let next = (rule.bound).next(calendar, event.goes_on_after(at, mark), &Budget::default());
        if rule.catch_up == CatchUp::Latest
            && matches!(next, Next::At(next) | Next::NotBy(next) if next <= until)
            && let Some(last) = event.end_of_backlog(calendar, until, mark)
        {
            self.order.fold(id, event, last);
            self.folded_until = until;
            return None;
        }

        // Only a folded event is queued later than it is due, so any other has missed nothing.
        let missed = (rule.bound).count(calendar, event.goes_on_after(event.at, mark), at);
        let (start, new_mark) = match mark {
            Some(Mark::Kept) => {
                let stretch = stretch_of(&rule.recurrence);
                (
                    paid_start(stretch, calendar, event.starts_after),
                    Some(Mark::Paid),
                )
            }
            Some(Mark::Paid) => (event.starts_after, mark),
            _ => (event.starts_after, None),
        };
        let payload = match times_for(next, start, new_mark) {
            Some((next, starts_after, new_mark)) => {
                event.starts_after = starts_after;
                if new_mark != mark {
                    self.marks.set(id, new_mark);
                }
                let payload = event.payload.clone();
                self.order.move_to(id, event, next);
                payload
            }
            None => self.take(id)?.payload,
        };
        Some(Due {
            at,
            id,
            missed,
            payload,
        })
    }
}

/// What equal rules of one calendar have in common.
const fn source_of(rule: &Rule) -> (&Recurrence, CatchUp) {
    (&rule.recurrence, rule.catch_up)
}

/// The events' keys. The two kinds are apart so that the earliest of either is first in a timeline.
#[derive(Clone, Debug)]
struct Order {
    each: Timeline,
    latest: Timeline,
    /// Each folded event, at the start of its backlog. It has room for every `Latest` event.
    backlogs: Timeline,
}

impl Order {
    /// The timeline in which `event` is queued.
    #[inline]
    fn of<E>(&mut self, event: &Stored<E>) -> &mut Timeline {
        match event.rule.catch_up {
            CatchUp::Each => &mut self.each,
            CatchUp::Latest => &mut self.latest,
        }
    }

    #[inline]
    fn remove<E>(&mut self, id: EventId, event: &Stored<E>) {
        if event.queued_at != event.at {
            self.backlogs.remove(event.at, id);
        }
        self.of(event).remove(event.queued_at, id);
    }

    /// Makes `event` due at `at`, and no longer folded.
    #[inline]
    fn move_to<E>(&mut self, id: EventId, event: &mut Stored<E>, at: Timestamp) {
        self.remove(id, event);
        (event.at, event.queued_at) = (at, at);
        self.of(event).insert(Entry::bare(at, id));
    }

    /// Queues a `Latest` event at `last` without making it due any later.
    fn fold<E>(&mut self, id: EventId, event: &mut Stored<E>, last: Timestamp) {
        if event.queued_at == event.at {
            self.backlogs.insert(Entry::bare(event.at, id));
        }
        self.latest.remove(event.queued_at, id);
        self.latest.insert(Entry::bare(last, id));
        event.queued_at = last;
    }

    /// Makes room for `more` events of this kind.
    fn make_room(&mut self, kind: CatchUp, more: usize) {
        match kind {
            CatchUp::Each => self.each.make_room(self.each.len() + more),
            CatchUp::Latest => {
                self.backlogs.make_room(self.latest.len() + more);
                self.latest.make_room(self.latest.len() + more);
            }
        }
    }

    fn release_room(&mut self) {
        self.each.release_room(self.each.len());
        self.latest.release_room(self.latest.len());
        self.backlogs.release_room(self.latest.len());
    }
}
