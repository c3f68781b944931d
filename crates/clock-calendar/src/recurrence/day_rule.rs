//! Rules that pick days from the structure of the year.

use core::ops::Range;

use crate::calendar::compiled::Model;
use crate::date::MissingDay;
use crate::year::cycle::Year;
use crate::year::search::YearSearch;

/// Weekdays, days and indices count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum DayRule {
    Weekly {
        weekday: u32,
    },
    Monthly {
        day: u32,
        missing: MissingDay,
    },
    NthWeekday {
        nth: u32,
        weekday: u32,
    },
    LastWeekday {
        weekday: u32,
    },
    MonthStart,
    YearStart,
    Yearly {
        month: u32,
        day: u32,
        missing: MissingDay,
    },
    Season {
        index: u32,
    },
    AnySeason,
    Festival {
        index: u32,
    },
    AnyFestival,
}

/// Evenly spaced days of a year, from 0; at least one.
#[derive(Clone, Copy)]
struct Run {
    first: u32,
    step: u32,
    count: u32,
}

impl Run {
    const fn single(day: u32) -> Self {
        Self {
            first: day,
            step: 1,
            count: 1,
        }
    }

    fn count_before(self, day: u32) -> u32 {
        // Most rules have one day in a run, and need no division.
        if self.count == 1 {
            return u32::from(day > self.first);
        }
        day.saturating_sub(self.first)
            .div_ceil(self.step)
            .min(self.count)
    }

    fn nth(self, nth: u32) -> Option<u32> {
        (nth < self.count).then(|| self.first + nth * self.step)
    }
}

impl DayRule {
    /// The first of its days from `day` on, unless it has none.
    #[inline]
    pub(crate) fn first_from(self, model: &Model, day: i64) -> Option<i64> {
        if let (Self::Weekly { weekday }, Some(week)) = (self, &model.week)
            && let Some(wait) = week.days_until(weekday, day)
        {
            return Some(day + i64::from(wait));
        }
        self.search_from(model, day)
    }

    fn search_from(self, model: &Model, day: i64) -> Option<i64> {
        let (start, month) = model.cycle.month_of(day);
        let day_of_year = (day - start.before.days) as u32;
        self.first_in(model, &start, month, day_of_year)
            .or_else(|| {
                self.years(model)
                    .find(start.number, 1, |year| self.first_in(model, year, 0, 0))
            })
    }

    /// The last of its days before `day`, unless it has none.
    #[inline]
    pub(crate) fn last_before(self, model: &Model, day: i64) -> Option<i64> {
        let (start, day_of_year) = model.cycle.year_of(day);
        self.last_in(model, &start, day_of_year).or_else(|| {
            self.years(model)
                .find(start.number, -1, |year| self.last_in(model, year, u32::MAX))
        })
    }

    /// Whether any year at all has one of its days.
    #[inline]
    pub(crate) fn ever_occurs(self, model: &Model) -> bool {
        // Nearly every rule on months has a day in the very first, which needs no search.
        let shape = &model.cycle.shapes[0];
        let days_in_first = || {
            shape
                .whole_month_number(0)
                .map_or(0, |_| shape.counted_days(0))
        };
        let has_weeks = |count: u64| {
            let week = model.week.as_ref().filter(|week| week.takes_every_day);
            week.is_some_and(|week| count * u64::from(week.length()) <= days_in_first().into())
        };
        match self {
            Self::Monthly { day, .. } if day < days_in_first() => true,
            Self::NthWeekday { nth, .. } if has_weeks(u64::from(nth) + 1) => true,
            Self::LastWeekday { .. } if has_weeks(1) => true,
            _ => self.first_from(model, 0).is_some(),
        }
    }

    /// How many of its days are in `days`.
    #[inline]
    pub(crate) fn count(self, model: &Model, days: Range<i64>) -> u64 {
        let (start, start_day) = model.cycle.year_of(days.start);
        let (end, end_day) = model.cycle.year_of(days.end);
        if let (Self::Weekly { weekday }, Some(week)) = (self, &model.week)
            && week.is_unbroken
        {
            let before = |year: Year<'_>, day: u32| {
                let (month, day) = year.shape.month_and_day(day);
                week.occurrences_within(weekday, year.week_days_before(month, day))
            };
            return (before(end, end_day) - before(start, start_day)) as u64;
        }
        self.years(model).sum(start.number..end.number, |year| {
            self.count_in(model, year, u32::MAX)
        }) + self.count_in(model, &end, end_day)
            - self.count_in(model, &start, start_day)
    }

    /// The first of its days in `year` from `day_of_year` on, which is in `month` or after it.
    #[inline]
    fn first_in(
        self,
        model: &Model,
        year: &Year<'_>,
        month: usize,
        day_of_year: u32,
    ) -> Option<i64> {
        if self == Self::AnyFestival {
            let first = model
                .festivals
                .first_from(year, model.week.as_ref(), day_of_year)?;
            return Some(year.before.days + i64::from(first));
        }
        let mut runs = self.runs(model, year, month);
        Some(
            year.before.days
                + i64::from(runs.find_map(|run| run.nth(run.count_before(day_of_year)))?),
        )
    }

    #[inline]
    fn last_in(self, model: &Model, year: &Year<'_>, before_day: u32) -> Option<i64> {
        if self == Self::AnyFestival {
            let last = model
                .festivals
                .last_before(year, model.week.as_ref(), before_day)?;
            return Some(year.before.days + i64::from(last));
        }
        let days = self
            .runs(model, year, 0)
            .filter_map(|run| run.nth(run.count_before(before_day).checked_sub(1)?));
        Some(year.before.days + i64::from(days.last()?))
    }

    #[inline]
    fn count_in(self, model: &Model, year: &Year<'_>, before_day: u32) -> u64 {
        if self == Self::AnyFestival {
            return model
                .festivals
                .count_before(year, model.week.as_ref(), before_day);
        }
        self.runs(model, year, 0)
            .map(|run| u64::from(run.count_before(before_day)))
            .sum()
    }

    /// Its days in `year`, in order. Those before `from_month` may be left out.
    /// `AnyFestival` has no runs: its days have no one order, so the festivals' table finds them.
    fn runs(self, model: &Model, year: &Year<'_>, from_month: usize) -> impl Iterator<Item = Run> {
        let seasons = &model.seasons.starts.0;
        let slots: Range<usize> = match self {
            Self::YearStart | Self::Yearly { .. } | Self::Festival { .. } => 0..1,
            Self::Season { .. } | Self::AnySeason => 0..seasons.len(),
            Self::AnyFestival => 0..0,
            Self::Weekly { .. } => from_month..year.shape.month_count(),
            Self::MonthStart
            | Self::Monthly { .. }
            | Self::NthWeekday { .. }
            | Self::LastWeekday { .. } => {
                year.shape.parts_of(from_month).start..year.shape.month_count()
            }
        };
        let shape = year.shape;
        let day_in = move |month: usize, day: u32, missing: MissingDay| {
            let day = if missing == MissingDay::Clamp {
                day.min(shape.shown_days(month).checked_sub(1)?)
            } else {
                day
            };
            shape.day_of_year(shape.shown_anchor(month, day)?)
        };
        slots.filter_map(move |slot| {
            // A month in parts is taken once, at the part where the count of months goes up.
            let numbered =
                || (shape.before[slot + 1].months > shape.before[slot].months).then_some(slot);
            let nth_weekday = |weekday: u32, nth: i64| {
                model
                    .week
                    .as_ref()?
                    .nth_in_month(year, numbered()?, weekday, nth)
            };
            Some(Run::single(match self {
                Self::Weekly { weekday } => return weekdays_in(model, year, slot, weekday),
                Self::Monthly { day, missing } => day_in(numbered()?, day, missing)?,
                Self::NthWeekday { nth, weekday } => nth_weekday(weekday, nth.into())?,
                Self::LastWeekday { weekday } => nth_weekday(weekday, -1)?,
                Self::MonthStart => shape.whole_month_days(numbered()?).start,
                Self::YearStart => 0,
                Self::Yearly {
                    month,
                    day,
                    missing,
                } => day_in(month as usize, day, missing)?,
                Self::Season { index } if seasons[slot].1 != index as usize => return None,
                Self::Season { .. } | Self::AnySeason => shape.day_of_year(seasons[slot].0)?,
                Self::Festival { index } => {
                    model.festivals.starts[index as usize].day_in(year, model.week.as_ref())?
                }
                Self::AnyFestival => return None,
            }))
        })
    }

    fn years(self, model: &Model) -> YearSearch<'_> {
        let weekdays_matter = match self {
            Self::Weekly { .. } | Self::NthWeekday { .. } | Self::LastWeekday { .. } => true,
            Self::Monthly { .. }
            | Self::MonthStart
            | Self::YearStart
            | Self::Yearly { .. }
            | Self::Season { .. }
            | Self::AnySeason => false,
            Self::Festival { index } => model.festivals.starts[index as usize].is_on_weekday(),
            Self::AnyFestival => model.festivals.has_any_on_weekdays(),
        };
        YearSearch::new(
            &model.cycle,
            model.week.as_ref().filter(|_| weekdays_matter),
        )
    }
}

/// How often `weekday` has come in `year`, up to and including `day_of_year`.
pub(crate) fn count_weekday_so_far(
    model: &Model,
    year: &Year<'_>,
    day_of_year: u32,
    weekday: u32,
) -> i64 {
    let (month, day) = year.shape.month_and_day(day_of_year);
    if let Some(week) = model.week.as_ref().filter(|week| week.is_unbroken) {
        return week.occurrences_within(weekday, year.week_days_before(month, day + 1))
            - week.occurrences_within(weekday, year.before.week_days);
    }
    let runs = (0..=month).filter_map(|month| weekdays_in(model, year, month, weekday));
    runs.map(|run| i64::from(run.count_before(day_of_year + 1)))
        .sum()
}

fn weekdays_in(model: &Model, year: &Year<'_>, month: usize, weekday: u32) -> Option<Run> {
    let week = model.week.as_ref()?;
    let first = week.wrap(i64::from(weekday) - i64::from(week.weekday(year, month, 0)?));
    let count = year.shape.month_days(month).checked_sub(first + 1)? / week.length() + 1;
    Some(Run {
        first: year.shape.month_start(month) + first,
        step: week.length(),
        count,
    })
}
