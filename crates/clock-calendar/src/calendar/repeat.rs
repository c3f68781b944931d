//! After how many days some part of a calendar repeats, which bounds each search day by day.

use core::ops::Range;

use clock_core::__private::arithmetic::gcd;

use super::compiled::Model;
use crate::limits;
use crate::year::periodic::periodic_sum;

/// A number of days after which something repeats. `None` if none is known within
/// [`limits::SEARCH_DAYS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Repeat(Option<u32>);

impl Repeat {
    pub(crate) const DAILY: Self = Self(Some(1));

    pub(crate) fn of_days(days: u128) -> Self {
        Self(
            u32::try_from(days)
                .ok()
                .filter(|&days| days <= limits::SEARCH_DAYS),
        )
    }

    /// Of months and leap years, together with their weekdays.
    pub(crate) fn of_years(model: &Model) -> Self {
        let cycles = model
            .week
            .as_ref()
            .map_or(1, |week| week.cycles_to_repeat(&model.cycle));
        Self::of_days(model.cycle.total.days as u128 * u128::from(cycles))
    }

    pub(crate) fn of_weekdays(model: &Model) -> Self {
        match &model.week {
            Some(week) if week.takes_every_day => Self::of_days(week.length().into()),
            _ => Self::of_years(model),
        }
    }

    pub(crate) fn of_seasons(model: &Model) -> Self {
        match &model.seasons.round {
            Some(round) => Self::of_days(round.repeat_days()),
            None => Self::of_years(model),
        }
    }

    /// Of sunrise and sunset, and of the times of day that follow them.
    pub(crate) fn of_sun(model: &Model) -> Self {
        if model.seasons.sun.has_entries() {
            Self::of_years(model)
        } else {
            Self::of_seasons(model)
        }
    }

    #[inline]
    pub(crate) fn of_moon(model: &Model, moon: usize) -> Self {
        match model.orbits[moon].reset_every {
            Some(years) => {
                Self::of_years(model).times(years as u64 / gcd(years as u64, model.cycle.years()))
            }
            // A period of n/d days fits a whole number of times into n days.
            None => Self::of_days(
                model.definition.moons[moon]
                    .period_days
                    .size
                    .numerator()
                    .into(),
            ),
        }
    }

    /// When both repeat together.
    pub(crate) fn and(self, other: Self) -> Self {
        match (self.0, other.0) {
            (Some(a), Some(b)) => self.times(u64::from(b) / gcd(a.into(), b.into())),
            _ => Self(None),
        }
    }

    pub(crate) fn times(self, factor: u64) -> Self {
        self.0.map_or(self, |days| {
            Self::of_days(u128::from(days) * u128::from(factor))
        })
    }

    pub(crate) fn days(self) -> Option<i64> {
        self.0.map(i64::from)
    }

    /// The sum of `term`, which has this repeat, over `days`.
    pub(crate) fn sum(self, days: Range<i64>, term: impl FnMut(i64) -> u64) -> u64 {
        periodic_sum(days, self.0.map_or(u64::MAX, u64::from), term)
    }
}
