//! Rules that are worked out straight from the calendar.

use clock_core::{Micros, Timestamp};

use super::day_rule::DayRule;
use super::moon_rule::MoonRule;
use crate::calendar::compiled::Model;
use crate::calendar::repeat::Repeat;
use crate::day::sun_parts::{count_sun_starts, last_start, next_start};
use crate::season::sun_track::{SunMoment, SunTrack};

/// The ways in which rules are worked out. Times are in microseconds.
///
/// Every match on this lists each kind, so that the compiler shows what a new kind must answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Simple {
    /// Counted from `after`.
    Every {
        period: i64,
    },
    /// At `offset` past each multiple of `period`.
    Grid {
        period: i64,
        offset: i64,
    },
    /// At the start of each fixed time of day.
    TimesOfDay,
    /// At the start of each time of day, where some follow the sun.
    SunTimesOfDay,
    Sun(SunTrack),
    /// On the first days of the season with this index, or else of any.
    SeasonsByLength(Option<usize>),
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

impl Simple {
    /// Its span, if it counts from wherever it is started rather than keeping to the calendar.
    pub(super) const fn period(&self) -> Option<Micros> {
        match *self {
            Self::Every { period } => Some(Micros::from_micros(period)),
            Self::Grid { .. }
            | Self::TimesOfDay
            | Self::SunTimesOfDay
            | Self::Sun(_)
            | Self::SeasonsByLength(_)
            | Self::Days { .. }
            | Self::Moon { .. } => None,
        }
    }

    /// Whether counting it takes a step a day.
    pub(super) const fn is_walked(&self) -> bool {
        matches!(self, Self::SunTimesOfDay)
    }

    /// After how many days its occurrences repeat.
    pub(super) fn repeat(&self, model: &Model) -> Repeat {
        match *self {
            Self::Every { period } => Repeat::of_days(period as u128),
            Self::Grid { .. } | Self::TimesOfDay => Repeat::DAILY,
            Self::SunTimesOfDay | Self::Sun(_) => Repeat::of_sun(model),
            Self::SeasonsByLength(_) => Repeat::of_seasons(model),
            Self::Days {
                rule: DayRule::Weekly { .. },
                ..
            } => Repeat::of_weekdays(model),
            Self::Days { .. } => Repeat::of_years(model),
            Self::Moon { moon, .. } => Repeat::of_moon(model, moon as usize),
        }
    }

    /// The first occurrence after `after`, if a timestamp reaches it.
    #[inline(always)]
    pub(super) fn next(&self, model: &Model, after: Timestamp) -> Option<Timestamp> {
        let dial = &model.dial;
        match *self {
            Self::Every { period } => after.checked_add(Micros::from_micros(period)),
            Self::Grid { period, offset } => {
                let wait = period - since_grid_line(after, period, offset);
                after.checked_add(Micros::from_micros(wait))
            }
            Self::TimesOfDay => {
                let (today, now) = dial.split(after);
                match model.day_parts.get(day_parts_started(model, now)) {
                    Some(part) => dial.join(today, part.starts),
                    None => dial.join(today + 1, model.day_parts.first()?.starts),
                }
            }
            Self::SunTimesOfDay => {
                let start = next_start(model, SunMoment::of(model, after))?;
                start.moment.timestamp(model)
            }
            Self::Sun(track) => track
                .next(model, SunMoment::of(model, after))
                .timestamp(model),
            Self::SeasonsByLength(season) => {
                let round = model.seasons.round.as_ref()?;
                dial.join(round.first_day_after(season, dial.split(after).0), 0)
            }
            Self::Days { rule, offset } => {
                let day = rule.first_from(model, dial.first_day_after(after, offset))?;
                dial.join(day, offset)
            }
            Self::Moon { moon, phase } => {
                let rule = MoonRule::new(model, moon, phase);
                dial.join(rule.first_from(dial.first_day_after(after, 0))?, 0)
            }
        }
    }

    /// How many occurrences are in `(after, until]`, which is not empty.
    pub(super) fn count(&self, model: &Model, after: Timestamp, until: Timestamp) -> u64 {
        let dial = &model.dial;
        // The difference in a running count of the occurrences up to a moment.
        let change = |count: &dyn Fn(Timestamp) -> i64| count(until).abs_diff(count(after));
        let by_the_sun = |at: Timestamp| SunMoment::of(model, at);
        let days_within =
            |offset: u64| dial.first_day_after(after, offset)..dial.first_day_after(until, offset);
        match *self {
            Self::Every { period } => {
                until.as_micros().abs_diff(after.as_micros()) / period.unsigned_abs()
            }
            Self::Grid { period, offset } => change(&|at| {
                at.as_micros().div_euclid(period)
                    + i64::from(offset <= at.as_micros().rem_euclid(period))
            }),
            Self::TimesOfDay => change(&|at| {
                let (day, now) = dial.split(at);
                day * model.day_parts.len() as i64 + day_parts_started(model, now) as i64
            }),
            Self::SunTimesOfDay => {
                Self::TimesOfDay.count(model, after, until)
                    + count_sun_starts(model, by_the_sun(after), by_the_sun(until))
            }
            Self::Sun(track) => track.count(model, by_the_sun(after), by_the_sun(until)),
            Self::SeasonsByLength(season) => {
                let round = model.seasons.round.as_ref();
                round.map_or(0, |round| round.count_first_days(season, days_within(0)))
            }
            Self::Days { rule, offset } => rule.count(model, days_within(offset)),
            Self::Moon { moon, phase } => MoonRule::new(model, moon, phase).count(days_within(0)),
        }
    }

    /// The last occurrence in `(after, until]`.
    pub(super) fn last(
        &self,
        model: &Model,
        after: Timestamp,
        until: Timestamp,
    ) -> Option<Timestamp> {
        let dial = &model.dial;
        let (today, now) = dial.split(until);
        let back = |micros: i64| until.checked_sub(Micros::from_micros(micros));
        let latest = match *self {
            Self::Every { period } => {
                back((until.as_micros().abs_diff(after.as_micros()) % period as u64) as i64)
            }
            Self::Grid { period, offset } => back(since_grid_line(until, period, offset)),
            Self::TimesOfDay => match model.day_parts[..day_parts_started(model, now)].last() {
                Some(part) => dial.join(today, part.starts),
                None => dial.join(today - 1, model.day_parts.last()?.starts),
            },
            Self::SunTimesOfDay => {
                let start = last_start(model, SunMoment::of(model, until))?;
                start.moment.timestamp(model)
            }
            Self::Sun(track) => track
                .last(model, SunMoment::of(model, until))
                .timestamp(model),
            Self::SeasonsByLength(season) => {
                let round = model.seasons.round.as_ref()?;
                dial.join(round.first_day_until(season, today), 0)
            }
            Self::Days { rule, offset } => {
                let day = rule.last_before(model, dial.first_day_after(until, offset))?;
                dial.join(day, offset)
            }
            Self::Moon { moon, phase } => {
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
