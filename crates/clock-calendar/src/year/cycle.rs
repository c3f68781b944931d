//! Day numbers to years and back. Day 0 is the first of the epoch year. The years repeat in a
//! cycle, so any day is a number of whole cycles and a place in one table.

use alloc::boxed::Box;
use alloc::vec::Vec;

use clock_core::__private::arithmetic::FloorDivisor;

use super::date_lookup::DayTable;
use super::shape::{Layout, Tally};
use crate::date::Date;

#[derive(Debug)]
pub(crate) struct Cycle {
    epoch_year: i64,
    pub(crate) layouts: Box<[Layout]>,
    /// Each year of the cycle, and last the start of the next cycle.
    years: Box<[YearEntry]>,
    year_count: FloorDivisor,
    pub(crate) total: Tally<i64>,
    day_table: DayTable,
}

#[derive(Clone, Copy, Debug)]
struct YearEntry {
    before: Tally<i64>,
    layout: u8,
}

/// One particular year.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Year<'a> {
    pub(crate) number: i64,
    /// From the epoch to its start.
    pub(crate) before: Tally<i64>,
    pub(crate) layout: &'a Layout,
    pub(crate) layout_index: u8,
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
    /// `order` gives the layout of each year, from the epoch's.
    pub(crate) fn new(epoch_year: i64, layouts: Vec<Layout>, order: &[u8]) -> Self {
        let mut total: Tally<i64> = Tally::default();
        let mut years: Vec<YearEntry> = Vec::with_capacity(order.len() + 1);
        for &layout in order {
            years.push(YearEntry {
                before: total,
                layout,
            });
            let year = layouts[usize::from(layout)].total();
            total.days += i64::from(year.days);
            total.week_days += i64::from(year.week_days);
            total.months += i64::from(year.months);
        }
        years.push(YearEntry {
            before: total,
            layout: 0,
        });

        let starts: Vec<i64> = years.iter().map(|year| year.before.days).collect();
        let day_table = DayTable::new(&layouts, order, &starts);

        Self {
            epoch_year,
            layouts: layouts.into(),
            years: years.into(),
            year_count: FloorDivisor::new(order.len() as u64),
            total,
            day_table,
        }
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

    #[inline]
    pub(crate) fn date_of(&self, day: i64) -> Date {
        let (cycles, index, month, day) = self
            .day_table
            .get(day)
            .unwrap_or_else(|| self.search_date(day));
        Date::new(
            self.epoch_year + cycles * self.year_count.get() as i64 + i64::from(index),
            month,
            day,
        )
    }

    /// What the day table would give.
    #[cold]
    fn search_date(&self, day: i64) -> (i64, u32, u32, u32) {
        let (cycles, day_of_cycle) = (
            day.div_euclid(self.total.days),
            day.rem_euclid(self.total.days),
        );
        let index = self
            .years
            .partition_point(|year| year.before.days <= day_of_cycle)
            - 1;
        let year = self.year_at(cycles, index);
        let day_of_year = (day - year.before.days) as u32;
        let month = year.layout.month_of(day_of_year);
        (
            cycles,
            index as u32,
            month as u32 + 1,
            day_of_year - year.layout.month_start(month) + 1,
        )
    }

    /// The year that holds `day`, and the day's place in it from 0.
    #[inline]
    pub(crate) fn year_of(&self, day: i64) -> (Year<'_>, u32) {
        let year = self.year(self.date_of(day).year());
        (year, (day - year.before.days) as u32)
    }

    #[inline]
    fn year_at(&self, cycles: i64, index: usize) -> Year<'_> {
        let entry = &self.years[index];
        Year {
            number: self.epoch_year + cycles * self.year_count.get() as i64 + index as i64,
            before: Tally {
                days: cycles * self.total.days + entry.before.days,
                week_days: cycles * self.total.week_days + entry.before.week_days,
                months: cycles * self.total.months + entry.before.months,
            },
            layout: &self.layouts[usize::from(entry.layout)],
            layout_index: entry.layout,
        }
    }

    /// The year and month that hold the `ordinal`th weekday or numbered month since the epoch, and
    /// how many of them that month has before it. `None` if there are none, or it is far beyond any
    /// timestamp.
    pub(crate) fn find(&self, measure: Measure, ordinal: i64) -> Option<(Year<'_>, usize, u32)> {
        let per_cycle = measure.of(self.total);
        let (cycles, rest) = (
            ordinal.checked_div_euclid(per_cycle)?,
            ordinal.rem_euclid(per_cycle),
        );
        cycles.checked_mul(self.total.days * 4)?;
        let index = self
            .years
            .partition_point(|year| measure.of(year.before) <= rest)
            - 1;
        let year = self.year_at(cycles, index);
        let rest = rest - measure.of(self.years[index].before);
        let month = year
            .layout
            .before
            .partition_point(|&tally| measure.of(tally) <= rest)
            - 1;
        Some((
            year,
            month,
            (rest - measure.of(year.layout.before[month])) as u32,
        ))
    }

    /// The fewest and the most days that `month` has in any year.
    pub(crate) fn month_days_range(&self, month: usize) -> (u32, u32) {
        let lengths = self.layouts.iter().map(|layout| layout.month_days(month));
        lengths.fold((u32::MAX, 0), |(fewest, most), days| {
            (fewest.min(days), most.max(days))
        })
    }
}

impl Year<'_> {
    /// The day number of `day`, from 0, of `month`.
    #[inline]
    pub(crate) fn day_number(&self, month: usize, day: u32) -> i64 {
        self.before.days + i64::from(self.layout.month_start(month) + day)
    }

    /// The days with a weekday from the epoch up to `day`, from 0, of `month`.
    pub(crate) fn week_days_before(&self, month: usize, day: u32) -> i64 {
        let within_month = if self.layout.is_in_week(month) {
            day
        } else {
            0
        };
        self.before.week_days + i64::from(self.layout.before[month].week_days + within_month)
    }
}
