//! Day numbers to years and back. Day 0 is the first of the epoch year.
//!
//! Leap rules make the shapes of years repeat after some number of years, which is the *cycle*.
//! Every cycle holds the same days, weekdays and months. So what has gone by before any year is a
//! number of whole cycles, times the cycle's total, plus a running total from one table.
//!
//! A few words of a file can ask for a very long cycle. Its years are then packed instead, which is
//! as exact but slower, so that memory stays in proportion to the definition.

use alloc::boxed::Box;
use alloc::vec::Vec;

use clock_core::__private::arithmetic::FloorDivisor;

use super::date_lookup::{CycleDate, DateLookup};
use super::packed::PackedYears;
use super::shape::{Tally, YearShape};
use crate::date::Date;

/// The years of a cycle that get a table, for each month, leap rule and festival of the definition.
/// The least calendar with a leap rule can then have a cycle of 400 years, and Earth's one of
/// 4,000.
const TABLE_YEARS_PER_ENTRY: usize = 320;

#[derive(Debug)]
pub(crate) struct Cycle {
    epoch_year: i64,
    /// Each different shape that a year has.
    pub(crate) shapes: Box<[YearShape]>,
    /// Each year of the cycle, or none if they are packed.
    years: Box<[YearEntry]>,
    packed: PackedYears,
    year_count: FloorDivisor,
    /// What one whole cycle holds.
    pub(crate) total: Tally<i64>,
    date_lookup: DateLookup,
}

#[derive(Clone, Copy, Debug)]
struct YearEntry {
    /// From the start of the cycle to the start of this year.
    before: Tally<i64>,
    /// An index into the shapes.
    shape: u8,
}

/// One particular year.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Year<'a> {
    pub(crate) number: i64,
    /// From the epoch to its start.
    pub(crate) before: Tally<i64>,
    pub(crate) shape: &'a YearShape,
    pub(crate) shape_index: u8,
}

/// What [`Cycle::find`] counts.
#[derive(Clone, Copy)]
pub(crate) enum Measure {
    WeekDays,
    Months,
}

impl Measure {
    fn of<T: Into<i64>>(self, tally: Tally<T>) -> i64 {
        match self {
            Self::WeekDays => tally.week_days.into(),
            Self::Months => tally.months.into(),
        }
    }
}

impl Cycle {
    /// `order` gives the shape of each year, from the epoch's. `entries` counts the definition's
    /// months, leap rules and festivals.
    pub(crate) fn new(
        epoch_year: i64,
        shapes: Vec<YearShape>,
        order: &[u8],
        entries: usize,
    ) -> Self {
        let mut cycle = Self {
            epoch_year,
            shapes: shapes.into(),
            years: Box::default(),
            packed: PackedYears::default(),
            year_count: FloorDivisor::new(order.len() as u64),
            total: Tally::default(),
            date_lookup: DateLookup::default(),
        };
        if order.len() <= entries * TABLE_YEARS_PER_ENTRY {
            cycle.fill_tables(order);
        } else {
            (cycle.packed, cycle.total) = PackedYears::new(&cycle.shapes, order);
        }
        cycle
    }

    fn fill_tables(&mut self, order: &[u8]) {
        let mut years: Vec<YearEntry> = Vec::with_capacity(order.len());
        for &shape in order {
            years.push(YearEntry {
                before: self.total,
                shape,
            });
            self.total.add_years(&self.shapes[usize::from(shape)], 1);
        }
        let first_days = years.iter().map(|year| year.before.days);
        let starts: Vec<i64> = first_days.chain([self.total.days]).collect();
        self.date_lookup = DateLookup::new(&self.shapes, order, &starts);
        self.years = years.into();
    }

    #[inline]
    fn entry(&self, index: usize) -> YearEntry {
        if let Some(entry) = self.years.get(index) {
            return *entry;
        }
        // Given in parts, so that the usual entry need not pass through memory to join this one.
        let (before, shape) = self.unpack(index);
        YearEntry { before, shape }
    }

    #[cold]
    fn unpack(&self, index: usize) -> (Tally<i64>, u8) {
        self.packed.get(&self.shapes, index)
    }

    /// The index of the last year of the cycle whose running total `has_begun`. The first year's
    /// must have.
    fn last_year_that(&self, has_begun: impl Fn(Tally<i64>) -> bool) -> usize {
        if !self.years.is_empty() {
            return self.years.partition_point(|year| has_begun(year.before)) - 1;
        }
        // `low` has always begun, and `high` never has.
        let (mut low, mut high) = (0, self.years() as usize);
        while high - low > 1 {
            let middle = low.midpoint(high);
            if has_begun(self.entry(middle).before) {
                low = middle;
            } else {
                high = middle;
            }
        }
        low
    }

    /// The years in one cycle.
    pub(crate) fn years(&self) -> u64 {
        self.year_count.get()
    }

    /// `number` must be near the years that timestamps reach, or one that a definition may name.
    #[inline]
    pub(crate) fn year(&self, number: i64) -> Year<'_> {
        let (cycles, index) = self.year_count.div_rem(number - self.epoch_year);
        self.year_at(cycles, index as usize)
    }

    /// The date of the day number `day`.
    #[inline]
    pub(crate) fn date_of(&self, day: i64) -> Date {
        let found = self.cycle_date(day);
        let year = self.year_number(found.cycles, found.year_of_cycle.into());
        Date::new(year, found.month, found.day)
    }

    #[inline]
    fn cycle_date(&self, day: i64) -> CycleDate {
        let found = self.date_lookup.get(day);
        found.unwrap_or_else(|| self.search_date(day))
    }

    /// What the lookup would give, by binary search, for the days that it lacks.
    #[cold]
    fn search_date(&self, day: i64) -> CycleDate {
        let cycles = day.div_euclid(self.total.days);
        let day_of_cycle = day.rem_euclid(self.total.days);
        let index = self.last_year_that(|before| before.days <= day_of_cycle);
        let year = self.year_at(cycles, index);
        let (month, day) = year.shape.month_and_day((day - year.before.days) as u32);
        CycleDate {
            cycles,
            year_of_cycle: index as u32,
            month: month as u32 + 1,
            day: day + 1,
        }
    }

    /// The year that holds `day`, and the day's place in it from 0.
    #[inline]
    pub(crate) fn year_of(&self, day: i64) -> (Year<'_>, u32) {
        let (year, _) = self.month_of(day);
        (year, (day - year.before.days) as u32)
    }

    /// The year that holds `day`, and the index of the month.
    #[inline(always)]
    pub(crate) fn month_of(&self, day: i64) -> (Year<'_>, usize) {
        let found = self.cycle_date(day);
        let year = self.year_at(found.cycles, found.year_of_cycle as usize);
        (year, found.month as usize - 1)
    }

    #[inline]
    fn year_number(&self, cycles: i64, year_of_cycle: i64) -> i64 {
        self.epoch_year + cycles * self.year_count.get() as i64 + year_of_cycle
    }

    /// The year at `index` in the cycle that follows `cycles` whole ones.
    #[inline]
    fn year_at(&self, cycles: i64, index: usize) -> Year<'_> {
        let entry = self.entry(index);
        Year {
            number: self.year_number(cycles, index as i64),
            before: Tally {
                days: cycles * self.total.days + entry.before.days,
                week_days: cycles * self.total.week_days + entry.before.week_days,
                months: cycles * self.total.months + entry.before.months,
            },
            shape: &self.shapes[usize::from(entry.shape)],
            shape_index: entry.shape,
        }
    }

    /// The year and month that hold the `ordinal`th weekday or numbered month since the epoch, and
    /// how many of them that month has before it. `None` if there are none, or it is far beyond any
    /// timestamp.
    pub(crate) fn find(&self, measure: Measure, ordinal: i64) -> Option<(Year<'_>, usize, u32)> {
        let per_cycle = measure.of(self.total);
        let cycles = ordinal.checked_div_euclid(per_cycle)?;
        // Callers add years and days to the result, so its day number must leave them room.
        cycles.checked_mul(self.total.days * 4)?;

        // Years and months that count nothing share their running total with the next. Each search
        // takes the last entry that is not past the target, which is the one that holds it.
        let in_cycle = ordinal.rem_euclid(per_cycle);
        let has_begun = |before: Tally<i64>| measure.of(before) <= in_cycle;
        // Most years count alike, so a proportion nearly always finds the right one.
        let guess = (in_cycle.saturating_mul(self.years.len() as i64) / per_cycle) as usize;
        let index = match self.years.get(guess..guess + 2) {
            Some([year, next]) if has_begun(year.before) && !has_begun(next.before) => guess,
            _ => self.last_year_that(has_begun),
        };
        let year = self.year_at(cycles, index);

        let in_year = in_cycle - measure.of(self.entry(index).before);
        let months = &year.shape.before;
        let month = months.partition_point(|&before| measure.of(before) <= in_year) - 1;
        let in_month = in_year - measure.of(months[month]);
        Some((year, month, in_month as u32))
    }

    /// The most days that are shown under `month` in any year, with those of its other parts.
    pub(crate) fn most_shown_days(&self, month: usize) -> u32 {
        let lengths = self.shapes.iter().map(|shape| shape.shown_days(month));
        lengths.max().unwrap_or(0)
    }

    /// The fewest and the most days that `month` has in any year.
    pub(crate) fn month_days_range(&self, month: usize) -> (u32, u32) {
        let lengths = self.shapes.iter().map(|shape| shape.month_days(month));
        lengths.fold((u32::MAX, 0), |(fewest, most), days| {
            (fewest.min(days), most.max(days))
        })
    }
}

impl Year<'_> {
    /// The day number of `day`, from 0, of `month`.
    #[inline]
    pub(crate) fn day_number(&self, month: usize, day: u32) -> i64 {
        self.before.days + i64::from(self.shape.month_start(month) + day)
    }

    /// The days with a weekday from the epoch up to `day`, from 0, of `month`.
    pub(crate) fn week_days_before(&self, month: usize, day: u32) -> i64 {
        let within_month = if self.shape.is_in_week(month) { day } else { 0 };
        self.before.week_days + i64::from(self.shape.before[month].week_days + within_month)
    }
}
