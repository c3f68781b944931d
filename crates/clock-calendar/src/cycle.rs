//! Day numbers to years and back. Day 0 is the first of the epoch year. The years repeat in a cycle, so any day
//! is a number of whole cycles and a place in one table.

use alloc::boxed::Box;
use alloc::vec::Vec;

use clock_core::__private::Divisor;

use crate::layout::{Layout, Tally};

#[derive(Debug)]
pub(crate) struct Cycle {
    epoch_year: i64,
    pub(crate) layouts: Box<[Layout]>,
    /// Each year of the cycle, and last the start of the next cycle.
    years: Box<[YearEntry]>,
    year_count: Divisor,
    day_count: Divisor,
    pub(crate) total: Tally<i64>,
    /// The year in which each stretch of `1 << stretch_shift` days starts. A stretch is no longer than the
    /// shortest year, so it holds at most one New Year, unless years differ so much that the table would be huge.
    year_by_stretch: Box<[u32]>,
    stretch_shift: u32,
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
            years.push(YearEntry { before: total, layout });
            let year = layouts[usize::from(layout)].total();
            total.days += i64::from(year.days);
            total.week_days += i64::from(year.week_days);
            total.months += i64::from(year.months);
        }
        years.push(YearEntry { before: total, layout: 0 });

        let shortest = layouts.iter().map(|layout| layout.total().days).min().unwrap_or(1);
        let quarter_of_the_mean = (total.days / order.len() as i64 / 4) as u32;
        let stretch_shift = shortest.max(quarter_of_the_mean).ilog2();
        let year_by_stretch = (0..total.days)
            .step_by(1 << stretch_shift)
            .map(|day| years.partition_point(|year| year.before.days <= day) as u32 - 1)
            .collect();

        Self {
            epoch_year,
            layouts: layouts.into(),
            years: years.into(),
            year_count: Divisor::new(order.len() as u64),
            day_count: Divisor::new(total.days as u64),
            total,
            year_by_stretch,
            stretch_shift,
        }
    }

    /// The years in one cycle.
    pub(crate) fn years(&self) -> u64 {
        self.year_count.get()
    }

    /// `number` must be near the years that timestamps reach, or one that a definition may name.
    #[inline]
    pub(crate) fn year(&self, number: i64) -> Year<'_> {
        let (cycles, index) = self.year_count.div_rem_floor(number - self.epoch_year);
        self.year_at(cycles, index as usize)
    }

    /// The year that holds `day`, and the day's place in it from 0.
    #[inline]
    pub(crate) fn year_of(&self, day: i64) -> (Year<'_>, u32) {
        let (cycles, day) = self.day_count.div_rem_floor(day);
        let mut index = self.year_by_stretch[(day >> self.stretch_shift) as usize] as usize;
        let day = day as i64;
        index += usize::from(day >= self.years[index + 1].before.days);
        if day >= self.years[index + 1].before.days {
            index = self.search_year(day);
        }
        (self.year_at(cycles, index), (day - self.years[index].before.days) as u32)
    }

    #[cold]
    fn search_year(&self, day: i64) -> usize {
        self.years.partition_point(|year| year.before.days <= day) - 1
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

    /// The year and month that hold the `ordinal`th weekday or numbered month since the epoch, and how many of
    /// them that month has before it. `None` if there are none, or it is far beyond any timestamp.
    pub(crate) fn find(&self, measure: Measure, ordinal: i64) -> Option<(Year<'_>, usize, u32)> {
        let per_cycle = measure.of(self.total);
        let (cycles, rest) = (ordinal.checked_div_euclid(per_cycle)?, ordinal.rem_euclid(per_cycle));
        cycles.checked_mul(self.total.days * 4)?;
        let index = self.years.partition_point(|year| measure.of(year.before) <= rest) - 1;
        let year = self.year_at(cycles, index);
        let rest = rest - measure.of(self.years[index].before);
        let month = year.layout.before.partition_point(|&tally| measure.of(tally) <= rest) - 1;
        Some((year, month, (rest - measure.of(year.layout.before[month])) as u32))
    }

    /// The fewest and the most days that `month` has in any year.
    pub(crate) fn month_days_range(&self, month: usize) -> (u32, u32) {
        let lengths = self.layouts.iter().map(|layout| layout.month_days(month));
        lengths.fold((u32::MAX, 0), |(fewest, most), days| (fewest.min(days), most.max(days)))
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
        let within_month = if self.layout.is_in_week(month) { day } else { 0 };
        self.before.week_days + i64::from(self.layout.before[month].week_days + within_month)
    }
}
