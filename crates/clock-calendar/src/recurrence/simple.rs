//! Rules that are worked out straight from the calendar.

use clock_core::Timestamp;

use super::day_rule::DayRule;
use super::even::Even;
use super::moon_rule::MoonRule;
use crate::calendar::compiled::Model;
use crate::calendar::repeat::Repeat;
use crate::day::sun_parts::{count_sun_starts, last_start, next_start};
use crate::search::rhythm::Rhythm;
use crate::season::sun_track::{SunMoment, SunTrack};

/// The ways in which rules are worked out. Times are in microseconds.
///
/// Every match on this lists each kind, so that the compiler shows what a new kind must answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Simple {
    Even(Even),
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
    /// Whether counting it takes a step a day.
    pub(super) const fn is_walked(&self) -> bool {
        matches!(self, Self::SunTimesOfDay)
    }

    /// How its occurrences repeat.
    #[inline]
    pub(super) fn rhythm(&self, model: &Model) -> Rhythm {
        Rhythm::of(match *self {
            Self::Even(Even::Every { period }) => Repeat::of_days(period as u128),
            Self::Even(Even::Grid { .. }) | Self::TimesOfDay => Repeat::DAILY,
            Self::SunTimesOfDay | Self::Sun(_) => Repeat::of_sun(model),
            Self::Days {
                rule: DayRule::Weekly { .. },
                ..
            } => Repeat::of_weekdays(model),
            Self::Days { .. } => Repeat::of_years(model),
            // These occur on a day if they have passed a mark since the day before.
            Self::SeasonsByLength(_) => return Rhythm::of_seasons(model).looking_back(0..=1),
            Self::Moon { moon, phase } => {
                let start = MoonRule::new(model, moon, phase).start;
                return Rhythm::of_moon(model, moon as usize, [start].into_iter())
                    .looking_back(0..=1);
            }
        })
    }

    /// The offsets at which it may occur in a date of so many microseconds, if they are few.
    pub(super) fn offsets(&self, day: u64) -> Option<impl Iterator<Item = u64>> {
        const FEW: u64 = 200;
        let (first, step) = match *self {
            Self::Even(Even::Grid { period, offset }) => (offset as u64, period as u64),
            Self::Days { offset, .. } => (offset % day, day),
            Self::SeasonsByLength(_) | Self::Moon { .. } => (0, day),
            Self::Even(Even::Every { .. })
            | Self::TimesOfDay
            | Self::SunTimesOfDay
            | Self::Sun(_) => {
                return None;
            }
        };
        (day / step <= FEW).then(|| (0..day / step).map(move |nth| first + nth * step))
    }

    /// Roughly what a question about so many `micros` costs, in days looked at.
    #[inline]
    pub(super) fn effort(&self, model: &Model, micros: u64) -> u64 {
        let definition = &model.definition;
        let days = || micros / model.units.micros_per_day();
        let by_years = |parts: usize| {
            let (cycle, per_year) = (model.cycle.years(), 1 + parts as u64 / 16);
            let years = days() / (model.cycle.total.days as u64 / cycle).max(1);
            // Each kind of year is gone through once, and the others are only looked up.
            let kinds = (model.cycle.shapes.len() * definition.weekdays.len().max(1)) as u64;
            per_year * (2 + years.min(kinds + 64)) + years.min(2 * cycle)
        };
        match *self {
            Self::Even(_) | Self::TimesOfDay => 1,
            Self::SunTimesOfDay => {
                let repeat = Repeat::of_sun(model).days();
                let days = days().min(repeat.map_or(u64::MAX, i64::unsigned_abs));
                (2 + days) * (2 + model.sun_parts.len() as u64)
            }
            Self::Sun(_) => 4 + by_years(definition.seasons.len() + definition.sun.len()),
            Self::SeasonsByLength(season) => {
                4 * season.map_or(definition.seasons.len(), |_| 1) as u64
            }
            Self::Days { rule, .. } => by_years(match rule {
                DayRule::AnyFestival => definition.festivals.len(),
                DayRule::Season { .. } | DayRule::AnySeason => definition.seasons.len(),
                DayRule::YearStart | DayRule::Yearly { .. } | DayRule::Festival { .. } => 1,
                DayRule::Weekly { .. }
                | DayRule::Monthly { .. }
                | DayRule::NthWeekday { .. }
                | DayRule::LastWeekday { .. }
                | DayRule::MonthStart => 2 * definition.months.len(),
            }),
            Self::Moon { moon, .. } => match model.orbits[moon as usize].reset_every {
                Some(_) => 4 * by_years(1),
                None => 1,
            },
        }
    }

    /// The first occurrence after `after`, if a timestamp reaches it.
    #[inline(always)]
    pub(super) fn next(&self, model: &Model, after: Timestamp) -> Option<Timestamp> {
        let dial = &model.dial;
        match *self {
            Self::Even(rule) => rule.next(after),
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
    #[inline]
    pub(super) fn count(&self, model: &Model, after: Timestamp, until: Timestamp) -> u64 {
        let dial = &model.dial;
        // The difference in a running count of the occurrences up to a moment.
        let change = |count: &dyn Fn(Timestamp) -> i64| count(until).abs_diff(count(after));
        let by_the_sun = |at: Timestamp| SunMoment::of(model, at);
        let days_within =
            |offset: u64| dial.first_day_after(after, offset)..dial.first_day_after(until, offset);
        match *self {
            Self::Even(rule) => rule.count(after, until),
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
    #[inline]
    pub(super) fn last(
        &self,
        model: &Model,
        after: Timestamp,
        until: Timestamp,
    ) -> Option<Timestamp> {
        let dial = &model.dial;
        let (today, now) = dial.split(until);
        let latest = match *self {
            Self::Even(rule) => rule.last(after, until),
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

fn day_parts_started(model: &Model, now: u64) -> usize {
    model.day_parts.partition_point(|part| part.starts <= now)
}
