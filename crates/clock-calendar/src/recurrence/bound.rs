//! A recurrence that has been checked against a calendar.

use alloc::sync::Arc;

use clock_core::{Micros, Timestamp};

use super::compound::Compound;
use super::even::Even;
use super::searches::{CompoundSearches, SimpleSearches};
use super::simple::Simple;
use crate::calendar::GameCalendar;
use crate::error::Error;
use crate::incidental::Incidental;
use crate::search::budget::{Budget, GaveUp};
use crate::search::period::{Found, Period, Way};

/// A recurrence with its names resolved. Use it only with the calendar that it was bound to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BoundRule(pub(super) Bound);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Bound {
    Even(Even),
    Simple(Simple, Incidental<&'static SimpleSearches>),
    Compound(Arc<Compound>, Incidental<&'static CompoundSearches>),
}

/// What the search for a rule's next occurrence came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::exhaustive_enums, reason = "callers must handle each outcome")]
pub enum Next {
    /// It is at this moment.
    At(Timestamp),
    /// No timestamp reaches it.
    Never,
    /// The search gave up. There is none up to and including this moment.
    NotBy(Timestamp),
}

impl Next {
    #[inline]
    fn of(found: Found) -> Self {
        found.map_or_else(Self::NotBy, |found| found.map_or(Self::Never, Self::At))
    }

    /// The occurrence, if a timestamp reaches it.
    ///
    /// # Errors
    /// Returns an error that names the limit if the search gave up.
    #[inline]
    pub fn known(self) -> Result<Option<Timestamp>, Error> {
        match self {
            Self::At(at) => Ok(Some(at)),
            Self::Never => Ok(None),
            Self::NotBy(_) => Err(GaveUp.looking_for("the rule's next occurrence")),
        }
    }
}

impl BoundRule {
    /// Its span, if it counts from wherever it is started rather than keeping to the calendar.
    pub const fn period(&self) -> Option<Micros> {
        match self.0 {
            Bound::Even(Even::Every { period }) => Some(Micros::from_micros(period)),
            Bound::Even(Even::Grid { .. }) | Bound::Simple(..) | Bound::Compound(..) => None,
        }
    }

    /// Whether it is made of timetables or other rules. Only the search for such a rule gives up.
    pub const fn is_compound(&self) -> bool {
        matches!(self.0, Bound::Compound(..))
    }

    /// The first occurrence after `after`, of a rule that has just been bound.
    ///
    /// # Errors
    /// Returns an error if the rule turns out never to occur, before or after.
    #[inline]
    pub fn first(
        &self,
        calendar: &GameCalendar,
        after: Timestamp,
        budget: &Budget,
    ) -> Result<Next, Error> {
        match &self.0 {
            Bound::Even(_) | Bound::Simple(..) => Ok(self.next(calendar, after, budget)),
            Bound::Compound(rule, searches) => {
                (searches.0.first)(rule, calendar, after, budget).map(Next::of)
            }
        }
    }

    /// The first occurrence after `after`, of a rule that is under way. The answer depends on the
    /// arguments alone, and a search that gives up has covered at least a day.
    #[inline]
    pub fn next(&self, calendar: &GameCalendar, after: Timestamp, budget: &Budget) -> Next {
        Next::of(match &self.0 {
            Bound::Even(rule) => Ok(rule.next(after)),
            Bound::Simple(rule, searches) => Ok((searches.0.next)(rule, &calendar.model, after)),
            Bound::Compound(rule, searches) => (searches.0.next)(rule, calendar, after, budget),
        })
    }

    /// Counts a compound rule's occurrences up to `moment`, so that questions near it are quick.
    ///
    /// # Errors
    /// Returns an error that names the limit if that takes more than a search may.
    pub fn prepare(&self, calendar: &GameCalendar, moment: Timestamp) -> Result<(), Error> {
        let Bound::Compound(rule, searches) = &self.0 else {
            return Ok(());
        };
        let counted = (searches.0.count_up_to)(rule, calendar, moment, &Budget::default());
        counted.map_err(|gave_up| gave_up.looking_for("the rule's next occurrence"))
    }

    /// The first occurrence in `(after, until]`.
    #[inline]
    pub fn first_until(
        &self,
        calendar: &GameCalendar,
        after: Timestamp,
        until: Timestamp,
    ) -> Option<Timestamp> {
        match &self.0 {
            Bound::Even(rule) => rule.next(after).filter(|&at| at <= until),
            Bound::Simple(rule, searches) => {
                (searches.0.next)(rule, &calendar.model, after).filter(|&at| at <= until)
            }
            Bound::Compound(rule, searches) => {
                let search = (Period::new(after, until), Way::Forwards);
                (searches.0.find)(rule, calendar, search, &Budget::unlimited()).ok()?
            }
        }
    }

    /// How many occurrences are in `(after, until]`.
    pub fn count(&self, calendar: &GameCalendar, after: Timestamp, until: Timestamp) -> u64 {
        if until <= after {
            return 0;
        }
        match &self.0 {
            Bound::Even(rule) => rule.count(after, until),
            Bound::Simple(rule, searches) => {
                (searches.0.count)(rule, &calendar.model, after, until)
            }
            Bound::Compound(rule, searches) => {
                let period = Period::new(after, until);
                (searches.0.count)(rule, calendar, period, &Budget::unlimited()).unwrap_or_default()
            }
        }
    }

    /// How far towards `until` one count from `after` should go, so as to take no longer than a
    /// search may.
    #[inline]
    pub fn countable(
        &self,
        calendar: &GameCalendar,
        after: Timestamp,
        until: Timestamp,
    ) -> Timestamp {
        match &self.0 {
            Bound::Simple(rule, searches) if rule.is_walked() => {
                (searches.0.countable)(rule, calendar, after, until)
            }
            Bound::Even(_) | Bound::Simple(..) => until,
            Bound::Compound(rule, searches) => (searches.0.countable)(rule, calendar, after, until),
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
            Bound::Even(rule) => rule.last(after, until),
            Bound::Simple(rule, searches) => (searches.0.last)(rule, &calendar.model, after, until),
            Bound::Compound(rule, searches) => {
                let search = (Period::new(after, until), Way::Backwards);
                (searches.0.find)(rule, calendar, search, &Budget::unlimited()).ok()?
            }
        }
    }
}
