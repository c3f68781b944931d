use alloc::boxed::Box;
use alloc::vec::Vec;

use super::parts::{Part, lay_out_parts};
use crate::calendar::definition::MonthDef;

/// How much has gone by before some year or month.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally<T> {
    pub(crate) days: T,
    /// Days that have a weekday.
    pub(crate) week_days: T,
    /// Months that have a number.
    pub(crate) months: T,
}

impl Tally<i64> {
    /// Adds `count` whole years of one shape.
    pub(super) fn add_years(&mut self, shape: &YearShape, count: u32) {
        let (year, count) = (shape.total(), i64::from(count));
        self.days += count * i64::from(year.days);
        self.week_days += count * i64::from(year.week_days);
        self.months += count * i64::from(year.months);
    }
}

/// One kind of year: where each month starts.
#[derive(Debug)]
pub(crate) struct YearShape {
    /// The bits of the year patterns that such a year matches.
    pub(crate) patterns: u64,
    /// Before each month, and last before the next year.
    pub(crate) before: Box<[Tally<u32>]>,
    /// Empty unless some month is in parts.
    pub(super) parts: Box<[Part]>,
}

impl YearShape {
    pub(crate) fn new(patterns: u64, months: &[MonthDef], lengths: &[u32]) -> Self {
        let mut tally: Tally<u32> = Tally::default();
        let mut before = Vec::with_capacity(months.len() + 1);
        let mut has_number = false;
        for (month, &days) in months.iter().zip(lengths) {
            before.push(tally);
            tally.days += days;
            tally.week_days += if month.in_week.0 { days } else { 0 };
            // A month in parts is counted once, at the first of its numbered parts that has days.
            has_number &= month.continues;
            if !has_number && days > 0 && month.numbered.0 && !month.intercalary {
                has_number = true;
                tally.months += 1;
            }
        }
        before.push(tally);
        Self {
            patterns,
            before: before.into(),
            parts: lay_out_parts(months, lengths),
        }
    }

    #[inline]
    pub(crate) fn month_count(&self) -> usize {
        self.before.len() - 1
    }

    #[inline]
    pub(crate) fn total(&self) -> Tally<u32> {
        self.before[self.month_count()]
    }

    /// The day of the year, from 0, on which `month` starts.
    #[inline]
    pub(crate) fn month_start(&self, month: usize) -> u32 {
        self.before[month].days
    }

    #[inline]
    pub(crate) fn month_days(&self, month: usize) -> u32 {
        self.before[month + 1].days - self.before[month].days
    }

    /// Whether `month` has days, and they have weekdays.
    #[inline]
    pub(crate) fn is_in_week(&self, month: usize) -> bool {
        self.before[month + 1].week_days > self.before[month].week_days
    }

    /// The number that players see, unless `month` is intercalary, unnumbered or absent.
    #[inline]
    pub(crate) fn month_number(&self, month: usize) -> Option<u32> {
        let shows_it = self.is_numbered(month) && self.month_days(month) > 0;
        self.whole_month_number(month).filter(|_| shows_it)
    }

    /// The month and its day, from 0, of a day of the year, from 0.
    #[inline]
    pub(crate) fn month_and_day(&self, day_of_year: u32) -> (usize, u32) {
        let month = self.month_of(day_of_year);
        (month, day_of_year - self.month_start(month))
    }

    /// The month that holds a day of the year. Absent months start where the next one does, and are
    /// passed over.
    #[inline]
    pub(crate) fn month_of(&self, day_of_year: u32) -> usize {
        self.before
            .partition_point(|tally| tally.days <= day_of_year)
            - 1
    }

    /// The day of the year, from 0, of a month and day, if this kind of year has it.
    #[inline]
    pub(crate) fn day_of_year(&self, anchor: Anchor) -> Option<u32> {
        let [start, end] = self
            .before
            .get(anchor.month..)?
            .first_chunk()?
            .map(|tally| tally.days);
        (anchor.day < end - start).then(|| start + anchor.day)
    }
}

/// A month and a day of it, both from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Anchor {
    pub(crate) month: usize,
    pub(crate) day: u32,
}
