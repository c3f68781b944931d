//! A recurrence that has been checked against a calendar.

use alloc::sync::Arc;

use clock_core::{Micros, Timestamp};

use super::bind::never;
use super::compound::Compound;
use super::simple::Simple;
use crate::calendar::GameCalendar;
use crate::error::Error;
use crate::limits;
use crate::search::budget::{Budget, GaveUp};
use crate::search::period::{Found, Period, Way};

/// A recurrence with its names resolved. Use it only with the calendar that it was bound to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BoundRule(pub(super) Bound);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Bound {
    Simple(Simple),
    Compound(Arc<Compound>),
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
        match &self.0 {
            Bound::Simple(rule) => rule.period(),
            Bound::Compound(_) => None,
        }
    }

    /// Whether it is made of timetables or other rules. Only the search for such a rule gives up.
    pub const fn is_compound(&self) -> bool {
        matches!(self.0, Bound::Compound(_))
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
            Bound::Simple(rule) => Ok(Next::of(Ok(rule.next(&calendar.model, after)))),
            Bound::Compound(rule) => first_of(rule, calendar, after, budget).map(Next::of),
        }
    }

    /// The first occurrence after `after`, of a rule that is under way. The answer depends on the
    /// arguments alone, and a search that gives up has covered at least a day.
    #[inline]
    pub fn next(&self, calendar: &GameCalendar, after: Timestamp, budget: &Budget) -> Next {
        Next::of(match &self.0 {
            Bound::Simple(rule) => Ok(rule.next(&calendar.model, after)),
            Bound::Compound(rule) => rule.go_on(calendar, after, budget).or_else(|reached| {
                let until = reached.max(after).saturating_add(days(calendar, 1));
                let found = self.first_until(calendar, reached.max(after), until);
                if found.is_some() || until == Timestamp::MAX {
                    return Ok(found);
                }
                Err(until)
            }),
        })
    }

    /// Counts a compound rule's occurrences up to `moment`, so that questions near it are quick.
    ///
    /// # Errors
    /// Returns an error that names the limit if that takes more than a search may.
    pub fn prepare(&self, calendar: &GameCalendar, moment: Timestamp) -> Result<(), Error> {
        let Bound::Compound(rule) = &self.0 else {
            return Ok(());
        };
        let counted = rule.count_up_to(calendar, moment, &Budget::default());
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
            Bound::Simple(rule) => (rule.next(&calendar.model, after)).filter(|&at| at <= until),
            Bound::Compound(rule) => {
                let search = (Period::new(after, until), Way::Forwards);
                rule.find(calendar, search, &Budget::unlimited()).ok()?
            }
        }
    }

    /// How many occurrences are in `(after, until]`.
    pub fn count(&self, calendar: &GameCalendar, after: Timestamp, until: Timestamp) -> u64 {
        if until <= after {
            return 0;
        }
        match &self.0 {
            Bound::Simple(rule) => rule.count(&calendar.model, after, until),
            Bound::Compound(rule) => rule
                .count(calendar, Period::new(after, until), &Budget::unlimited())
                .unwrap_or_default(),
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
        let effort = match &self.0 {
            Bound::Simple(rule) if !rule.is_walked() => return until,
            Bound::Simple(rule) => rule.effort(&calendar.model, 0),
            Bound::Compound(rule) => rule.effort(calendar),
        };
        let most = (u64::from(limits::SEARCH_DAYS) / effort).max(1);
        let nearer = after.saturating_add(days(calendar, most as i64));
        if until <= nearer {
            return until;
        }
        let days = Period::new(after, until).micros() / calendar.units().micros_per_day();
        let is_slow = match &self.0 {
            Bound::Simple(rule) => rule.rhythm(&calendar.model).is_slow_over(days, most),
            Bound::Compound(rule) => rule.is_slow_over(days, most),
        };
        if is_slow { nearer } else { until }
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
            Bound::Compound(rule) => {
                let search = (Period::new(after, until), Way::Backwards);
                rule.find(calendar, search, &Budget::unlimited()).ok()?
            }
        }
    }
}

fn first_of(
    rule: &Compound,
    calendar: &GameCalendar,
    after: Timestamp,
    budget: &Budget,
) -> Result<Found, Error> {
    let refusal = || never("no moment meets all its conditions");
    let search = |after: Timestamp, budget: &Budget| {
        rule.find(calendar, (Period::after(after), Way::Forwards), budget)
    };
    if rule.is_plainly_impossible(calendar) {
        return Err(refusal());
    }
    // Nearly every rule occurs soon, which settles that it can.
    let is_counted = rule.count_up_to(calendar, after, budget).is_ok();
    let mut found = budget.share(256, |budget| search(after, budget));
    if let Err(reached) = found {
        if budget.share(2, |budget| rule.is_empty_unthinned(calendar, budget)) {
            return Err(refusal());
        }
        if is_counted {
            found = search(reached.max(after), budget);
        }
    }
    if found == Ok(None) {
        let (level, earlier) = (rule.top(), Period::new(Timestamp::MIN, after));
        let later = Period::after(after).within(level.range);
        let repeat = level.repeat_micros(calendar);
        if !later.is_empty() && repeat.is_some_and(|repeat| repeat <= later.micros())
            || rule.find(calendar, (earlier, Way::Backwards), budget) == Ok(None)
        {
            return Err(refusal());
        }
    }
    Ok(found)
}

fn days(calendar: &GameCalendar, count: i64) -> Micros {
    Micros::from_micros(calendar.units().micros_per_day() as i64).saturating_mul(count)
}
