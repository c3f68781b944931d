//! The searches that a bound rule carries with it.
//!
//! A scheduler reaches them only through these tables, and only binding a rule that needs one names
//! it. So a program whose rules are all evenly spaced holds neither.

use clock_core::{Micros, Timestamp};

use super::bind::never;
use super::compound::Compound;
use super::simple::Simple;
use crate::calendar::GameCalendar;
use crate::calendar::compiled::Model;
use crate::error::Error;
use crate::limits;
use crate::search::budget::{Budget, GaveUp};
use crate::search::period::{Found, Period, Way};

pub(super) struct SimpleSearches {
    pub(super) next: fn(&Simple, &Model, Timestamp) -> Option<Timestamp>,
    pub(super) last: fn(&Simple, &Model, Timestamp, Timestamp) -> Option<Timestamp>,
    pub(super) count: fn(&Simple, &Model, Timestamp, Timestamp) -> u64,
    pub(super) countable: fn(&Simple, &GameCalendar, Timestamp, Timestamp) -> Timestamp,
}

impl SimpleSearches {
    pub(super) const ALL: &Self = &Self {
        next: Simple::next,
        last: Simple::last,
        count: Simple::count,
        countable: |rule, calendar, after, until| {
            let model = &*calendar.model;
            let is_slow_over = |days, most| rule.rhythm(model).is_slow_over(days, most);
            countable(calendar, after, until, rule.effort(model, 0), is_slow_over)
        },
    };
}

pub(super) struct CompoundSearches {
    pub(super) first: fn(&Compound, &GameCalendar, Timestamp, &Budget) -> Result<Found, Error>,
    pub(super) next: fn(&Compound, &GameCalendar, Timestamp, &Budget) -> Found,
    pub(super) find: fn(&Compound, &GameCalendar, (Period, Way), &Budget) -> Found,
    pub(super) count: fn(&Compound, &GameCalendar, Period, &Budget) -> Result<u64, GaveUp>,
    pub(super) count_up_to: fn(&Compound, &GameCalendar, Timestamp, &Budget) -> Result<(), GaveUp>,
    pub(super) countable: fn(&Compound, &GameCalendar, Timestamp, Timestamp) -> Timestamp,
}

impl CompoundSearches {
    pub(super) const ALL: &Self = &Self {
        first: first_of,
        next: next_of,
        find: Compound::find,
        count: Compound::count,
        count_up_to: Compound::count_up_to,
        countable: |rule, calendar, after, until| {
            let is_slow_over = |days, most| rule.is_slow_over(days, most);
            countable(calendar, after, until, rule.effort(calendar), is_slow_over)
        },
    };
}

/// How far towards `until` one count should go, for a rule that takes `effort` a day.
fn countable(
    calendar: &GameCalendar,
    after: Timestamp,
    until: Timestamp,
    effort: u64,
    is_slow_over: impl FnOnce(u64, u64) -> bool,
) -> Timestamp {
    let most = (u64::from(limits::SEARCH_DAYS) / effort).max(1);
    let nearer = after.saturating_add(days(calendar, most as i64));
    if until <= nearer {
        return until;
    }
    let days = Period::new(after, until).micros() / calendar.units().micros_per_day();
    if is_slow_over(days, most) {
        nearer
    } else {
        until
    }
}

/// The next occurrence of a rule that is under way. A search that gives up goes on for a day.
#[inline]
fn next_of(rule: &Compound, calendar: &GameCalendar, after: Timestamp, budget: &Budget) -> Found {
    rule.go_on(calendar, after, budget).or_else(|reached| {
        let until = reached.max(after).saturating_add(days(calendar, 1));
        let search = (Period::new(reached.max(after), until), Way::Forwards);
        let found = rule
            .find(calendar, search, &Budget::unlimited())
            .unwrap_or_default();
        if found.is_some() || until == Timestamp::MAX {
            return Ok(found);
        }
        Err(until)
    })
}

#[inline]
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
