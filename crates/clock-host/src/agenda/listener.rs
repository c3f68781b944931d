//! One listener, and how it finds its next moment.

use alloc::sync::Arc;

use clock_calendar::__private::rules::{BoundRule, Budget, Next};
use clock_calendar::{GameCalendar, Recurrence};
use clock_core::Timestamp;

use crate::boundary::Boundary;
use crate::scheduler::event::{Due, EventId, just_before};
use crate::scheduler::plan::first_in_step;

pub(super) const MINUTE_RANK: u8 = Boundary::Minute as u8;

/// The place in a moment's order of listeners to rules, which follow those to boundaries.
pub(crate) const RULE_RANK: u8 = MINUTE_RANK + 1;

/// Where a clock is, for working out its listeners' moments.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub(super) calendar: &'a GameCalendar,
    pub(super) origin: Timestamp,
    pub(super) now: Timestamp,
}

#[derive(Clone, Debug)]
pub(crate) struct Listener<E> {
    pub(crate) id: EventId,
    pub(super) boundary: Option<Boundary>,
    pub(super) rule: Recurrence,
    /// `None` in a calendar that has no such boundary.
    pub(super) bound: Option<BoundRule>,
    pub(crate) next: Option<Timestamp>,
    /// Whether `next` is only as far as the search for its next moment has come.
    pub(super) is_searching: bool,
    /// How many of the festivals that start at `next` it has been told of.
    names_told: usize,
    pub(crate) payload: E,
}

impl<E> Listener<E> {
    pub(crate) const fn new(
        id: EventId,
        boundary: Option<Boundary>,
        rule: Recurrence,
        payload: E,
    ) -> Self {
        Self {
            id,
            boundary,
            rule,
            bound: None,
            next: None,
            is_searching: false,
            names_told: 0,
            payload,
        }
    }

    pub(super) fn rank(&self) -> u8 {
        self.boundary.map_or(RULE_RANK, |boundary| boundary as u8)
    }

    pub(super) fn folds(&self) -> bool {
        self.boundary == Some(Boundary::Minute)
    }

    pub(super) fn is_due_by(&self, moment: Timestamp) -> bool {
        self.next.is_some_and(|next| next <= moment)
    }

    pub(super) fn go_on_after(&mut self, moment: Timestamp, place: Place<'_>) {
        (self.names_told, self.is_searching) = (0, false);
        self.next = self.bound.as_ref().and_then(|bound| match bound.period() {
            Some(period) => first_in_step(place.origin, period, moment.max(place.origin)),
            None => match bound.next(place.calendar, moment, &Budget::default()) {
                Next::At(at) => Some(at),
                Next::Never => None,
                Next::NotBy(reached) => {
                    self.is_searching = true;
                    Some(reached)
                }
            },
        });
    }

    /// Its last moment up to `until`, if it folds and has one.
    pub(super) fn folded_by(&self, until: Timestamp, calendar: &GameCalendar) -> Option<Timestamp> {
        let next = self.next.filter(|&next| self.folds() && next <= until)?;
        self.bound
            .as_ref()?
            .last(calendar, just_before(next), until)
    }
}

impl<E: Clone> Listener<E> {
    /// Its event at `at`, with the name of what starts then.
    pub(super) fn tell(&mut self, at: Timestamp, place: Place<'_>) -> (Due<E>, Option<Arc<str>>) {
        let earlier = self.bound.as_ref().zip(self.next);
        let missed = earlier.map_or(0, |(bound, next)| bound.count(place.calendar, next, at));
        let moment = place.calendar.date_time(at);
        let name_at = |index: usize| self.boundary?.name_at(&moment, index);
        let name = name_at(self.names_told).map(Arc::from);
        if name_at(self.names_told + 1).is_some() {
            self.names_told += 1;
        } else {
            self.go_on_after(at, place);
        }
        let (id, payload) = (self.id, self.payload.clone());
        let due = Due {
            at,
            id,
            missed,
            payload,
        };
        (due, name)
    }
}
