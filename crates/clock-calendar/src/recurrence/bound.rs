//! A recurrence that has been checked against a calendar.

use clock_core::{Micros, Timestamp};

use super::day_rule::DayRule;
use super::moon_rule::MoonRule;
use crate::calendar::GameCalendar;
use crate::calendar::compiled::Model;

/// A recurrence with its names resolved. Use it only with the calendar that it was bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BoundRule(pub(crate) Bound);

/// Times are in microseconds.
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
    Sun {
        is_rising: bool,
    },
    Days {
        rule: DayRule,
        time: u64,
    },
    Moon {
        moon: u32,
        phase: u32,
    },
}

impl BoundRule {
    /// Its span, if it counts from wherever it is started rather than keeping to the calendar.
    pub const fn period(self) -> Option<Micros> {
        if let Bound::Every { period } = self.0 {
            Some(Micros::from_micros(period))
        } else {
            None
        }
    }

    /// The first occurrence after `after`, if a timestamp reaches it.
    #[inline]
    pub fn next(self, calendar: &GameCalendar, after: Timestamp) -> Option<Timestamp> {
        let model = &*calendar.model;
        let (today, now) = model.dial.split(after);
        match self.0 {
            Bound::Every { period } => after.checked_add(Micros::from_micros(period)),
            Bound::Grid { period, offset } => after.checked_add(Micros::from_micros(
                period - since_grid_line(after, period, offset),
            )),
            Bound::TimesOfDay => match model.day_parts.get(day_parts_started(model, now)) {
                Some(part) => model.dial.join(today, part.starts),
                None => model.dial.join(today + 1, model.day_parts.first()?.starts),
            },
            Bound::Sun { is_rising } => {
                let day = today + i64::from(sun_time(model, is_rising, today) <= now);
                model.dial.join(day, sun_time(model, is_rising, day))
            }
            Bound::Days { rule, time } => model.dial.join(
                rule.first_from(model, today + i64::from(time <= now))?,
                time,
            ),
            Bound::Moon { moon, phase } => model
                .dial
                .join(MoonRule::new(model, moon, phase).first_from(today + 1)?, 0),
        }
    }

    /// How many occurrences are in `(after, until]`.
    pub fn count(self, calendar: &GameCalendar, after: Timestamp, until: Timestamp) -> u64 {
        if until <= after {
            return 0;
        }
        let model = &*calendar.model;
        // The difference in a running count of the occurrences up to a moment.
        let change = |count: &dyn Fn(Timestamp) -> i64| count(until).abs_diff(count(after));
        let days_open_at = |time: u64| {
            let first_open = |(day, now): (i64, u64)| day + i64::from(time <= now);
            first_open(model.dial.split(after))..first_open(model.dial.split(until))
        };
        match self.0 {
            Bound::Every { period } => {
                until.as_micros().abs_diff(after.as_micros()) / period.unsigned_abs()
            }
            Bound::Grid { period, offset } => change(&|at| {
                at.as_micros().div_euclid(period)
                    + i64::from(offset <= at.as_micros().rem_euclid(period))
            }),
            Bound::TimesOfDay => change(&|at| {
                let (day, now) = model.dial.split(at);
                day * model.day_parts.len() as i64 + day_parts_started(model, now) as i64
            }),
            Bound::Sun { is_rising } => change(&|at| {
                let (day, now) = model.dial.split(at);
                day + i64::from(sun_time(model, is_rising, day) <= now)
            }),
            Bound::Days { rule, time } => rule.count(model, days_open_at(time)),
            Bound::Moon { moon, phase } => MoonRule::new(model, moon, phase).count(days_open_at(0)),
        }
    }

    /// The last occurrence in `(after, until]`.
    pub fn last(
        self,
        calendar: &GameCalendar,
        after: Timestamp,
        until: Timestamp,
    ) -> Option<Timestamp> {
        let model = &*calendar.model;
        let (today, now) = model.dial.split(until);
        let back = |micros: i64| until.checked_sub(Micros::from_micros(micros));
        let latest = match self.0 {
            Bound::Every { period } => {
                back((until.as_micros().abs_diff(after.as_micros()) % period as u64) as i64)
            }
            Bound::Grid { period, offset } => back(since_grid_line(until, period, offset)),
            Bound::TimesOfDay => match model.day_parts[..day_parts_started(model, now)].last() {
                Some(part) => model.dial.join(today, part.starts),
                None => model.dial.join(today - 1, model.day_parts.last()?.starts),
            },
            Bound::Sun { is_rising } => {
                let day = today - i64::from(sun_time(model, is_rising, today) > now);
                model.dial.join(day, sun_time(model, is_rising, day))
            }
            Bound::Days { rule, time } => model.dial.join(
                rule.last_before(model, today + i64::from(time <= now))?,
                time,
            ),
            Bound::Moon { moon, phase } => model
                .dial
                .join(MoonRule::new(model, moon, phase).last_until(today)?, 0),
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

fn sun_time(model: &Model, is_rising: bool, day: i64) -> u64 {
    let marks = if is_rising {
        &model.seasons.sunrises
    } else {
        &model.seasons.sunsets
    };
    marks.micros_on(&model.cycle, day).unwrap_or(0)
}
