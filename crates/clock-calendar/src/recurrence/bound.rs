//! A recurrence that has been checked against a calendar.

use alloc::sync::Arc;

use clock_core::{Micros, Timestamp};

use super::compound::Compound;
use super::simple::Simple;
use crate::calendar::GameCalendar;

/// A recurrence with its names resolved. Use it only with the calendar that it was bound to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BoundRule(pub(super) Bound);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Bound {
    Simple(Simple),
    Compound(Arc<Compound>),
}

impl BoundRule {
    /// Its span, if it counts from wherever it is started rather than keeping to the calendar.
    pub const fn period(&self) -> Option<Micros> {
        match &self.0 {
            Bound::Simple(rule) => rule.period(),
            Bound::Compound(_) => None,
        }
    }

    /// The first occurrence after `after`, if a timestamp reaches it.
    #[inline]
    pub fn next(&self, calendar: &GameCalendar, after: Timestamp) -> Option<Timestamp> {
        match &self.0 {
            Bound::Simple(rule) => rule.next(&calendar.model, after),
            Bound::Compound(rule) => rule.next(calendar, after),
        }
    }

    /// How many occurrences are in `(after, until]`.
    pub fn count(&self, calendar: &GameCalendar, after: Timestamp, until: Timestamp) -> u64 {
        if until <= after {
            return 0;
        }
        match &self.0 {
            Bound::Simple(rule) => rule.count(&calendar.model, after, until),
            Bound::Compound(rule) => rule.count(calendar, after, until),
        }
    }

    /// The last occurrence in `(after, until]`.
    pub fn last(
        &self,
        calendar: &GameCalendar,
        after: Timestamp,
        until: Timestamp,
    ) -> Option<Timestamp> {
        match &self.0 {
            Bound::Simple(rule) => rule.last(&calendar.model, after, until),
            Bound::Compound(rule) => rule.last(calendar, after, until),
        }
    }
}
