//! Where a calendar rule or a routine goes on when its clock keeps its date in another calendar.
//!
//! A day's rent must come once on each date, and a month's once in each month, although the new
//! calendar may put it before the present where the old one had it after, or the other way round.

use core::ops::RangeInclusive;

use clock_calendar::__private::dates::{Stretch, nearest_moment};
use clock_calendar::GameCalendar;
use clock_core::Timestamp;

use super::event::just_before;
use crate::clock::jump::Jump;

pub(crate) struct Resumption {
    /// The pending occurrence, if it is kept although the new calendar does not give it.
    pub(crate) kept: Option<Timestamp>,
    /// The moment after which the new calendar gives the occurrences.
    pub(crate) after: Timestamp,
    /// Whether the present stretch has had its occurrence, although the new calendar gives it none.
    pub(crate) is_paid: bool,
}

/// The start of a rule that has [paid](super::event::Mark::Paid) for the stretch around `moment`.
pub(crate) fn paid_start(
    stretch: Stretch,
    calendar: &GameCalendar,
    moment: Timestamp,
) -> Timestamp {
    *stretch.around(&calendar.date_time(moment)).start()
}

impl Resumption {
    /// `pending` is the first occurrence after the jump's start, and `was_paid` is as
    /// [`is_paid`](Self::is_paid) for the old calendar. `old_next` and `new_next` give the first
    /// occurrence after a moment, in each calendar.
    pub(crate) fn new(
        old_calendar: &GameCalendar,
        jump: &Jump,
        (stretch, pending, was_paid): (Stretch, Timestamp, bool),
        old_next: impl Fn(Timestamp) -> Option<Timestamp>,
        new_next: impl Fn(Timestamp) -> Option<Timestamp>,
    ) -> Self {
        let from = |after: Timestamp| Self {
            kept: None,
            after,
            is_paid: false,
        };
        let present = jump.calendar.date_time(jump.to);
        let old = stretch.around(&old_calendar.date_time(jump.from));
        let new = stretch.around(&present);
        let (old_own, old_has_more) = first_within(&old, old_next);
        let (new_own, new_has_more) = first_within(&new, new_next);
        let comes_once = !old_has_more && !new_has_more;
        let is_owed = old.contains(&pending);
        if comes_once && (old_own.is_some() || was_paid) && !is_owed {
            return Self {
                is_paid: new_own.is_none(),
                ..from(*new.end())
            };
        }

        let moved = nearest_moment(&old_calendar.date_time(pending), &jump.calendar);
        let moved = moved.map_or(Timestamp::MAX, |found| found.at);
        let is_passed = jump.has_moved_date() && moved <= jump.to;
        let end_of_date = *Stretch::Date.around(&present).end();
        if jump.has_moved_date() && !is_owed && moved > end_of_date {
            // The clock has landed on a date that it has lived through already.
            return from(end_of_date);
        }
        let is_kept = match new_own {
            _ if is_passed => true,
            _ if !comes_once => false,
            Some(own) if own > jump.to => false,
            Some(_) => is_owed || jump.has_moved_date(),
            // A shop must not open on a date that the new calendar makes a holiday.
            None => jump.has_moved_date(),
        };
        if !is_kept || moved == Timestamp::MAX {
            return from(jump.to);
        }
        Self {
            kept: Some(moved),
            after: if comes_once { *new.end() } else { jump.to },
            is_paid: false,
        }
    }
}

/// The first occurrence within `stretch`, and whether another follows it there.
fn first_within(
    stretch: &RangeInclusive<Timestamp>,
    next: impl Fn(Timestamp) -> Option<Timestamp>,
) -> (Option<Timestamp>, bool) {
    let within = |after: Timestamp| next(after).filter(|at| stretch.contains(at));
    let first = within(just_before(*stretch.start()));
    (first, first.and_then(within).is_some())
}
