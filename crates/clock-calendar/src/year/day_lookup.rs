//! Finds the day number of a date in two lookups: the inverse of `date_lookup`.
//!
//! It covers only whole cycles that are near the epoch and well within the range of timestamps, so
//! that its arithmetic needs no signs and no checks for overflow. The caller works out other dates.

use alloc::boxed::Box;
use core::ops::RangeInclusive;

use clock_core::__private::arithmetic::Divisor;

use super::cycle::Cycle;
use crate::date::Date;

/// The most years on either side of the epoch, so that a count of them all fits in 32 bits.
const REACH: i64 = 1 << 30;
/// The longest cycle that is covered, which keeps the table small. The Gregorian one has 400 years.
const MOST_YEARS: i64 = 512;

#[derive(Debug)]
pub(crate) struct DayLookup {
    /// The first year that is covered, which starts a cycle, and its first day.
    first_year: i64,
    first_day: i64,
    /// How many years are covered. It may be none.
    year_count: u64,
    cycle_years: Divisor,
    cycle_days: i64,
    /// For each year of the cycle: its first day of the cycle, and its first entry in `months`.
    years: Box<[[u32; 2]]>,
    month_count: u32,
    /// For each month of each shape of year: its first day of the year, and its length.
    months: Box<[[u32; 2]]>,
}

impl DayLookup {
    /// `reached` are the years that timestamps reach, at least in part.
    pub(crate) fn new(cycle: &Cycle, epoch_year: i64, reached: &RangeInclusive<i64>) -> Self {
        let (length, month_count) = (cycle.years() as i64, cycle.shapes[0].month_count());
        let has_table = length <= MOST_YEARS && u32::try_from(cycle.total.days).is_ok();
        let cycles_in = |years: i64| {
            if has_table {
                years.clamp(0, REACH) / length
            } else {
                0
            }
        };
        let cycles_before = cycles_in(epoch_year - reached.start() - 1);
        let cycles_after = cycles_in(reached.end() - epoch_year - 1);

        let years = (0..if has_table { length } else { 0 }).map(|index| {
            let year = cycle.year(epoch_year + index);
            [
                year.before.days as u32,
                u32::from(year.shape_index) * month_count as u32,
            ]
        });
        let shapes = if has_table { &cycle.shapes[..] } else { &[] };
        let months = shapes.iter().flat_map(|shape| {
            (0..month_count).map(|month| [shape.month_start(month), shape.month_days(month)])
        });
        Self {
            first_year: epoch_year - cycles_before * length,
            first_day: -cycles_before * cycle.total.days,
            year_count: ((cycles_before + cycles_after) * length) as u64,
            cycle_years: Divisor::new(length as u64),
            cycle_days: cycle.total.days,
            years: years.collect(),
            month_count: month_count as u32,
            months: months.collect(),
        }
    }

    /// The day number of `date`, if it exists and is covered. Timestamps reach all of that day.
    #[inline]
    pub(crate) fn get(&self, date: Date) -> Option<i64> {
        // Whatever is too low wraps, and so fails the same test as what is too high.
        let years = date.year().wrapping_sub(self.first_year) as u64;
        let (month, day) = (date.month().wrapping_sub(1), date.day().wrapping_sub(1));
        if years >= self.year_count || month >= self.month_count {
            return None;
        }
        let (cycles, year) = self.cycle_years.div_rem_small(years as u32);
        let [year_start, first_month] = *self.years.get(year as usize)?;
        let [month_start, length] = *self.months.get((first_month + month) as usize)?;
        let cycle_start = self.first_day + i64::from(cycles) * self.cycle_days;
        (day < length).then(|| cycle_start + i64::from(year_start + month_start + day))
    }
}
