//! A recurrence that has been checked against a calendar.

use clock_core::{Micros, Timestamp};

use super::day_rule::DayRule;
use super::moon_rule::MoonRule;
use crate::calendar::GameCalendar;
use crate::calendar::compiled::Model;
use crate::season::sun::SunEvent;

/// A recurrence with its names resolved. Use it only with the calendar that it was bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BoundRule(pub(crate) Bound);

/// The ways in which rules are worked out. Times are in microseconds.
///
/// Every match on this lists each kind, so that the compiler shows what a new kind must answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Bound {
    /// Counted from `after`.
    Every {
        period: i64,
    },
    /// At `offset` past each multiple of `period`.
    Grid {
        period: i64,
        offset: i64,
    },
    TimesOfDay,
    Sun(SunEvent),
    /// At `offset` into each date that `rule` picks.
    Days {
        rule: DayRule,
        offset: u64,
    },
    Moon {
        moon: u32,
        phase: u32,
    },
}

impl BoundRule {
    /// Its span, if it counts from wherever it is started rather than keeping to the calendar.
    pub const fn period(&self) -> Option<Micros> {
        match self.0 {
            Bound::Every { period } => Some(Micros::from_micros(period)),
            Bound::Grid { .. }
            | Bound::TimesOfDay
            | Bound::Sun(_)
            | Bound::Days { .. }
            | Bound::Moon { .. } => None,
        }
    }

    /// The first occurrence after `after`, if a timestamp reaches it.
    #[inline]
    pub fn next(&self, calendar: &GameCalendar, after: Timestamp) -> Option<Timestamp> {
        let model = &*calendar.model;
        let dial = &model.dial;
        match self.0 {
            Bound::Every { period } => after.checked_add(Micros::from_micros(period)),
            Bound::Grid { period, offset } => {
                let wait = period - since_grid_line(after, period, offset);
                after.checked_add(Micros::from_micros(wait))
            }
            Bound::TimesOfDay => {
                let (today, now) = dial.split(after);
                match model.day_parts.get(day_parts_started(model, now)) {
                    Some(part) => dial.join(today, part.starts),
                    None => dial.join(today + 1, model.day_parts.first()?.starts),
                }
            }
            Bound::Sun(event) => {
                let day = first_sun_day_after(model, event, after);
                dial.join(day, sun_offset(model, event, day))
            }
            Bound::Days { rule, offset } => {
                let day = rule.first_from(model, dial.first_day_after(after, offset))?;
                dial.join(day, offset)
            }
            Bound::Moon { moon, phase } => {
                let rule = MoonRule::new(model, moon, phase);
                dial.join(rule.first_from(dial.first_day_after(after, 0))?, 0)
            }
        }
    }

    /// How many occurrences are in `(after, until]`.
    pub fn count(&self, calendar: &GameCalendar, after: Timestamp, until: Timestamp) -> u64 {
        if until <= after {
            return 0;
        }
        let model = &*calendar.model;
        let dial = &model.dial;
        // The difference in a running count of the occurrences up to a moment.
        let change = |count: &dyn Fn(Timestamp) -> i64| count(until).abs_diff(count(after));
        let days_within =
            |offset: u64| dial.first_day_after(after, offset)..dial.first_day_after(until, offset);
        match self.0 {
            Bound::Every { period } => {
                until.as_micros().abs_diff(after.as_micros()) / period.unsigned_abs()
            }
            Bound::Grid { period, offset } => change(&|at| {
                at.as_micros().div_euclid(period)
                    + i64::from(offset <= at.as_micros().rem_euclid(period))
            }),
            Bound::TimesOfDay => change(&|at| {
                let (day, now) = dial.split(at);
                day * model.day_parts.len() as i64 + day_parts_started(model, now) as i64
            }),
            Bound::Sun(event) => change(&|at| first_sun_day_after(model, event, at)),
            Bound::Days { rule, offset } => rule.count(model, days_within(offset)),
            Bound::Moon { moon, phase } => MoonRule::new(model, moon, phase).count(days_within(0)),
        }
    }

    /// The last occurrence in `(after, until]`.
    pub fn last(
        &self,
        calendar: &GameCalendar,
        after: Timestamp,
        until: Timestamp,
    ) -> Option<Timestamp> {
        let model = &*calendar.model;
        let dial = &model.dial;
        let (today, now) = dial.split(until);
        let back = |micros: i64| until.checked_sub(Micros::from_micros(micros));
        let latest = match self.0 {
            Bound::Every { period } => {
                back((until.as_micros().abs_diff(after.as_micros()) % period as u64) as i64)
            }
            Bound::Grid { period, offset } => back(since_grid_line(until, period, offset)),
            Bound::TimesOfDay => match model.day_parts[..day_parts_started(model, now)].last() {
                Some(part) => dial.join(today, part.starts),
                None => dial.join(today - 1, model.day_parts.last()?.starts),
            },
            Bound::Sun(event) => {
                let day = first_sun_day_after(model, event, until) - 1;
                dial.join(day, sun_offset(model, event, day))
            }
            Bound::Days { rule, offset } => {
                let day = rule.last_before(model, dial.first_day_after(until, offset))?;
                dial.join(day, offset)
            }
            Bound::Moon { moon, phase } => {
                dial.join(MoonRule::new(model, moon, phase).last_until(today)?, 0)
            }
        };
        latest.filter(|&latest| latest > after)
    }
}

fn since_grid_line(now: Timestamp, period: i64, offset: i64) -> i64 {
    (now.as_micros().rem_euclid(period) - offset).rem_euclid(period)
}

fn day_parts_started(model: &Model, now: u64) -> usize {
    model.day_parts.partition_point(|part| part.starts <= now)
}

fn first_sun_day_after(model: &Model, event: SunEvent, after: Timestamp) -> i64 {
    let (today, now) = model.dial.split(after);
    // Yesterday's sunset may be after midnight, and so still to come.
    if sun_offset(model, event, today - 1) > now + model.units.micros_per_day() {
        return today - 1;
    }
    today + i64::from(sun_offset(model, event, today) <= now)
}

fn sun_offset(model: &Model, event: SunEvent, day: i64) -> u64 {
    let micros = model.seasons.sun.micros_on(event, &model.cycle, day);
    model.dial.offset_after_midnight(micros.unwrap_or(0))
}
